# Unweighted distances from LANES nearby sources, for kernels marked "# build: per-cpu".
#
# A breadth-first search comes to a node once for each distance that it has from the sources: five
# times or more on streets, where it goes on for many levels. This one comes once, at the level of
# the nearest source, with a distance for each lane, and again only if a lane improves later. It
# fills a LaneSearch as lanes_search does, with queues in place of the heap.
from libc.stdint cimport int64_t, uint8_t

from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.simd cimport WIDTH, vadd, vbits, vec, vfill, vless, vload, vmin, vstore
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.graph.csr cimport CsrView
from _nx_spatial.multisource.simd_dijkstra cimport LANES, VECTORS, LaneSearch, lanes_at, lanes_clear

cdef enum:
    UNSEEN = 0
    QUEUED = 1
    PASSED_ON = 2


cdef inline node_t _pass_on(
    LaneSearch* search, node_t v, node_t* queue, node_t* queued, node_t* again
) noexcept nogil:
    """Relax the arcs out of v. New nodes join the queue; returns how many are to be done again."""
    cdef CsrView g = search.graph
    cdef double* distance = search.distance
    cdef uint8_t* state = search.state
    cdef vec[VECTORS] offer
    cdef vec known
    cdef double* there
    cdef unsigned int improved
    cdef node_t u, tail = queued[0], count = 0
    cdef uint8_t before
    cdef int k
    state[v] = PASSED_ON
    for k in range(VECTORS):
        offer[k] = vadd(vload(distance + <Py_ssize_t>v * LANES + k * WIDTH), vfill(1))
    for u in g.target[g.start[v]:g.start[v + 1]]:
        there = distance + <Py_ssize_t>u * LANES
        improved = 0
        for k in range(VECTORS):
            known = vload(there + k * WIDTH)
            improved |= vbits(vless(offer[k], known))
            vstore(there + k * WIDTH, vmin(offer[k], known))
        before = state[u]
        state[u] = before ^ ((before ^ QUEUED) & -(improved != 0))
        queue[tail] = again[count] = u
        tail += before == UNSEEN
        count += (before == PASSED_ON) & (improved != 0)
    queued[0] = tail
    return count


cdef inline int64_t hop_search(
    LaneSearch* search, const node_t* sources, int count, node_t* capacity
) except -1 nogil:
    """The number of scans; 0 if it gave up, as they grew too many. `capacity` holds 3 (n + 1) nodes."""
    cdef Py_ssize_t part = <Py_ssize_t>search.graph.n + 1
    cdef node_t* queue = capacity
    cdef node_t* again = capacity + part
    cdef node_t* redone = capacity + 2 * part
    cdef node_t v, waiting, redo, head = 0, tail = count, level_end
    cdef int64_t scans = 0, before
    cdef int lane
    lanes_clear(search)
    for lane in range(count):
        v = queue[lane] = sources[lane]
        lanes_at(search, v)[lane] = 0
        search.state[v] = QUEUED
    while head < tail:
        waiting, level_end, before = 0, tail, scans
        for v in queue[head:level_end]:
            waiting += _pass_on(search, v, queue, &tail, again + waiting)
        scans += level_end - head
        head = level_end
        while waiting and scans < 512 + 4 * <int64_t>head:
            again, redone, redo, waiting = redone, again, waiting, 0
            for v in redone[:redo]:
                waiting += _pass_on(search, v, queue, &tail, again + waiting)
            scans += redo
        if waiting:
            scans = 0
            break
        poll_interrupt(&search.steps, 8 * (scans - before))
    for v in range(tail):
        search.reached[v] = queue[v]
    search.count = tail
    return scans
