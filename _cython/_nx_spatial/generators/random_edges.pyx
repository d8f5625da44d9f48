"""The edges of G(n, p), G(n, m), small-world, preferential-attachment and random regular graphs.

Each model makes the same draws as networkx, but keeps its edges in arrays and a flat hash table,
so that the graph's dicts can be filled once, at the end. A sparse graph takes O(n + m) expected
time, and closing triangles adds a scan of each target's neighbors.

Batagelj and Brandes, "Efficient generation of large random networks", 2005.
Holme and Kim, "Growing scale-free networks with tunable clustering", 2002.
Steger and Wormald, "Generating random regular graphs quickly", 1999.
"""

cimport cython
from libc.math cimport log
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memmove

from _nx_spatial.base.arena cimport Arena, with_capacity
from _nx_spatial.base.bits cimport fibonacci_hash, prefetch
from _nx_spatial.base.edge_buffer cimport EdgeBuffer, add_edge
from _nx_spatial.base.random_stream cimport (
    RandomStream, draw_below, draw_random, poll_interrupt_with_gil, shuffle
)
from _nx_spatial.base.typedefs cimport node_t

cdef enum:
    DRAW_STEPS = 16  # the work of one draw, for `poll_interrupt`


@cython.final
cdef class _PairSet:
    """A set of at most `most` pairs of distinct nodes."""

    cdef Arena arena
    cdef uint64_t* slots
    cdef int shift
    cdef bint ordered

    def __cinit__(self, uint64_t most, bint ordered):
        self.ordered, self.shift, self.arena = ordered, 60, Arena()
        while 1ULL << (64 - self.shift) < 2 * most:
            self.shift -= 1
        self.slots = <uint64_t*>self.arena.zeros(1ULL << (64 - self.shift), sizeof(uint64_t))

    cdef inline uint64_t key(self, uint64_t u, uint64_t v) noexcept:
        return u << 32 | v if self.ordered or u < v else v << 32 | u

    cdef inline uint64_t* find(self, uint64_t u, uint64_t v) noexcept:
        """The pair's slot, which holds 0 if it is absent."""
        cdef uint64_t key = self.key(u, v), index = fibonacci_hash(key, self.shift)
        while self.slots[index] != 0 and self.slots[index] != key:
            index = (index + 1) & (~0ULL >> self.shift)
        return &self.slots[index]

    cdef inline bint add(self, uint64_t u, uint64_t v) noexcept:
        """Whether the pair is new."""
        cdef uint64_t* slot = self.find(u, v)
        if slot[0] != 0:
            return False
        slot[0] = self.key(u, v)
        return True


def skipping_edges(RandomStream stream, node_t n, double log_miss, bint directed):
    """G(n, p), by jumping over the absent pairs. `log_miss` is log(1 - p), which is negative."""
    cdef EdgeBuffer edges = EdgeBuffer()
    cdef int64_t row, column, steps = 0
    cdef int upward
    for upward in range(directed, -1, -1):
        row, column = 1, -1
        while row < n:
            column += 1 + <int64_t>(log(1 - draw_random(stream)) / log_miss)
            while row <= column and row < n:
                column -= row
                row += 1
            if row < n:
                add_edge(edges, column if upward else row, row if upward else column)
            poll_interrupt_with_gil(&steps, DRAW_STEPS)
    return edges.arrays()


def distinct_edges(RandomStream stream, node_t n, Py_ssize_t m, bint directed):
    """G(n, m), by drawing pairs until m of them differ. There must be that many."""
    cdef EdgeBuffer edges = EdgeBuffer()
    cdef _PairSet seen = _PairSet(m, directed)
    cdef int64_t u, v, steps = 0
    while edges.size < m:
        u = draw_below(stream, n)
        v = draw_below(stream, n)
        if u != v and seen.add(u, v):
            add_edge(edges, u, v)
        poll_interrupt_with_gil(&steps, DRAW_STEPS)
    return edges.arrays()


@cython.final
cdef class RingLattice:
    """n nodes, each linked to the next `reach`, which is less than n / 2; and shortcuts."""

    cdef RandomStream stream
    cdef Arena arena
    cdef int64_t n, reach, steps
    cdef uint8_t* cut  # the edge from u to the node j + 1 further on is at j * n + u
    cdef node_t* gained  # by each node's degree
    cdef _PairSet taken
    cdef EdgeBuffer shortcuts

    def __cinit__(self, RandomStream stream, node_t n, node_t reach):
        self.stream, self.n, self.reach, self.arena = stream, n, reach, Arena()
        self.cut = <uint8_t*>self.arena.zeros(self.n * reach, sizeof(uint8_t))
        self.gained = <node_t*>self.arena.zeros(n, sizeof(node_t))
        self.taken, self.shortcuts = _PairSet(self.n * reach, False), EdgeBuffer()

    cdef inline bint on_ring(self, int64_t u, int64_t v) noexcept:
        """Whether v is u, or is still linked to it by an edge of the ring."""
        cdef int64_t ahead = v - u if v >= u else v - u + self.n
        if ahead <= self.reach:
            return ahead == 0 or not self.cut[(ahead - 1) * self.n + u]
        return self.n - ahead <= self.reach and not self.cut[(self.n - ahead - 1) * self.n + v]

    cdef bint try_shortcut(self, int64_t u, double p) except -1:
        """With probability p, link u to a random non-neighbor. Returns whether it did."""
        poll_interrupt_with_gil(&self.steps, DRAW_STEPS)
        if not draw_random(self.stream) < p:
            return False
        cdef int64_t v = draw_below(self.stream, <uint32_t>self.n)
        while self.on_ring(u, v) or not self.taken.add(u, v):
            v = draw_below(self.stream, <uint32_t>self.n)
            if 2 * self.reach + self.gained[u] >= self.n - 1:
                return False
            poll_interrupt_with_gil(&self.steps, DRAW_STEPS)
        add_edge(self.shortcuts, u, v)
        self.gained[u] += 1
        self.gained[v] += 1
        return True

    def rewire(self, double p):
        """Replace edges by shortcuts, lap after lap (Watts and Strogatz)."""
        cdef int64_t j, u
        for j in range(self.reach):
            for u in range(self.n):
                if self.try_shortcut(u, p):
                    self.cut[j * self.n + u] = True
                    self.gained[u] -= 1
                    self.gained[(u + j + 1) % self.n] -= 1

    def augment(self, double p):
        """Add shortcuts, with one chance for each edge, at its lower end (Newman and Watts)."""
        cdef int64_t u, _
        for u in range(self.n):
            for _ in range(min(self.reach, self.n - 1 - u) + max(self.reach - u, 0)):
                self.try_shortcut(u, p)

    def edges(self):
        """What is left of the ring, then the shortcuts."""
        cdef EdgeBuffer edges = EdgeBuffer()
        cdef int64_t j, u
        for j in range(self.reach):
            for u in range(self.n):
                if not self.cut[j * self.n + u]:
                    add_edge(edges, u, (u + j + 1) % self.n)
            poll_interrupt_with_gil(&self.steps, self.n)
        for j in range(self.shortcuts.size):
            add_edge(edges, self.shortcuts.tail[j], self.shortcuts.head[j])
        return edges.arrays()


def attach(RandomStream stream, list stubs, newcomers, Py_ssize_t m):
    """Preferential attachment. `stubs` holds each node once per edge end, and m or more nodes.

    Each newcomer adds its m targets to `stubs`, in the order of a real set, and then itself m
    times.
    """
    cdef int64_t steps = 0
    cdef set targets
    cdef Py_ssize_t _
    for newcomer in newcomers:
        targets = set()
        while len(targets) < m:
            targets.add(stubs[draw_below(stream, <uint32_t>len(stubs))])
            poll_interrupt_with_gil(&steps, 2 * DRAW_STEPS)
        stubs.extend(targets)
        for _ in range(m):
            stubs.append(newcomer)


cdef struct Row:
    Py_ssize_t start
    node_t size, capacity


@cython.final
@cython.internal
cdef class _GrowingGraph:
    """Edges, and each node's neighbors. A full row moves to the end of their common array."""

    cdef Arena arena
    cdef EdgeBuffer edges
    cdef Row* rows
    cdef node_t* neighbors
    cdef Py_ssize_t used, capacity

    cdef int append(self, node_t u, node_t v, node_t least) except -1:
        cdef Row* row = &self.rows[u]
        if row.size == row.capacity:
            row.capacity = max(2 * row.size, least)
            self.neighbors = <node_t*>with_capacity(
                self.arena, self.neighbors, self.used, &self.capacity, self.used + row.capacity,
                sizeof(node_t),
            )
            memcpy(
                self.neighbors + self.used, self.neighbors + row.start, row.size * sizeof(node_t)
            )
            row.start = self.used
            self.used += row.capacity
        self.neighbors[row.start + row.size] = v
        row.size += 1
        return 0

    cdef Py_ssize_t unmarked(self, node_t u, const uint8_t* marked, node_t* found) noexcept:
        """List the neighbors of u that are not marked, and count them."""
        cdef const node_t* row = self.neighbors + self.rows[u].start
        cdef Py_ssize_t i, count = 0
        for i in range(self.rows[u].size):
            found[count] = row[i]
            count += not marked[row[i]]
        return count


def attach_with_triads(RandomStream stream, node_t n, node_t m, double p):
    """Preferential attachment, where a step closes a triangle with probability p (Holme and Kim).

    The first m nodes start without edges. Targets are taken in the order of a real set.
    """
    cdef _GrowingGraph graph = _GrowingGraph()
    cdef Arena arena = Arena()
    graph.arena, graph.edges, graph.rows = arena, EdgeBuffer(), <Row*>arena.zeros(n, sizeof(Row))
    cdef node_t* stubs = <node_t*>arena.empty(m + 2 * <size_t>m * (n - m), sizeof(node_t))
    cdef node_t* candidates = <node_t*>arena.empty(n, sizeof(node_t))
    cdef uint8_t* taken = <uint8_t*>arena.zeros(n, sizeof(uint8_t))
    cdef Py_ssize_t step, pick, missing, count = -1, size = m
    cdef node_t u, v, target = 0
    cdef int64_t steps = 0
    cdef bint closing
    cdef set targets
    for u in range(m):
        stubs[u] = u
    for u in range(m, n):
        targets = set()
        while len(targets) < m:
            missing = m - len(targets)  # Drawn together, they wait for memory together.
            for step in range(missing):
                candidates[step] = stubs[draw_below(stream, <uint32_t>size)]
            for v in candidates[:missing]:
                prefetch(&graph.rows[v])
                targets.add(v)
                poll_interrupt_with_gil(&steps, 4 * DRAW_STEPS)
        taken[u] = True
        for step in range(m):
            closing = step > 0 and draw_random(stream) < p
            if closing and count < 0:  # The list serves until the target changes.
                count = graph.unmarked(target, taken, candidates)
                poll_interrupt_with_gil(&steps, graph.rows[target].size)
            if closing and count > 0:
                pick = draw_below(stream, <uint32_t>count)
                v, count = candidates[pick], count - 1
                memmove(candidates + pick, candidates + pick + 1, (count - pick) * sizeof(node_t))
            else:
                target, count = targets.pop(), -1
                v = target
            stubs[size + step], stubs[size + m + step] = v, u
            if not taken[v]:
                taken[v] = True
                add_edge(graph.edges, u, v)
                graph.append(u, v, 2 * m)
                graph.append(v, u, 2 * m)
        for step in range(m + 1):
            taken[stubs[size + step]] = False
        size += 2 * m
    return graph.edges.arrays()


cdef bint can_go_on(_PairSet linked, const node_t* nodes, Py_ssize_t count) noexcept:
    """Whether two of the nodes are not linked yet, among the pairs that networkx looks at."""
    cdef Py_ssize_t i, j
    cdef node_t least
    for i in range(count):
        least = nodes[i]
        for j in range(count):
            if nodes[j] == least:
                break
            if linked.find(least, nodes[j])[0] == 0:
                return True
            least = min(least, nodes[j])
    return count == 0


cdef EdgeBuffer paired_stubs(RandomStream stream, node_t n, node_t d, int64_t* steps):
    """One try at a regular graph: pair stubs at random, and again those that failed; or None."""
    cdef Py_ssize_t i, _, short, size = <Py_ssize_t>n * d
    cdef Arena arena = Arena()
    cdef EdgeBuffer edges = EdgeBuffer()
    cdef _PairSet linked = _PairSet(size // 2, False)
    cdef node_t* stubs = <node_t*>arena.empty(size, sizeof(node_t))
    cdef node_t* lacking = <node_t*>arena.zeros(n, sizeof(node_t))
    cdef node_t* short_nodes = <node_t*>arena.empty(n + 1, sizeof(node_t))
    cdef node_t ends[2]
    cdef node_t v
    for i in range(size):
        stubs[i] = i % n
    while size:
        shuffle(stream, stubs, size)
        short = 0
        for i in range(0, size, 2):
            poll_interrupt_with_gil(steps, 2 * DRAW_STEPS)
            ends[0], ends[1] = min(stubs[i], stubs[i + 1]), max(stubs[i], stubs[i + 1])
            if ends[0] != ends[1] and linked.add(ends[0], ends[1]):
                add_edge(edges, ends[0], ends[1])
                continue
            for v in ends:
                short_nodes[short] = v
                short += lacking[v] == 0
                lacking[v] += 1
        if not can_go_on(linked, short_nodes, short):
            return None
        size = 0
        for v in short_nodes[:short]:
            for _ in range(lacking[v]):
                stubs[size] = v
                size += 1
            lacking[v] = 0
    return edges


def regular_edges(RandomStream stream, node_t n, node_t d):
    """A random graph with all degrees d (Steger and Wormald), in the order of a real set."""
    cdef EdgeBuffer edges = None
    cdef int64_t steps = 0
    cdef Py_ssize_t e
    while edges is None:
        edges = paired_stubs(stream, n, d, &steps)
    cdef list nodes = list(range(n))
    cdef set pairs = set()
    for e in range(edges.size):
        pairs.add((nodes[edges.tail[e]], nodes[edges.head[e]]))
        poll_interrupt_with_gil(&steps, 4 * DRAW_STEPS)
    e = 0
    for pair in pairs:
        edges.tail[e], edges.head[e] = <tuple>pair
        e += 1
        poll_interrupt_with_gil(&steps, 4 * DRAW_STEPS)
    return edges.arrays()
