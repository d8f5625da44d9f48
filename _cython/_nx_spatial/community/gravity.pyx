"""The gravity null model, for the Louvain method.

The weight expected between a node and a community is a sum over pairs of points, which no running
total can give. It is the sum for the community's initial members, from their ball trees, plus a
term for each node that has joined or left since. A cache of fixed size holds these sums, so a later
pass pays only for what changed. Expected weight is never negative, so a community whose observed
weight is below the best gain yet needs no sum. At worst, a sum takes time in proportion to its
pairs of points. Memory is O(n + m + moves).

Expert, Evans, Blondel and Lambiotte, "Uncovering space-independent communities in spatial
networks", 2011.
"""

cimport cython
from libc.stdint cimport uint64_t

from _nx_spatial.base.arena cimport Arena, with_capacity
from _nx_spatial.base.bits cimport fibonacci_hash
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.community.community_weights cimport Candidate, weight_to
from _nx_spatial.community.louvain cimport NullModel
from _nx_spatial.community.quotient_graph cimport QuotientGraph
from _nx_spatial.geometry.pair_sums cimport Bins, Ball, BallForest, PairSums


# A move must gain this share of the node's weight, so that rounding alone makes none.
cdef double LEAST_GAIN = 1e-10

# The nodes that joined a community, and the complements of those that left, in order.
cdef struct History:
    node_t* events
    Py_ssize_t count, capacity

cdef struct Memo:
    uint64_t key
    Py_ssize_t events
    double expected


@cython.final
cdef class GravityNull(NullModel):
    """Expects ``rates[bin]`` times the product of masses between two points.

    Node v of `graph` is group v of `nodes`, and starts in group ``labels[v]`` of `communities`.
    """

    cdef Bins bins
    cdef QuotientGraph graph
    cdef BallForest nodes, communities
    cdef Arena arena
    cdef const double[::1] rates
    cdef node_t* origin
    cdef History* histories
    cdef Memo* memos
    cdef int shift
    cdef PairSums sums

    def __init__(
        self,
        QuotientGraph graph not None,
        BallForest nodes not None,
        BallForest communities not None,
        const node_t[::1] labels,
        const double[::1] rates,
    ):
        cdef Py_ssize_t slots = graph.arcs << graph.directed, v
        self.bins, self.graph, self.arena = nodes.bins, graph, Arena()
        self.nodes, self.communities, self.rates = nodes, communities, rates
        self.sums = PairSums(NULL, &rates[0], 0, 0)
        self.origin = <node_t*>self.arena.empty(graph.n, sizeof(node_t))
        self.histories = <History*>self.arena.zeros(communities.count, sizeof(History))
        for v in range(graph.n):
            self.origin[v] = labels[v]
            slots += 4 * nodes.roots[v].count
        self.shift = 63
        while 1LL << (64 - self.shift) < slots:
            self.shift -= 1
        self.memos = <Memo*>self.arena.zeros(1ULL << (64 - self.shift), sizeof(Memo))

    cdef inline double _between(self, const Ball* a, const Ball* b) except? -1 nogil:
        self.sums.total = 0
        self.bins.between(a, b, &self.sums)
        return self.sums.total

    cdef double _expected(self, node_t u, node_t community) except? -1 nogil:
        """Between u and the other members of the community."""
        cdef uint64_t key = <uint64_t>(u + 1) << 32 | community
        cdef Memo* memo = &self.memos[fibonacci_hash(key, self.shift)]
        cdef const History* history = &self.histories[community]
        cdef const Ball* node = &self.nodes.roots[u]
        cdef const Ball* initial = &self.communities.roots[community]
        cdef node_t event
        cdef Py_ssize_t i
        if memo.key != key:
            memo[0] = Memo(key, 0, 0)
            if community != self.origin[u]:
                memo.expected = self._between(node, initial)
            elif initial.count > node.count:
                memo.expected = self._between(node, initial) - self._between(node, node)
        for i in range(memo.events, history.count):
            event = history.events[i]
            if event >= 0 and event != u:
                memo.expected += self._between(node, &self.nodes.roots[event])
            elif event < 0 and ~event != u:
                memo.expected -= self._between(node, &self.nodes.roots[~event])
        memo.events = history.count
        return memo.expected

    cdef int _record(self, node_t community, node_t event) except -1 nogil:
        cdef History* history = &self.histories[community]
        cdef Py_ssize_t used = history.count
        history.events = <node_t*>with_capacity(
            self.arena, history.events, used, &history.capacity, used + 1, sizeof(node_t)
        )
        history.events[history.count] = event
        history.count += 1
        return 0

    cdef node_t reassign(
        self, node_t u, node_t own, const Candidate* candidates, node_t count
    ) except -1 nogil:
        if count == 0 or (count == 1 and candidates[0].community == own):
            return own
        cdef double margin = LEAST_GAIN * self.graph.out_degree.value[u], gain
        margin += LEAST_GAIN * self.graph.in_degree.value[u]
        cdef double expected = self._expected(u, own)
        cdef double most = weight_to(candidates, count, own) - expected
        cdef node_t i, best = own
        margin += LEAST_GAIN * expected
        for i in range(count):
            if candidates[i].community != own and candidates[i].weight > most + margin:
                gain = candidates[i].weight - self._expected(u, candidates[i].community)
                if gain > most + margin:
                    most, best = gain, candidates[i].community
        if best != own:
            self._record(own, ~u)
            self._record(best, u)
        return best
