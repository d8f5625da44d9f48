"""A shortest path by A* (Hart, Nilsson and Raphael, 1968), in networkx's order.

The heuristic is called at the same moments as in networkx. If it is consistent, the time is
O(m log m) for the m arcs explored. If not, a node is expanded again whenever a shorter path to it
turns up, which can take exponential time.
"""

from cpython.object cimport PyObject
from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memset

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.heap cimport Entry, Heap, heap_pop, heap_push
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport MAX_INDEX, arc_t, node_t
from _nx_spatial.bridge.lazy_csr cimport FORWARD, LazyCsr, LazyRows
from _nx_spatial.bridge.weights cimport WeightReader

from _nx_spatial.bridge.weights import Declined


# A path from the source to a node. A heap entry's tie is the index of its path.
cdef struct PartialPath:
    double distance
    PyObject* label
    node_t node
    node_t previous  # the path that this one extends, or -1

cdef struct AStarState:
    double distance, estimate
    node_t path  # the one by which it was last expanded
    uint8_t queued, expanded


cdef WeightReader numbers = WeightReader(None, None, False)


def astar(LazyCsr arcs not None, source, target, heuristic, double cutoff):
    """The path, or None if there is none within `cutoff`. `arcs` are weighted and on dicts."""
    cdef Arena arena = Arena()
    cdef node_t start = arcs.number(source), goal = arcs.number(target), at, v, u
    cdef Py_ssize_t count = 1, capacity = 32, known = arcs.node_capacity
    cdef PartialPath* paths = <PartialPath*>arena.empty(capacity, sizeof(PartialPath))
    cdef AStarState* states = <AStarState*>arena.zeros(known, sizeof(AStarState))
    cdef Heap heap = Heap(<Entry*>arena.empty(capacity, sizeof(Entry)), 0)
    cdef double distance, estimate = 0
    cdef int64_t steps = 0
    cdef const LazyRows* side = arcs.sides[FORWARD]
    cdef arc_t a

    paths[0] = PartialPath(0, <PyObject*>source, start, -1)
    heap_push(&heap, 0, 0, start)
    while heap.size:
        at = heap_pop(&heap).tie
        v = paths[at].node
        if v == goal:
            return _final_path(paths, states, at)
        if states[v].expanded and (v == start or states[v].distance < paths[at].distance):
            continue
        states[v].expanded, states[v].path = True, at
        if side.first[v] < 0:
            arcs.read(FORWARD, &v, 1, MAX_INDEX - 1, True)
        if arcs.node_capacity > known:
            states = <AStarState*>arena.grown(states, known, arcs.node_capacity, sizeof(AStarState))
            memset(states + known, 0, (arcs.node_capacity - known) * sizeof(AStarState))
            known = arcs.node_capacity
        for a in range(side.first[v], side.last[v]):
            poll_interrupt(&steps, 16)
            u, distance = side.target[a], paths[at].distance + side.weight[a]
            if states[u].queued and states[u].distance <= distance:
                continue
            if states[u].queued:
                estimate = states[u].estimate
            elif heuristic is not None:
                estimate = _as_double(heuristic(<object>side.label[a], target))
            if distance + estimate > cutoff:
                continue
            if count == capacity:
                if count > MAX_INDEX // 2:
                    raise MemoryError("the search has more partial paths than it can number")
                capacity *= 2
                paths = <PartialPath*>arena.grown(paths, count, capacity, sizeof(PartialPath))
                heap.entries = <Entry*>arena.grown(heap.entries, heap.size, capacity, sizeof(Entry))
            states[u].queued, states[u].distance, states[u].estimate = True, distance, estimate
            paths[count] = PartialPath(distance, side.label[a], u, at)
            heap_push(&heap, distance + estimate, count, u)
            count += 1
    return None


cdef double _as_double(object estimate) except? -1:
    cdef double value
    try:
        numbers.read_number(estimate, &value)
    except Declined:
        raise Declined("the heuristic gives an unusual number") from None
    if value == -INFINITY:
        raise Declined("the heuristic gives minus infinity")
    return value


cdef list _final_path(PartialPath* paths, AStarState* states, node_t at):
    """Each node's parent is that of its last expansion, which a later one may have changed."""
    cdef list path = [<object>paths[at].label]
    cdef int64_t steps = 0
    while paths[at].previous >= 0:
        at = paths[at].previous
        path.append(<object>paths[at].label)
        at = states[paths[at].node].path
        poll_interrupt(&steps, 4)
    path.reverse()
    return path
