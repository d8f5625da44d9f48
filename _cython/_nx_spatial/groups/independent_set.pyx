"""Random greedy independent sets: take a random free node, and cover its neighbors.

A draw is a rank among the nodes that are still free, which a Fenwick tree (1994) finds. Only the
rows of the chosen nodes are read. With m entries in those, the time is O(m + n log n).
"""

from cpython.object cimport PyObject
from libc.stdint cimport int64_t, uint32_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.random_stream cimport RandomStream, draw_below, poll_interrupt_with_gil
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.bridge.node_index cimport NodeIndex, number_of


cdef struct FreeNodes:
    node_t* counts  # Entry i counts the free ones among the `i & -i` nodes before node i.
    char* covered
    Py_ssize_t size, left
    Py_ssize_t span  # the largest power of two that does not exceed `size`


cdef inline void _cover(FreeNodes* free, Py_ssize_t v) noexcept:
    free.covered[v] = True
    free.left -= 1
    v += 1
    while v <= free.size:
        free.counts[v] -= 1
        v += v & -v


cdef inline Py_ssize_t _at_rank(const FreeNodes* free, int64_t rank) noexcept:
    cdef Py_ssize_t v = 0, step = free.span, passed
    while step:
        if v + step <= free.size:
            passed = -<Py_ssize_t>(free.counts[v + step] <= rank)
            rank -= free.counts[v + step] & passed
            v += step & passed
        step >>= 1
    return v


def draw_independent(RandomStream stream not None, list order not None, rows, Py_ssize_t spare):
    """Draw from the distinct nodes of `order` until more than `spare` are covered, or all are.

    ``rows[node]`` are a node's neighbors. Returns the chosen nodes and the covered ones, which
    include them.
    """
    cdef NodeIndex node_index = NodeIndex(order)
    cdef Arena arena = Arena()
    cdef Py_ssize_t n = len(order), v
    cdef FreeNodes free = FreeNodes(
        <node_t*>arena.empty(n + 1, sizeof(node_t)), <char*>arena.zeros(n, 1), n, n, 1
    )
    cdef list chosen = [], covered = []
    cdef int64_t steps = 0
    for v in range(n + 1):
        free.counts[v] = <node_t>(v & -v)
    while 2 * free.span <= n:
        free.span *= 2
    while free.left and n - free.left <= spare:
        v = _at_rank(&free, draw_below(stream, <uint32_t>free.left))
        node = order[v]
        _cover(&free, v)
        chosen.append(node)
        covered.append(node)
        poll_interrupt_with_gil(&steps, 64)
        for label in rows[node]:
            v = number_of(node_index, <PyObject*>label)
            if v >= 0 and not free.covered[v]:
                _cover(&free, v)
                covered.append(order[v])
            poll_interrupt_with_gil(&steps, 16)
    return chosen, covered
