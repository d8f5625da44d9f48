"""Dijkstra's algorithm (1959), from some sources or from both ends, in networkx's order.

It takes O(m log m) time for the m arcs that it explores. Unlike `graph/csr_dijkstra.pxd`, it breaks
ties by age, can read a graph's dicts as it goes, and records parents and the types of distances.
"""

cimport cython

from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.tournament cimport tournament_clear, tournament_pop, tournament_push
from _nx_spatial.base.typedefs cimport MAX_INDEX, arc_t, node_t
from _nx_spatial.bridge.lazy_csr cimport BACKWARD, FORWARD, LazyRows
from _nx_spatial.paths.path_search cimport PathSearch, is_cut, label_of, meet, reach
from _nx_spatial.paths.path_tree cimport SETTLED, Frontier, Visit


@cython.final
cdef class Dijkstra(PathSearch):
    """A search on arcs with weights."""

    cdef int _queue_sources(self, Frontier* frontier) except -1 nogil:
        cdef node_t v
        tournament_clear(&frontier.queue)
        for v in frontier.seen[:frontier.seen_count]:
            tournament_push(&frontier.queue, self.arena, 0, v)
        return 0

    cdef inline node_t _settle(self, Frontier* frontier) noexcept nogil:
        """Pop the queue. Returns the node that this settles, or -1 for an outdated entry."""
        cdef node_t v = tournament_pop(&frontier.queue)
        if frontier.visits[v].state == SETTLED:
            return -1
        frontier.visits[v].state = SETTLED
        frontier.settled[frontier.settled_count] = v
        frontier.settled_count += 1
        return v

    cdef inline int _relax(self, Frontier* frontier, node_t v) except -1 nogil:
        """Relax the arcs out of v."""
        cdef const LazyRows* side = self.arcs.sides[frontier.side]
        if side.first[v] < 0:
            self._read(frontier, v, MAX_INDEX - 1)
        cdef Visit* visits = frontier.visits
        cdef const node_t* target = side.target
        cdef const double* weight = side.weight
        cdef double distance, here = visits[v].distance
        cdef bint with_dag = self.with_dag
        cdef int kind
        cdef node_t u
        cdef arc_t a
        for a in range(side.first[v], side.last[v]):
            u, distance = target[a], here + weight[a]
            if distance >= visits[u].distance:
                if with_dag and distance == visits[u].distance and not distance > self.cutoff:
                    self._add_dag_arc(v, u)
                continue
            if distance > self.cutoff or (self.origin >= 0 and is_cut(self, frontier.side, v, u)):
                continue
            if visits[u].state == SETTLED:
                with gil:
                    self._contradiction()
            kind = visits[v].kind | side.kind[a]
            reach(frontier, u, v, label_of(self, side, a), distance, kind)
            tournament_push(&frontier.queue, self.arena, distance, u)
            if self.bidirectional:
                meet(self, frontier.side, u)
            if with_dag:
                self._add_dag_arc(v, u)
        return poll_interrupt(&self.steps, 4 * (side.last[v] - side.first[v]) + 16)

    cdef int _contradiction(self) except -1:
        if self.bidirectional:
            raise ValueError("Contradictory paths found: negative weights?")
        raise ValueError("Contradictory paths found:", "negative weights?")

    cdef int _one_way(self, node_t goal, Py_ssize_t most) except -1 nogil:
        cdef Frontier* frontier = &self.frontiers[FORWARD]
        cdef node_t v
        self._queue_sources(frontier)
        while frontier.queue.size:
            v = self._settle(frontier)
            if v >= 0:
                if v == goal:
                    break
                self._relax(frontier, v)
        return 0

    cdef int _both_ways(self) except -1 nogil:
        cdef Frontier* frontier = &self.frontiers[FORWARD]
        cdef Frontier* other = &self.frontiers[BACKWARD]
        cdef node_t v
        self._queue_sources(frontier)
        self._queue_sources(other)
        while frontier.queue.size and other.queue.size:  # They take turns, a node at a time.
            v = self._settle(frontier)
            if v >= 0:
                if other.visits[v].state == SETTLED:
                    return 0
                self._relax(frontier, v)
            frontier, other = other, frontier
        self.meeting = -1
        return 0
