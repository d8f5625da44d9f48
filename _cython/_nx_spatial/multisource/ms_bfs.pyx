# build: per-cpu
"""Multi-source BFS (MS-BFS): unweighted distances from 512 sources at once.

Then et al., "The More the Merrier: Efficient Multi-Source Graph Traversal" (2015). Each node holds
one bit for each source that has reached it. A level is an OR over neighbors, and the growth of a
node's bit count says how many sources lie at that distance, so no pair of nodes is looked at
singly. Only nodes next to a change are visited. Rows are padded to multiples of four, which leaves
a street network with hardly a branch to mispredict. A batch of b sources takes O(min(b, L) (n + m))
time, where L is the number of levels.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memset

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.bits cimport lowest_bit
from _nx_spatial.base.galloping cimport gallop
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView
from _nx_spatial.multisource.matrix_rows cimport write_rows
from _nx_spatial.multisource.totals cimport DistanceTotals

from numpy import empty, int32, zeros


cdef extern from "base/bitset.h" nogil:
    ctypedef struct Bitset:
        uint64_t[8] word
    # Store the union of `own` and ``sets[i]`` for i in [which, end), four at a time; count it.
    int unite(
        Bitset* to, const Bitset* own, const Bitset* sets, const node_t* which, const node_t* end
    )

cdef enum:
    BITS = 512
    LOOK_UP = 32  # arcs that can be read in the time of one binary search

BATCH = BITS


cdef struct PaddedCsr:
    node_t n
    int64_t* start
    node_t* target

cdef struct MsBfs:
    PaddedCsr out, into
    Bitset* seen
    DistanceTotals* total      # for each node, over the sources that have reached it
    int32_t* changed  # one more than the last level at which a node's set grew
    uint8_t* listed   # whether it is among `visits`, or has all sources and need never be
    node_t* visits
    Bitset* grown     # for each of this level's visits, the new set
    int32_t* sizes    # and its size
    node_t* turned    # those that began to change at this level; from the end, those that did not
    node_t* reached
    node_t count
    float* hops       # if not NULL, BITS for each node: its distance from each source
    int64_t steps


cdef inline int64_t pad(node_t* target, int64_t end, node_t v) noexcept nogil:
    """Round a row up to a multiple of four with loops, which change no distance."""
    while end & 3:
        target[end] = v
        end += 1
    return end


cdef PaddedCsr padded(CsrView g, Arena arena):
    cdef PaddedCsr result
    cdef int64_t end = 0
    cdef node_t v
    cdef arc_t a
    result.n = g.n
    result.start = <int64_t*>arena.empty(g.n + 1, sizeof(int64_t))
    result.target = <node_t*>arena.empty(g.start[g.n] + 3 * <int64_t>g.n, sizeof(node_t))
    result.start[0] = 0
    for v in range(g.n):
        for a in range(g.start[v], g.start[v + 1]):
            result.target[end] = g.target[a]
            end += 1
        end = result.start[v + 1] = pad(result.target, end, v)
    return result


cdef int setup(MsBfs* search, node_t n, Arena arena) except -1 nogil:
    search.seen = <Bitset*>arena.zeros(n, sizeof(Bitset))
    search.changed = <int32_t*>arena.zeros(n, sizeof(int32_t))
    search.listed = <uint8_t*>arena.zeros(n, 1)
    search.visits = <node_t*>arena.empty(n + 1, sizeof(node_t))
    search.grown = <Bitset*>arena.empty(n, sizeof(Bitset))
    search.sizes = <int32_t*>arena.empty(n, sizeof(int32_t))
    search.turned = <node_t*>arena.empty(n, sizeof(node_t))
    search.reached = <node_t*>arena.empty(n + 1, sizeof(node_t))
    search.total = <DistanceTotals*>arena.zeros(n, sizeof(DistanceTotals))
    search.count = search.steps = 0
    search.hops = NULL
    return 0


cdef void clear(MsBfs* search) noexcept nogil:
    cdef node_t i, v
    for i in range(search.count):
        v = search.reached[i]
        memset(&search.seen[v], 0, sizeof(Bitset))
        memset(&search.total[v], 0, sizeof(DistanceTotals))
        search.changed[v] = search.listed[v] = 0
    search.count = 0


cdef inline node_t enlist(uint8_t* listed, node_t* visits, node_t count, node_t v) noexcept nogil:
    visits[count] = v
    count += not listed[v]
    listed[v] = True
    return count


cdef inline void credit_sources(
    DistanceTotals* totals, const Bitset* old, const Bitset* now, double level, double reciprocal
) noexcept nogil:
    cdef uint64_t word
    cdef DistanceTotals* total
    cdef int k
    for k in range(8):
        word = now.word[k] & ~old.word[k]
        while word:
            total = &totals[64 * k + lowest_bit(word)]
            total.reached += 1
            total.total += level
            total.reciprocal += reciprocal
            total.farthest = level
            word &= word - 1


cdef inline void record_hops(
    float* hops, const Bitset* before, const Bitset* after, float level
) noexcept nogil:
    cdef uint64_t word
    cdef int k
    for k in range(8):
        word = after.word[k] & ~before.word[k]
        while word:
            hops[64 * k + lowest_bit(word)] = level
            word &= word - 1


cdef int run_bfs(
    MsBfs* search, const node_t* sources, int32_t size, DistanceTotals* by_source,
    const char* counted,
) except -1 nogil:
    """Search from distinct sources. `by_source` gets their totals over the `counted` nodes."""
    cdef PaddedCsr out = search.out, into = search.into
    cdef Bitset* seen = search.seen
    cdef Bitset* grown = search.grown
    cdef int32_t* sizes = search.sizes
    cdef int32_t* changed = search.changed
    cdef uint8_t* listed = search.listed
    cdef node_t* visits = search.visits
    cdef node_t* turned = search.turned
    cdef DistanceTotals* totals = search.total
    cdef DistanceTotals* total
    cdef node_t i, v, visiting = size, kept, fresh, idle
    cdef int32_t level = 0
    cdef int64_t a, scanned
    cdef double gain, reciprocal = 0
    clear(search)
    memset(grown, 0, size * sizeof(Bitset))
    for i in range(size):
        grown[i].word[i >> 6] = 1ULL << (i & 63)
        visits[i], sizes[i], listed[sources[i]] = sources[i], 1, True

    while visiting:
        kept, fresh, idle, scanned = 0, 0, out.n, 0
        for i in range(visiting):
            v = visits[i]
            total = &totals[v]
            gain = sizes[i] - total.reached
            if gain == 0:
                idle -= 1
                turned[idle] = v
                continue
            if changed[v] != level or level == 0:
                turned[fresh] = search.reached[search.count] = v
                fresh += 1
                search.count += changed[v] == 0
                scanned += out.start[v + 1] - out.start[v]
            if by_source != NULL and (counted == NULL or counted[v]):
                credit_sources(by_source, &seen[v], &grown[i], level, reciprocal)
            if search.hops != NULL:
                record_hops(search.hops + <Py_ssize_t>v * BITS, &seen[v], &grown[i], level)
            seen[v], changed[v] = grown[i], level + 1
            total.reached = sizes[i]
            total.total += gain * level
            total.reciprocal += gain * reciprocal
            total.farthest = level
            visits[kept] = v
            kept += sizes[i] < size
        level += 1
        reciprocal = 1.0 / level

        # Every node next to a change must be listed. An idle node stays only if it is one.
        for v in turned[idle:out.n]:
            listed[v] = False
            for a in range(into.start[v], into.start[v + 1]):
                if changed[into.target[a]] == level:
                    kept = enlist(listed, visits, kept, v)
                    break
        if 2 * scanned > out.start[out.n] + out.n:
            for v in range(out.n):
                kept = enlist(listed, visits, kept, v)
        else:
            for v in turned[:fresh]:
                for a in range(out.start[v], out.start[v + 1]):
                    kept = enlist(listed, visits, kept, out.target[a])

        visiting = kept
        for i in range(visiting):
            v = visits[i]
            sizes[i] = unite(
                &grown[i], &seen[v], seen,
                into.target + into.start[v], into.target + into.start[v + 1],
            )
            scanned += into.start[v + 1] - into.start[v]
        poll_interrupt(&search.steps, scanned + visiting)
    return 0


@cython.final
cdef class PaddedGraph:
    """A graph and its transpose, in the form that `MultiSourceBfs` reads. Threads share it."""

    cdef Arena arena
    cdef tuple unpadded
    cdef PaddedCsr out, into

    def __init__(self, Csr out, Csr into):
        self.arena, self.unpadded = Arena(), (out, into)
        self.out = padded(out.rows, self.arena)
        self.into = self.out if into is out else padded(into.rows, self.arena)

    def __reduce__(self):
        return PaddedGraph, self.unpadded


@cython.final
cdef class MultiSourceBfs:
    """One thread's searches, each from at most `BATCH` distinct sources."""

    cdef PaddedGraph graph
    cdef Arena arena
    cdef MsBfs search

    def __init__(self, PaddedGraph graph):
        self.graph, self.arena = graph, Arena()
        setup(&self.search, graph.out.n, self.arena)
        self.search.out, self.search.into = graph.out, graph.into

    def by_source(self, const node_t[::1] sources, counted):
        """Each source's totals over the nodes that it reaches, or those of them in `counted`."""
        table = zeros((sources.shape[0], 4))
        cdef DistanceTotals* totals = <DistanceTotals*>data_of(table)
        cdef const char* mask = NULL if counted is None else <char*>data_of(counted)
        with nogil:
            run_bfs(&self.search, &sources[0], sources.shape[0], totals, mask)
        return table

    def by_target(self, const node_t[::1] sources):
        """The nodes that are reached, and each one's totals over the sources that reach it."""
        with nogil:
            run_bfs(&self.search, &sources[0], sources.shape[0], NULL, NULL)
        nodes, table = empty(self.search.count, int32), empty((self.search.count, 4))
        cdef node_t* node = <node_t*>data_of(nodes)
        cdef DistanceTotals* totals = <DistanceTotals*>data_of(table)
        cdef node_t i
        for i in range(self.search.count):
            node[i] = self.search.reached[i]
            totals[i] = self.search.total[node[i]]
        return nodes, table

    def fill(self, matrix, const node_t[::1] rows, const node_t[::1] index):
        """Fill at most `BATCH` rows of the matrix, whose node v is this graph's ``index[v]``."""
        cdef double* cells = <double*>data_of(matrix)
        cdef Py_ssize_t n = index.shape[0], i
        cdef int count = rows.shape[0], k
        cdef node_t[BITS] sources
        if self.search.hops == NULL:
            self.search.hops = <float*>self.arena.empty(n, BITS * sizeof(float))
        cdef float* hops = self.search.hops
        with nogil:
            for k in range(count):
                sources[k] = index[rows[k]]
            for i in range(n * BITS):
                hops[i] = INFINITY
            run_bfs(&self.search, sources, count, NULL, NULL)
            for k in range(0, count, 16):
                write_rows(cells, n, &rows[k], min(16, count - k), hops + k, BITS, &index[0])
                poll_interrupt(&self.search.steps, 16 * n)


def add_totals(table, tuple part):
    """Add what `MultiSourceBfs.by_target` returned to the table of all nodes."""
    cdef DistanceTotals* totals = <DistanceTotals*>data_of(table)
    cdef const node_t* node = <node_t*>data_of(part[0])
    cdef const DistanceTotals* more = <DistanceTotals*>data_of(part[1])
    cdef DistanceTotals* total
    cdef node_t i
    for i in range(<node_t>len(part[0])):
        total = &totals[node[i]]
        total.reached += more[i].reached
        total.total += more[i].total
        total.reciprocal += more[i].reciprocal
        total.farthest = max(total.farthest, more[i].farthest)


@cython.final
cdef class NeighborhoodBfs:
    """One thread's MS-BFS in the subgraphs that nodes' neighbors induce, for local efficiency.

    The graph is undirected, and its rows are sorted.
    """

    cdef Csr csr
    cdef Arena arena
    cdef MsBfs search
    cdef node_t* position  # a node's index in the subgraph, plus one; 0 outside it
    cdef node_t* indices

    def __init__(self, Csr csr):
        cdef CsrView g = csr.rows
        cdef node_t v, most = 0
        for v in range(g.n):
            most = max(most, g.start[v + 1] - g.start[v])
        self.csr, self.arena = csr, Arena()
        setup(&self.search, most, self.arena)
        self.position = <node_t*>self.arena.zeros(g.n, sizeof(node_t))
        self.indices = <node_t*>self.arena.empty(most, sizeof(node_t))
        for v in range(most):
            self.indices[v] = v
        self.search.out.start = <int64_t*>self.arena.zeros(most + 1, sizeof(int64_t))
        self.search.out.target = <node_t*>self.arena.empty(
            csr.arcs + 3 * <int64_t>most + 1, sizeof(node_t)
        )

    def efficiency(self, const node_t[::1] nodes):
        """The sum of the global efficiencies of the neighborhoods of some nodes."""
        cdef CsrView g = self.csr.rows
        cdef double result = 0, reciprocal
        cdef node_t v, degree, done, i, k
        with nogil:
            for k in range(nodes.shape[0]):
                v = nodes[k]
                degree = g.start[v + 1] - g.start[v]
                if degree < 2 or not self._induce(g, g.target + g.start[v], degree):
                    continue
                reciprocal, done = 0, 0
                while done < degree:
                    run_bfs(&self.search, self.indices + done, min(BITS, degree - done), NULL, NULL)
                    for i in range(self.search.count):
                        reciprocal += self.search.total[self.search.reached[i]].reciprocal
                    done += min(BITS, degree - done)
                result += reciprocal / (degree * (degree - 1.0))
        return result

    def neighborhood(self, node_t v):
        """The subgraph that v's neighbors induce, without loops."""
        cdef CsrView g = self.csr.rows
        cdef PaddedCsr* local = &self.search.out
        self._induce(g, g.target + g.start[v], g.start[v + 1] - g.start[v])
        starts, targets = zeros(local.n + 1, int32), empty(local.start[local.n], int32)
        cdef arc_t* start = <arc_t*>data_of(starts)
        cdef node_t* target = <node_t*>data_of(targets)
        cdef arc_t count = 0
        cdef int64_t a
        cdef node_t i
        for i in range(local.n):
            for a in range(local.start[i], local.start[i + 1]):
                target[count] = local.target[a]
                count += local.target[a] != i
            start[i + 1] = count
        return Csr(starts, targets[:count])

    cdef int _induce(self, CsrView g, const node_t* members, node_t size) except -1 nogil:
        """Load the subgraph on `members`, and say whether it has an edge."""
        cdef PaddedCsr* local = &self.search.out
        cdef int64_t end = 0
        cdef node_t i, position, length
        cdef const node_t* row
        cdef arc_t a
        for i in range(size):
            self.position[members[i]] = i + 1
        for i in range(size):
            row = g.target + g.start[members[i]]
            length = g.start[members[i] + 1] - g.start[members[i]]
            if length // LOOK_UP > size:  # A hub's row is not read for each of its neighbors.
                a = 0
                for position in range(size):
                    a = gallop(row, a, length, members[position])
                    local.target[end] = position
                    end += a < length and row[a] == members[position]
            else:
                for a in range(length):
                    position = self.position[row[a]]
                    local.target[end] = position - 1
                    end += position != 0
            end = local.start[i + 1] = pad(local.target, end, i)
            poll_interrupt(&self.search.steps, min(length, LOOK_UP * <int64_t>size))
        for i in range(size):
            self.position[members[i]] = 0
        local.n = size
        self.search.into = local[0]
        return end > 0
