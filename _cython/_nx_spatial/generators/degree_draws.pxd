# Draws a node in proportion to its degree, as networkx's `discrete_sequence` does: the node whose
# stretch of the cumulative distribution holds the draw. A guide table replaces the binary search.
from libc.stdint cimport int64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.random_stream cimport RandomStream, draw_random
from _nx_spatial.base.typedefs cimport node_t


cdef struct Lottery:
    node_t n
    double cells   # a power of two, so that multiplying by it is exact
    double* upto   # the share of the degrees up to and including each node's
    node_t* guide  # for each cell of [0, 1), the first node that a draw in it can give


cdef inline int set_up_lottery(
    Lottery* lottery, const int64_t* degree, node_t n, Arena arena
) except -1:
    """The degrees must not all be zero."""
    cdef Py_ssize_t cell, cells = 1
    cdef node_t v
    cdef double total = 0
    while cells < 2 * <int64_t>n:
        cells *= 2
    lottery.n, lottery.cells = n, cells
    lottery.upto = <double*>arena.empty(n, sizeof(double))
    lottery.guide = <node_t*>arena.empty(cells, sizeof(node_t))
    for v in range(n):
        total += degree[v]
        lottery.upto[v] = total
    for v in range(n):
        lottery.upto[v] /= total
    v = 0
    for cell in range(cells):
        while lottery.upto[v] * cells < cell:
            v += 1
        lottery.guide[cell] = v
    return 0


cdef inline node_t draw_node(const Lottery* lottery, RandomStream stream) except -1:
    cdef double draw = draw_random(stream)
    if draw == 0:  # networkx arrives at the place -1.
        return lottery.n - 1
    cdef node_t v = lottery.guide[<Py_ssize_t>(draw * lottery.cells)]
    v += lottery.upto[v] < draw
    while lottery.upto[v] < draw:
        v += 1
    return v
