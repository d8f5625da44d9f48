from libc.stdint cimport int64_t

from _nx_spatial.base.random_stream cimport RandomStream
from _nx_spatial.base.typedefs cimport node_t


# A sampler knows nodes by their slots, an order in which near nodes are near in memory.
# All weights start at 0. `set_origin` and `draw` each set a node aside, whose weight must be set
# again before the next `set_origin`. A weight is 0 or at least 1, and their sum is below 2^600.
cdef class Sampler:
    cdef RandomStream stream
    cdef double beta
    cdef int64_t steps
    cdef const node_t* node_in  # by slot
    cdef const node_t* slot_of  # by node

    cdef int set_weight(self, node_t slot, double weight) except -1 nogil
    cdef void prefetch_node(self, node_t slot) noexcept nogil
    cdef int set_origin(self, node_t slot) except -1 nogil
    cdef node_t draw(self, double* weight) except -1 nogil
