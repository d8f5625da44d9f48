"""A search that sizes up a graph before its separators are sought. It takes O(m log m) time."""

from libc.stdint cimport int32_t, int64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView
from _nx_spatial.graph.csr_dijkstra cimport Dijkstra, new_dijkstra, offer, settle_next

from numpy import empty, zeros


def search_components(Csr csr, components, sources, double factor):
    """Each node's distance from the source in its component, and its number of shortest paths.

    Paths stay within the component. Those whose lengths differ by at most `factor` tie.
    """
    cdef CsrView g = csr.rows
    cdef Arena arena = Arena()
    cdef const int32_t* component = <int32_t*>data_of(components)
    cdef const node_t* source = <node_t*>data_of(sources)
    cdef Py_ssize_t count = len(sources), i
    cdef Dijkstra search
    cdef int64_t steps = 0
    cdef double length
    cdef node_t v, head
    cdef arc_t a
    distances, path_counts = empty(g.n), zeros(g.n)
    cdef double* distance = <double*>data_of(distances)
    cdef double* paths = <double*>data_of(path_counts)
    new_dijkstra(&search, arena, g.n, csr.arcs + count)
    with nogil:
        for i in range(count):
            offer(&search, source[i], 0, -1)
            paths[source[i]] = 1
            v = settle_next(&search)
            while v >= 0:
                distance[v] = search.distance[v]
                for a in range(g.start[v], g.start[v + 1]):
                    head, length = g.target[a], distance[v] + g.weight[a]
                    if component[head] != component[v] or length > factor * search.distance[head]:
                        continue
                    if factor * length < search.distance[head]:
                        paths[head] = 0
                    paths[head] += paths[v]
                    offer(&search, head, length, a)
                poll_interrupt(&steps, 8 + g.start[v + 1] - g.start[v])
                v = settle_next(&search)
    return distances, path_counts
