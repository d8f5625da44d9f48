"""Distances, path counts and dependencies from each source to a few nodes, for group betweenness.

It is Brandes's algorithm (2001), in O(m) time for each source without weights and O(m log m) with
them. Dependencies are added in networkx's order, since group betweenness is a difference of sums.
"""

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView
from _nx_spatial.graph.csr_dijkstra cimport Dijkstra, new_dijkstra, offer, reset, settle_next


def fill_paths_to(Csr csr not None, members, table, reach, sources):
    """Set ``table[s, :, i]`` to member i's distance, path count, dependency and position from s.

    A dependency includes the path that ends there, and a position counts the nodes settled before.
    ``reach[s]`` gets the number of nodes reached. Weights must be positive, and `sources` is a
    range with a step of 1.
    """
    cdef CsrView g = csr.rows
    cdef Py_ssize_t i, k = len(members), found
    cdef const node_t* member = <const node_t*>data_of(members)
    cdef double* cells = <double*>data_of(table)
    cdef int64_t* reached = <int64_t*>data_of(reach)
    cdef node_t source, first = sources.start, last = sources.stop, u, v, head, tail
    cdef arc_t a
    cdef int64_t steps = 0
    cdef double further
    cdef Arena arena = Arena()
    cdef Dijkstra search
    new_dijkstra(&search, arena, g.n + 1, csr.arcs + 1 if g.weight else 0)
    cdef double* distance = search.distance
    cdef double* paths = <double*>arena.zeros(g.n, sizeof(double))
    cdef double* dependency = <double*>arena.zeros(g.n, sizeof(double))
    cdef node_t* order = <node_t*>arena.empty(g.n + 1, sizeof(node_t))
    # The predecessors of v are a linked list that starts at newest[v].
    cdef int32_t* newest = <int32_t*>arena.empty(g.n, sizeof(int32_t))
    cdef node_t* position = <node_t*>arena.zeros(g.n, sizeof(node_t))
    cdef int32_t* older = <int32_t*>arena.empty(csr.arcs, sizeof(int32_t))
    cdef node_t* predecessor = <node_t*>arena.empty(csr.arcs, sizeof(node_t))
    with nogil:
        for source in range(first, last):
            head, tail, found = 0, 1, 0
            order[0], paths[source], newest[source] = source, 1, -1
            if g.weight:
                offer(&search, source, 0, -1)
                settle_next(&search)
            distance[source] = 0
            while head < tail:
                u = order[head]
                position[u] = head
                head += 1
                poll_interrupt(&steps, 4 + g.start[u + 1] - g.start[u])
                for a in range(g.start[u], g.start[u + 1]):
                    v = g.target[a]
                    further = distance[u] + (g.weight[a] if g.weight else 1)
                    if further < distance[v]:
                        paths[v], newest[v] = 0, -1
                        if g.weight:
                            offer(&search, v, further, a)
                        else:
                            distance[v], order[tail] = further, v
                            tail += 1
                    if further == distance[v]:
                        paths[v] += paths[u]
                        predecessor[found], older[found], newest[v] = u, newest[v], found
                        found += 1
                if g.weight:
                    order[tail] = settle_next(&search)
                    tail += order[tail] >= 0

            for head in range(tail - 1, 0, -1):
                v = order[head]
                further, a = (1 + dependency[v]) / paths[v], newest[v]
                while a >= 0:
                    dependency[predecessor[a]] += paths[predecessor[a]] * further
                    a = older[a]
            for i in range(k):
                v = member[i]
                cells[4 * k * source + i] = distance[v]
                cells[4 * k * source + k + i] = paths[v]
                cells[4 * k * source + 2 * k + i] = dependency[v] + (v != source)
                cells[4 * k * source + 3 * k + i] = position[v]
            reached[source] = tail
            reset(&search)
            for v in order[:tail]:
                distance[v], paths[v], dependency[v] = INFINITY, 0, 0
