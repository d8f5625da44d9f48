"""The gravity null model, for the Louvain optimiser.

The weight expected between a node and a community is a sum over pairs of points, which no running
total can give. It is the sum for the community as it began, from their trees, plus a term for each
node that has joined or left since. A table of fixed size remembers these sums and how far each has
got, so a later sweep pays only for what changed. Expected weight is never negative, so a community
whose bond is weaker than the best gain yet needs no sum at all.

Expert, Evans, Blondel and Lambiotte, "Uncovering space-independent communities in spatial
networks", 2011.
"""

cimport cython
from libc.stdint cimport uint64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.bits cimport fibonacci_hash
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.community.community_weights cimport Bond, bond_with
from _nx_spatial.community.louvain cimport NullModel
from _nx_spatial.community.quotient_graph cimport QuotientGraph
from _nx_spatial.geometry.pair_sums cimport Bins, Cell, Forest, Ledger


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

    Node v of `network` is group v of `nodes`, and starts in group ``labels[v]`` of `communities`.
    """

    cdef Bins bins
    cdef QuotientGraph network
    cdef Forest nodes, communities
    cdef Arena arena
    cdef const double[::1] rates
    cdef node_t* origin
    cdef History* histories
    cdef Memo* memos
    cdef int shift
    cdef Ledger ledger

    def __init__(
        self,
        QuotientGraph network not None,
        Forest nodes not None,
        Forest communities not None,
        const node_t[::1] labels,
        const double[::1] rates,
    ):
        cdef Py_ssize_t slots = network.arcs << network.directed, v
        self.bins, self.network, self.arena = nodes.bins, network, Arena()
        self.nodes, self.communities, self.rates = nodes, communities, rates
        self.ledger = Ledger(NULL, &rates[0], 0, 0)
        self.origin = <node_t*>self.arena.empty(network.n, sizeof(node_t))
        self.histories = <History*>self.arena.zeros(communities.count, sizeof(History))
        for v in range(network.n):
            self.origin[v] = labels[v]
            slots += 4 * nodes.roots[v].count
        self.shift = 63
        while 1LL << (64 - self.shift) < slots:
            self.shift -= 1
        self.memos = <Memo*>self.arena.zeros(1ULL << (64 - self.shift), sizeof(Memo))

    cdef inline double _between(self, const Cell* a, const Cell* b) except? -1 nogil:
        self.ledger.total = 0
        self.bins.between(a, b, &self.ledger)
        return self.ledger.total

    cdef double _expected(self, node_t u, node_t community) except? -1 nogil:
        """Between u and the other members of the community."""
        cdef uint64_t key = <uint64_t>(u + 1) << 32 | community
        cdef Memo* memo = &self.memos[fibonacci_hash(key, self.shift)]
        cdef const History* history = &self.histories[community]
        cdef const Cell* node = &self.nodes.roots[u]
        cdef const Cell* founders = &self.communities.roots[community]
        cdef node_t event
        cdef Py_ssize_t i
        if memo.key != key:
            memo[0] = Memo(key, 0, 0)
            if community != self.origin[u]:
                memo.expected = self._between(node, founders)
            elif founders.count > node.count:
                memo.expected = self._between(node, founders) - self._between(node, node)
        for i in range(memo.events, history.count):
            event = history.events[i]
            if event >= 0 and event != u:
                memo.expected += self._between(node, &self.nodes.roots[event])
            elif event < 0 and ~event != u:
                memo.expected -= self._between(node, &self.nodes.roots[~event])
        memo.events = history.count
        return memo.expected

    cdef int _note(self, node_t community, node_t event) except -1 nogil:
        cdef History* history = &self.histories[community]
        if history.count == history.capacity:
            history.capacity = 2 * history.capacity + 8
            history.events = <node_t*>self.arena.grown(
                history.events, history.count, history.capacity, sizeof(node_t)
            )
        history.events[history.count] = event
        history.count += 1
        return 0

    cdef node_t reassign(
        self, node_t u, node_t own, const Bond* bonds, node_t count
    ) except -1 nogil:
        if count == 0 or (count == 1 and bonds[0].community == own):
            return own
        cdef double margin = LEAST_GAIN * self.network.out_degree.value[u], gain
        margin += LEAST_GAIN * self.network.in_degree.value[u]
        cdef double expected = self._expected(u, own)
        cdef double most = bond_with(bonds, count, own) - expected
        cdef node_t i, best = own
        margin += LEAST_GAIN * expected
        for i in range(count):
            if bonds[i].community != own and bonds[i].weight > most + margin:
                gain = bonds[i].weight - self._expected(u, bonds[i].community)
                if gain > most + margin:
                    most, best = gain, bonds[i].community
        if best != own:
            self._note(own, ~u)
            self._note(best, u)
        return best
