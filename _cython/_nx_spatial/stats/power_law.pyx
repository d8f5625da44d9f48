"""The maximum-likelihood fit of a discrete power law to the tail of a histogram.

For each cut-off q, Newton's method finds the exponent whose mean of ln(x / q) is the data's, which
is the maximum of the likelihood; the cut-off with the least Kolmogorov-Smirnov distance wins. The
law's sums are Hurwitz zeta functions, by the Euler-Maclaurin formula and scaled by q^alpha so that
they never underflow. Both distribution functions are monotone, so the distance is found by
bisection from a few of their values, and given up once it passes the best so far. For k distinct
values, the time is O(k^2) at worst.

Clauset, Shalizi and Newman, "Power-law distributions in empirical data" (2009).
"""

cimport cython
from libc.math cimport INFINITY, exp, fabs, log, log1p
from libc.stdint cimport int64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.interrupt cimport poll_interrupt

from numpy import empty

# The Bernoulli numbers B(2j) over (2j)!.
cdef double[6] CORRECTIONS = [
    1 / 12.0, -1 / 720.0, 1 / 30240.0, -1 / 1209600.0, 1 / 47900160.0, -691 / 1307674368000.0
]


cdef double tail_sum(double alpha, double q) noexcept nogil:
    """The sum of (x / q)^-alpha over the integers x > q."""
    cdef double total = 0, offset = 1, x = q + 1, term = exp(-alpha * log1p(1 / q))
    cdef int j
    while x < alpha + 12:
        total += term
        if term <= 1e-17 * total:
            return total
        offset += 1
        x, term = q + offset, exp(-alpha * log1p(offset / q))
    total += term * (x / (alpha - 1) + 0.5)
    term *= alpha / x
    for j in range(6):
        total += CORRECTIONS[j] * term
        term *= (alpha + 2 * j + 1) * (alpha + 2 * j + 2) / (x * x)
    return total


cdef double fit_exponent(double q, double mean, double* variance) noexcept nogil:
    """The exponent that gives ln(x / q) this mean. Stores the variance that it gives."""
    cdef double alpha = 1 + 1 / (mean - log1p(-0.5 / q)), h, below, at, above, expected, step
    for _ in range(100):
        # The mean and the variance are the derivatives of the logarithm of the law's sum.
        h = 1e-4 * (alpha - 1)
        below, above = log1p(tail_sum(alpha - h, q)), log1p(tail_sum(alpha + h, q))
        at = log1p(tail_sum(alpha, q))
        expected, variance[0] = (below - above) / (2 * h), (below - 2 * at + above) / (h * h)
        step = log(expected / mean) * expected / variance[0]
        alpha += max(step, (1 - alpha) / 2)
        if fabs(step) < h:
            break
    return alpha


cdef inline double mass_at(double alpha, double q, double total, double x) noexcept nogil:
    return exp(-alpha * log1p((x - q) / q)) / total


@cython.final
@cython.internal
cdef class TailFit:
    """A law from one cut-off on, and the greatest gap yet seen between it and the data."""

    cdef const double* values
    cdef double* at_least  # for each value, how many observations are no smaller
    cdef double alpha, q, total, size, gap, enough

    cdef double compare_at(self, Py_ssize_t i) noexcept nogil:
        """Compare on both sides of a value, and return the law's chance of exceeding it."""
        cdef double mass = mass_at(self.alpha, self.q, self.total, self.values[i])
        cdef double above = mass * tail_sum(self.alpha, self.values[i])
        self.gap = max(
            self.gap,
            fabs(above + mass - self.at_least[i] / self.size),
            fabs(above - self.at_least[i + 1] / self.size),
        )
        return above

    cdef void bisect(
        self, Py_ssize_t i, Py_ssize_t j, double above_i, double above_j
    ) noexcept nogil:
        cdef double most = max(
            self.at_least[i + 1] / self.size - above_j, above_i - self.at_least[j] / self.size
        )
        if j - i < 2 or most <= self.gap or self.gap >= self.enough:
            return
        cdef Py_ssize_t middle = (i + j) // 2
        cdef double above = self.compare_at(middle)
        self.bisect(i, middle, above_i, above)
        self.bisect(middle, j, above, above_j)


def best_tail(
    const double[::1] values, const int64_t[::1] counts, double xmin, double max_alpha,
    double fewest,
):
    """The cut-off, exponent, variance of ln x and distance of the best fit.

    `values` rise and are positive. The cut-off is `xmin` unless that is 0. Otherwise the first
    value is tried, and each other but the last that leaves `fewest` observations and an exponent up
    to `max_alpha`. Where no law can be fitted, the distance is infinite.
    """
    cdef Py_ssize_t i, n = len(values)
    cdef Arena arena = Arena()
    cdef TailFit tail = TailFit()
    cdef double* logs = <double*>arena.zeros(n, sizeof(double))  # sums of ln(x / values[i])
    cdef double variance, mean
    cdef (double, double, double, double) best = (0, 0, 0, INFINITY)
    cdef int64_t steps = 0
    if n < 2:
        return best
    tail.values, tail.at_least = &values[0], <double*>arena.zeros(n + 1, sizeof(double))
    tail.enough = INFINITY
    with nogil:
        for i in range(n - 1, -1, -1):
            tail.at_least[i] = tail.at_least[i + 1] + counts[i]
            if i:
                mean = log1p((values[i] - values[i - 1]) / values[i - 1])
                logs[i - 1] = logs[i] + tail.at_least[i] * mean
        for i in range(1 if xmin else n - 1):
            poll_interrupt(&steps, 1000)
            tail.q, tail.size = xmin if xmin else values[i], tail.at_least[i]
            mean = logs[i] / tail.size + log1p((values[i] - tail.q) / tail.q)
            tail.alpha = fit_exponent(tail.q, mean, &variance)
            if i and (tail.size < fewest or tail.alpha > max_alpha):
                continue
            tail.total, tail.gap = 1 + tail_sum(tail.alpha, tail.q), 0
            tail.bisect(i, n - 1, tail.compare_at(i), tail.compare_at(n - 1))
            if tail.gap < tail.enough:
                tail.enough = tail.gap
                best = (tail.q, tail.alpha, variance, tail.gap)
    return best


def log_total(double alpha, double q):
    """The logarithm of the sum of (x / q)^-alpha over the integers x >= q."""
    return log1p(tail_sum(alpha, q))


def survival(double alpha, double q, const double[::1] values):
    """For each value, the chance that a draw from the law is no smaller."""
    result = empty(len(values))
    cdef double[::1] chance = result
    cdef double x, total = 1 + tail_sum(alpha, q)
    cdef Py_ssize_t i
    for i in range(len(values)):
        x = max(values[i], q)
        chance[i] = mass_at(alpha, q, total, x) * (1 + tail_sum(alpha, x))
    return result
