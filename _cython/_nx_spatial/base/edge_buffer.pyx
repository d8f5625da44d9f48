"""A growing list of edges, for kernels that cannot know how many they will find.

It doubles when it is full, so adding an edge takes amortized constant time.
"""

cimport cython
from libc.string cimport memcpy

from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.typedefs cimport node_t

from numpy import empty, int32


@cython.final
cdef class EdgeBuffer:
    """Tails and heads, in the order in which they were added."""

    def __cinit__(self):
        self._reserve(256)

    cdef int _reserve(self, Py_ssize_t capacity) except -1:
        tails, heads = empty(capacity, int32), empty(capacity, int32)
        cdef node_t* tail = <node_t*>data_of(tails)
        cdef node_t* head = <node_t*>data_of(heads)
        if self.size:
            memcpy(tail, self.tail, self.size * sizeof(node_t))
            memcpy(head, self.head, self.size * sizeof(node_t))
        self.tails, self.heads, self.tail, self.head = tails, heads, tail, head
        self.capacity = capacity
        return 0

    cdef tuple arrays(self):
        return self.tails[:self.size], self.heads[:self.size]
