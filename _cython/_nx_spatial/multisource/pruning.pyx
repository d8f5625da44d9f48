"""Pruning by the triangle inequality: drops an arc if a path of two arcs is shorter.

In a dense weighted graph that removes most arcs. Only detours that start with one of a node's 16
lightest arcs are tried, so the time is O(m + n D) for the greatest degree D. A detour must win by
more than rounding could make up, so every distance stays the same to the last bit. Weights must be
finite and not negative.
"""

from libc.float cimport DBL_EPSILON
from libc.stdint cimport int64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.heap cimport Entry, Heap, heap_pop, heap_push
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView

from numpy import empty, int32, zeros

cdef enum:
    TRIED = 16


def without_long_arcs(Csr csr):
    """The graph without such arcs. It may no longer be symmetric."""
    cdef CsrView g = csr.rows
    starts, targets, weights = zeros(g.n + 1, int32), empty(csr.arcs, int32), empty(csr.arcs)
    cdef arc_t* start = <arc_t*>data_of(starts)
    cdef node_t* target = <node_t*>data_of(targets)
    cdef double* weight = <double*>data_of(weights)
    cdef Arena arena = Arena()
    cdef double* shortest = <double*>arena.zeros(g.n, sizeof(double))
    cdef double margin = 4 * DBL_EPSILON * g.n * csr.weight.max(initial=0)
    cdef Entry[TRIED + 1] entries
    cdef Heap lightest = Heap(&entries[0], 0)
    cdef Entry first
    cdef int64_t steps = 0
    cdef node_t u, v
    cdef arc_t a, kept = 0
    with nogil:
        for v in range(g.n):
            lightest.size = 0
            for a in range(g.start[v], g.start[v + 1]):
                shortest[g.target[a]] = g.weight[a]
                if lightest.size < TRIED or -g.weight[a] > entries[0].key:
                    heap_push(&lightest, -g.weight[a], 0, g.target[a])
                    if lightest.size > TRIED:
                        heap_pop(&lightest)
            for first in entries[:lightest.size]:
                for a in range(g.start[first.node], g.start[first.node + 1]):
                    u = g.target[a]
                    shortest[u] = min(shortest[u], g.weight[a] - first.key)
                poll_interrupt(&steps, g.start[first.node + 1] - g.start[first.node])
            for a in range(g.start[v], g.start[v + 1]):
                target[kept], weight[kept] = g.target[a], g.weight[a]
                kept += g.weight[a] <= shortest[g.target[a]] + margin
            start[v + 1] = kept
    return Csr(starts, targets[:kept], weights[:kept])
