# Turns the distances that a search keeps node by node into rows of the matrix of all distances.
from cython cimport floating

from _nx_spatial.base.typedefs cimport node_t


cdef inline void write_rows(
    double* matrix,
    Py_ssize_t n,
    const node_t* rows,
    int count,
    const floating* distance,
    Py_ssize_t stride,
    const node_t* number,
) noexcept nogil:
    """Column c of row ``rows[k]`` becomes ``distance[number[c] * stride + k]``."""
    cdef Py_ssize_t first = 0, c
    cdef double* row
    cdef int k
    while first < n:  # A stretch of columns at a time, whose nodes stay in the nearest cache.
        for k in range(count):
            row = matrix + rows[k] * n
            for c in range(first, min(first + 64, n)):
                row[c] = distance[number[c] * stride + k]
        first += 64
