"""A balanced k-d tree (Bentley, 1975), for the searches that SciPy's tree does not offer.

Building takes O(n log n) time. The farthest pair of points is found by branch and bound on pairs of
boxes, in O(n^2) time at worst.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int64_t
from libc.string cimport memcpy

from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.geometry.quickselect cimport select_lowest
from _nx_spatial.geometry.space cimport distance, point_of, squared_chord


cdef struct Farthest:
    double squared
    node_t u
    node_t v
    int64_t steps


@cython.final
cdef class KdTree:
    """The points of a space that has at least one."""

    def __init__(self, Space space):
        cdef const Points* given = &space.points
        cdef node_t i
        self.space, self.arena, self.points = space, Arena(), space.points
        self.root.index, self.root.first, self.root.last = 1, 0, given.n
        self.node = <node_t*>self.arena.empty(given.n, sizeof(node_t))
        self.bounds = <double*>self.arena.empty(given.n // 2 + 4, 2 * given.dim * sizeof(double))
        cdef size_t size = given.dim * sizeof(double)
        cdef char* ordered = <char*>self.arena.empty(given.n, size)
        with nogil:
            for i in range(given.n):
                self.node[i] = i
            self._split(self.root)
            for i in range(given.n):
                memcpy(ordered + i * size, point_of(given, self.node[i]), size)
        self.points.embedded, self.points.degrees = <double*>ordered, NULL

    cdef void _split(self, Box box) noexcept nogil:
        cdef double* bounds = <double*>bounds_of(self, box)
        cdef double low, high, x, width = -1
        cdef int axis, widest = 0
        cdef node_t i, count
        for axis in range(self.points.dim):
            low, high = INFINITY, -INFINITY
            for i in range(box.first, box.last):
                x = point_of(&self.points, self.node[i])[axis]
                low, high = min(low, x), max(high, x)
            bounds[2 * axis], bounds[2 * axis + 1] = low, high
            if high - low > width:
                width, widest = high - low, axis
        if not is_leaf(box):
            count = box.last - box.first
            select_lowest(&self.points, widest, self.node + box.first, count, count // 2)
            self._split(half(box, False))
            self._split(half(box, True))

    def diameter(self):
        """The greatest distance between two points."""
        cdef Farthest best = Farthest(0, 0, 0, 0)
        with nogil:
            farthest(self, self.root, self.root, &best)
        return distance(&self.space.points, self.node[best.u], self.node[best.v])


cdef double most_squared(KdTree tree, Box one, Box other) noexcept nogil:
    cdef const double* a = bounds_of(tree, one)
    cdef const double* b = bounds_of(tree, other)
    cdef double total = 0, most, least
    cdef int axis
    for axis in range(tree.points.dim):
        most = max(a[2 * axis + 1] - b[2 * axis], b[2 * axis + 1] - a[2 * axis])
        if tree.points.kind == TORUS:
            least = max(a[2 * axis] - b[2 * axis + 1], b[2 * axis] - a[2 * axis + 1])
            most = min(most, tree.points.period[axis] / 2, tree.points.period[axis] - least)
        total += most * most
    return total


cdef int farthest(KdTree tree, Box one, Box other, Farthest* best) except -1 nogil:
    cdef const Points* p = &tree.points
    cdef node_t u, v
    cdef double squared, lower, upper
    cdef bint side
    poll_interrupt(&best.steps, 8 * p.dim)
    if one.last - one.first < other.last - other.first:
        one, other = other, one
    if is_leaf(one):
        for u in range(one.first, one.last):
            for v in range(other.first, other.last):
                squared = squared_chord(p, point_of(p, u), point_of(p, v))
                if squared > best.squared:
                    best.squared, best.u, best.v = squared, u, v
        return 0
    lower = most_squared(tree, half(one, False), other)
    upper = most_squared(tree, half(one, True), other)
    side = upper > lower
    if max(lower, upper) > best.squared:
        farthest(tree, half(one, side), other, best)
    if min(lower, upper) > best.squared:
        farthest(tree, half(one, not side), other, best)
    return 0
