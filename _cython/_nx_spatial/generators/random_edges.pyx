"""The edges of G(n, p), G(n, m), Watts-Strogatz and Barabasi-Albert graphs, in networkx's order.

Each model makes the same draws as networkx, but keeps its edges in arrays and a flat hash table,
so that the graph's dicts can be filled once, at the end. A sparse graph takes O(n + m) expected
time.

Batagelj and Brandes, "Efficient generation of large random networks", 2005.
"""

cimport cython
from libc.math cimport log
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.bits cimport fibonacci_hash
from _nx_spatial.base.edge_buffer cimport EdgeBuffer, add_edge
from _nx_spatial.base.random_stream cimport (
    RandomStream, draw_below, draw_random, poll_interrupt_with_gil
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

    cdef inline bint add(self, uint64_t u, uint64_t v) noexcept:
        """Whether the pair is new."""
        cdef uint64_t key = u << 32 | v if self.ordered or u < v else v << 32 | u
        cdef uint64_t index = fibonacci_hash(key, self.shift)
        while self.slots[index] != 0:
            if self.slots[index] == key:
                return False
            index = (index + 1) & (~0ULL >> self.shift)
        self.slots[index] = key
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
