# build: per-cpu
"""Betweenness within some radii: Brandes's two passes over the catchments of sixteen sources.

The routes are counted once, and traffic is carried back along them once for each radius.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint8_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.simd cimport WIDTH, vadd, vdiv, vec, vfill, vless, vmax, vmul, vselect, vstore
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.centrality.catchment cimport SLACK, Catchments, weigh, within
from _nx_spatial.graph.csr cimport CsrView
from _nx_spatial.multisource.shortest_path_dag cimport (
    Paths, Step, count_along_steps, paths_setup, steps_by_distance
)
from _nx_spatial.multisource.simd_arrays cimport add_to, chosen, of, part, sum_of
from _nx_spatial.multisource.simd_dijkstra cimport LANES, VECTORS, LaneSearch, fill_lanes

from numpy import empty, int32


@cython.final
cdef class LocalBetweenness:
    """One thread's betweenness within the radii of some `Catchments`.

    Traffic is credited to `size` places: the nodes or, given `place_of_arc`, the edges.
    """

    cdef Catchments catchments
    cdef object arrays
    cdef Arena arena
    cdef Paths paths
    cdef const int32_t* place_of_arc
    # The states and the nodes that a batch reaches are numbered afresh, and the next four arrays
    # go by those slots. So only their beginnings are ever touched, and these stay in the cache.
    cdef node_t* slot
    cdef node_t* node_slot
    cdef double* ways      # for each state, the number of best routes to it
    cdef double* own       # what it receives by each of them
    cdef double* beyond    # what passes through it by each of them
    cdef double* share     # for each node, what it receives by each of its best routes
    cdef double* credits   # for each place and radius
    cdef uint8_t* credited
    cdef int32_t* places
    cdef Py_ssize_t place_count

    def __init__(self, Catchments catchments, Py_ssize_t size, place_of_arc):
        cdef CsrView g = catchments.routes.graph
        self.catchments, self.arrays, self.arena = catchments, place_of_arc, Arena()
        if place_of_arc is not None:
            self.place_of_arc = <int32_t*>data_of(place_of_arc)
        paths_setup(&self.paths, g, self.arena)
        self.slot = <node_t*>self.arena.empty(g.n, sizeof(node_t))
        self.node_slot = <node_t*>self.arena.empty(g.n, sizeof(node_t))
        self.ways = <double*>self.arena.empty(g.n, LANES * sizeof(double))
        self.own = <double*>self.arena.empty(g.n, LANES * sizeof(double))
        self.beyond = <double*>self.arena.empty(g.n, LANES * sizeof(double))
        self.share = <double*>self.arena.empty(g.n, LANES * sizeof(double))
        self.credits = <double*>self.arena.zeros(size, catchments.radius_count * sizeof(double))
        self.credited = <uint8_t*>self.arena.zeros(size, 1)
        self.places = <int32_t*>self.arena.empty(size + 1, sizeof(int32_t))

    def traffic(self, const node_t[::1] sources):
        """The places that routes from the sources use, and their traffic for each radius."""
        cdef Py_ssize_t radii = self.catchments.radius_count, first = 0, i, r
        with nogil:
            while first < sources.shape[0]:
                self._batch(&sources[first], min(LANES, sources.shape[0] - first))
                first += LANES
        places, table = empty(self.place_count, int32), empty((self.place_count, radii))
        cdef int32_t* place = <int32_t*>data_of(places)
        cdef double* total = <double*>data_of(table)
        for i in range(self.place_count):
            place[i] = self.places[i]
            self.credited[place[i]] = False
            for r in range(radii):
                total[i * radii + r] = self.credits[place[i] * radii + r]
                self.credits[place[i] * radii + r] = 0
        self.place_count = 0
        return places, table

    cdef inline void _credit(self, int32_t place, Py_ssize_t r, vec* amounts) noexcept nogil:
        self.places[self.place_count] = place
        self.place_count += not self.credited[place]
        self.credited[place] = True
        self.credits[place * self.catchments.radius_count + r] += sum_of(amounts)

    cdef inline node_t _node(self, node_t state) noexcept nogil:
        return self.catchments.node_of[state] if self.catchments.node_of else state

    cdef inline vec _if_best(self, node_t state, int k, vec values) noexcept nogil:
        """The values, in the lanes where no other state of the node is cheaper."""
        cdef vec best = vmul(part(of(self.catchments.best, self._node(state)), k), vfill(SLACK))
        cdef vec cost = part(of(self.catchments.routes.distance, state), k)
        return vselect(vless(best, cost), vfill(0), values)

    cdef int _batch(self, const node_t* sources, int count) except -1 nogil:
        cdef LaneSearch* routes = self.catchments.routes
        cdef Py_ssize_t r
        self.catchments.search(sources, count)
        steps_by_distance(
            &self.paths, routes.distance, routes.reached, routes.count, INFINITY, SLACK,
            self.arena,
        )
        self._number_afresh()
        self._count_ways(sources, count)
        self._share_out(sources, count)
        self.catchments.leave_out(sources, count)
        for r in range(self.catchments.radius_count):
            self._carry_back(sources, count, r)
            poll_interrupt(&self.paths.work, self.paths.count + self.paths.reached)
        return 0

    cdef void _number_afresh(self) noexcept nogil:
        cdef Step* steps = self.paths.steps
        cdef Py_ssize_t i
        for i in range(self.paths.reached):
            self.slot[self.paths.nodes[i]] = i
        for i in range(self.catchments.count):
            self.node_slot[self.catchments.nodes[i]] = i
        for i in range(self.paths.count):
            steps[i].tail, steps[i].head = self.slot[steps[i].tail], self.slot[steps[i].head]

    cdef void _count_ways(self, const node_t* sources, int count) noexcept nogil:
        cdef double* ways = self.ways
        cdef node_t i
        cdef int k
        for i in range(self.paths.reached):
            fill_lanes(of(ways, i), 0)
        for k in range(count):
            of(ways, self.slot[sources[k]])[k] = 1
        count_along_steps(&self.paths, ways)

    cdef void _share_out(self, const node_t* sources, int count) noexcept nogil:
        cdef double[LANES] sent
        cdef double[LANES] counts
        cdef node_t state, i
        cdef int k
        for k in range(LANES):
            sent[k] = self.catchments.mass[sources[k]] if k < count else 0
        for i in range(self.catchments.count):
            fill_lanes(of(self.share, i), 0)
        for i in range(self.paths.reached):
            state = self.paths.nodes[i]
            for k in range(VECTORS):
                add_to(
                    of(self.share, self.node_slot[self._node(state)]), k,
                    self._if_best(state, k, part(of(self.ways, i), k)),
                )
        for i in range(self.catchments.count):
            weigh(self.catchments, self.catchments.nodes[i], counts)
            for k in range(VECTORS):
                vstore(of(self.share, i) + k * WIDTH, vdiv(
                    vmul(part(sent, k), part(counts, k)), vmax(part(of(self.share, i), k), vfill(1))
                ))

    cdef void _carry_back(self, const node_t* sources, int count, Py_ssize_t r) noexcept nogil:
        cdef double* ways = self.ways
        cdef double* own = self.own
        cdef double* beyond = self.beyond
        cdef vec[VECTORS] amounts
        cdef Py_ssize_t i
        cdef node_t state, v
        cdef Step step
        cdef int k
        for i in range(self.paths.reached):
            state = self.paths.nodes[i]
            v = self._node(state)
            fill_lanes(of(beyond, i), 0)
            for k in range(VECTORS):
                vstore(of(own, i) + k * WIDTH, within(
                    self.catchments, r, v, k,
                    self._if_best(state, k, part(of(self.share, self.node_slot[v]), k)),
                ))
        for i in range(self.paths.count - 1, -1, -1):
            step = self.paths.steps[i]
            for k in range(VECTORS):
                amounts[k] = chosen(
                    step.lanes, k, vadd(part(of(own, step.head), k), part(of(beyond, step.head), k))
                )
                add_to(of(beyond, step.tail), k, amounts[k])
            if self.place_of_arc:
                for k in range(VECTORS):
                    amounts[k] = vmul(amounts[k], part(of(ways, step.tail), k))
                self._credit(self.place_of_arc[step.arc], r, amounts)
        if self.place_of_arc:
            return
        for k in range(count):
            of(beyond, self.slot[sources[k]])[k] = 0
        for i in range(self.paths.reached):
            for k in range(VECTORS):
                amounts[k] = vmul(part(of(beyond, i), k), part(of(ways, i), k))
            self._credit(self._node(self.paths.nodes[i]), r, amounts)
