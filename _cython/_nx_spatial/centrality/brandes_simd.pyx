# build: per-cpu
"""Brandes's algorithm (2001) from 16 sources at once, with SIMD.

Each node holds one path count for each source. multisource/shortest_path_dag.pxd lists the arcs of
all their shortest paths in one order, so that both passes are plain loops of masked vector
additions (after Then et al., 2017). The backward pass works with the dependency per path, which
needs no multiplication: a node's is its own share, plus that of each successor. A batch takes O(m)
time in the arcs that it reaches, or O(m log m) with weights.

Weights must be positive, and their sums finite.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.string cimport memcpy

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.simd cimport vadd, vdiv, vec, vfill, vkeep, vless, vmax, vmul, vsub
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.centrality.brandes cimport (
    EDGES, EDGE_LOAD, NODES, NODES_AND_ENDS, NODE_LOAD, Rule, SUBSET_EDGES
)
from _nx_spatial.graph.csr cimport Csr, CsrView
from _nx_spatial.multisource.shortest_path_dag cimport (
    Dag, SimdArc, count_dag_paths, dag_by_levels, dag_from_distances, setup_dag
)
from _nx_spatial.multisource.simd_arrays cimport (
    LANES, VECTORS, add_at, fill_lanes, lanes_of, load_at, load_part, masked, store_at, sum_lanes
)
from _nx_spatial.multisource.simd_bfs cimport simd_bfs
from _nx_spatial.multisource.simd_dijkstra cimport SimdDijkstra, search_from, setup_search

from numpy import zeros

BATCH = LANES

# How many visits by levels take the time of one scan by simd_bfs, with all that follows from it.
cdef double VISITS_PER_SCAN = 2.6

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
    cdef SimdDijkstra search
    cdef node_t* queues  # for simd_bfs, if it is to be used
    cdef Dag dag
    cdef double* sigma      # the number of shortest paths to each node
    cdef double* in_degree  # the number of its predecessors, under the rules that divide evenly
    cdef double* delta      # its dependency per path; under those rules, its whole dependency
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
            self.sigma = <double*>self.arena.empty(csr.n, LANES * sizeof(double))
        if rule in (NODE_LOAD, EDGE_LOAD, SUBSET_EDGES):
            self.in_degree = <double*>self.arena.empty(csr.n, LANES * sizeof(double))
        setup_dag(&self.dag, csr.rows, self.arena)
        if csr.rows.weight:
            setup_search(&self.search, csr.rows, self.arena)
        if csr.rows.weight or (trial is not None and self.try_simd_bfs(trial)):
            self.delta = self.search.distance  # It is free once the DAG is built.
        else:
            self.delta = <double*>self.arena.empty(csr.n, LANES * sizeof(double))

    cdef bint try_simd_bfs(self, trial) except -1:
        cdef const node_t* sources = <node_t*>data_of(trial)
        cdef int count = len(trial)
        cdef CsrView g = self.dag.graph
        cdef node_t* queues
        cdef int64_t scans, visits
        with nogil:
            visits = dag_by_levels(&self.dag, sources, count, self.arena)
            if visits < VISITS_PER_SCAN * self.dag.reached:
                return False
            setup_search(&self.search, g, self.arena)
            queues = <node_t*>self.arena.empty(<Py_ssize_t>g.n + 1, 3 * sizeof(node_t))
            scans = simd_bfs(&self.search, sources, count, queues)
            if 0 < VISITS_PER_SCAN * scans <= visits:
                self.queues = queues
        return self.queues != NULL

    def accumulate(self, sources):
        """The summed dependencies of distinct sources, or None if a weight is lost in rounding."""
        result = zeros(self.size)
        cdef double* total = <double*>data_of(result)
        cdef const node_t* source = <node_t*>data_of(sources)
        cdef Py_ssize_t done = 0, count = len(sources)
        with nogil:
            while done < count and self.add_batch(source + done, min(LANES, count - done), total):
                done += LANES
        return result if done >= count else None

    cdef int build_dag(self, const node_t* sources, int count) except -1 nogil:
        cdef SimdDijkstra* search = &self.search
        cdef node_t v
        if self.dag.graph.weight:
            search_from(search, sources, count, self.arena)
        elif not (self.queues and simd_bfs(search, sources, count, self.queues)):
            dag_by_levels(&self.dag, sources, count, self.arena)
            if self.queues:  # All these distances are about to be overwritten.
                search.count = self.dag.reached
                for v in range(search.count):
                    search.reached[v] = self.dag.nodes[v]
            return True
        return dag_from_distances(
            &self.dag, search.distance, search.reached, search.count, self.lightest, 1,
            self.arena,
        )

    cdef int add_batch(self, const node_t* sources, int count, double* total) except -1 nogil:
        cdef int lane
        if not self.build_dag(sources, count):
            return False
        for lane in range(LANES):
            self.sending[lane] = self.sent[sources[lane]] if lane < count else 0

        if self.sigma:
            self.count_paths(sources, count)
        poll_interrupt(&self.dag.steps, self.dag.count)
        if self.in_degree:
            self.count_predecessors(sources, count)
            if self.rule == NODE_LOAD:
                self.divide_at_nodes(total)
            else:
                self.divide_among_edges(total)
        else:
            self.backward_pass(total)
            for lane in range(count):  # Nothing passes through its own source.
                lanes_of(self.sigma, sources[lane])[lane] = 0
            if self.rule == NODES_AND_ENDS:
                self.add_ends(sources, count, total)
            if self.rule != EDGES:
                self.add_nodes(total)
        poll_interrupt(&self.dag.steps, self.dag.count)
        return True

    cdef void count_paths(self, const node_t* sources, int count) noexcept nogil:
        cdef double* sigma = self.sigma
        cdef node_t v
        cdef int k
        for v in self.dag.nodes[:self.dag.reached]:
            fill_lanes(lanes_of(sigma, v), 0)
        for k in range(count):
            lanes_of(sigma, sources[k])[k] = 1
        count_dag_paths(&self.dag, sigma)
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
        for v in self.dag.nodes[:self.dag.reached]:
            counts = lanes_of(self.sigma, v)
            for lane in range(LANES):
                memcpy(&bits, counts + lane, sizeof(double))
                seen[lane] |= bits + TOO_LARGE
        for lane in range(LANES):
            if seen[lane] & ~EXPONENT:
                return False
        return True

    cdef inline vec own_share(self, node_t v, int k) noexcept nogil:
        """What v receives itself, for each path."""
        cdef vec received = vmul(load_part(self.sending, k), vfill(self.received[v]))
        return vdiv(received, vmax(load_at(self.sigma, v, k), vfill(1)))

    cdef void backward_pass(self, double* total) noexcept nogil:
        cdef double* sigma = self.sigma
        cdef double* delta = self.delta
        cdef const SimdArc* arcs = self.dag.arcs
        cdef const int32_t* edge_of_arc = self.edge_of_arc if self.rule == EDGES else NULL
        cdef vec[VECTORS] passed
        cdef Py_ssize_t i
        cdef SimdArc arc
        cdef node_t v
        cdef int k
        for v in self.dag.nodes[:self.dag.reached]:
            for k in range(VECTORS):
                store_at(delta, v, k, self.own_share(v, k))
        for i in range(self.dag.count - 1, -1, -1):
            arc = arcs[i]
            for k in range(VECTORS):
                passed[k] = masked(arc.lanes, k, load_at(delta, arc.head, k))
                add_at(delta, arc.tail, k, passed[k])
            if edge_of_arc:
                for k in range(VECTORS):
                    passed[k] = masked(arc.lanes, k, vmul(passed[k], load_at(sigma, arc.tail, k)))
                total[edge_of_arc[arc.index]] += sum_lanes(passed)

    cdef void add_ends(self, const node_t* sources, int count, double* total) noexcept nogil:
        cdef double[LANES] delivered
        cdef vec[VECTORS] ending
        cdef node_t v
        cdef int k
        fill_lanes(delivered, 0)
        for v in self.dag.nodes[:self.dag.reached]:
            for k in range(VECTORS):
                ending[k] = vkeep(
                    vless(vfill(0), load_at(self.sigma, v, k)),
                    vmul(load_part(self.sending, k), vfill(self.received[v])),
                )
                add_at(delivered, 0, k, ending[k])
            total[v] += sum_lanes(ending)
        for k in range(count):
            total[sources[k]] += delivered[k]

    cdef void add_nodes(self, double* total) noexcept nogil:
        cdef vec[VECTORS] passing
        cdef node_t v
        cdef int k
        for v in self.dag.nodes[:self.dag.reached]:
            for k in range(VECTORS):
                passing[k] = vsub(load_at(self.delta, v, k), self.own_share(v, k))
                passing[k] = vmul(passing[k], load_at(self.sigma, v, k))
            total[v] += sum_lanes(passing)

    cdef void count_predecessors(self, const node_t* sources, int count) noexcept nogil:
        cdef double* in_degree = self.in_degree
        cdef double* delta = self.delta
        cdef vec increment
        cdef SimdArc arc
        cdef node_t v
        cdef int k
        for v in self.dag.nodes[:self.dag.reached]:
            fill_lanes(lanes_of(in_degree, v), 0)
            fill_lanes(lanes_of(delta, v), 0)
        # Under NODE_LOAD a node next to the source passes nothing on, to any predecessor. So the
        # source counts as infinitely many, which is stored in `delta` until the backward pass.
        for k in range(count):
            lanes_of(delta, sources[k])[k] = INFINITY if self.rule == NODE_LOAD else 0
        for arc in self.dag.arcs[:self.dag.count]:
            for k in range(VECTORS):
                increment = vadd(vfill(1), load_at(delta, arc.tail, k))
                add_at(in_degree, arc.head, k, masked(arc.lanes, k, increment))
        for k in range(count):
            lanes_of(delta, sources[k])[k] = 0

    cdef void divide_at_nodes(self, double* total) noexcept nogil:
        cdef double* delta = self.delta
        cdef vec[VECTORS] load
        cdef vec share
        cdef Py_ssize_t i
        cdef SimdArc arc
        cdef node_t v
        cdef int k
        for i in range(self.dag.count - 1, -1, -1):
            arc = self.dag.arcs[i]
            for k in range(VECTORS):
                share = vadd(vfill(self.received[arc.head]), load_at(delta, arc.head, k))
                share = vdiv(share, load_at(self.in_degree, arc.head, k))
                add_at(delta, arc.tail, k, masked(arc.lanes, k, share))
        for v in self.dag.nodes[:self.dag.reached]:
            for k in range(VECTORS):
                load[k] = vmul(load_at(delta, v, k), load_part(self.sending, k))
            total[v] += sum_lanes(load)

    cdef void divide_among_edges(self, double* total) noexcept nogil:
        cdef double* delta = self.delta
        cdef double* sigma = self.sigma
        cdef vec[VECTORS] load
        cdef vec share, starting = vfill(self.rule == EDGE_LOAD)
        cdef Py_ssize_t i
        cdef SimdArc arc
        cdef int k
        for i in range(self.dag.count - 1, -1, -1):
            arc = self.dag.arcs[i]
            for k in range(VECTORS):
                share = load_at(delta, arc.head, k)
                if sigma and self.received[arc.head]:
                    share = vdiv(vadd(vfill(1), share), load_at(sigma, arc.head, k))
                    share = vmul(share, load_at(sigma, arc.tail, k))
                else:
                    share = vdiv(share, load_at(self.in_degree, arc.head, k))
                add_at(delta, arc.tail, k, masked(arc.lanes, k, vadd(starting, share)))
                load[k] = masked(arc.lanes, k, vmul(share, load_part(self.sending, k)))
            total[self.edge_of_arc[arc.index]] += sum_lanes(load)
