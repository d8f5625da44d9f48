"""Planar Delaunay triangulation by divide and conquer (Guibas and Stolfi, 1985).

It takes O(n log n) time on any points, collinear and cocircular ones included. Each predicate is
evaluated in floating point, and again exactly where rounding could have changed its sign, as a
sum of floats that do not overlap (an expansion; Shewchuk, 1997).
"""

cimport cython
from libc.math cimport fabs, fma
from libc.stdint cimport int64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport node_t

from numpy import empty, int32

# Twice the rounding error of either determinant, or more, as a share of the sum of its terms.
cdef double ROUNDING = 4e-15

ctypedef Py_ssize_t arc_t

# The terms grow in size and none is 0. Each addition makes at most one more, and the in-circle
# determinant takes 3 * 2 * 16 * 16 additions.
cdef struct Expansion:
    int size
    double term[1536]

# Arcs 2 i and 2 i + 1 are the directions of one edge. Those from one point form a ring.
cdef struct HalfEdge:
    node_t tail
    arc_t counterclockwise
    arc_t clockwise

# Hull arcs: counterclockwise from the first point, and clockwise from the last.
cdef struct Hull:
    arc_t first
    arc_t last


cdef inline double sum_error(double a, double b, double total) noexcept nogil:
    """What was lost when a + b was rounded to `total`."""
    cdef double share = total - a
    return (a - (total - share)) + (b - share)


cdef void add(Expansion* to, double x) noexcept nogil:
    cdef int i, size = 0
    cdef double total, error
    if x == 0:
        return
    for i in range(to.size):
        total = x + to.term[i]
        error = sum_error(x, to.term[i], total)
        x = total
        if error != 0:
            to.term[size] = error
            size += 1
    to.term[size] = x
    to.size = size + (x != 0)


cdef void add_product(
    Expansion* to, double sign, const Expansion* a, const Expansion* b
) noexcept nogil:
    cdef int i, j
    cdef double product
    for i in range(a.size):
        for j in range(b.size):
            product = a.term[i] * b.term[j]
            add(to, sign * fma(a.term[i], b.term[j], -product))
            add(to, sign * product)


cdef void set_offset(Expansion* xy, const double* point, const double* origin) noexcept nogil:
    cdef int axis
    for axis in range(2):
        xy[axis].size = 0
        add(&xy[axis], point[axis])
        add(&xy[axis], -origin[axis])


cdef void set_cross(Expansion* to, const Expansion* u, const Expansion* v) noexcept nogil:
    to.size = 0
    add_product(to, 1, &u[0], &v[1])
    add_product(to, -1, &u[1], &v[0])


cdef inline bint is_positive(const Expansion* x) noexcept nogil:
    return x.size > 0 and x.term[x.size - 1] > 0


@cython.final
cdef class Triangulation:
    cdef const double* xy
    cdef Arena arena
    cdef HalfEdge* arcs
    cdef arc_t used
    cdef arc_t free  # The last edge deleted, whose `clockwise` is the one before; or -1.
    cdef int64_t steps
    cdef Expansion offset[6]
    cdef Expansion cross, square, determinant

    cdef bint _turns_left(self, node_t a, node_t b, node_t c) noexcept nogil:
        cdef const double* p = self._point(a)
        cdef const double* q = self._point(b)
        cdef const double* r = self._point(c)
        cdef double plus = (p[0] - r[0]) * (q[1] - r[1]), minus = (p[1] - r[1]) * (q[0] - r[0])
        if fabs(plus - minus) >= ROUNDING * (fabs(plus) + fabs(minus)):
            return plus > minus
        set_offset(&self.offset[0], p, r)
        set_offset(&self.offset[2], q, r)
        set_cross(&self.cross, &self.offset[0], &self.offset[2])
        return is_positive(&self.cross)

    cdef bint _in_circle(self, node_t a, node_t b, node_t c, node_t d) noexcept nogil:
        """Whether d is strictly inside the circle that runs counterclockwise through a, b, c."""
        cdef const double* origin = self._point(d)
        cdef node_t corner[3]
        cdef double x[3]
        cdef double y[3]
        cdef double plus, minus, square, total = 0, size = 0
        cdef int i, j, k
        if d == a or d == b or d == c:
            return False
        corner[0], corner[1], corner[2] = a, b, c
        for i in range(3):
            x[i] = self._point(corner[i])[0] - origin[0]
            y[i] = self._point(corner[i])[1] - origin[1]
        for i in range(3):
            j, k = (i + 1) % 3, (i + 2) % 3
            plus, minus, square = x[j] * y[k], y[j] * x[k], x[i] * x[i] + y[i] * y[i]
            total += square * (plus - minus)
            size += square * (fabs(plus) + fabs(minus))
        if fabs(total) >= ROUNDING * size:
            return total > 0
        for i in range(3):
            set_offset(&self.offset[2 * i], self._point(corner[i]), origin)
        self.determinant.size = 0
        for i in range(3):
            j, k = (i + 1) % 3, (i + 2) % 3
            set_cross(&self.cross, &self.offset[2 * j], &self.offset[2 * k])
            self.square.size = 0
            for j in range(2 * i, 2 * i + 2):
                add_product(&self.square, 1, &self.offset[j], &self.offset[j])
            add_product(&self.determinant, 1, &self.square, &self.cross)
        return is_positive(&self.determinant)

    cdef inline const double* _point(self, node_t v) noexcept nogil:
        return self.xy + 2 * <Py_ssize_t>v

    cdef inline node_t _tail(self, arc_t e) noexcept nogil:
        return self.arcs[e].tail

    cdef inline node_t _head(self, arc_t e) noexcept nogil:
        return self.arcs[e ^ 1].tail

    cdef inline arc_t _next(self, arc_t e) noexcept nogil:
        """The arc after e, round the face on its left."""
        return self.arcs[e ^ 1].clockwise

    cdef inline arc_t _turned(self, arc_t e, bint clockwise) noexcept nogil:
        return self.arcs[e].clockwise if clockwise else self.arcs[e].counterclockwise

    cdef inline bint _is_right_of(self, node_t v, arc_t e) noexcept nogil:
        return self._turns_left(v, self._head(e), self._tail(e))

    cdef arc_t _new_edge(self, node_t u, node_t v) noexcept nogil:
        cdef arc_t e = self.free
        if e < 0:
            e = self.used
            self.used += 2
        else:
            self.free = self.arcs[e].clockwise
        self.arcs[e], self.arcs[e + 1] = HalfEdge(u, e, e), HalfEdge(v, e + 1, e + 1)
        return e

    cdef void _splice(self, arc_t a, arc_t b) noexcept nogil:
        """Join the rings of two arcs, or split the ring that they share."""
        cdef arc_t after_a = self._turned(a, False), after_b = self._turned(b, False)
        self.arcs[a].counterclockwise, self.arcs[after_b].clockwise = after_b, a
        self.arcs[b].counterclockwise, self.arcs[after_a].clockwise = after_a, b

    cdef arc_t _connect(self, arc_t a, arc_t b) noexcept nogil:
        """A new arc from the head of a to the tail of b, across the face on their left."""
        cdef arc_t e = self._new_edge(self._head(a), self._tail(b))
        self._splice(e, self._next(a))
        self._splice(e ^ 1, b)
        return e

    cdef void _delete(self, arc_t e) noexcept nogil:
        self._splice(e, self._turned(e, True))
        self._splice(e ^ 1, self._turned(e ^ 1, True))
        self.arcs[e].tail = self.arcs[e ^ 1].tail = -1
        self.arcs[e].clockwise, self.free = self.free, e & ~1
        self.arcs[e ^ 1].clockwise = self.arcs[e].clockwise

    cdef int _build(self, node_t first, node_t count, Hull* hull) except -1 nogil:
        cdef Hull right
        cdef arc_t a, b
        if count > 3:
            self._build(first, count // 2, hull)
            self._build(first + count // 2, count - count // 2, &right)
            return self._merge(hull, right)
        a = self._new_edge(first, first + 1)
        hull[0] = Hull(a, a ^ 1)
        if count == 3:
            b = self._new_edge(first + 1, first + 2)
            self._splice(a ^ 1, b)
            hull.last = b ^ 1
            if self._turns_left(first, first + 1, first + 2):
                self._connect(b, a)
            elif self._turns_left(first, first + 2, first + 1):
                b = self._connect(b, a)
                hull[0] = Hull(b ^ 1, b)
        return 0

    cdef int _merge(self, Hull* hull, Hull other) except -1 nogil:
        """Join two halves by edges, from their lower common tangent upwards."""
        cdef arc_t base, left = hull.last, right = other.first
        while True:
            if self._is_right_of(self._tail(right), left ^ 1):
                left = self._next(left)
            elif self._is_right_of(self._tail(left), right):
                right = self._turned(right ^ 1, False)
            else:
                break
        base = self._connect(right ^ 1, left)
        if self._tail(left) == self._tail(hull.first):
            hull.first = base ^ 1
        hull.last = base if self._tail(right) == self._tail(other.last) else other.last
        while True:
            poll_interrupt(&self.steps, 100)
            left, right = self._candidate(base, False), self._candidate(base, True)
            if left < 0 and right < 0:
                return 0
            if left < 0 or right >= 0 and self._in_circle(
                self._head(left), self._tail(left), self._tail(right), self._head(right)
            ):
                base = self._connect(right, base ^ 1)
            else:
                base = self._connect(base ^ 1, left ^ 1)

    cdef arc_t _candidate(self, arc_t base, bint on_right) noexcept nogil:
        """The first arc above one end of `base` to stay, or -1. Those before it are deleted."""
        cdef arc_t after, e = self._turned(base if on_right else base ^ 1, on_right)
        if not self._is_right_of(self._head(e), base):
            return -1
        while True:
            after = self._turned(e, on_right)
            if not self._in_circle(
                self._head(base), self._tail(base), self._head(e), self._head(after)
            ):
                return e if self._is_right_of(self._head(e), base) else -1
            self._delete(e)
            e = after


def triangulate(const double[:, ::1] points):
    """The counterclockwise triangles of two or more distinct points in lexicographic order.

    Each side of the hull also makes a triangle with the point at infinity, whose number is n.
    Coordinates are multiples of 2^-260 and at most 2^200, so that no product leaves the floats.
    """
    cdef node_t n = points.shape[0]
    cdef Triangulation mesh = Triangulation()
    cdef Hull hull
    cdef arc_t e, second, third, count = 0
    if n < 2 or points.shape[1] != 2:
        raise ValueError("a triangulation needs two or more points in the plane")
    result = empty((2 * <Py_ssize_t>n, 3), int32)
    cdef node_t[:, ::1] found = result
    mesh.xy, mesh.arena, mesh.free = &points[0, 0], Arena(), -1
    mesh.arcs = <HalfEdge*>mesh.arena.empty(n, 6 * sizeof(HalfEdge))
    with nogil:
        mesh._build(0, n, &hull)
        e = hull.last
        while count == 0 or e != hull.last:
            found[count, 0], found[count, 1], found[count, 2] = mesh._tail(e), mesh._head(e), n
            count += 1
            e = mesh._next(e)
        for e in range(mesh.used):
            if mesh._tail(e) < 0:
                continue
            second = mesh._next(e)
            third = mesh._next(second)
            if e < second and e < third and mesh._next(third) == e and mesh._turns_left(
                mesh._tail(e), mesh._tail(second), mesh._tail(third)
            ):
                found[count, 0], found[count, 1] = mesh._tail(e), mesh._tail(second)
                found[count, 2] = mesh._tail(third)
                count += 1
    return result[:count]
