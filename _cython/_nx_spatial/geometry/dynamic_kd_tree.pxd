cimport cython
from libc.stdint cimport int64_t, uint64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.simd cimport WIDTH, vadd, vec, vfill, vload, vmax, vmin, vmul, vstore, vsub
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.geometry.space cimport Space


cdef enum:
    FAN = 8
    MAX_LEVELS = 11

cdef union Word:
    double real
    uint64_t bits


# The cells of level 0 are the points, each in its slot. Cell i of a level is lane i % FAN of block
# i // FAN, and its parts are block i of the level below. A block is FAN weights, FAN lower ends
# for each axis, and (but for points) FAN upper ends for each axis.
@cython.final
cdef class DynamicKdTree:
    cdef Space space
    cdef Arena arena
    cdef list arrays
    cdef int dim, top
    cdef bint summed      # a cell weighs the sum of its parts, else their maximum
    cdef double absent    # the weight of a point that takes no part: 0, else minus infinity
    cdef Py_ssize_t block_count
    cdef double* blocks[MAX_LEVELS]
    cdef double* period   # infinite where space does not wrap
    cdef node_t* node_in  # by slot
    cdef node_t* slot_of  # by node

    cdef int _arrange(self, Py_ssize_t first, Py_ssize_t end, int64_t* steps) except -1 nogil
    cdef void set_weight(self, node_t slot, double weight) noexcept nogil
    cdef double nearest(
        self, const double* point, int level, Py_ssize_t index, double best
    ) noexcept nogil


cdef inline double* block_of(DynamicKdTree tree, int level, Py_ssize_t index) noexcept nogil:
    return tree.blocks[level] + index * FAN * (1 + (2 * tree.dim if level else tree.dim))


cdef inline double larger(double a, double b) noexcept nogil:
    return a if a > b else b


cdef inline double smaller(double a, double b) noexcept nogil:
    return a if a < b else b


cdef inline double sum_of_lanes(const double* x) noexcept nogil:
    return ((x[0] + x[4]) + (x[2] + x[6])) + ((x[1] + x[5]) + (x[3] + x[7]))


cdef inline vec gaps_along(
    DynamicKdTree tree, const double* block, int level, const double* point, int axis
) noexcept nogil:
    """How far a point is from WIDTH cells along one axis, either way round."""
    cdef const double* low = block + FAN * (1 + axis)
    cdef const double* high = low + FAN * tree.dim if level else low
    cdef vec x = vfill(point[axis])
    cdef vec before = vsub(vload(low), x), after = vsub(x, vload(high))
    cdef vec around = vadd(vfill(tree.period[axis]), vmin(before, after))
    return vmax(vmin(vmax(before, after), around), vfill(0))


cdef inline void squared_gaps(
    DynamicKdTree tree, const double* block, int level, const double* point, double* out
) noexcept nogil:
    """The least squared chord from a point to each cell of a block."""
    cdef vec gap, total
    cdef int axis, part
    for part in range(FAN // WIDTH):
        total = vfill(0)
        for axis in range(tree.dim):
            gap = gaps_along(tree, block + WIDTH * part, level, point, axis)
            total = vadd(total, vmul(gap, gap))
        vstore(out + WIDTH * part, total)


cdef inline double log2_floor(double x) noexcept nogil:
    """An increasing function, at most 0.002 below log2(x), in operations that vectorize."""
    cdef Word word, exponent
    word.real = x
    exponent.bits = word.bits >> 52 | 0x4330000000000000ULL  # 2^52 + the biased exponent
    word.bits = word.bits & 0x000FFFFFFFFFFFFFULL | 0x3FF0000000000000ULL
    cdef double f = word.real - 1
    return (exponent.real - 4503599627371519.0) + (f + f * (1 - f) * (0.416 - 0.153 * f))
