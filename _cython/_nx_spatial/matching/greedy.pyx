"""Greedy algorithms: a maximal matching and the nearest-neighbor tour, each in O(n + m) time.

Neither reads enough of the arcs to repay a conversion, so both work on the graph's dicts. The
tour (Rosenkrantz, Stearns and Lewis, 1977) reads each edge once, in the order of the rows, which is
mostly their order in memory. In the tour's own order, nearly every weight would miss the cache.
"""

from cpython.object cimport PyObject
from cpython.sequence cimport PySequence_Fast_ITEMS
from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memmove

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.bits cimport prefetch
from _nx_spatial.base.collector cimport pause_collector, resume_collector
from _nx_spatial.base.cpython_layouts cimport keys_table, next_item
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.bridge.batch_weights cimport BatchWeightReader
from _nx_spatial.bridge.convert cimport as_dict
from _nx_spatial.bridge.dict_items cimport item_of, prefetch_items
from _nx_spatial.bridge.node_index cimport NodeIndex, number_of


def greedy_matching(dict adj not None):
    """The pairs that result if each unmatched node in turn takes its first unmatched neighbor."""
    cdef set pairs = set(), matched = set()
    cdef int64_t steps = 0
    cdef Py_ssize_t near = 8, far = 16, known  # Rows are prefetched at these positions.
    cdef PyObject *key
    cdef PyObject *ahead
    cdef Py_hash_t hashed
    cdef bint collecting = pause_collector()
    try:
        for node, neighbors in adj.items():
            if next_item(<PyObject*>adj, &far, &key, &ahead, &hashed):
                prefetch(ahead)
            if next_item(<PyObject*>adj, &near, &key, &ahead, &hashed):
                prefetch_items(ahead)
            known = len(matched)
            matched.add(node)  # If it finds no mate, no later node is its neighbor and unmatched.
            if len(matched) == known:
                continue
            row = as_dict(neighbors)
            poll_interrupt(&steps, 8 + 2 * len(row))
            for neighbor in row:
                matched.add(neighbor)
                if len(matched) > known + 1:
                    pairs.add((node, neighbor))
                    break
    finally:
        resume_collector(collecting)
    return pairs


cdef inline Py_ssize_t _cell(Py_ssize_t v, Py_ssize_t u, Py_ssize_t n, bint symmetric) noexcept:
    """Where a weight lies in a matrix. A symmetric one stores only what is above its diagonal."""
    cdef Py_ssize_t row = min(u, v)
    return (row * (2 * n - 3 - row) >> 1) + max(u, v) - 1 if symmetric else v * n + u


cdef double* _weight_matrix(
    NodeIndex node_index, list rows, BatchWeightReader reader, bint symmetric, Arena arena
) except NULL:
    cdef Py_ssize_t n = node_index.count, position, size, count, v, u, i
    cdef double* matrix = <double*>arena.zeros(n * n >> symmetric, sizeof(double))
    cdef PyObject** nodes = PySequence_Fast_ITEMS(node_index.nodes)
    cdef PyObject** labels = <PyObject**>arena.empty(n, sizeof(PyObject*))
    cdef PyObject** edges = <PyObject**>arena.empty(n, sizeof(PyObject*))
    cdef node_t* heads = <node_t*>arena.empty(n, sizeof(node_t))
    cdef double* weights = <double*>arena.empty(n, sizeof(double))
    cdef uint8_t* kinds = <uint8_t*>arena.empty(n, 1)
    cdef list held = []  # what was borrowed from the row, once Python code may run
    cdef PyObject* row
    cdef const char* following
    cdef Py_hash_t hashed
    cdef int64_t steps = 0
    reader.for_search = False
    for v in range(n):
        held.clear()
        poll_interrupt(&steps, 8 * n)
        row, position, size, count, u = item_of(<PyObject*>rows, v), 0, 0, 0, -1
        while size < n and next_item(row, &position, &labels[size], &edges[size], &hashed):
            size += 1
        following = keys_table(item_of(<PyObject*>rows, min(v + 1, n - 1)))
        for i in range(size):
            u += 1 + (u + 1 == v)  # Most rows list the other nodes in order.
            if u >= n or labels[i] != nodes[u]:
                if not held:
                    _hold(held, labels, size)
                    _hold(held, edges, size)
                u = number_of(node_index, labels[i])
                if u < 0:
                    raise RuntimeError("the graph changed while it was being read")
            prefetch(following + 32 * i)  # A dict's table has about so many bytes for each item.
            if u > v if symmetric else u != v:
                prefetch(edges[i])
                heads[count], edges[count] = <node_t>u, edges[i]
                count += 1
        if not reader.plain(edges, weights, kinds, count):
            _hold(held, edges, count)
            reader.rest(edges, weights, kinds, count)
        for i in range(count):
            matrix[_cell(v, heads[i], n, symmetric)] = weights[i]
    return matrix


cdef int _hold(list held, PyObject** items, Py_ssize_t count) except -1:
    cdef Py_ssize_t i
    for i in range(count):
        held.append(<object>items[i])
    return 0


def nearest_neighbor_tour(
    NodeIndex node_index not None, list rows not None, BatchWeightReader reader not None,
    bint symmetric, Py_ssize_t source, others,
):
    """Sort `others`, all nodes but the source, into a tour that always goes on to the nearest.

    Of equally near nodes it takes the first. `rows` has a dict of all neighbors for each node.
    """
    cdef Arena arena = Arena()
    cdef const double* matrix = _weight_matrix(node_index, rows, reader, symmetric, arena)
    cdef node_t* left = <node_t*>data_of(others)
    cdef Py_ssize_t n = node_index.count, v = source, count, best, i
    cdef double weight, least
    cdef int64_t steps = 0
    for count in range(n - 1, 0, -1):
        poll_interrupt(&steps, count)
        best, least = 0, INFINITY
        for i in range(count):
            weight = matrix[_cell(v, left[i], n, symmetric)]
            if weight < least:
                best, least = i, weight
        v = left[best]
        memmove(left + 1, left, best * sizeof(node_t))
        left[0] = <node_t>v
        left += 1
