# build: per-cpu
"""All distances by Floyd's algorithm (1962), with the very sums of the plain triple loop.

The pivots are taken a block at a time. Once each pivot's row is set aside as it will be at its
turn, the rows of the matrix are independent, and a stretch of one stays in registers while the
whole block passes over it. A pivot that a row cannot reach is skipped.
"""

from libc.math cimport INFINITY
from libc.string cimport memcpy

from _nx_spatial.base.simd cimport WIDTH, vadd, vec, vfill, vload, vmin, vstore


cdef enum:
    MOST_PIVOTS = 32
    GROUP = 16  # rows that share a stretch of the pivots while it is in the nearest cache

BLOCK = MOST_PIVOTS


# The pivots that one row reaches: its distance to each at that pivot's turn, and the pivot's row.
cdef struct Ways:
    Py_ssize_t count
    double to_pivot[MOST_PIVOTS]
    const double* from_pivot[MOST_PIVOTS]


cdef inline void _find_ways(
    Ways* ways, const double* row, const double* pivots, Py_ssize_t n, Py_ssize_t count
) noexcept nogil:
    """`row` and `pivots` start at the column of the first pivot."""
    cdef double near[MOST_PIVOTS]
    cdef double way
    cdef Py_ssize_t j, k
    memcpy(near, row, count * sizeof(double))
    ways.count = 0
    for k in range(count):
        way = near[k]
        if way < INFINITY:
            ways.to_pivot[ways.count], ways.from_pivot[ways.count] = way, pivots + k * n
            ways.count += 1
            for j in range(k + 1, count):
                near[j] = min(near[j], way + pivots[k * n + j])


cdef inline void _improve_stretch(double* row, const Ways* ways, Py_ssize_t shift) noexcept nogil:
    cdef vec a = vload(row), b = vload(row + WIDTH), way
    cdef vec c = vload(row + 2 * WIDTH), d = vload(row + 3 * WIDTH)
    cdef const double* onward
    cdef Py_ssize_t k
    for k in range(ways.count):
        way, onward = vfill(ways.to_pivot[k]), ways.from_pivot[k] + shift
        a = vmin(a, vadd(way, vload(onward)))
        b = vmin(b, vadd(way, vload(onward + WIDTH)))
        c = vmin(c, vadd(way, vload(onward + 2 * WIDTH)))
        d = vmin(d, vadd(way, vload(onward + 3 * WIDTH)))
    vstore(row, a)
    vstore(row + WIDTH, b)
    vstore(row + 2 * WIDTH, c)
    vstore(row + 3 * WIDTH, d)


cdef void _improve(
    double* rows,
    Py_ssize_t height,
    const double* pivots,
    Py_ssize_t n,
    Py_ssize_t first,
    Py_ssize_t count,
) noexcept nogil:
    """Let the paths of up to GROUP rows pass through `count` nodes from `first` on."""
    cdef Ways ways[GROUP]
    cdef Py_ssize_t start = 0, i, j, k
    cdef const double* onward
    cdef double* row
    cdef double way
    for i in range(height):
        _find_ways(&ways[i], rows + i * n + first, pivots + first, n, count)
    while start + 4 * WIDTH <= n:
        for i in range(height):
            _improve_stretch(rows + i * n + start, &ways[i], start - first)
        start += 4 * WIDTH
    for i in range(height):
        row = rows + i * n
        for k in range(ways[i].count):
            way, onward = ways[i].to_pivot[k], ways[i].from_pivot[k] - first
            for j in range(start, n):
                row[j] = min(row[j], way + onward[j])


def prepare_pivots(double[:, ::1] pivots, Py_ssize_t first):
    """Bring a copy of at most BLOCK rows, from row `first` on, to what each is at its turn."""
    cdef Py_ssize_t k
    for k in range(1, pivots.shape[0]):
        _improve(&pivots[k, 0], 1, &pivots[0, 0], pivots.shape[1], first, k)


def improve_rows(double[:, ::1] rows, const double[:, ::1] pivots, Py_ssize_t first):
    """Pass the prepared pivots over some rows of the matrix."""
    cdef Py_ssize_t i = 0, height
    with nogil:
        while i < rows.shape[0]:
            height = min(GROUP, rows.shape[0] - i)
            _improve(&rows[i, 0], height, &pivots[0, 0], rows.shape[1], first, pivots.shape[0])
            i += height


def mirror_rows(double[:, ::1] matrix, Py_ssize_t first, Py_ssize_t end):
    """Left of the diagonal, give some rows the values of their columns."""
    cdef Py_ssize_t i, j
    with nogil:
        for j in range(end):
            for i in range(max(first, j + 1), end):
                matrix[i, j] = matrix[j, i]
