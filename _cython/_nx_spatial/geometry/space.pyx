"""Points on the plane, the torus or the sphere, and their distances, in O(dim) time for each.

Great-circle distance comes from the chord, or from the haversine formula for very close points.
"""

cimport cython
from libc.stdint cimport int64_t

from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t
from _nx_spatial.graph.csr cimport Csr, CsrView

from numpy import empty

RADIUS = float(EARTH_RADIUS)


@cython.final
cdef class Space:
    """Contiguous float64 arrays, never changed. `period` makes a torus, `degrees` a sphere."""

    def __init__(self, embedded, period=None, degrees=None):
        self.arrays = embedded, period, degrees
        self.points.n, self.points.dim = embedded.shape
        self.points.embedded = <double*>data_of(embedded)
        if period is not None:
            self.points.kind, self.points.period = TORUS, <double*>data_of(period)
        elif degrees is not None:
            self.points.kind, self.points.degrees = SPHERE, <double*>data_of(degrees)

    def distances(self, const node_t[::1] first, const node_t[::1] second):
        """The distance from each ``first[i]`` to ``second[i]``."""
        result = empty(first.shape[0])
        cdef double* out = <double*>data_of(result)
        cdef int64_t steps = 0
        cdef Py_ssize_t i
        with nogil:
            for i in range(first.shape[0]):
                out[i] = distance(&self.points, first[i], second[i])
                poll_interrupt(&steps, self.points.dim)
        return result

    def arc_lengths(self, Csr csr):
        """The distance between the ends of each arc."""
        result = empty(csr.arcs)
        cdef double* out = <double*>data_of(result)
        cdef CsrView g = csr.rows
        cdef int64_t steps = 0
        cdef node_t v
        cdef arc_t a
        with nogil:
            for v in range(g.n):
                for a in range(g.start[v], g.start[v + 1]):
                    out[a] = distance(&self.points, v, g.target[a])
                poll_interrupt(&steps, g.start[v + 1] - g.start[v])
        return result
