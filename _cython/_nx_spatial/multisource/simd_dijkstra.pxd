# Dijkstra's algorithm from LANES sources at once, for kernels marked "# build: per-cpu".
#
# This is a label-correcting search, like the centralized one of Hilger et al., "Fast point-to-point
# shortest path computations with arc-flags" (2009). Each node holds one distance for each source,
# and an arc relaxes all of them in a few vector instructions. Nodes are scanned in order of their
# nearest source. If the sources are close together, as on streets, few nodes need a second scan,
# and they get it at once. If many do, as on random graphs, the scans are deferred to at most PASSES
# passes without a heap. A node that is still outdated is then queued under its improved distance,
# which settles that lane. So a batch takes O(m log m) time in the m arcs that it reaches.
#
# Rounded addition is monotone, so the result is, bit for bit, that of a search from one source.
# Weights must not be negative.
from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t

from _nx_spatial.base.arena cimport Arena, with_capacity
from _nx_spatial.base.bits cimport lowest_bit
from _nx_spatial.base.heap cimport Entry, Heap, heap_pop, heap_push
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.simd cimport WIDTH, vadd, vbits, vec, vfill, vless, vmin
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport CsrView
from _nx_spatial.multisource.simd_arrays cimport (
    LANES, VECTORS, fill_lanes, lanes_of, load_at, load_part, store_part
)


cdef enum:
    PASSES = 16

# The phase says when a node that improves after its scan is scanned again.
cdef enum RescanPhase:
    AT_ONCE
    DEFERRED
    BY_DISTANCE

cdef enum:
    SCANNED = 1
    OUTDATED = 2

cdef struct SimdLabel:
    double nearest  # the least of the node's distances
    double key      # its key in the heap; infinite if it is not there

cdef struct SimdDijkstra:
    CsrView graph
    double cutoff     # distances beyond it may be too great, or infinite
    double* distance  # LANES for each node; infinite where a source has not reached it
    node_t* reached   # the nodes that any source has reached, by their nearest source
    node_t count      # how many those are
    SimdLabel* label
    uint8_t* state
    Heap heap
    Py_ssize_t capacity
    int64_t steps


cdef inline int setup_search(SimdDijkstra* search, CsrView graph, Arena arena) except -1 nogil:
    """Make the search ready, with nothing reached."""
    search.graph, search.cutoff = graph, INFINITY
    search.distance = <double*>arena.empty(graph.n, LANES * sizeof(double))
    search.reached = <node_t*>arena.empty(graph.n, sizeof(node_t))
    search.label = <SimdLabel*>arena.empty(graph.n, sizeof(SimdLabel))
    search.state = <uint8_t*>arena.empty(graph.n, 1)
    search.capacity = <Py_ssize_t>graph.n + LANES
    search.heap.entries = <Entry*>arena.empty(search.capacity, sizeof(Entry))
    search.heap.size = search.steps = 0
    search.count = graph.n
    cdef node_t v
    for v in range(graph.n):
        search.reached[v] = v
    clear_search(search)
    return 0


cdef inline void clear_search(SimdDijkstra* search) noexcept nogil:
    """Forget the last search, in time proportional to what it reached."""
    cdef node_t i, v
    for i in range(search.count):
        v = search.reached[i]
        fill_lanes(lanes_of(search.distance, v), INFINITY)
        search.label[v].nearest = search.label[v].key = INFINITY
        search.state[v] = 0
    search.count = 0


cdef inline void _enqueue(SimdDijkstra* search, node_t v, double key) noexcept nogil:
    if key < search.label[v].key:
        search.label[v].key = key
        heap_push(&search.heap, key, 0, v)


cdef inline void start_from(SimdDijkstra* search, node_t v, double nearest) noexcept nogil:
    """Start from v, whose distances the caller has set; `nearest` is the least of them."""
    search.label[v].nearest = nearest
    _enqueue(search, v, nearest)


cdef inline int _scan(SimdDijkstra* search, node_t v, RescanPhase phase) except -1 nogil:
    """Relax the arcs out of v, and queue or mark the nodes that improve."""
    cdef CsrView g = search.graph
    cdef double* distance = search.distance
    cdef uint8_t* state = search.state
    cdef vec[VECTORS] here
    cdef vec offer, known, weight
    cdef double* there
    cdef double key, nearest = search.label[v].nearest, cutoff = search.cutoff
    cdef unsigned int improved
    cdef node_t u
    cdef arc_t a
    cdef int k
    state[v] = SCANNED
    for k in range(VECTORS):
        here[k] = load_at(distance, v, k)
    for a in range(g.start[v], g.start[v + 1]):
        if nearest + g.weight[a] > cutoff:
            continue
        u = g.target[a]
        there = lanes_of(distance, u)
        weight = vfill(g.weight[a])
        improved = 0
        for k in range(VECTORS):
            offer, known = vadd(here[k], weight), load_part(there, k)
            improved |= vbits(vless(offer, known)) << k * WIDTH
            store_part(there, k, vmin(offer, known))
        if phase == BY_DISTANCE:
            key = INFINITY
            while improved:
                key = min(key, there[lowest_bit(improved)])
                improved &= improved - 1
            _enqueue(search, u, key)
        elif phase == DEFERRED and state[u]:
            state[u] |= OUTDATED * (improved != 0)
        else:
            key = min(search.label[u].nearest, nearest + g.weight[a])
            search.label[u].nearest = key
            _enqueue(search, u, key if improved else INFINITY)
    return poll_interrupt(&search.steps, 4 + g.start[v + 1] - g.start[v])


cdef inline int _drain(SimdDijkstra* search, RescanPhase phase, Arena arena) except -1 nogil:
    """Scan the nodes in the heap, and all that this adds to it."""
    cdef Entry entry
    cdef node_t v
    cdef arc_t degree
    cdef int64_t repeats = 0, allowance = 32 + search.graph.n // 4
    while search.heap.size:
        entry = heap_pop(&search.heap)
        v = entry.node
        if entry.key != search.label[v].key:
            continue
        search.label[v].key = INFINITY
        if not search.state[v]:
            search.reached[search.count] = v
            search.count += 1
        elif phase == AT_ONCE:
            repeats += 1
            if repeats > min(allowance, 2048 + search.count // 2):
                phase = DEFERRED
        degree = search.graph.start[v + 1] - search.graph.start[v]
        if search.heap.size + degree > search.capacity:
            search.heap.entries = <Entry*>with_capacity(
                arena, search.heap.entries, search.heap.size, &search.capacity,
                search.heap.size + degree, sizeof(Entry),
            )
        # One call for each phase, so that each is compiled without the others' branches.
        if phase == AT_ONCE:
            _scan(search, v, AT_ONCE)
        elif phase == DEFERRED:
            _scan(search, v, DEFERRED)
        else:
            _scan(search, v, BY_DISTANCE)
    return phase


cdef inline int run_search(SimdDijkstra* search, Arena arena) except -1 nogil:
    """Search until no distance can improve."""
    cdef node_t i, v
    cdef int done
    cdef bint outdated = _drain(search, AT_ONCE, arena) == DEFERRED
    for done in range(PASSES):
        if not outdated:
            return 0
        outdated = False
        for i in range(search.count):
            v = search.reached[search.count - 1 - i if done & 1 else i]
            if search.state[v] & OUTDATED:
                outdated = True
                _scan(search, v, DEFERRED)
    for i in range(search.count):
        v = search.reached[i]
        if search.state[v] & OUTDATED:
            _enqueue(search, v, search.label[v].nearest)
    _drain(search, BY_DISTANCE, arena)
    return 0


cdef inline int search_from(
    SimdDijkstra* search, const node_t* sources, int count, Arena arena
) except -1 nogil:
    """Find the distances from `count` <= LANES sources; lane k is that of ``sources[k]``."""
    cdef int k
    clear_search(search)
    for k in range(count):
        lanes_of(search.distance, sources[k])[k] = 0
        start_from(search, sources[k], 0)
    return run_search(search, arena)
