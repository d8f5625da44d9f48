"""Maximum flow by FIFO push-relabel (Goldberg and Tarjan, 1988), in O(n^3) time at worst.

After each O(n + m) of relabeling, a search back from the sink makes the labels exact (global
relabeling: Cherkassky and Goldberg, 1997). Excess that cannot reach the sink is left where it is,
since a maximum preflow already gives the value.
"""

from libc.stdint cimport int64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.flow.residual cimport Arc, ResidualNetwork


cdef void _relabel_all(ResidualNetwork network, node_t sink, arc_t* current) noexcept nogil:
    cdef node_t v
    network.search_back(sink, False, NULL)
    for v in range(network.n):
        current[v] = network.start[v]
        if network.distance[v] < 0:
            network.distance[v] = network.n


def remaining_flow(ResidualNetwork network not None, node_t source, node_t sink):
    """How much more can be sent, if that is bounded and the capacities are of one kind.

    The source is a node like any other, and starts with all the excess that could leave it.
    """
    cdef Arena arena = Arena()
    cdef node_t n = network.n, u, v, lowest, first = 0, free = 1
    cdef double* excess = <double*>arena.zeros(n, sizeof(double))
    cdef arc_t* current = <arc_t*>arena.empty(n, sizeof(arc_t))
    cdef node_t* active = <node_t*>arena.empty(n + 1, sizeof(node_t))  # a ring
    cdef node_t* label = network.distance  # at most the distance to the sink; n if there is none
    cdef const arc_t* start = network.start
    cdef Arc* arcs = network.arcs
    cdef int64_t steps = 0, work = 0, period = n + <int64_t>network.size // 2
    cdef arc_t a
    cdef double amount, left
    for a in range(start[source], start[source + 1]):
        excess[source] = min(excess[source] + arcs[a].capacity - arcs[a].flow, network.infinity)
    active[0] = source
    with nogil:
        _relabel_all(network, sink, current)
        while first != free:
            v = active[first]
            first = first + 1 if first < n else 0
            left = excess[v]
            while left > 0 and label[v] < n:
                poll_interrupt(&steps, start[v + 1] - current[v] + 1)
                for a in range(current[v], start[v + 1]):
                    u = arcs[a].head
                    if label[u] < label[v] and arcs[a].flow < arcs[a].capacity:
                        if excess[u] == 0 and u != sink:
                            active[free] = u
                            free = free + 1 if free < n else 0
                        amount = min(left, arcs[a].capacity - arcs[a].flow)
                        arcs[a].flow += amount
                        arcs[arcs[a].reverse].flow = -arcs[a].flow
                        excess[u] += amount
                        left -= amount
                        if left == 0:
                            current[v] = a
                            break
                else:
                    lowest = n - 1
                    for a in range(start[v], start[v + 1]):
                        if arcs[a].flow < arcs[a].capacity and label[arcs[a].head] < lowest:
                            lowest, current[v] = label[arcs[a].head], a
                    label[v] = lowest + 1
                    work += start[v + 1] - start[v] + 1
                    if work > period:
                        work = 0
                        _relabel_all(network, sink, current)
            excess[v] = left
    return network.number(excess[sink], network.kind)
