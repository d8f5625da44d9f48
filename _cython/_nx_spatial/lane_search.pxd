# Weighted distances from LANES sources at once, for kernels marked "# build: per-cpu".
#
# A label-correcting search: each node holds one distance for each source, and an arc relaxes all
# of them in a few vector instructions. Nodes are scanned in order of their nearest source, and
# again whenever a lane improves; when the sources are near each other that is little more than
# once. A node that keeps coming back waits for the turn of its improved lane instead, which
# settles that lane, so none is scanned more than PATIENCE + LANES times.
#
# Rounded addition is monotone, so the result is, bit for bit, that of Dijkstra's algorithm.
# Weights must not be negative.
from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t

from _nx_spatial.csr cimport Rows
from _nx_spatial.heap cimport Entry, Heap, heap_pop, heap_push
from _nx_spatial.interrupt cimport tick
from _nx_spatial.lanes cimport (
    WIDTH, vadd, vbits, vec, vfill, vless, vload, vmin, vstore,
)
from _nx_spatial.scratch cimport Scratch
from _nx_spatial.typedefs cimport arc_t, node_t


cdef extern from "lanes.h":
    enum: VECTORS "(16 / WIDTH)"  # the registers that hold one node's lanes

cdef enum:
    LANES = 16
    PATIENCE = 6

cdef struct Label:
    double nearest  # the least of the node's distances
    double key      # at which it waits in the heap; infinite if it does not

cdef struct LaneSearch:
    Rows graph
    double* distance  # LANES for each node; infinite where a source has not reached it
    node_t* reached   # the nodes that any source has reached
    node_t count      # how many those are
    Label* label
    uint8_t* scans
    Heap heap
    Py_ssize_t room
    int64_t steps


cdef inline double* lanes_at(const LaneSearch* search, node_t v) noexcept nogil:
    return search.distance + <Py_ssize_t>v * LANES


cdef inline void fill_lanes(double* lanes, double value) noexcept nogil:
    cdef int k
    for k in range(VECTORS):
        vstore(lanes + k * WIDTH, vfill(value))


cdef inline int lanes_setup(LaneSearch* search, Rows graph, Scratch scratch) except -1 nogil:
    """Make the search ready, with nothing reached."""
    search.graph = graph
    search.distance = <double*>scratch.empty(graph.n, LANES * sizeof(double))
    search.reached = <node_t*>scratch.empty(graph.n, sizeof(node_t))
    search.label = <Label*>scratch.empty(graph.n, sizeof(Label))
    search.scans = <uint8_t*>scratch.empty(graph.n, 1)
    search.room = <Py_ssize_t>graph.n + LANES
    search.heap.entries = <Entry*>scratch.empty(search.room, sizeof(Entry))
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
        search.scans[v] = 0
    search.count = 0


cdef inline void _wait(LaneSearch* search, node_t v, double nearest, double key) noexcept nogil:
    cdef Label* label = &search.label[v]
    if label.nearest == INFINITY:
        search.reached[search.count] = v
        search.count += 1
    label.nearest = nearest
    if key < label.key:
        label.key = key
        heap_push(&search.heap, key, 0, v)


cdef inline void lanes_start(LaneSearch* search, node_t v, double nearest) noexcept nogil:
    """Start from v, whose distances the caller has set; `nearest` is the least of them."""
    _wait(search, v, nearest, nearest)


cdef inline int lanes_run(LaneSearch* search, Scratch scratch) except -1 nogil:
    """Search until no distance can improve."""
    cdef Rows g = search.graph
    cdef double* distance = search.distance
    cdef vec[VECTORS] here
    cdef vec offer, known, weight
    cdef double* there
    cdef double nearest, key
    cdef unsigned int improved
    cdef Entry entry
    cdef node_t u, v
    cdef arc_t a, degree
    cdef int k
    while search.heap.size:
        entry = heap_pop(&search.heap)
        v = entry.node
        if entry.key != search.label[v].key:
            continue
        search.label[v].key = INFINITY
        search.scans[v] += search.scans[v] < PATIENCE
        degree = g.start[v + 1] - g.start[v]
        tick(&search.steps, 4 + degree)
        if search.heap.size + degree > search.room:
            search.room = 2 * search.room + degree
            search.heap.entries = <Entry*>scratch.grown(
                search.heap.entries, search.heap.size, search.room, sizeof(Entry)
            )
        for k in range(VECTORS):
            here[k] = vload(distance + <Py_ssize_t>v * LANES + k * WIDTH)
        for a in range(g.start[v], g.start[v + 1]):
            u = g.target[a]
            there = distance + <Py_ssize_t>u * LANES
            weight = vfill(g.weight[a])
            improved = 0
            for k in range(VECTORS):
                offer, known = vadd(here[k], weight), vload(there + k * WIDTH)
                improved |= vbits(vless(offer, known)) << k * WIDTH
            if not improved:
                continue
            for k in range(VECTORS):
                offer, known = vadd(here[k], weight), vload(there + k * WIDTH)
                vstore(there + k * WIDTH, vmin(offer, known))
            key = nearest = min(search.label[u].nearest, search.label[v].nearest + g.weight[a])
            if search.scans[u] == PATIENCE:
                key = INFINITY
                for k in range(LANES):
                    if improved >> k & 1:
                        key = min(key, there[k])
            _wait(search, u, nearest, key)
    return 0


cdef inline int lanes_search(
    LaneSearch* search, const node_t* sources, int count, Scratch scratch
) except -1 nogil:
    """Find the distances from `count` <= LANES sources; lane k is that of ``sources[k]``."""
    cdef int k
    lanes_clear(search)
    for k in range(count):
        lanes_at(search, sources[k])[k] = 0
        lanes_start(search, sources[k], 0)
    return lanes_run(search, scratch)
