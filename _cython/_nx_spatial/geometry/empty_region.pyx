"""Gabriel and relative neighborhood graphs: the pairs of points whose disc or lune is empty.

Each point p searches a k-d tree, nearest box first. A point r that it has met rules out the
half-space behind r, so whole boxes are skipped and few candidates remain. A second search tests the
region of each. That takes about O(log n) time for each point, in any small dimension. It needs no
triangulation, so collinear, cocircular and tightly clustered points are no special case. Chords
stand for distances on the sphere too: the ball on a chord cuts out the cap on its arc.

Gabriel and Sokal, 1969; Toussaint, "The relative neighborhood graph of a finite planar set", 1980.
"""

cimport cython
from libc.math cimport sqrt
from libc.stdint cimport int64_t
from libc.string cimport memcpy

from _nx_spatial.base.arena cimport Arena, with_capacity
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.geometry.kd_tree cimport (
    Box, KdTree, bounds_of, gap_along, half, is_leaf, least_squared
)
from _nx_spatial.geometry.space cimport TORUS, Points, point_of, squared_chord

from numpy import array, empty, int32

# Lengths that agree this closely are equal, and an angle with so small a cosine is right.
cdef double TIE = 1e-9


cdef inline bint blocks(double a, double b, double c, bint lune) noexcept nogil:
    """Whether a point at squared distances a and b from the ends of a pair lies in its region."""
    # The pair is the longest side, whatever the rounding, so the graph stays connected.
    if max(a, b) >= c:
        return False
    if a + b <= c or (lune and max(a, b) < c * (1 - 2 * TIE)):
        return True
    return a + b - c <= 2 * TIE * sqrt(a) * sqrt(b)


def pairs_in_matrix(const double[:, ::1] squared, bint lune):
    """The pairs, from all squared distances under any metric, in O(n^3) time at worst."""
    cdef Py_ssize_t n = squared.shape[0], p, q, r
    cdef int64_t steps = 0
    found = []
    for p in range(n):
        for q in range(p + 1, n):
            r = 0
            while r < n and not blocks(squared[p, r], squared[q, r], squared[p, q], lune):
                r += 1
            if r == n:
                found.append((p, q))
            poll_interrupt(&steps, r + 1)
    return array(found, int32).reshape(-1, 2)


@cython.final
cdef class RegionSearch:
    """Called with a range of the tree's points, it returns their pairs with later points."""

    cdef KdTree tree
    cdef const Points* points
    cdef bint lune
    cdef Arena arena
    cdef const double* origin
    cdef node_t* candidate
    cdef double* away  # each candidate's squared distance from the origin
    cdef node_t candidates
    cdef int64_t steps

    def __init__(self, KdTree tree, bint lune):
        self.tree, self.points, self.lune, self.arena = tree, &tree.points, lune, Arena()
        self.candidate = <node_t*>self.arena.empty(tree.points.n, sizeof(node_t))
        self.away = <double*>self.arena.empty(tree.points.n, sizeof(double))

    def __call__(self, points):
        cdef Arena arena = Arena()
        cdef Py_ssize_t used = 0, capacity = 0
        cdef node_t* found = NULL
        cdef node_t p, q, i, first = points.start, end = points.stop
        with nogil:
            for p in range(first, end):
                self.origin, self.candidates = point_of(self.points, p), 0
                self._gather(self.tree.root, p, 0)
                found = <node_t*>with_capacity(
                    arena, found, used, &capacity, used + self.candidates, 2 * sizeof(node_t)
                )
                for i in range(self.candidates):
                    q = self.candidate[i]
                    if q > p and self._is_empty(self.tree.root, q, self.away[i]):
                        found[2 * used] = self.tree.node[p]
                        found[2 * used + 1] = self.tree.node[q]
                        used += 1
        result = empty((used, 2), int32)
        if used:
            memcpy(data_of(result), found, used * 2 * sizeof(node_t))
        return result

    cdef int _gather(self, Box box, node_t p, double least) except -1 nogil:
        cdef node_t i, q
        cdef double lower, upper, c, b
        poll_interrupt(&self.steps, self.points.dim * (1 + self.candidates))
        if least > 0:
            for i in range(self.candidates):
                if self.away[i] < least and self._hides(i, bounds_of(self.tree, box), least):
                    return 0
        if not is_leaf(box):
            lower = least_squared(self.points, bounds_of(self.tree, half(box, False)), self.origin)
            upper = least_squared(self.points, bounds_of(self.tree, half(box, True)), self.origin)
            self._gather(half(box, upper < lower), p, min(lower, upper))
            return self._gather(half(box, upper >= lower), p, max(lower, upper))
        for q in range(box.first, box.last):
            c = squared_chord(self.points, self.origin, point_of(self.points, q))
            for i in range(self.candidates):
                if self.away[i] < c:
                    b = squared_chord(
                        self.points,
                        point_of(self.points, self.candidate[i]),
                        point_of(self.points, q),
                    )
                    if blocks(self.away[i], b, c, self.lune):
                        break
            else:
                self.candidate[self.candidates], self.away[self.candidates] = q, c
                self.candidates += q != p
        return 0

    cdef inline bint _hides(self, node_t i, const double* bounds, double least) noexcept nogil:
        """Whether candidate i is surely in the region of the origin and any point of the box."""
        # How much nearer the candidate is to a point, in squares, is a sum over axes. Each term
        # is least at a side of the box or, on the torus, opposite the candidate.
        cdef const Points* p = self.points
        cdef const double* other = point_of(p, self.candidate[i])
        cdef double lead = 0, scale = 0, term, opposite, low, high
        cdef int axis
        for axis in range(p.dim):
            low, high = bounds[2 * axis], bounds[2 * axis + 1]
            term = min(self._lead(other, axis, low), self._lead(other, axis, high))
            if p.kind == TORUS:
                opposite = other[axis] - p.period[axis] / 2
                opposite += p.period[axis] if opposite < 0 else 0
                if low < opposite < high:
                    term = min(term, self._lead(other, axis, opposite))
            lead += term
            scale += (high - low) * (high - low)
        scale = 2 * (scale + least)  # No squared distance to the box is more.
        if lead > self.away[i] + 1e-14 * scale:
            return True
        return self.lune and min(lead, least - self.away[i]) > 4 * TIE * scale

    cdef inline double _lead(self, const double* other, int axis, double x) noexcept nogil:
        cdef double ours = gap_along(self.points, axis, self.origin[axis], x)
        cdef double theirs = gap_along(self.points, axis, other[axis], x)
        return ours * ours - theirs * theirs

    cdef int _is_empty(self, Box box, node_t q, double c) except -1 nogil:
        cdef const Points* p = self.points
        cdef const double* end = point_of(p, q)
        cdef double b, a = least_squared(p, bounds_of(self.tree, box), self.origin)
        cdef node_t r
        if a >= c:
            return True
        poll_interrupt(&self.steps, p.dim)
        b = least_squared(p, bounds_of(self.tree, box), end)
        if b >= c or (not self.lune and a + b > c * (1 + 4 * TIE)):
            return True
        if not is_leaf(box):
            return self._is_empty(half(box, False), q, c) and self._is_empty(half(box, True), q, c)
        for r in range(box.first, box.last):
            a = squared_chord(p, self.origin, point_of(p, r))
            if a < c and blocks(a, squared_chord(p, end, point_of(p, r)), c, self.lune):
                return False
        return True
