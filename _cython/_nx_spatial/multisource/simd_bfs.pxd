# Label-correcting BFS from LANES nearby sources, for kernels marked "# build: per-cpu".
#
# A search by levels visits a node once for each distance that it has from the sources, which on
# streets is five times or more. This one visits it at the level of the nearest source, with a
# distance for each lane, and again only if a lane improves later. It fills a SimdDijkstra as
# `search_from` does, with queues in place of the heap. It gives up after O(n) scans of nodes.
from libc.stdint cimport int64_t, uint8_t

from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.simd cimport vadd, vbits, vec, vfill, vless, vmin
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.graph.csr cimport CsrView
from _nx_spatial.multisource.simd_arrays cimport VECTORS, lanes_of, load_at, load_part, store_part
from _nx_spatial.multisource.simd_dijkstra cimport SimdDijkstra, clear_search

cdef enum:
    UNSEEN = 0
    QUEUED = 1
    RELAXED = 2


cdef inline node_t _relax(
    SimdDijkstra* search, node_t v, node_t* queue, node_t* queued, node_t* again
) noexcept nogil:
    """Relax the arcs out of v. Queue new nodes, and return how many need another scan."""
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
    state[v] = RELAXED
    for k in range(VECTORS):
        offer[k] = vadd(load_at(distance, v, k), vfill(1))
    for u in g.target[g.start[v]:g.start[v + 1]]:
        there = lanes_of(distance, u)
        improved = 0
        for k in range(VECTORS):
            known = load_part(there, k)
            improved |= vbits(vless(offer[k], known))
            store_part(there, k, vmin(offer[k], known))
        before = state[u]
        state[u] = before ^ ((before ^ QUEUED) & -(improved != 0))
        queue[tail] = again[count] = u
        tail += before == UNSEEN
        count += (before == RELAXED) & (improved != 0)
    queued[0] = tail
    return count


cdef inline int64_t simd_bfs(
    SimdDijkstra* search, const node_t* sources, int count, node_t* queues
) except -1 nogil:
    """Return the number of scans, or 0 on giving up. `queues` must hold 3 (n + 1) nodes."""
    cdef Py_ssize_t length = <Py_ssize_t>search.graph.n + 1
    cdef node_t* queue = queues
    cdef node_t* again = queues + length
    cdef node_t* redone = queues + 2 * length
    cdef node_t v, waiting, redo, head = 0, tail = count, level_end
    cdef int64_t scans = 0, before
    cdef int lane
    clear_search(search)
    for lane in range(count):
        v = queue[lane] = sources[lane]
        lanes_of(search.distance, v)[lane] = 0
        search.state[v] = QUEUED
    while head < tail:
        waiting, level_end, before = 0, tail, scans
        for v in queue[head:level_end]:
            waiting += _relax(search, v, queue, &tail, again + waiting)
        scans += level_end - head
        head = level_end
        while waiting and scans < 512 + 4 * <int64_t>head:
            again, redone, redo, waiting = redone, again, waiting, 0
            for v in redone[:redo]:
                waiting += _relax(search, v, queue, &tail, again + waiting)
            scans += redo
        if waiting:
            scans = 0
            break
        poll_interrupt(&search.steps, 8 * (scans - before))
    for v in range(tail):
        search.reached[v] = queue[v]
    search.count = tail
    return scans
