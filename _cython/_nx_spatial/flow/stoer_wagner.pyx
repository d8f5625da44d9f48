"""The minimum cut of an undirected graph (Stoer and Wagner, 1997), in O(n m log m) time at worst.

A phase orders the nodes by maximum adjacency, and merges the last two. Ties fall as in networkx,
whose cut is that of the first phase to reach the minimum. That phase tends to come early. So after
each improvement, the contractions of Nagamochi and Ibaraki (1992) and of Padberg and Rinaldi (1990)
try to prove that no lighter cut is left, which takes a few passes instead of all remaining phases.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memcpy, memset

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.counting_sort cimport count_key, next_index, sum_counts
from _nx_spatial.base.heap cimport Entry, Heap, heap_pop, heap_push
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.base.union_find cimport find_root, unite
from _nx_spatial.bridge.weights cimport boxed


cdef struct Edge:
    double weight
    node_t u, v
    int kind

cdef struct Neighbor:
    double weight
    node_t node
    arc_t edge

cdef enum:
    UNSEEN = 0
    QUEUED = 1
    ORDERED = 2
    PAIRED = 3


@cython.final
cdef class _Phases:
    cdef Arena arena
    cdef node_t n
    cdef arc_t m
    cdef Edge* edges  # from oldest to newest, which is the order of networkx's rows
    cdef Edge* spare_edges
    cdef arc_t* start
    cdef Neighbor* rows
    cdef double* attachment  # the weight between a node and those that are ordered
    cdef double* degree
    cdef uint8_t* kind
    cdef uint8_t* state
    cdef node_t* sets
    cdef arc_t* shared
    cdef Heap heap
    cdef node_t last, before_last
    cdef int64_t steps, passes_left

    cdef int make_rows(self, const Edge* edges, arc_t m) except -1 nogil:
        cdef arc_t e
        poll_interrupt(&self.steps, 8 * <int64_t>m + self.n)
        memset(self.start, 0, (self.n + 2) * sizeof(arc_t))
        for e in range(m):
            count_key(self.start, edges[e].u)
            count_key(self.start, edges[e].v)
        sum_counts(self.start, self.n)
        for e in range(m):
            self.rows[next_index(self.start, edges[e].u)] = Neighbor(edges[e].weight, edges[e].v, e)
            self.rows[next_index(self.start, edges[e].v)] = Neighbor(edges[e].weight, edges[e].u, e)
        return 0

    cdef node_t order(self, const Edge* edges, node_t first, double bound) noexcept nogil:
        """Order the nodes by maximum adjacency, and count them.

        With a finite `bound`, unite in `sets` the ends of each edge that brings an attachment up to
        it, since no lighter cut parts them.
        """
        cdef node_t u, v, count = 0
        cdef arc_t a, pushes = 0
        cdef double weight
        memset(self.state, UNSEEN, self.n)
        heap_push(&self.heap, 0, 0, first)
        while self.heap.size:
            v = heap_pop(&self.heap).node
            if self.state[v] == ORDERED:
                continue
            self.state[v], self.before_last, self.last = ORDERED, self.last, v
            count += 1
            for a in range(self.start[v], self.start[v + 1]):
                u = self.rows[a].node
                if self.state[u] == ORDERED:
                    continue
                if self.state[u] == UNSEEN:
                    self.attachment[u], self.kind[u] = 0, 0
                weight = self.attachment[u] + self.rows[a].weight
                if weight > self.attachment[u] or self.state[u] == UNSEEN:
                    self.state[u], self.attachment[u] = QUEUED, weight
                    self.kind[u] |= edges[self.rows[a].edge].kind
                    pushes += 1
                    heap_push(&self.heap, -weight, pushes, u)
                if bound < INFINITY and weight >= bound:
                    unite(self.sets, u, v)
        return count

    cdef void merge(self, node_t kept, node_t gone) noexcept nogil:
        """An edge of `gone` adds its weight to one of `kept`, or else becomes the newest edge."""
        cdef Edge* edge
        cdef arc_t a, e, added = 0, m = 0
        cdef node_t u
        for a in range(self.start[kept], self.start[kept + 1]):
            self.shared[self.rows[a].node] = self.rows[a].edge + 1
        for a in range(self.start[gone], self.start[gone + 1]):
            u, edge = self.rows[a].node, &self.edges[self.rows[a].edge]
            if self.shared[u]:
                self.edges[self.shared[u] - 1].weight += edge.weight
                self.edges[self.shared[u] - 1].kind |= edge.kind
            elif u != kept:
                self.spare_edges[added] = Edge(edge.weight, kept, u, edge.kind)
                added += 1
        for a in range(self.start[kept], self.start[kept + 1]):
            self.shared[self.rows[a].node] = 0
        for e in range(self.m):
            self.edges[m] = self.edges[e]
            m += self.edges[e].u != gone and self.edges[e].v != gone
        memcpy(self.edges + m, self.spare_edges, added * sizeof(Edge))
        self.m = m + added

    cdef void unite_heavy_pairs(self) noexcept nogil:
        """Unite the ends of disjoint edges that each have half the degree of an end, or more.

        That end can change sides in a cut that parts the two, and the cut gets no heavier. This
        halves a chain of nodes, of which an `order` unites only the last.
        """
        cdef node_t u, v
        cdef arc_t a
        memset(self.state, UNSEEN, self.n)
        for v in range(self.n):
            for a in range(self.start[v], self.start[v + 1]):
                u = self.rows[a].node
                if 2 * self.rows[a].weight >= self.degree[v] and not self.state[u] | self.state[v]:
                    self.state[u] = self.state[v] = PAIRED
                    unite(self.sets, u, v)

    cdef bint has_no_cut_below(self, double bound) except -1 nogil:
        """True if that can be proved within the passes that are left."""
        cdef Edge* edges = <Edge*>memcpy(self.spare_edges, self.edges, self.m * sizeof(Edge))
        cdef arc_t a, e, kept, m = self.m
        cdef node_t u, v
        cdef double degree
        memset(self.sets, 0xFF, self.n * sizeof(node_t))
        while m:
            self.make_rows(edges, m)
            for v in range(self.n):
                degree = 0 if self.start[v] < self.start[v + 1] else INFINITY
                for a in range(self.start[v], self.start[v + 1]):
                    degree += self.rows[a].weight
                if degree < bound:
                    return False
                self.degree[v] = degree
            if not self.passes_left:
                return False
            self.passes_left -= 1
            self.order(edges, edges[0].u, bound)
            self.unite_heavy_pairs()
            kept = 0
            for e in range(m):
                u, v = find_root(self.sets, edges[e].u), find_root(self.sets, edges[e].v)
                edges[kept] = Edge(edges[e].weight, u, v, 0)
                kept += u != v
            m = kept
        return True


def lightest_cut(node_t n, tails, heads, weights, kinds, bint exact):
    """The weight of a minimum cut, the pairs merged before it was found, and a node on one side.

    There is an edge, and no loop or negative weight. The result is None if the graph is not
    connected, and the node is -1 if no cut is finite. `exact` says that no sum is rounded.
    """
    cdef const node_t* tail = <node_t*>data_of(tails)
    cdef const node_t* head = <node_t*>data_of(heads)
    cdef const double* weight = <double*>data_of(weights)
    cdef const uint8_t* kind = <uint8_t*>data_of(kinds)
    cdef arc_t e, m = len(tails)
    cdef Arena arena = Arena()
    cdef _Phases phases = _Phases.__new__(_Phases)
    phases.arena, phases.n, phases.m, phases.passes_left = arena, n, m, 64 + n // 8
    phases.edges = <Edge*>arena.empty(m, sizeof(Edge))
    phases.spare_edges = <Edge*>arena.empty(m, sizeof(Edge))
    phases.start = <arc_t*>arena.empty(n + 2, sizeof(arc_t))
    phases.rows = <Neighbor*>arena.empty(2 * m, sizeof(Neighbor))
    phases.attachment = <double*>arena.empty(n, sizeof(double))
    phases.degree = <double*>arena.empty(n, sizeof(double))
    phases.kind, phases.state = <uint8_t*>arena.empty(n, 1), <uint8_t*>arena.empty(n, 1)
    phases.sets = <node_t*>arena.empty(n, sizeof(node_t))
    phases.shared = <arc_t*>arena.zeros(n, sizeof(arc_t))
    phases.heap.entries = <Entry*>arena.empty(m + 1, sizeof(Entry))
    cdef double best = INFINITY, lightest_edge = INFINITY
    for e in range(m):
        phases.edges[e] = Edge(weight[e], tail[e], head[e], kind[e])
        lightest_edge = min(lightest_edge, weight[e])

    cdef list merged = []
    cdef node_t phase, best_phase = 0, inside = -1
    cdef int best_kind = 0
    for phase in range(n - 1):
        phases.make_rows(phases.edges, phases.m)
        if phases.order(phases.edges, tail[0], INFINITY) < n - phase:
            return None
        merged.append((phases.before_last, phases.last))
        phases.merge(phases.before_last, phases.last)
        if phases.attachment[phases.last] < best:
            best_phase, inside = phase, phases.last
            best, best_kind = phases.attachment[inside], phases.kind[inside]
            # The margin exceeds the rounding of any sum of up to 2 ** 30 weights.
            if best <= lightest_edge or phases.has_no_cut_below(best if exact else best * 1.000001):
                break
    return boxed(best, best_kind) if inside >= 0 else best, merged[:best_phase], inside
