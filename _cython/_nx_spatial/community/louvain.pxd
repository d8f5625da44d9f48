from libc.stdint cimport int64_t

from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.community.community_weights cimport Bond


cdef class NullModel:
    # The work done so far, for `poll_interrupt`.
    cdef int64_t steps
    # Whether a node that has chosen will stay until a neighbour moves, its own community grows or
    # one beside it shrinks; and so need not be asked before.
    cdef bint steady

    # Take u out of the community `own`, put it in the best of that and the communities that it has
    # bonds with, and return which.
    cdef node_t reassign(
        self, node_t u, node_t own, const Bond* bonds, node_t count
    ) except -1 nogil
