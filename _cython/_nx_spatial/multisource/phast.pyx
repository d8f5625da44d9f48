# build: per-cpu
"""PHAST: totals of weighted distances, from 16 sources at a time with SIMD.

Delling et al., "PHAST: Hardware-accelerated shortest path trees" (2011). On a hierarchy from
contraction.pyx, a batch takes one pass up, a search of the core and one pass down: O(n + m) time
in the hierarchy, plus O(c log c) in the c arcs of the core. Those distances are summed in another
order than Dijkstra's, so they may differ in the last bits. Without a hierarchy the whole graph is
the core, and the distances are exactly Dijkstra's.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport uint8_t
from libc.string cimport memcpy

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.simd cimport (
    WIDTH, vadd, vdiv, vec, vfill, vkeep, vless, vmask, vmax, vmin, vstore
)
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView
from _nx_spatial.multisource.matrix_rows cimport write_rows
from _nx_spatial.multisource.simd_arrays cimport (
    LANES, VECTORS, fill_lanes, lanes_of, load_at, load_part, store_part
)
from _nx_spatial.multisource.simd_dijkstra cimport (
    SimdDijkstra, clear_search, run_search, search_from, setup_search, start_from
)
from _nx_spatial.multisource.totals cimport DistanceTotals

from numpy import empty

BATCH = LANES

cdef struct SimdTotals:
    vec[VECTORS] reached
    vec[VECTORS] total
    vec[VECTORS] reciprocal
    vec[VECTORS] farthest


cdef inline void add_node(SimdTotals* sums, const double* lanes, bint reciprocals) noexcept nogil:
    cdef vec distance, finite
    cdef vmask found
    cdef int k
    for k in range(VECTORS):
        distance = load_part(lanes, k)
        found = vless(distance, vfill(INFINITY))
        finite = vkeep(found, distance)
        sums.reached[k] = vadd(sums.reached[k], vkeep(found, vfill(1)))
        sums.total[k] = vadd(sums.total[k], finite)
        sums.farthest[k] = vmax(sums.farthest[k], finite)
        if reciprocals:
            sums.reciprocal[k] = vadd(
                sums.reciprocal[k], vkeep(vless(vfill(0), distance), vdiv(vfill(1), distance))
            )


@cython.final
cdef class Phast:
    """One thread's searches of `core`, or of the hierarchy that it makes with `up` and `down`.

    Only nodes in `counted`, if given, enter the totals.
    """

    cdef Csr core, up, down
    cdef object counted
    cdef const uint8_t* mask
    cdef bint reciprocals
    cdef Arena arena
    cdef SimdDijkstra search
    cdef uint8_t* climbed

    def __init__(self, Csr core, Csr up, Csr down, counted, bint reciprocals):
        self.core, self.up, self.down = core, up, down
        self.counted, self.reciprocals, self.arena = counted, reciprocals, Arena()
        self.mask = NULL if counted is None else <uint8_t*>data_of(counted)
        # The search holds the distances of eliminated nodes too, though it never visits them.
        cdef CsrView rows = core.rows
        if up is not None:
            rows.n = up.rows.n
            self.climbed = <uint8_t*>self.arena.zeros(rows.n, 1)
        with nogil:
            setup_search(&self.search, rows, self.arena)

    def by_source(self, const node_t[::1] sources):
        """The totals of each source. It is fastest if consecutive sources are close together."""
        table = empty((sources.shape[0], 4))
        cdef DistanceTotals* totals = <DistanceTotals*>data_of(table)
        cdef Py_ssize_t done = 0
        cdef int count
        with nogil:
            while done < sources.shape[0]:
                count = min(LANES, sources.shape[0] - done)
                self._batch(&sources[done], count, totals + done)
                done += count
        return table

    def distances(self, const node_t[::1] sources, double[::1] lanes):
        """Fill `lanes` with the distances from at most `BATCH` sources, node by node."""
        cdef DistanceTotals[LANES] totals
        with nogil:
            self._batch(&sources[0], sources.shape[0], totals)
            memcpy(&lanes[0], self.search.distance, lanes.shape[0] * sizeof(double))

    def fill(self, matrix, const node_t[::1] rows, const node_t[::1] index):
        """Fill at most `BATCH` rows of the matrix, whose node v is this graph's ``index[v]``."""
        cdef double* cells = <double*>data_of(matrix)
        cdef node_t[LANES] sources
        cdef DistanceTotals[LANES] totals
        cdef int k, count = rows.shape[0]
        for k in range(count):
            sources[k] = index[rows[k]]
        with nogil:
            self._batch(sources, count, totals)
            write_rows(
                cells, index.shape[0], &rows[0], count, self.search.distance, LANES, &index[0]
            )

    cdef int _batch(self, const node_t* sources, int count, DistanceTotals* totals) except -1 nogil:
        cdef SimdDijkstra* search = &self.search
        cdef const uint8_t* mask = self.mask
        cdef bint reciprocals = self.reciprocals
        cdef SimdTotals sums
        cdef CsrView down
        cdef vec[VECTORS] best
        cdef vec weight
        cdef double[4][LANES] columns
        cdef double* distance = search.distance
        cdef double* lanes
        cdef node_t i, v
        cdef arc_t a
        cdef int k
        for k in range(VECTORS):
            sums.reached[k] = sums.total[k] = sums.reciprocal[k] = sums.farthest[k] = vfill(0)

        if self.up is None:
            search_from(search, sources, count, self.arena)
        else:
            self._climb(sources, count)
            run_search(search, self.arena)
        for i in range(search.count):
            v = search.reached[i]
            if mask == NULL or mask[v]:
                add_node(&sums, lanes_of(search.distance, v), reciprocals)

        if self.up is not None:
            down = self.down.rows
            for v in range(self.core.rows.n, down.n):
                lanes = lanes_of(distance, v)
                for k in range(VECTORS):
                    best[k] = load_part(lanes, k) if self.climbed[v] else vfill(INFINITY)
                self.climbed[v] = False
                for a in range(down.start[v], down.start[v + 1]):
                    weight = vfill(down.weight[a])
                    for k in range(VECTORS):
                        best[k] = vmin(best[k], vadd(weight, load_at(distance, down.target[a], k)))
                for k in range(VECTORS):
                    store_part(lanes, k, best[k])
                if mask == NULL or mask[v]:
                    add_node(&sums, lanes, reciprocals)
            poll_interrupt(&search.steps, down.n + <Py_ssize_t>down.start[down.n])

        for k in range(VECTORS):
            vstore(&columns[0][k * WIDTH], sums.reached[k])
            vstore(&columns[1][k * WIDTH], sums.total[k])
            vstore(&columns[2][k * WIDTH], sums.reciprocal[k])
            vstore(&columns[3][k * WIDTH], sums.farthest[k])
        for k in range(count):
            totals[k].reached, totals[k].total = columns[0][k], columns[1][k]
            totals[k].reciprocal, totals[k].farthest = columns[2][k], columns[3][k]
        return 0

    cdef inline double* _enter(self, node_t v) noexcept nogil:
        if not self.climbed[v]:
            self.climbed[v] = True
            fill_lanes(lanes_of(self.search.distance, v), INFINITY)
        return lanes_of(self.search.distance, v)

    cdef void _climb(self, const node_t* sources, int count) noexcept nogil:
        """Carry the sources' distances up to the core, and start its search there."""
        cdef CsrView up = self.up.rows
        cdef double* here
        cdef double* there
        cdef double nearest
        cdef node_t v, top = 0
        cdef arc_t a
        cdef int k
        clear_search(&self.search)
        for k in range(count):
            self._enter(sources[k])[k] = 0
            top = max(top, sources[k])
        for v in range(top, -1, -1):
            if not self.climbed[v]:
                continue
            here = lanes_of(self.search.distance, v)
            if v < self.core.rows.n:
                self.climbed[v] = False
                nearest = INFINITY
                for k in range(LANES):
                    nearest = min(nearest, here[k])
                start_from(&self.search, v, nearest)
            for a in range(up.start[v], up.start[v + 1]):
                there = self._enter(up.target[a])
                for k in range(VECTORS):
                    store_part(there, k, vmin(
                        load_part(there, k), vadd(load_part(here, k), vfill(up.weight[a]))
                    ))
