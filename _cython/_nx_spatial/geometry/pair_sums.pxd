cimport cython
from libc.stdint cimport int64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.geometry.space cimport Points


# A ball around `count` consecutive records. A record is a point's two masses, then its position.
cdef struct Cell:
    double* records
    const double* centre
    double radius, out, into
    node_t count
    Cell* halves  # two cells, or NULL

# Where products of masses go: to `by_bin` or, if that is NULL, times their bin's rate to `total`.
cdef struct Ledger:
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
    cdef int between(self, const Cell* a, const Cell* b, Ledger* ledger) except -1 nogil
    cdef int within(self, const Cell* cell, Ledger* ledger) except -1 nogil


@cython.final
cdef class Forest:
    cdef Bins bins
    cdef Arena arena
    cdef Cell* roots
    cdef node_t count
    cdef Cell* spare
    cdef Py_ssize_t spare_count
    cdef double* spare_centres

    cdef int _grow(self, Cell* cell, double* centre, double* low, double* high) except -1 nogil
