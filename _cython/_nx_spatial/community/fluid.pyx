"""Fluid communities (Pares and others, 2017), in O(n + m) time for a round.

Each of k communities has a density of one over its size. In shuffled rounds, a node joins the
community with the greatest total density over itself and its neighbors.
"""

from libc.stdint cimport int64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.random_stream cimport (
    RandomStream, draw_below, poll_interrupt_with_gil, shuffle
)
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.community.community_weights cimport (
    Candidate, CommunityWeights, new_accumulator, take_candidates
)
from _nx_spatial.graph.csr cimport Csr, CsrView

from numpy import empty, full, int32

cdef double TIE = 0.0001  # Totals that are closer than this count as equal.


cdef inline void _vote(CommunityWeights* votes, node_t community, double density) noexcept:
    votes.weight[community] += density
    votes.met[votes.count] = community
    votes.count += 1 - votes.seen[community]
    votes.seen[community] = 1


cdef inline node_t _challengers(Candidate* candidates, node_t count, node_t own) noexcept:
    """Move the winners to the front, and return their number; 0 if `own` is among them."""
    cdef double most = 0
    cdef node_t i, winners = 0
    for i in range(count):
        most = max(most, candidates[i].weight)
    for i in range(count):
        if most - candidates[i].weight < TIE:
            if candidates[i].community == own:
                return 0
            candidates[winners] = candidates[i]
            winners += 1
    return winners


cdef int _shuffle_nodes(RandomStream stream, node_t* order, node_t n) except -1:
    cdef node_t v
    for v in range(n):
        order[v] = v
    return shuffle(stream, order, n)


def fluid_communities(Csr graph not None, node_t k, double rounds, RandomStream stream not None):
    """The nodes that joined a community, in the order in which they first did, and theirs.

    `k` must be from 1 to the number of nodes.
    """
    cdef CsrView g = graph.rows
    cdef Arena arena = Arena()
    labels, members = full(g.n, -1, int32), empty(g.n, int32)
    cdef node_t* label = <node_t*>data_of(labels)
    cdef node_t* member = <node_t*>data_of(members)
    cdef node_t* order = <node_t*>arena.empty(g.n, sizeof(node_t))
    cdef node_t* size = <node_t*>arena.empty(k, sizeof(node_t))
    cdef double* density = <double*>arena.empty(k, sizeof(double))
    cdef Candidate* winners = <Candidate*>arena.empty(k, sizeof(Candidate))
    cdef CommunityWeights votes = new_accumulator(arena, k)
    cdef node_t i, u, own, community, count, joined = k
    cdef int64_t steps = 0, done = 0
    cdef bint changed = True
    cdef arc_t a
    _shuffle_nodes(stream, order, g.n)
    for i in range(k):
        member[i], label[order[i]], size[i], density[i] = order[i], i, 1, 1.0
    while changed and done < rounds:
        changed, done = False, done + 1
        _shuffle_nodes(stream, order, g.n)
        for i in range(g.n):
            u = order[i]
            own = label[u]
            poll_interrupt_with_gil(&steps, 4 + g.start[u + 1] - g.start[u])
            if own >= 0:
                _vote(&votes, own, density[own])
            for a in range(g.start[u], g.start[u + 1]):
                community = label[g.target[a]]
                if community >= 0:
                    _vote(&votes, community, density[community])
            count = _challengers(winners, take_candidates(&votes, winners), own)
            if count == 0:
                continue
            community = winners[draw_below(stream, count)].community
            if own >= 0:  # A lone member has a total of 1, which none beats, so none is emptied.
                size[own] -= 1
                density[own] = 1.0 / size[own]
            else:
                member[joined] = u
                joined += 1
            label[u], changed = community, True
            size[community] += 1
            density[community] = 1.0 / size[community]
    return members[:joined], labels[members[:joined]]
