"""One level of the Louvain method: nodes move to the best community beside them until none does.

What is best is for a `NullModel` to say. A node's bonds with the communities beside it are kept
until one of its neighbours moves, so the late sweeps, in which few do, hardly read the edges.
Where the null model is steady, those sweeps visit only the nodes that a move may have unsettled.
The moves are logged, and only the communities that survive are then built as Python sets.

Blondel, Guillaume, Lambiotte and Lefebvre, "Fast unfolding of communities in large networks", 2008.
"""

cimport cython
from libc.math cimport fabs, floor
from libc.stdint cimport uint8_t
from libc.string cimport memcmp, memcpy, memset

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.bits cimport prefetch
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.products cimport exact_products
from _nx_spatial.base.random_stream cimport RandomStream, shuffle
from _nx_spatial.base.typedefs cimport arc_t
from _nx_spatial.community.community_weights cimport (
    NO_NODE, CommunityWeights, bond_with, new_tally, take_bonds, tally_row
)
from _nx_spatial.community.quotient_graph cimport QuotientGraph, Side


cdef enum:
    STALE = -1
    # Rounding can make nodes go round in a circle. The search for one starts after these sweeps.
    PATIENCE = 1024
    # Moves are followed once fewer than one node in so many made one in the sweep before.
    FEW = 32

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
    times the size squared. The two round differently. The type of `resolution` matters as it does
    in Python: with an integer, and integer weights, a product is rounded only once.
    """

    cdef Arena arena
    cdef Degrees* degrees
    cdef Degrees* totals
    cdef double resolution, size, square
    cdef bint directed, normalized
    # With large integers: the part of the resolution that Python multiplies before it rounds.
    cdef double whole_factor

    def __init__(self, QuotientGraph network not None, resolution, size, bint normalized):
        self.arena = Arena()
        self.degrees = <Degrees*>self.arena.empty(network.n, sizeof(Degrees))
        self.totals = <Degrees*>self.arena.empty(network.n, sizeof(Degrees))
        self.resolution, self.size = resolution, size
        self.directed, self.normalized = network.directed, normalized
        if normalized:
            self.square = (1 if self.directed else 2) * size**2
        elif not self.directed:
            resolution = self.resolution = resolution / 2
        cdef Degrees node
        cdef double total = 0
        cdef bint counts = True
        cdef node_t v
        for v in range(network.n):
            node = Degrees(network.out_degree.value[v], network.in_degree.value[v])
            self.degrees[v] = self.totals[v] = node
            counts &= node.out == floor(fabs(node.out)) and node.into == floor(fabs(node.into))
            total += fabs(node.out) + fabs(node.into)
        # Taking a node out and putting it back must leave a total as it was, and a normalized gain
        # must change by more than its rounding when a total does.
        self.steady = counts and total < 2.0 ** 53 and self.resolution >= 0
        self.steady &= not normalized or self.square < 1e13 * self.resolution
        if total * total * max(fabs(self.resolution), 1) >= 2.0 ** 53 and network.is_integral():
            self.whole_factor = 1
            if resolution and not isinstance(resolution, float):
                self.whole_factor, self.resolution = self.resolution, 1

    cdef inline double _expected(self, Degrees node, node_t community) noexcept nogil:
        cdef Degrees total = self.totals[community]
        cdef double factor = self.whole_factor
        if factor:
            return self.resolution * exact_products(
                factor * node.out, total.into, factor * node.into * self.directed, total.out
            )
        if self.directed:
            return self.resolution * (node.out * total.into + node.into * total.out)
        return self.resolution * (node.out * total.out)

    cdef node_t reassign(
        self, node_t u, node_t own, const Bond* bonds, node_t count
    ) except -1 nogil:
        cdef Degrees node = self.degrees[u]
        cdef double m = self.size, held = bond_with(bonds, count, own), leaving, gain, most
        cdef node_t i, best = own
        self.totals[own].out -= node.out
        self.totals[own].into -= node.into
        if self.normalized:
            most, leaving = 0, -held / m + self._expected(node, own) / self.square
            for i in range(count):
                gain = leaving + bonds[i].weight / m
                gain -= self._expected(node, bonds[i].community) / self.square
                if gain > most:
                    most, best = gain, bonds[i].community
        else:
            most = held * m - self._expected(node, own)
            for i in range(count):
                gain = bonds[i].weight * m - self._expected(node, bonds[i].community)
                if gain > most:
                    most, best = gain, bonds[i].community
        self.totals[best].out += node.out
        self.totals[best].into += node.into
        return best


@cython.final
@cython.internal
cdef class Watch:
    """Which nodes may want to move. When finding out costs as much as asking all, all are due."""

    cdef Arena arena
    cdef Side side
    cdef node_t n
    cdef const node_t* label
    cdef uint8_t* due
    cdef int64_t budget  # how many arcs may still be read in this sweep
    # The members of each community, in a doubly linked list.
    cdef node_t* first
    cdef node_t* after
    cdef node_t* before

    cdef int begin(self, Side side, node_t n, const node_t* label) except -1:
        self.arena, self.side, self.n, self.label = Arena(), side, n, label
        self.due = <uint8_t*>self.arena.empty(n, 1)
        self.first = <node_t*>self.arena.empty(3 * <size_t>n, sizeof(node_t))
        self.after, self.before = self.first + n, self.first + 2 * <size_t>n
        self.give_up()
        return 0

    cdef void give_up(self) noexcept nogil:
        self.budget = -1
        memset(self.due, True, self.n)

    cdef void renew(self) noexcept nogil:
        """Follow the moves of the next sweep."""
        cdef node_t v
        if self.budget < 0:
            for v in range(self.n):
                self.first[v] = NO_NODE
            for v in range(self.n):
                self._join(v)
        self.budget = 2 * <int64_t>self.side.start[self.n]

    cdef inline void _join(self, node_t v) noexcept nogil:
        self.before[v], self.after[v] = NO_NODE, self.first[self.label[v]]
        self.first[self.label[v]] = v
        if self.after[v] != NO_NODE:
            self.before[self.after[v]] = v

    cdef inline void _alert(self, node_t v, node_t spared) noexcept nogil:
        """Make the neighbours of v due, unless they are in the community `spared`."""
        cdef const node_t* target = self.side.target
        cdef const node_t* label = self.label
        cdef uint8_t* due = self.due
        cdef arc_t a, start = self.side.start[v], end = self.side.start[v + 1]
        for a in range(start, end):
            due[target[a]] |= label[target[a]] != spared
        self.budget -= 1 + end - start

    cdef void moved(self, node_t u, node_t origin) noexcept nogil:
        if self.before[u] == NO_NODE:
            self.first[origin] = self.after[u]
        else:
            self.after[self.before[u]] = self.after[u]
        if self.after[u] != NO_NODE:
            self.before[self.after[u]] = self.before[u]
        self._join(u)
        self._alert(u, NO_NODE)
        cdef node_t v = u
        while v != NO_NODE:
            self.due[v], v = True, self.after[v]
            self.budget -= 1
        v = self.first[origin]
        while v != NO_NODE:
            self._alert(v, origin)
            v = self.after[v]
        if self.budget < 0:
            self.give_up()


@cython.final
cdef class Moves:
    """Moves the nodes of `network`, which start in the communities `labels`. Changes the labels."""

    cdef readonly Py_ssize_t count
    cdef Py_ssize_t capacity
    cdef Move* log
    cdef object labels
    cdef Arena arena

    def __init__(
        self, QuotientGraph network not None, NullModel null not None, labels, RandomStream stream not None
    ):
        cdef node_t n = network.n, i, u, own, best
        cdef node_t* label = <node_t*>data_of(labels)
        cdef Side side = network.both_ways()
        cdef Arena arena = Arena()
        cdef CommunityWeights tally = new_tally(arena, n)
        cdef Bond* bonds = <Bond*>arena.empty(side.start[n], sizeof(Bond))
        cdef node_t* bond_count = <node_t*>arena.empty(n, sizeof(node_t))
        cdef node_t* order = <node_t*>arena.empty(n, sizeof(node_t))
        cdef node_t* earlier = <node_t*>arena.empty(n, sizeof(node_t))
        cdef Py_ssize_t before = -1, sweeps = 0
        cdef Watch watch = Watch()
        cdef arc_t a
        watch.begin(side, n, label)
        self.labels, self.arena = labels, Arena()
        for u in range(n):
            order[u], bond_count[u] = u, STALE
        shuffle(stream, order, n)
        with nogil:
            while self.count > before:
                if null.steady and sweeps and self.count - before < n // FEW:
                    watch.renew()
                else:
                    watch.give_up()
                before = self.count
                poll_interrupt(&null.steps, n)
                for i in range(n):
                    if watch.budget >= 0:
                        if not watch.due[order[i]]:
                            continue
                        watch.due[order[i]] = False
                    elif i + 16 < n:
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
                    poll_interrupt(&null.steps, 1 + side.start[u + 1] - side.start[u])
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
                        if watch.budget >= 0:
                            watch.moved(u, own)
                sweeps += 1
                if sweeps > PATIENCE and memcmp(earlier, label, n * sizeof(node_t)) == 0:
                    break
                if sweeps >= PATIENCE and sweeps & (sweeps - 1) == 0:
                    memcpy(earlier, label, n * sizeof(node_t))

    cdef int _record(self, node_t node, node_t origin, node_t destination) except -1 nogil:
        if self.count == self.capacity:
            self.capacity = 2 * self.capacity + 64
            self.log = <Move*>self.arena.grown(self.log, self.count, self.capacity, sizeof(Move))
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
        cdef Arena arena = Arena()
        cdef uint8_t* survives = <uint8_t*>arena.zeros(n, 1)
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
            poll_interrupt(&steps, 10 * len(<set>moved))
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
