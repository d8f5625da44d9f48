# A blocked transpose, from the distances that a search keeps by node to rows of the distance
# matrix. It takes O(n) time for each row.
from cython cimport floating

from _nx_spatial.base.typedefs cimport node_t


cdef inline void write_rows(
    double* matrix,
    Py_ssize_t n,
    const node_t* rows,
    int count,
    const floating* distance,
    Py_ssize_t stride,
    const node_t* index,
) noexcept nogil:
    """Column c of row ``rows[k]`` becomes ``distance[index[c] * stride + k]``."""
    cdef Py_ssize_t first = 0, c
    cdef double* row
    cdef int k
    while first < n:  # The nodes of 64 columns stay in the first-level cache.
        for k in range(count):
            row = matrix + rows[k] * n
            for c in range(first, min(first + 64, n)):
                row[c] = distance[index[c] * stride + k]
        first += 64
