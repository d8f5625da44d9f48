"""Dual-tree sums of the products of masses over all pairs of points, binned by distance.

Each group of points has a ball tree. Where every pair between two balls falls in one bin, the
product of the balls' masses stands for them all. So the sums are exact, and only pairs near a bin's
limit are visited one by one. For evenly spread points in the plane that takes about O(n^1.5) time
for each limit, and O(n^2) in all at worst. Memory is O(n).

Gray and Moore, "'N-body' problems in statistical learning", 2000.
"""

cimport cython
from libc.math cimport INFINITY, sqrt

from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.geometry.space cimport Space, point_of, squared_chord

from numpy import empty, int32, zeros

cdef enum:
    MASSES = 2  # the doubles before a record's position
    LEAF = 8
    BATCH = 1024  # balls allocated at a time
    TASK = 2048   # the most points on either side of one task

# Tasks go to `shares` workers in turn. This worker skips `wait` tasks before its next one.
cdef struct RoundRobin:
    Py_ssize_t wait, shares


cdef inline int bin_of(Bins bins, double square) noexcept nogil:
    cdef int found = 0, step = bins.half
    while step:
        found += step & -<int>(bins.limits[found + step - 1] < square)
        step >>= 1
    return found


cdef inline int bin_between(Bins bins, const double* a, const double* b) except -1 nogil:
    if bins.measure is None:
        return bin_of(bins, squared_chord(&bins.points, a, b))
    return bin_of(bins, bins._measured(a[0], b[0]))


cdef inline int common_bin(
    Bins bins, const double* a, const double* b, double reach
) noexcept nogil:
    """The bin of all pairs between two balls whose radii add up to `reach`.

    If they vary, it is ``-2 - b`` where they are only in bin b and the next, and otherwise -1.
    """
    if bins.measure is not None:
        return -1
    cdef double apart = sqrt(squared_chord(&bins.points, a, b))
    reach += 1e-12 * (reach + apart)
    cdef double nearest = max(0.0, apart - reach), farthest = apart + reach
    cdef int index = bin_of(bins, nearest * nearest)
    if farthest * farthest <= bins.limits[index]:
        return index
    if index + 1 < bins.count and farthest * farthest <= bins.limits[index + 1]:
        return -2 - index
    return -1


cdef inline void accumulate(PairSums* result, int index, double product) noexcept nogil:
    if result.by_bin == NULL:
        result.total += result.rate[index] * product
    else:
        result.by_bin[index] += product


cdef inline int sum_pairs(
    Bins bins, const double* record, const double* others, node_t count, PairSums* result
) except -1 nogil:
    cdef PairSums local = result[0]
    cdef const double* other = others
    cdef node_t _
    cdef int index
    for _ in range(count):
        index = bin_between(bins, record + MASSES, other + MASSES)
        accumulate(&local, index, record[0] * other[1] + record[1] * other[0])
        other += MASSES + bins.points.dim
    result.total = local.total
    return poll_interrupt(&result.steps, count)


cdef inline int split_pairs(
    Bins bins, const Ball* a, const Ball* b, int low, PairSums* result
) except -1 nogil:
    """As `sum_pairs` for each point of `a`, where the only bins are `low` and the next."""
    cdef Py_ssize_t width = MASSES + bins.points.dim, i, j
    cdef double below = result.by_bin[low], above = result.by_bin[low + 1], product, beyond
    cdef double limit = bins.limits[low]
    cdef const double* record
    cdef const double* other
    for i in range(a.count):
        record = a.records + i * width
        for j in range(b.count):
            other = b.records + j * width
            product = record[0] * other[1] + record[1] * other[0]
            beyond = limit < squared_chord(&bins.points, record + MASSES, other + MASSES)
            below += product * (1 - beyond)
            above += product * beyond
    result.by_bin[low], result.by_bin[low + 1] = below, above
    return poll_interrupt(&result.steps, a.count * b.count)


@cython.final
cdef class Bins:
    """Bin b holds the pairs whose chord is above ``limits[b - 1]`` and at most ``limits[b]``.

    There is one more bin than there are limits. Without a `space`, ``measure(u, v)`` gives the
    distance between the points numbered u < v, and every pair is looked at.
    """

    def __init__(self, const double[::1] limits, Space space, measure=None):
        cdef Py_ssize_t i
        self.arena, self.space, self.measure = Arena(), space, measure
        self.count, self.half = limits.shape[0] + 1, 1
        while 2 * self.half < self.count:
            self.half *= 2
        self.limits = <double*>self.arena.empty(2 * self.half, sizeof(double))
        for i in range(2 * self.half):
            self.limits[i] = limits[i] * limits[i] if i < limits.shape[0] else INFINITY
        if space is None:
            self.points.dim = 1  # A point's position is its number.
        else:
            self.points = space.points

    def of_pairs(self, const node_t[::1] first, const node_t[::1] second):
        """The bin of each pair of points."""
        result = empty(first.shape[0], int32)
        cdef node_t[::1] found = result
        cdef Py_ssize_t i
        for i in range(first.shape[0]):
            if self.measure is None:
                found[i] = bin_between(
                    self, point_of(&self.points, first[i]), point_of(&self.points, second[i])
                )
            else:
                found[i] = bin_of(self, self._measured(first[i], second[i]))
        return result

    cdef double _measured(self, double u, double v) except -1 nogil:
        cdef double distance
        with gil:
            distance = self.measure(<node_t>min(u, v), <node_t>max(u, v))
        return distance * distance

    cdef int between(self, const Ball* a, const Ball* b, PairSums* result) except -1 nogil:
        """Add every pair of a point of `a` and a point of `b`."""
        cdef int index
        cdef Py_ssize_t i
        if a.count == 1 and b.count == 1:
            return sum_pairs(self, a.records, b.records, 1, result)
        index = common_bin(self, a.center, b.center, a.radius + b.radius)
        if index >= 0:
            accumulate(result, index, a.out * b.into + a.into * b.out)
            return poll_interrupt(&result.steps, 1)
        if a.halves == NULL or (b.halves != NULL and b.radius > a.radius):
            a, b = b, a
        if a.halves != NULL:
            self.between(&a.halves[0], b, result)
            return self.between(&a.halves[1], b, result)
        if a.count > b.count:
            a, b = b, a
        if index < -1 and result.by_bin != NULL:
            return split_pairs(self, a, b, -2 - index, result)
        for i in range(a.count):
            sum_pairs(self, a.records + i * (MASSES + self.points.dim), b.records, b.count, result)
        return 0

    cdef int within(self, const Ball* ball, PairSums* result) except -1 nogil:
        """Add every pair of two points of the ball, once."""
        cdef Py_ssize_t i
        if ball.halves != NULL:
            self.within(&ball.halves[0], result)
            self.within(&ball.halves[1], result)
            return self.between(&ball.halves[0], &ball.halves[1], result)
        for i in range(1, ball.count):
            sum_pairs(self, ball.records + i * (MASSES + self.points.dim), ball.records, i, result)
        return 0


@cython.final
cdef class BallForest:
    """A tree for each of `count` groups of points. Point v is in group ``labels[v]``.

    A pair's product is ``out[u] * into[v] + into[u] * out[v]``.
    """

    def __init__(
        self,
        Bins bins not None,
        const double[::1] out,
        const double[::1] into,
        const node_t[::1] labels,
        node_t count,
    ):
        cdef Py_ssize_t n = labels.shape[0], dim = bins.points.dim, width = MASSES + dim, v, axis
        self.bins, self.arena, self.count = bins, Arena(), count
        self.roots = <Ball*>self.arena.zeros(count, sizeof(Ball))
        cdef double* record = <double*>self.arena.empty(n * width, sizeof(double))
        cdef double* centers = <double*>self.arena.empty((count + 2) * dim, sizeof(double))
        cdef double* box = centers + count * dim
        cdef Ball* root
        with nogil:
            for v in range(n):
                self.roots[labels[v]].count += 1
            for v in range(count):
                root = &self.roots[v]
                root.records = record
                record += root.count * width
                root.count = 0
            for v in range(n):
                root = &self.roots[labels[v]]
                record = root.records + root.count * width
                root.count += 1
                record[0], record[1], record[MASSES] = out[v], into[v], v
                if bins.measure is None:
                    for axis in range(dim):
                        record[MASSES + axis] = point_of(&bins.points, v)[axis]
            for v in range(count):
                self._grow(&self.roots[v], centers + v * dim, box, box + dim)

    cdef int _grow(self, Ball* ball, double* center, double* low, double* high) except -1 nogil:
        """Measure the ball, and halve it across its widest side until the parts are small."""
        cdef Py_ssize_t dim = self.bins.points.dim, width = MASSES + dim, i, axis, widest = 0
        cdef double* record
        cdef double* other
        cdef double square = 0
        for axis in range(dim):
            low[axis], high[axis] = INFINITY, -INFINITY
        for i in range(ball.count):
            record = ball.records + i * width
            ball.out += record[0]
            ball.into += record[1]
            for axis in range(dim):
                low[axis] = min(low[axis], record[MASSES + axis])
                high[axis] = max(high[axis], record[MASSES + axis])
        for axis in range(dim):
            center[axis] = low[axis] / 2 + high[axis] / 2
            if high[axis] - low[axis] > high[widest] - low[widest]:
                widest = axis
        for i in range(ball.count):
            record = ball.records + i * width
            square = max(square, squared_chord(&self.bins.points, center, record + MASSES))
        ball.center, ball.radius = center, sqrt(square)
        if ball.count <= LEAF:
            return 0

        cdef node_t below = 0
        for i in range(ball.count):
            record, other = ball.records + i * width, ball.records + below * width
            if record[MASSES + widest] < center[widest]:
                for axis in range(width):
                    record[axis], other[axis] = other[axis], record[axis]
                below += 1
        if below == 0:  # The points coincide.
            below = ball.count // 2
        if self.spare_count == 0:
            self.spare_count = min(BATCH, 2 * ball.count)
            self.spare = <Ball*>self.arena.zeros(self.spare_count, sizeof(Ball))
            self.spare_centers = <double*>self.arena.empty(self.spare_count * dim, sizeof(double))
        self.spare_count -= 2
        ball.halves, center = self.spare + self.spare_count, self.spare_centers
        center += self.spare_count * dim
        ball.halves[0].records, ball.halves[0].count = ball.records, below
        ball.halves[1].records = ball.records + below * width
        ball.halves[1].count = ball.count - below
        self._grow(&ball.halves[0], center, low, high)
        return self._grow(&ball.halves[1], center + dim, low, high)

    def sums_within(self, Py_ssize_t share, Py_ssize_t shares):
        """One of `shares` parts of the sums, by bin, over the pairs within each group."""
        result = zeros(self.bins.count)
        cdef double[::1] by_bin = result
        cdef PairSums totals = PairSums(&by_bin[0], NULL, 0, 0)
        cdef RoundRobin turns = RoundRobin(share, shares)
        cdef node_t group
        with nogil:
            for group in range(self.count):
                sum_share(self.bins, &self.roots[group], &self.roots[group], &turns, &totals)
        return result

    def potentials(self, const double[::1] rates, node_t first, node_t end):
        """For the points from `first` to `end`, the sums of rate times mass over all points.

        One traversal gives both columns, for the masses `out` and `into`.
        """
        result = zeros((end - first, MASSES))
        cdef double[:, ::1] sums = result
        cdef PairSums totals = PairSums(NULL, &rates[0], 0, 0)
        cdef node_t v, group
        cdef double number
        cdef double* row
        cdef const double* point = &number
        with nogil:
            for v in range(first, end):
                number, row = v, &sums[v - first, 0]
                if self.bins.measure is None:
                    point = point_of(&self.bins.points, v)
                for group in range(self.count):
                    add_potential(self.bins, point, &self.roots[group], row, &totals)
        return result


cdef int add_potential(
    Bins bins, const double* point, const Ball* ball, double* sums, PairSums* result
) except -1 nogil:
    """Add the ball's two masses to `sums`, each point's times the rate of its bin from `point`."""
    cdef const double* record = ball.records
    cdef double rate, out = 0, into = 0
    cdef node_t _
    cdef int index = common_bin(bins, point, ball.center, ball.radius)
    if index >= 0:
        out, into = result.rate[index] * ball.out, result.rate[index] * ball.into
    elif ball.halves != NULL:
        add_potential(bins, point, &ball.halves[0], sums, result)
        return add_potential(bins, point, &ball.halves[1], sums, result)
    else:
        for _ in range(ball.count):
            rate = result.rate[bin_between(bins, point, record + MASSES)]
            out += rate * record[0]
            into += rate * record[1]
            record += MASSES + bins.points.dim
    sums[0] += out
    sums[1] += into
    return poll_interrupt(&result.steps, LEAF)


cdef int sum_share(
    Bins bins, const Ball* a, const Ball* b, RoundRobin* turns, PairSums* result
) except -1 nogil:
    """Cut the pairs between two balls, or within one, into tasks, and do those that are ours."""
    if a.count < b.count:
        a, b = b, a
    if a.count > TASK and a == b:
        sum_share(bins, &a.halves[0], &a.halves[0], turns, result)
        sum_share(bins, &a.halves[1], &a.halves[1], turns, result)
        return sum_share(bins, &a.halves[0], &a.halves[1], turns, result)
    if a.count > TASK:
        sum_share(bins, &a.halves[0], b, turns, result)
        return sum_share(bins, &a.halves[1], b, turns, result)
    if turns.wait:
        turns.wait -= 1
        return 0
    turns.wait = turns.shares - 1
    return bins.within(a, result) if a == b else bins.between(a, b, result)
