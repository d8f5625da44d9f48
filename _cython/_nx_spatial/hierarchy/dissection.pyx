"""Nested dissection (George, 1973) by minimum vertex cuts.

A part is cut as in Inertial Flow (Schild and Sommer, 2015): its nodes are sorted along an axis, and
a maximum flow separates the first from the last. No positions are needed, since an axis is the
difference of the hop distances from two nodes that are far apart. The sparsest cut of several axes
is kept. Nothing is random, and a part's cut does not depend on the thread that finds it.

Vertex-disjoint paths are a bipartite matching of each node's exit to a neighbor's entrance, which
phases of depth-first searches find (Pothen and Fan, 1990). A cut of k nodes takes O(k m) time at
worst, and a few phases of O(m) in practice. There are O(log n) levels of cuts.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.string cimport memcpy, memset

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.counting_sort cimport count_key, next_index, sum_counts
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView
from _nx_spatial.graph.csr_bfs cimport breadth_first

cdef enum:
    NEAR = 0
    FAR = 1
    SEPARATOR = 2
    UNMATCHED = -1

cdef enum:  # Sizes of parts.
    LARGEST_LEAF = 3
    TWO_AXES_FROM = 40
    FOUR_AXES_FROM = 1000

cdef struct Rows:
    arc_t* start
    node_t* target

cdef struct Part:
    node_t first
    node_t size

cdef struct Frame:  # The search left the exit of `node` by the arc before `arc`.
    node_t node
    arc_t arc

cdef double END_SHARE = 0.3  # Each end of an axis holds this share of the nodes.


@cython.final
cdef class Dissector:
    """One thread's cuts of a simple undirected graph, in parts of at most `capacity` nodes.

    A part is a range of `order`, whose inverse is `rank`. A cut moves the separator to its end.
    Threads may share the two arrays, since the parts that wait to be cut are never adjacent.
    """

    cdef Csr graph
    cdef node_t[::1] order, rank
    cdef node_t widest
    cdef Arena arena
    cdef int64_t steps
    cdef node_t n              # The size of the current part.
    cdef Rows part             # Its subgraph, in the order of the ranks.
    cdef Rows along            # Its subgraph, in the order of the current axis.
    cdef node_t* by_axis       # The part's nodes in that order,
    cdef node_t* on_axis       # and the inverse.
    cdef node_t* arranged      # The part's nodes in their next order.
    cdef node_t* queue
    cdef node_t* mate          # The node whose exit is matched to this one's entrance.
    cdef int32_t* entered      # The last phase that reached this node's entrance.
    cdef int32_t* hops[4]
    cdef int32_t* key
    cdef arc_t* buckets
    cdef uint8_t* side
    cdef Frame* stack
    cdef Part* waiting
    cdef Py_ssize_t waiting_count

    def __init__(self, Csr graph, order, rank, node_t capacity, node_t widest):
        cdef Arena arena = Arena()
        cdef Py_ssize_t n = capacity + 1
        cdef int k
        self.graph, self.order, self.rank = graph, order, rank
        self.widest, self.arena = widest, arena
        self.part.start = <arc_t*>arena.empty(n, sizeof(arc_t))
        self.part.target = <node_t*>arena.empty(graph.arcs + 1, sizeof(node_t))
        self.along.start = <arc_t*>arena.empty(n, sizeof(arc_t))
        self.along.target = <node_t*>arena.empty(graph.arcs + n, sizeof(node_t))
        self.by_axis = <node_t*>arena.empty(n, sizeof(node_t))
        self.on_axis = <node_t*>arena.empty(n, sizeof(node_t))
        self.arranged = <node_t*>arena.empty(n, sizeof(node_t))
        self.queue = <node_t*>arena.empty(n, sizeof(node_t))
        self.mate = <node_t*>arena.empty(n, sizeof(node_t))
        self.entered = <int32_t*>arena.empty(n, sizeof(int32_t))
        for k in range(4):
            self.hops[k] = <int32_t*>arena.empty(n, sizeof(int32_t))
        self.key = <int32_t*>arena.empty(n, sizeof(int32_t))
        self.buckets = <arc_t*>arena.empty(2 * n + 2, sizeof(arc_t))
        self.side = <uint8_t*>arena.empty(n, 1)
        self.stack = <Frame*>arena.empty(n, sizeof(Frame))
        self.waiting = <Part*>arena.empty(n, sizeof(Part))

    def dissect(self, node_t first, node_t size, bint wholly):
        """Cut a part once, or `wholly`, and list what is left to cut as (first, size).

        Returns None if a separator would have more than `widest` nodes.
        """
        cdef bint narrow = True
        cdef Part part
        with nogil:
            self.waiting_count = 0
            narrow = self._cut(first, size)
            while wholly and narrow and self.waiting_count:
                self.waiting_count -= 1
                part = self.waiting[self.waiting_count]
                narrow = self._cut(part.first, part.size)
        if not narrow:
            return None
        return [(part.first, part.size) for part in self.waiting[:self.waiting_count]]

    cdef int _cut(self, node_t first, node_t size) except -1 nogil:
        """Split a part into its components, or at a separator. False if that is too wide."""
        cdef node_t[3] counts
        cdef node_t[3] best
        cdef node_t v, k, width
        cdef double sparsity, sparsest = INFINITY
        cdef int axis
        self._extract(first, size)
        if self._search(0, self.hops[0]) < size:
            return self._split_components(first)
        for axis in range(1 if size < TWO_AXES_FROM else 2 if size < FOUR_AXES_FROM else 4):
            self._sort_along(axis)
            width = self._separate(counts)
            if width > self.widest:
                continue
            sparsity = width / ((counts[NEAR] + 0.5 * width) * (counts[FAR] + 0.5 * width))
            if sparsity < sparsest:
                sparsest = sparsity
                best[NEAR], best[FAR] = counts[NEAR], counts[FAR]
                counts[NEAR], counts[FAR], counts[SEPARATOR] = 0, best[NEAR], size - width
                for v in range(size):
                    k = self.side[v]
                    self.arranged[counts[k]] = self.by_axis[v]
                    counts[k] += 1
        if sparsest == INFINITY:
            return False
        self._rearrange(first)
        self._postpone(first, best[NEAR])
        self._postpone(first + best[NEAR], best[FAR])
        return True

    cdef inline void _postpone(self, node_t first, node_t size) noexcept nogil:
        if size > LARGEST_LEAF:
            self.waiting[self.waiting_count].first = first
            self.waiting[self.waiting_count].size = size
            self.waiting_count += 1

    cdef int _extract(self, node_t first, node_t size) except -1 nogil:
        cdef CsrView g = self.graph.rows
        cdef const node_t* rank = &self.rank[0]
        cdef Rows part = self.part
        cdef arc_t a, used = 0
        cdef node_t v, node, w
        self.n = size
        for v in range(size):
            part.start[v] = used
            node = self.order[first + v]
            for a in range(g.start[node], g.start[node + 1]):
                w = rank[g.target[a]] - first
                part.target[used] = w
                used += (w >= 0) & (w < size)
        part.start[size] = used
        return self._poll()

    cdef inline int _poll(self) except -1 nogil:
        return poll_interrupt(&self.steps, <int64_t>self.n + self.part.start[self.n])

    cdef void _rearrange(self, node_t first) noexcept nogil:
        cdef node_t v
        memcpy(self.queue, &self.order[first], self.n * sizeof(node_t))
        for v in range(self.n):
            self.order[first + v] = self.queue[self.arranged[v]]
            self.rank[self.order[first + v]] = first + v

    cdef node_t _spread(self, node_t source, int32_t* hops, node_t* queue) except -1 nogil:
        """Search breadth first over the nodes whose `hops` are -1, and count those reached."""
        cdef CsrView part = CsrView(self.n, self.part.start, self.part.target, NULL)
        queue[0] = source
        return breadth_first(part, queue, 1, hops, &self.steps)

    cdef node_t _search(self, node_t source, int32_t* hops) except -1 nogil:
        memset(hops, 0xFF, self.n * sizeof(int32_t))
        return self._spread(source, hops, self.queue)

    cdef int _split_components(self, node_t first) except -1 nogil:
        cdef node_t v, size, done = 0
        memset(self.hops[0], 0xFF, self.n * sizeof(int32_t))
        for v in range(self.n):
            if self.hops[0][v] < 0:
                size = self._spread(v, self.hops[0], self.arranged + done)
                self._postpone(first + done, size)
                done += size
        self._rearrange(first)
        return True

    cdef int _sort_along(self, int axis) except -1 nogil:
        """Sort the nodes along an axis. The axes come in turn, after a search from any node.

        The first runs between two far nodes, the second across it, and the others are diagonals.
        """
        cdef int32_t** hops = self.hops
        cdef int32_t* key = self.key
        cdef node_t v, end = 0, n = self.n
        cdef int32_t least = 0, most = 0
        if axis == 1:
            for v in range(n):
                if min(hops[0][v], hops[1][v]) > min(hops[0][end], hops[1][end]):
                    end = v
        if axis < 2:
            self._search(end if axis else self.queue[n - 1], hops[2 * axis])
            self._search(self.queue[n - 1], hops[2 * axis + 1])
        for v in range(n):
            key[v] = hops[0][v] - hops[1][v] if axis != 1 else 0
            if axis:
                key[v] += hops[2][v] - hops[3][v] if axis < 3 else hops[3][v] - hops[2][v]
            least, most = min(least, key[v]), max(most, key[v])
        # A diagonal's keys can span 4 n, which is twice the number of buckets.
        cdef int shift = most - <int64_t>least >= 2 * <int64_t>n
        memset(self.buckets, 0, (((most - least) >> shift) + 3) * sizeof(arc_t))
        for v in range(n):
            key[v] = (key[v] - least) >> shift
            count_key(self.buckets, key[v])
        sum_counts(self.buckets, ((most - least) >> shift) + 1)
        for v in range(n):
            self.on_axis[v] = next_index(self.buckets, key[v])
            self.by_axis[self.on_axis[v]] = v
        return 0

    cdef void _link_along(self, node_t sources) noexcept nogil:
        """List the entrances that each exit leads to, its own included, farthest along first.

        A search that tries them in that order heads straight for the sinks. The sources have no
        entrances, so a row may be shorter than its space; `queue` holds where each one ends.
        """
        cdef Rows part = self.part, along = self.along
        cdef arc_t* end = self.queue
        cdef arc_t a, used = 0
        cdef node_t v, w, node
        for v in range(self.n):
            node = self.by_axis[v]
            along.start[v] = end[v] = used
            used += part.start[node + 1] - part.start[node] + 1
        for w in range(self.n - 1, sources - 1, -1):
            node = self.by_axis[w]
            along.target[end[w]] = w
            end[w] += 1
            for a in range(part.start[node], part.start[node + 1]):
                v = self.on_axis[part.target[a]]
                along.target[end[v]] = w
                end[v] += 1

    cdef node_t _separate(self, node_t* counts) except -1 nogil:
        """Find a minimum cut between the ends of the axis; set `side`, and count each side.

        Returns the cut's size, or gives up at some number above `widest`.
        """
        cdef node_t n = self.n, ends = max(1, <node_t>(END_SHARE * n))
        cdef node_t v, width = 0, before = -1
        cdef int32_t phase = 0
        cdef uint8_t* side = self.side
        self._link_along(ends)
        for v in range(n):
            self.mate[v] = v if v < n - ends else UNMATCHED
            self.entered[v] = 0
            side[v] = NEAR if v < ends else FAR
        while width > before:
            before = width
            phase += 1
            for v in range(ends - 1, -1, -1):
                if side[v] == NEAR and self._augment(v, phase):
                    side[v] = SEPARATOR
                    width += 1
            if width > self.widest:
                return width
            self._poll()
        # The last phase reached all that it could. The cut is where it entered and did not leave.
        for v in range(ends, n):
            if self.entered[v] == phase:
                side[v] = SEPARATOR
        for v in range(ends, n):
            if self.entered[v] == phase:
                side[self.mate[v]] = NEAR
        counts[NEAR] = 0
        for v in range(n):
            counts[NEAR] += side[v] == NEAR
        counts[FAR] = n - width - counts[NEAR]
        return width

    cdef inline bint _augment(self, node_t source, int32_t phase) noexcept nogil:
        """Add a path from a source to a free sink, by entrances that this phase has not tried."""
        cdef Rows along = self.along
        cdef const arc_t* end = self.queue
        cdef int32_t* entered = self.entered
        cdef node_t* mate = self.mate
        cdef Frame* top = self.stack
        cdef node_t w, v = source
        cdef arc_t a = along.start[v], stop = end[v]
        while True:
            while a < stop and entered[along.target[a]] == phase:
                a += 1
            if a < stop:
                w = along.target[a]
                entered[w] = phase
                top.node, top.arc = v, a + 1
                top += 1
                v = mate[w]
                if v == UNMATCHED:
                    break
                a, stop = along.start[v], end[v]
            elif top == self.stack:
                return False
            else:
                top -= 1
                v, a = top.node, top.arc
                stop = end[v]
        while top != self.stack:
            top -= 1
            mate[along.target[top.arc - 1]] = top.node
        return True
