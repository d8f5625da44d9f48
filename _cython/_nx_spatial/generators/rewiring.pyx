"""Degree-preserving rewiring of a copy of a graph, with the same swaps that networkx makes.

A swap keeps every degree, so each row stays where it is in one array, and takes O(degree) time. A
row keeps the order of networkx's dict: a new neighbor goes last. A bidirectional breadth-first
search tells whether a swap has disconnected the graph. It is O(n + m) at worst, but in a small
world it ends almost at once. A dense graph also has a bit matrix, which finds an edge or a path of
two or three edges without a search.

Maslov and Sneppen, "Specificity and stability in topology of protein networks", 2002.
"""

cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.stdlib cimport abs
from libc.string cimport memmove, memset

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.random_stream cimport RandomStream, draw_below, poll_interrupt_with_gil
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.generators.degree_draws cimport GuideTable, draw_node, build_guide_table
from _nx_spatial.graph.csr cimport Csr, CsrView


cdef inline bint holds(const node_t* row, arc_t length, node_t node) noexcept:
    cdef int found = 0  # No early exit, so that this becomes vector code.
    cdef arc_t i
    for i in range(length):
        found |= row[i] == node
    return found


@cython.final
cdef class Rewiring:
    """A copy of an undirected graph. With `reorder`, rows start as ``G.copy()`` orders them."""

    cdef readonly node_t n
    #: How many edges there are, and how many of them are loops.
    cdef readonly int64_t edges, loops
    #: Whether two edges have four distinct ends. If not, `swap` would never return.
    cdef readonly bint can_swap

    cdef Csr graph
    cdef Arena arena
    cdef const arc_t* start
    cdef node_t* target
    cdef arc_t* original  # how many of the first arcs of each row were never removed
    cdef uint64_t* bits  # the adjacency matrix, or NULL
    cdef size_t words  # in each of its rows
    cdef GuideTable guide_table
    cdef int64_t steps

    cdef bint latticize
    cdef object distances
    cdef const double* distance

    cdef uint32_t* seen  # the last search to reach each node, and from which end
    cdef uint32_t search
    cdef node_t* queue

    def __cinit__(self, Csr graph not None, bint reorder):
        cdef CsrView g = graph.rows
        self.graph, self.arena, self.n, self.start = graph, Arena(), g.n, g.start
        self.target = <node_t*>self.arena.empty(graph.arcs, sizeof(node_t))
        self.words = (<size_t>g.n + 63) // 64
        if self.words * g.n <= 4 * <size_t>graph.arcs:
            self.bits = <uint64_t*>self.arena.zeros(self.words * g.n, sizeof(uint64_t))
        self.original = <arc_t*>self.arena.zeros(g.n, sizeof(arc_t))
        self.seen = <uint32_t*>self.arena.zeros(g.n, sizeof(uint32_t))
        self.queue = <node_t*>self.arena.empty(2 * <size_t>g.n, sizeof(node_t))

        cdef int64_t* degree = <int64_t*>self.arena.empty(g.n, sizeof(int64_t))
        cdef int64_t others, touching = 0
        cdef node_t u, v
        cdef arc_t a
        for u in range(g.n):
            others = g.start[u + 1] - g.start[u]
            degree[u] = others
            for a in range(g.start[u], g.start[u + 1]):
                v = g.target[a]
                self.edges += v >= u
                if v >= u or not reorder:
                    self.append(u, v)
                if v > u and reorder:
                    self.append(v, u)
                if v == u:
                    degree[u], others, self.loops = degree[u] + 1, others - 1, self.loops + 1
            if self.original[u] != self.length(u):
                raise RuntimeError("the graph changed while it was being read")
            touching += others * (others - 1)
        self.can_swap = (self.edges - self.loops) * (self.edges - self.loops - 1) > touching
        if self.edges:
            build_guide_table(&self.guide_table, degree, g.n, self.arena)

    cdef inline int append(self, node_t u, node_t v) except -1:
        if self.original[u] == self.length(u):
            raise RuntimeError("the graph changed while it was being read")
        self.target[self.start[u] + self.original[u]] = v
        self.original[u] += 1
        self.flip(u, v)
        return 0

    cdef inline void flip(self, node_t u, node_t v) noexcept:
        if self.bits != NULL:
            self.bits[u * self.words + (v >> 6)] ^= 1ULL << (v & 63)

    cdef inline node_t draw_neighbor(self, node_t v, RandomStream stream) except -1:
        return self.target[self.start[v] + draw_below(stream, self.length(v))]

    cdef inline int draw_arcs(self, RandomStream stream, node_t* ends) except -1:
        """The tail and head of one arc, then those of another with a different tail."""
        cdef node_t a = 0, c = 0
        while a == c:
            a = draw_node(&self.guide_table, stream)
            c = draw_node(&self.guide_table, stream)
            poll_interrupt_with_gil(&self.steps, 16 + (self.length(a) + self.length(c)) // 4)
        ends[0], ends[1] = a, self.draw_neighbor(a, stream)
        ends[2], ends[3] = c, self.draw_neighbor(c, stream)
        return 0

    cdef inline arc_t length(self, node_t v) noexcept:
        return self.start[v + 1] - self.start[v]

    def toward_lattice(self, distances, bint is_array):
        """From now on, make only the swaps that `lattice_reference` allows.

        `distances` is None for those along a ring, a contiguous n x n array of doubles, or
        anything else that takes a pair of indices as its index.
        """
        self.latticize, self.distances = True, distances
        self.distance = <double*>data_of(distances) if is_array else NULL

    def swap(self, RandomStream stream, int64_t rounds, int64_t attempts, bint stay_connected):
        """Try to make `rounds` swaps, and give up on each after so many attempts."""
        cdef int64_t left, _
        cdef node_t a, b, c, d
        cdef node_t ends[4]
        for _ in range(rounds):
            left = attempts
            while left:
                self.draw_arcs(stream, ends)
                a, b, c, d = ends[0], ends[1], ends[2], ends[3]
                if b == a or b == c or b == d or d == a or d == c:
                    continue
                left -= 1
                if self.linked(a, d) or self.linked(c, b) or not self.allows(a, b, c, d):
                    continue
                self.exchange(a, b, c, d)
                if not stay_connected or self.near(a, b) or self.connected(a, b):
                    break
                self.exchange(a, d, c, b)

    def double_swap(self, RandomStream stream, double swaps, double tries):
        """As `edge_swaps.swap_edges`, for a graph without loops."""
        cdef int64_t made = 0, attempts = 0
        cdef node_t a, b, c, d
        cdef node_t ends[4]
        while made < swaps:
            self.draw_arcs(stream, ends)
            a, b, c, d = ends[0], ends[1], ends[2], ends[3]
            if b == d:
                continue
            if not (self.linked(a, c) or self.linked(b, d)):
                self.exchange(a, b, d, c)
                made += 1
            if attempts >= tries:
                return attempts
            attempts += 1
        return -1

    def connected_double_swap(self, RandomStream stream, double swaps, double threshold):
        """Attempt so many swaps in a connected graph without loops; return how many are kept.

        Connectivity is tested after a window of attempts, which grows by one when the test passes
        and is halved when it fails (Gkantsidis, Mihail and Zegura, 2003). In a window shorter than
        `threshold` each swap is tested.
        """
        cdef int64_t kept = 0, attempts = 0, window = 1, passed, made, capacity = 0
        cdef node_t* log = NULL  # the four ends of each swap of this window
        cdef node_t* ends
        cdef bint failed
        while attempts < swaps:
            if window > capacity:
                capacity = 2 * window
                log = <node_t*>self.arena.empty(4 * capacity, sizeof(node_t))
            passed, made, failed = 0, 0, False
            while passed < window and attempts < swaps:
                ends = log + 4 * made
                self.draw_arcs(stream, ends)
                if ends[1] == ends[3]:
                    continue
                attempts += 1
                if not (self.linked(ends[0], ends[2]) or self.linked(ends[1], ends[3])):
                    self.exchange(ends[0], ends[1], ends[3], ends[2])
                    if window < threshold and not self.connected(ends[0], ends[1]):
                        self.exchange(ends[0], ends[2], ends[3], ends[1])
                        failed = True
                        continue
                    made += 1
                passed += 1
            if made and not window < threshold and not self.is_connected():
                failed = True
                while made:
                    made -= 1
                    ends = log + 4 * made
                    self.exchange(ends[0], ends[2], ends[3], ends[1])
            kept += made
            window = (window + 1) // 2 if failed else window + 1
        return kept

    cpdef bint is_connected(self) except -1:
        """Whether a search from the first node, which must exist, reaches all."""
        cdef uint32_t mark = self.next_search()
        cdef node_t v, w, taken = 0, added = 1
        cdef arc_t arc
        self.queue[0], self.seen[0] = 0, mark
        while taken < added < self.n:
            v = self.queue[taken]
            taken += 1
            self.steps += self.length(v)
            for arc in range(self.start[v], self.start[v + 1]):
                w = self.target[arc]
                self.queue[added] = w
                added += self.seen[w] != mark
                self.seen[w] = mark
        return added == self.n

    cdef inline uint32_t next_search(self) noexcept:
        """An even mark that no node has. The next number is free too."""
        if self.search >= 0xFFFFFFF0U:
            memset(self.seen, 0, self.n * sizeof(uint32_t))
            self.search = 0
        self.search += 2
        return self.search

    cdef inline bint linked(self, node_t u, node_t v) noexcept:
        if self.bits != NULL:
            return self.bits[u * self.words + (v >> 6)] >> (v & 63) & 1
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
        cdef arc_t i, index = 0, last = self.length(v) - 1
        for i in range(last + 1):  # As in `holds`.
            index |= i if row[i] == lost else 0
        memmove(row + index, row + index + 1, (last - index) * sizeof(node_t))
        row[last] = gained
        self.original[v] -= index < self.original[v]
        self.flip(v, lost)
        self.flip(v, gained)

    cdef inline bint share_neighbor(self, node_t u, node_t v) noexcept:
        cdef uint64_t shared = 0
        cdef size_t i
        for i in range(self.words):
            shared |= self.bits[u * self.words + i] & self.bits[v * self.words + i]
        return shared != 0

    cdef inline bint near(self, node_t a, node_t b) noexcept:
        """Whether the bits soon show a path of two or three edges."""
        cdef arc_t i
        if self.bits == NULL:
            return False
        if self.share_neighbor(a, b):
            return True
        for i in range(min(self.length(a), 8)):
            if self.share_neighbor(self.target[self.start[a] + i], b):
                return True
        return False

    cdef bint connected(self, node_t a, node_t b) except -1:
        """Whether a path joins two nodes. Unlike `breadth_first`, it searches from both ends."""
        cdef node_t* queue[2]
        cdef node_t taken[2]
        cdef node_t added[2]
        cdef uint32_t* seen = self.seen
        cdef uint32_t own, mark
        cdef node_t v, w, size
        cdef arc_t arc
        cdef int end
        self.next_search()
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

    def write(self, list nodes, list old_rows, list new_rows, bint copy_data):
        """Fill empty rows with the copy. Only an edge that was never removed keeps its data.

        A row that has not changed may be None, unless the data are copied.
        """
        cdef node_t u, v
        cdef arc_t i
        for u in range(self.n):
            if new_rows[u] is None:
                continue
            for i in range(self.length(u)):
                v = self.target[self.start[u] + i]
                if v < u and new_rows[v] is not None:
                    data = (<dict>new_rows[v])[nodes[u]]
                elif i < self.original[u]:
                    data = (<dict>old_rows[u])[nodes[v]]
                    data = dict(data) if copy_data else data
                else:
                    data = {}
                (<dict>new_rows[u])[nodes[v]] = data
            poll_interrupt_with_gil(&self.steps, 16 * (1 + <int64_t>self.length(u)))

    def overwrite(self, list nodes, list rows):
        """Make the graph's own rows those of the copy: all of them or, after Ctrl-C, none."""
        cdef node_t v
        cdef list new_rows = [
            {} if self.original[v] < self.length(v) else None for v in range(self.n)
        ]
        self.write(nodes, rows, new_rows, False)
        for v in range(self.n):
            if new_rows[v] is not None:
                (<dict>rows[v]).clear()
                (<dict>rows[v]).update(new_rows[v])
