# Weighted distances from LANES sources at once, for kernels marked "# build: per-cpu".
#
# A label-correcting search: each node holds one distance for each source, and an arc relaxes all
# of them in a few vector instructions. Nodes are scanned in order of their nearest source. Where
# the sources are near each other, as on streets, few need a second scan, and they get it at once.
# Where many do, as on random graphs, they are put off, and then passed over back and forth without
# a heap. What still remains waits for the turn of its improved lane, which settles that lane; so no
# node is scanned more than a fixed number of times.
#
# Rounded addition is monotone, so the result is, bit for bit, that of Dijkstra's algorithm.
# Weights must not be negative.
from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.bits cimport lowest_bit
from _nx_spatial.base.heap cimport Entry, Heap, heap_pop, heap_push
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.simd cimport WIDTH, vadd, vbits, vec, vfill, vless, vload, vmin, vstore
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport CsrView


cdef extern from "base/simd.h":
    enum: VECTORS "(16 / WIDTH)"  # the registers that hold one node's lanes

cdef enum:
    LANES = 16
    PASSES = 16

# What happens to a node that improves after it was scanned.
cdef enum Phase:
    AT_ONCE
    PUT_OFF
    IN_TURN

cdef enum:
    SCANNED = 1
    OUTDATED = 2

cdef struct Label:
    double nearest  # the least of the node's distances
    double key      # at which it waits in the heap; infinite if it does not

cdef struct LaneSearch:
    CsrView graph
    double cutoff     # distances beyond it may be too great, or infinite
    double* distance  # LANES for each node; infinite where a source has not reached it
    node_t* reached   # the nodes that any source has reached, by their nearest source
    node_t count      # how many those are
    Label* label
    uint8_t* state
    Heap heap
    Py_ssize_t capacity
    int64_t steps


cdef inline double* lanes_at(const LaneSearch* search, node_t v) noexcept nogil:
    return search.distance + <Py_ssize_t>v * LANES


cdef inline void fill_lanes(double* lanes, double value) noexcept nogil:
    cdef int k
    for k in range(VECTORS):
        vstore(lanes + k * WIDTH, vfill(value))


cdef inline int lanes_setup(LaneSearch* search, CsrView graph, Arena arena) except -1 nogil:
    """Make the search ready, with nothing reached."""
    search.graph, search.cutoff = graph, INFINITY
    search.distance = <double*>arena.empty(graph.n, LANES * sizeof(double))
    search.reached = <node_t*>arena.empty(graph.n, sizeof(node_t))
    search.label = <Label*>arena.empty(graph.n, sizeof(Label))
    search.state = <uint8_t*>arena.empty(graph.n, 1)
    search.capacity = <Py_ssize_t>graph.n + LANES
    search.heap.entries = <Entry*>arena.empty(search.capacity, sizeof(Entry))
    search.heap.size = search.steps = 0
    search.count = graph.n
    cdef node_t v
    for v in range(graph.n):
        search.reached[v] = v
    lanes_clear(search)
    return 0


cdef inline void lanes_clear(LaneSearch* search) noexcept nogil:
    """Forget the last search, in time proportional to what it reached."""
    cdef node_t i, v
    for i in range(search.count):
        v = search.reached[i]
        fill_lanes(lanes_at(search, v), INFINITY)
        search.label[v].nearest = search.label[v].key = INFINITY
        search.state[v] = 0
    search.count = 0


cdef inline void _wait(LaneSearch* search, node_t v, double key) noexcept nogil:
    if key < search.label[v].key:
        search.label[v].key = key
        heap_push(&search.heap, key, 0, v)


cdef inline void lanes_start(LaneSearch* search, node_t v, double nearest) noexcept nogil:
    """Start from v, whose distances the caller has set; `nearest` is the least of them."""
    search.label[v].nearest = nearest
    _wait(search, v, nearest)


cdef inline int _scan(LaneSearch* search, node_t v, Phase phase) except -1 nogil:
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
        here[k] = vload(distance + <Py_ssize_t>v * LANES + k * WIDTH)
    for a in range(g.start[v], g.start[v + 1]):
        if nearest + g.weight[a] > cutoff:
            continue
        u = g.target[a]
        there = distance + <Py_ssize_t>u * LANES
        weight = vfill(g.weight[a])
        improved = 0
        for k in range(VECTORS):
            offer, known = vadd(here[k], weight), vload(there + k * WIDTH)
            improved |= vbits(vless(offer, known)) << k * WIDTH
            vstore(there + k * WIDTH, vmin(offer, known))
        if phase == IN_TURN:
            key = INFINITY
            while improved:
                key = min(key, there[lowest_bit(improved)])
                improved &= improved - 1
            _wait(search, u, key)
        elif phase == PUT_OFF and state[u]:
            state[u] |= OUTDATED * (improved != 0)
        else:
            key = min(search.label[u].nearest, nearest + g.weight[a])
            search.label[u].nearest = key
            _wait(search, u, key if improved else INFINITY)
    return poll_interrupt(&search.steps, 4 + g.start[v + 1] - g.start[v])


cdef inline int _drain(LaneSearch* search, Phase phase, Arena arena) except -1 nogil:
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
                phase = PUT_OFF
        degree = search.graph.start[v + 1] - search.graph.start[v]
        if search.heap.size + degree > search.capacity:
            search.capacity = 2 * search.capacity + degree
            search.heap.entries = <Entry*>arena.grown(
                search.heap.entries, search.heap.size, search.capacity, sizeof(Entry)
            )
        # One call for each phase, so that each is compiled without the others' branches.
        if phase == AT_ONCE:
            _scan(search, v, AT_ONCE)
        elif phase == PUT_OFF:
            _scan(search, v, PUT_OFF)
        else:
            _scan(search, v, IN_TURN)
    return phase


cdef inline int lanes_run(LaneSearch* search, Arena arena) except -1 nogil:
    """Search until no distance can improve."""
    cdef node_t i, v
    cdef int done
    cdef bint outdated = _drain(search, AT_ONCE, arena) == PUT_OFF
    for done in range(PASSES):
        if not outdated:
            return 0
        outdated = False
        for i in range(search.count):
            v = search.reached[search.count - 1 - i if done & 1 else i]
            if search.state[v] & OUTDATED:
                outdated = True
                _scan(search, v, PUT_OFF)
    for i in range(search.count):
        v = search.reached[i]
        if search.state[v] & OUTDATED:
            _wait(search, v, search.label[v].nearest)
    _drain(search, IN_TURN, arena)
    return 0


cdef inline int lanes_search(
    LaneSearch* search, const node_t* sources, int count, Arena arena
) except -1 nogil:
    """Find the distances from `count` <= LANES sources; lane k is that of ``sources[k]``."""
    cdef int k
    lanes_clear(search)
    for k in range(count):
        lanes_at(search, sources[k])[k] = 0
        lanes_start(search, sources[k], 0)
    return lanes_run(search, arena)
