"""The nearest of many line segments on the plane, by branch and bound on a tree of boxes.

The boxes are those of a k-d tree of the midpoints, widened to hold the whole segments. A search
takes about O(log n) time, and O(n) where all segments are about equally near, as inside a ring.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.geometry.kd_tree cimport Box, KdTree, bounds_of, half, is_leaf, least_squared
from _nx_spatial.geometry.space cimport Space

# Rounding can put a box a little farther away than a segment in it.
cdef double SLACK = 1 + 1e-9


cdef struct Segment:
    double start[2]
    double end[2]


cdef struct Nearest:
    const double* point
    double squared
    node_t segment
    double fraction
    int64_t steps


@cython.final
cdef class SegmentTree:
    """At least one segment, from a contiguous float64 array of shape (segments, 2 ends, 2 axes)."""

    cdef KdTree tree
    cdef Arena arena
    cdef Segment* segment  # in the tree's order

    def __init__(self, segments):
        cdef const double[:, :, ::1] ends = segments
        cdef const Segment* given = <const Segment*>&ends[0, 0, 0]
        cdef node_t i
        self.tree, self.arena = KdTree(Space((segments[:, 0] + segments[:, 1]) / 2)), Arena()
        self.segment = <Segment*>self.arena.empty(ends.shape[0], sizeof(Segment))
        with nogil:
            for i in range(self.tree.points.n):
                self.segment[i] = given[self.tree.node[i]]
            self._widen(self.tree.root)

    cdef void _widen(self, Box box) noexcept nogil:
        cdef double* bounds = <double*>bounds_of(self.tree, box)
        cdef const double* inner
        cdef node_t i
        cdef int side, axis
        if is_leaf(box):
            for i in range(box.first, box.last):
                for axis in range(2):
                    cover(bounds + 2 * axis, self.segment[i].start[axis], self.segment[i].end[axis])
            return
        for side in range(2):
            self._widen(half(box, side))
            inner = bounds_of(self.tree, half(box, side))
            for axis in range(2):
                cover(bounds + 2 * axis, inner[2 * axis], inner[2 * axis + 1])

    def find_nearest(self, const double[:, ::1] points, node_t[::1] chosen, double[::1] fraction):
        """Write each point's nearest segment, the first of equals, and the fraction along it."""
        cdef Nearest best
        cdef Py_ssize_t i
        best.steps = 0
        with nogil:
            for i in range(points.shape[0]):
                best.point = &points[i, 0]
                best.squared, best.segment, best.fraction = INFINITY, 0, 0
                self._search(self.tree.root, &best)
                chosen[i], fraction[i] = best.segment, best.fraction

    cdef int _search(self, Box box, Nearest* best) except -1 nogil:
        cdef double lower, upper
        cdef node_t i
        poll_interrupt(&best.steps, 4)
        if is_leaf(box):
            for i in range(box.first, box.last):
                consider(&self.segment[i], self.tree.node[i], best)
            return 0
        lower = least_squared(&self.tree.points, bounds_of(self.tree, half(box, False)), best.point)
        upper = least_squared(&self.tree.points, bounds_of(self.tree, half(box, True)), best.point)
        if min(lower, upper) <= SLACK * best.squared:
            self._search(half(box, upper < lower), best)
        if max(lower, upper) <= SLACK * best.squared:
            self._search(half(box, not upper < lower), best)
        return 0


cdef inline void cover(double* interval, double a, double b) noexcept nogil:
    interval[0], interval[1] = min(interval[0], a, b), max(interval[1], a, b)


cdef inline void consider(const Segment* s, node_t number, Nearest* best) noexcept nogil:
    # A segment is measured from its lower end, so that it ties with its reverse.
    cdef bint flipped = s.end[0] < s.start[0] or (s.end[0] == s.start[0] and s.end[1] < s.start[1])
    cdef const double* low = &s.end[0] if flipped else &s.start[0]
    cdef const double* high = &s.start[0] if flipped else &s.end[0]
    cdef double dx = high[0] - low[0], dy = high[1] - low[1]
    cdef double x = best.point[0] - low[0], y = best.point[1] - low[1]
    cdef double along = x * dx + y * dy, whole = dx * dx + dy * dy, across, fraction, squared
    if 0 < along < whole:
        across = x * dy - y * dx
        fraction, squared = along / whole, across * (across / whole)
    else:
        # A corner is measured from its own coordinates, so that the segments that meet there tie.
        fraction = along > 0
        if fraction:
            x, y = best.point[0] - high[0], best.point[1] - high[1]
        squared = x * x + y * y
    if squared < best.squared or (squared == best.squared and number < best.segment):
        best.squared, best.segment = squared, number
        best.fraction = 1 - fraction if flipped else fraction
