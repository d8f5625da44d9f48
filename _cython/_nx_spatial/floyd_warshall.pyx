# build: per-cpu
"""All distances by Floyd's algorithm (1962), with the very sums of the plain triple loop.

The pivots are taken a block at a time. Once each pivot's row is set aside as it will be at its
turn, the rows of the matrix are independent, and a stretch of one stays in registers while the
whole block passes over it. A pivot that a row cannot reach is skipped.
"""

from libc.math cimport INFINITY
from libc.string cimport memcpy

from _nx_spatial.lanes cimport WIDTH, vadd, vec, vfill, vload, vmin, vstore


cdef enum:
    MOST_PIVOTS = 32

BLOCK = MOST_PIVOTS


cdef void _improve(
    double* row, const double* pivots, Py_ssize_t n, Py_ssize_t first, Py_ssize_t count
) noexcept nogil:
    """Let the row's paths pass through the nodes from `first` on, whose rows are `pivots`."""
    cdef double near[MOST_PIVOTS]
    cdef double to_pivot[MOST_PIVOTS]
    cdef const double* from_pivot[MOST_PIVOTS]
    cdef const double* onward
    cdef Py_ssize_t useful = 0, j, k
    cdef vec a, b, c, d, way
    memcpy(near, row + first, count * sizeof(double))
    for k in range(count):
        if near[k] < INFINITY:
            onward = pivots + k * n
            to_pivot[useful], from_pivot[useful] = near[k], onward
            for j in range(k + 1, count):
                near[j] = min(near[j], to_pivot[useful] + onward[first + j])
            useful += 1
    j = 0
    while useful and j + 4 * WIDTH <= n:
        a, b = vload(row + j), vload(row + j + WIDTH)
        c, d = vload(row + j + 2 * WIDTH), vload(row + j + 3 * WIDTH)
        for k in range(useful):
            way, onward = vfill(to_pivot[k]), from_pivot[k] + j
            a = vmin(a, vadd(way, vload(onward)))
            b = vmin(b, vadd(way, vload(onward + WIDTH)))
            c = vmin(c, vadd(way, vload(onward + 2 * WIDTH)))
            d = vmin(d, vadd(way, vload(onward + 3 * WIDTH)))
        vstore(row + j, a)
        vstore(row + j + WIDTH, b)
        vstore(row + j + 2 * WIDTH, c)
        vstore(row + j + 3 * WIDTH, d)
        j += 4 * WIDTH
    cdef Py_ssize_t rest = j
    for k in range(useful):
        for j in range(rest, n):
            row[j] = min(row[j], to_pivot[k] + from_pivot[k][j])


def prepare_pivots(double[:, ::1] pivots, Py_ssize_t first):
    """Bring a copy of at most BLOCK rows, from row `first` on, to what each is at its turn."""
    cdef Py_ssize_t k
    for k in range(1, pivots.shape[0]):
        _improve(&pivots[k, 0], &pivots[0, 0], pivots.shape[1], first, k)


def improve_rows(double[:, ::1] rows, const double[:, ::1] pivots, Py_ssize_t first):
    """Pass the prepared pivots over some rows of the matrix."""
    cdef Py_ssize_t i
    with nogil:
        for i in range(rows.shape[0]):
            _improve(&rows[i, 0], &pivots[0, 0], rows.shape[1], first, pivots.shape[0])
