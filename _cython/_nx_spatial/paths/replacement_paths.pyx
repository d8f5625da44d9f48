"""Replacement paths from one source: what the loss of each arc of its shortest-path tree costs.

Only the subtree below a lost arc is searched again (Ramalingam and Reps, 1996), and only if trips
end in it. That search is Dijkstra's on reduced costs, so its keys are delays. Tree arcs then cost
nothing, and a node settles its whole subtree, which is a range of the preorder. Of a subtree, only
the branches that have an arc across its border are visited. A source takes O(h m log m) time at
worst for a tree of height h, and far less on streets, where the borders are short.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memchr, memset

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView
from _nx_spatial.graph.csr_dijkstra cimport (
    Dijkstra, new_dijkstra, offer, relax_arcs, reset, settle_next
)

from numpy import empty, int32


cdef struct SideArc:  # An arc that is not in the tree, seen from one of its ends.
    node_t other
    double delay

cdef struct Span:  # The least and the greatest other end of the side arcs of a subtree.
    node_t low
    node_t high

cdef struct SideArcs:
    arc_t* start
    SideArc* arcs
    Span* span


cdef inline node_t next_flag(
    const uint8_t* flags, int value, node_t first, node_t stop
) noexcept nogil:
    cdef const uint8_t* found = <const uint8_t*>memchr(flags + first, value, stop - first)
    return found - flags if found else stop


@cython.final
cdef class ReplacementPaths:
    """One thread's working memory.

    `backward` is the transposed graph. Where an arc is lost, a parallel one takes its place that is
    longer by its `spare`, which may be infinite. A relative delay within `tolerance` is none.
    """

    cdef Csr forward, backward
    cdef object spares
    cdef const double* spare
    cdef double tolerance
    cdef Arena arena
    cdef Dijkstra tree, detour
    cdef node_t* tail      # for each arc
    cdef node_t* order     # the nodes as they were settled
    cdef node_t count
    cdef node_t* rank      # each node's position in the preorder, by which the rest is indexed
    cdef node_t* node
    cdef node_t* parent
    cdef node_t* size
    cdef double* amount_before
    cdef node_t* ends_before  # how many of the earlier nodes are the end of a trip
    cdef uint8_t* settled
    cdef SideArcs leaving, entering
    cdef int64_t steps

    def __init__(self, Csr forward, Csr backward, spares, double tolerance):
        cdef Arena arena = Arena()
        cdef node_t v, n = forward.n
        cdef SideArcs* side
        cdef arc_t a
        self.forward, self.backward, self.arena = forward, backward, arena
        self.spares, self.spare, self.tolerance = spares, <double*>data_of(spares), tolerance
        new_dijkstra(&self.tree, arena, n, forward.arcs + 1)
        new_dijkstra(&self.detour, arena, n, forward.arcs + 1)
        self.tail = <node_t*>arena.empty(forward.arcs, sizeof(node_t))
        for v in range(n):
            for a in range(forward.rows.start[v], forward.rows.start[v + 1]):
                self.tail[a] = v
        self.order = <node_t*>arena.empty(n, sizeof(node_t))
        self.rank = <node_t*>arena.empty(n, sizeof(node_t))
        self.node = <node_t*>arena.empty(n, sizeof(node_t))
        self.parent = <node_t*>arena.empty(n, sizeof(node_t))
        self.size = <node_t*>arena.empty(n, sizeof(node_t))
        self.amount_before = <double*>arena.empty(n + 1, sizeof(double))
        self.ends_before = <node_t*>arena.empty(n + 1, sizeof(node_t))
        self.settled = <uint8_t*>arena.zeros(n, 1)
        for v in range(2):
            side = &self.entering if v else &self.leaving
            side.start = <arc_t*>arena.empty(n + 1, sizeof(arc_t))
            side.arcs = <SideArc*>arena.empty(forward.arcs, sizeof(SideArc))
            side.span = <Span*>arena.empty(n, sizeof(Span))

    def search(self, node_t source):
        """Find the tree of a source, and return the distance to each node."""
        cdef CsrView g = self.forward.rows
        cdef node_t v
        result = empty(g.n)
        cdef double* distance = <double*>data_of(result)
        with nogil:
            reset(&self.tree)
            offer(&self.tree, source, 0, -1)
            self.count, v = 0, settle_next(&self.tree)
            while v >= 0:
                self.order[self.count] = v
                self.count += 1
                relax_arcs(&self.tree, g, v)
                poll_interrupt(&self.steps, 4 + g.start[v + 1] - g.start[v])
                v = settle_next(&self.tree)
            for v in range(g.n):
                distance[v] = self.tree.distance[v]
        return result

    def losses(self, nodes, amounts):
        """The tree arcs that trips to `nodes` use, and rows of their added costs and trips cut off.

        Every trip must have a route.
        """
        cdef const node_t* end = <node_t*>data_of(nodes)
        cdef const double* amount = <double*>data_of(amounts)
        cdef Py_ssize_t trips = len(nodes), used = 0
        cdef node_t v
        arcs, table = empty(self.count, int32), empty((2, self.count))
        cdef arc_t* arc = <arc_t*>data_of(arcs)
        cdef double* added = <double*>data_of(table)
        with nogil:
            self._number_in_preorder()
            self._sum_trips(end, amount, trips)
            self._list_side_arcs(&self.leaving, self.forward.rows, True)
            self._list_side_arcs(&self.entering, self.backward.rows, False)
            for v in range(1, self.count):
                if self.ends_before[v + self.size[v]] > self.ends_before[v]:
                    arc[used] = self.tree.predecessor_arc[self.node[v]]
                    self._reroute(v, self.spare[arc[used]], added + used, added + self.count + used)
                    used += 1
        return arcs[:used], table[:, :used]

    cdef void _number_in_preorder(self) noexcept nogil:
        cdef node_t* below = self.ends_before  # by node: the size of its subtree
        cdef node_t i, v, above, r
        for v in self.order[:self.count]:
            below[v] = 1
        for i in range(self.count - 1, 0, -1):
            v = self.order[i]
            below[self.tail[self.tree.predecessor_arc[v]]] += below[v]
        v = self.order[0]
        self.rank[v], self.node[0], self.parent[0], self.size[0] = 0, v, -1, 1
        for v in self.order[1:self.count]:
            above = self.rank[self.tail[self.tree.predecessor_arc[v]]]
            r = above + self.size[above]
            self.size[above] += below[v]
            self.rank[v], self.node[r], self.parent[r], self.size[r] = r, v, above, 1

    cdef void _sum_trips(
        self, const node_t* end, const double* amount, Py_ssize_t trips
    ) noexcept nogil:
        cdef Py_ssize_t i
        memset(self.amount_before, 0, (self.count + 1) * sizeof(double))
        for i in range(trips):
            self.amount_before[self.rank[end[i]] + 1] += amount[i]
        self.ends_before[0] = 0
        for i in range(self.count):
            self.ends_before[i + 1] = self.ends_before[i] + (self.amount_before[i + 1] > 0)
            self.amount_before[i + 1] += self.amount_before[i]

    cdef void _list_side_arcs(self, SideArcs* side, CsrView g, bint leaving) noexcept nogil:
        cdef const double* distance = self.tree.distance
        cdef node_t r, v, u, other, tail, head
        cdef arc_t a, count = 0
        cdef double delay
        cdef Span* span
        for r in range(self.count):
            v, span = self.node[r], &side.span[r]
            side.start[r], span.low, span.high = count, r, r
            for a in range(g.start[v], g.start[v + 1]):
                u = g.target[a]
                if distance[u] == INFINITY:
                    continue
                other = self.rank[u]
                # Tree arcs are left out, and an arc from a child never enters a subtree.
                if (self.parent[other] == r) | ((not leaving) & (self.parent[r] == other)):
                    continue
                tail, head = (v, u) if leaving else (u, v)
                delay = distance[tail] + g.weight[a] - distance[head]
                side.arcs[count].other = other
                side.arcs[count].delay = delay if delay > self.tolerance * distance[head] else 0
                span.low, span.high = min(span.low, other), max(span.high, other)
                count += 1
        side.start[self.count] = count
        for r in range(self.count - 1, 0, -1):
            span = &side.span[self.parent[r]]
            span.low = min(span.low, side.span[r].low)
            span.high = max(span.high, side.span[r].high)

    cdef int _reroute(self, node_t top, double spare, double* added, double* cut) except -1 nogil:
        """Find the delays in the subtree of `top` without the arc into it."""
        cdef node_t stop = top + self.size[top], v, first, last, end
        cdef node_t waiting = self.ends_before[stop] - self.ends_before[top]
        cdef double delay
        added[0] = cut[0] = 0
        offer(&self.detour, top, spare, -1)
        self._enter(top, stop)
        while waiting:
            v = settle_next(&self.detour)
            if v < 0:
                break
            if self.settled[v]:
                continue
            delay, first, end = self.detour.distance[v], v, v + self.size[v]
            while first < end:
                last = next_flag(self.settled, True, first, end)
                memset(self.settled + first, True, last - first)
                added[0] += delay * (self.amount_before[last] - self.amount_before[first])
                waiting -= self.ends_before[last] - self.ends_before[first]
                if waiting:
                    self._leave(first, last, v, top, delay)
                first = next_flag(self.settled, False, last, end)
            poll_interrupt(&self.steps, 8 + self.size[v] // 64)
        first = next_flag(self.settled, False, top, stop) if waiting else stop
        while first < stop:
            last = next_flag(self.settled, True, first, stop)
            cut[0] += self.amount_before[last] - self.amount_before[first]
            first = next_flag(self.settled, False, last, stop)
        memset(self.settled + top, False, stop - top)
        reset(&self.detour)
        return poll_interrupt(&self.steps, 8 + (stop - top) // 64)

    cdef void _enter(self, node_t top, node_t stop) noexcept nogil:
        """Offer the arcs that enter a subtree."""
        cdef SideArcs side = self.entering
        cdef node_t v = top
        cdef SideArc arc
        while v < stop:
            if (side.span[v].low >= top) & (side.span[v].high < stop):
                v += self.size[v]
                continue
            for arc in side.arcs[side.start[v]:side.start[v + 1]]:
                if (arc.other < top) | (arc.other >= stop):
                    offer(&self.detour, v, arc.delay, -1)
            self.steps += 1 + side.start[v + 1] - side.start[v]
            v += 1

    cdef void _leave(
        self, node_t v, node_t last, node_t root, node_t top, double delay
    ) noexcept nogil:
        """Offer the arcs from a range of the subtree of `root` to the rest of that of `top`."""
        cdef SideArcs side = self.leaving
        cdef node_t end = root + self.size[root], stop = top + self.size[top]
        cdef SideArc arc
        while v < last:
            if (side.span[v].low >= root) & (side.span[v].high < end):
                v += self.size[v]
                continue
            for arc in side.arcs[side.start[v]:side.start[v + 1]]:
                if top <= arc.other < root or end <= arc.other < stop:
                    if not self.settled[arc.other]:
                        offer(&self.detour, arc.other, delay + arc.delay, -1)
            self.steps += 1 + side.start[v + 1] - side.start[v]
            v += 1
