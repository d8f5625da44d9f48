"""Breadth-first and depth-first searches that report every edge, in O(n + m) time.

They read the graph's own rows as they go, and so see edits between their items.
"""

cimport cython
from libc.stdint cimport int64_t

from _nx_spatial.base.interrupt cimport poll_interrupt

cdef object END = object()

cpdef enum Side:
    OUTWARD = 1
    INWARD = 2


@cython.final
cdef class Incidence:
    """A node's number, and the search's place among its edges."""

    cdef object node, row, neighbors, keys, neighbor, key
    cdef int64_t number
    cdef int side, sides_left


@cython.final
cdef class EdgeSearch:
    """One search, along the edges on the `sides` of each node.

    With `labeled`, an edge ends in the direction in which it was followed. ``missing(node)`` makes
    the error for a node without a row.
    """

    cdef object successors, predecessors, missing
    cdef bint directed, multigraph, labeled
    cdef bint keeps_rows  # whether a row is looked up as soon as its node is met
    cdef int sides
    cdef dict incidences
    cdef set reported  # needed only where an edge can be met from both ends
    cdef Incidence far_end  # of the edge that was last reported
    cdef int64_t steps

    def __cinit__(
        self, successors, predecessors, int sides, bint multigraph, bint labeled, missing
    ):
        self.successors, self.predecessors, self.missing = successors, predecessors, missing
        self.directed, self.multigraph = successors is not predecessors, multigraph
        self.sides, self.labeled, self.incidences = sides, labeled, {}
        if not self.directed or sides == OUTWARD | INWARD:
            self.reported = set()

    cdef Incidence _incidence(self, node):
        cdef Incidence at = <Incidence>self.incidences.get(node)
        if at is None:
            at = Incidence.__new__(Incidence)
            at.node, at.number, at.sides_left = node, len(self.incidences), self.sides
            self.incidences[node] = at
            if self.keeps_rows:
                at.row = self.successors[node]
        return at

    cdef object _row(self, Incidence at):
        try:
            return (self.successors if at.side == OUTWARD else self.predecessors)[at.node]
        except KeyError as error:
            raise self.missing(at.node) from error

    cdef bint _step(self, Incidence at) except -1:
        """Move to a node's next edge, if it has one."""
        while True:
            poll_interrupt(&self.steps, 16)
            if at.keys is not None:
                at.key = next(at.keys, END)
                if at.key is not END:
                    return True
                at.keys = None
            if at.neighbors is not None:
                at.neighbor = next(at.neighbors, END)
                if at.neighbor is END:
                    at.neighbors = None
                elif self.multigraph:
                    at.keys = iter(at.row[at.neighbor])
                else:
                    return True
            elif at.sides_left:
                at.side = OUTWARD if at.sides_left & OUTWARD else INWARD
                at.sides_left -= at.side
                if not self.keeps_rows:
                    at.row = self._row(at)
                at.neighbors = iter(at.row)
            else:
                return False

    cdef bint _is_new(self, Incidence at) except -1:
        cdef int64_t tail = at.number, head = self.far_end.number
        cdef Py_ssize_t before = len(self.reported)
        if at.side == INWARD or (not self.directed and tail > head):
            tail, head = head, tail
        # A set looks at the low bits first, so both ends must show in those.
        pair = head * 1073741827 + tail
        self.reported.add((pair, at.key) if self.multigraph else pair)
        return len(self.reported) > before

    cdef tuple _next_edge(self, Incidence at):
        """A node's next edge that has not been reported, or None."""
        while self._step(at):
            self.far_end = self._incidence(at.neighbor)
            if self.reported is None or self._is_new(at):
                break
        else:
            return None
        if at.side == OUTWARD:
            u, v, direction = at.node, at.neighbor, "forward"
        else:
            u, v, direction = at.neighbor, at.node, "reverse"
        if self.labeled:
            return (u, v, at.key, direction) if self.multigraph else (u, v, direction)
        return (u, v, at.key) if self.multigraph else (u, v)

    def breadth_first(self, list roots not None):
        """Yield the edges of one node after another."""
        cdef list queue = []
        cdef Incidence at
        # These two show only if the caller removes a node that waits in the queue.
        self.keeps_rows = self.directed and not self.labeled
        if not (self.directed or self.labeled):
            self.missing = KeyError
        for root in roots:
            at = self._incidence(root)
            if at.number == len(queue):
                queue.append(at)
        for at in queue:
            edge = self._next_edge(at)
            while edge is not None:
                if self.far_end.number == len(queue):
                    queue.append(self.far_end)
                yield edge
                edge = self._next_edge(at)

    def depth_first(self, list roots not None):
        """Yield the edges, going on from the far end of each."""
        cdef list stack = []
        for root in roots:
            stack.append(self._incidence(root))
            while stack:
                edge = self._next_edge(<Incidence>stack[len(stack) - 1])
                if edge is None:
                    stack.pop()
                else:
                    stack.append(self.far_end)
                    yield edge
