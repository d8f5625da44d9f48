"""The local moving phase of the Louvain method, in O(n + m) time for each pass over the nodes.

Each node moves to the adjacent community that a `NullModel` prefers, until none moves. A node's
weights to those communities are cached until a neighbor moves, so the late passes hardly read the
edges. If the null model is `steady`, they visit only the nodes that a move may have affected.
The moves are logged, and only the communities that survive are then built as Python sets.

Blondel, Guillaume, Lambiotte and Lefebvre, "Fast unfolding of communities in large networks", 2008.
"""

cimport cython
from libc.math cimport fabs, floor
from libc.stdint cimport uint8_t
from libc.string cimport memcmp, memcpy, memset

from _nx_spatial.base.arena cimport Arena, with_capacity
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.bits cimport prefetch
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.products cimport exact_products
from _nx_spatial.base.random_stream cimport RandomStream, shuffle
from _nx_spatial.base.typedefs cimport arc_t
from _nx_spatial.community.community_weights cimport (
    NO_NODE, CommunityWeights, weight_to, new_accumulator, take_candidates, add_row
)
from _nx_spatial.community.quotient_graph cimport QuotientGraph
from _nx_spatial.graph.csr cimport CsrView


cdef enum:
    STALE = -1
    # Rounding can make the moves cycle. Brent's cycle detection starts after this many passes.
    PATIENCE = 1024
    # The active set is used once fewer than n / FEW nodes moved in the previous pass.
    FEW = 32

cdef struct Move:
    node_t node, origin, destination

cdef struct Degrees:
    double out, into


cdef class NullModel:
    """A model of the expected weight between a node and a community. It tracks the members."""

    cdef node_t reassign(
        self, node_t u, node_t own, const Candidate* candidates, node_t count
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

    def __init__(self, QuotientGraph graph not None, resolution, size, bint normalized):
        self.arena = Arena()
        self.degrees = <Degrees*>self.arena.empty(graph.n, sizeof(Degrees))
        self.totals = <Degrees*>self.arena.empty(graph.n, sizeof(Degrees))
        self.resolution, self.size = resolution, size
        self.directed, self.normalized = graph.directed, normalized
        if normalized:
            self.square = (1 if self.directed else 2) * size**2
        elif not self.directed:
            resolution = self.resolution = resolution / 2
        cdef Degrees node
        cdef double total = 0
        cdef bint counts = True
        cdef node_t v
        for v in range(graph.n):
            node = Degrees(graph.out_degree.value[v], graph.in_degree.value[v])
            self.degrees[v] = self.totals[v] = node
            counts &= node.out == floor(fabs(node.out)) and node.into == floor(fabs(node.into))
            total += fabs(node.out) + fabs(node.into)
        # Taking a node out and putting it back must leave a total as it was, and a normalized gain
        # must change by more than its rounding when a total does.
        self.steady = counts and total < 2.0 ** 53 and self.resolution >= 0
        self.steady &= not normalized or self.square < 1e13 * self.resolution
        if total * total * max(fabs(self.resolution), 1) >= 2.0 ** 53 and graph.is_integral():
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
        self, node_t u, node_t own, const Candidate* candidates, node_t count
    ) except -1 nogil:
        cdef Degrees node = self.degrees[u]
        cdef double m = self.size, held = weight_to(candidates, count, own), leaving, gain, most
        cdef node_t i, best = own
        self.totals[own].out -= node.out
        self.totals[own].into -= node.into
        if self.normalized:
            most, leaving = 0, -held / m + self._expected(node, own) / self.square
            for i in range(count):
                gain = leaving + candidates[i].weight / m
                gain -= self._expected(node, candidates[i].community) / self.square
                if gain > most:
                    most, best = gain, candidates[i].community
        else:
            most = held * m - self._expected(node, own)
            for i in range(count):
                gain = candidates[i].weight * m - self._expected(node, candidates[i].community)
                if gain > most:
                    most, best = gain, candidates[i].community
        self.totals[best].out += node.out
        self.totals[best].into += node.into
        return best


@cython.final
@cython.internal
cdef class ActiveSet:
    """The nodes that may gain by moving. All are `due` once tracking them costs a full pass."""

    cdef Arena arena
    cdef CsrView g
    cdef node_t n
    cdef const node_t* label
    cdef uint8_t* due
    cdef int64_t budget  # how many arcs may still be read in this pass
    # The members of each community, in a doubly linked list.
    cdef node_t* first
    cdef node_t* after
    cdef node_t* before

    cdef int begin(self, CsrView g, node_t n, const node_t* label) except -1:
        self.arena, self.g, self.n, self.label = Arena(), g, n, label
        self.due = <uint8_t*>self.arena.empty(n, 1)
        self.first = <node_t*>self.arena.empty(3 * <size_t>n, sizeof(node_t))
        self.after, self.before = self.first + n, self.first + 2 * <size_t>n
        self.activate_all()
        return 0

    cdef void activate_all(self) noexcept nogil:
        self.budget = -1
        memset(self.due, True, self.n)

    cdef void start_tracking(self) noexcept nogil:
        """Track the moves of the next pass."""
        cdef node_t v
        if self.budget < 0:
            for v in range(self.n):
                self.first[v] = NO_NODE
            for v in range(self.n):
                self._join(v)
        self.budget = 2 * <int64_t>self.g.start[self.n]

    cdef inline void _join(self, node_t v) noexcept nogil:
        self.before[v], self.after[v] = NO_NODE, self.first[self.label[v]]
        self.first[self.label[v]] = v
        if self.after[v] != NO_NODE:
            self.before[self.after[v]] = v

    cdef inline void _activate_neighbors(self, node_t v, node_t spared) noexcept nogil:
        """Make the neighbors of v due, unless they are in the community `spared`."""
        cdef const node_t* target = self.g.target
        cdef const node_t* label = self.label
        cdef uint8_t* due = self.due
        cdef arc_t a, start = self.g.start[v], end = self.g.start[v + 1]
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
        self._activate_neighbors(u, NO_NODE)
        cdef node_t v = u
        while v != NO_NODE:
            self.due[v], v = True, self.after[v]
            self.budget -= 1
        v = self.first[origin]
        while v != NO_NODE:
            self._activate_neighbors(v, origin)
            v = self.after[v]
        if self.budget < 0:
            self.activate_all()


@cython.final
cdef class LocalMoving:
    """Moves the nodes of `graph`, which start in the communities `labels`, and updates those."""

    cdef readonly Py_ssize_t count
    cdef Py_ssize_t capacity
    cdef Move* log
    cdef object labels
    cdef Arena arena

    def __init__(
        self, QuotientGraph graph not None, NullModel null not None, labels,
        RandomStream stream not None,
    ):
        cdef node_t n = graph.n, i, u, own, best
        cdef node_t* label = <node_t*>data_of(labels)
        cdef CsrView g = graph.undirected()
        cdef Arena arena = Arena()
        cdef CommunityWeights weights = new_accumulator(arena, n)
        cdef Candidate* candidates = <Candidate*>arena.empty(g.start[n], sizeof(Candidate))
        cdef node_t* cached_count = <node_t*>arena.empty(n, sizeof(node_t))
        cdef node_t* order = <node_t*>arena.empty(n, sizeof(node_t))
        cdef node_t* earlier = <node_t*>arena.empty(n, sizeof(node_t))
        cdef Py_ssize_t before = -1, passes = 0
        cdef ActiveSet active = ActiveSet()
        cdef arc_t a
        active.begin(g, n, label)
        self.labels, self.arena = labels, Arena()
        for u in range(n):
            order[u], cached_count[u] = u, STALE
        shuffle(stream, order, n)
        with nogil:
            while self.count > before:
                if null.steady and passes and self.count - before < n // FEW:
                    active.start_tracking()
                else:
                    active.activate_all()
                before = self.count
                poll_interrupt(&null.steps, n)
                for i in range(n):
                    if active.budget >= 0:
                        if not active.due[order[i]]:
                            continue
                        active.due[order[i]] = False
                    elif i + 16 < n:
                        u = order[i + 16]
                        prefetch(&g.start[u])
                        prefetch(&cached_count[u])
                        prefetch(&label[u])
                        u = order[i + 8]
                        prefetch(&candidates[g.start[u]])
                        if cached_count[u] == STALE:
                            prefetch(&g.target[g.start[u]])
                            prefetch(&g.weight[g.start[u]])
                    u = order[i]
                    poll_interrupt(&null.steps, 1 + g.start[u + 1] - g.start[u])
                    if cached_count[u] == STALE:
                        add_row(&weights, &g, u, label, u)
                        cached_count[u] = take_candidates(&weights, &candidates[g.start[u]])
                    own = label[u]
                    best = null.reassign(u, own, &candidates[g.start[u]], cached_count[u])
                    if best != own:
                        label[u] = best
                        self._record(u, own, best)
                        for a in range(g.start[u], g.start[u + 1]):
                            cached_count[g.target[a]] = STALE
                        if active.budget >= 0:
                            active.moved(u, own)
                passes += 1
                if passes > PATIENCE and memcmp(earlier, label, n * sizeof(node_t)) == 0:
                    break
                if passes >= PATIENCE and passes & (passes - 1) == 0:
                    memcpy(earlier, label, n * sizeof(node_t))

    cdef int _record(self, node_t node, node_t origin, node_t destination) except -1 nogil:
        self.log = <Move*>with_capacity(
            self.arena, self.log, self.count, &self.capacity, self.count + 1, sizeof(Move)
        )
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
