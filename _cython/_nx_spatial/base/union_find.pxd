# Disjoint sets, with union by size and path halving (Tarjan and van Leeuwen, 1984).
#
# The sets are one array: an item holds its parent, and a root holds minus the size of its set.
# An operation takes amortized inverse-Ackermann time.
from libc.string cimport memset

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.typedefs cimport node_t


cdef inline node_t* new_singletons(Arena arena, node_t n) except NULL nogil:
    return <node_t*>memset(arena.empty(n, sizeof(node_t)), 0xFF, n * sizeof(node_t))


cdef inline node_t find_root(node_t* parent, node_t v) noexcept nogil:
    while parent[v] >= 0:
        if parent[parent[v]] >= 0:
            parent[v] = parent[parent[v]]
        v = parent[v]
    return v


cdef inline node_t set_size(node_t* parent, node_t v) noexcept nogil:
    return -parent[find_root(parent, v)]


cdef inline bint unite(node_t* parent, node_t u, node_t v) noexcept nogil:
    """Join the sets of two items, and return whether they were apart."""
    u, v = find_root(parent, u), find_root(parent, v)
    if u == v:
        return False
    if parent[u] > parent[v]:
        u, v = v, u
    parent[u] += parent[v]
    parent[v] = u
    return True
