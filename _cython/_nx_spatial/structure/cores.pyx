"""Cores, onion layers and trusses, by peeling (Matula and Beck, 1983).

Cores and layers (Hebert-Dufresne and others, 2016) take O(n + m) time. Each level scans only the
remaining nodes, and a node remains for no more levels than its degree. Nodes are not kept in
buckets, so an arc costs one decrement. A truss (Cohen, 2008) is peeled edge by edge, in
O(arboricity x m log n) time.
"""

from libc.stdint cimport int64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.counting_sort cimport count_key, next_index, sum_counts
from _nx_spatial.base.galloping cimport gallop
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView

from numpy import empty, int32, ones, zeros


cdef inline node_t _begin_level(
    node_t level, const node_t* degree, node_t* waiting, node_t* left, node_t* queue
) noexcept nogil:
    """Queue the waiting nodes of this degree, and count them. Those of higher degree are left."""
    cdef node_t kept = 0, queued = 0, i, v
    for i in range(left[0]):
        v = waiting[kept] = queue[queued] = waiting[i]
        kept += degree[v] > level
        queued += degree[v] == level
    left[0] = kept
    return queued


def core_numbers(Csr forward not None, Csr backward=None):
    """Each node's core number, counting the arcs of both graphs; None if there is a loop."""
    cdef CsrView[2] sides = [forward.rows, (forward if backward is None else backward).rows]
    cdef int side, side_count = 1 if backward is None else 2
    cdef node_t n = forward.n, left = n, level = 0, head, tail, u, v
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
            head, tail = 0, _begin_level(level, degree, waiting, &left, queue)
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


def onion_order(Csr graph not None):
    """The nodes by layer, by their degree at that layer's start and by index; and their layers.

    The graph is undirected and has no loops.
    """
    cdef CsrView g = graph.rows
    orders, layers = empty(g.n, int32), empty(g.n, int32)
    cdef node_t* order = <node_t*>data_of(orders)
    cdef node_t* listed_layer = <node_t*>data_of(layers)
    cdef Arena arena = Arena()
    cdef node_t* degree = <node_t*>arena.empty(5 * <size_t>g.n + 1, sizeof(node_t))
    cdef node_t* waiting = degree + g.n
    cdef node_t* layer = waiting + g.n
    cdef node_t* key = layer + g.n  # Each layer has a range of keys, one for each degree.
    cdef node_t* queue = key + g.n
    cdef node_t left = g.n, level = 0, layer_count = 0, keys = 0, head, end, tail, i, u, v
    cdef arc_t* start
    cdef arc_t a
    with nogil:
        for v in range(g.n):
            waiting[v], degree[v] = v, g.start[v + 1] - g.start[v]
        while left:
            head, tail = 0, _begin_level(level, degree, waiting, &left, queue)
            while head < tail:
                end, layer_count = tail, layer_count + 1
                for i in range(head, end):
                    layer[queue[i]], key[queue[i]] = layer_count, keys + degree[queue[i]]
                for i in range(head, end):
                    for a in range(g.start[queue[i]], g.start[queue[i] + 1]):
                        u = queue[tail] = g.target[a]
                        degree[u] -= 1
                        tail += degree[u] == level
                head, keys = end, keys + level + 1
            level += 1
        start = <arc_t*>arena.zeros(<size_t>keys + 2, sizeof(arc_t))
        for v in range(g.n):
            count_key(start, key[v])
        sum_counts(start, keys)
        for v in range(g.n):
            i = next_index(start, key[v])
            order[i], listed_layer[i] = v, layer[v]
    return orders, layers


def truss_arcs(Csr graph not None, reverse_arcs, double triangles):
    """For each arc, whether it stays when edges on fewer than so many triangles are removed.

    The graph is undirected and has no loops. An edge is known by the first of its two arcs.
    """
    cdef Csr ascending = graph.transposed()
    cdef CsrView g = ascending.rows
    cdef const arc_t* reverse = <arc_t*>data_of(reverse_arcs)
    cdef const node_t* head = graph.rows.target
    result = ones(graph.arcs, bool)
    cdef char* stays = <char*>data_of(result)
    cdef Arena arena = Arena()
    cdef arc_t* edge = <arc_t*>arena.empty(graph.arcs, sizeof(arc_t))  # by arc of `ascending`
    cdef node_t* support = <node_t*>arena.empty(graph.arcs, sizeof(node_t))
    cdef arc_t* queue = <arc_t*>arena.empty(graph.arcs, sizeof(arc_t))
    cdef node_t* filled = <node_t*>arena.zeros(g.n, sizeof(node_t))
    cdef node_t* beside = <node_t*>arena.zeros(g.n, sizeof(node_t))
    cdef arc_t count = 0, a, b, e, side
    cdef node_t shared, i, u, v
    cdef int64_t steps = 0
    with nogil:
        for v in range(g.n):
            for a in range(g.start[v], g.start[v + 1]):
                u = head[a]
                edge[g.start[u] + filled[u]] = min(a, reverse[a])
                filled[u] += 1
                beside[u] = v + 1
            for a in range(g.start[v], g.start[v + 1]):
                u, e, shared = head[a], min(a, reverse[a]), 0
                if g.start[u + 1] - g.start[u] < g.start[v + 1] - g.start[v] + (u < v):
                    poll_interrupt(&steps, g.start[u + 1] - g.start[u])
                    for b in range(g.start[u], g.start[u + 1]):
                        shared += beside[head[b]] == v + 1
                    support[e], queue[count] = shared, e
                    count += shared < triangles
        while count:
            count -= 1
            e = queue[count]
            stays[e] = stays[reverse[e]] = False
            u, v = head[e], head[reverse[e]]
            if filled[u] > filled[v]:
                u, v = v, u
            a, b = g.start[u], g.start[v]
            poll_interrupt(&steps, 4 * <int64_t>filled[u])
            while support[e] and b < g.start[v + 1]:
                if stays[edge[a]]:
                    b = <arc_t>gallop(g.target, b, g.start[v + 1], g.target[a])
                    if b < g.start[v + 1] and g.target[b] == g.target[a] and stays[edge[b]]:
                        support[e] -= 1
                        for i in range(2):
                            side = queue[count] = edge[b if i else a]
                            count += support[side] - 1 < triangles <= support[side]
                            support[side] -= 1
                a += 1
    return result
