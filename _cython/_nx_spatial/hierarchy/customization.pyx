"""The weights of a customizable contraction hierarchy (Dibbelt, Strasser and Wagner, 2016).

Each pass visits every triangle of the chordal completion once, which is O(n^1.5) time on a planar
graph. An arc has two lengths, `up` from its lower end and `down` to it. In an undirected graph the
two arrays are one.
"""

from libc.math cimport INFINITY
from libc.stdint cimport int64_t
from libc.string cimport memset

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView

from numpy import empty, int32, zeros

cdef struct Halves:  # A shortcut goes down one arc to its middle node, and up another.
    arc_t down
    arc_t up


def input_lengths(Csr graph, const node_t[::1] rank, const arc_t[::1] arcs, up, down):
    """Lower `up` and `down` to the graph's weights. `arcs` has each arc's upward arc."""
    cdef CsrView g = graph.rows
    cdef double* ups = <double*>data_of(up)
    cdef double* downs = <double*>data_of(down)
    cdef double* lengths
    cdef int64_t steps = 0
    cdef node_t v
    cdef arc_t a
    with nogil:
        for v in range(g.n):
            for a in range(g.start[v], g.start[v + 1]):
                if arcs[a] >= 0:
                    lengths = ups if rank[v] < rank[g.target[a]] else downs
                    lengths[arcs[a]] = min(lengths[arcs[a]], g.weight[a])
            poll_interrupt(&steps, 1 + g.start[v + 1] - g.start[v])


cdef inline void _relax_row(
    const node_t* heads, const arc_t* arc_to, arc_t first, arc_t stop, double offset,
    const double* onward, double* lengths, Halves* halves, bint rising
) noexcept nogil:
    """Offer the paths that consist of arc `first` and a later arc of its row."""
    cdef arc_t b, e
    cdef double length
    if offset == INFINITY:
        return
    for b in range(first + 1, stop):
        e, length = arc_to[heads[b]], offset + onward[b]
        if halves == NULL:
            lengths[e] = min(lengths[e], length)
        elif length < lengths[e] or (length == lengths[e] and first < halves[e].down):
            # Ties go to the lowest middle node, so that no shortcut holds a cycle of length 0.
            lengths[e] = length
            halves[e].down, halves[e].up = (first, b) if rising else (b, first)


def relax_lower_triangles(Csr upward, up, down, up_halves=None, down_halves=None):
    """The basic customization, in place: each arc becomes the shortest path through lower nodes.

    The halves, if given, receive the two arcs that each shortcut stands for. Their first column
    must start out negative.
    """
    cdef CsrView g = upward.rows
    cdef double* ups = <double*>data_of(up)
    cdef double* downs = <double*>data_of(down)
    cdef Halves* rising = NULL if up_halves is None else <Halves*>data_of(up_halves)
    cdef Halves* falling = NULL if down_halves is None else <Halves*>data_of(down_halves)
    cdef Arena arena = Arena()
    # As in a left-looking Cholesky factorization, each node waits in a list of its next head.
    cdef node_t* first_waiting = <node_t*>arena.empty(g.n, sizeof(node_t))
    cdef node_t* next_waiting = <node_t*>arena.empty(g.n, sizeof(node_t))
    cdef arc_t* next_arc = <arc_t*>arena.empty(g.n, sizeof(arc_t))
    cdef arc_t* arc_to = <arc_t*>arena.empty(g.n, sizeof(arc_t))
    cdef int64_t steps = 0
    cdef node_t v, x, following
    cdef arc_t a, stop
    with nogil:
        memset(first_waiting, 0xFF, g.n * sizeof(node_t))
        for v in range(g.n):
            for a in range(g.start[v], g.start[v + 1]):
                arc_to[g.target[a]] = a
            x, next_waiting[v] = v, first_waiting[v]
            while x >= 0:
                following, stop = next_waiting[x], g.start[x + 1]
                if x == v:
                    a = g.start[v]
                else:
                    a = next_arc[x]
                    _relax_row(g.target, arc_to, a, stop, downs[a], ups, ups, rising, True)
                    if downs != ups:
                        _relax_row(g.target, arc_to, a, stop, ups[a], downs, downs, falling, False)
                    a += 1
                if a + 1 < stop:
                    next_arc[x], next_waiting[x] = a, first_waiting[g.target[a]]
                    first_waiting[g.target[a]] = x
                poll_interrupt(&steps, 2 + stop - a)
                x = following


def relax_upper_triangles(Csr upward, up, down):
    """The perfect customization, in place: after the basic one, each arc becomes a distance."""
    cdef CsrView g = upward.rows
    cdef double* ups = <double*>data_of(up)
    cdef double* downs = <double*>data_of(down)
    cdef int64_t steps = 0
    cdef double there, back
    cdef arc_t a, b, e, stop
    cdef node_t v
    with nogil:
        for v in range(g.n - 1, -1, -1):
            stop = g.start[v + 1]
            for a in range(stop - 2, g.start[v] - 1, -1):
                e, there, back = g.start[g.target[a]], ups[a], downs[a]
                for b in range(a + 1, stop):
                    while g.target[e] != g.target[b]:
                        e += 1
                    there = min(there, ups[b] + downs[e])
                    ups[b] = min(ups[b], ups[a] + ups[e])
                    if downs != ups:
                        back = min(back, downs[b] + ups[e])
                        downs[b] = min(downs[b], downs[a] + downs[e])
                    e += 1
                downs[a] = back
                ups[a] = there
                poll_interrupt(&steps, 2 + e - g.start[g.target[a]])


def needed_arcs(Csr upward, basic, perfect):
    """The graph of the arcs that are shortest paths, and the index that each had in `upward`."""
    cdef CsrView g = upward.rows
    cdef const double[::1] lengths = basic, distances = perfect
    cdef arc_t a, used = 0
    cdef node_t v
    starts, indices = zeros(g.n + 1, int32), empty(upward.arcs + 1, int32)
    cdef arc_t* start = <arc_t*>data_of(starts)
    cdef arc_t* index = <arc_t*>data_of(indices)
    with nogil:
        for v in range(g.n):
            for a in range(g.start[v], g.start[v + 1]):
                index[used] = a
                used += (lengths[a] == distances[a]) & (lengths[a] < INFINITY)
            start[v + 1] = used
    indices = indices[:used].copy()
    return Csr(starts, upward.target.take(indices), basic.take(indices)), indices
