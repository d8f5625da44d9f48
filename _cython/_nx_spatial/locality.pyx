"""Orders of the nodes that keep neighbours together.

Searches that run side by side share most of their work when their sources are near each other,
and a graph renumbered in such an order is read with few cache misses. Linear time.
"""

from libc.stdint cimport int64_t, uint8_t

from _nx_spatial.csr cimport Csr, Rows, data_of
from _nx_spatial.scratch cimport Scratch
from _nx_spatial.typedefs cimport arc_t, node_t

from numpy import empty, int32

cdef enum:
    DETOUR = 48  # arcs, for each member, that a ball may spend crossing earlier balls


cdef void breadth_first(Rows g, node_t* order, uint8_t* seen) noexcept nogil:
    cdef node_t root, v, head = 0, tail = 0
    cdef arc_t a
    for root in range(g.n):
        if seen[root]:
            continue
        seen[root] = True
        order[tail] = root
        tail += 1
        while head < tail < g.n:
            v = order[head]
            head += 1
            for a in range(g.start[v], g.start[v + 1]):
                if not seen[g.target[a]]:
                    seen[g.target[a]] = True
                    order[tail] = g.target[a]
                    tail += 1


def ball_order(Csr csr, node_t size):
    """All nodes, in an order whose consecutive runs of `size` are each about a ball."""
    cdef Rows g = csr.rows
    result = empty(g.n, int32)
    cdef node_t* order = <node_t*>data_of(result)
    cdef Scratch scratch = Scratch()
    cdef node_t* seeds = <node_t*>scratch.empty(g.n, sizeof(node_t))
    cdef node_t* queue = <node_t*>scratch.empty(g.n, sizeof(node_t))
    cdef node_t* reached_by = <node_t*>scratch.zeros(g.n, sizeof(node_t))
    cdef uint8_t* placed = <uint8_t*>scratch.zeros(g.n, 1)
    cdef uint8_t* seen = <uint8_t*>scratch.zeros(g.n, 1)
    cdef node_t count = 0, next_seed = 0, search = 0, full, head, tail, u, v
    cdef int64_t allowance
    cdef arc_t a
    with nogil:
        breadth_first(g, seeds, seen)
        while count < g.n:
            while placed[seeds[next_seed]]:
                next_seed += 1
            if count % size == 0:
                allowance = <int64_t>DETOUR * size
                full = count + min(size, g.n - count)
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
