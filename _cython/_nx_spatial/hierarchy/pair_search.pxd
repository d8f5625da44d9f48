from libc.stdint cimport int64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.graph.csr cimport CsrView


cdef class PairSearch:
    cdef Arena arena
    cdef list nodes
    cdef int64_t steps
    cdef bint slow           # Whether even one search is worth releasing the GIL for.
    cdef node_t* route       # The path so far,
    cdef node_t route_size
    cdef node_t* on_route    # and where in it each node last stood.

    cdef int _prepare(self, list nodes) except -1
    cdef double _measure(self, node_t source, node_t target) except -1 nogil
    cdef int _trace(self, node_t source, node_t target) except -1 nogil
    cdef double _nearest(
        self, CsrView origins, CsrView destinations, node_t pair, node_t* ends
    ) except -1 nogil


cdef inline void extend_route(PairSearch search, node_t v) noexcept nogil:
    """Append a node. If it is there already, the cycle since then has length 0, and is dropped."""
    cdef node_t index = search.on_route[v]
    if index >= search.route_size or search.route[index] != v:
        index = search.route_size
    search.route[index], search.on_route[v], search.route_size = v, index, index + 1
