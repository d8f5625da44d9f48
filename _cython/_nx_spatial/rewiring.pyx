"""The rewired copies behind sigma and omega, made by the very swaps that networkx makes.

A swap keeps every degree, so each row stays where it is in one array. Its order is that of
networkx's dict: a lost neighbour closes the gap, and a new one goes last. Whether a swap has split
the graph is settled by a search from both ends, which in a small world meets almost at once.

Maslov and Sneppen, "Specificity and stability in topology of protein networks", 2002.
"""

cimport cython
from libc.stdint cimport int64_t, uint32_t
from libc.stdlib cimport abs
from libc.string cimport memmove, memset

from _nx_spatial.csr cimport Csr, Rows, data_of
from _nx_spatial.degree_draws cimport Lottery, draw_node, set_up_lottery
from _nx_spatial.scratch cimport Scratch
from _nx_spatial.stream cimport Stream, draw_below, tick_with_gil
from _nx_spatial.typedefs cimport arc_t, node_t

from numpy import empty, int32


cdef inline bint holds(const node_t* row, arc_t length, node_t node) noexcept:
    cdef int found = 0  # No early exit, so that this becomes vector code.
    cdef arc_t i
    for i in range(length):
        found |= row[i] == node
    return found


@cython.final
cdef class Rewiring:
    """A copy of an undirected graph with an edge or more, with rows as ``G.copy()`` orders them."""

    #: The copy, as the swaps so far have left it.
    cdef readonly Csr csr
    #: The edges, loops included.
    cdef readonly int64_t edges
    #: Whether two edges have four distinct ends. If not, `swap` would never return.
    cdef readonly bint can_swap

    cdef Scratch scratch
    cdef node_t n
    cdef const arc_t* start
    cdef node_t* target
    cdef arc_t* original  # how many of the first arcs of each row were never removed
    cdef Lottery lottery
    cdef int64_t steps

    cdef bint latticize
    cdef object distances
    cdef const double* distance

    cdef uint32_t* seen  # the last search to reach each node, and from which end
    cdef uint32_t search
    cdef node_t* queue

    def __cinit__(self, Csr graph not None):
        cdef Rows g = graph.rows
        self.csr, self.scratch = Csr(graph.start, empty(graph.arcs, int32)), Scratch()
        self.n, self.start, self.target = g.n, g.start, <node_t*>self.csr.rows.target
        self.original = <arc_t*>self.scratch.zeros(g.n, sizeof(arc_t))
        self.seen = <uint32_t*>self.scratch.zeros(g.n, sizeof(uint32_t))
        self.queue = <node_t*>self.scratch.empty(2 * <size_t>g.n, sizeof(node_t))

        cdef int64_t* degree = <int64_t*>self.scratch.empty(g.n, sizeof(int64_t))
        cdef int64_t others, loops = 0, touching = 0
        cdef node_t u, v
        cdef arc_t a
        for u in range(g.n):
            others = g.start[u + 1] - g.start[u]
            degree[u] = others
            for a in range(g.start[u], g.start[u + 1]):
                v = g.target[a]
                if v >= u:
                    self.append(u, v)
                    self.edges += 1
                if v > u:
                    self.append(v, u)
                elif v == u:
                    degree[u], others, loops = degree[u] + 1, others - 1, loops + 1
            if self.original[u] != self.length(u):
                raise RuntimeError("the graph changed while it was being read")
            touching += others * (others - 1)
        self.can_swap = (self.edges - loops) * (self.edges - loops - 1) > touching
        set_up_lottery(&self.lottery, degree, g.n, self.scratch)

    cdef inline int append(self, node_t u, node_t v) except -1:
        if self.original[u] == self.length(u):
            raise RuntimeError("the graph changed while it was being read")
        self.target[self.start[u] + self.original[u]] = v
        self.original[u] += 1
        return 0

    cdef inline arc_t length(self, node_t v) noexcept:
        return self.start[v + 1] - self.start[v]

    def toward_lattice(self, distances, bint is_array):
        """From now on, make only the swaps that `lattice_reference` allows.

        `distances` is None for those along a ring, a contiguous n x n array of doubles, or
        anything else that takes a pair of places as its index.
        """
        self.latticize, self.distances = True, distances
        self.distance = <double*>data_of(distances) if is_array else NULL

    def swap(self, Stream stream, int64_t rounds, int64_t attempts, bint stay_connected):
        """Try to make `rounds` swaps, and give up on each after so many attempts."""
        cdef int64_t left, _
        cdef node_t a, b, c, d
        for _ in range(rounds):
            left = attempts
            while left:
                a = draw_node(&self.lottery, stream)
                c = draw_node(&self.lottery, stream)
                tick_with_gil(&self.steps, 16 + (self.length(a) + self.length(c)) // 4)
                if a == c:
                    continue
                b = self.target[self.start[a] + draw_below(stream, self.length(a))]
                d = self.target[self.start[c] + draw_below(stream, self.length(c))]
                if b == a or b == c or b == d or d == a or d == c:
                    continue
                left -= 1
                if self.linked(a, d) or self.linked(c, b) or not self.allows(a, b, c, d):
                    continue
                self.exchange(a, b, c, d)
                if not stay_connected or self.connected(a, b):
                    break
                self.exchange(a, d, c, b)

    cdef inline bint linked(self, node_t u, node_t v) noexcept:
        if self.length(v) < self.length(u):
            u, v = v, u
        return holds(self.target + self.start[u], self.length(u), v)

    cdef inline bint allows(self, node_t a, node_t b, node_t c, node_t d) except -1:
        cdef const double* far = self.distance
        cdef int64_t n = self.n
        if not self.latticize:
            return True
        if far != NULL:
            return far[a * n + b] + far[c * n + d] >= far[a * n + c] + far[b * n + d]
        table = self.distances
        if table is not None:
            return table[a, b] + table[c, d] >= table[a, c] + table[b, d]
        return self.around(a, b) + self.around(c, d) >= self.around(a, c) + self.around(b, d)

    cdef inline node_t around(self, node_t u, node_t v) noexcept:
        return min(abs(u - v), self.n - abs(u - v))

    cdef inline void exchange(self, node_t a, node_t b, node_t c, node_t d) noexcept:
        """Turn the edges ab and cd into ad and cb."""
        self.replace(a, b, d)
        self.replace(b, a, c)
        self.replace(c, d, b)
        self.replace(d, c, a)

    cdef inline void replace(self, node_t v, node_t lost, node_t gained) noexcept:
        cdef node_t* row = self.target + self.start[v]
        cdef arc_t place = 0, last = self.length(v) - 1
        while place < last and row[place] != lost:
            place += 1
        memmove(row + place, row + place + 1, (last - place) * sizeof(node_t))
        row[last] = gained
        self.original[v] -= place < self.original[v]

    cdef bint connected(self, node_t a, node_t b) except -1:
        """Whether a path joins two nodes. The end that has reached fewer takes the next step."""
        cdef node_t* queue[2]
        cdef node_t taken[2]
        cdef node_t added[2]
        cdef uint32_t* seen = self.seen
        cdef uint32_t own, mark
        cdef node_t v, w, size
        cdef arc_t arc
        cdef int end
        if self.search >= 0xFFFFFFF0U:
            memset(seen, 0, self.n * sizeof(uint32_t))
            self.search = 0
        self.search += 2
        queue[0], queue[1] = self.queue, self.queue + self.n
        queue[0][0], queue[1][0] = a, b
        seen[a], seen[b] = self.search, self.search + 1
        taken[0] = taken[1] = 0
        added[0] = added[1] = 1
        while taken[0] < added[0] and taken[1] < added[1]:
            end = added[1] < added[0]
            v, own, size = queue[end][taken[end]], self.search + end, added[end]
            taken[end] += 1
            self.steps += self.length(v)
            for arc in range(self.start[v], self.start[v + 1]):
                w = self.target[arc]
                mark = seen[w]
                if mark == own ^ 1:
                    return True
                seen[w], queue[end][size] = own, w
                size += mark != own
            added[end] = size
        return False

    def write(self, list nodes, list old_rows, list new_rows):
        """Fill empty rows with the copy. Only an edge that was never removed keeps its data."""
        cdef node_t u, v
        cdef arc_t i
        for u in range(self.n):
            for i in range(self.length(u)):
                v = self.target[self.start[u] + i]
                if v < u:
                    data = (<dict>new_rows[v])[nodes[u]]
                elif i < self.original[u]:
                    data = dict((<dict>old_rows[u])[nodes[v]])
                else:
                    data = {}
                (<dict>new_rows[u])[nodes[v]] = data
            tick_with_gil(&self.steps, 16 * (1 + <int64_t>self.length(u)))
