"""Bounds on every node's eccentricity, which find the extremes with few searches.

Takes and Kosters, "Determining the diameter of small world networks" (2011). A search from s shows
that the eccentricity of v is at least d(v, s) and e(s) - d(s, v), and at most d(v, s) + e(s).
Updating the bounds takes O(n) time for each search.
"""

cimport cython
from libc.float cimport DBL_EPSILON
from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.graph.csr cimport Csr, CsrView

from numpy import empty, full, int32, zeros


def hops_from(Csr csr not None, node_t source):
    """The nodes that a BFS reaches, in order, and their distances by node.

    It tests a byte for each arc and writes doubles, which is faster here than `breadth_first`.
    """
    cdef CsrView g = csr.rows
    order, distances = empty(g.n + 1, int32), empty(g.n)
    cdef node_t* queue = <node_t*>data_of(order)
    cdef double* distance = <double*>data_of(distances)
    cdef Arena arena = Arena()
    cdef uint8_t* seen = <uint8_t*>arena.zeros(g.n, 1)
    cdef Py_ssize_t head = 0, tail = 1, level_end
    cdef int64_t steps = 0
    cdef double level = 0
    cdef node_t u, v
    queue[0], seen[source] = source, True
    with nogil:
        while head < tail:
            level_end = tail
            for v in queue[head:level_end]:
                distance[v] = level
                for u in g.target[g.start[v]:g.start[v + 1]]:
                    queue[tail] = u
                    tail += 1 - seen[u]
                    seen[u] = True
            poll_interrupt(&steps, 8 * (level_end - head))
            head, level = level_end, level + 1
    return order[:tail], distances


@cython.final
cdef class EccentricityBounds:
    """The bounds, and the nodes that may still have the `largest` eccentricity, or else the least.

    With `integral` distances, a node is decided once its bounds meet, or unless `all_ties` are
    wanted, once it can do no better than tie. With others, the bounds allow for rounding.
    """

    cdef readonly object lower, upper, undecided
    cdef readonly Py_ssize_t remaining
    cdef readonly double last_eccentricity
    cdef bint largest, all_ties, integral
    cdef Arena arena
    cdef uint8_t* searched
    cdef node_t n

    def __init__(self, node_t n, bint largest, bint all_ties, bint integral):
        self.n, self.largest, self.all_ties, self.integral = n, largest, all_ties, integral
        self.lower, self.upper, self.undecided = zeros(n), full(n, INFINITY), empty(n, bool)
        self.arena = Arena()
        self.searched = <uint8_t*>self.arena.zeros(n, 1)

    def tighten(self, node_t source, from_source, to_source):
        """Update the bounds with the distances from and to a source."""
        cdef const double* outward = <double*>data_of(from_source)
        cdef const double* inward = <double*>data_of(to_source)
        cdef double* lower = <double*>data_of(self.lower)
        cdef double* upper = <double*>data_of(self.upper)
        cdef uint8_t* undecided = <uint8_t*>data_of(self.undecided)
        cdef double reach = from_source.max()
        cdef Py_ssize_t v, n = self.n, remaining = 0
        self.searched[source], self.last_eccentricity = True, reach
        for v in range(n):
            lower[v] = max(lower[v], max(inward[v], reach - outward[v]))
            upper[v] = min(upper[v], inward[v] + reach)

        cdef double best = self.lower.max() if self.largest else self.upper.min()
        cdef double needed = 0 if self.all_ties else 1
        cdef bint largest = self.largest, rounded = not self.integral
        if rounded:
            needed = -4 * n * DBL_EPSILON * self.upper.max()
        for v in range(n):
            undecided[v] = ((upper[v] - best if largest else best - lower[v]) >= needed) & (
                rounded | (lower[v] < upper[v])
            )
            remaining += undecided[v]
        self.remaining = remaining

    def most_promising(self, bint by_upper):
        """Of the nodes not yet searched, the first with the highest upper or least lower bound."""
        cdef const double* bound = <double*>data_of(self.upper if by_upper else self.lower)
        cdef double sign = 1 if by_upper else -1, best = -INFINITY
        cdef node_t v, chosen = 0
        for v in range(self.n):
            if sign * bound[v] > best and not self.searched[v]:
                best, chosen = sign * bound[v], v
        return chosen
