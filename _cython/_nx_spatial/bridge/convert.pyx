"""Converts networkx's adjacency dicts to compressed sparse rows, in order and in linear time."""

from cpython.dict cimport PyDict_Next
from cpython.object cimport PyObject
from libc.stdint cimport int64_t, uint64_t

from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.cpython_layouts cimport is_int_equal_to_hash, next_item
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport MAX_INDEX, arc_t, node_t
from _nx_spatial.bridge.dict_items cimport item_of, prefetch_items, size_of
from _nx_spatial.bridge.hash_index cimport number_copies
from _nx_spatial.bridge.node_index cimport Bucket, NodeIndex, bucket_of, number_of
from _nx_spatial.graph.csr cimport Csr, CsrView

from numpy import empty, int32


def rows_of(list nodes, adj):
    """Each node's neighbors, as plain dicts: the graph's own wherever those are plain."""
    cdef list rows = []
    cdef Py_ssize_t position = 0
    cdef PyObject *key
    cdef PyObject *row
    cdef bint in_step = type(adj) is dict
    for node in nodes:
        in_step = in_step and PyDict_Next(adj, &position, &key, &row) and key == <PyObject*>node
        rows.append(as_dict(<object>row if in_step else adj[node]))
    return rows


cdef bint _nodes_equal_hashes(NodeIndex node_index) noexcept:
    """Whether all nodes are ints equal to their hashes, so that a row's stored hashes name them."""
    cdef Py_ssize_t v
    if not node_index.all_ints:
        return False
    for v in range(0 if node_index.table == NULL else node_index.count):
        if not is_int_equal_to_hash(item_of(<PyObject*>node_index.nodes, v)):
            return False
    return True


cdef inline node_t _number_of_int(NodeIndex node_index, Py_hash_t value) noexcept:
    cdef Bucket* bucket
    if node_index.table == NULL:
        return value if value < node_index.count else -1
    bucket = bucket_of(node_index, <uint64_t>value << 1 | 1)
    return bucket.number if bucket.mark else -1


def to_csr(NodeIndex node_index, list rows):
    """The `Csr` of these rows, with the arcs in their order."""
    cdef Py_ssize_t n = len(rows), total = 0, v, position
    starts = empty(n + 1, int32)
    cdef arc_t* start = <arc_t*>data_of(starts)
    start[0] = 0
    for v in range(n):
        total += len(<dict>rows[v])
        if total >= MAX_INDEX:
            raise OverflowError(f"a graph can have at most {MAX_INDEX - 1:,} arcs")
        start[v + 1] = total

    targets = empty(total, int32)
    cdef node_t* target = <node_t*>data_of(targets)
    if number_copies(node_index, rows, target, total):
        return Csr(starts, targets)
    cdef bint by_value = _nodes_equal_hashes(node_index)
    cdef PyObject* listed = <PyObject*>rows
    cdef PyObject *neighbor
    cdef PyObject *edge
    cdef Py_hash_t hashed
    cdef arc_t a
    cdef int64_t steps = 0
    for v in range(n):
        poll_interrupt(&steps, 4 * (1 + <int64_t>start[v + 1] - start[v]))
        if v + 8 < n:
            prefetch_items(item_of(listed, v + 8))
        position = 0
        for a in range(start[v], start[v + 1]):
            # A node's __eq__, or another thread meanwhile, can change the graph under us.
            if not next_item(item_of(listed, v), &position, &neighbor, &edge, &hashed):
                raise RuntimeError("the graph changed while it was being read")
            if by_value and hashed >= 0:
                target[a] = _number_of_int(node_index, hashed)
            else:
                target[a] = number_of(node_index, neighbor)
            if target[a] < 0:
                raise RuntimeError("the graph changed while it was being read")
    return Csr(starts, targets)


def same_order(dict first not None, dict second not None):
    """``list(first) == list(second)``, without making the lists if the keys are identical."""
    cdef Py_ssize_t at_first = 0, at_second = 0
    cdef PyObject *key
    cdef PyObject *other
    cdef PyObject *value
    cdef Py_hash_t hashed
    while next_item(<PyObject*>first, &at_first, &key, &value, &hashed):
        if not next_item(<PyObject*>second, &at_second, &other, &value, &hashed) or key != other:
            return list(first) == list(second)
    return len(first) == len(second)


def still_matches(dict adj not None, list nodes, list rows, Csr csr, list labels, list edges):
    """Whether `adj` holds these very nodes and rows, and the rows these very neighbors and edges.

    `labels` and `edges` are by arc of `csr`. Everything is compared by identity and in order.
    """
    cdef CsrView g = csr.rows
    cdef Py_ssize_t at_node = 0, at_arc, v, a
    cdef PyObject *key
    cdef PyObject *row
    cdef PyObject *edge
    cdef Py_hash_t hashed
    if len(adj) != g.n:
        return False
    for v in range(g.n):
        if v + 8 < g.n:
            prefetch_items(item_of(<PyObject*>rows, v + 8))
        next_item(<PyObject*>adj, &at_node, &key, &row, &hashed)
        if key != item_of(<PyObject*>nodes, v) or row != item_of(<PyObject*>rows, v):
            return False
        if size_of(row) != g.start[v + 1] - g.start[v]:
            return False
        at_arc = 0
        for a in range(g.start[v], g.start[v + 1]):
            next_item(row, &at_arc, &key, &edge, &hashed)
            if key != item_of(<PyObject*>labels, a) or edge != item_of(<PyObject*>edges, a):
                return False
    return True
