# The shortest paths from LANES sources, as one list of steps, for kernels marked
# "# build: per-cpu".
#
# A step is an arc, with the lanes in which it lies on a shortest path. In each lane, every step
# into a node comes before every step out of it, so a pass over the list in either direction needs
# no queue and no branch. The nearer the sources are to each other, the more lanes a step serves.
from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.simd cimport WIDTH, vadd, vbits, vec, vequal, vfill, vless, vload, vmul
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport CsrView
from _nx_spatial.multisource.simd_arrays cimport add_to, chosen, of, part
from _nx_spatial.multisource.simd_dijkstra cimport LANES, VECTORS

cdef enum:
    ALL_LANES = 0xFFFF

cdef struct Step:
    node_t tail
    node_t head
    arc_t arc
    uint32_t lanes

# A node whose steps are wanted out of turn, and the next of its arcs to look at.
cdef struct Detour:
    uint32_t lanes
    node_t node
    arc_t next

cdef struct Paths:
    CsrView graph
    Step* steps
    Py_ssize_t count
    Py_ssize_t capacity
    node_t* nodes  # those that any source reaches
    node_t reached
    int64_t work
    uint16_t* open_lanes  # of each node, those in which it is still to be dealt with
    # For steps_by_levels:
    uint16_t* arriving
    node_t* frontier
    uint16_t* frontier_lanes
    uint64_t* crossing
    # For steps_by_distance:
    Step* tight
    arc_t* first_tight
    Detour* detours


cdef inline int paths_setup(Paths* paths, CsrView g, Arena arena) except -1 nogil:
    cdef Py_ssize_t arcs = g.start[g.n]
    paths.graph = g
    paths.capacity = 2 * arcs + LANES
    paths.steps = <Step*>arena.empty(paths.capacity, sizeof(Step))
    paths.nodes = <node_t*>arena.empty(g.n + 1, sizeof(node_t))
    paths.open_lanes = <uint16_t*>arena.empty(g.n, sizeof(uint16_t))
    memset(paths.open_lanes, 0xFF, g.n * sizeof(uint16_t))
    paths.count = paths.reached = paths.work = 0
    paths.tight = <Step*>arena.empty(arcs + 1, sizeof(Step))
    paths.first_tight = <arc_t*>arena.empty(g.n, sizeof(arc_t))
    paths.detours = <Detour*>arena.empty(g.n, sizeof(Detour))
    if not g.weight:
        paths.arriving = <uint16_t*>arena.zeros(g.n, sizeof(uint16_t))
        paths.frontier = <node_t*>arena.empty(g.n + 1, sizeof(node_t))
        paths.frontier_lanes = <uint16_t*>arena.empty(g.n, sizeof(uint16_t))
        paths.crossing = <uint64_t*>arena.empty(arcs + 1, sizeof(uint64_t))
    return 0


cdef inline void _clear(Paths* paths) noexcept nogil:
    cdef node_t v
    for v in paths.nodes[:paths.reached]:
        paths.open_lanes[v] = ALL_LANES
    paths.count = paths.reached = 0


cdef inline int _reserve(Paths* paths, Py_ssize_t more, Arena arena) except -1 nogil:
    # An arc makes at most one step for each lane, so the list stays linear in the graph.
    if paths.count + more > paths.capacity:
        paths.capacity = 2 * paths.capacity + more
        paths.steps = <Step*>arena.grown(paths.steps, paths.count, paths.capacity, sizeof(Step))
    return 0


cdef inline int64_t steps_by_levels(
    Paths* paths, const node_t* sources, int lanes, Arena arena
) except -1 nogil:
    """A breadth-first search from distinct sources, with one bit for each. Counts its visits."""
    cdef CsrView g = paths.graph
    cdef uint16_t* unseen = paths.open_lanes
    cdef uint16_t* arriving = paths.arriving
    cdef uint16_t* frontier_lanes = paths.frontier_lanes
    cdef node_t* frontier = paths.frontier
    cdef uint64_t* crossing = paths.crossing
    cdef Py_ssize_t i, found, size = lanes, reached = 0, visits = 0, scanned
    cdef Step* steps
    cdef uint32_t here
    cdef uint64_t mark
    cdef node_t u, v
    cdef Py_ssize_t a
    _clear(paths)
    for i in range(lanes):
        frontier[i] = sources[i]
        arriving[sources[i]] = 1 << i
    while size:
        for v in frontier[:size]:
            paths.nodes[reached] = v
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
        poll_interrupt(&paths.work, size + scanned)
        _reserve(paths, found, arena)
        steps = paths.steps + paths.count
        paths.count += found
        size = 0
        for i in range(found):
            v, a = crossing[i] >> 32, <uint32_t>crossing[i]
            u = frontier[size] = g.target[a]
            here = frontier_lanes[v] & unseen[u]
            steps[i] = Step(v, u, a, here)
            size += arriving[u] == 0
            arriving[u] |= here
    paths.reached = reached
    return visits


cdef inline uint32_t _ties(vec offer, vec known, double slack) noexcept nogil:
    if slack == 1:
        return vbits(vequal(offer, known))
    return vbits(vless(known, vfill(INFINITY))) & ~vbits(vless(vmul(known, vfill(slack)), offer))


cdef inline Py_ssize_t _list_tight_arcs(
    Paths* paths, const double* distance, double lightest, double slack
) noexcept nogil:
    """How many there are, listed by tail from the outside in; -1 if a weight is lost in a sum."""
    cdef CsrView g = paths.graph
    cdef Step* tight = paths.tight
    cdef vec[VECTORS] here
    cdef vec weight, offer, known
    cdef const double* there
    cdef uint32_t finite, growing, lanes
    cdef Py_ssize_t count = 0
    cdef node_t i, v
    cdef arc_t a
    cdef int k
    for i in range(paths.reached - 1, -1, -1):
        v = paths.nodes[i]
        finite = growing = 0
        for k in range(VECTORS):
            here[k] = vload(distance + <Py_ssize_t>v * LANES + k * WIDTH)
            finite |= vbits(vless(here[k], vfill(INFINITY))) << k * WIDTH
            growing |= vbits(vless(here[k], vadd(here[k], vfill(lightest)))) << k * WIDTH
        if finite != growing:
            return -1
        paths.first_tight[v] = count
        for a in range(g.start[v], g.start[v + 1]):
            there = distance + <Py_ssize_t>g.target[a] * LANES
            weight = vfill(g.weight[a] if g.weight else 1)
            lanes = 0
            for k in range(VECTORS):
                offer, known = vadd(here[k], weight), vload(there + k * WIDTH)
                lanes |= _ties(offer, known, slack) << k * WIDTH
            tight[count] = Step(v, g.target[a], a, lanes & finite)
            count += (lanes & finite) != 0
    tight[count].tail = -1
    return count


cdef inline uint32_t _unfinished(const Paths* paths, const Step* step, arc_t turn) noexcept nogil:
    """The lanes of a step in which the steps out of its head are not yet listed."""
    cdef uint32_t later = -<uint32_t>(paths.first_tight[step.head] >= turn)
    return step.lanes & paths.open_lanes[step.head] & later


cdef inline int _take_detour(
    Paths* paths, node_t node, uint32_t lanes, arc_t turn, Arena arena
) except -1 nogil:
    """List, ahead of their turn, all steps beyond `node` in some lanes, by a depth-first search."""
    cdef Detour* top = paths.detours
    cdef Step* arc
    cdef uint32_t waiting
    top[0] = Detour(lanes, node, paths.first_tight[node])
    while top >= paths.detours:
        arc = &paths.tight[top.next]
        if arc.tail != top.node:
            paths.open_lanes[top.node] &= ~top.lanes
            top -= 1
            continue
        waiting = _unfinished(paths, arc, turn) & top.lanes
        if waiting:
            top += 1
            top[0] = Detour(waiting, arc.head, paths.first_tight[arc.head])
            continue
        _reserve(paths, 1, arena)
        paths.steps[paths.count] = Step(arc.tail, arc.head, arc.arc, arc.lanes & top.lanes)
        paths.count += (arc.lanes & top.lanes) != 0
        arc.lanes &= ~top.lanes
        top.next += 1
        poll_interrupt(&paths.work, 1)
    return 0


cdef inline int steps_by_distance(
    Paths* paths, const double* distance, const node_t* outward, node_t reached, double lightest,
    double slack, Arena arena,
) except -1 nogil:
    """Read the steps off the distances. False if rounding swallows the `lightest` weight.

    An arc is a step if it arrives within the factor `slack` of the distance; the steps must form no
    cycle. Taking nodes from the outside in suits nearly every lane. Where it does not, a detour
    first lists what the lane needs.
    """
    cdef Py_ssize_t i, count
    cdef uint32_t waiting
    cdef Step* arc
    _clear(paths)
    memcpy(paths.nodes, outward, reached * sizeof(node_t))
    paths.reached = reached
    count = _list_tight_arcs(paths, distance, lightest, slack)
    if count < 0:
        return False
    for i in range(count):
        arc = &paths.tight[i]
        waiting = _unfinished(paths, arc, i + 1)
        if waiting:
            _take_detour(paths, arc.head, waiting, i + 1, arena)
        _reserve(paths, 1, arena)
        paths.steps[paths.count] = arc[0]
        paths.count += arc.lanes != 0
    for i in range(paths.count // 2):
        count = paths.count - 1 - i
        paths.steps[i], paths.steps[count] = paths.steps[count], paths.steps[i]
    return True


cdef inline void count_along_steps(const Paths* paths, double* ways) noexcept nogil:
    """Count the paths to each node, in `ways` that are 1 at each lane's source and else 0."""
    cdef Step step
    cdef int k
    for step in paths.steps[:paths.count]:
        for k in range(VECTORS):
            add_to(of(ways, step.head), k, chosen(step.lanes, k, part(of(ways, step.tail), k)))
