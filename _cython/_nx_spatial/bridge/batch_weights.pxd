cimport cython
from cpython.object cimport PyObject
from libc.stdint cimport uint8_t

from _nx_spatial.bridge.weights cimport WeightReader


cdef enum:
    BATCH_ARCS = 256  # the most edges whose pointers are chased together


@cython.final
cdef class BatchWeightReader:
    cdef WeightReader reader
    cdef double integer_total
    cdef bint for_search  # A search cannot take a weight of minus infinity.

    # The weight's name as edges spell it, its usual position among their attributes, and how much
    # more often it was there than not.
    cdef object name
    cdef Py_ssize_t name_position, name_credit

    cdef tuple _of_rows(self, list rows, Py_ssize_t total)
    cdef bint plain(self, PyObject** edges, double* weights, uint8_t* kinds, Py_ssize_t n) except -1
    cdef int rest(self, PyObject** edges, double* weights, uint8_t* kinds, Py_ssize_t n) except -1

    cdef bint _batch(self, PyObject** data, double* weights, uint8_t* kinds, int n) except -1
    cdef int _learn_name(self, PyObject* data) except -1
    cdef PyObject* _lightest(self, PyObject* parallel) except NULL
