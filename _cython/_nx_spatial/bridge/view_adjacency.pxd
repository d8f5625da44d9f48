cimport cython


@cython.final
cdef class ViewAdjacency:
    cdef object behind, opposite, node_ok, edge_ok, listed
    cdef set shown
    cdef bint multigraph, with_edges

    cdef dict start_of(self, object node, Py_ssize_t limit)
    cdef dict _merged(self, object node)
    cdef bint _shows(self, object node) except -1
    cdef object _shown_edge(self, object node, object neighbor, object edge)
