# build: per-cpu
"""Adaptive rejection sampling of nodes, without replacement, by weight x distance^-beta.

The envelope is a k-d tree that is refined as it is used. A cell's mass is its weight times
the deterrence at its nearest corner, which bounds the sum over its points. A trial is one uniform
number, followed down through the cells. A cell that it reaches for the first time is split: its
parts have less mass than it had, and a number that falls in the difference is rejected. At a point
the bound gives way to the true value. So each trial finds a node with just its true mass, whatever
the envelope, and work goes only where the mass is. Bounding by cells is the idea of Bringmann,
Keusch and Lengler, "Sampling geometric inhomogeneous random graphs in linear time". A trial takes
O(log n) time, unless it must split cells that are too near to have a bound.

Distances are measured in a unit that moves to the nearest node when masses leave the range of a
double, so no beta overflows. If that node is at distance 0, only such nodes are drawn, by weight.
"""

cimport cython
from libc.float cimport DBL_MIN
from libc.math cimport INFINITY, log2, pow, sqrt
from libc.stdint cimport int32_t

from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.bits cimport prefetch
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.random_stream cimport draw_random
from _nx_spatial.geometry.dynamic_kd_tree cimport (
    FAN, DynamicKdTree, Word, block_of, larger, log2_floor, smaller, squared_gaps, sum_of_lanes
)
from _nx_spatial.geometry.space cimport Space, chord_to_distance

from numpy import arange, int32, zeros


cdef enum:
    TOO_NEAR = 400  # the binary exponent of a deterrence that is treated as unbounded

cdef double LEAST_TOTAL = 2.0 ** -300

cdef struct Envelope:  # a block of the tree, as the envelope has it
    double mass[FAN]
    int32_t inner[FAN]  # the split of each cell, or 0; for a point, whether its mass is exact
    int32_t outer, index
    int level


cdef class Sampler:
    """The interface that the models use, which sampler.pxd describes."""

    cdef int set_weight(self, node_t slot, double weight) except -1 nogil:
        with gil:
            raise NotImplementedError

    cdef void prefetch_node(self, node_t slot) noexcept nogil:
        """A hint that `set_origin` will soon be called with this node."""

    cdef int set_origin(self, node_t slot) except -1 nogil:
        """Measure distances from this node from now on."""
        with gil:
            raise NotImplementedError

    cdef node_t draw(self, double* weight) except -1 nogil:
        """A node that has weight and is not set aside, which must exist, and its weight."""
        with gil:
            raise NotImplementedError


cdef inline double exp2_ceiling(double x) noexcept nogil:
    """An increasing function, at most 7% above 2^x, for x from -1000 to 1000."""
    # Adding 2^32 leaves x in fixed point, which read as a double is linear between powers of 2.
    cdef Word word
    word.real = x + (4294967296.0 + 1023 + 1.0 / 1048576)
    word.bits <<= 32
    return word.real


cdef inline int lane_at(const double* mass, double* offset) noexcept nogil:
    """The lane that an offset falls in, or FAN if none. The offset becomes relative to it."""
    cdef double before[FAN + 1]
    cdef int lane, found = 0
    before[0] = 0
    for lane in range(FAN):
        before[lane + 1] = before[lane] + mass[lane]
        found += before[lane + 1] <= offset[0]
    offset[0] -= before[found]
    return found


cdef inline void fetch(DynamicKdTree tree, int level, Py_ssize_t index, int count) noexcept nogil:
    """Prefetch blocks that will soon be read."""
    cdef const double* row = block_of(tree, level, index)
    cdef const double* end = block_of(tree, level, index + count)
    while row < end:
        prefetch(row)
        row += FAN


@cython.final
cdef class TreeSampler(Sampler):
    """The sampler for the plane, the torus and the sphere."""

    cdef DynamicKdTree tree
    cdef Envelope* splits
    cdef int32_t split_count
    cdef double* origin
    cdef double unit, log_squared_unit
    cdef bint out_of_range
    cdef double flat_within  # if positive, nodes within this squared chord count, by weight alone

    def __init__(self, Space space not None, double beta, RandomStream stream not None):
        self.tree, self.beta, self.stream, self.unit = DynamicKdTree(space, True), beta, stream, 1
        self.splits = <Envelope*>self.tree.arena.empty(self.tree.block_count, sizeof(Envelope))
        self.origin = <double*>self.tree.arena.empty(self.tree.dim, sizeof(double))
        self.node_in, self.slot_of = self.tree.node_in, self.tree.slot_of

    cdef int set_weight(self, node_t slot, double weight) except -1 nogil:
        self.tree.set_weight(slot, weight)
        return poll_interrupt(&self.steps, 8)

    cdef void prefetch_node(self, node_t slot) noexcept nogil:
        # In a large tree, waiting for the blocks around a node would be much of the time.
        fetch(self.tree, 0, slot // FAN, 1)
        if self.tree.top:
            fetch(self.tree, 1, slot // (FAN * FAN), 1)

    cdef int set_origin(self, node_t slot) except -1 nogil:
        # The cells of a node that is set aside keep their weights, which are still bounds.
        cdef double* point = block_of(self.tree, 0, slot // FAN) + slot % FAN
        cdef int axis
        point[0] = 0
        for axis in range(self.tree.dim):
            self.origin[axis] = point[FAN * (1 + axis)]
        self.flat_within = INFINITY if self.beta == 0 else 0
        self.start_over()
        return 0

    cdef void start_over(self) noexcept nogil:
        self.split_count, self.out_of_range = 0, False
        self.split(self.tree.top, 0, 0)

    cdef int change_unit(self) except -1 nogil:
        cdef double squared = self.tree.nearest(self.origin, self.tree.top, 0, INFINITY)
        if squared == INFINITY:
            with gil:
                raise RuntimeError("there is no node left to draw")
        if squared < DBL_MIN:
            self.flat_within = DBL_MIN
        else:
            self.flat_within = 0
            self.unit = chord_to_distance(&self.tree.space.points, sqrt(squared))
            self.log_squared_unit = 2 * log2(self.unit)
        self.start_over()
        return 0

    cdef inline double deterrence(self, double squared) noexcept nogil:
        return pow(self.unit / chord_to_distance(&self.tree.space.points, sqrt(squared)), self.beta)

    cdef int32_t split(self, int level, int32_t index, int32_t outer) noexcept nogil:
        """Add a block to the envelope, and with it every cell too near to have a bound."""
        cdef const double* weight = block_of(self.tree, level, index)
        cdef int32_t number = self.split_count
        cdef Envelope* split = &self.splits[number]
        cdef double gaps[FAN]
        cdef double exponent[FAN]
        cdef double mass[FAN]
        cdef double half_beta = self.beta / 2, log_squared_unit = self.log_squared_unit, exact
        cdef int lane
        self.split_count += 1
        self.steps += 4 + self.tree.dim
        split.level, split.index, split.outer = level, index, outer
        for lane in range(FAN):
            split.inner[lane] = 0
        if level == 1:
            fetch(self.tree, 0, FAN * index, FAN)
        squared_gaps(self.tree, weight, level, self.origin, gaps)
        if self.flat_within:
            for lane in range(FAN):
                split.mass[lane] = weight[lane] if gaps[lane] < self.flat_within else 0
            return number

        for lane in range(FAN):
            exponent[lane] = half_beta * (log_squared_unit - log2_floor(gaps[lane]))
        for lane in range(FAN):
            exponent[lane] = smaller(larger(exponent[lane], -1000), TOO_NEAR)
        for lane in range(FAN):
            mass[lane] = weight[lane] * exp2_ceiling(exponent[lane])
        for lane in range(FAN):
            split.mass[lane] = mass[lane]
        for lane in range(FAN):
            if ((exponent[lane] == TOO_NEAR) | (gaps[lane] < DBL_MIN)) & (weight[lane] > 0):
                if level:
                    split.inner[lane] = self.split(level - 1, index * FAN + lane, number)
                    split.mass[lane] = sum_of_lanes(self.splits[split.inner[lane]].mass)
                else:
                    exact = INFINITY if gaps[lane] < DBL_MIN else self.deterrence(gaps[lane])
                    split.inner[lane], split.mass[lane] = True, weight[lane] * exact
                    self.out_of_range = exact * LEAST_TOTAL > 1
                if self.out_of_range:
                    break
        return number

    cdef node_t draw(self, double* weight) except -1 nogil:
        cdef node_t found = -1
        cdef double offset, total
        cdef Envelope* split
        cdef int32_t number
        cdef int lane
        while found < 0:
            poll_interrupt(&self.steps, 8)
            total = sum_of_lanes(self.splits[0].mass)
            if self.out_of_range or total < LEAST_TOTAL:
                self.change_unit()
                continue
            offset = draw_random(self.stream) * total
            number, split = 0, self.splits
            lane = lane_at(split.mass, &offset)
            while lane < FAN and split.level:
                if not split.inner[lane]:
                    split.inner[lane] = self.split(
                        split.level - 1, split.index * FAN + lane, number
                    )
                number = split.inner[lane]
                split = &self.splits[number]
                lane = lane_at(split.mass, &offset)
            if lane < FAN:
                found = self.accept(split, lane, offset, weight)
            while split != self.splits:
                total, lane = sum_of_lanes(split.mass), split.index & (FAN - 1)
                split = &self.splits[split.outer]
                split.mass[lane] = total
        return found

    cdef inline node_t accept(
        self, Envelope* split, int lane, double offset, double* weight
    ) noexcept nogil:
        """The slot of a point if `offset` is within its true mass, else -1."""
        cdef double* block = block_of(self.tree, 0, split.index)
        cdef double gaps[FAN]
        if not (self.flat_within or split.inner[lane]):
            squared_gaps(self.tree, block, 0, self.origin, gaps)
            split.inner[lane], split.mass[lane] = True, block[lane] * self.deterrence(gaps[lane])
            if offset >= split.mass[lane]:
                return -1
        weight[0] = block[lane]
        block[lane] = split.mass[lane] = 0
        return split.index * FAN + lane


@cython.final
cdef class PlainSampler(Sampler):
    """The sampler for any metric, which measures the distance to every node that has weight."""

    cdef object measure, weights, numbers
    cdef double[::1] weight, distance, mass

    def __init__(self, measure, node_t n, double beta, RandomStream stream not None):
        self.measure, self.beta, self.stream, self.weights = measure, beta, stream, zeros(n)
        self.weight, self.distance, self.mass = self.weights, zeros(n), zeros(n)
        self.numbers = arange(n, dtype=int32)
        self.node_in = self.slot_of = <node_t*>data_of(self.numbers)

    cdef int set_weight(self, node_t slot, double weight) except -1 nogil:
        self.weight[slot] = weight
        return 0

    cdef int set_origin(self, node_t slot) except -1 nogil:
        self.weight[slot] = 0
        with gil:
            others = self.weights.nonzero()[0]
            self.distance.base[others] = self.measure(slot, others)
        return 0

    cdef node_t draw(self, double* weight) except -1 nogil:
        cdef double unit = INFINITY, total = 0, offset
        cdef node_t v, found = 0, n = self.weight.shape[0]
        poll_interrupt(&self.steps, 2 * n)
        for v in range(n):
            if self.weight[v]:
                unit = smaller(unit, self.distance[v])
        for v in range(n):
            self.mass[v] = self.weight[v]
            if self.weight[v] and self.distance[v] > unit:
                self.mass[v] *= pow(unit / self.distance[v], self.beta)
            total += self.mass[v]
        offset = draw_random(self.stream) * total
        for v in range(n):
            if self.mass[v] and offset >= 0:
                found = v
                offset -= self.mass[v]
        weight[0], self.weight[found] = self.weight[found], 0
        return found
