cimport cython
from libc.stdint cimport uint8_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.typedefs cimport arc_t, node_t


# The reverse arc carries minus this flow, so a search against the arcs need not visit it.
cdef struct Arc:
    double flow, capacity, reverse_capacity
    node_t head
    arc_t reverse


@cython.final
cdef class ResidualNetwork:
    cdef Arena arena
    cdef readonly node_t n
    cdef readonly arc_t size
    cdef readonly double infinity
    cdef readonly int kind
    cdef readonly bint mixed, whole, bounded
    cdef arc_t* start
    cdef Arc* arcs
    cdef uint8_t* capacity_kind  # These two are kept only if the capacities are `mixed`.
    cdef uint8_t* flow_kind
    cdef node_t* distance  # These two hold what `search_back` found.
    cdef node_t* queue

    cpdef void clear(self) noexcept
    cdef node_t search_back(self, node_t root, bint overfull, arc_t* via) noexcept nogil
    cdef object number(self, double value, int kind)


cdef inline void add_flow(ResidualNetwork network, arc_t a, double amount, int kind) noexcept nogil:
    cdef Arc* arc = &network.arcs[a]
    arc.flow += amount
    network.arcs[arc.reverse].flow = -arc.flow
    if network.mixed:
        network.flow_kind[a] |= kind
        network.flow_kind[arc.reverse] |= kind


cdef inline int spare_kind(ResidualNetwork network, arc_t a) noexcept nogil:
    """The kind of an arc's capacity less its flow."""
    return network.capacity_kind[a] | network.flow_kind[a] if network.mixed else network.kind
