cimport cython
from libc.stdint cimport uint8_t

from _nx_spatial.scratch cimport Scratch
from _nx_spatial.typedefs cimport arc_t, node_t


# Numbers, each with the kind that it has in Python.
cdef struct Amounts:
    double* value
    uint8_t* kind

# The arcs out of, or into, each node. Parallel edges are consecutive arcs.
cdef struct Side:
    arc_t* start
    node_t* target
    Amounts weight


@cython.final
cdef class Network:
    cdef readonly node_t n
    cdef readonly Py_ssize_t arcs
    cdef readonly bint directed
    cdef Side out, into  # one and the same in an undirected graph, as are the degrees
    cdef Amounts out_degree, in_degree
    cdef Side merged
    cdef Scratch scratch
    cdef tuple borrowed

    cdef Side _borrow(self, csr, kinds) except *
    cdef Amounts _degrees(self, Side side) except *
    cdef Side both_ways(self) except *


cdef inline Amounts new_amounts(Scratch scratch, size_t count) except *:
    cdef Amounts amounts
    amounts.value = <double*>scratch.zeros(count, sizeof(double))
    amounts.kind = <uint8_t*>scratch.zeros(count, 1)
    return amounts
