"""VoteRank (Zhang et al., 2016), by lazy evaluation (Minoux, 1978).

Scores only fall, so a node's votes are counted again only when it comes to the top of a heap. That
takes O(m + k d (d + log n)) time for k winners and degrees of about d. Votes are added in the order
of the rows, which decides ties.
"""

from libc.stdint cimport int64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.heap cimport Entry, Heap, heap_pop, heap_push
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.graph.csr cimport Csr, CsrView


def elect(Csr voters not None, Py_ssize_t seats):
    """The winners in order. A node's row has a voter for each of its edges."""
    cdef CsrView g = voters.rows
    cdef Arena arena = Arena()
    cdef double* ability = <double*>arena.empty(g.n, sizeof(double))
    cdef double score, loss = 1 / (<double>voters.arcs / g.n)
    cdef Heap heap
    cdef Entry top
    cdef node_t u, v
    cdef int64_t steps = 0
    cdef list winners = []
    heap.entries, heap.size = <Entry*>arena.empty(g.n, sizeof(Entry)), 0
    for v in range(g.n):
        ability[v] = 1
        if g.start[v] < g.start[v + 1]:
            heap_push(&heap, g.start[v] - g.start[v + 1], v, v)
    while heap.size and len(winners) < seats:
        top = heap_pop(&heap)
        v, score = top.node, 0
        poll_interrupt(&steps, 16 + g.start[v + 1] - g.start[v])
        for u in g.target[g.start[v]:g.start[v + 1]]:
            score += ability[u]
        if score == -top.key:
            winners.append(v)
            ability[v] = 0
            for u in g.target[g.start[v]:g.start[v + 1]]:
                ability[u] = max(ability[u] - loss, 0)
        elif score > 0:
            heap_push(&heap, -score, v, v)
    return winners
