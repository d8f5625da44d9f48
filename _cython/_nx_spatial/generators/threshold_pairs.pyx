"""Geographical threshold graphs (Masuda, Miwa and Konno, 2005), by branch and bound on a k-d tree.

A pair passes if score x distance^-beta >= theta, where the score comes from fitness. Its strength
is the logarithm of the left side, which no beta overflows. Each pair is found from its less fit
node. The search skips a cell unless its fittest point would pass at its nearest corner, so it
visits little beyond the pairs that it reports, for any beta. The time is O(n^2) at worst.
"""

cimport cython
from libc.float cimport DBL_MIN
from libc.math cimport INFINITY, M_LN2, fabs, isfinite, log, pow
from libc.stdint cimport int64_t

from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.geometry.dynamic_kd_tree cimport (
    FAN, DynamicKdTree, block_of, log2_floor, squared_gaps
)
from _nx_spatial.geometry.space cimport Space, distance, point_of

from numpy import empty, int32


cdef double ROUNDING = 1e-10  # of a strength

cdef struct PairBuffer:
    node_t* ends
    double* strengths
    Py_ssize_t count
    int64_t steps


@cython.final
cdef class ThresholdSearch:
    """The score is the fitter node's fitness plus `sign` times the other's.

    With a `sign` of 0 the rule is distance <= theta, and fitness only breaks ties.
    """

    cdef const double[::1] fitness
    cdef DynamicKdTree tree
    cdef int sign
    cdef double beta
    #: Where strength is within rounding of `least`, the rule decides as it is written, if
    #: `theta` is not NaN.
    cdef public double least, theta

    def __init__(self, Space space, const double[::1] fitness, int sign, double beta):
        cdef int64_t steps = 0
        cdef node_t slot
        self.fitness, self.sign, self.beta = fitness, sign, beta
        if space is not None:
            self.tree = DynamicKdTree(space, False)
            for slot in range(space.points.n):
                self.tree.set_weight(slot, fitness[self.tree.node_in[slot]])
                poll_interrupt(&steps, 8)

    cdef inline bint passes(self, double low, double high, double r, double* out) noexcept nogil:
        cdef double score = high + self.sign * low if self.sign else 1
        if score <= 0:
            out[0] = -INFINITY
            return score == 0 and self.least == -INFINITY
        out[0] = log(score) - (self.beta * log(r) if self.beta else 0)
        if fabs(out[0] - self.least) < ROUNDING and isfinite(self.theta):
            return score * pow(r, -self.beta) >= self.theta if self.sign else r <= self.theta
        return out[0] >= self.least

    def test_pairs(self, const node_t[:, ::1] pairs, const double[::1] distances):
        """Whether each of these pairs passes, and its strength."""
        passed, strengths = empty(pairs.shape[0], bool), empty(pairs.shape[0])
        cdef unsigned char* verdict = <unsigned char*>data_of(passed)
        cdef double* strength = <double*>data_of(strengths)
        cdef double a, b
        cdef Py_ssize_t i
        for i in range(pairs.shape[0]):
            a, b = self.fitness[pairs[i, 0]], self.fitness[pairs[i, 1]]
            verdict[i] = self.passes(min(a, b), max(a, b), distances[i], &strength[i])
        return passed, strengths

    def search(self, Py_ssize_t slot, Py_ssize_t stride, Py_ssize_t enough):
        """The pairs found from every `stride`-th slot from `slot` on, until there are `enough`.

        Returns them, their strengths, and the slot to go on from.
        """
        cdef Py_ssize_t n = self.fitness.shape[0]
        ends, strengths = empty((enough + n, 2), int32), empty(enough + n)
        cdef PairBuffer found
        found = PairBuffer(<node_t*>data_of(ends), <double*>data_of(strengths), 0, 0)
        with nogil:
            while slot < n and found.count < enough:
                self.visit(self.tree.node_in[slot], self.tree.top, 0, &found)
                poll_interrupt(&found.steps, 1)
                slot += stride
        return ends[:found.count].copy(), strengths[:found.count].copy(), slot

    cdef void visit(self, node_t u, int level, Py_ssize_t index, PairBuffer* found) noexcept nogil:
        cdef const double* fittest = block_of(self.tree, level, index)
        cdef double gaps[FAN]
        cdef double score[FAN]
        cdef double bound[FAN]
        cdef double own = self.fitness[u], half_beta = self.beta / 2, r
        cdef double scale = self.sign != 0, shift = self.sign * own if self.sign else 1
        # The margin covers the error of `log2_floor`, and rounding.
        cdef double least = self.least / M_LN2 - 0.004 - 1e-5 * self.beta
        cdef double exact_least = self.least - (ROUNDING if isfinite(self.theta) else 0)
        cdef bint any_pair = self.least == -INFINITY, strong
        cdef node_t v
        cdef int lane
        found.steps += 4
        squared_gaps(self.tree, fittest, level, point_of(&self.tree.space.points, u), gaps)
        for lane in range(FAN):
            score[lane] = scale * fittest[lane] + shift
            bound[lane] = log2_floor(score[lane]) - half_beta * log2_floor(gaps[lane])
        for lane in range(FAN):
            strong = (score[lane] > 0) & ((bound[lane] >= least) | (gaps[lane] < DBL_MIN))
            if not (fittest[lane] >= own) & (strong | any_pair):
                continue
            # Without distance, scores crowd and tie: the margin would let whole cells through.
            if self.beta == 0 and log(score[lane]) < exact_least:
                continue
            if level:
                self.visit(u, level - 1, index * FAN + lane, found)
                continue
            v = self.tree.node_in[index * FAN + lane]
            if fittest[lane] > own or v > u:
                found.steps += 2
                r = distance(&self.tree.space.points, u, v)
                if self.passes(own, fittest[lane], r, &found.strengths[found.count]):
                    found.ends[2 * found.count] = min(u, v)
                    found.ends[2 * found.count + 1] = max(u, v)
                    found.count += 1
