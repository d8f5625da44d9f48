cimport cython


@cython.final
cdef class ShownRows:
    cdef object view, node_ok, edge_ok, listed
    cdef dict behind
    cdef bint multigraph

    cdef dict start_of(self, object node, Py_ssize_t limit)
