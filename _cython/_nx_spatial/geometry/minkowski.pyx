"""Minkowski distances with the rounding of ``sum(abs(a - b) ** p ...) ** (1 / p)`` in Python.

Users' functions receive them, and the last bit may decide a comparison. Each takes O(dim) time.
"""

from libc.math cimport fabs, pow
from libc.stdint cimport int64_t

from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.summation cimport Sum, new_sum, sum_add, sum_value
from _nx_spatial.base.typedefs cimport KIND_FLOAT, KIND_NUMPY, node_t

from numpy import empty


def minkowski_lengths(points, tails, heads, double p, bint numpy_scalars):
    """The length of each edge. `points` is a contiguous array of doubles, a row for each node."""
    result = empty(len(tails))
    cdef double* length = <double*>data_of(result)
    cdef const double* point = <double*>data_of(points)
    cdef const node_t* tail = <node_t*>data_of(tails)
    cdef const node_t* head = <node_t*>data_of(heads)
    cdef Py_ssize_t e, axis, m = len(tails), dim = points.shape[1]
    cdef int kind = KIND_FLOAT | (KIND_NUMPY if numpy_scalars else 0)
    cdef int64_t steps = 0
    cdef double gap
    cdef Sum powers
    with nogil:
        for e in range(m):
            powers = new_sum()
            for axis in range(dim):
                gap = fabs(point[tail[e] * dim + axis] - point[head[e] * dim + axis])
                sum_add(&powers, pow(gap, p), kind)
            length[e] = pow(sum_value(&powers), 1 / p)
            poll_interrupt(&steps, 4 * dim)
    return result
