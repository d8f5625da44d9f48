"""What all searches between two nodes share, and the one that needs no hierarchy.

That one is bidirectional Dijkstra (Pohl, 1971), which takes O(m log m) time at worst.

A batch of origins or destinations is a `Csr`. Each row is one place, given as the nodes by which
it is left or reached, with an offset for each as the weight. A place at a node has one, with 0.
"""

cimport cython
from cpython.list cimport PyList_New, PyList_SET_ITEM
from cpython.ref cimport Py_INCREF
from libc.math cimport INFINITY

from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t
from _nx_spatial.graph.csr cimport Csr
from _nx_spatial.graph.csr_dijkstra cimport Dijkstra, new_dijkstra, offer, reset, settle_next


cdef class PairSearch:
    """One thread's searches. After an exception, it must not be used again."""

    cdef int _prepare(self, list nodes) except -1:
        self.nodes, self.arena = nodes, Arena()
        self.route = <node_t*>self.arena.empty(len(nodes), sizeof(node_t))
        self.on_route = <node_t*>self.arena.zeros(len(nodes), sizeof(node_t))
        return 0

    cdef double _measure(self, node_t source, node_t target) except -1 nogil:
        """The distance, or infinity."""
        raise NotImplementedError

    cdef int _trace(self, node_t source, node_t target) except -1 nogil:
        """Extend the route from the source along the finite path that was last measured."""
        raise NotImplementedError

    cdef double _nearest(
        self, CsrView origins, CsrView destinations, node_t pair, node_t* ends
    ) except -1 nogil:
        """The distance between two places; `ends` receives the nodes that give it."""
        cdef double length, best = INFINITY
        cdef arc_t a, b
        for a in range(origins.start[pair], origins.start[pair + 1]):
            for b in range(destinations.start[pair], destinations.start[pair + 1]):
                length = self._measure(origins.target[a], destinations.target[b])
                length = origins.weight[a] + length + destinations.weight[b]
                if length < best:
                    best, ends[0], ends[1] = length, origins.target[a], destinations.target[b]
        return best

    def distance(self, node_t source, node_t target):
        """The distance between two nodes, or infinity."""
        return _measured(self, source, target)

    def path(self, node_t source, node_t target):
        """The nodes of a shortest path, or None."""
        if _measured(self, source, target) == INFINITY:
            return None
        return _listed(self, source, target)

    def distances(self, Csr origins, Csr destinations, double[::1] lengths, pairs):
        """Fill in the `lengths` of a range of pairs."""
        cdef node_t pair, first = pairs.start, stop = pairs.stop
        cdef node_t[2] ends
        with nogil:
            for pair in range(first, stop):
                lengths[pair] = self._nearest(origins.rows, destinations.rows, pair, ends)

    def paths(self, Csr origins, Csr destinations, pairs):
        """The paths of a range of pairs, with None where there is none."""
        cdef node_t[2] ends
        cdef node_t pair
        cdef double length
        cdef CsrView first = origins.rows, last = destinations.rows
        found = []
        for pair in pairs:
            with nogil:
                length = self._nearest(first, last, pair, ends)
                if length < INFINITY and not (
                    first.target[first.start[pair + 1] - 1] == ends[0]
                    and last.target[last.start[pair + 1] - 1] == ends[1]
                ):
                    self._measure(ends[0], ends[1])
            found.append(_listed(self, ends[0], ends[1]) if length < INFINITY else None)
        return found


cdef double _measured(PairSearch search, node_t source, node_t target) except -1:
    if not search.slow:
        return search._measure(source, target)
    with nogil:
        return search._measure(source, target)


cdef list _listed(PairSearch search, node_t source, node_t target):
    cdef node_t i
    search.route_size = 0
    extend_route(search, source)
    search._trace(source, target)
    poll_interrupt(&search.steps, 4 * <int64_t>search.route_size)
    cdef list path = PyList_New(search.route_size)
    for i in range(search.route_size):
        node = search.nodes[search.route[i]]
        Py_INCREF(node)
        PyList_SET_ITEM(path, i, node)
    return path


@cython.final
cdef class BidirectionalDijkstra(PairSearch):
    """Searches `forward` from the source and `backward`, its transpose, from the target."""

    cdef Csr forward, backward
    cdef Dijkstra searches[2]
    cdef node_t meeting

    def __init__(self, list nodes, Csr forward, Csr backward):
        self._prepare(nodes)
        self.forward, self.backward, self.slow = forward, backward, True
        new_dijkstra(&self.searches[0], self.arena, forward.n, forward.arcs + 1)
        new_dijkstra(&self.searches[1], self.arena, forward.n, forward.arcs + 1)

    cdef double _measure(self, node_t source, node_t target) except -1 nogil:
        cdef Dijkstra* both = self.searches
        cdef double length, best = 0 if source == target else INFINITY
        cdef CsrView g
        cdef node_t v, w
        cdef arc_t a
        cdef int side
        for side in range(2):
            reset(&both[side])
            offer(&both[side], target if side else source, 0, -1)
        self.meeting = source
        while both[0].heap.size and both[1].heap.size:
            if both[0].heap.entries[0].key + both[1].heap.entries[0].key >= best:
                break
            side = both[1].heap.size < both[0].heap.size
            g = self.backward.rows if side else self.forward.rows
            v = settle_next(&both[side])
            if v < 0:
                break
            for a in range(g.start[v], g.start[v + 1]):
                w = g.target[a]
                # The previous node stands in for the arc, since a path lists only nodes.
                offer(&both[side], w, both[side].distance[v] + g.weight[a], v)
                length = both[0].distance[w] + both[1].distance[w]
                if length < best:
                    best, self.meeting = length, w
            poll_interrupt(&self.steps, 8 + 2 * <int64_t>(g.start[v + 1] - g.start[v]))
        return best

    cdef int _trace(self, node_t source, node_t target) except -1 nogil:
        cdef node_t v = self.meeting, count = 0
        while v != source:
            count += 1
            v = self.searches[0].predecessor_arc[v]
        v, self.route_size = self.meeting, count + 1
        while count:
            self.route[count], self.on_route[v] = v, count
            count -= 1
            v = self.searches[0].predecessor_arc[v]
        v = self.meeting
        while v != target:
            v = self.searches[1].predecessor_arc[v]
            extend_route(self, v)
        return 0
