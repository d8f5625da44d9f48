# build: per-cpu
"""G(n, p) (Gilbert, 1959) and Waxman (1988) graphs, by a Bernoulli trial for every pair of nodes.

networkx's draws cannot be skipped, so the time is O(n^2). They are made a block at a time with
SIMD, and a SIMD test with no root or exponential then rules out nearly all the pairs.
"""

from libc.math cimport exp, fabs, hypot
from libc.stdint cimport int64_t

from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.bits cimport lowest_bit
from _nx_spatial.base.edge_buffer cimport EdgeBuffer, add_edge
from _nx_spatial.base.random_stream cimport RandomStream, draw_randoms, poll_interrupt_with_gil
from _nx_spatial.base.simd cimport WIDTH, vbits, vfill, vless, vload
from _nx_spatial.base.typedefs cimport node_t

cdef enum:
    BLOCK = 1024
    REPORTED = 1000000  # pairs between two reports of progress

#: A relative difference that rounding cannot explain.
cdef double MARGIN = 1e-9


cdef inline int indices_below(double* values, int count, double bound, int* indices) noexcept:
    """List the indices of the values below `bound`. `values` must have WIDTH spare entries."""
    cdef int i, first, found = 0
    cdef unsigned int lanes
    for i in range(WIDTH):
        values[count + i] = bound
    for i in range((count + WIDTH - 1) // WIDTH):
        first = i * WIDTH
        lanes = vbits(vless(vload(values + first), vfill(bound)))
        while lanes:
            indices[found] = first + lowest_bit(lanes)
            found += 1
            lanes &= lanes - 1
    return found


cdef class Trials:
    """Visits the pairs row by row, a block of one row at a time."""

    cdef RandomStream stream
    cdef EdgeBuffer found
    cdef double draws[2 * BLOCK]
    cdef int indices[BLOCK]

    cdef int try_block(self, int64_t u, int64_t first, int count) except -1:
        """Decide the pairs of u with `count` nodes from `first` on."""
        raise NotImplementedError

    def edges(self, RandomStream stream, node_t n, bint directed, advance):
        """Tails and heads. ``advance(count)`` is told now and then how many pairs were tried."""
        cdef int64_t u, v, end, count, steps = 0, unreported = 0
        self.stream, self.found = stream, EdgeBuffer()
        for u in range(n):
            v = 0 if directed and u > 0 else u + 1
            while v < n:
                end = u if v < u else n
                count = min(end - v, <int64_t>BLOCK)
                self.try_block(u, v, <int>count)
                v += count + (v + count == u)
                unreported += count
                poll_interrupt_with_gil(&steps, count)
            if unreported >= REPORTED:
                advance(unreported)
                unreported = 0
        return self.found.arrays()


cdef class GnpTrials(Trials):
    """G(n, p)."""

    cdef double p

    def __init__(self, double p):
        self.p = p

    cdef int try_block(self, int64_t u, int64_t first, int count) except -1:
        cdef int i
        draw_randoms(self.stream, self.draws, count)
        for i in range(indices_below(self.draws, count, self.p, self.indices)):
            add_edge(self.found, u, first + self.indices[i])
        return 0


cdef class WaxmanTrials(Trials):
    """A pair at distance d is linked with probability beta * exp(-d / scale).

    `points` is a contiguous array of all the x and then all the y. If it is None, each pair draws
    its distance, from 0 to `longest`. ``distance(u, v)`` is Python's own, which decides near ties.
    """

    cdef object points, distance
    cdef const double* x
    cdef const double* y
    cdef double beta, scale, longest
    cdef double scores[BLOCK + 16]

    def __init__(self, double beta, double scale, double longest, points, distance):
        self.beta, self.scale, self.longest = beta, scale, longest
        self.points, self.distance = points, distance
        if points is not None:
            self.x = <double*>data_of(points)
            self.y = self.x + <Py_ssize_t>points.shape[1]

    cdef int try_block(self, int64_t u, int64_t first, int count) except -1:
        cdef Py_ssize_t i, index, v
        cdef double draw, chance
        self.score(u, first, count)
        for i in range(indices_below(self.scores, count, self.beta * (1 + MARGIN), self.indices)):
            index = self.indices[i]
            v = first + index
            if self.x == NULL:
                draw = self.draws[2 * index]
                chance = self.chance(self.draws[2 * index + 1] * self.longest)
            else:
                draw = self.draws[index]
                chance = self.chance(hypot(self.x[u] - self.x[v], self.y[u] - self.y[v]))
                if fabs(draw - chance) <= MARGIN * chance:
                    chance = self.chance(self.distance(u, v))
            if draw < chance:
                add_edge(self.found, u, v)
        return 0

    cdef inline double chance(self, double distance) noexcept:
        return self.beta * exp(-distance / self.scale)

    cdef inline int score(self, int64_t u, int64_t first, int count) except -1:
        """Draw for each pair, and multiply that by a lower bound of exp(d / scale)."""
        cdef Py_ssize_t i
        cdef double dx, dy, x, y, unit = 1 / self.scale
        if self.x == NULL:
            draw_randoms(self.stream, self.draws, 2 * count)
            unit *= self.longest
            for i in range(count):
                dx = self.draws[2 * i + 1] * unit
                self.scores[i] = self.draws[2 * i] * below_exp(dx * dx)
            return 0
        draw_randoms(self.stream, self.draws, count)
        x, y = self.x[u], self.y[u]
        for i in range(count):
            dx, dy = (self.x[first + i] - x) * unit, (self.y[first + i] - y) * unit
            self.scores[i] = self.draws[i] * below_exp(dx * dx + dy * dy)
        return 0


cdef inline double below_exp(double square) noexcept:
    """The first even terms of the series of exp(t), given the square of t."""
    return 1 + square * (0.5 + square * (1.0 / 24))
