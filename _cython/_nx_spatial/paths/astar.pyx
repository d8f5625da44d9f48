"""A shortest path by A* (Hart, Nilsson and Raphael, 1968), in the order of networkx.

The estimate need not be consistent, so a node is expanded again when a shorter way to it turns up.
The estimate is asked for at the same moments as networkx asks.
"""

from cpython.object cimport PyObject
from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memset

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.heap cimport Entry, Heap, heap_pop, heap_push
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport MAX_INDEX, arc_t, node_t
from _nx_spatial.bridge.lazy_csr cimport FORWARD, LazyCsr, Side
from _nx_spatial.bridge.weights cimport WeightReader

from _nx_spatial.bridge.weights import Declined


# One way to a node. A heap entry's tie is the number of its way.
cdef struct Way:
    double distance
    PyObject* label
    node_t node
    node_t previous  # a way, or -1

cdef struct Progress:
    double distance, estimate
    node_t way  # by which it was last expanded
    uint8_t queued, expanded


cdef WeightReader numbers = WeightReader(None, None, False)


def astar(LazyCsr arcs not None, source, target, heuristic, double cutoff):
    """The path, or None if there is none within `cutoff`. `arcs` are weighted and on dicts."""
    cdef Arena arena = Arena()
    cdef node_t start = arcs.number(source), goal = arcs.number(target), at, v, u
    cdef Py_ssize_t count = 1, way_capacity = 32, node_capacity = arcs.node_capacity
    cdef Way* ways = <Way*>arena.empty(way_capacity, sizeof(Way))
    cdef Progress* nodes = <Progress*>arena.zeros(node_capacity, sizeof(Progress))
    cdef Heap heap = Heap(<Entry*>arena.empty(way_capacity, sizeof(Entry)), 0)
    cdef double distance, estimate = 0
    cdef int64_t steps = 0
    cdef const Side* side = arcs.sides[FORWARD]
    cdef arc_t a

    ways[0] = Way(0, <PyObject*>source, start, -1)
    heap_push(&heap, 0, 0, start)
    while heap.size:
        at = heap_pop(&heap).tie
        v = ways[at].node
        if v == goal:
            return _path(ways, nodes, at)
        if nodes[v].expanded and (v == start or nodes[v].distance < ways[at].distance):
            continue
        nodes[v].expanded, nodes[v].way = True, at
        if side.first[v] < 0:
            arcs.read(FORWARD, &v, 1, MAX_INDEX - 1, True)
        if arcs.node_capacity > node_capacity:
            nodes = <Progress*>arena.grown(nodes, node_capacity, arcs.node_capacity, sizeof(Progress))
            memset(nodes + node_capacity, 0, (arcs.node_capacity - node_capacity) * sizeof(Progress))
            node_capacity = arcs.node_capacity
        for a in range(side.first[v], side.last[v]):
            poll_interrupt(&steps, 16)
            u, distance = side.target[a], ways[at].distance + side.weight[a]
            if nodes[u].queued and nodes[u].distance <= distance:
                continue
            if nodes[u].queued:
                estimate = nodes[u].estimate
            elif heuristic is not None:
                estimate = _as_double(heuristic(<object>side.label[a], target))
            if distance + estimate > cutoff:
                continue
            if count == way_capacity:
                if count > MAX_INDEX // 2:
                    raise MemoryError("the search has more open ways than it can number")
                way_capacity *= 2
                ways = <Way*>arena.grown(ways, count, way_capacity, sizeof(Way))
                heap.entries = <Entry*>arena.grown(
                    heap.entries, heap.size, way_capacity, sizeof(Entry)
                )
            nodes[u].queued, nodes[u].distance, nodes[u].estimate = True, distance, estimate
            ways[count] = Way(distance, side.label[a], u, at)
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


cdef list _path(Way* ways, Progress* nodes, node_t at):
    """Each node's parent is that of its last expansion, which a later one may have changed."""
    cdef list path = [<object>ways[at].label]
    cdef int64_t steps = 0
    while ways[at].previous >= 0:
        at = ways[at].previous
        path.append(<object>ways[at].label)
        at = nodes[ways[at].node].way
        poll_interrupt(&steps, 4)
    path.reverse()
    return path
