from libc.stdint cimport int64_t

from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.community.community_weights cimport Candidate


cdef class NullModel:
    # The work done so far, for `poll_interrupt`.
    cdef int64_t steps
    # Whether a node keeps its choice until a neighbor moves, its own community grows or an adjacent
    # one shrinks. If so, it need not be visited before then.
    cdef bint steady

    # Move u from the community `own` to the best of that and the candidates, and return which.
    cdef node_t reassign(
        self, node_t u, node_t own, const Candidate* candidates, node_t count
    ) except -1 nogil
