"""The underlying simple undirected graph, and its orientation by degree, in O(n + m) time."""

from libc.math cimport isnan

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.typedefs cimport MAX_INDEX, arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView

from numpy import empty, int32, zeros


cdef class _CsrBuilder:
    """Collects rows of at most `most` arcs in all."""

    cdef object starts, targets, weights
    cdef arc_t* start
    cdef node_t* target
    cdef double* weight

    def __init__(self, node_t n, Py_ssize_t most, bint weighted):
        if most >= MAX_INDEX:
            raise OverflowError(f"a graph can have at most {MAX_INDEX - 1:,} arcs")
        self.starts, self.targets = zeros(n + 1, int32), empty(most + 1, int32)
        self.start, self.target = <arc_t*>data_of(self.starts), <node_t*>data_of(self.targets)
        if weighted:
            self.weights = empty(most + 1)
            self.weight = <double*>data_of(self.weights)

    cdef Csr finished(self, arc_t count):
        weights = None if self.weights is None else self.weights[:count]
        return Csr(self.starts, self.targets[:count], weights)


def without_loops(Csr csr):
    """The graph without its loops, which is `csr` itself if it has none."""
    cdef CsrView g = csr.rows
    cdef node_t v
    cdef arc_t a, count = 0
    for v in range(g.n):
        for a in range(g.start[v], g.start[v + 1]):
            count += g.target[a] != v
    if count == csr.arcs:
        return csr
    cdef _CsrBuilder out = _CsrBuilder(g.n, count, g.weight != NULL)
    count = 0
    for v in range(g.n):
        for a in range(g.start[v], g.start[v + 1]):
            out.target[count] = g.target[a]
            if g.weight:
                out.weight[count] = g.weight[a]
            count += g.target[a] != v
        out.start[v + 1] = count
    return out.finished(count)


def symmetrized(Csr csr, bint add=False):
    """Both directions of every arc but loops. Successors lead each row, in their order.

    Two opposite arcs get the lesser of their weights, or with `add` the sum.
    """
    cdef Csr transposed = csr.transposed()
    cdef CsrView g = csr.rows, back = transposed.rows
    cdef _CsrBuilder out = _CsrBuilder(g.n, 2 * csr.arcs, g.weight != NULL)
    cdef Arena arena = Arena()
    cdef arc_t* after = <arc_t*>arena.zeros(g.n, sizeof(arc_t))  # a neighbor's last index + 1
    cdef node_t u, v
    cdef arc_t a, count = 0
    cdef double* merged
    for v in range(g.n):
        for a in range(g.start[v], g.start[v + 1]):
            if g.target[a] != v:
                out.target[count] = g.target[a]
                if g.weight:
                    out.weight[count] = g.weight[a]
                count += 1
                after[g.target[a]] = count
        for a in range(back.start[v], back.start[v + 1]):
            u = back.target[a]
            if after[u] > out.start[v]:
                if g.weight:
                    merged = &out.weight[after[u] - 1]
                    if add:
                        merged[0] += back.weight[a]
                    elif back.weight[a] < merged[0] or isnan(back.weight[a]):
                        merged[0] = back.weight[a]
            elif u != v:
                out.target[count] = u
                if g.weight:
                    out.weight[count] = back.weight[a]
                count += 1
        out.start[v + 1] = count
    return out.finished(count)


def oriented_by_degree(Csr csr):
    """Each edge of a simple undirected graph once, as an arc from its end of higher degree."""
    cdef CsrView g = csr.rows
    cdef _CsrBuilder out = _CsrBuilder(g.n, csr.arcs, g.weight != NULL)
    cdef node_t u, v
    cdef arc_t a, degree, count = 0
    for v in range(g.n):
        degree = g.start[v + 1] - g.start[v]
        for a in range(g.start[v], g.start[v + 1]):
            u = out.target[count] = g.target[a]
            if g.weight:
                out.weight[count] = g.weight[a]
            count += g.start[u + 1] - g.start[u] < degree + (u < v)
        out.start[v + 1] = count
    return out.finished(count)


def sum_at_ends(Csr edges, values):
    """For each node, the sum of `values` over the arcs that leave or enter it."""
    cdef CsrView g = edges.rows
    result = zeros(g.n)
    cdef double* total = <double*>data_of(result)
    cdef const double* value = <double*>data_of(values)
    cdef double leaving
    cdef node_t v
    cdef arc_t a
    for v in range(g.n):
        leaving = 0
        for a in range(g.start[v], g.start[v + 1]):
            leaving += value[a]
            total[g.target[a]] += value[a]
        total[v] += leaving
    return result


def on_both_arcs(Csr csr, Csr edges, values):
    """The value of each arc of `csr`, given those of ``edges = oriented_by_degree(csr)``."""
    cdef Csr both = symmetrized(edges.with_weight(values))
    cdef CsrView g = csr.rows, known = both.rows
    result = empty(csr.arcs)
    cdef double* out = <double*>data_of(result)
    cdef Arena arena = Arena()
    cdef double* toward = <double*>arena.empty(g.n, sizeof(double))
    cdef node_t v
    cdef arc_t a
    for v in range(g.n):
        for a in range(known.start[v], known.start[v + 1]):
            toward[known.target[a]] = known.weight[a]
        for a in range(g.start[v], g.start[v + 1]):
            out[a] = toward[g.target[a]]
    return result
