"""Bipartite clustering: a node's mean overlap with those two steps away (Latapy and others, 2008).

The overlaps of a node are one row of a sparse product (Gustavson, 1978), so the time is linear in
its two-step paths. Each node has its own result, so threads share nothing.
"""

cimport cython
from libc.stdint cimport int64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView

cdef enum:
    UNION
    SMALLER
    LARGER


@cython.final
cdef class MeanOverlap:
    """Fills `results` at the nodes that it is called with; with NaN where a divisor is 0.

    An overlap is divided by the union of the two rows, the smaller or the larger: `mode` 0, 1 or 2.
    """

    cdef Csr csr
    cdef object results
    cdef double* result
    cdef bint directed
    cdef int mode
    cdef Arena arena
    cdef node_t* paths
    cdef node_t* ends
    cdef node_t* in_row_of  # the last source that had the node in its row, plus one

    def __init__(self, Csr csr not None, bint directed, int mode, results):
        self.csr, self.directed, self.mode, self.results = csr, directed, mode, results
        self.result = <double*>data_of(results)
        self.arena = Arena()
        self.paths = <node_t*>self.arena.zeros(csr.n, sizeof(node_t))
        self.ends = <node_t*>self.arena.empty(csr.n + 1, sizeof(node_t))
        self.in_row_of = <node_t*>self.arena.zeros(csr.n, sizeof(node_t))

    def __call__(self, sources):
        cdef const node_t* source = <node_t*>data_of(sources)
        cdef Py_ssize_t i, count = len(sources)
        cdef int64_t steps = 0
        with nogil:
            for i in range(count):
                self.result[source[i]] = self._mean(source[i], &steps)

    cdef double _mean(self, node_t v, int64_t* steps) except? -1 nogil:
        cdef CsrView g = self.csr.rows
        cdef node_t* paths = self.paths
        cdef node_t* ends = self.ends
        cdef node_t middle, u, w, count = 0
        cdef arc_t shared, theirs, divisor, ours = g.start[v + 1] - g.start[v]
        cdef double total = 0
        paths[v] = 1
        for middle in g.target[g.start[v]:g.start[v + 1]]:
            self.in_row_of[middle] = v + 1
            for u in g.target[g.start[middle]:g.start[middle + 1]]:
                ends[count] = u
                count += paths[u] == 0
                paths[u] += 1
            poll_interrupt(steps, 1 + g.start[middle + 1] - g.start[middle])
        paths[v] = 0
        for u in ends[:count]:
            shared, theirs = paths[u], g.start[u + 1] - g.start[u]
            paths[u] = 0
            if self.directed:  # The overlap is of successors, which the paths to u do not count.
                shared = 0
                for w in g.target[g.start[u]:g.start[u + 1]]:
                    shared += self.in_row_of[w] == v + 1
                poll_interrupt(steps, theirs)
            if self.mode == UNION:
                divisor = ours + theirs - shared
            else:
                divisor = min(ours, theirs) if self.mode == SMALLER else max(ours, theirs)
            total += <double>shared / divisor
        return total / count if count else 0
