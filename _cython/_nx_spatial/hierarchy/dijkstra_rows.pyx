"""Rows of a distance matrix by one Dijkstra search each, in O(m log m) time for a row.

A search stops at the cutoff, or when it has settled the nodes of every target. Sources and targets
are places, as hierarchy/pair_search.pyx describes them.

Within a cutoff, and where most nodes are targets, buckets of distances take the place of the heap
(Dial, 1969). A node that is improved within its bucket is scanned again, so the lengths are the
same to the last bit. If that happens often, the search starts over with the heap. Buckets reach the
targets in another order, so they are used only if the caller accepts `any_order`.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t
from libc.string cimport memcpy, memset

from _nx_spatial.base.arena cimport Arena, with_capacity
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.bits cimport prefetch
from _nx_spatial.base.heap cimport Entry
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView
from _nx_spatial.graph.csr_dijkstra cimport Dijkstra, new_dijkstra, offer, reset, settle_next

from numpy import empty, int32


cdef enum:
    MOST_BUCKETS = 4096
    BUCKETS_PER_ARC = 4  # in the length of an average arc


@cython.final
cdef class DijkstraRows:
    """One thread's searches. A node's row in `arrivals` lists the targets that it leads to."""

    cdef Csr graph, sources, arrivals
    cdef Arena arena
    cdef Dijkstra search
    cdef double cutoff
    cdef node_t arrival_nodes
    cdef int32_t buckets       # 0 if only the heap is used.
    cdef int32_t last_entry[MOST_BUCKETS + 1]  # An entry's `tie` is the one before it, or -1.
    cdef double* lengths       # The current row, by target.
    cdef node_t* reached       # The targets whose length is finite.
    cdef node_t reached_count
    cdef node_t* found_columns
    cdef double* found_lengths
    cdef Py_ssize_t column_capacity, length_capacity
    cdef int64_t steps
    cdef readonly int64_t scanned  # The nodes and arcs of all searches so far.

    def __init__(
        self, Csr graph, Csr sources, Csr arrivals, node_t targets, double cutoff, bint any_order
    ):
        cdef node_t v
        cdef double length, total = 0
        self.graph, self.sources, self.arrivals = graph, sources, arrivals
        self.cutoff, self.arena = cutoff, Arena()
        # A search by buckets writes one node beyond those that it has reached.
        new_dijkstra(&self.search, self.arena, graph.n + 1, graph.arcs + sources.arcs)
        self.lengths = <double*>self.arena.empty(targets, sizeof(double))
        self.reached = <node_t*>self.arena.empty(targets, sizeof(node_t))
        for v in range(targets):
            self.lengths[v] = INFINITY
        for v in range(arrivals.rows.n):
            self.arrival_nodes += arrivals.rows.start[v] < arrivals.rows.start[v + 1]
        if any_order and 1e-300 < cutoff < INFINITY and 2 * <int64_t>self.arrival_nodes > graph.n:
            for length in graph.rows.weight[:graph.arcs]:
                total += min(length / cutoff, 1)
            if BUCKETS_PER_ARC * <double>graph.arcs < MOST_BUCKETS * total:
                self.buckets = <int32_t>(BUCKETS_PER_ARC * <double>graph.arcs / total)

    cdef inline void _arrive(self, node_t v) noexcept nogil:
        """Give the targets that v leads to their lengths by way of it."""
        cdef const CsrView* ends = &self.arrivals.rows
        cdef node_t target
        cdef double length
        cdef arc_t a
        for a in range(ends.start[v], ends.start[v + 1]):
            target, length = ends.target[a], self.search.distance[v] + ends.weight[a]
            if length <= self.cutoff and length < self.lengths[target]:
                if self.lengths[target] == INFINITY:
                    self.reached[self.reached_count] = target
                    self.reached_count += 1
                self.lengths[target] = length

    cdef bint _search_by_buckets(self, node_t source) except -1 nogil:
        """Find the distances within the cutoff. Returns False if it gives up."""
        cdef CsrView g = self.graph.rows, row = self.sources.rows  # The source's row comes first.
        cdef double* distance = self.search.distance
        cdef node_t* reached = self.search.reached
        cdef Entry* entries = self.search.heap.entries
        cdef int32_t* last = self.last_entry
        cdef int32_t current = 0, used = 0, bucket, better
        cdef int64_t scanned = 0, arcs = self.graph.arcs
        cdef double cutoff = self.cutoff, scale = self.buckets / cutoff, length, known
        cdef Entry entry = Entry(0, -1, source)
        cdef node_t v, count = 0
        cdef arc_t a, first, stop
        memset(last, 0xFF, (self.buckets + 1) * sizeof(int32_t))
        while current <= self.buckets:
            first, stop = row.start[entry.node], row.start[entry.node + 1]
            scanned += 1 + stop - first
            if used + <int64_t>(stop - first) > arcs:  # There is no room for the entries.
                break
            if used > 2 * <int64_t>count + 64 or scanned > 2 * (arcs + g.n):
                break
            for a in range(first, stop):  # It has no branch, which would often be mispredicted.
                v, length = row.target[a], entry.key + row.weight[a]
                known = distance[v]
                prefetch(g.target + g.start[v])
                prefetch(g.weight + g.start[v])
                better = (length < known) & (length <= cutoff)
                bucket = <int32_t>(min(length, cutoff) * scale)
                entries[used] = Entry(length, last[bucket], v)
                last[bucket] += (used - last[bucket]) & -better
                used += better
                reached[count] = v
                count += better & (known == INFINITY)
                distance[v] = min(known, length if length <= cutoff else INFINITY)
            row, self.search.reached_count = g, count
            poll_interrupt(&self.steps, 8 + 2 * <int64_t>(stop - first))
            while current <= self.buckets:
                if last[current] < 0:
                    current += 1
                    continue
                entry = entries[last[current]]
                last[current] = entry.tie
                if entry.key == distance[entry.node]:
                    break
        self.steps += self.buckets
        if current <= self.buckets:
            return False
        self.scanned += scanned
        return True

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
        if self.buckets and self._search_by_buckets(source):
            for v in search.reached[:search.reached_count]:
                self._arrive(v)
            return poll_interrupt(&self.steps, self.reached_count)
        reset(search)
        for a in range(sources.start[source], sources.start[source + 1]):
            offer(search, sources.target[a], sources.weight[a], -1)
        v = settle_next(search)
        while v >= 0 and left:
            left -= ends.start[v] < ends.start[v + 1]
            self._arrive(v)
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
