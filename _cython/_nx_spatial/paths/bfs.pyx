"""Breadth-first search (Moore, 1959), from some sources or from both ends, in networkx's order.

It takes O(n + m) time for the n nodes and m arcs that it explores. Unlike `graph/csr_bfs.pxd`, it
can read a graph's dicts as it goes, and records parents and the objects that name the nodes.
"""

cimport cython

from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport KIND_INT, MAX_INDEX, arc_t, node_t
from _nx_spatial.bridge.lazy_csr cimport BACKWARD, FORWARD, LazyRows
from _nx_spatial.paths.path_search cimport PathSearch, is_cut, label_of, meet, reach
from _nx_spatial.paths.path_tree cimport UNSEEN, Frontier


@cython.final
cdef class BreadthFirst(PathSearch):
    """A search on arcs without weights."""

    cdef int _expand(self, Frontier* frontier) except -1 nogil:
        """Take the next node in breadth-first order, and discover its neighbors."""
        cdef node_t u, v = frontier.seen[frontier.settled_count]
        cdef double distance = frontier.visits[v].distance + 1
        cdef const LazyRows* side = self.arcs.sides[frontier.side]
        # Two frontiers may meet early in a hub's row, so they read ever longer prefixes of it.
        cdef Py_ssize_t limit = 16 if self.bidirectional else MAX_INDEX - 1
        cdef bint whole = False
        cdef arc_t a
        frontier.settled_count += 1
        while not whole:
            whole = side.first[v] >= 0 or self._read(frontier, v, limit)
            for a in range(side.first[v], side.last[v]):
                u = side.target[a]
                if frontier.visits[u].state == UNSEEN:
                    if self.origin >= 0 and is_cut(self, frontier.side, v, u):
                        continue
                    reach(frontier, u, v, label_of(self, side, a), distance, KIND_INT)
                    if self.bidirectional:
                        meet(self, frontier.side, u)
                        if self.meeting >= 0:
                            break
                if self.with_dag and frontier.visits[u].distance == distance:
                    self._add_dag_arc(v, u)
            if not whole:
                side.first[v], limit = -1, min(8 * limit, MAX_INDEX - 1)
                whole = self.meeting >= 0
        return poll_interrupt(&self.steps, 4 * (side.last[v] - max(side.first[v], 0)) + 4)

    cdef int _one_way(self, node_t goal, Py_ssize_t most) except -1 nogil:
        cdef Frontier* frontier = &self.frontiers[FORWARD]
        cdef double distance
        while frontier.settled_count < frontier.seen_count < most:
            distance = frontier.visits[frontier.seen[frontier.settled_count]].distance
            if not distance < self.cutoff or (
                goal >= 0 and distance >= frontier.visits[goal].distance
            ):
                break
            self._expand(frontier)
        return 0

    cdef int _both_ways(self) except -1 nogil:
        cdef Frontier* forward = &self.frontiers[FORWARD]
        cdef Frontier* backward = &self.frontiers[BACKWARD]
        cdef Py_ssize_t ahead = 1, behind = 1, _
        while ahead and behind:  # The narrower frontier advances by a whole level.
            for _ in range(min(ahead, behind)):
                self._expand(forward if ahead <= behind else backward)
                if self.meeting >= 0:
                    return 0
            ahead = forward.seen_count - forward.settled_count
            behind = backward.seen_count - backward.settled_count
        return 0
