# build: per-cpu
"""Catchments: sums over the nodes within some radii of each source, by a truncated Dijkstra.

Sixteen neighboring sources share one SIMD search, cut off at the largest radius, and every radius
is read from it. A batch takes O(m log m + r n) time for r radii and the n nodes and m arcs that it
reaches, whatever the size of the graph. Routes run on a graph of *states* (see
nx_spatial.engines.catchments.routes), of which a node may have several. State v, for v below the
number of nodes, is where routes from node v start.
"""

cimport cython
from libc.math cimport INFINITY, sqrt
from libc.stdint cimport uint8_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.bits cimport lowest_bit
from _nx_spatial.base.heap cimport Entry, Heap, heap_pop, heap_push
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.simd cimport (
    WIDTH, vadd, vbits, vdiv, vec, vfill, vkeep, vless, vmax, vmin, vmul, vselect, vsub
)
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.geometry.space cimport (
    EARTH_RADIUS, SPHERE, TORUS, Points, Space, distance, point_of
)
from _nx_spatial.graph.csr cimport Csr, CsrView
from _nx_spatial.multisource.simd_arrays cimport (
    LANES, VECTORS, add_at, fill_lanes, lanes_of, load_at, load_part, store_at, store_part
)
from _nx_spatial.multisource.simd_dijkstra cimport (
    SimdDijkstra, clear_search, search_from, setup_search
)

from numpy import empty, zeros

TOLERANCE = SLACK - 1
BATCH = LANES

cdef enum:
    COLUMNS = 4
    SEEN = 1
    QUEUED = 3
    # In metres, the chords for which `_arcs_over` is as exact as `distance`.
    SHORTEST_CHORD = 50
    LONGEST_CHORD = 300000


@cython.final
cdef class Catchments:
    """One thread's working memory.

    A node at distance d counts ``mass * exp(-decay * d)``. `routes` has the arcs between states,
    which lie at the nodes `node_of`; None means the graph itself. If `angular`, their weights are
    turns and not lengths, and routes keep within the largest radius. Those are found in all lanes
    at once, unless that takes `most_scans` scans for each state.
    """

    def __init__(
        self, Csr graph, Csr routes, node_of, bint angular, radii, mass, double decay,
        Py_ssize_t most_scans=0,
    ):
        self.most_scans = most_scans
        self.arrays, self.arena = (graph, routes, node_of, radii, mass), Arena()
        self.radii, self.radius_count = <double*>data_of(radii), len(radii)
        self.mass, self.decay, self.angular = <double*>data_of(mass), decay, angular
        self.routes = &self.by_turns if angular else &self.by_length
        setup_search(self.routes, graph.rows if routes is None else routes.rows, self.arena)
        if angular:
            setup_search(&self.by_length, graph.rows, self.arena)
            self.queue = <node_t*>self.arena.empty(self.by_turns.graph.n + 1, sizeof(node_t))
        self.by_length.cutoff = max(radii) * SLACK
        self.best, self.nodes = self.routes.distance, self.routes.reached
        if routes is not None:
            self.node_of = <node_t*>data_of(node_of)
            self.best = <double*>self.arena.empty(graph.n, LANES * sizeof(double))
            self.nodes = <node_t*>self.arena.empty(graph.n, sizeof(node_t))
            self.listed = <uint8_t*>self.arena.zeros(graph.n, 1)
        self.near = self.by_length.distance if angular else self.best

    cdef int search(self, const node_t* sources, int count) except -1 nogil:
        cdef node_t state, v
        cdef int k
        search_from(&self.by_length, sources, count, self.arena)
        if self.angular and not self._relax_turns(sources, count):
            clear_search(self.routes)
            for k in range(count):
                self._search_by_turns(sources[k], k)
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
                fill_lanes(lanes_of(self.best, v), INFINITY)
            for k in range(VECTORS):
                store_at(self.best, v, k, vmin(
                    load_at(self.best, v, k), load_at(self.routes.distance, state, k)
                ))
        return 0

    cdef int _relax_turns(self, const node_t* sources, int count) except -1 nogil:
        """Bellman and Ford's search by turns, in all lanes at once, each within its catchment.

        It gives up, and returns False, where states are scanned too often for that to pay. Rounded
        addition is monotone, so the costs are those of Dijkstra's search, bit for bit.
        """
        cdef SimdDijkstra* search = self.routes
        cdef CsrView g = search.graph
        cdef double* cost = search.distance
        cdef const double* near = self.near
        cdef const node_t* node_of = self.node_of
        cdef uint8_t* state = search.state
        cdef node_t* queue = self.queue
        cdef vec[VECTORS] here
        cdef vec offer, known, cutoff = vfill(self.by_length.cutoff)
        cdef Py_ssize_t first = 0, last = 0, scans = 0, reached
        cdef unsigned int improved
        cdef node_t u, v
        cdef arc_t a
        cdef int k
        clear_search(search)
        for k in range(count):
            lanes_of(cost, sources[k])[k] = 1
            queue[k], search.reached[k], state[sources[k]] = sources[k], sources[k], QUEUED
        last = reached = count
        while first != last and scans < self.most_scans * reached:
            v = queue[first]
            first = 0 if first == g.n else first + 1
            state[v] = SEEN
            for k in range(VECTORS):
                here[k] = load_at(cost, v, k)
            for a in range(g.start[v], g.start[v + 1]):
                u, improved = g.target[a], 0
                for k in range(VECTORS):
                    known = load_at(cost, u, k)
                    offer = vselect(
                        vless(cutoff, load_at(near, node_of[u], k)),
                        known, vadd(here[k], vfill(g.weight[a])),
                    )
                    improved |= vbits(vless(offer, known))
                    store_at(cost, u, k, vmin(offer, known))
                improved = improved != 0
                if improved and not state[u]:
                    search.reached[reached] = u
                    reached += 1
                queue[last] = u
                last += improved & (state[u] != QUEUED)
                last = 0 if last > g.n else last
                state[u] |= QUEUED * improved
            scans += 1
            poll_interrupt(&search.steps, 1 + g.start[v + 1] - g.start[v])
        search.count = reached
        return first == last

    cdef int _search_by_turns(self, node_t source, int lane) except -1 nogil:
        """Dijkstra's search by turns. Unlike the plain one, it keeps to one lane's catchment."""
        cdef SimdDijkstra* search = self.routes
        cdef CsrView g = search.graph
        cdef double* cost = search.distance + lane
        cdef double offer
        cdef Entry entry
        cdef node_t u
        cdef arc_t a
        if search.capacity <= g.start[g.n]:
            search.capacity = g.start[g.n] + 1
            search.heap.entries = <Entry*>self.arena.empty(search.capacity, sizeof(Entry))
        cdef Heap* heap = &search.heap
        lanes_of(cost, source)[0] = 1
        heap_push(heap, 1, 0, source)
        while heap.size:
            entry = heap_pop(heap)
            if entry.key > lanes_of(cost, entry.node)[0]:
                continue
            if not search.state[entry.node]:
                search.state[entry.node], search.reached[search.count] = True, entry.node
                search.count += 1
            for a in range(g.start[entry.node], g.start[entry.node + 1]):
                u, offer = g.target[a], entry.key + g.weight[a]
                if offer < lanes_of(cost, u)[0] and _inside(self, self.node_of[u], lane):
                    lanes_of(cost, u)[0] = offer
                    heap_push(heap, offer, 0, u)
            poll_interrupt(&search.steps, 8 + g.start[entry.node + 1] - g.start[entry.node])
        return 0

    cdef void exclude_sources(self, const node_t* sources, int count) noexcept nogil:
        """A source is not one of its own destinations."""
        cdef int k
        for k in range(count):
            lanes_of(self.near, sources[k])[k] = INFINITY

    def adopt(self, const node_t[::1] sources, double[::1] distances):
        """Take the lanes that another search has filled for all nodes, and never search again."""
        cdef node_t v
        self.arrays, self.count = (*self.arrays[:5], distances), distances.shape[0] // LANES
        self.near = self.best = &distances[0]
        for v in range(self.count):
            self.nodes[v] = v
        self.exclude_sources(&sources[0], sources.shape[0])

    def totals(self, const node_t[::1] sources, positions=None, bint searched=False):
        """For each source and radius, the sums of count, count x cost, and count / cost.

        With `positions` there is a fourth, of count x straight distance / cost. At no cost, the
        third gains nothing and the fourth gains the count. If `searched`, the sources are the one
        batch that was just adopted or had its betweenness accumulated, and that search is read.
        """
        table = empty((sources.shape[0], self.radius_count, COLUMNS))
        cdef double* result = <double*>data_of(table)
        cdef Py_ssize_t size = self.radius_count * COLUMNS, first, i
        cdef double[:, ::1] sums = empty((size, LANES))
        cdef double[:, ::1] straight = None
        cdef Space space = None if positions is None else positions.space
        cdef const Points* points = NULL if space is None else &space.points
        cdef double[:, ::1] axes = zeros((1 if space is None else points.dim, LANES))
        cdef double[LANES] computed
        cdef const double* lanes = NULL
        cdef int count, lane, axis
        for first in range(0, sources.shape[0], LANES):
            count = min(LANES, sources.shape[0] - first)
            if not searched:
                with nogil:
                    self.search(&sources[first], count)
                    self.exclude_sources(&sources[first], count)
            if space is not None:
                for axis in range(points.dim):
                    for lane in range(count):
                        axes[axis, lane] = point_of(points, sources[first + lane])[axis]
            elif positions is not None:
                straight = self._straight(positions, &sources[first], count)
            with nogil:
                sums[:, :] = 0
                for i in range(self.count):
                    if points != NULL:
                        lanes = computed
                        _straight_lanes(
                            self, points, &sources[first], &axes[0, 0], self.nodes[i], computed
                        )
                    elif straight is not None:
                        lanes = &straight[i, 0]
                    _add(self, self.nodes[i], &sums[0, 0], lanes)
                poll_interrupt(&self.routes.steps, <Py_ssize_t>self.count * self.radius_count)
                for lane in range(count):
                    for i in range(size):
                        result[(first + lane) * size + i] = sums[i, lane]
        return table

    cdef object _straight(self, positions, const node_t* sources, int count):
        """The straight distance from each source to each node, by a metric that is a function."""
        cdef node_t i
        cdef int lane
        table = zeros((self.count, LANES))
        table[:, :count] = positions.distances(
            [sources[lane] for lane in range(count)],
            [[self.nodes[i]] for i in range(self.count)],
        )
        return table


cdef inline void _straight_lanes(
    Catchments self, const Points* points, const node_t* sources, const double* axes, node_t v,
    double* result,
) noexcept nogil:
    """The `distance` from each source to v. `axes` has the sources' coordinates, axis by axis."""
    cdef const double* point = point_of(points, v)
    cdef double[LANES] squares
    cdef vec gap, total, chord
    cdef unsigned int unusual = 0
    cdef int axis, k
    for k in range(VECTORS):
        total = vfill(0)
        for axis in range(points.dim):
            gap = vsub(load_at(axes, axis, k), vfill(point[axis]))
            if points.kind == TORUS:
                gap = vmax(gap, vsub(vfill(0), gap))
                gap = vmin(gap, vsub(vfill(points.period[axis]), gap))
            total = vadd(total, vmul(gap, gap))
        store_part(squares, k, total)
    for k in range(LANES):
        result[k] = sqrt(squares[k])
    if points.kind != SPHERE:
        return
    for k in range(VECTORS):
        chord = load_part(result, k)
        store_part(result, k, _arcs_over(chord))
        unusual |= (
            vbits(vless(chord, vfill(SHORTEST_CHORD))) | vbits(vless(vfill(LONGEST_CHORD), chord))
        ) << k * WIDTH
    while unusual:
        k = lowest_bit(unusual)
        unusual &= unusual - 1
        if _inside(self, v, k):
            result[k] = distance(points, sources[k], v)


cdef inline vec _arcs_over(vec chord) noexcept nogil:
    """The arcs over some chords of the Earth, by five terms of the arcsine's series."""
    cdef vec square = vmul(vmul(chord, chord), vfill(0.25 / EARTH_RADIUS / EARTH_RADIUS))
    cdef vec series = vadd(vfill(5.0 / 112), vmul(square, vfill(35.0 / 1152)))
    series = vadd(vfill(3.0 / 40), vmul(square, series))
    series = vadd(vfill(1.0 / 6), vmul(square, series))
    return vadd(chord, vmul(vmul(chord, square), series))


cdef inline bint _inside(Catchments self, node_t v, int lane) noexcept nogil:
    return lanes_of(self.near, v)[lane] <= self.by_length.cutoff


cdef inline void _add(
    Catchments self, node_t v, double* sums, const double* straight
) noexcept nogil:
    cdef double[LANES] counts
    cdef vec[COLUMNS] terms
    cdef vec cost, count
    cdef Py_ssize_t r
    cdef int k, column
    weigh(self, v, counts)
    for k in range(VECTORS):
        cost, count = load_at(self.best, v, k), load_part(counts, k)
        terms[0], terms[1] = count, vmul(count, cost)
        terms[2] = vkeep(vless(vfill(0), cost), vdiv(count, cost))
        terms[3] = count if straight == NULL else vselect(
            vless(vfill(0), cost), vmul(terms[2], load_part(straight, k)), count
        )
        for r in range(self.radius_count):
            for column in range(COLUMNS):
                add_at(sums, r * COLUMNS + column, k, within(self, r, v, k, terms[column]))
