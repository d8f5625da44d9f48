# The plain breadth-first search on arrays (Moore, 1959), in time linear in what it reaches.
from libc.stdint cimport int32_t, int64_t

from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.graph.csr cimport CsrView


cdef enum:
    UNREACHED = -1


cdef inline node_t breadth_first(
    CsrView g, node_t* queue, node_t sources, int32_t* hops, int64_t* steps
) except -1 nogil:
    """Search from the distinct nodes ``queue[:sources]``, and return how many nodes are reached.

    The search enters only nodes whose `hops` are UNREACHED, and sets them. `queue` ends with the
    nodes in the order of their discovery, and needs one entry more than there are such nodes.
    """
    cdef node_t head = 0, tail = sources, u, v
    cdef int32_t level
    cdef bint unreached
    for v in queue[:sources]:
        hops[v] = 0
    while head < tail:
        v = queue[head]
        head += 1
        level = hops[v] + 1
        poll_interrupt(steps, 1 + g.start[v + 1] - g.start[v])
        for u in g.target[g.start[v]:g.start[v + 1]]:
            # This has no branch, which on a sparse graph would mostly be mispredicted.
            unreached = hops[u] == UNREACHED
            queue[tail] = u
            tail += unreached
            hops[u] += (level - UNREACHED) & -unreached
    return tail
