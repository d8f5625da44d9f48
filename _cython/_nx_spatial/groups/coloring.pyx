"""Greedy coloring, and the orders of nodes that go with it (Kosowski and Manuszewski, 2004).

First fit, the connected orders and the smallest-last order (Matula and Beck, 1983) take O(n + m)
time, and DSATUR (Brelaz, 1979) O((n + m) log n). Interchange searches the Kempe chains of each
pair of colors before it opens a new one.
"""

from cpython.object cimport PyObject
from libc.stdint cimport int64_t, uint64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.heap cimport Entry, Heap, heap_pop, heap_push
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.bridge.node_index cimport NodeIndex, number_of
from _nx_spatial.graph.csr cimport Csr, CsrView
from _nx_spatial.groups.bit_matrix cimport has_bit, set_bit, words_for

from numpy import empty, int32


cdef struct Coloring:
    CsrView g
    node_t* color  # from 1; 0 while a node has none
    node_t* taken_for  # for each color, one more than the last node with a neighbor of that color
    # For interchanges:
    node_t* queue
    int64_t* seen_in  # the last search that reached the node
    node_t* beside  # one more than the last node that needed an interchange and has this neighbor
    int64_t searches, steps


cdef Coloring _new_coloring(Arena arena, Csr graph) except *:
    cdef Coloring state
    state.g, state.searches, state.steps = graph.rows, 0, 0
    state.color = <node_t*>arena.zeros(graph.n, sizeof(node_t))
    state.taken_for = <node_t*>arena.zeros(graph.n + 2, sizeof(node_t))
    state.queue, state.seen_in, state.beside = NULL, NULL, NULL
    return state


cdef inline node_t _first_free(Coloring* state, node_t v) noexcept nogil:
    cdef node_t color = 1
    cdef arc_t a
    for a in range(state.g.start[v], state.g.start[v + 1]):
        state.taken_for[state.color[state.g.target[a]]] = v + 1
    while state.taken_for[color] == v + 1:
        color += 1
    return color


cdef bint _swap_chain(
    Coloring* state, node_t v, node_t count, node_t low, node_t high
) except -1 nogil:
    """Swap two colors along the chains from the `count` queued neighbors of v, which have `low`.

    Nothing changes, and the result is False, if that would give `low` to another neighbor.
    """
    cdef CsrView g = state.g
    cdef node_t head = 0, other, u, w
    cdef arc_t a
    state.searches += 1
    for u in range(count):
        state.seen_in[state.queue[u]] = state.searches
    while head < count:
        u = state.queue[head]
        head += 1
        other = low + high - state.color[u]
        poll_interrupt(&state.steps, g.start[u + 1] - g.start[u])
        for a in range(g.start[u], g.start[u + 1]):
            w = g.target[a]
            if state.color[w] == other and state.seen_in[w] != state.searches:
                if state.beside[w] == v + 1:
                    return False
                state.seen_in[w], state.queue[count] = state.searches, w
                count += 1
    for u in range(count):
        state.color[state.queue[u]] = low + high - state.color[state.queue[u]]
    return True


cdef node_t _freed_color(Coloring* state, node_t v, node_t colors) except -1 nogil:
    """A color that an interchange frees for v, whose neighbors have them all; or else a new one."""
    cdef CsrView g = state.g
    cdef node_t low, high, count
    cdef arc_t a
    for a in range(g.start[v], g.start[v + 1]):
        state.beside[g.target[a]] = v + 1
    for low in range(1, colors):
        count = 0
        for a in range(g.start[v], g.start[v + 1]):
            state.queue[count] = g.target[a]
            count += state.color[g.target[a]] == low
        for high in range(low + 1, colors + 1):
            if _swap_chain(state, v, count, low, high):
                return low
    return colors + 1


def first_fit(Csr graph not None, order, bint interchange):
    """The colors, by node, when each of `order` takes the least that its successors lack.

    With `interchange`, the graph is undirected and has no loops.
    """
    cdef Arena arena = Arena()
    cdef Coloring state = _new_coloring(arena, graph)
    cdef const node_t* listed = <node_t*>data_of(order)
    cdef node_t count = len(order), colors = 1, color, i
    result = empty(graph.n, int32)
    cdef node_t* out = <node_t*>data_of(result)
    if interchange:
        state.queue = <node_t*>arena.empty(graph.n + 1, sizeof(node_t))
        state.seen_in = <int64_t*>arena.zeros(graph.n, sizeof(int64_t))
        state.beside = <node_t*>arena.zeros(graph.n, sizeof(node_t))
    with nogil:
        for i in range(count):
            color = _first_free(&state, listed[i])
            if interchange and color > colors:
                color = _freed_color(&state, listed[i], colors)
            state.color[listed[i]], colors = color, max(color, colors)
        for i in range(state.g.n):
            out[i] = state.color[i] - 1
    return result


def saturation_order(Csr graph not None, by_degree):
    """The order of DSATUR: next is the node that sees most colors, or the first in `by_degree`."""
    cdef Arena arena = Arena()
    cdef Coloring state = _new_coloring(arena, graph)
    cdef CsrView g = graph.rows
    result = empty(g.n, int32)
    cdef node_t* order = <node_t*>data_of(result)
    cdef const node_t* ranked = <node_t*>data_of(by_degree)
    cdef node_t* rank = <node_t*>arena.empty(g.n, sizeof(node_t))
    cdef node_t* saturation = <node_t*>arena.zeros(g.n, sizeof(node_t))
    # For each color in use, the set of the nodes that see it.
    cdef uint64_t** seen_by = <uint64_t**>arena.zeros(g.n + 1, sizeof(uint64_t*))
    cdef Heap heap = Heap(<Entry*>arena.empty(graph.arcs, sizeof(Entry)), 0)
    cdef node_t unsaturated = 0, color, i, u, v
    cdef arc_t a
    with nogil:
        for i in range(g.n):
            rank[ranked[i]] = i
        for i in range(g.n):
            v = -1
            while v < 0 or state.color[v]:
                if heap.size:
                    v = heap_pop(&heap).node
                else:
                    v, unsaturated = ranked[unsaturated], unsaturated + 1
            order[i] = v
            color = state.color[v] = _first_free(&state, v)
            if seen_by[color] == NULL:
                seen_by[color] = <uint64_t*>arena.zeros(words_for(g.n), sizeof(uint64_t))
            poll_interrupt(&state.steps, 8 * (1 + <int64_t>g.start[v + 1] - g.start[v]))
            for a in range(g.start[v], g.start[v + 1]):
                u = g.target[a]
                if not (state.color[u] or has_bit(seen_by[color], u)):
                    set_bit(seen_by[color], u)
                    saturation[u] += 1
                    heap_push(&heap, -saturation[u], rank[u], u)
    return result


def connected_order(Csr graph not None, roots, bint depth_first):
    """How a search from each root in turn reaches each node, in the order in which it does.

    An entry is an arc or, for a root that no earlier search reached, the number of arcs plus its
    index in `roots`.
    """
    cdef CsrView g = graph.rows
    cdef const node_t* root = <node_t*>data_of(roots)
    result = empty(g.n, int32)
    cdef arc_t* entry = <arc_t*>data_of(result)
    cdef Arena arena = Arena()
    cdef node_t* active = <node_t*>arena.empty(g.n, sizeof(node_t))  # a stack or a queue
    cdef arc_t* next_arc = <arc_t*>arena.empty(g.n, sizeof(arc_t))
    cdef char* reached = <char*>arena.zeros(g.n, 1)
    cdef node_t root_count = len(roots), count = 0, first, end, i, v
    cdef arc_t way
    with nogil:
        for i in range(root_count):
            v, way, first, end = root[i], g.start[g.n] + i, 0, 0
            while True:
                if not reached[v]:
                    reached[v], entry[count], active[end], next_arc[v] = True, way, v, g.start[v]
                    count, end = count + 1, end + 1
                while first < end:
                    v = active[end - 1 if depth_first else first]
                    if next_arc[v] < g.start[v + 1]:
                        break
                    first, end = first + (not depth_first), end - depth_first
                if first == end:
                    break
                way = next_arc[v]
                next_arc[v] += 1
                v = g.target[way]
    return result[:count]


cdef int _add_to(list buckets, node_t degree, node) except -1:
    if buckets[degree] is None:
        buckets[degree] = set()
    (<set>buckets[degree]).add(node)
    return 0


def smallest_last_order(NodeIndex node_index not None, Csr graph not None, list labels not None):
    """The nodes in the reverse of the order in which they have least degree, and are removed.

    The graph is simple and undirected, with `labels` by arc. Ties follow a real set for each
    degree, which starts anew once it is empty. As in a copy of the graph, a row has the earlier
    nodes first, in ascending order.
    """
    cdef Csr ascending = graph.transposed()
    cdef CsrView g = graph.rows
    cdef Arena arena = Arena()
    cdef node_t* degree = <node_t*>arena.empty(g.n, sizeof(node_t))  # -1 once removed
    cdef list nodes = node_index.nodes, buckets = [None] * g.n, order = [None] * g.n
    cdef node_t least = 0, i, u, v
    cdef int64_t steps = 0
    cdef bint earlier
    cdef int side
    cdef arc_t a
    for v in range(g.n):
        degree[v] = g.start[v + 1] - g.start[v]
        _add_to(buckets, degree[v], nodes[v])
    for i in range(g.n - 1, -1, -1):
        while least + 1 < g.n and buckets[least] is None:
            least += 1
        node = order[i] = buckets[least].pop()
        if not buckets[least]:
            buckets[least] = None
        v = number_of(node_index, <PyObject*>node)
        if v < 0 or degree[v] < 0:
            raise KeyError(node)
        degree[v], least = -1, max(least - 1, 0)
        poll_interrupt(&steps, 8 * (1 + <int64_t>g.start[v + 1] - g.start[v]))
        for side in range(2):
            earlier = side == 0
            for a in range(g.start[v], g.start[v + 1]):
                u = ascending.rows.target[a] if earlier else g.target[a]
                if (u < v) == earlier and degree[u] > 0:
                    node, bucket = nodes[u] if earlier else labels[a], buckets[degree[u]]
                    (<set>bucket).discard(node)
                    if not bucket:
                        buckets[degree[u]] = None
                    degree[u] -= 1
                    _add_to(buckets, degree[u], node)
    return order
