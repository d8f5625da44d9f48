"""Rows of a distance matrix by one Dijkstra search each, in O(m log m) time for a row.

A search stops at the cutoff, or when it has settled the nodes of every target. Sources and targets
are places, as hierarchy/pair_search.pyx describes them.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int64_t
from libc.string cimport memcpy

from _nx_spatial.base.arena cimport Arena, with_capacity
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView
from _nx_spatial.graph.csr_dijkstra cimport Dijkstra, new_dijkstra, offer, reset, settle_next

from numpy import empty, int32


@cython.final
cdef class DijkstraRows:
    """One thread's searches. A node's row in `arrivals` lists the targets that it leads to."""

    cdef Csr graph, sources, arrivals
    cdef Arena arena
    cdef Dijkstra search
    cdef double cutoff
    cdef node_t arrival_nodes
    cdef double* lengths       # The current row, by target.
    cdef node_t* reached       # The targets whose length is finite.
    cdef node_t reached_count
    cdef node_t* found_columns
    cdef double* found_lengths
    cdef Py_ssize_t column_capacity, length_capacity
    cdef int64_t steps
    cdef readonly int64_t scanned  # The nodes and arcs of all searches so far.

    def __init__(self, Csr graph, Csr sources, Csr arrivals, node_t targets, double cutoff):
        cdef node_t v
        self.graph, self.sources, self.arrivals = graph, sources, arrivals
        self.cutoff, self.arena = cutoff, Arena()
        new_dijkstra(&self.search, self.arena, graph.n, graph.arcs + sources.arcs)
        self.lengths = <double*>self.arena.empty(targets, sizeof(double))
        self.reached = <node_t*>self.arena.empty(targets, sizeof(node_t))
        for v in range(targets):
            self.lengths[v] = INFINITY
        for v in range(arrivals.rows.n):
            self.arrival_nodes += arrivals.rows.start[v] < arrivals.rows.start[v + 1]

    cdef int _search(self, node_t source) except -1 nogil:
        cdef CsrView g = self.graph.rows, sources = self.sources.rows, ends = self.arrivals.rows
        cdef Dijkstra* search = &self.search
        cdef node_t v, target, left = self.arrival_nodes
        cdef double length, cutoff = self.cutoff
        cdef arc_t a
        for target in self.reached[:self.reached_count]:
            self.lengths[target] = INFINITY
        self.reached_count = 0
        reset(search)
        for a in range(sources.start[source], sources.start[source + 1]):
            offer(search, sources.target[a], sources.weight[a], -1)
        v = settle_next(search)
        while v >= 0 and left:
            left -= ends.start[v] < ends.start[v + 1]
            for a in range(ends.start[v], ends.start[v + 1]):
                target, length = ends.target[a], search.distance[v] + ends.weight[a]
                if length <= cutoff and length < self.lengths[target]:
                    if self.lengths[target] == INFINITY:
                        self.reached[self.reached_count] = target
                        self.reached_count += 1
                    self.lengths[target] = length
            for a in range(g.start[v], g.start[v + 1]):
                length = search.distance[v] + g.weight[a]
                if length <= cutoff:
                    offer(search, g.target[a], length, a)
            self.scanned += 1 + g.start[v + 1] - g.start[v]
            poll_interrupt(&self.steps, 8 + 2 * <int64_t>(g.start[v + 1] - g.start[v]))
            v = settle_next(search)
        return 0

    def fill(self, double[:, :] matrix, rows):
        """Fill a range of the rows of a dense matrix."""
        cdef node_t row, column, first = rows.start, stop = rows.stop
        with nogil:
            for row in range(first, stop):
                self._search(row)
                for column in range(matrix.shape[1]):
                    matrix[row, column] = self.lengths[column]
                poll_interrupt(&self.steps, matrix.shape[1])

    def within(self, const node_t[::1] rows):
        """The entries of some rows: how many each has, their columns and their lengths."""
        counts = empty(rows.shape[0], int32)
        cdef node_t* count = <node_t*>data_of(counts)
        cdef Py_ssize_t i, used = 0
        cdef node_t target
        with nogil:
            for i in range(rows.shape[0]):
                self._search(rows[i])
                count[i] = self.reached_count
                self.found_columns = <node_t*>with_capacity(
                    self.arena, self.found_columns, used, &self.column_capacity, used + count[i],
                    sizeof(node_t)
                )
                self.found_lengths = <double*>with_capacity(
                    self.arena, self.found_lengths, used, &self.length_capacity, used + count[i],
                    sizeof(double)
                )
                for target in self.reached[:count[i]]:
                    self.found_columns[used] = target
                    self.found_lengths[used] = self.lengths[target]
                    used += 1
        columns, lengths = empty(used, int32), empty(used)
        if used:
            memcpy(data_of(columns), self.found_columns, used * sizeof(node_t))
            memcpy(data_of(lengths), self.found_lengths, used * sizeof(double))
        return counts, columns, lengths
