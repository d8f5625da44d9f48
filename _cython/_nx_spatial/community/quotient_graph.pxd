cimport cython
from libc.stdint cimport uint8_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.typedefs cimport arc_t, node_t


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
cdef class QuotientGraph:
    cdef readonly node_t n
    cdef readonly Py_ssize_t arcs
    cdef readonly bint directed
    cdef Side out, into  # one and the same in an undirected graph, as are the degrees
    cdef Amounts out_degree, in_degree
    cdef Side merged
    cdef Arena arena
    cdef tuple borrowed

    cdef Side _borrow(self, csr, kinds) except *
    cdef Amounts _degrees(self, Side side) except *
    cdef Side both_ways(self) except *


cdef inline Amounts new_amounts(Arena arena, size_t count) except *:
    cdef Amounts amounts
    amounts.value = <double*>arena.zeros(count, sizeof(double))
    amounts.kind = <uint8_t*>arena.zeros(count, 1)
    return amounts
