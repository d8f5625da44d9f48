# A sparse accumulator (Gilbert, Moler and Schreiber, 1992) of the weight between one node and each
# adjacent community, in the order in which they are met. It takes O(degree) time for a node.
from libc.stdint cimport uint8_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport CsrView


# A community that a node could join, and the weight between them.
cdef struct Candidate:
    node_t community
    double weight

cdef struct CommunityWeights:
    double* weight  # by community
    uint8_t* seen   # by community
    node_t* met
    node_t count

cdef enum:
    NO_NODE = -1


cdef inline CommunityWeights new_accumulator(Arena arena, node_t n) except *:
    cdef CommunityWeights weights
    weights.weight = <double*>arena.zeros(n, sizeof(double))
    weights.seen = <uint8_t*>arena.zeros(n, 1)
    weights.met = <node_t*>arena.empty(<size_t>n + 1, sizeof(node_t))
    weights.count = 0
    return weights


cdef inline void add_row(
    CommunityWeights* weights, const CsrView* g, node_t u, const node_t* label, node_t skipped
) noexcept nogil:
    """Add the arcs of u, other than those to the node `skipped`."""
    cdef CommunityWeights t = weights[0]
    cdef const node_t* target = g.target
    cdef const double* weight = g.weight
    cdef node_t community
    cdef arc_t a
    for a in range(g.start[u], g.start[u + 1]):
        if target[a] != skipped:
            community = label[target[a]]
            t.weight[community] += weight[a]
            t.met[t.count] = community
            t.count += 1 - t.seen[community]
            t.seen[community] = 1
    weights.count = t.count


cdef inline node_t take_candidates(CommunityWeights* weights, Candidate* candidates) noexcept nogil:
    """Move the accumulated weights to `candidates`, and return their number."""
    cdef node_t i, community, count = weights.count
    for i in range(count):
        community = weights.met[i]
        candidates[i].community, candidates[i].weight = community, weights.weight[community]
        weights.weight[community], weights.seen[community] = 0, 0
    weights.count = 0
    return count


cdef inline double weight_to(
    const Candidate* candidates, node_t count, node_t community
) noexcept nogil:
    cdef node_t i
    for i in range(count):
        if candidates[i].community == community:
            return candidates[i].weight
    return 0
