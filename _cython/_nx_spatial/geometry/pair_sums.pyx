"""Sums over all pairs of points of the products of their masses, by distance, in linear memory.

Each group of points is a tree of balls. Where every pair between two balls falls in one bin, as
do all that are farther apart than the last limit, the product of the balls' masses stands for
them all. So the sums are exact, and only pairs near a limit are looked at one by one.
"""

cimport cython
from libc.math cimport INFINITY, sqrt

from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.geometry.space cimport Space, point_of, squared_chord

from numpy import empty, int32, zeros

cdef enum:
    MASSES = 2  # the doubles before a record's position
    LEAF = 8
    BATCH = 1024  # cells allocated at a time
    TASK = 2048   # the most points on either side of one task

# Tasks are dealt out in turn; `wait` of them come before the next that is ours.
cdef struct Turns:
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
    """The bin of all pairs between two balls whose radii add up to `reach`, or -1 if they vary."""
    if bins.measure is not None:
        return -1
    cdef double apart = sqrt(squared_chord(&bins.points, a, b))
    reach += 1e-12 * (reach + apart)
    cdef double nearest = max(0.0, apart - reach), farthest = apart + reach
    cdef int place = bin_of(bins, nearest * nearest)
    return place if farthest * farthest <= bins.limits[place] else -1


cdef inline void book(Ledger* ledger, int place, double product) noexcept nogil:
    if ledger.by_bin == NULL:
        ledger.total += ledger.rate[place] * product
    else:
        ledger.by_bin[place] += product


cdef inline int one_by_one(
    Bins bins, const double* record, const double* others, node_t count, Ledger* ledger
) except -1 nogil:
    cdef Ledger local = ledger[0]
    cdef const double* other = others
    cdef node_t _
    for _ in range(count):
        book(
            &local,
            bin_between(bins, record + MASSES, other + MASSES),
            record[0] * other[1] + record[1] * other[0],
        )
        other += MASSES + bins.points.dim
    ledger.total = local.total
    return poll_interrupt(&ledger.steps, count)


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

    cdef int between(self, const Cell* a, const Cell* b, Ledger* ledger) except -1 nogil:
        """Book every pair of a point of `a` and a point of `b`."""
        cdef int place
        cdef Py_ssize_t i
        if a.count == 1 and b.count == 1:
            return one_by_one(self, a.records, b.records, 1, ledger)
        place = common_bin(self, a.centre, b.centre, a.radius + b.radius)
        if place >= 0:
            book(ledger, place, a.out * b.into + a.into * b.out)
            return poll_interrupt(&ledger.steps, 1)
        if a.halves == NULL or (b.halves != NULL and b.radius > a.radius):
            a, b = b, a
        if a.halves != NULL:
            self.between(&a.halves[0], b, ledger)
            return self.between(&a.halves[1], b, ledger)
        if a.count > b.count:
            a, b = b, a
        for i in range(a.count):
            one_by_one(self, a.records + i * (MASSES + self.points.dim), b.records, b.count, ledger)
        return 0

    cdef int within(self, const Cell* cell, Ledger* ledger) except -1 nogil:
        """Book every pair of two points of the cell, once."""
        cdef Py_ssize_t i
        if cell.halves != NULL:
            self.within(&cell.halves[0], ledger)
            self.within(&cell.halves[1], ledger)
            return self.between(&cell.halves[0], &cell.halves[1], ledger)
        for i in range(1, cell.count):
            one_by_one(self, cell.records + i * (MASSES + self.points.dim), cell.records, i, ledger)
        return 0


@cython.final
cdef class Forest:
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
        self.roots = <Cell*>self.arena.zeros(count, sizeof(Cell))
        cdef double* record = <double*>self.arena.empty(n * width, sizeof(double))
        cdef double* centres = <double*>self.arena.empty((count + 2) * dim, sizeof(double))
        cdef double* box = centres + count * dim
        cdef Cell* root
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
                self._grow(&self.roots[v], centres + v * dim, box, box + dim)

    cdef int _grow(self, Cell* cell, double* centre, double* low, double* high) except -1 nogil:
        """Measure the cell, and halve it across its widest side until the parts are small."""
        cdef Py_ssize_t dim = self.bins.points.dim, width = MASSES + dim, i, axis, widest = 0
        cdef double* record
        cdef double* other
        cdef double square = 0
        for axis in range(dim):
            low[axis], high[axis] = INFINITY, -INFINITY
        for i in range(cell.count):
            record = cell.records + i * width
            cell.out += record[0]
            cell.into += record[1]
            for axis in range(dim):
                low[axis] = min(low[axis], record[MASSES + axis])
                high[axis] = max(high[axis], record[MASSES + axis])
        for axis in range(dim):
            centre[axis] = low[axis] / 2 + high[axis] / 2
            if high[axis] - low[axis] > high[widest] - low[widest]:
                widest = axis
        for i in range(cell.count):
            record = cell.records + i * width
            square = max(square, squared_chord(&self.bins.points, centre, record + MASSES))
        cell.centre, cell.radius = centre, sqrt(square)
        if cell.count <= LEAF:
            return 0

        cdef node_t below = 0
        for i in range(cell.count):
            record, other = cell.records + i * width, cell.records + below * width
            if record[MASSES + widest] < centre[widest]:
                for axis in range(width):
                    record[axis], other[axis] = other[axis], record[axis]
                below += 1
        if below == 0:  # The points coincide.
            below = cell.count // 2
        if self.spare_count == 0:
            self.spare_count = min(BATCH, 2 * cell.count)
            self.spare = <Cell*>self.arena.zeros(self.spare_count, sizeof(Cell))
            self.spare_centres = <double*>self.arena.empty(self.spare_count * dim, sizeof(double))
        self.spare_count -= 2
        cell.halves, centre = self.spare + self.spare_count, self.spare_centres
        centre += self.spare_count * dim
        cell.halves[0].records, cell.halves[0].count = cell.records, below
        cell.halves[1].records = cell.records + below * width
        cell.halves[1].count = cell.count - below
        self._grow(&cell.halves[0], centre, low, high)
        return self._grow(&cell.halves[1], centre + dim, low, high)

    def sums_within(self, Py_ssize_t share, Py_ssize_t shares):
        """One of `shares` parts of the sums, by bin, over the pairs within each group."""
        result = zeros(self.bins.count)
        cdef double[::1] by_bin = result
        cdef Ledger ledger = Ledger(&by_bin[0], NULL, 0, 0)
        cdef Turns turns = Turns(share, shares)
        cdef node_t group
        with nogil:
            for group in range(self.count):
                deal(self.bins, &self.roots[group], &self.roots[group], &turns, &ledger)
        return result

    def potentials(self, const double[::1] rates, node_t first, node_t end):
        """For the points from `first` to `end`, the sums of rate times mass over all points.

        One traversal gives both columns, for the masses `out` and `into`.
        """
        result = zeros((end - first, MASSES))
        cdef double[:, ::1] sums = result
        cdef Ledger ledger = Ledger(NULL, &rates[0], 0, 0)
        cdef node_t v, group
        cdef double number
        cdef const double* point = &number
        with nogil:
            for v in range(first, end):
                number = v
                if self.bins.measure is None:
                    point = point_of(&self.bins.points, v)
                for group in range(self.count):
                    gather(self.bins, point, &self.roots[group], &sums[v - first, 0], &ledger)
        return result


cdef int gather(
    Bins bins, const double* point, const Cell* cell, double* sums, Ledger* ledger
) except -1 nogil:
    """Add the cell's two masses to `sums`, each point's times the rate of its bin from `point`."""
    cdef const double* record = cell.records
    cdef double rate, out = 0, into = 0
    cdef node_t _
    cdef int place = common_bin(bins, point, cell.centre, cell.radius)
    if place >= 0:
        out, into = ledger.rate[place] * cell.out, ledger.rate[place] * cell.into
    elif cell.halves != NULL:
        gather(bins, point, &cell.halves[0], sums, ledger)
        return gather(bins, point, &cell.halves[1], sums, ledger)
    else:
        for _ in range(cell.count):
            rate = ledger.rate[bin_between(bins, point, record + MASSES)]
            out += rate * record[0]
            into += rate * record[1]
            record += MASSES + bins.points.dim
    sums[0] += out
    sums[1] += into
    return poll_interrupt(&ledger.steps, LEAF)


cdef int deal(
    Bins bins, const Cell* a, const Cell* b, Turns* turns, Ledger* ledger
) except -1 nogil:
    """Cut the pairs between two cells, or within one, into tasks, and do those that are ours."""
    if a.count < b.count:
        a, b = b, a
    if a.count > TASK and a == b:
        deal(bins, &a.halves[0], &a.halves[0], turns, ledger)
        deal(bins, &a.halves[1], &a.halves[1], turns, ledger)
        return deal(bins, &a.halves[0], &a.halves[1], turns, ledger)
    if a.count > TASK:
        deal(bins, &a.halves[0], b, turns, ledger)
        return deal(bins, &a.halves[1], b, turns, ledger)
    if turns.wait:
        turns.wait -= 1
        return 0
    turns.wait = turns.shares - 1
    return bins.within(a, ledger) if a == b else bins.between(a, b, ledger)
