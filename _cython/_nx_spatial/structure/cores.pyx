"""Core decomposition by peeling (Matula and Beck, 1983), one level after another: O(n + m) time.

Each level scans only the remaining nodes, and a node remains for no more levels than its degree.
Nodes are not kept in buckets, so an arc costs one decrement.
"""

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView

from numpy import int32, zeros


def core_numbers(Csr forward not None, Csr backward=None):
    """Each node's core number, counting the arcs of both graphs; None if there is a loop."""
    cdef CsrView[2] sides = [forward.rows, (forward if backward is None else backward).rows]
    cdef int side, side_count = 1 if backward is None else 2
    cdef node_t n = forward.n, left = n, level = 0, kept, head, tail, i, u, v
    result = zeros(n, int32)
    cdef node_t* core = <node_t*>data_of(result)
    cdef Arena arena = Arena()
    cdef node_t* degree = <node_t*>arena.zeros(n, sizeof(node_t))
    cdef node_t* waiting = <node_t*>arena.empty(n, sizeof(node_t))
    cdef node_t* queue = <node_t*>arena.empty(n + 1, sizeof(node_t))
    cdef bint looped = False
    cdef CsrView g
    cdef arc_t a
    with nogil:
        for v in range(n):
            waiting[v] = v
            for side in range(side_count):
                degree[v] += sides[side].start[v + 1] - sides[side].start[v]
        while left:
            kept = head = tail = 0
            for i in range(left):
                v = waiting[kept] = queue[tail] = waiting[i]
                kept += degree[v] > level
                tail += degree[v] == level
            left = kept
            while head < tail:
                v = queue[head]
                head += 1
                core[v] = level
                for side in range(side_count):
                    g = sides[side]
                    for a in range(g.start[v], g.start[v + 1]):
                        u = queue[tail] = g.target[a]
                        degree[u] -= 1
                        tail += degree[u] == level
                        looped |= u == v
            level += 1
    return None if looped else result
