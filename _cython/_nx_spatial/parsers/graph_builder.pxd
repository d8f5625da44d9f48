cimport cython
from libc.stdint cimport int64_t

from _nx_spatial.base.typedefs cimport node_t


@cython.final
@cython.no_gc
cdef class NodeRows:
    cdef object node
    cdef dict attributes, forward, backward
    cdef node_t number


@cython.final
cdef class Backlog:
    cdef bytearray tails, heads
    cdef list keys, values
    cdef Py_ssize_t count

    cdef int append(self, node_t tail, node_t head, key, dict data) except -1


@cython.final
cdef class GraphBuilder:
    cdef readonly object graph
    cdef dict node_dict, successors, predecessors, rows
    cdef frozenset parameters
    cdef bint directed, multigraph
    cdef int64_t steps
    cdef Backlog backlog

    cpdef catch_up(self)
    cdef NodeRows rows_of(self, node, dict attributes)
    cdef bint are_keywords(self, dict data) except -1
    cdef int add_node(self, node, dict data) except -1
    cdef int add_edge(self, u, v, key, dict data) except -1
    cdef int connect(self, NodeRows tail, NodeRows head, u, v, key, dict data) except -1
    cdef bint is_deferring(self) noexcept
    cdef int take_from(self, GraphBuilder other, dict names) except -1
