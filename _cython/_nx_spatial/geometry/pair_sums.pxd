cimport cython
from libc.stdint cimport int64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.geometry.space cimport Points


# A ball around `count` consecutive records. A record is a point's two masses, then its position.
cdef struct Ball:
    double* records
    const double* center
    double radius, out, into
    node_t count
    Ball* halves  # two balls, or NULL

# Products of masses are added to `by_bin` or, if that is NULL, to `total` times their bin's rate.
cdef struct PairSums:
    double* by_bin
    const double* rate
    double total
    int64_t steps


@cython.final
cdef class Bins:
    cdef readonly Py_ssize_t count
    cdef Arena arena
    cdef Points points
    cdef double* limits  # squared chords, padded to a power of two
    cdef int half
    cdef object space, measure

    cdef double _measured(self, double u, double v) except -1 nogil
    cdef int between(self, const Ball* a, const Ball* b, PairSums* result) except -1 nogil
    cdef int within(self, const Ball* ball, PairSums* result) except -1 nogil


@cython.final
cdef class BallForest:
    cdef Bins bins
    cdef Arena arena
    cdef Ball* roots
    cdef node_t count
    cdef Ball* spare
    cdef Py_ssize_t spare_count
    cdef double* spare_centers

    cdef int _grow(self, Ball* ball, double* center, double* low, double* high) except -1 nogil
