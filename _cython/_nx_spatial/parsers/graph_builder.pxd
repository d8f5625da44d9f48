cimport cython
from libc.stdint cimport int64_t


@cython.final
@cython.no_gc
cdef class NodeRows:
    cdef object node
    cdef dict attributes, forward, backward


@cython.final
cdef class GraphBuilder:
    cdef readonly object graph
    cdef dict node_dict, successors, predecessors, rows
    cdef frozenset parameters
    cdef bint directed, multigraph
    cdef int64_t steps

    cdef NodeRows rows_of(self, node, dict attributes)
    cdef bint are_keywords(self, dict data) except -1
    cdef int add_node(self, node, dict data) except -1
    cdef int add_edge(self, u, v, key, dict data) except -1
    cdef int connect(self, NodeRows tail, NodeRows head, u, v, key, dict data) except -1
    cdef int take_from(self, GraphBuilder other, dict names) except -1
