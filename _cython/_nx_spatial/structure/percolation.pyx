"""The two largest components after each removal, by union-find in reverse (Newman and Ziff, 2000).

It takes nearly linear time. The search for the second largest size goes down a histogram of sizes,
but by no more than the largest has just grown.
"""

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.base.union_find cimport new_singletons, set_size, unite

from numpy import empty, int32


def largest_components(node_t n, tails, heads, edge_counts, node_counts):
    """Two rows of sizes, with a column for each number of removals from 0.

    The edges are in order of removal. Entry k of the counts says how many edges or nodes are last
    present after k removals.
    """
    cdef const node_t* tail = <node_t*>data_of(tails)
    cdef const node_t* head = <node_t*>data_of(heads)
    cdef const node_t* edges = <node_t*>data_of(edge_counts)
    cdef const node_t* nodes = <node_t*>data_of(node_counts)
    cdef Py_ssize_t columns = len(edge_counts), e = len(tails), k, _
    result = empty((2, columns), int32)
    cdef node_t* sizes = <node_t*>data_of(result)
    cdef Arena arena = Arena()
    cdef node_t* parent = new_singletons(arena, n)
    cdef node_t* of_size = <node_t*>arena.zeros(n + 2, sizeof(node_t))
    cdef node_t largest = 0, second = 0, a, b
    with nogil:
        for k in range(columns - 1, -1, -1):
            if nodes[k]:
                of_size[1] += nodes[k]
                largest, second = max(largest, 1), max(second, 1)
            for _ in range(edges[k]):
                e -= 1
                a, b = set_size(parent, tail[e]), set_size(parent, head[e])
                if unite(parent, tail[e], head[e]):
                    of_size[a] -= 1
                    of_size[b] -= 1
                    of_size[a + b] += 1
                    if max(a, b) < largest:
                        second = max(second, min(a + b, largest))
                    largest = max(largest, a + b)
            while second and of_size[second] <= (second == largest):
                second -= 1
            sizes[k], sizes[columns + k] = largest, second
    return result
