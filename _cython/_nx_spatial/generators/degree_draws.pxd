# Inversion sampling with a guide table (Chen and Asau, 1974): a node in proportion to its degree,
# as networkx's `discrete_sequence` draws it. Setup takes O(n) time, and a draw expected O(1).
from libc.stdint cimport int64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.random_stream cimport RandomStream, draw_random
from _nx_spatial.base.typedefs cimport node_t


cdef struct GuideTable:
    node_t n
    double cells   # a power of two, so that multiplying by it is exact
    double* cumulative   # the share of the degrees up to and including each node's
    node_t* guide  # for each cell of [0, 1), the first node that a draw in it can give


cdef inline int build_guide_table(
    GuideTable* table, const int64_t* degree, node_t n, Arena arena
) except -1:
    """The degrees must not all be zero."""
    cdef Py_ssize_t cell, cells = 1
    cdef node_t v
    cdef double total = 0
    while cells < 2 * <int64_t>n:
        cells *= 2
    table.n, table.cells = n, cells
    table.cumulative = <double*>arena.empty(n, sizeof(double))
    table.guide = <node_t*>arena.empty(cells, sizeof(node_t))
    for v in range(n):
        total += degree[v]
        table.cumulative[v] = total
    for v in range(n):
        table.cumulative[v] /= total
    v = 0
    for cell in range(cells):
        while table.cumulative[v] * cells < cell:
            v += 1
        table.guide[cell] = v
    return 0


cdef inline node_t draw_node(const GuideTable* table, RandomStream stream) except -1:
    cdef double draw = draw_random(stream)
    if draw == 0:  # networkx arrives at the index -1.
        return table.n - 1
    cdef node_t v = table.guide[<Py_ssize_t>(draw * table.cells)]
    v += table.cumulative[v] < draw
    while table.cumulative[v] < draw:
        v += 1
    return v
