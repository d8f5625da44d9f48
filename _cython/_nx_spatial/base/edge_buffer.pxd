cimport cython

from _nx_spatial.base.typedefs cimport node_t


@cython.final
cdef class EdgeBuffer:
    cdef object tails, heads
    cdef node_t* tail
    cdef node_t* head
    cdef Py_ssize_t size, capacity

    cdef int _reserve(self, Py_ssize_t capacity) except -1
    cdef tuple arrays(self)


cdef inline int add_edge(EdgeBuffer edges, Py_ssize_t tail, Py_ssize_t head) except -1:
    if edges.size == edges.capacity:
        edges._reserve(2 * edges.capacity)
    edges.tail[edges.size], edges.head[edges.size] = <node_t>tail, <node_t>head
    edges.size += 1
    return 0
