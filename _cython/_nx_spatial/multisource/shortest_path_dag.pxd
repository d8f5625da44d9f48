# The shortest-path DAGs of LANES sources as one list, for kernels marked "# build: per-cpu".
#
# Each entry is an arc, with the lanes in which it lies on a shortest path. The list is in
# topological order in every lane, so the two passes of Brandes (2001) need no queue and no branch.
# The closer the sources are to each other, the more lanes an entry serves. An arc is listed at most
# once for each lane, so building the list takes O(n + m) time in what the sources reach.
from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from _nx_spatial.base.arena cimport Arena, with_capacity
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.simd cimport WIDTH, vadd, vbits, vec, vequal, vfill, vless, vmul
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport CsrView
from _nx_spatial.multisource.simd_arrays cimport (
    LANES, VECTORS, add_at, lanes_of, load_at, load_part, masked
)

cdef enum:
    ALL_LANES = 0xFFFF

cdef struct SimdArc:
    node_t tail
    node_t head
    arc_t index  # in the graph
    uint32_t lanes

# A frame of the depth-first search that lists a node's arcs ahead of their turn.
cdef struct DagFrame:
    uint32_t lanes
    node_t node
    arc_t next

cdef struct Dag:
    CsrView graph
    SimdArc* arcs
    Py_ssize_t count
    Py_ssize_t capacity
    node_t* nodes  # those that any source reaches
    node_t reached
    int64_t steps
    uint16_t* open_lanes  # for each node, the lanes in which it is not yet finished
    # For dag_by_levels:
    uint16_t* arriving
    node_t* frontier
    uint16_t* frontier_lanes
    uint64_t* crossing
    # For dag_from_distances:
    SimdArc* tight
    arc_t* first_tight
    DagFrame* stack


cdef inline int setup_dag(Dag* dag, CsrView g, Arena arena) except -1 nogil:
    cdef Py_ssize_t m = g.start[g.n]
    dag.graph = g
    dag.capacity = 2 * m + LANES
    dag.arcs = <SimdArc*>arena.empty(dag.capacity, sizeof(SimdArc))
    dag.nodes = <node_t*>arena.empty(g.n + 1, sizeof(node_t))
    dag.open_lanes = <uint16_t*>arena.empty(g.n, sizeof(uint16_t))
    memset(dag.open_lanes, 0xFF, g.n * sizeof(uint16_t))
    dag.count = dag.reached = dag.steps = 0
    dag.tight = <SimdArc*>arena.empty(m + 1, sizeof(SimdArc))
    dag.first_tight = <arc_t*>arena.empty(g.n, sizeof(arc_t))
    dag.stack = <DagFrame*>arena.empty(g.n, sizeof(DagFrame))
    if not g.weight:
        dag.arriving = <uint16_t*>arena.zeros(g.n, sizeof(uint16_t))
        dag.frontier = <node_t*>arena.empty(g.n + 1, sizeof(node_t))
        dag.frontier_lanes = <uint16_t*>arena.empty(g.n, sizeof(uint16_t))
        dag.crossing = <uint64_t*>arena.empty(m + 1, sizeof(uint64_t))
    return 0


cdef inline void _clear(Dag* dag) noexcept nogil:
    cdef node_t v
    for v in dag.nodes[:dag.reached]:
        dag.open_lanes[v] = ALL_LANES
    dag.count = dag.reached = 0


cdef inline int _reserve(Dag* dag, Py_ssize_t more, Arena arena) except -1 nogil:
    if dag.count + more > dag.capacity:
        dag.arcs = <SimdArc*>with_capacity(
            arena, dag.arcs, dag.count, &dag.capacity, dag.count + more, sizeof(SimdArc)
        )
    return 0


cdef inline int64_t dag_by_levels(
    Dag* dag, const node_t* sources, int lanes, Arena arena
) except -1 nogil:
    """Build the DAG by a bit-parallel BFS from distinct sources. Return the number of visits."""
    cdef CsrView g = dag.graph
    cdef uint16_t* unseen = dag.open_lanes
    cdef uint16_t* arriving = dag.arriving
    cdef uint16_t* frontier_lanes = dag.frontier_lanes
    cdef node_t* frontier = dag.frontier
    cdef uint64_t* crossing = dag.crossing
    cdef Py_ssize_t i, found, size = lanes, reached = 0, visits = 0, scanned
    cdef SimdArc* arcs
    cdef uint32_t here
    cdef uint64_t mark
    cdef node_t u, v
    cdef Py_ssize_t a
    _clear(dag)
    for i in range(lanes):
        frontier[i] = sources[i]
        arriving[sources[i]] = 1 << i
    while size:
        for v in frontier[:size]:
            dag.nodes[reached] = v
            reached += unseen[v] == ALL_LANES
            unseen[v] ^= arriving[v]
            frontier_lanes[v], arriving[v] = arriving[v], 0
        visits += size
        found = scanned = 0
        for v in frontier[:size]:
            here, mark = frontier_lanes[v], <uint64_t>v << 32
            scanned += g.start[v + 1] - g.start[v]
            for a in range(g.start[v], g.start[v + 1]):
                crossing[found] = mark + a
                found += (here & unseen[g.target[a]]) != 0
        poll_interrupt(&dag.steps, size + scanned)
        _reserve(dag, found, arena)
        arcs = dag.arcs + dag.count
        dag.count += found
        size = 0
        for i in range(found):
            v, a = crossing[i] >> 32, <uint32_t>crossing[i]
            u = frontier[size] = g.target[a]
            here = frontier_lanes[v] & unseen[u]
            arcs[i] = SimdArc(v, u, a, here)
            size += arriving[u] == 0
            arriving[u] |= here
    dag.reached = reached
    return visits


cdef inline uint32_t _ties(vec offer, vec known, double slack) noexcept nogil:
    if slack == 1:
        return vbits(vequal(offer, known))
    return vbits(vless(known, vfill(INFINITY))) & ~vbits(vless(vmul(known, vfill(slack)), offer))


cdef inline Py_ssize_t _list_tight_arcs(
    Dag* dag, const double* distance, double lightest, double slack
) noexcept nogil:
    """List the tight arcs, farthest tail first. Return their count, or -1 if a weight is lost."""
    cdef CsrView g = dag.graph
    cdef SimdArc* tight = dag.tight
    cdef vec[VECTORS] here
    cdef vec weight, offer, known
    cdef const double* there
    cdef uint32_t finite, growing, lanes
    cdef Py_ssize_t count = 0
    cdef node_t i, v
    cdef arc_t a
    cdef int k
    for i in range(dag.reached - 1, -1, -1):
        v = dag.nodes[i]
        finite = growing = 0
        for k in range(VECTORS):
            here[k] = load_at(distance, v, k)
            finite |= vbits(vless(here[k], vfill(INFINITY))) << k * WIDTH
            growing |= vbits(vless(here[k], vadd(here[k], vfill(lightest)))) << k * WIDTH
        if finite != growing:
            return -1
        dag.first_tight[v] = count
        for a in range(g.start[v], g.start[v + 1]):
            there = lanes_of(distance, g.target[a])
            weight = vfill(g.weight[a] if g.weight else 1)
            lanes = 0
            for k in range(VECTORS):
                offer, known = vadd(here[k], weight), load_part(there, k)
                lanes |= _ties(offer, known, slack) << k * WIDTH
            tight[count] = SimdArc(v, g.target[a], a, lanes & finite)
            count += (lanes & finite) != 0
    tight[count].tail = -1
    return count


cdef inline uint32_t _unfinished(const Dag* dag, const SimdArc* arc, arc_t turn) noexcept nogil:
    """The lanes of an arc in which the arcs out of its head are not yet listed."""
    cdef uint32_t later = -<uint32_t>(dag.first_tight[arc.head] >= turn)
    return arc.lanes & dag.open_lanes[arc.head] & later


cdef inline int _list_early(
    Dag* dag, node_t node, uint32_t lanes, arc_t turn, Arena arena
) except -1 nogil:
    """List, ahead of their turn, all arcs beyond `node` in some lanes, by a depth-first search."""
    cdef DagFrame* top = dag.stack
    cdef SimdArc* arc
    cdef uint32_t waiting
    top[0] = DagFrame(lanes, node, dag.first_tight[node])
    while top >= dag.stack:
        arc = &dag.tight[top.next]
        if arc.tail != top.node:
            dag.open_lanes[top.node] &= ~top.lanes
            top -= 1
            continue
        waiting = _unfinished(dag, arc, turn) & top.lanes
        if waiting:
            top += 1
            top[0] = DagFrame(waiting, arc.head, dag.first_tight[arc.head])
            continue
        _reserve(dag, 1, arena)
        dag.arcs[dag.count] = SimdArc(arc.tail, arc.head, arc.index, arc.lanes & top.lanes)
        dag.count += (arc.lanes & top.lanes) != 0
        arc.lanes &= ~top.lanes
        top.next += 1
        poll_interrupt(&dag.steps, 1)
    return 0


cdef inline int dag_from_distances(
    Dag* dag, const double* distance, const node_t* outward, node_t reached, double lightest,
    double slack, Arena arena,
) except -1 nogil:
    """Build the DAG from distances. Return False if the `lightest` weight is lost in rounding.

    An arc is tight if it arrives within the factor `slack` of its head's distance. The tight arcs
    must form no cycle. The reverse of the order `outward` is topological in nearly every lane.
    Where it is not, a depth-first search first lists the arcs that the lane needs.
    """
    cdef Py_ssize_t i, count
    cdef uint32_t waiting
    cdef SimdArc* arc
    _clear(dag)
    memcpy(dag.nodes, outward, reached * sizeof(node_t))
    dag.reached = reached
    count = _list_tight_arcs(dag, distance, lightest, slack)
    if count < 0:
        return False
    for i in range(count):
        arc = &dag.tight[i]
        waiting = _unfinished(dag, arc, i + 1)
        if waiting:
            _list_early(dag, arc.head, waiting, i + 1, arena)
        _reserve(dag, 1, arena)
        dag.arcs[dag.count] = arc[0]
        dag.count += arc.lanes != 0
    for i in range(dag.count // 2):
        count = dag.count - 1 - i
        dag.arcs[i], dag.arcs[count] = dag.arcs[count], dag.arcs[i]
    return True


cdef inline void count_dag_paths(const Dag* dag, double* sigma) noexcept nogil:
    """Count the shortest paths to each node. `sigma` starts as 1 at a lane's source, else 0."""
    cdef SimdArc arc
    cdef int k
    for arc in dag.arcs[:dag.count]:
        for k in range(VECTORS):
            add_at(sigma, arc.head, k, masked(arc.lanes, k, load_at(sigma, arc.tail, k)))
