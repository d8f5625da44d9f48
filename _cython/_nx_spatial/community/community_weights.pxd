# The weight between one node and each community beside it, in the order in which they are met.
from libc.stdint cimport uint8_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.community.quotient_graph cimport Side


cdef struct Bond:
    node_t community
    double weight

cdef struct CommunityWeights:
    double* weight  # by community
    uint8_t* seen   # by community
    node_t* met
    node_t count

cdef enum:
    NO_NODE = -1


cdef inline CommunityWeights new_tally(Arena arena, node_t n) except *:
    cdef CommunityWeights tally
    tally.weight = <double*>arena.zeros(n, sizeof(double))
    tally.seen = <uint8_t*>arena.zeros(n, 1)
    tally.met = <node_t*>arena.empty(<size_t>n + 1, sizeof(node_t))
    tally.count = 0
    return tally


cdef inline void tally_row(
    CommunityWeights* tally, const Side* side, node_t u, const node_t* label, node_t skipped
) noexcept nogil:
    """Add the arcs of u, other than those to the node `skipped`."""
    cdef CommunityWeights t = tally[0]
    cdef const node_t* target = side.target
    cdef const double* weight = side.weight.value
    cdef node_t community
    cdef arc_t a
    for a in range(side.start[u], side.start[u + 1]):
        if target[a] != skipped:
            community = label[target[a]]
            t.weight[community] += weight[a]
            t.met[t.count] = community
            t.count += 1 - t.seen[community]
            t.seen[community] = 1
    tally.count = t.count


cdef inline node_t take_bonds(CommunityWeights* tally, Bond* bonds) noexcept nogil:
    """Move what was tallied to `bonds`, and return how many they are."""
    cdef node_t i, community, count = tally.count
    for i in range(count):
        community = tally.met[i]
        bonds[i].community, bonds[i].weight = community, tally.weight[community]
        tally.weight[community], tally.seen[community] = 0, 0
    tally.count = 0
    return count


cdef inline double bond_with(const Bond* bonds, node_t count, node_t community) noexcept nogil:
    cdef node_t i
    for i in range(count):
        if bonds[i].community == community:
            return bonds[i].weight
    return 0
