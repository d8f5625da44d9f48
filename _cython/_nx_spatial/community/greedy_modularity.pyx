"""The Clauset-Newman-Moore algorithm: repeatedly merge the two communities that gain most.

Each pair of adjacent communities has one record, with its gain, which belongs to the one that was
merged later. A lazy heap holds one entry for each community, an upper bound on the gains of its
pairs that is checked only at the top. A merge changes only pairs of the merged community, whose new
entry covers them all. So it costs one pass over two lists and one push, with no heap for each row.
Memory is O(n + m). Time is O(n^2 log n) at worst; in a star, each merge changes every gain.

Clauset, Newman and Moore, "Finding community structure in very large networks", 2004.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int64_t
from libc.stdlib cimport free, realloc
from libc.string cimport memcpy

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.heap cimport Entry, Heap, heap_pop, heap_push
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.community.quotient_graph cimport QuotientGraph
from _nx_spatial.graph.csr cimport CsrView


cdef enum:
    NONE = -1

cdef struct Pair:
    double gain
    node_t ends  # the XOR of the two communities; 0 once the pair is gone

cdef struct Community:
    double out, into  # its shares of all the degree
    arc_t* pairs
    arc_t* grown      # `pairs`, once that has outgrown its first block
    arc_t count, capacity
    arc_t shared      # during a merge, its pair with the community that is absorbed
    double cost       # with `tie`, its entry in the heap; others there are out of date
    node_t tie
    node_t merged_at  # the number of the last merge that it took part in, or 0

cdef struct BestMerge:
    double gain
    node_t partner


cdef inline void consider(BestMerge* best, double gain, node_t partner) noexcept nogil:
    if gain > best.gain or (gain == best.gain and partner < best.partner):
        best.gain, best.partner = gain, partner


# Not `with_capacity`: an arena would keep the lists of absorbed communities.
cdef int grow(Community* c) except -1 nogil:
    cdef arc_t capacity = min(2 * <int64_t>c.capacity + 4, 0x7FFFFFFF)
    cdef arc_t* grown = <arc_t*>realloc(c.grown, capacity * sizeof(arc_t))
    if grown == NULL:
        with gil:
            raise MemoryError
    if c.grown == NULL:
        memcpy(grown, c.pairs, c.count * sizeof(arc_t))
    c.pairs, c.grown, c.capacity = grown, grown, capacity
    return 0


@cython.final
@cython.no_gc_clear
cdef class GreedyModularity:
    """Node v of `graph` starts as community ``ranks[v]``. Ties go to the lowest ranks.

    `scale` is 1 over the total weight.
    """

    cdef Arena arena
    cdef Community* communities
    cdef Pair* pairs
    cdef Heap heap
    cdef double resolution
    cdef node_t n

    def __init__(self, QuotientGraph graph not None, ranks, double scale, double resolution):
        cdef const node_t[::1] rank = ranks
        cdef QuotientGraph ranked = graph.contracted(ranks, graph.n, False)
        cdef CsrView g = ranked.out
        cdef double share = 1 if graph.directed else 0.5
        cdef node_t u, v, n = graph.n
        cdef arc_t a, used = 0
        cdef Community* c
        self.arena, self.resolution, self.n = Arena(), resolution, n
        self.communities = <Community*>self.arena.zeros(n, sizeof(Community))
        self.pairs = <Pair*>self.arena.empty(ranked.arcs // 2, sizeof(Pair))
        self.heap.entries = <Entry*>self.arena.empty(2 * <size_t>n, sizeof(Entry))
        cdef arc_t* lists = <arc_t*>self.arena.empty(ranked.arcs, sizeof(arc_t))
        for v in range(n):
            u = rank[v]
            c = &self.communities[u]
            c.out = graph.out_degree.value[v] * scale * share
            c.into = graph.in_degree.value[v] * scale * share
            c.pairs, c.capacity = lists + g.start[u], g.start[u + 1] - g.start[u]
            c.shared = NONE
        for u in range(n):
            for a in range(g.start[u], g.start[u + 1]):
                v = g.target[a]
                if u < v:
                    self.pairs[used] = Pair(scale * g.weight[a] - self._expected(u, v), u ^ v)
                    self._append(u, used)
                    self._append(v, used)
                    used += 1
            self._push(u, self._best_of(u, False))

    def __dealloc__(self):
        cdef node_t v
        if self.communities != NULL:
            for v in range(self.n):
                free(self.communities[v].grown)

    cdef inline double _expected(self, node_t u, node_t v) noexcept nogil:
        cdef const Community* first = &self.communities[u]
        cdef const Community* second = &self.communities[v]
        return self.resolution * (first.out * second.into + first.into * second.out)

    cdef inline int _append(self, node_t u, arc_t pair) except -1 nogil:
        cdef Community* c = &self.communities[u]
        if c.count == c.capacity:
            grow(c)
        c.pairs[c.count] = pair
        c.count += 1
        return 0

    cdef BestMerge _best_of(self, node_t u, bint only_its_own) noexcept nogil:
        cdef const Community* c = &self.communities[u]
        cdef BestMerge best = BestMerge(-INFINITY, NONE)
        cdef const Pair* pair
        cdef arc_t i
        for i in range(c.count):
            pair = &self.pairs[c.pairs[i]]
            if not pair.ends or pair.gain < best.gain:
                continue
            if not only_its_own or self.communities[pair.ends ^ u].merged_at <= c.merged_at:
                consider(&best, pair.gain, pair.ends ^ u)
        return best

    cdef void _push(self, node_t u, BestMerge best) noexcept nogil:
        cdef Community* c = &self.communities[u]
        c.cost, c.tie = -best.gain, min(u, best.partner)
        if best.partner != NONE:
            heap_push(&self.heap, c.cost, c.tie, u)

    cdef int _merge(self, node_t u, node_t v) except -1 nogil:
        """v absorbs u."""
        cdef Community* gone = &self.communities[u]
        cdef Community* kept = &self.communities[v]
        cdef BestMerge best = BestMerge(-INFINITY, NONE)
        cdef arc_t i, listed = kept.count
        cdef Community* other
        cdef Pair* pair
        for i in range(gone.count):
            pair = &self.pairs[gone.pairs[i]]
            if pair.ends == u ^ v:
                pair.ends = 0
            elif pair.ends:
                self.communities[pair.ends ^ u].shared = gone.pairs[i]
        kept.count = 0
        for i in range(listed):
            pair = &self.pairs[kept.pairs[i]]
            if not pair.ends:
                continue
            other = &self.communities[pair.ends ^ v]
            if other.shared == NONE:
                pair.gain -= self._expected(u, pair.ends ^ v)
            else:
                pair.gain += self.pairs[other.shared].gain
                self.pairs[other.shared].ends, other.shared = 0, NONE
            consider(&best, pair.gain, pair.ends ^ v)
            kept.pairs[kept.count] = kept.pairs[i]
            kept.count += 1
        for i in range(gone.count):
            pair = &self.pairs[gone.pairs[i]]
            if pair.ends:
                pair.ends ^= u ^ v
                self.communities[pair.ends ^ v].shared = NONE
                pair.gain -= self._expected(v, pair.ends ^ v)
                consider(&best, pair.gain, pair.ends ^ v)
                self._append(v, gone.pairs[i])
        kept.out += gone.out
        kept.into += gone.into
        free(gone.grown)
        gone.grown, gone.count, gone.tie = NULL, 0, NONE
        self._push(v, best)
        return 0

    def run(self, list members, double fewest, double most):
        """Merge down to `fewest` communities, or to `most` if further merges lose.

        ``members[rank]`` becomes each community's frozenset, or None. Returns whether it stopped
        because no two communities were adjacent.
        """
        cdef node_t left = self.n, u, v
        cdef int64_t steps = 0
        cdef Community* c
        cdef Entry top
        cdef BestMerge best
        while left > fewest:
            if self.heap.size == 0:
                return True
            top = heap_pop(&self.heap)
            c = &self.communities[top.node]
            if top.key != c.cost or top.tie != c.tie:
                continue
            poll_interrupt(&steps, 20 + c.count)
            best = self._best_of(top.node, True)
            self._push(top.node, best)
            if top.key != c.cost or top.tie != c.tie:
                continue
            if best.gain < 0 and left <= most:
                break
            u = top.tie
            v = self._best_of(u, False).partner
            with nogil:
                self._merge(u, v)
            members[v], members[u] = members[u] | members[v], None
            poll_interrupt(&steps, self.communities[v].count + len(members[v]))
            left -= 1
            self.communities[v].merged_at = self.n - left
        return False
