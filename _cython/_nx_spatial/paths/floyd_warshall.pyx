# build: per-cpu
"""The Floyd-Warshall algorithm (Floyd, 1962), blocked, with the plain triple loop's sums: O(n^3).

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
cdef struct ReachedPivots:
    Py_ssize_t count
    double to_pivot[MOST_PIVOTS]
    const double* from_pivot[MOST_PIVOTS]


cdef inline void _find_pivots(
    ReachedPivots* reached, const double* row, const double* pivots, Py_ssize_t n, Py_ssize_t count
) noexcept nogil:
    """`row` and `pivots` start at the column of the first pivot."""
    cdef double near[MOST_PIVOTS]
    cdef double via
    cdef Py_ssize_t j, k
    memcpy(near, row, count * sizeof(double))
    reached.count = 0
    for k in range(count):
        via = near[k]
        if via < INFINITY:
            reached.to_pivot[reached.count] = via
            reached.from_pivot[reached.count] = pivots + k * n
            reached.count += 1
            for j in range(k + 1, count):
                near[j] = min(near[j], via + pivots[k * n + j])


cdef inline void _improve_stretch(
    double* row, const ReachedPivots* reached, Py_ssize_t shift
) noexcept nogil:
    cdef vec a = vload(row), b = vload(row + WIDTH), via
    cdef vec c = vload(row + 2 * WIDTH), d = vload(row + 3 * WIDTH)
    cdef const double* onward
    cdef Py_ssize_t k
    for k in range(reached.count):
        via, onward = vfill(reached.to_pivot[k]), reached.from_pivot[k] + shift
        a = vmin(a, vadd(via, vload(onward)))
        b = vmin(b, vadd(via, vload(onward + WIDTH)))
        c = vmin(c, vadd(via, vload(onward + 2 * WIDTH)))
        d = vmin(d, vadd(via, vload(onward + 3 * WIDTH)))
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
    cdef ReachedPivots reached[GROUP]
    cdef Py_ssize_t start = 0, i, j, k
    cdef const double* onward
    cdef double* row
    cdef double via
    for i in range(height):
        _find_pivots(&reached[i], rows + i * n + first, pivots + first, n, count)
    while start + 4 * WIDTH <= n:
        for i in range(height):
            _improve_stretch(rows + i * n + start, &reached[i], start - first)
        start += 4 * WIDTH
    for i in range(height):
        row = rows + i * n
        for k in range(reached[i].count):
            via, onward = reached[i].to_pivot[k], reached[i].from_pivot[k] - first
            for j in range(start, n):
                row[j] = min(row[j], via + onward[j])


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
