"""Kleinberg's navigable small world: a lattice with long-range contacts, drawn by inversion.

networkx adds up the weights of all N nodes anew for each node. Here the lattice is taken as lines
along its last axis, and any part of a line is weighed at once from prefix sums over distances. That
is O(N^2 / side) in all. A draw so near the end of a node's share that rounding could decide it is
settled by adding the weights up in networkx's order.

Kleinberg, "The small-world phenomenon: an algorithmic perspective", 2000.
"""

cimport cython
from libc.float cimport DBL_EPSILON
from libc.stdint cimport int64_t
from libc.stdlib cimport abs

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.edge_buffer cimport EdgeBuffer, add_edge
from _nx_spatial.base.random_stream cimport RandomStream, draw_random, poll_interrupt_with_gil
from _nx_spatial.base.typedefs cimport node_t


@cython.final
@cython.internal
cdef class _Lattice:
    """The lattice as one node sees it: that in `column`, on the line whose `offset` is 0."""

    cdef node_t side, lines, column
    cdef int64_t steps
    cdef const double* weight  # by distance
    cdef double* below  # the sum of the weights of all smaller distances
    cdef node_t* offset  # the distance to each line
    cdef double* before  # the weight of all earlier lines

    cdef void move_to_line(self, node_t own) noexcept:
        cdef node_t line, theirs, ours
        for line in range(self.lines):
            self.offset[line], theirs, ours = 0, line, own
            while theirs != ours:
                self.offset[line] += abs(theirs % self.side - ours % self.side)
                theirs, ours = theirs // self.side, ours // self.side

    cdef void move_to_column(self, node_t column) noexcept:
        cdef node_t line
        cdef double total = 0
        self.column = column
        for line in range(self.lines):
            total += self.part(line, self.side)
            self.before[line + 1] = total

    cdef inline double part(self, node_t line, node_t count) noexcept:
        """The weight of a line's first `count` nodes."""
        cdef const double* below = self.below + self.offset[line]
        if count <= self.column:
            return below[self.column + 1] - below[self.column + 1 - count]
        return (below[self.column + 1] - below[1]) + (below[count - self.column] - below[0])

    cdef node_t estimated(self, double draw, double error) noexcept:
        """The node whose share holds the draw, or -1 if a relative `error` could change that."""
        cdef double total = self.before[self.lines], point = total * draw
        cdef node_t middle, line = 0, column = 0, end = self.lines
        while end - line > 1:
            middle = (line + end) // 2
            if self.before[middle] < point:
                line = middle
            else:
                end = middle
        point, end = point - self.before[line], self.side
        while end - column > 1:
            middle = (column + end) // 2
            if self.part(line, middle) < point:
                column = middle
            else:
                end = middle
        error *= total
        if self.part(line, column) + error < point < self.part(line, end) - error:
            return line * self.side + column
        return -1

    cdef node_t add_up(self, double* total, double point) noexcept:
        """Add weights in node order, until they reach `point`. Returns the node that they do at."""
        cdef node_t line, column
        cdef double reached = 0
        self.steps += self.lines * <int64_t>self.side
        for line in range(self.lines):
            for column in range(self.side):
                reached += self.weight[self.offset[line] + abs(column - self.column)]
                if reached >= point:
                    return line * self.side + column
        total[0] = reached
        return -1

    cdef node_t contact(self, node_t u, double draw, double error) noexcept:
        cdef double total = 0
        cdef node_t v = self.estimated(draw, error)
        if v < 0:
            self.add_up(&total, 1e300)
            if total * draw == 0:
                return 0
            v = self.add_up(&total, total * draw)
        return v + (v < u)  # networkx takes the next node for one that comes before u.


cdef int renumber(EdgeBuffer edges, node_t* number, list order) except -1:
    """Number the nodes in the order in which the edges name them. `number` starts as zeros."""
    cdef Py_ssize_t i
    cdef node_t* end
    for i in range(2 * edges.size):
        end = (edges.head if i & 1 else edges.tail) + i // 2
        if number[end[0]] == 0:
            order.append(end[0])
            number[end[0]] = <node_t>len(order)
        end[0] = number[end[0]] - 1
    return 0


def navigable_edges(
    RandomStream stream, node_t side, node_t lines, weights, node_t reach, int64_t contacts
):
    """Link each node to all within `reach`, and to `contacts` others, drawn by weight.

    `weights` has a double for each distance: 0 for distance 0, and from there on none larger than
    the one before. Returns the nodes in the order of their first edges, and the tails and heads
    as indices into that list.
    """
    cdef Py_ssize_t distances = len(weights), d
    cdef node_t u, v, line, spare, n = side * lines
    cdef int64_t _
    cdef Arena arena = Arena()
    cdef EdgeBuffer edges = EdgeBuffer()
    cdef node_t* linked_to = <node_t*>arena.zeros(n, sizeof(node_t))
    cdef _Lattice lattice = _Lattice()
    lattice.side, lattice.lines, lattice.weight = side, lines, <double*>data_of(weights)
    lattice.offset = <node_t*>arena.empty(lines, sizeof(node_t))
    lattice.before = <double*>arena.zeros(lines + 1, sizeof(double))
    lattice.below = <double*>arena.zeros(distances + 1, sizeof(double))
    for d in range(distances):
        lattice.below[d + 1] = lattice.below[d] + lattice.weight[d]
    # Each line uses four prefix sums. Each of those has at most `distances` roundings, and is at
    # most twice the total, since a node sees at least half of all distances.
    cdef double error = DBL_EPSILON * (4.0 * n + 16.0 * (lines + 1) * (distances + 1))

    for u in range(n):
        if u % side == 0:
            lattice.move_to_line(u // side)
        lattice.move_to_column(u % side)
        for line in range(lines):
            spare = reach - lattice.offset[line]
            if spare >= 0:
                for d in range(max(u % side - spare, 0), min(u % side + spare + 1, side)):
                    if line * side + d != u:
                        add_edge(edges, u, line * side + d)
        for _ in range(contacts):
            v = lattice.contact(u, draw_random(stream), error)
            if linked_to[v] != u + 1:
                linked_to[v] = u + 1
                add_edge(edges, u, v)
            poll_interrupt_with_gil(&lattice.steps, 64)
        poll_interrupt_with_gil(&lattice.steps, 4 * <int64_t>lines + 4 * reach)

    cdef list order = []
    renumber(edges, <node_t*>arena.zeros(n, sizeof(node_t)), order)
    return order, edges.arrays()
