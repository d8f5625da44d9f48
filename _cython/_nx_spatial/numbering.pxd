cimport cython
from cpython.long cimport PyLong_AsLongLongAndOverflow
from cpython.object cimport PyObject
from libc.stdint cimport uint64_t, uintptr_t

from _nx_spatial.bits cimport home_of
from _nx_spatial.scratch cimport Scratch
from _nx_spatial.typedefs cimport node_t


cdef extern from "Python.h":
    """
    #if PY_VERSION_HEX >= 0x030C0000
    #define is_small_int(o) (PyLong_CheckExact(o) && PyUnstable_Long_IsCompact((PyLongObject*)(o)))
    #define small_int(o) PyUnstable_Long_CompactValue((PyLongObject*)(o))
    #else
    #define is_small_int(o) (PyLong_CheckExact(o) && (size_t)(Py_SIZE(o) + 1) < 3)
    #define small_int(o) (Py_SIZE(o) * (Py_ssize_t)((PyLongObject*)(o))->ob_digit[0])
    #endif
    """
    bint is_small_int(PyObject* value)
    Py_ssize_t small_int(PyObject* value)
    bint is_exact_int "PyLong_CheckExact"(PyObject* value)


cdef struct Bucket:
    uint64_t mark
    node_t number


@cython.final
cdef class Numbering:
    cdef readonly list nodes
    cdef dict _index
    cdef Scratch scratch
    cdef Bucket* table  # NULL where the nodes are 0, 1, 2, ...
    cdef Py_ssize_t count
    cdef int shift
    cdef bint all_ints

    cdef node_t _look_up(self, object node) except -2


cdef inline uint64_t mark_of(PyObject* node) noexcept:
    """An odd word for an int of up to 63 bits, the same for equal ones; else the even address."""
    cdef int overflow = 0
    cdef long long value
    if is_small_int(node):
        return <uint64_t>small_int(node) << 1 | 1
    if is_exact_int(node):
        value = PyLong_AsLongLongAndOverflow(<object>node, &overflow)
        if not overflow and -(1LL << 62) <= value < (1LL << 62):
            return <uint64_t>value << 1 | 1
    return <uintptr_t>node


cdef inline Bucket* bucket_of(Numbering numbering, uint64_t mark) noexcept:
    """The bucket that holds the mark, or the empty one where it belongs."""
    cdef uint64_t place = home_of(mark, numbering.shift)
    while numbering.table[place].mark != mark and numbering.table[place].mark != 0:
        place = (place + 1) & (~0ULL >> numbering.shift)
    return &numbering.table[place]


cdef inline node_t number_of(Numbering numbering, PyObject* node) except -2:
    """The node's number, or -1. May run the node's `__hash__` and `__eq__`."""
    cdef uint64_t mark = mark_of(node)
    cdef Bucket* bucket
    if numbering.table == NULL:
        if mark & 1:
            return <node_t>(mark >> 1) if mark >> 1 < <uint64_t>numbering.count else -1
    else:
        bucket = bucket_of(numbering, mark)
        if bucket.mark:
            return bucket.number
        if mark & 1 and numbering.all_ints:
            return -1
    return numbering._look_up(<object>node)
