"""What color refinement cannot see: short cycles and components. Both take near-linear time."""

from libc.stdint cimport int64_t, uint64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.bits cimport fibonacci_hash
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.base.union_find cimport find_root, new_singletons, unite
from _nx_spatial.graph.csr cimport Csr, CsrView

from numpy import empty, int32, int64

cdef enum:
    ENOUGH_ARCS = 32  # No layer is begun after so many arcs.
    WIDEST_LAYER = 1024  # Nor is one that has more arcs than this.


def ball_profiles(Csr csr not None):
    """For each node, a 32-bit hash of the numbers of nodes and arcs in its first BFS layers."""
    cdef CsrView g = csr.rows
    result = empty(g.n, int64)
    cdef int64_t* profile = <int64_t*>data_of(result)
    cdef Arena arena = Arena()
    cdef int64_t* layer_of = <int64_t*>arena.zeros(g.n, sizeof(int64_t))
    cdef node_t* queue = <node_t*>arena.empty(g.n, sizeof(node_t))
    cdef int64_t layer = 0, first_layer, steps = 0, arcs, ahead, inside
    cdef uint64_t hashed
    cdef node_t source, v, begin, end, count, i
    cdef arc_t a
    with nogil:
        for source in range(g.n):
            layer += 1  # The searches number their layers on from each other.
            layer_of[source] = first_layer = layer
            queue[0], begin, count, arcs, hashed = source, 0, 1, 0, 0
            ahead = g.start[source + 1] - g.start[source]
            while arcs < ENOUGH_ARCS and 0 < ahead <= WIDEST_LAYER:
                arcs += ahead
                end, ahead, inside = count, 0, 0
                for i in range(begin, end):
                    for a in range(g.start[queue[i]], g.start[queue[i] + 1]):
                        v = g.target[a]
                        inside += layer_of[v] == layer
                        if layer_of[v] < first_layer:
                            layer_of[v], queue[count] = layer + 1, v
                            count += 1
                            ahead += g.start[v + 1] - g.start[v]
                hashed = fibonacci_hash((hashed << 24) + (inside << 12) + count, 32)
                begin = end
                layer += 1
            profile[source] = hashed
            poll_interrupt(&steps, arcs + 1)
    return result


def component_roots(node_t n, tails, heads):
    """For each of n nodes, one node of its component in the graph that has these int32 edges."""
    result = empty(n, int32)
    cdef node_t* root = <node_t*>data_of(result)
    cdef const node_t* tail = <node_t*>data_of(tails)
    cdef const node_t* head = <node_t*>data_of(heads)
    cdef Arena arena = Arena()
    cdef node_t* parent = new_singletons(arena, n)
    cdef Py_ssize_t i
    for i in range(len(tails)):
        unite(parent, tail[i], head[i])
    for i in range(n):
        root[i] = find_root(parent, i)
    return result
