cimport cython
from cpython.long cimport PyLong_AsLongLongAndOverflow
from cpython.object cimport PyObject
from libc.stdint cimport uint64_t, uintptr_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.bits cimport fibonacci_hash
from _nx_spatial.base.cpython_layouts cimport is_small_int, small_int
from _nx_spatial.base.typedefs cimport node_t


cdef extern from "Python.h":
    bint is_exact_int "PyLong_CheckExact"(PyObject* value)


cdef struct Bucket:
    uint64_t mark
    node_t number


@cython.final
cdef class NodeIndex:
    cdef readonly list nodes
    cdef dict _index
    cdef Arena arena
    cdef Bucket* table  # NULL where the nodes are 0, 1, 2, ...
    cdef Py_ssize_t count
    cdef int shift
    cdef bint all_ints

    cdef node_t _look_up(self, object node) except -2


cdef inline uint64_t mark_of(PyObject* node) noexcept:
    """A node's key in the table: 2 * value + 1 for an int that fits, or else its even address."""
    cdef int overflow = 0
    cdef long long value
    if is_small_int(node):
        return <uint64_t>small_int(node) << 1 | 1
    if is_exact_int(node):
        value = PyLong_AsLongLongAndOverflow(<object>node, &overflow)
        if not overflow and -(1LL << 62) <= value < (1LL << 62):
            return <uint64_t>value << 1 | 1
    return <uintptr_t>node


cdef inline Bucket* bucket_of(NodeIndex node_index, uint64_t mark) noexcept:
    """The bucket that holds the mark, or the empty one where it belongs."""
    cdef uint64_t slot = fibonacci_hash(mark, node_index.shift)
    while node_index.table[slot].mark != mark and node_index.table[slot].mark != 0:
        slot = (slot + 1) & (~0ULL >> node_index.shift)
    return &node_index.table[slot]


cdef inline node_t number_of(NodeIndex node_index, PyObject* node) except -2:
    """The node's index, or -1. May run the node's `__hash__` and `__eq__`."""
    cdef uint64_t mark = mark_of(node)
    cdef Bucket* bucket
    if node_index.table == NULL:
        if mark & 1:
            return <node_t>(mark >> 1) if mark >> 1 < <uint64_t>node_index.count else -1
    else:
        bucket = bucket_of(node_index, mark)
        if bucket.mark:
            return bucket.number
        if mark & 1 and node_index.all_ints:
            return -1
    return node_index._look_up(<object>node)
