# build: per-cpu
"""A distance matrix by RPHAST (Delling, Goldberg and Werneck, 2011), 32 sources at a time.

The nodes from which a target is reached downward are selected once. Each batch of sources then
sweeps them from the top, with a source in each vector lane. The sweep is a preorder, so it keeps
the lanes of one node for each depth, which stay in the CPU's cache however large the graph is.
A batch takes time linear in the selected arcs. Sources and targets are places, as
hierarchy/pair_search.pyx describes them.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.stdlib cimport qsort
from libc.string cimport memcpy

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.simd cimport WIDTH, vadd, vec, vfill, vload, vmin, vstore
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView
from _nx_spatial.hierarchy.labels cimport (
    Climb, Forest, Labels, TreeNode, climb_from, finish_climb, new_climb
)

cdef enum:
    LANES = 32
    MOST_VECTORS = 32  # As many as there are when a vector is one double.
    COLUMN_BLOCK = 64
    PASSED = 1
    ARRIVAL = 2

BATCH = LANES

cdef struct Selected:
    node_t rank
    node_t lowest_rank  # That of its subtree.
    int32_t depth
    int32_t arc_count
    node_t slot         # Where its distances are kept, or -1 if no target needs them.

cdef struct Seed:  # One of a source's nodes.
    node_t rank
    int32_t lane
    double offset


cdef int by_falling_rank(const void* a, const void* b) noexcept nogil:
    return (<const Seed*>b).rank - (<const Seed*>a).rank


@cython.final
cdef class Selection:
    """The part of the downward arcs that leads to some targets."""

    cdef Arena arena
    cdef Csr targets
    cdef Selected* nodes
    cdef int32_t* tail_depths
    cdef double* lengths
    cdef node_t* slot_of_end   # For each arc of `targets`.
    cdef node_t count, slots
    cdef readonly Py_ssize_t arcs

    def __init__(self, Labels down, Csr targets):
        cdef CsrView g = down.up.arcs, ends = targets.rows
        cdef Forest forest = down.forest
        cdef const TreeNode* tree = forest.tree
        cdef Arena arena = Arena(), scratch = Arena()
        cdef uint8_t* marks = <uint8_t*>scratch.zeros(g.n, 1)
        cdef node_t* slot = <node_t*>scratch.empty(g.n, sizeof(node_t))
        cdef Selected* node
        cdef int64_t steps = 0
        cdef arc_t a, used = 0
        cdef node_t v
        self.arena, self.targets = arena, targets
        with nogil:
            for a in range(ends.start[ends.n]):
                marks[forest.rank[ends.target[a]]] = ARRIVAL
            for v in range(g.n):
                if marks[v]:
                    self.count += 1
                    self.arcs += g.start[v + 1] - g.start[v]
                    for a in range(g.start[v], g.start[v + 1]):
                        marks[g.target[a]] |= PASSED
            node = self.nodes = <Selected*>arena.empty(self.count, sizeof(Selected))
            self.tail_depths = <int32_t*>arena.empty(self.arcs, sizeof(int32_t))
            self.lengths = <double*>arena.empty(self.arcs, sizeof(double))
            for v in range(g.n - 1, -1, -1):
                if not marks[v]:
                    continue
                node.rank, node.lowest_rank, node.depth = v, v - forest.size[v] + 1, tree[v].depth
                node.arc_count, node.slot = g.start[v + 1] - g.start[v], -1
                if marks[v] & ARRIVAL:
                    node.slot = slot[v] = self.slots
                    self.slots += 1
                for a in range(g.start[v], g.start[v + 1]):
                    self.tail_depths[used] = tree[g.target[a]].depth
                    self.lengths[used] = g.weight[a]
                    used += 1
                poll_interrupt(&steps, 4 + node.arc_count)
                node += 1
            self.slot_of_end = <node_t*>arena.empty(ends.start[ends.n], sizeof(node_t))
            for a in range(ends.start[ends.n]):
                self.slot_of_end[a] = slot[forest.rank[ends.target[a]]]


@cython.final
cdef class Rphast:
    """One thread's sweeps from `sources`, by the labels `up`, to a selection."""

    cdef Labels up
    cdef Csr sources
    cdef Selection selection
    cdef Arena arena
    cdef Climb climb
    cdef Seed* seeds
    cdef node_t seed_count
    cdef double* seed_lengths  # For each seed, its upward distances by depth.
    cdef double* lanes         # For each depth.
    cdef double* kept          # For each slot, `width` of its lanes.
    cdef int width
    cdef int64_t steps

    def __init__(self, Labels up, Csr sources, Selection selection):
        cdef CsrView ends = sources.rows
        cdef Py_ssize_t most = 0, height = up.forest.height
        cdef node_t row
        for row in range(ends.n):
            most = max(most, ends.start[min(row + LANES, ends.n)] - ends.start[row])
        self.up, self.sources, self.selection, self.arena = up, sources, selection, Arena()
        self.width = min(LANES, ends.n)
        new_climb(&self.climb, self.arena, height)
        self.seeds = <Seed*>self.arena.empty(most, sizeof(Seed))
        self.seed_lengths = <double*>self.arena.empty(most * height, sizeof(double))
        self.lanes = <double*>self.arena.empty(height * LANES, sizeof(double))
        self.kept = <double*>self.arena.empty(selection.slots, self.width * sizeof(double))

    def fill(self, double[:, :] matrix, rows):
        """Fill a matrix with the distances from a range of at most `BATCH` sources."""
        cdef node_t first = rows.start, count = len(rows)
        with nogil:
            self._seed(first, count)
            self._sweep()
            self._write(<char*>&matrix[0, 0], matrix.strides[0], matrix.strides[1], count)

    cdef void _seed(self, node_t first, int count) noexcept nogil:
        cdef CsrView ends = self.sources.rows
        cdef Seed* seed = self.seeds
        cdef node_t i, v
        cdef int lane
        cdef arc_t a
        for lane in range(count):
            for a in range(ends.start[first + lane], ends.start[first + lane + 1]):
                seed.rank, seed.lane = self.up.forest.rank[ends.target[a]], lane
                seed.offset = ends.weight[a]
                seed += 1
        self.seed_count = seed - self.seeds
        qsort(self.seeds, self.seed_count, sizeof(Seed), by_falling_rank)
        for i in range(self.seed_count):
            v = self.seeds[i].rank
            self.steps += climb_from(&self.climb, &self.up.up, v)
            finish_climb(
                &self.climb, &self.up.up, self.seed_lengths + i * self.up.forest.height,
                self.up.up.tree[v].depth + 1
            )

    cdef int _sweep(self) except -1 nogil:
        cdef const Selected* node = self.selection.nodes
        cdef const Selected* last = node + self.selection.count
        cdef const int32_t* tail_depths = self.selection.tail_depths
        cdef const double* lengths = self.selection.lengths
        cdef const Seed* seeds = self.seeds
        cdef double* lanes = self.lanes
        cdef double* here
        cdef const double* above
        cdef vec[MOST_VECTORS] best
        cdef vec length
        cdef Py_ssize_t i, highest = 0, height = self.up.forest.height
        cdef int a, k
        while node != last:
            for k in range(LANES // WIDTH):
                best[k] = vfill(INFINITY)
            for a in range(node.arc_count):
                above, length = lanes + <Py_ssize_t>tail_depths[a] * LANES, vfill(lengths[a])
                for k in range(LANES // WIDTH):
                    best[k] = vmin(best[k], vadd(length, vload(above + k * WIDTH)))
            tail_depths += node.arc_count
            lengths += node.arc_count
            here = lanes + <Py_ssize_t>node.depth * LANES
            for k in range(LANES // WIDTH):
                vstore(here + k * WIDTH, best[k])
            # The seeds in this node's subtree reach it upward, too.
            while highest < self.seed_count and seeds[highest].rank > node.rank:
                highest += 1
            i = highest
            while i < self.seed_count and seeds[i].rank >= node.lowest_rank:
                k = seeds[i].lane
                here[k] = min(here[k], seeds[i].offset + self.seed_lengths[i * height + node.depth])
                i += 1
            if node.slot >= 0:
                memcpy(
                    self.kept + <Py_ssize_t>node.slot * self.width, here,
                    self.width * sizeof(double)
                )
            poll_interrupt(&self.steps, 8 + 2 * node.arc_count)
            node += 1
        return 0

    cdef int _write(
        self, char* matrix, Py_ssize_t row_step, Py_ssize_t column_step, int count
    ) except -1 nogil:
        """Write the rows by blocks of columns, which keeps both sides of the copy in the cache."""
        cdef CsrView ends = self.selection.targets.rows
        cdef double[COLUMN_BLOCK][LANES] block
        cdef const double* kept
        cdef double* cells
        cdef node_t j, size, first = 0
        cdef int lane
        cdef arc_t a
        while first < ends.n:
            size = min(COLUMN_BLOCK, ends.n - first)
            for j in range(size):
                cells = block[j]
                for lane in range(LANES):
                    cells[lane] = INFINITY
                for a in range(ends.start[first + j], ends.start[first + j + 1]):
                    kept = self.kept + <Py_ssize_t>self.selection.slot_of_end[a] * self.width
                    for lane in range(count):
                        cells[lane] = min(cells[lane], kept[lane] + ends.weight[a])
            for lane in range(count):
                for j in range(size):
                    cells = <double*>(matrix + lane * row_step + (first + j) * column_step)
                    cells[0] = block[j][lane]
            poll_interrupt(&self.steps, size * LANES)
            first += size
        return 0
