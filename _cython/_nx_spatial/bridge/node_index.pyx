"""The index of each node: a hash table with linear probing, and expected constant-time lookups.

A dict lookup for every arc would be most of a conversion. So ints are found by value and other
nodes by address, in a flat table; a dict serves only nodes that are equal but not identical.
"""

cimport cython
from cpython.object cimport PyObject

from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.typedefs cimport MAX_INDEX

from numpy import empty, int32


@cython.final
cdef class NodeIndex:
    """Numbers a list of distinct nodes, which must not change afterwards."""

    def __init__(self, list nodes not None):
        cdef Py_ssize_t i
        cdef uint64_t mark
        cdef Bucket* bucket
        if len(nodes) >= MAX_INDEX:
            raise OverflowError(f"a graph can have at most {MAX_INDEX - 1:,} nodes")
        self.nodes, self.count, self.all_ints = nodes, len(nodes), True
        for i in range(self.count):
            if mark_of(<PyObject*>nodes[i]) != (<uint64_t>i << 1 | 1):
                break
        else:
            return
        self.shift = 62
        while 1LL << (64 - self.shift) < 3 * self.count:
            self.shift -= 1
        self.arena = Arena()
        self.table = <Bucket*>self.arena.zeros(1ULL << (64 - self.shift), sizeof(Bucket))
        for i in range(self.count):
            mark = mark_of(<PyObject*>nodes[i])
            self.all_ints &= mark & 1
            bucket = bucket_of(self, mark)
            bucket.mark, bucket.number = mark, i

    cdef node_t _look_up(self, object node) except -2:
        held = node  # The caller only borrows it, and its own methods could free it.
        if self._index is None:
            self._index = {known: i for i, known in enumerate(self.nodes)}
        return self._index.get(held, -1)

    def number(self, node):
        """The node's index. Raises KeyError if it has none."""
        cdef node_t number = number_of(self, <PyObject*>node)
        if number < 0:
            raise KeyError(node)
        return number

    def numbers(self, nodes):
        """The indices of some nodes, as an array. Raises KeyError if one has none."""
        cdef list wanted = list(nodes)
        result = empty(len(wanted), int32)
        cdef node_t* numbers = <node_t*>data_of(result)
        cdef Py_ssize_t i
        for i, node in enumerate(wanted):
            numbers[i] = number_of(self, <PyObject*>node)
            if numbers[i] < 0:
                raise KeyError(node)
        return result
