"""Bisection after Kernighan and Lin (1970), with single moves from the two sides in turn.

A pass moves each node at most once, the cheapest first, and keeps the best prefix of its moves.
Each side has a heap with lazy deletion, so a pass takes O((n + m) log n) time.
"""

from libc.math cimport INFINITY, NAN
from libc.stdint cimport int32_t, int64_t, uint8_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.heap cimport Entry, Heap, heap_pop, heap_push
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.summation cimport Sum, new_sum, sum_add, sum_value
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView


cdef struct Pass:
    CsrView g
    uint8_t* side
    double* cost  # by how much a node's move would raise the cut; NaN once it has moved
    Heap heaps[2]
    int32_t pushes
    int64_t steps


cdef inline void _set_cost(Pass* state, node_t v, double cost) noexcept nogil:
    state.cost[v] = cost
    state.pushes += 1
    heap_push(&state.heaps[state.side[v]], cost, state.pushes, v)


cdef double _move_cheapest(Pass* state, int side, node_t* moved) except? -1 nogil:
    """Move the cheapest node of a side, and return its cost.

    An old entry counts again if the node's cost has come back to it, as in networkx's heap.
    """
    cdef CsrView g = state.g
    cdef Entry entry = heap_pop(&state.heaps[side])
    cdef double cost
    cdef node_t u
    cdef arc_t a
    while entry.key != state.cost[entry.node]:
        entry = heap_pop(&state.heaps[side])
    moved[0], state.cost[entry.node] = entry.node, NAN
    poll_interrupt(&state.steps, 8 * (1 + <int64_t>g.start[entry.node + 1] - g.start[entry.node]))
    for a in range(g.start[entry.node], g.start[entry.node + 1]):
        u = g.target[a]
        cost = state.cost[u] + (-2 if state.side[u] == side else 2) * g.weight[a]
        if cost < state.cost[u] or cost > state.cost[u]:
            _set_cost(state, u, cost)
    return entry.key


def improve_bisection(Csr graph not None, kinds, sides, Py_ssize_t passes):
    """Change `sides`, a flag for each node, in at most so many passes.

    `kinds` are those of the weights. No sum of four times the weights may overflow.
    """
    cdef CsrView g = graph.rows
    cdef Arena arena = Arena()
    cdef const uint8_t* kind = <uint8_t*>data_of(kinds)
    cdef node_t* moved = <node_t*>arena.empty(g.n, sizeof(node_t))
    cdef Pass state
    cdef node_t ones = 0, kept, i, v
    cdef double total, best, first
    cdef Sum pull
    cdef arc_t a
    state.g, state.side, state.steps = g, <uint8_t*>data_of(sides), 0
    state.cost = <double*>arena.empty(g.n, sizeof(double))
    for i in range(2):
        state.heaps[i].entries = <Entry*>arena.empty(g.n + graph.arcs, sizeof(Entry))
    with nogil:
        for v in range(g.n):
            ones += state.side[v]
        while passes > 0:
            passes -= 1
            state.heaps[0].size = state.heaps[1].size = state.pushes = 0
            for v in range(g.n):
                pull = new_sum()
                for a in range(g.start[v], g.start[v + 1]):
                    sum_add(&pull, (2 * state.side[g.target[a]] - 1) * g.weight[a], kind[a])
                _set_cost(&state, v, (2 * state.side[v] - 1) * sum_value(&pull))
            total, best, kept = 0, INFINITY, 0
            for i in range(min(ones, g.n - ones)):
                first = _move_cheapest(&state, 0, &moved[2 * i])
                total += first + _move_cheapest(&state, 1, &moved[2 * i + 1])
                if total < best:
                    best, kept = total, 2 * i + 2
            if best >= 0:
                break
            for i in range(kept):
                state.side[moved[i]] ^= 1
