"""A k-d tree of weighted points that come and go: the index behind every spatial generator.

Three binary levels make one level here, so that the eight children of a cell lie side by side and
are measured together with SIMD. Boxes enclose only the points that are present, and so stay tight.
Building takes O(n log n) time, and changing a weight O(log n), in a fixed dimension.

Bentley, "K-d trees for semidynamic point sets", 1990.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport uintptr_t

from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.geometry.quickselect cimport select_lowest
from _nx_spatial.geometry.space cimport TORUS, Points, point_of

from numpy import zeros


cdef double* _aligned_zeros(Py_ssize_t count, list owner) except NULL:
    """Aligned memory from NumPy, which asks for huge pages and so speeds up random access."""
    array = zeros(count + FAN)
    owner.append(array)
    return <double*>((<uintptr_t>data_of(array) + 63) // 64 * 64)


cdef int _widest_axis(const Points* points, const node_t* nodes, Py_ssize_t count) noexcept nogil:
    """The axis along which a sample of the nodes spreads most."""
    cdef double low, high, widest = 0
    cdef int axis, best = 0
    cdef Py_ssize_t i, stride = 1 + count // 256
    for axis in range(points.dim):
        low, high = INFINITY, -INFINITY
        for i in range(count // stride):
            low = smaller(low, point_of(points, nodes[i * stride])[axis])
            high = larger(high, point_of(points, nodes[i * stride])[axis])
        if high - low > widest:
            widest, best = high - low, axis
    return best


@cython.final
cdef class DynamicKdTree:
    """The points of a space, all absent at first."""

    def __init__(self, Space space not None, bint summed):
        cdef const Points* points = &space.points
        cdef Py_ssize_t count = max(points.n, 1), slot, i
        cdef int64_t steps = 0
        cdef int axis, lane, dim = points.dim
        cdef double* block
        self.space, self.arena, self.arrays, self.dim = space, Arena(), [], dim
        self.summed, self.absent = summed, 0 if summed else -INFINITY
        self.period = <double*>self.arena.empty(dim, sizeof(double))
        for axis in range(dim):
            self.period[axis] = points.period[axis] if points.kind == TORUS else INFINITY

        self.top = -1
        while self.top < 0 or count > 1:
            self.top += 1
            count = (count + FAN - 1) // FAN
            self.block_count += count
            self.blocks[self.top] = _aligned_zeros(
                count * FAN * (1 + (2 * dim if self.top else dim)), self.arrays
            )
            for i in range(count):
                block = block_of(self, self.top, i)
                for lane in range(FAN):
                    block[lane] = self.absent
                for lane in range(FAN * dim if self.top else 0):
                    block[FAN + lane], block[FAN * (1 + dim) + lane] = INFINITY, -INFINITY

        self.node_in = <node_t*>self.arena.empty(points.n, sizeof(node_t))
        self.slot_of = <node_t*>self.arena.empty(points.n, sizeof(node_t))
        with nogil:
            for slot in range(points.n):
                self.node_in[slot] = slot
            self._arrange(0, points.n, &steps)
            for slot in range(points.n):
                self.slot_of[self.node_in[slot]] = slot
                block = block_of(self, 0, slot // FAN) + slot % FAN
                for axis in range(dim):
                    block[FAN * (1 + axis)] = point_of(points, self.node_in[slot])[axis]

    cdef int _arrange(self, Py_ssize_t first, Py_ssize_t end, int64_t* steps) except -1 nogil:
        # Splitting at powers of two leaves no empty slot but at the very end.
        cdef const Points* points = &self.space.points
        cdef node_t* nodes = self.node_in + first
        cdef Py_ssize_t half = FAN, count = end - first
        if count <= FAN:
            return 0
        while 2 * half < count:
            half *= 2
        select_lowest(points, _widest_axis(points, nodes, count), nodes, count, half)
        poll_interrupt(steps, 2 * count)
        self._arrange(first, first + half, steps)
        return self._arrange(first + half, end, steps)

    cdef void set_weight(self, node_t slot, double weight) noexcept nogil:
        """Set a point's weight. Its cells' weights are recomputed, so no rounding builds up."""
        cdef size_t index = slot
        cdef double* parts = block_of(self, 0, index // FAN)
        cdef double* cell
        cdef const double* ends
        cdef double low, high
        cdef double away[FAN]
        cdef bint reshaped = True
        cdef int level, axis, lane, dim = self.dim, upper = 0
        parts[index % FAN] = weight
        for level in range(1, self.top + 1):
            index //= FAN
            cell = block_of(self, level, index // FAN) + index % FAN
            if self.summed:
                cell[0] = sum_of_lanes(parts)
            else:
                high = -INFINITY
                for lane in range(FAN):
                    high = larger(high, parts[lane])
                cell[0] = high
            if reshaped:
                for lane in range(FAN):
                    away[lane] = 0 if parts[lane] > self.absent else INFINITY
                reshaped = False
                for axis in range(dim):
                    ends = parts + FAN * (1 + axis)
                    low, high = INFINITY, -INFINITY
                    for lane in range(FAN):
                        low = smaller(ends[lane] + away[lane], low)
                        high = larger(ends[upper + lane] - away[lane], high)
                    reshaped |= cell[FAN * (1 + axis)] != low
                    reshaped |= cell[FAN * (1 + dim + axis)] != high
                    cell[FAN * (1 + axis)], cell[FAN * (1 + dim + axis)] = low, high
            parts, upper = cell - index % FAN, FAN * dim

    cdef double nearest(
        self, const double* point, int level, Py_ssize_t index, double best
    ) noexcept nogil:
        """The least squared chord to a point present in a block, or `best` if that is less."""
        cdef const double* block = block_of(self, level, index)
        cdef double gaps[FAN]
        cdef int lane, closest
        squared_gaps(self, block, level, point, gaps)
        for lane in range(FAN):
            if block[lane] == self.absent:
                gaps[lane] = INFINITY
        while True:
            closest = 0
            for lane in range(1, FAN):
                if gaps[lane] < gaps[closest]:
                    closest = lane
            if gaps[closest] >= best:
                return best
            if level == 0:
                return gaps[closest]
            best = self.nearest(point, level - 1, index * FAN + closest, best)
            gaps[closest] = INFINITY
