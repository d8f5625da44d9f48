# Topological sorting of rows in arrays, by Kahn's algorithm (1962), in O(n + m) time.
from _nx_spatial.base.typedefs cimport arc_t, node_t


cdef inline node_t sort_topologically(
    node_t n, const arc_t* first, const arc_t* last, const node_t* target, arc_t m,
    node_t* in_degree, node_t* order,
) noexcept nogil:
    """Fill `order`, first in and first out, and return its length: less than n if there is a cycle.

    `in_degree` must start as n zeros. `order` needs room for n + 1 nodes.
    """
    cdef node_t v, w, head = 0, tail = 0
    cdef arc_t a
    for a in range(m):
        in_degree[target[a]] += 1
    for v in range(n):
        order[tail] = v
        tail += in_degree[v] == 0
    while head < tail:
        v = order[head]
        head += 1
        for a in range(first[v], last[v]):
            order[tail] = w = target[a]
            in_degree[w] -= 1
            tail += in_degree[w] == 0
    return tail
