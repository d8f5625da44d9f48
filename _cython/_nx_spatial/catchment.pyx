# build: per-cpu
"""Sums over the nodes within some radii of each source, and the traffic between them.

Sixteen neighbouring sources share one search, cut off at the largest radius, and every radius is
read from it; the work follows the size of a catchment, never that of the graph. Routes run on a
graph of *states* (see nx_spatial.measures.routes), of which a node may have several. State v, for
v below the number of nodes, is where routes from node v start.
"""

cimport cython
from libc.math cimport INFINITY, exp
from libc.stdint cimport int32_t, uint8_t

from _nx_spatial.csr cimport Csr, Rows, data_of
from _nx_spatial.heap cimport Entry, Heap, heap_pop, heap_push
from _nx_spatial.interrupt cimport tick
from _nx_spatial.lane_arrays cimport add_to, chosen, of, part, sum_of
from _nx_spatial.lane_search cimport (
    LANES, VECTORS, LaneSearch, fill_lanes, lanes_clear, lanes_search, lanes_setup,
)
from _nx_spatial.lanes cimport (
    WIDTH, vadd, vdiv, vec, vfill, vkeep, vless, vmax, vmin, vmul, vselect, vstore,
)
from _nx_spatial.path_steps cimport Paths, Step, count_along_steps, paths_setup, steps_by_distance
from _nx_spatial.scratch cimport Scratch
from _nx_spatial.space cimport Points, Space, distance
from _nx_spatial.typedefs cimport arc_t, node_t

from numpy import empty, int32, zeros

cdef double SLACK = 1 + 1e-9  # Lengths within this factor of each other are equal.

TOLERANCE = SLACK - 1
BATCH = LANES

cdef enum:
    COLUMNS = 4


@cython.final
cdef class Catchments:
    """One thread's working memory.

    A node at distance d counts ``mass * exp(-decay * d)``. `routes` has the arcs between states,
    which lie at the nodes `node_of`; None means the graph itself. If `angular`, their weights are
    turns and not lengths, and routes keep within the largest radius.
    """

    cdef object arrays
    cdef Scratch scratch
    cdef const double* radii
    cdef const double* mass
    cdef const node_t* node_of
    cdef Py_ssize_t radius_count
    cdef double decay
    cdef bint angular
    cdef LaneSearch by_length, by_turns
    cdef LaneSearch* routes  # whichever of the two holds the cost of each state

    # For each node: its distance, and the cost of the best route to it.
    cdef double* near
    cdef double* best
    cdef node_t* nodes
    cdef node_t count
    cdef uint8_t* listed

    def __init__(self, Csr graph, Csr routes, node_of, bint angular, radii, mass, double decay):
        self.arrays, self.scratch = (graph, routes, node_of, radii, mass), Scratch()
        self.radii, self.radius_count = <double*>data_of(radii), len(radii)
        self.mass, self.decay, self.angular = <double*>data_of(mass), decay, angular
        self.routes = &self.by_turns if angular else &self.by_length
        lanes_setup(self.routes, graph.rows if routes is None else routes.rows, self.scratch)
        if angular:
            lanes_setup(&self.by_length, graph.rows, self.scratch)
        self.by_length.cutoff = max(radii) * SLACK
        self.best, self.nodes = self.routes.distance, self.routes.reached
        if routes is not None:
            self.node_of = <node_t*>data_of(node_of)
            self.best = <double*>self.scratch.empty(graph.n, LANES * sizeof(double))
            self.nodes = <node_t*>self.scratch.empty(graph.n, sizeof(node_t))
            self.listed = <uint8_t*>self.scratch.zeros(graph.n, 1)
        self.near = self.by_length.distance if angular else self.best

    cdef int search(self, const node_t* sources, int count) except -1 nogil:
        cdef node_t state, v
        cdef int k
        lanes_search(&self.by_length, sources, count, self.scratch)
        if self.angular:
            lanes_clear(self.routes)
            for k in range(count):
                self._turn_least(sources[k], k)
        if self.node_of == NULL:
            self.count = self.routes.count
            return 0
        for v in self.nodes[:self.count]:
            self.listed[v] = False
        self.count = 0
        for state in self.routes.reached[:self.routes.count]:
            v = self.node_of[state]
            if not self.listed[v]:
                self.listed[v], self.nodes[self.count] = True, v
                self.count += 1
                fill_lanes(of(self.best, v), INFINITY)
            for k in range(VECTORS):
                vstore(of(self.best, v) + k * WIDTH, vmin(
                    part(of(self.best, v), k), part(of(self.routes.distance, state), k)
                ))
        return 0

    cdef int _turn_least(self, node_t source, int lane) except -1 nogil:
        """Dijkstra's search in one lane, since each source has its own catchment to keep within."""
        cdef LaneSearch* search = self.routes
        cdef Rows g = search.graph
        cdef double* cost = search.distance + lane
        cdef double offer
        cdef Entry entry
        cdef node_t u
        cdef arc_t a
        if search.room <= g.start[g.n]:
            search.room = g.start[g.n] + 1
            search.heap.entries = <Entry*>self.scratch.empty(search.room, sizeof(Entry))
        cdef Heap* heap = &search.heap
        of(cost, source)[0] = 1
        heap_push(heap, 1, 0, source)
        while heap.size:
            entry = heap_pop(heap)
            if entry.key > of(cost, entry.node)[0]:
                continue
            if not search.state[entry.node]:
                search.state[entry.node], search.reached[search.count] = True, entry.node
                search.count += 1
            for a in range(g.start[entry.node], g.start[entry.node + 1]):
                u, offer = g.target[a], entry.key + g.weight[a]
                if offer < of(cost, u)[0] and self._inside(self.node_of[u], lane):
                    of(cost, u)[0] = offer
                    heap_push(heap, offer, 0, u)
            tick(&search.steps, 8 + g.start[entry.node + 1] - g.start[entry.node])
        return 0

    cdef inline bint _inside(self, node_t v, int lane) noexcept nogil:
        return of(self.near, v)[lane] <= self.by_length.cutoff

    cdef void leave_out(self, const node_t* sources, int count) noexcept nogil:
        """A source is not one of its own destinations."""
        cdef int k
        for k in range(count):
            of(self.near, sources[k])[k] = INFINITY

    cdef inline void weigh(self, node_t v, double* counts) noexcept nogil:
        """What v counts for each source, whatever the radius."""
        cdef int k
        fill_lanes(counts, self.mass[v])
        if self.decay:
            for k in range(LANES):
                counts[k] *= exp(-self.decay * of(self.near, v)[k])

    cdef inline vec within(self, Py_ssize_t r, node_t v, int k, vec values) noexcept nogil:
        return vselect(
            vless(vfill(self.radii[r] * SLACK), part(of(self.near, v), k)), vfill(0), values
        )

    def totals(self, const node_t[::1] sources, positions=None):
        """For each source and radius, the sums of count, count x cost, and count / cost.

        With `positions` there is a fourth, of count x straight distance / cost. At no cost, the
        third gains nothing and the fourth gains the count.
        """
        table = empty((sources.shape[0], self.radius_count, COLUMNS))
        cdef double* result = <double*>data_of(table)
        cdef Py_ssize_t size = self.radius_count * COLUMNS, first, i
        cdef double[:, ::1] sums = empty((size, LANES))
        cdef double[:, ::1] straight = None
        cdef int count, lane
        for first in range(0, sources.shape[0], LANES):
            count = min(LANES, sources.shape[0] - first)
            with nogil:
                self.search(&sources[first], count)
                self.leave_out(&sources[first], count)
            if positions is not None:
                straight = self._straight(positions, &sources[first], count)
            with nogil:
                sums[:, :] = 0
                for i in range(self.count):
                    self._add(
                        self.nodes[i], &sums[0, 0], NULL if straight is None else &straight[i, 0]
                    )
                for lane in range(count):
                    for i in range(size):
                        result[(first + lane) * size + i] = sums[i, lane]
        return table

    cdef object _straight(self, positions, const node_t* sources, int count):
        """The straight distance from each source to each node that is within its reach."""
        table = zeros((self.count, LANES))
        cdef double* straight = <double*>data_of(table)
        cdef Space space = positions.space
        cdef node_t i
        cdef int lane
        if space is None:
            table[:, :count] = positions.distances(
                [sources[lane] for lane in range(count)],
                [[self.nodes[i]] for i in range(self.count)],
            )
            return table
        cdef const Points* points = &space.points
        with nogil:
            for i in range(self.count):
                for lane in range(count):
                    if self._inside(self.nodes[i], lane):
                        of(straight, i)[lane] = distance(points, sources[lane], self.nodes[i])
            tick(&self.routes.steps, <Py_ssize_t>self.count * LANES)
        return table

    cdef inline void _add(self, node_t v, double* sums, const double* straight) noexcept nogil:
        cdef double[LANES] counts
        cdef vec[COLUMNS] terms
        cdef vec cost, count
        cdef Py_ssize_t r
        cdef int k, column
        self.weigh(v, counts)
        for k in range(VECTORS):
            cost, count = part(of(self.best, v), k), part(counts, k)
            terms[0], terms[1] = count, vmul(count, cost)
            terms[2] = vkeep(vless(vfill(0), cost), vdiv(count, cost))
            terms[3] = count if straight == NULL else vselect(
                vless(vfill(0), cost), vmul(terms[2], part(straight, k)), count
            )
            for r in range(self.radius_count):
                for column in range(COLUMNS):
                    add_to(of(sums, r * COLUMNS + column), k, self.within(r, v, k, terms[column]))


@cython.final
cdef class LocalTraffic:
    """One thread's betweenness within the radii of some `Catchments`.

    Traffic is credited to `size` places: the nodes or, given `place_of_arc`, the edges.
    """

    cdef Catchments catchments
    cdef object arrays
    cdef Scratch scratch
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
        cdef Rows g = catchments.routes.graph
        self.catchments, self.arrays, self.scratch = catchments, place_of_arc, Scratch()
        if place_of_arc is not None:
            self.place_of_arc = <int32_t*>data_of(place_of_arc)
        paths_setup(&self.paths, g, self.scratch)
        self.slot = <node_t*>self.scratch.empty(g.n, sizeof(node_t))
        self.node_slot = <node_t*>self.scratch.empty(g.n, sizeof(node_t))
        self.ways = <double*>self.scratch.empty(g.n, LANES * sizeof(double))
        self.own = <double*>self.scratch.empty(g.n, LANES * sizeof(double))
        self.beyond = <double*>self.scratch.empty(g.n, LANES * sizeof(double))
        self.share = <double*>self.scratch.empty(g.n, LANES * sizeof(double))
        self.credits = <double*>self.scratch.zeros(size, catchments.radius_count * sizeof(double))
        self.credited = <uint8_t*>self.scratch.zeros(size, 1)
        self.places = <int32_t*>self.scratch.empty(size + 1, sizeof(int32_t))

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
            self.scratch,
        )
        self._number_afresh()
        self._count_ways(sources, count)
        self._share_out(sources, count)
        self.catchments.leave_out(sources, count)
        for r in range(self.catchments.radius_count):
            self._carry_back(sources, count, r)
            tick(&self.paths.work, self.paths.count + self.paths.reached)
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
            self.catchments.weigh(self.catchments.nodes[i], counts)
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
                vstore(of(own, i) + k * WIDTH, self.catchments.within(
                    r, v, k, self._if_best(state, k, part(of(self.share, self.node_slot[v]), k))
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
