"""Adjacency arrays (compressed sparse rows), the form in which kernels take a graph.

Transposing (a counting sort) and renumbering take O(n + m) time.
"""

cimport cython

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.counting_sort cimport count_key, next_index, sum_counts

from numpy import empty, float64, int32, zeros


@cython.final
cdef class Csr:
    """An immutable graph: contiguous int32 `start` and `target`, and float64 `weight` or None."""

    def __init__(self, start, target, weight=None):
        if start.itemsize != sizeof(arc_t) or target.itemsize != sizeof(node_t):
            raise TypeError("adjacency arrays hold 32-bit integers")
        self.start, self.target, self.weight = start, target, weight
        self.n, self.arcs = len(start) - 1, len(target)
        self.rows.n = self.n
        self.rows.start = <arc_t*>data_of(start)
        self.rows.target = <node_t*>data_of(target)
        self.rows.weight = NULL if weight is None else <double*>data_of(weight)

    def __reduce__(self):
        return Csr, (self.start, self.target, self.weight)

    def with_weight(self, weight):
        """The same arcs with other weights, or with none."""
        return Csr(self.start, self.target, weight)

    def sources(self):
        """The node that each arc leaves."""
        result = empty(self.arcs, int32)
        cdef node_t* source = <node_t*>data_of(result)
        cdef node_t v
        cdef arc_t a
        for v in range(self.rows.n):
            for a in range(self.rows.start[v], self.rows.start[v + 1]):
                source[a] = v
        return result

    def transposed(self):
        """Every arc reversed. Rows come out sorted by node."""
        cdef CsrView g = self.rows
        cdef Csr result = self._blank()
        cdef arc_t* start = <arc_t*>result.rows.start
        cdef node_t v
        cdef arc_t a, index
        with nogil:
            for a in range(g.start[g.n]):
                count_key(start, g.target[a])
            sum_counts(start, g.n)
            for v in range(g.n):
                for a in range(g.start[v], g.start[v + 1]):
                    index = next_index(start, g.target[a])
                    (<node_t*>result.rows.target)[index] = v
                    if g.weight:
                        (<double*>result.rows.weight)[index] = g.weight[a]
        return result

    def renumbered(self, const node_t[::1] order):
        """The graph whose node i is this one's ``order[i]``. Each row keeps its order."""
        cdef CsrView g = self.rows
        cdef Csr result = self._blank()
        cdef Arena arena = Arena()
        cdef node_t* number = <node_t*>arena.empty(g.n, sizeof(node_t))
        cdef node_t v
        cdef arc_t a, index = 0
        with nogil:
            for v in range(g.n):
                number[order[v]] = v
            for v in range(g.n):
                for a in range(g.start[order[v]], g.start[order[v] + 1]):
                    (<node_t*>result.rows.target)[index] = number[g.target[a]]
                    if g.weight:
                        (<double*>result.rows.weight)[index] = g.weight[a]
                    index += 1
                (<arc_t*>result.rows.start)[v + 1] = index
        return result

    def _blank(self):
        weight = None if self.weight is None else empty(self.arcs, float64)
        start = zeros(self.n + 2, int32)  # A counting sort needs one entry beyond the end.
        return Csr(start[:self.n + 1], empty(self.arcs, int32), weight)
