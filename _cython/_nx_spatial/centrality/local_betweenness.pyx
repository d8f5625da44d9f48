# build: per-cpu
"""Betweenness within some radii: Brandes's algorithm (2001) on the catchments of 16 sources.

The paths are counted once, and dependencies are accumulated along them once for each radius. After
the search, a batch takes O(r m) time for r radii and the m arcs that it reaches.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint8_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.simd cimport vadd, vdiv, vec, vfill, vless, vmax, vmul, vselect
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.centrality.catchment cimport Catchments, SLACK, weigh, within
from _nx_spatial.graph.csr cimport CsrView
from _nx_spatial.multisource.shortest_path_dag cimport (
    Dag, SimdArc, count_dag_paths, dag_from_distances, setup_dag
)
from _nx_spatial.multisource.simd_arrays cimport (
    LANES, VECTORS, add_at, fill_lanes, lanes_of, load_at, load_part, masked, store_at, sum_lanes
)
from _nx_spatial.multisource.simd_dijkstra cimport SimdDijkstra

from numpy import empty, int32


@cython.final
cdef class LocalBetweenness:
    """One thread's betweenness within the radii of some `Catchments`.

    Dependencies are credited to `size` items: the nodes or, given `edge_of_arc`, the edges.
    """

    cdef Catchments catchments
    cdef object arrays
    cdef Arena arena
    cdef Dag dag
    cdef const int32_t* edge_of_arc
    # The states and the nodes that a batch reaches are numbered afresh, and the next four arrays
    # use those indices. So only their beginnings are ever touched, and these stay in the cache.
    cdef node_t* state_index
    cdef node_t* node_index
    cdef double* sigma     # for each state, the number of best routes to it
    cdef double* own       # what it receives by each of them
    cdef double* delta     # what passes through it by each of them
    cdef double* share     # for each node, what it receives by each of its best routes
    cdef double* credits   # for each item and radius
    cdef uint8_t* credited
    cdef int32_t* items
    cdef Py_ssize_t item_count

    def __init__(self, Catchments catchments, Py_ssize_t size, edge_of_arc):
        cdef CsrView g = catchments.routes.graph
        self.catchments, self.arrays, self.arena = catchments, edge_of_arc, Arena()
        if edge_of_arc is not None:
            self.edge_of_arc = <int32_t*>data_of(edge_of_arc)
        setup_dag(&self.dag, g, self.arena)
        self.state_index = <node_t*>self.arena.empty(g.n, sizeof(node_t))
        self.node_index = <node_t*>self.arena.empty(g.n, sizeof(node_t))
        self.sigma = <double*>self.arena.empty(g.n, LANES * sizeof(double))
        self.own = <double*>self.arena.empty(g.n, LANES * sizeof(double))
        self.delta = <double*>self.arena.empty(g.n, LANES * sizeof(double))
        self.share = <double*>self.arena.empty(g.n, LANES * sizeof(double))
        self.credits = <double*>self.arena.zeros(size, catchments.radius_count * sizeof(double))
        self.credited = <uint8_t*>self.arena.zeros(size, 1)
        self.items = <int32_t*>self.arena.empty(size + 1, sizeof(int32_t))

    def accumulate(self, const node_t[::1] sources):
        """The items that routes from the sources use, and their dependencies for each radius."""
        cdef Py_ssize_t radii = self.catchments.radius_count, first = 0, i, r
        with nogil:
            while first < sources.shape[0]:
                self._batch(&sources[first], min(LANES, sources.shape[0] - first))
                first += LANES
        items, table = empty(self.item_count, int32), empty((self.item_count, radii))
        cdef int32_t* item = <int32_t*>data_of(items)
        cdef double* total = <double*>data_of(table)
        for i in range(self.item_count):
            item[i] = self.items[i]
            self.credited[item[i]] = False
            for r in range(radii):
                total[i * radii + r] = self.credits[item[i] * radii + r]
                self.credits[item[i] * radii + r] = 0
        self.item_count = 0
        return items, table

    cdef inline void _credit(self, int32_t item, Py_ssize_t r, vec* amounts) noexcept nogil:
        self.items[self.item_count] = item
        self.item_count += not self.credited[item]
        self.credited[item] = True
        self.credits[item * self.catchments.radius_count + r] += sum_lanes(amounts)

    cdef inline node_t _node(self, node_t state) noexcept nogil:
        return self.catchments.node_of[state] if self.catchments.node_of else state

    cdef inline vec _if_best(self, node_t state, int k, vec values) noexcept nogil:
        """The values, in the lanes where no other state of the node is cheaper."""
        cdef vec best = vmul(load_at(self.catchments.best, self._node(state), k), vfill(SLACK))
        cdef vec cost = load_at(self.catchments.routes.distance, state, k)
        return vselect(vless(best, cost), vfill(0), values)

    cdef int _batch(self, const node_t* sources, int count) except -1 nogil:
        cdef SimdDijkstra* routes = self.catchments.routes
        cdef Py_ssize_t r
        self.catchments.search(sources, count)
        dag_from_distances(
            &self.dag, routes.distance, routes.reached, routes.count, INFINITY, SLACK,
            self.arena,
        )
        self._renumber()
        self._count_paths(sources, count)
        self._share_out(sources, count)
        self.catchments.exclude_sources(sources, count)
        for r in range(self.catchments.radius_count):
            self._backward_pass(sources, count, r)
            poll_interrupt(&self.dag.steps, self.dag.count + self.dag.reached)
        return 0

    cdef void _renumber(self) noexcept nogil:
        cdef SimdArc* arcs = self.dag.arcs
        cdef Py_ssize_t i
        for i in range(self.dag.reached):
            self.state_index[self.dag.nodes[i]] = i
        for i in range(self.catchments.count):
            self.node_index[self.catchments.nodes[i]] = i
        for i in range(self.dag.count):
            arcs[i].tail = self.state_index[arcs[i].tail]
            arcs[i].head = self.state_index[arcs[i].head]

    cdef void _count_paths(self, const node_t* sources, int count) noexcept nogil:
        cdef double* sigma = self.sigma
        cdef node_t i
        cdef int k
        for i in range(self.dag.reached):
            fill_lanes(lanes_of(sigma, i), 0)
        for k in range(count):
            lanes_of(sigma, self.state_index[sources[k]])[k] = 1
        count_dag_paths(&self.dag, sigma)

    cdef void _share_out(self, const node_t* sources, int count) noexcept nogil:
        cdef double[LANES] sent
        cdef double[LANES] counts
        cdef node_t state, i
        cdef int k
        for k in range(LANES):
            sent[k] = self.catchments.mass[sources[k]] if k < count else 0
        for i in range(self.catchments.count):
            fill_lanes(lanes_of(self.share, i), 0)
        for i in range(self.dag.reached):
            state = self.dag.nodes[i]
            for k in range(VECTORS):
                add_at(
                    self.share, self.node_index[self._node(state)], k,
                    self._if_best(state, k, load_at(self.sigma, i, k)),
                )
        for i in range(self.catchments.count):
            weigh(self.catchments, self.catchments.nodes[i], counts)
            for k in range(VECTORS):
                store_at(self.share, i, k, vdiv(
                    vmul(load_part(sent, k), load_part(counts, k)),
                    vmax(load_at(self.share, i, k), vfill(1)),
                ))

    cdef void _backward_pass(self, const node_t* sources, int count, Py_ssize_t r) noexcept nogil:
        cdef double* sigma = self.sigma
        cdef double* own = self.own
        cdef double* delta = self.delta
        cdef vec[VECTORS] amounts
        cdef Py_ssize_t i
        cdef node_t state, v
        cdef SimdArc arc
        cdef int k
        for i in range(self.dag.reached):
            state = self.dag.nodes[i]
            v = self._node(state)
            fill_lanes(lanes_of(delta, i), 0)
            for k in range(VECTORS):
                store_at(own, i, k, within(
                    self.catchments, r, v, k,
                    self._if_best(state, k, load_at(self.share, self.node_index[v], k)),
                ))
        for i in range(self.dag.count - 1, -1, -1):
            arc = self.dag.arcs[i]
            for k in range(VECTORS):
                amounts[k] = masked(
                    arc.lanes, k, vadd(load_at(own, arc.head, k), load_at(delta, arc.head, k))
                )
                add_at(delta, arc.tail, k, amounts[k])
            if self.edge_of_arc:
                for k in range(VECTORS):
                    amounts[k] = vmul(amounts[k], load_at(sigma, arc.tail, k))
                self._credit(self.edge_of_arc[arc.index], r, amounts)
        if self.edge_of_arc:
            return
        for k in range(count):
            lanes_of(delta, self.state_index[sources[k]])[k] = 0
        for i in range(self.dag.reached):
            for k in range(VECTORS):
                amounts[k] = vmul(load_at(delta, i, k), load_at(sigma, i, k))
            self._credit(self._node(self.dag.nodes[i]), r, amounts)
