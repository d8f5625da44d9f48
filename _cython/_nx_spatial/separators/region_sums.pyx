# build: per-cpu
"""Totals of distances, and betweenness, over the pairs of nodes that a region's separator parts.

The nodes of both parts are labeled with their distances to the first part's boundary, and
min_plus.pxd sums over the pairs. Betweenness then runs the same steps backward. A path is counted
once: at the node where it first leaves the first part, or last enters it.

With n nodes, m upward arcs and k columns, a region of a road network takes about O(k (m + n log n))
time. The worst case is O(k n^2).
"""

cimport cython
from libc.stdint cimport int32_t, uintptr_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.multisource.totals cimport DistanceTotals
from _nx_spatial.separators.bag cimport Bag, Network, fill_bag, meet_parts, pass_bag_back
from _nx_spatial.separators.batches cimport (
    Batch, Columns, Results, close_window, label_batch, longest_in, note_ends, note_totals,
    open_window, pass_batch_back, read_totals
)
from _nx_spatial.separators.labels cimport Member
from _nx_spatial.separators.min_plus cimport Ties, sum_block
from _nx_spatial.separators.regions cimport Region, Regions
from _nx_spatial.separators.sides cimport Side, Summary, credit_column, summary_of
from _nx_spatial.separators.workspace cimport Workspace, padded, take, tie_limit

from numpy import empty, uint8, zeros

cdef enum:
    WINDOWS = 4  # A large batch is laid out in this many windows.


class SeparatorTooLarge(Exception):
    """A region needs more memory or more effort than the job allows."""


cdef inline double* doubles(object array) except? NULL:
    return NULL if array is None else <double*>data_of(array)


@cython.final
cdef class RegionSums:
    """One thread's work on the regions of a `Job` of nx_spatial.engines.separators.levels.

    Regions of one level write to different parts of the job's arrays, so they may run at once.
    """

    cdef object job, stack
    cdef Arena arena
    cdef char* bottom
    cdef double effort
    cdef Py_ssize_t share, shares
    cdef Workspace work
    cdef Network net
    cdef Results results
    cdef (double*)[2] masses
    cdef Bag bag
    cdef Columns columns

    def __init__(self, job):
        cdef Regions regions = job.regions
        cdef Network* net = &self.net
        cdef int way
        self.job, self.arena, self.stack = job, Arena(), empty(job.stack_bytes + 64, uint8)
        self.bottom = <char*>((<uintptr_t>data_of(self.stack) + 63) // 64 * 64)
        self.work.limit = self.bottom + <Py_ssize_t>job.stack_bytes
        self.work.unit, self.work.longest, self.effort = job.unit, job.longest, job.effort
        self.share, self.shares = 0, 1
        self.work.block, self.work.batch_cells = job.block, job.batch_cells
        net.ways, net.boundary_lengths = len(job.lengths), doubles(job.boundary_lengths)
        net.members = <Member*>self.arena.empty(regions.upward.n, sizeof(Member))
        net.regions, net.order, net.boundaries = regions.regions, regions.order, regions.boundaries
        for way in range(2):
            net.arcs[way].start = regions.upward.rows.start
            net.arcs[way].head = regions.upward.rows.target
            net.arcs[way].length = doubles(job.lengths[way % net.ways])
            self.masses[way] = doubles(job.masses[way])
        counting = job.counting
        if counting is None:
            self.results.totals = <DistanceTotals*>data_of(job.totals)
            return
        self.work.counts_paths, self.work.reports_ties = True, counting.most_paths is not None
        self.work.tolerance.factor, self.work.tolerance.margin = counting.tolerance
        self.results = Results(NULL, doubles(counting.ends), doubles(counting.most_paths))
        net.boundary_paths = doubles(counting.boundary_paths)
        net.boundary_flows = doubles(counting.boundary_flows)
        for way in range(2):
            net.arcs[way].paths = doubles(counting.paths[way % net.ways])
            net.arcs[way].flow = doubles(counting.flows[way % net.ways])

    def descend(self, regions):
        """Add the pairs of a range of regions. The regions above them must have been done."""
        self._run(regions.start, regions.stop, True)

    def top_share(self, Py_ssize_t share, Py_ssize_t shares):
        """The totals over one of some shares of the top region's pairs, as a new table.

        The shares may run at once. After this, the object serves only for other shares.
        """
        table = zeros(self.job.totals.shape)
        self.share, self.shares = share, shares
        self.results.totals = <DistanceTotals*>data_of(table)
        self._run(0, 1, True)
        return table

    def ascend(self, regions):
        """Pass on the flows that the parts of a range of regions have left at their boundaries."""
        self._run(regions.start, regions.stop, False)

    cdef int _run(self, Py_ssize_t first, Py_ssize_t end, bint descends) except -1:
        cdef Py_ssize_t index
        try:
            with nogil:
                for index in range(first, end):
                    if descends or self.net.regions[index].part:
                        self._visit(self.net.regions[index], descends)
        except OverflowError:
            if self.work.gave_up:
                raise SeparatorTooLarge from None
            raise
        return 0

    cdef int _visit(self, Region region, bint descends) except -1 nogil:
        cdef int way
        self.work.top, self.work.effort = self.bottom, self.effort / self.shares
        fill_bag(&self.work, &self.net, &self.bag, region)
        if self.share == 0:
            meet_parts(&self.work, &self.net, &self.bag, descends)
        if descends:
            self._choose_columns()
            for way in range(self.net.ways):
                self._sum_pairs(way)
        if self.work.counts_paths:
            pass_bag_back(&self.work, &self.net, &self.bag)
        return 0

    cdef int _choose_columns(self) except -1 nogil:
        """List the separator, and then the rest of the first part's boundary."""
        cdef const Region* part = self.net.regions + self.bag.region.part
        cdef Columns* columns = &self.columns
        cdef int32_t i, node
        columns.nodes = <int32_t*>take(&self.work, self.bag.size, sizeof(int32_t))
        columns.count = self.bag.size - self.bag.known
        for i in range(columns.count):
            columns.nodes[i] = self.bag.known + i
        for i in range(part.boundary_size if self.bag.region.part else 0):
            node = self.net.members[self.net.boundaries[part.boundary + i]].label
            if node < self.bag.known:
                columns.nodes[columns.count] = node
                columns.count += 1
        return 0

    cdef void _start(self, Batch* batch, int side, int way) noexcept nogil:
        """Prepare for the first batch of a part. The parts of a leaf are empty."""
        batch.way, batch.mass, batch.separator_size = way, self.masses[way], 0
        batch.part = batch.first = batch.part_end = 0
        if self.bag.region.part:
            batch.part = self.bag.region.part + side
            batch.first = self.net.regions[batch.part].first
            batch.part_end = self.net.regions[batch.part].end

    cdef int _sum_pairs(self, int way) except -1 nogil:
        """Add the routes from the first part to the rest of the region, or with `way` 1 those back.

        The separator's nodes are rows of the second side, and each also meets the rows after it.
        """
        cdef char* bottom = self.work.top
        cdef char* top
        cdef Batch first, second
        self._start(&second, 1, 1 - way)
        cdef Py_ssize_t size = second.part_end - second.first
        second.part_end = second.first + size * (self.share + 1) // self.shares
        second.first += size * self.share // self.shares
        second.separator_size = self.bag.size - self.bag.known if self.share == 0 else 0
        while second.separator_size or second.first < second.part_end:
            label_batch(&self.work, &self.net, &self.bag, self.columns, &second, False)
            top = self.work.top
            self._meet_separator(&second, way)
            self._start(&first, 0, way)
            while first.first < first.part_end:
                self.work.top = top
                label_batch(
                    &self.work, &self.net, &self.bag, self.columns, &first, self.work.counts_paths
                )
                self._sum_windows(&first, &second)
                self._finish(&first, self.work.counts_paths)
            self._finish(&second, False)
            self.work.top = bottom
        return 0

    cdef int _finish(self, Batch* batch, bint stays_inside) except -1 nogil:
        """Hand the results of a batch to its nodes, and move on to the next batch."""
        if self.work.counts_paths:
            pass_batch_back(
                &self.work, &self.net, &self.bag, self.columns, batch, &self.results, stays_inside
            )
        elif batch.way == 0 or self.net.ways == 1:
            read_totals(&self.net, &self.bag, batch, &self.results)
        batch.first, batch.separator_size = batch.end, 0
        return 0

    cdef Py_ssize_t _window_rows(self, Py_ssize_t rows) noexcept nogil:
        cdef Py_ssize_t few = self.work.batch_cells // (32 * (self.columns.count + 1))
        return padded(1 + max(few, rows // WINDOWS))

    cdef int _sum_windows(self, Batch* first, Batch* second) except -1 nogil:
        cdef Py_ssize_t rows = self._window_rows(max(first.side.n, second.side.n)), i, j
        cdef int k = self.columns.count
        cdef Ties ties = self._ties(first, second)
        cdef char* bottom = self.work.top
        cdef char* top
        cdef Side one, other
        for j from 0 <= j < second.side.n by rows:
            open_window(&self.work, second, k, j, rows, &other)
            top = self.work.top
            for i from 0 <= i < first.side.n by rows:
                open_window(&self.work, first, k, i, rows, &one)
                sum_block(&self.work, one, other, k, &ties)
                close_window(&self.work, first, k, i, &one)
                self.work.top = top
            close_window(&self.work, second, k, j, &other)
            self.work.top = bottom
        return 0

    cdef Ties _ties(self, Batch* first, Batch* second) noexcept nogil:
        cdef Ties ties = Ties(self.work.tolerance, self.work.counts_paths * self.work.unit)
        cdef double longest, slack
        if ties.tolerance.margin == 0:
            return ties
        longest = longest_in(first, self.columns.count) + longest_in(second, self.columns.count)
        longest = min(longest, self.work.longest)
        slack = tie_limit(ties.tolerance, longest) - longest
        ties.gap = slack + 3 * self.work.unit
        if self.work.reports_ties:
            # A merged row stands for longer ones too, none of whose ties may be missed.
            ties.tolerance.factor, ties.tolerance.margin = 1, slack
        return ties

    cdef int _meet_separator(self, Batch* batch, int way) except -1 nogil:
        """Add the pairs that each node of the separator makes with the later rows of a batch."""
        cdef Py_ssize_t rows = self._window_rows(batch.side.n), first, later
        cdef int k = self.bag.size - self.bag.known, s
        cdef char* top = self.work.top
        cdef Summary others
        cdef Side window
        cdef double mass
        cdef node_t v
        for first from 0 <= first < batch.side.n by rows:
            open_window(&self.work, batch, k, first, rows, &window)
            for s in range(k):
                v = self.bag.nodes[self.bag.known + s]
                mass, later = self.masses[way][v], max(min(s + 1, batch.separator_size) - first, 0)
                others = summary_of(&self.work, &window, s, later)
                credit_column(
                    &self.work, &window, s, later, Summary(mass, 0, self.work.counts_paths)
                )
                if self.work.counts_paths:
                    note_ends(&self.results, v, mass * others.mass, others.span)
                elif way == 0:
                    note_totals(&self.results, v, others)
            close_window(&self.work, batch, k, first, &window)
            self.work.top = top
        return 0
