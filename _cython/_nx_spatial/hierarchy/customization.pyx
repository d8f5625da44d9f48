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
from _nx_spatial.hierarchy.halves cimport Halves

from numpy import empty, int32, zeros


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
    const node_t* heads, const arc_t* arc_to, arc_t row, arc_t first, arc_t stop, double offset,
    double* lengths, Halves* halves, bint rising
) noexcept nogil:
    """Offer the paths that consist of arc `first` and a later arc of its row.

    Without `arc_to`, those arcs have the very heads of the row that starts at `row`.
    """
    cdef arc_t b, e
    cdef double length
    if offset == INFINITY:
        return
    for b in range(first + 1, stop):
        e = row + (b - first - 1) if arc_to == NULL else arc_to[heads[b]]
        length = offset + lengths[b]
        if halves == NULL:
            lengths[e] = min(lengths[e], length)
        elif length <= lengths[e] and (length < lengths[e] or first < halves[e].down):
            # Ties go to the lowest middle node, so that no shortcut holds a cycle of length 0.
            lengths[e] = length
            halves[e].down, halves[e].up = (first, b) if rising else (b, first)


def relax_lower_triangles(Csr upward, up, down, up_halves=None, down_halves=None):
    """The basic customization, in place: each arc becomes the shortest path through lower nodes.

    The halves, if given, come from `unsplit_halves`, and receive the two arcs of each shortcut.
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
    cdef arc_t a, row, stop
    cdef const arc_t* to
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
                    a, row = next_arc[x], g.start[v]
                    to = NULL if stop - a - 1 == g.start[v + 1] - row else arc_to
                    _relax_row(g.target, to, row, a, stop, downs[a], ups, rising, True)
                    if downs != ups:
                        _relax_row(g.target, to, row, a, stop, ups[a], downs, falling, False)
                    a += 1
                if a + 1 < stop:
                    next_arc[x], next_waiting[x] = a, first_waiting[g.target[a]]
                    first_waiting[g.target[a]] = x
                poll_interrupt(&steps, 2 + stop - a)
                x = following


cdef inline double _relax_through(
    const double* onward, const double* back, double offset, double* lengths, arc_t count
) noexcept nogil:
    """Relax a row's later arcs by way of the head of one arc, and return the best way to that head.

    `onward` and `back` are the distances from that head to the later heads, and the reverse.
    """
    cdef double even = offset, odd = offset  # Two minima, so that neither waits for the other.
    cdef arc_t k
    for k in range(count // 2):
        even = min(even, lengths[2 * k] + back[2 * k])
        odd = min(odd, lengths[2 * k + 1] + back[2 * k + 1])
    if count % 2:
        even = min(even, lengths[count - 1] + back[count - 1])
    for k in range(count):
        lengths[k] = min(lengths[k], offset + onward[k])
    return min(even, odd)


def relax_upper_triangles(Csr upward, up, down):
    """The perfect customization, in place: after the basic one, each arc becomes a distance."""
    cdef CsrView g = upward.rows
    cdef double* ups = <double*>data_of(up)
    cdef double* downs = <double*>data_of(down)
    cdef int64_t steps = 0
    cdef double there, back
    cdef arc_t a, b, e, stop, end
    cdef node_t v, head
    with nogil:
        for v in range(g.n - 1, -1, -1):
            stop = g.start[v + 1]
            for a in range(stop - 2, g.start[v] - 1, -1):
                head, b = g.target[a], a + 1
                e, end = g.start[head], g.start[head + 1]
                there, back = ups[a], downs[a]
                # The later heads are among those of `head`. Once as many are left, they are equal.
                while b < stop and end - e > stop - b:
                    if g.target[e] == g.target[b]:
                        there = min(there, ups[b] + downs[e])
                        ups[b] = min(ups[b], there + ups[e])
                        if downs != ups:
                            back = min(back, downs[b] + ups[e])
                            downs[b] = min(downs[b], back + downs[e])
                        b += 1
                    e += 1
                ups[a] = _relax_through(ups + e, downs + e, there, ups + b, stop - b)
                if downs != ups:
                    downs[a] = _relax_through(downs + e, ups + e, back, downs + b, stop - b)
                poll_interrupt(&steps, 2 + end - g.start[head])


def unsplit_halves(Csr upward, const node_t[::1] order):
    """The halves of arcs that are not yet shortcuts: ~(the lower node), and the upper node."""
    cdef CsrView g = upward.rows
    table = empty((upward.arcs, 2), int32)
    cdef Halves* halves = <Halves*>data_of(table)
    cdef int64_t steps = 0
    cdef node_t v
    cdef arc_t a
    with nogil:
        for v in range(g.n):
            for a in range(g.start[v], g.start[v + 1]):
                halves[a].down, halves[a].up = ~order[v], order[g.target[a]]
            poll_interrupt(&steps, 1 + g.start[v + 1] - g.start[v])
    return table


def needed_arcs(Csr upward, const double[::1] lengths, const double[::1] distances):
    """The graph of the arcs that are shortest paths, and the index that each had in `upward`."""
    cdef CsrView g = upward.rows
    cdef int64_t steps = 0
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
            poll_interrupt(&steps, 1 + g.start[v + 1] - g.start[v])
    cdef Csr needed = Csr(starts, empty(used, int32), empty(used))
    with nogil:
        for a in range(used):
            (<node_t*>needed.rows.target)[a] = g.target[index[a]]
            (<double*>needed.rows.weight)[a] = lengths[index[a]]
            poll_interrupt(&steps, 1)
    return needed, indices[:used].copy()
