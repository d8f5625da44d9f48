# build: per-cpu
"""Traffic along shortest paths, from 16 sources at once.

Each node holds one path count for each source. multisource/shortest_path_dag.pxd lists the arcs of all their shortest
paths in one order, and then both passes of Brandes's algorithm are plain loops of masked vector
additions (after Then et al., 2017). The backward pass works with traffic per path, which needs no
multiplication: a node's is its own, plus that of each successor.

Weights must be positive, and their sums finite.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.string cimport memcpy

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.simd cimport (
    WIDTH, vadd, vdiv, vec, vfill, vkeep, vless, vmax, vmul, vstore, vsub
)
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.centrality.brandes cimport (
    EDGES, EDGE_LOAD, NODES, NODES_AND_ENDS, NODE_LOAD, SUBSET_EDGES, Rule
)
from _nx_spatial.graph.csr cimport Csr, CsrView
from _nx_spatial.multisource.shortest_path_dag cimport (
    Paths, Step, count_along_steps, paths_setup, steps_by_distance, steps_by_levels
)
from _nx_spatial.multisource.simd_arrays cimport add_to, chosen, of, part, sum_of
from _nx_spatial.multisource.simd_bfs cimport hop_search
from _nx_spatial.multisource.simd_dijkstra cimport (
    LANES, VECTORS, LaneSearch, fill_lanes, lanes_search, lanes_setup
)

from numpy import zeros

BATCH = LANES

# How many visits by levels take the time of one scan by hop_search, with all that follows from it.
cdef double ADVANTAGE = 2.6

# Added to the bits of a double, this carries into the sign just if the double is 2**21 or more.
cdef uint64_t TOO_LARGE = <uint64_t>(2048 - 1023 - 21) << 52
cdef uint64_t EXPONENT = <uint64_t>2047 << 52


@cython.final
cdef class SimdBrandes:
    """One thread's working memory. It has no cutoff.

    The arguments are those of `Brandes`, the least weight, and None or a `trial` batch of sources,
    on which the two unweighted searches are compared by counting their work.

    `dyadic` tells whether every divisor so far has been a power of two, up to 2**20.
    """

    cdef readonly bint dyadic
    cdef object arrays
    cdef Arena arena
    cdef Rule rule
    cdef Py_ssize_t size
    cdef double lightest
    cdef const double* sent
    cdef const double* received
    cdef const int32_t* edge_of_arc
    cdef LaneSearch search
    cdef node_t* queues  # for hop_search, if it is to be used
    cdef Paths paths
    cdef double* ways     # the number of shortest paths to each node
    cdef double* forks    # the number of its predecessors, under the rules that divide evenly
    cdef double* carried  # its traffic for each path; under those rules, all that passes through
    cdef double[LANES] sending

    def __init__(
        self, Csr csr, Rule rule, Py_ssize_t size, sent, received, edge_of_arc, double lightest,
        trial,
    ):
        self.arrays = csr, sent, received, edge_of_arc
        self.rule, self.size, self.lightest = rule, size, lightest
        self.dyadic = rule in (NODES, NODES_AND_ENDS, EDGES)
        self.sent, self.received = <double*>data_of(sent), <double*>data_of(received)
        if edge_of_arc is not None:
            self.edge_of_arc = <int32_t*>data_of(edge_of_arc)
        self.arena = Arena()
        if rule not in (NODE_LOAD, EDGE_LOAD):
            self.ways = <double*>self.arena.empty(csr.n, LANES * sizeof(double))
        if rule in (NODE_LOAD, EDGE_LOAD, SUBSET_EDGES):
            self.forks = <double*>self.arena.empty(csr.n, LANES * sizeof(double))
        paths_setup(&self.paths, csr.rows, self.arena)
        if csr.rows.weight:
            lanes_setup(&self.search, csr.rows, self.arena)
        if csr.rows.weight or (trial is not None and self.try_hop_search(trial)):
            self.carried = self.search.distance  # Free once the steps are known.
        else:
            self.carried = <double*>self.arena.empty(csr.n, LANES * sizeof(double))

    cdef bint try_hop_search(self, trial) except -1:
        cdef const node_t* sources = <node_t*>data_of(trial)
        cdef int count = len(trial)
        cdef CsrView g = self.paths.graph
        cdef node_t* queues
        cdef int64_t scans, visits
        with nogil:
            visits = steps_by_levels(&self.paths, sources, count, self.arena)
            if visits < ADVANTAGE * self.paths.reached:
                return False
            lanes_setup(&self.search, g, self.arena)
            queues = <node_t*>self.arena.empty(<Py_ssize_t>g.n + 1, 3 * sizeof(node_t))
            scans = hop_search(&self.search, sources, count, queues)
            if 0 < ADVANTAGE * scans <= visits:
                self.queues = queues
        return self.queues != NULL

    def traffic(self, sources):
        """The total from an array of distinct sources; None if a weight is lost in rounding."""
        result = zeros(self.size)
        cdef double* total = <double*>data_of(result)
        cdef const node_t* source = <node_t*>data_of(sources)
        cdef Py_ssize_t done = 0, count = len(sources)
        with nogil:
            while done < count and self.add_batch(source + done, min(LANES, count - done), total):
                done += LANES
        return result if done >= count else None

    cdef int find_steps(self, const node_t* sources, int count) except -1 nogil:
        cdef LaneSearch* search = &self.search
        cdef node_t v
        if self.paths.graph.weight:
            lanes_search(search, sources, count, self.arena)
        elif not (self.queues and hop_search(search, sources, count, self.queues)):
            steps_by_levels(&self.paths, sources, count, self.arena)
            if self.queues:  # All these distances are about to be overwritten.
                search.count = self.paths.reached
                for v in range(search.count):
                    search.reached[v] = self.paths.nodes[v]
            return True
        return steps_by_distance(
            &self.paths, search.distance, search.reached, search.count, self.lightest, 1,
            self.arena,
        )

    cdef int add_batch(self, const node_t* sources, int count, double* total) except -1 nogil:
        cdef int lane
        if not self.find_steps(sources, count):
            return False
        for lane in range(LANES):
            self.sending[lane] = self.sent[sources[lane]] if lane < count else 0

        if self.ways:
            self.count_paths(sources, count)
        poll_interrupt(&self.paths.work, self.paths.count)
        if self.forks:
            self.count_forks(sources, count)
            if self.rule == NODE_LOAD:
                self.divide_at_nodes(total)
            else:
                self.divide_among_edges(total)
        else:
            self.carry_back(total)
            for lane in range(count):  # Nothing passes through its own source.
                of(self.ways, sources[lane])[lane] = 0
            if self.rule == NODES_AND_ENDS:
                self.add_ends(sources, count, total)
            if self.rule != EDGES:
                self.add_nodes(total)
        poll_interrupt(&self.paths.work, self.paths.count)
        return True

    cdef void count_paths(self, const node_t* sources, int count) noexcept nogil:
        cdef double* ways = self.ways
        cdef node_t v
        cdef int k
        for v in self.paths.nodes[:self.paths.reached]:
            fill_lanes(of(ways, v), 0)
        for k in range(count):
            of(ways, sources[k])[k] = 1
        count_along_steps(&self.paths, ways)
        if self.dyadic:
            self.dyadic = self.counts_are_dyadic()

    cdef bint counts_are_dyadic(self) noexcept nogil:
        cdef uint64_t[LANES] seen
        cdef uint64_t bits = 0
        cdef const double* counts
        cdef node_t v
        cdef int lane
        for lane in range(LANES):
            seen[lane] = 0
        for v in self.paths.nodes[:self.paths.reached]:
            counts = of(self.ways, v)
            for lane in range(LANES):
                memcpy(&bits, counts + lane, sizeof(double))
                seen[lane] |= bits + TOO_LARGE
        for lane in range(LANES):
            if seen[lane] & ~EXPONENT:
                return False
        return True

    cdef inline vec own_share(self, node_t v, int k) noexcept nogil:
        """What v receives itself, for each path."""
        cdef vec received = vmul(part(self.sending, k), vfill(self.received[v]))
        return vdiv(received, vmax(part(of(self.ways, v), k), vfill(1)))

    cdef void carry_back(self, double* total) noexcept nogil:
        cdef double* ways = self.ways
        cdef double* carried = self.carried
        cdef const Step* steps = self.paths.steps
        cdef const int32_t* edge_of_arc = self.edge_of_arc if self.rule == EDGES else NULL
        cdef vec[VECTORS] passed
        cdef Py_ssize_t i
        cdef Step step
        cdef node_t v
        cdef int k
        for v in self.paths.nodes[:self.paths.reached]:
            for k in range(VECTORS):
                vstore(of(carried, v) + k * WIDTH, self.own_share(v, k))
        for i in range(self.paths.count - 1, -1, -1):
            step = steps[i]
            for k in range(VECTORS):
                passed[k] = chosen(step.lanes, k, part(of(carried, step.head), k))
                add_to(of(carried, step.tail), k, passed[k])
            if edge_of_arc:
                for k in range(VECTORS):
                    passed[k] = chosen(step.lanes, k, vmul(passed[k], part(of(ways, step.tail), k)))
                total[edge_of_arc[step.arc]] += sum_of(passed)

    cdef void add_ends(self, const node_t* sources, int count, double* total) noexcept nogil:
        cdef double[LANES] delivered
        cdef vec[VECTORS] ending
        cdef node_t v
        cdef int k
        fill_lanes(delivered, 0)
        for v in self.paths.nodes[:self.paths.reached]:
            for k in range(VECTORS):
                ending[k] = vkeep(
                    vless(vfill(0), part(of(self.ways, v), k)),
                    vmul(part(self.sending, k), vfill(self.received[v])),
                )
                add_to(delivered, k, ending[k])
            total[v] += sum_of(ending)
        for k in range(count):
            total[sources[k]] += delivered[k]

    cdef void add_nodes(self, double* total) noexcept nogil:
        cdef vec[VECTORS] passing
        cdef node_t v
        cdef int k
        for v in self.paths.nodes[:self.paths.reached]:
            for k in range(VECTORS):
                passing[k] = vsub(part(of(self.carried, v), k), self.own_share(v, k))
                passing[k] = vmul(passing[k], part(of(self.ways, v), k))
            total[v] += sum_of(passing)

    cdef void count_forks(self, const node_t* sources, int count) noexcept nogil:
        cdef double* forks = self.forks
        cdef double* carried = self.carried
        cdef vec votes
        cdef Step step
        cdef node_t v
        cdef int k
        for v in self.paths.nodes[:self.paths.reached]:
            fill_lanes(of(forks, v), 0)
            fill_lanes(of(carried, v), 0)
        # Under NODE_LOAD a node next to the source passes nothing on, to any predecessor. So the
        # source counts as infinitely many, which `carried` tells until it is needed.
        for k in range(count):
            of(carried, sources[k])[k] = INFINITY if self.rule == NODE_LOAD else 0
        for step in self.paths.steps[:self.paths.count]:
            for k in range(VECTORS):
                votes = vadd(vfill(1), part(of(carried, step.tail), k))
                add_to(of(forks, step.head), k, chosen(step.lanes, k, votes))
        for k in range(count):
            of(carried, sources[k])[k] = 0

    cdef void divide_at_nodes(self, double* total) noexcept nogil:
        cdef double* carried = self.carried
        cdef vec[VECTORS] load
        cdef vec share
        cdef Py_ssize_t i
        cdef Step step
        cdef node_t v
        cdef int k
        for i in range(self.paths.count - 1, -1, -1):
            step = self.paths.steps[i]
            for k in range(VECTORS):
                share = vadd(vfill(self.received[step.head]), part(of(carried, step.head), k))
                share = vdiv(share, part(of(self.forks, step.head), k))
                add_to(of(carried, step.tail), k, chosen(step.lanes, k, share))
        for v in self.paths.nodes[:self.paths.reached]:
            for k in range(VECTORS):
                load[k] = vmul(part(of(carried, v), k), part(self.sending, k))
            total[v] += sum_of(load)

    cdef void divide_among_edges(self, double* total) noexcept nogil:
        cdef double* carried = self.carried
        cdef double* ways = self.ways
        cdef vec[VECTORS] load
        cdef vec share, starting = vfill(self.rule == EDGE_LOAD)
        cdef Py_ssize_t i
        cdef Step step
        cdef int k
        for i in range(self.paths.count - 1, -1, -1):
            step = self.paths.steps[i]
            for k in range(VECTORS):
                share = part(of(carried, step.head), k)
                if ways and self.received[step.head]:
                    share = vdiv(vadd(vfill(1), share), part(of(ways, step.head), k))
                    share = vmul(share, part(of(ways, step.tail), k))
                else:
                    share = vdiv(share, part(of(self.forks, step.head), k))
                add_to(of(carried, step.tail), k, chosen(step.lanes, k, vadd(starting, share)))
                load[k] = chosen(step.lanes, k, vmul(share, part(self.sending, k)))
            total[self.edge_of_arc[step.arc]] += sum_of(load)
