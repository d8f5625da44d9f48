cimport cython
from libc.stdint cimport int32_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.graph.csr cimport Csr


# A region holds the nodes order[first:end]. Its separator comes first, from the top down, and then
# its two parts, which are the regions `part` and `part + 1`. A leaf is all separator.
cdef struct Region:
    node_t first, separator_end, end
    int32_t part            # It is 0 in a leaf.
    node_t roots            # While the region waits to be split, this starts the list of its trees.
    node_t boundary_size
    Py_ssize_t boundary     # The boundary's nodes start at this index of `Regions.boundaries`.
    Py_ssize_t matrix       # An array of all regions' boundary matrices has this one's here.


@cython.final
cdef class Regions:
    cdef Arena arena
    cdef Region* regions
    cdef node_t* order
    cdef node_t* boundaries
    cdef readonly Csr upward
    cdef readonly list levels
    cdef readonly Py_ssize_t matrix_cells
    cdef Py_ssize_t count, capacity, boundary_count, boundary_capacity
    cdef const node_t* size
    cdef node_t* first_child
    cdef node_t* next_tree
    cdef int32_t* listed_by

    cdef node_t _largest(self, node_t trees) noexcept nogil
    cdef node_t _peel(self, Region* region, node_t leaf_size) noexcept nogil
    cdef int _split(self, Py_ssize_t index, node_t leaf_size) except -1 nogil
    cdef int _add(self, node_t trees, node_t size) except -1 nogil
