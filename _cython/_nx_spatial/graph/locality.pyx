"""A node order with good locality, made by growing breadth-first balls. It takes linear time.

Searches that run side by side share most of their work when their sources are near each other,
and a graph renumbered in such an order is read with few cache misses.
"""

from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.string cimport memset

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView
from _nx_spatial.graph.csr_bfs cimport UNREACHED, breadth_first

from numpy import empty, int32

cdef enum:
    DETOUR = 48  # arcs, for each member, that a ball may spend crossing earlier balls


cdef int _breadth_first_order(CsrView g, node_t* order, Arena arena) except -1 nogil:
    """List all nodes, by a search from each node that no earlier search has reached."""
    cdef int32_t* hops = <int32_t*>arena.empty(g.n, sizeof(int32_t))
    cdef node_t root, count = 0
    cdef int64_t steps = 0
    memset(hops, UNREACHED, g.n * sizeof(int32_t))
    for root in range(g.n):
        if hops[root] == UNREACHED:
            order[count] = root
            count += breadth_first(g, order + count, 1, hops, &steps)
    return 0


def ball_order(Csr csr, node_t size):
    """All nodes, in an order whose consecutive runs of `size` are each about a ball."""
    cdef CsrView g = csr.rows
    result = empty(g.n, int32)
    cdef node_t* order = <node_t*>data_of(result)
    cdef Arena arena = Arena()
    cdef node_t* seeds = <node_t*>arena.empty(g.n + 1, sizeof(node_t))
    cdef node_t* queue = <node_t*>arena.empty(g.n, sizeof(node_t))
    cdef node_t* reached_by = <node_t*>arena.zeros(g.n, sizeof(node_t))
    cdef uint8_t* placed = <uint8_t*>arena.zeros(g.n, 1)
    cdef node_t count = 0, next_seed = 0, search = 0, full, head, tail, u, v
    cdef int64_t allowance
    cdef arc_t a
    with nogil:
        _breadth_first_order(g, seeds, arena)
        while count < g.n:
            while placed[seeds[next_seed]]:
                next_seed += 1
            if count % size == 0:
                allowance = <int64_t>DETOUR * size
                full = count + min(size, g.n - count)
            # Unlike the plain search, this one stops at a full ball, and rations its detours.
            search += 1
            v = queue[0] = order[count] = seeds[next_seed]
            reached_by[v], placed[v] = search, True
            count += 1
            head, tail = 0, 1
            while head < tail and count < full:
                v = queue[head]
                head += 1
                for a in range(g.start[v], g.start[v + 1]):
                    u = g.target[a]
                    if reached_by[u] == search:
                        continue
                    if not placed[u]:
                        placed[u] = True
                        order[count] = u
                        count += 1
                    elif allowance < g.start[u + 1] - g.start[u]:
                        continue
                    else:
                        allowance -= g.start[u + 1] - g.start[u]
                    reached_by[u] = search
                    queue[tail] = u
                    tail += 1
                    if count == full:
                        break
    return result
