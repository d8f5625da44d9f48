# build: per-cpu
"""All-or-nothing traffic assignment: Brandes's accumulation (2001), with an amount for each trip.

Sixteen neighboring origins share one SIMD search and one shortest-path DAG. A batch takes
O(m log m + t) time for its t trips and the m arcs that it reaches. Routes run on a graph of states,
as in `catchment`. A trip is given by its origin's lane and the node at which it ends.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint8_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.simd cimport vec, vfill, vkeep, vless, vmax, vmul, vstore
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView
from _nx_spatial.multisource.shortest_path_dag cimport (
    Dag, SimdArc, count_dag_paths, dag_from_distances, setup_dag
)
from _nx_spatial.multisource.simd_arrays cimport (
    LANES, VECTORS, add_at, fill_lanes, lanes_of, load_at, masked, sum_lanes
)
from _nx_spatial.multisource.simd_dijkstra cimport SimdDijkstra, search_from, setup_search

from numpy import empty, int32

BATCH = LANES


@cython.final
cdef class TripLoader:
    """One thread's working memory.

    Row v of `arrivals` lists the states in which a route to node v can end. The arcs of any cycle
    are on average at least `lightest` long. Lengths within `tolerance`, relatively, are equal.
    """

    cdef Csr routes, arrivals
    cdef Arena arena
    cdef double lightest, tolerance
    cdef SimdDijkstra dijkstra
    cdef Dag dag
    cdef node_t[LANES] origins
    cdef int origin_count
    cdef double* sigma  # for each state, the number of shortest routes to it
    cdef double* delta  # what each of them carries, to it and beyond
    cdef double* flow   # for each arc
    cdef uint8_t* is_loaded
    cdef arc_t* loaded
    cdef arc_t loaded_count

    def __init__(self, Csr routes, Csr arrivals, double lightest, double tolerance):
        self.routes, self.arrivals, self.arena = routes, arrivals, Arena()
        self.lightest, self.tolerance = lightest, tolerance
        setup_search(&self.dijkstra, routes.rows, self.arena)
        setup_dag(&self.dag, routes.rows, self.arena)
        self.sigma = <double*>self.arena.empty(routes.n, LANES * sizeof(double))
        self.delta = <double*>self.arena.empty(routes.n, LANES * sizeof(double))
        self.flow = <double*>self.arena.zeros(routes.arcs, sizeof(double))
        self.is_loaded = <uint8_t*>self.arena.zeros(routes.arcs, 1)
        self.loaded = <arc_t*>self.arena.empty(routes.arcs + 1, sizeof(arc_t))

    def search(self, origins, double cutoff):
        """Search from at most `BATCH` origins, and return the states that any of them reaches."""
        cdef int k
        self.origin_count, self.dijkstra.cutoff = len(origins), cutoff
        for k in range(self.origin_count):
            self.origins[k] = origins[k]
        with nogil:
            search_from(&self.dijkstra, self.origins, self.origin_count, self.arena)
        result = empty(self.dijkstra.count, int32)
        cdef node_t* reached = <node_t*>data_of(result)
        for k in range(self.dijkstra.count):
            reached[k] = self.dijkstra.reached[k]
        return result

    def lengths(self, lanes, nodes):
        """The length of each trip. One beyond the cutoff may be too great."""
        cdef const int32_t* lane = <int32_t*>data_of(lanes)
        cdef const node_t* node = <node_t*>data_of(nodes)
        cdef Py_ssize_t i, count = len(nodes)
        result = empty(count)
        cdef double* length = <double*>data_of(result)
        with nogil:
            for i in range(count):
                length[i] = self._length(lane[i], node[i])
        return result

    def load(self, lanes, nodes, amounts):
        """The arcs that some trips use, and their flows. Every trip must have a route.

        It returns None if the lightest arcs are lost in rounding.
        """
        cdef const int32_t* lane = <int32_t*>data_of(lanes)
        cdef const node_t* node = <node_t*>data_of(nodes)
        cdef const double* amount = <double*>data_of(amounts)
        cdef Py_ssize_t i, count = len(nodes)
        cdef double slack
        with nogil:
            # With less slack than the lightest arc, the tight arcs form no cycle.
            slack = 1 + min(self.tolerance, self.lightest / (4 * self._farthest()))
            if not dag_from_distances(
                &self.dag, self.dijkstra.distance, self.dijkstra.reached, self.dijkstra.count,
                self.lightest / 8, slack, self.arena,
            ):
                with gil:
                    return None
            self._count_paths()
            for i in range(count):
                self._deliver(lane[i], node[i], amount[i], slack)
            self._accumulate()
        arcs, flows = empty(self.loaded_count, int32), empty((1, self.loaded_count))
        cdef arc_t* arc = <arc_t*>data_of(arcs)
        cdef double* flow = <double*>data_of(flows)
        for i in range(self.loaded_count):
            arc[i] = self.loaded[i]
            flow[i] = self.flow[arc[i]]
            self.flow[arc[i]], self.is_loaded[arc[i]] = 0, False
        self.loaded_count = 0
        return arcs, flows

    cdef inline double _length(self, int lane, node_t v) noexcept nogil:
        cdef CsrView ends = self.arrivals.rows
        cdef double best = INFINITY
        cdef arc_t a
        for a in range(ends.start[v], ends.start[v + 1]):
            best = min(best, lanes_of(self.dijkstra.distance, ends.target[a])[lane])
        return best

    cdef double _farthest(self) noexcept nogil:
        """The greatest finite distance, or `lightest` if that is greater."""
        cdef vec most = vfill(self.lightest), here
        cdef double[LANES] lanes
        cdef double result = 0
        cdef node_t v
        cdef int k
        for v in self.dijkstra.reached[:self.dijkstra.count]:
            for k in range(VECTORS):
                here = load_at(self.dijkstra.distance, v, k)
                most = vmax(most, vkeep(vless(here, vfill(INFINITY)), here))
        fill_lanes(lanes, 0)
        vstore(lanes, most)
        for k in range(LANES):
            result = max(result, lanes[k])
        return result

    cdef void _count_paths(self) noexcept nogil:
        cdef node_t v
        cdef int k
        for v in self.dag.nodes[:self.dag.reached]:
            fill_lanes(lanes_of(self.sigma, v), 0)
            fill_lanes(lanes_of(self.delta, v), 0)
        for k in range(self.origin_count):
            lanes_of(self.sigma, self.origins[k])[k] = 1
        count_dag_paths(&self.dag, self.sigma)

    cdef inline void _deliver(self, int lane, node_t v, double amount, double slack) noexcept nogil:
        """Share an amount among the shortest routes to v."""
        cdef CsrView ends = self.arrivals.rows
        cdef double paths = 0, limit = self._length(lane, v) * slack
        cdef arc_t a
        for a in range(ends.start[v], ends.start[v + 1]):
            if lanes_of(self.dijkstra.distance, ends.target[a])[lane] <= limit:
                paths += lanes_of(self.sigma, ends.target[a])[lane]
        # Too many paths to count must show in the result, and not make the trip vanish.
        amount = amount / paths if paths < INFINITY else INFINITY
        for a in range(ends.start[v], ends.start[v + 1]):
            if lanes_of(self.dijkstra.distance, ends.target[a])[lane] <= limit:
                lanes_of(self.delta, ends.target[a])[lane] += amount

    cdef void _accumulate(self) noexcept nogil:
        cdef vec[VECTORS] amounts
        cdef vec carried
        cdef SimdArc arc
        cdef double total
        cdef Py_ssize_t i
        cdef int k
        for i in range(self.dag.count - 1, -1, -1):
            arc = self.dag.arcs[i]
            for k in range(VECTORS):
                carried = masked(arc.lanes, k, load_at(self.delta, arc.head, k))
                add_at(self.delta, arc.tail, k, carried)
                amounts[k] = vkeep(
                    vless(vfill(0), carried), vmul(carried, load_at(self.sigma, arc.tail, k))
                )
            total = sum_lanes(amounts)
            self.flow[arc.index] += total
            self.loaded[self.loaded_count] = arc.index
            self.loaded_count += (total != 0) & (not self.is_loaded[arc.index])
            self.is_loaded[arc.index] |= total != 0
