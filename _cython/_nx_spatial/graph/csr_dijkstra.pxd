# The plain Dijkstra search on arrays (Dijkstra, 1959), with a binary heap and lazy deletion.
#
# One search serves many runs, and a run takes O(m log m) time in the m arcs that it scans. The
# caller drives it, so that it can stop at a radius or a target, and can choose the arcs:
#
#     offer(&search, source, 0, -1)
#     v = settle_next(&search)
#     while v >= 0:
#         relax_arcs(&search, g, v)
#         v = settle_next(&search)
#     reset(&search)
#
# Of equal distances, the one offered first is settled first, as in networkx.
from libc.math cimport INFINITY
from libc.stdint cimport int32_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.heap cimport Entry, Heap, heap_pop, heap_push
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport CsrView


cdef struct Dijkstra:
    double* distance        # It is infinite where the run has not been, and final once settled.
    arc_t* predecessor_arc
    node_t* reached         # These are the nodes that have a finite distance.
    node_t reached_count
    int32_t offers
    Heap heap


cdef inline int new_dijkstra(
    Dijkstra* search, Arena arena, node_t n, Py_ssize_t most_offers
) except -1 nogil:
    """Allocate a search. A run makes at most one offer for each source and each arc."""
    cdef node_t v
    search.distance = <double*>arena.empty(n, sizeof(double))
    search.predecessor_arc = <arc_t*>arena.empty(n, sizeof(arc_t))
    search.reached = <node_t*>arena.empty(n, sizeof(node_t))
    search.heap.entries = <Entry*>arena.empty(most_offers, sizeof(Entry))
    search.heap.size = search.reached_count = search.offers = 0
    for v in range(n):
        search.distance[v] = INFINITY
    return 0


cdef inline void offer(Dijkstra* search, node_t v, double distance, arc_t arc) noexcept nogil:
    """Lower the tentative distance of v, if the path that ends with `arc` is shorter."""
    if distance < search.distance[v]:
        if search.distance[v] == INFINITY:
            search.reached[search.reached_count] = v
            search.reached_count += 1
        search.distance[v], search.predecessor_arc[v] = distance, arc
        heap_push(&search.heap, distance, search.offers, v)
        search.offers += 1


cdef inline node_t settle_next(Dijkstra* search) noexcept nogil:
    """The nearest node that is not yet settled, or -1 if there is none."""
    cdef Entry entry
    while search.heap.size:
        entry = heap_pop(&search.heap)
        if entry.key == search.distance[entry.node]:
            return entry.node
    return -1


cdef inline void relax_arcs(Dijkstra* search, CsrView g, node_t v) noexcept nogil:
    cdef arc_t a
    for a in range(g.start[v], g.start[v + 1]):
        offer(search, g.target[a], search.distance[v] + g.weight[a], a)


cdef inline void reset(Dijkstra* search) noexcept nogil:
    """Prepare for another run, in time linear in what the last one reached."""
    cdef node_t v
    for v in search.reached[:search.reached_count]:
        search.distance[v] = INFINITY
    search.heap.size = search.reached_count = search.offers = 0
