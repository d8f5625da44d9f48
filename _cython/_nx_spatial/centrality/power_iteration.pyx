"""The power iterations behind PageRank, eigenvector and Katz centrality, and HITS.

See Page et al. (1999), Bonacich (1972), Katz (1953) and Kleinberg (1999). Each takes the steps of
networkx and stops by its rule. It updates its vector in place and returns the number of steps
taken, or 0 if it did not converge. A step takes O(n + m) time and allocates nothing; on a symmetric
graph it gathers rather than scatters.
"""

cimport cython
from libc.math cimport INFINITY, fabs, isnan, sqrt
from libc.stdint cimport int64_t
from libc.string cimport memset

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView


cdef void gather(CsrView g, const double* x, double* y) noexcept nogil:
    """y = A x"""
    cdef double even, odd
    cdef node_t v
    cdef Py_ssize_t a, stop
    for v in range(g.n):
        a, stop, even, odd = g.start[v], g.start[v + 1], 0, 0
        if g.weight:
            while a + 1 < stop:
                even += x[g.target[a]] * g.weight[a]
                odd += x[g.target[a + 1]] * g.weight[a + 1]
                a += 2
            if a < stop:
                even += x[g.target[a]] * g.weight[a]
        else:
            while a + 3 < stop:
                even += x[g.target[a]] + x[g.target[a + 1]]
                odd += x[g.target[a + 2]] + x[g.target[a + 3]]
                a += 4
            while a < stop:
                even += x[g.target[a]]
                a += 1
        y[v] = even + odd


cdef void scatter(CsrView g, const double* x, double* y) noexcept nogil:
    """y = x A"""
    cdef double value
    cdef node_t v
    cdef arc_t a
    memset(y, 0, g.n * sizeof(double))
    for v in range(g.n):
        value = x[v]
        for a in range(g.start[v], g.start[v + 1]):
            y[g.target[a]] += value * g.weight[a] if g.weight else value


cdef double norm(const double* x, node_t n) noexcept nogil:
    """The Euclidean norm, scaled where the squares would overflow or vanish."""
    cdef double total = 0, largest = 0
    cdef node_t v
    for v in range(n):
        total += x[v] * x[v]
    if 1e-200 < total < INFINITY or isnan(total):
        return sqrt(total)
    for v in range(n):
        largest = max(largest, fabs(x[v]))
    if largest == 0:
        return 0
    total = 0
    for v in range(n):
        total += (x[v] / largest) * (x[v] / largest)
    return largest * sqrt(total)


@cython.final
cdef class PowerIteration:
    """Iterations on one matrix. Vectors are contiguous arrays of doubles, one for each node."""

    cdef Csr csr
    cdef Arena arena
    cdef CsrView g
    cdef bint symmetric
    cdef Py_ssize_t max_iter
    cdef double tolerance
    cdef int64_t steps
    cdef double* y

    def __init__(self, Csr csr not None, bint directed, Py_ssize_t max_iter, double tolerance):
        self.csr, self.g, self.symmetric = csr, csr.rows, not directed
        self.max_iter, self.tolerance, self.arena = max_iter, tolerance, Arena()
        self.y = <double*>self.arena.empty(csr.n, sizeof(double))

    cdef int multiply(self, const double* x, double* y) except -1 nogil:
        if self.symmetric:
            gather(self.g, x, y)
        else:
            scatter(self.g, x, y)
        return poll_interrupt(&self.steps, 4 * <int64_t>self.g.n + self.g.start[self.g.n])

    cdef double accept(self, double* x, double divisor) noexcept nogil:
        """Make y / divisor the new x, and return how far that moves it."""
        cdef double change = 0, value
        cdef node_t v
        for v in range(self.g.n):
            value = self.y[v] / divisor
            change += fabs(value - x[v])
            x[v] = value
        return change

    def pagerank(self, vector, double alpha, restart_vector, dangling_vector):
        cdef double* x = <double*>data_of(vector)
        cdef const double* restart = <double*>data_of(restart_vector)
        cdef const double* dangling = <double*>data_of(dangling_vector)
        cdef CsrView g = self.g
        cdef double* share = <double*>self.arena.empty(g.n, sizeof(double))
        cdef double* sent = <double*>self.arena.empty(g.n, sizeof(double))
        cdef double* y = self.y
        cdef double dangling_sum
        cdef Py_ssize_t step
        cdef node_t v
        with nogil:
            for v in range(g.n):
                sent[v] = 1
            gather(g, sent, share)
            for v in range(g.n):
                if share[v] != 0:
                    share[v] = 1 / share[v]
            for step in range(self.max_iter):
                dangling_sum = 0
                for v in range(g.n):
                    sent[v] = x[v] * share[v]
                    if share[v] == 0:
                        dangling_sum += x[v]
                self.multiply(sent, y)
                for v in range(g.n):
                    y[v] = alpha * (y[v] + dangling_sum * dangling[v]) + (1 - alpha) * restart[v]
                if self.accept(x, 1) < self.tolerance:
                    with gil:
                        return step + 1
        return 0

    def eigenvector(self, vector):
        cdef double* x = <double*>data_of(vector)
        cdef Py_ssize_t step
        cdef node_t v
        with nogil:
            for step in range(self.max_iter):
                self.multiply(x, self.y)
                for v in range(self.g.n):
                    self.y[v] += x[v]
                if self.accept(x, norm(self.y, self.g.n) or 1) < self.tolerance:
                    with gil:
                        return step + 1
        return 0

    def katz(self, vector, double alpha, beta_vector):
        cdef double* x = <double*>data_of(vector)
        cdef const double* beta = <double*>data_of(beta_vector)
        cdef Py_ssize_t step
        cdef node_t v
        with nogil:
            for step in range(self.max_iter):
                self.multiply(x, self.y)
                for v in range(self.g.n):
                    self.y[v] = alpha * self.y[v] + beta[v]
                if self.accept(x, 1) < self.tolerance:
                    with gil:
                        return step + 1
        return 0

    def hits(self, vector, authority_vector):
        """`vector` holds the hubs. The authorities are those from which its last value came."""
        cdef double* x = <double*>data_of(vector)
        cdef double* authority = <double*>data_of(authority_vector)
        cdef double largest
        cdef Py_ssize_t step
        cdef node_t v
        with nogil:
            for step in range(self.max_iter):
                self.multiply(x, authority)
                gather(self.g, authority, self.y)
                largest = -INFINITY
                for v in range(self.g.n):
                    largest = max(largest, self.y[v])
                if self.accept(x, largest) < self.tolerance:
                    with gil:
                        return step + 1
        return 0
