"""Independent edges of unequal probabilities: stochastic block models and Chung-Lu graphs.

Both jump over absent pairs by geometric draws, which are networkx's. With k blocks, a block model
takes O(k^2 + n + m) time, or O(n^2) where every pair is tried. Chung-Lu takes O(n + m).

Holland, Laskey and Leinhardt, "Stochastic blockmodels: first steps", 1983.
Miller and Hagberg, "Efficient generation of networks with given expected degrees", 2011.
"""

from libc.math cimport floor, log
from libc.stdint cimport int64_t

from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.edge_buffer cimport EdgeBuffer, add_edge
from _nx_spatial.base.random_stream cimport (
    RandomStream, draw_random, draw_randoms, poll_interrupt_with_gil
)
from _nx_spatial.base.typedefs cimport node_t

cdef enum:
    BATCH = 512  # draws that are made at once
    DRAW_STEPS = 16  # the work of one jump, for `poll_interrupt`

cdef enum Shape:
    RECTANGLE
    OFF_DIAGONAL  # a square without its diagonal
    TRIANGLE  # the pairs above the diagonal, and then perhaps the diagonal

cdef struct Pairs:  # of two blocks, numbered row by row
    Shape shape
    int64_t count, first_tail, first_head, width
    int64_t row, row_start  # how far a triangle has been read


cdef inline int64_t draw_gap(RandomStream stream, double log_miss, int64_t most) except -1:
    """The failures before a success, up to `most`. `log_miss` is the log of a failure's chance."""
    cdef double draw = draw_random(stream)
    if draw == 0:
        raise ValueError("the seed drew 0, which has no logarithm")
    if log_miss == 0:
        raise ZeroDivisionError("a probability p is too small: 1 - p rounds to 1")
    cdef double gap = floor(log(draw) / log_miss)
    return <int64_t>gap if gap < most else most


cdef Pairs pairs_of(
    const node_t* start, Py_ssize_t i, Py_ssize_t j, bint directed, bint loops
) noexcept:
    cdef int64_t height = start[i + 1] - start[i], width = start[j + 1] - start[j]
    cdef Pairs pairs = Pairs(RECTANGLE, height * width, start[i], start[j], width, 0, 0)
    if i == j and not directed:
        pairs.shape, pairs.count = TRIANGLE, width * (width - 1) // 2 + width * loops
    elif i == j and not loops:
        pairs.shape, pairs.count, pairs.width = OFF_DIAGONAL, width * (width - 1), width - 1
    return pairs


cdef inline int add_pair(EdgeBuffer edges, Pairs* pairs, int64_t index) except -1:
    """Add the pair of this number, which is higher than the last."""
    cdef int64_t row, column
    if pairs.shape != TRIANGLE:
        row, column = index // pairs.width, index % pairs.width
        column += pairs.shape == OFF_DIAGONAL and column >= row
        return add_edge(edges, pairs.first_tail + row, pairs.first_head + column)
    while pairs.row < pairs.width and index - pairs.row_start >= pairs.width - 1 - pairs.row:
        pairs.row_start += pairs.width - 1 - pairs.row
        pairs.row += 1
    row, column = pairs.row, index - pairs.row_start
    if row == pairs.width:
        return add_edge(edges, pairs.first_tail + column, pairs.first_head + column)
    return add_edge(edges, pairs.first_tail + row, pairs.first_head + row + 1 + column)


cdef int try_each(
    RandomStream stream, EdgeBuffer edges, Pairs* pairs, double p, int64_t* steps
) except -1:
    cdef double draws[BATCH]
    cdef int64_t i, count, first = 0
    while first < pairs.count:
        count = min(pairs.count - first, <int64_t>BATCH)
        draw_randoms(stream, draws, count)
        for i in range(count):
            if draws[i] < p:
                add_pair(edges, pairs, first + i)
        first += count
        poll_interrupt_with_gil(steps, 2 * count)
    return 0


cdef int jump_through(
    RandomStream stream, EdgeBuffer edges, Pairs* pairs, double p, int64_t* steps
) except -1:
    cdef int64_t index = 0
    cdef double log_miss = log(1 - p)
    while True:
        if p != 1:
            index += draw_gap(stream, log_miss, pairs.count)
        if index >= pairs.count:
            return 0
        add_pair(edges, pairs, index)
        index += 1
        poll_interrupt_with_gil(steps, DRAW_STEPS)


def block_edges(
    RandomStream stream, starts, chances, bint planted, bint directed, bint loops, bint sparse,
    bint dense_inside
):
    """The edges of a block model, where block i has the nodes from ``starts[i]`` to the next start.

    `chances` has a double for each pair of blocks, row by row; or with `planted`, one for all pairs
    inside blocks and one for the rest. Unless the model is `sparse`, every pair has its own draw.
    With `dense_inside`, so do the pairs inside blocks, and one jump is then drawn in vain.
    """
    cdef const node_t* start = <node_t*>data_of(starts)
    cdef const double* chance = <double*>data_of(chances)
    cdef EdgeBuffer edges = EdgeBuffer()
    cdef Py_ssize_t i, j, k = len(starts) - 1
    cdef int64_t steps = 0
    cdef Pairs pairs
    cdef double p
    for i in range(k):
        for j in range(0 if directed else i, k):
            p = chance[<Py_ssize_t>(i != j) if planted else i * k + j]
            pairs = pairs_of(start, i, j, directed, loops)
            if not sparse or (dense_inside and i == j):
                try_each(stream, edges, &pairs, p, &steps)
                pairs.count = 0
            if sparse and p > 0:
                jump_through(stream, edges, &pairs, p, &steps)
            poll_interrupt_with_gil(&steps, DRAW_STEPS)
    return edges.arrays()


cdef inline double capped(double chance) noexcept:
    return 1 if chance > 1 else chance


def chung_lu_edges(RandomStream stream, weights, order, double scale, bint loops):
    """Link u and v with a probability of `scale` times the product of their weights.

    `weights` are doubles in descending order, and `order` has the node of each.
    """
    cdef const double* weight = <double*>data_of(weights)
    cdef const node_t* node = <node_t*>data_of(order)
    cdef EdgeBuffer edges = EdgeBuffer()
    cdef int64_t u, v, steps = 0, n = len(order)
    cdef double share, bound, chance
    for u in range(n if loops else n - 1):
        v = u if loops else u + 1
        share = weight[u] * scale
        bound = capped(weight[v] * share)
        while v < n and bound > 0:
            poll_interrupt_with_gil(&steps, 2 * DRAW_STEPS)
            if bound != 1:
                v += draw_gap(stream, log(1 - bound), n)
                if v >= n:
                    break
            chance = capped(weight[v] * share)
            if draw_random(stream) < chance / bound:
                add_edge(edges, node[u], node[v])
            v, bound = v + 1, chance
    return edges.arrays()
