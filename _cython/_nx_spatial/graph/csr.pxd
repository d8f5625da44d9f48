cimport cython

from _nx_spatial.base.typedefs cimport arc_t, node_t


# The arcs out of v are start[v] <= a < start[v + 1]; `weight` is NULL in an unweighted graph.
cdef struct CsrView:
    node_t n
    const arc_t* start
    const node_t* target
    const double* weight


@cython.final
cdef class Csr:
    cdef CsrView rows
    cdef readonly object start, target, weight
    cdef readonly Py_ssize_t n, arcs
