"""A list of edges that grows, for kernels that cannot know how many they will find."""

cimport cython
from libc.string cimport memcpy

from _nx_spatial.csr cimport data_of
from _nx_spatial.typedefs cimport node_t

from numpy import empty, int32


@cython.final
cdef class EdgeBuffer:
    """Tails and heads, in the order in which they were added."""

    def __cinit__(self):
        self._make_room(256)

    cdef int _make_room(self, Py_ssize_t room) except -1:
        tails, heads = empty(room, int32), empty(room, int32)
        cdef node_t* tail = <node_t*>data_of(tails)
        cdef node_t* head = <node_t*>data_of(heads)
        if self.size:
            memcpy(tail, self.tail, self.size * sizeof(node_t))
            memcpy(head, self.head, self.size * sizeof(node_t))
        self.tails, self.heads, self.tail, self.head, self.room = tails, heads, tail, head, room
        return 0

    cdef tuple arrays(self):
        return self.tails[:self.size], self.heads[:self.size]
