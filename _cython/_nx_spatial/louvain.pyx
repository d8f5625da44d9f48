"""One level of the Louvain method: nodes move to the best community beside them until none does.

What is best is for a `NullModel` to say. A node's bonds with the communities beside it are kept
until one of its neighbours moves, so the late sweeps, in which few do, hardly read the edges.
The moves are logged, and only the communities that survive are then built as Python sets.

Blondel, Guillaume, Lambiotte and Lefebvre, "Fast unfolding of communities in large networks", 2008.
"""

cimport cython
from libc.stdint cimport uint8_t
from libc.string cimport memcmp, memcpy

from _nx_spatial.bits cimport prefetch
from _nx_spatial.csr cimport data_of
from _nx_spatial.interrupt cimport tick
from _nx_spatial.network cimport Network, Side
from _nx_spatial.scratch cimport Scratch
from _nx_spatial.stream cimport Stream, shuffle
from _nx_spatial.tally cimport Tally, bond_with, new_tally, take_bonds, tally_row
from _nx_spatial.typedefs cimport arc_t


cdef enum:
    STALE = -1
    # Rounding can make nodes go round in a circle. The search for one starts after these sweeps.
    PATIENCE = 1024

cdef struct Move:
    node_t node, origin, destination

cdef struct Degrees:
    double out, into


cdef class NullModel:
    """Knows the weight to expect between a node and a community, and who is in which."""

    cdef node_t reassign(
        self, node_t u, node_t own, const Bond* bonds, node_t count
    ) except -1 nogil:
        return own


@cython.final
cdef class DegreeNull(NullModel):
    """Expects weight in proportion to the product of degrees. Every node starts alone.

    `size` is the total weight. With `normalized`, gains are changes in modularity; without, those
    times the size squared. The two round differently.
    """

    cdef Scratch scratch
    cdef Degrees* degrees
    cdef Degrees* totals
    cdef double resolution, size
    cdef bint directed, normalized

    def __init__(self, Network network not None, double resolution, double size, bint normalized):
        self.scratch = Scratch()
        self.degrees = <Degrees*>self.scratch.empty(network.n, sizeof(Degrees))
        self.totals = <Degrees*>self.scratch.empty(network.n, sizeof(Degrees))
        self.resolution, self.size = resolution, size
        self.directed, self.normalized = network.directed, normalized
        cdef node_t v
        for v in range(network.n):
            self.degrees[v].out = network.out_degree.value[v]
            self.degrees[v].into = network.in_degree.value[v]
            self.totals[v] = self.degrees[v]

    cdef inline double _product(self, Degrees node, node_t community) noexcept nogil:
        cdef Degrees total = self.totals[community]
        if self.directed:
            return node.out * total.into + node.into * total.out
        return node.out * total.out

    cdef node_t reassign(
        self, node_t u, node_t own, const Bond* bonds, node_t count
    ) except -1 nogil:
        cdef Degrees node = self.degrees[u]
        cdef double m = self.size, gamma = self.resolution, ways = 1 if self.directed else 2
        cdef double held = bond_with(bonds, count, own), leaving, square, gain, most
        cdef node_t i, best = own
        self.totals[own].out -= node.out
        self.totals[own].into -= node.into
        if self.normalized:
            most, square = 0, ways * (m * m)
            leaving = -held / m + gamma * self._product(node, own) / square
            for i in range(count):
                gain = leaving + bonds[i].weight / m
                gain -= gamma * self._product(node, bonds[i].community) / square
                if gain > most:
                    most, best = gain, bonds[i].community
        else:
            gamma *= 1 if self.directed else 0.5
            most = held * m - gamma * self._product(node, own)
            for i in range(count):
                gain = bonds[i].weight * m - gamma * self._product(node, bonds[i].community)
                if gain > most:
                    most, best = gain, bonds[i].community
        self.totals[best].out += node.out
        self.totals[best].into += node.into
        return best


@cython.final
cdef class Moves:
    """Moves the nodes of `network`, which start in the communities `labels`. Changes the labels."""

    cdef readonly Py_ssize_t count
    cdef Py_ssize_t room
    cdef Move* log
    cdef object labels
    cdef Scratch scratch

    def __init__(
        self, Network network not None, NullModel null not None, labels, Stream stream not None
    ):
        cdef node_t n = network.n, i, u, own, best
        cdef node_t* label = <node_t*>data_of(labels)
        cdef Side side = network.both_ways()
        cdef Scratch scratch = Scratch()
        cdef Tally tally = new_tally(scratch, n)
        cdef Bond* bonds = <Bond*>scratch.empty(side.start[n], sizeof(Bond))
        cdef node_t* bond_count = <node_t*>scratch.empty(n, sizeof(node_t))
        cdef node_t* order = <node_t*>scratch.empty(n, sizeof(node_t))
        cdef node_t* earlier = <node_t*>scratch.empty(n, sizeof(node_t))
        cdef Py_ssize_t before = -1, sweeps = 0
        cdef arc_t a
        self.labels, self.scratch = labels, Scratch()
        for u in range(n):
            order[u], bond_count[u] = u, STALE
        shuffle(stream, order, n)
        with nogil:
            while self.count > before:
                before = self.count
                for i in range(n):
                    if i + 16 < n:
                        u = order[i + 16]
                        prefetch(&side.start[u])
                        prefetch(&bond_count[u])
                        prefetch(&label[u])
                        u = order[i + 8]
                        prefetch(&bonds[side.start[u]])
                        if bond_count[u] == STALE:
                            prefetch(&side.target[side.start[u]])
                            prefetch(&side.weight.value[side.start[u]])
                    u = order[i]
                    tick(&null.steps, 1 + side.start[u + 1] - side.start[u])
                    if bond_count[u] == STALE:
                        tally_row(&tally, &side, u, label, u)
                        bond_count[u] = take_bonds(&tally, &bonds[side.start[u]])
                    own = label[u]
                    best = null.reassign(u, own, &bonds[side.start[u]], bond_count[u])
                    if best != own:
                        label[u] = best
                        self._record(u, own, best)
                        for a in range(side.start[u], side.start[u + 1]):
                            bond_count[side.target[a]] = STALE
                sweeps += 1
                if sweeps > PATIENCE and memcmp(earlier, label, n * sizeof(node_t)) == 0:
                    break
                if sweeps >= PATIENCE and sweeps & (sweeps - 1) == 0:
                    memcpy(earlier, label, n * sizeof(node_t))

    cdef int _record(self, node_t node, node_t origin, node_t destination) except -1 nogil:
        if self.count == self.room:
            self.room = 2 * self.room + 64
            self.log = <Move*>self.scratch.grown(self.log, self.count, self.room, sizeof(Move))
        self.log[self.count] = Move(node, origin, destination)
        self.count += 1
        return 0

    def replay(self, list names, list communities, list contents):
        """Make the moves on sets, whose order depends on their history. Nodes must start alone.

        Node v is called ``names[v]``. It stands for the original nodes ``contents[v]``, and the
        set ``communities[v]``, which is changed, holds the same. Both are None where the nodes are
        the original ones. Returns the surviving communities: by name, and by original nodes.
        """
        cdef const node_t* label = <node_t*>data_of(self.labels)
        cdef Py_ssize_t n = len(names), i
        cdef Scratch scratch = Scratch()
        cdef uint8_t* survives = <uint8_t*>scratch.zeros(n, 1)
        cdef int64_t steps = 0
        cdef Move move
        for i in range(n):
            survives[label[i]] = True
        cdef list named = [{names[i]} if survives[i] else None for i in range(n)]
        if communities is None:
            communities = [{names[i]} if survives[i] else None for i in range(n)]
        for i in range(self.count):
            move = self.log[i]
            if not (survives[move.origin] or survives[move.destination]):
                continue
            name = names[move.node]
            moved = {name} if contents is None else contents[move.node]
            tick(&steps, 10 * len(<set>moved))
            if survives[move.origin]:
                (<set>named[move.origin]).remove(name)
                communities[move.origin].difference_update(moved)
            if survives[move.destination]:
                (<set>named[move.destination]).add(name)
                communities[move.destination].update(moved)
        return (
            [named[i] for i in range(n) if survives[i]],
            [communities[i] for i in range(n) if survives[i]],
        )
