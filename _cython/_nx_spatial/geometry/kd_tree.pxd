cimport cython
from libc.math cimport fabs

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.geometry.space cimport TORUS, Points, Space


# The box numbered `index` holds the points first <= i < last. Its halves are `half(box, 0 or 1)`.
cdef struct Box:
    Py_ssize_t index
    node_t first
    node_t last


@cython.final
cdef class KdTree:
    cdef Space space
    cdef Arena arena
    cdef Points points  # in the tree's order, without degrees
    cdef node_t* node   # the number that each point has in `space`
    cdef double* bounds  # for each box and axis, the least and the greatest coordinate
    cdef Box root

    cdef void _split(self, Box box) noexcept nogil


cdef inline bint is_leaf(Box box) noexcept nogil:
    return box.last - box.first <= 8


cdef inline Box half(Box box, bint upper) noexcept nogil:
    cdef node_t middle = box.first + (box.last - box.first) // 2
    box.index = 2 * box.index + upper
    if upper:
        box.first = middle
    else:
        box.last = middle
    return box


cdef inline const double* bounds_of(KdTree tree, Box box) noexcept nogil:
    return tree.bounds + 2 * tree.points.dim * box.index


cdef inline double gap_along(const Points* p, int axis, double a, double b) noexcept nogil:
    cdef double gap = fabs(a - b)
    return min(gap, p.period[axis] - gap) if p.kind == TORUS else gap


cdef inline double least_squared(
    const Points* p, const double* bounds, const double* point
) noexcept nogil:
    """The squared chord from a point to the nearest point of a box."""
    cdef double total = 0, low, high, gap
    cdef int axis
    for axis in range(p.dim):
        low, high = bounds[2 * axis], bounds[2 * axis + 1]
        gap = max(0.0, low - point[axis], point[axis] - high)
        if p.kind == TORUS:
            gap = min(gap, p.period[axis] - max(point[axis] - low, high - point[axis]))
        total += gap * gap
    return total
