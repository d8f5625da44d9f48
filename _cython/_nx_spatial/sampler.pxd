from libc.stdint cimport int64_t

from _nx_spatial.stream cimport Stream
from _nx_spatial.typedefs cimport node_t


# All weights start at 0. `aim` and `draw` each set a node aside: before the next `aim`, every such
# node must be weighed again. A weight is 0, or from 1 up; all together stay below 2^600.
cdef class Sampler:
    cdef Stream stream
    cdef double beta
    cdef int64_t steps

    cdef int weigh(self, node_t node, double weight) except -1 nogil
    cdef void expect(self, node_t node) noexcept nogil
    cdef int aim(self, node_t node) except -1 nogil
    cdef node_t draw(self) except -1 nogil
