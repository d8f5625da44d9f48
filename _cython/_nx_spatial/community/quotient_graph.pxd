cimport cython
from libc.stdint cimport uint8_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.graph.csr cimport CsrView


# An array of numbers, with the Python type of each as a kind (see `base.typedefs`).
cdef struct TypedValues:
    double* value
    uint8_t* kind


@cython.final
cdef class QuotientGraph:
    cdef readonly node_t n
    cdef readonly Py_ssize_t arcs
    cdef readonly bint directed
    # Parallel edges are consecutive arcs. In an undirected graph, `into` is `out`.
    cdef CsrView out, into, merged
    cdef const uint8_t* out_kind  # the kind of each arc's weight
    cdef const uint8_t* into_kind
    cdef const uint8_t* merged_kind  # set by `undirected`
    cdef TypedValues out_degree, in_degree
    cdef Arena arena
    cdef tuple borrowed

    cdef CsrView undirected(self) except *


cdef inline TypedValues new_typed_values(Arena arena, size_t count) except *:
    cdef TypedValues values
    values.value = <double*>arena.zeros(count, sizeof(double))
    values.kind = <uint8_t*>arena.zeros(count, 1)
    return values
