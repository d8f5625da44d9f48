from libc.stdint cimport int64_t

from _nx_spatial.base.random_stream cimport RandomStream
from _nx_spatial.base.typedefs cimport node_t


# A sampler knows nodes by their slots, an order in which near nodes are near in memory.
# All weights start at 0. `aim` and `draw` each set a node aside: before the next `aim`, every such
# node must be weighed again. A weight is 0, or from 1 up; all together stay below 2^600.
cdef class Sampler:
    cdef RandomStream stream
    cdef double beta
    cdef int64_t steps
    cdef const node_t* node_in  # by slot
    cdef const node_t* slot_of  # by node

    cdef int weigh(self, node_t slot, double weight) except -1 nogil
    cdef void expect(self, node_t slot) noexcept nogil
    cdef int aim(self, node_t slot) except -1 nogil
    cdef node_t draw(self, double* weight) except -1 nogil
