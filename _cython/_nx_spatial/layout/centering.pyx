"""The spring that holds a Kamada-Kawai layout at the origin, in O(n dim) time.

On a small graph NumPy would spend longer on these few sums than the kernel on all pairs of nodes.
They are added in NumPy's order, which for 2 to 7 dimensions is that of the nodes and of the axes.
"""

from _nx_spatial.base.arrays cimport data_of

from numpy import empty


def centered_gradient(axes, outward, inward, double stiffness):
    """The flat gradient, node by node, and the squared length of the sum of the positions.

    The positions and the two halves of the pairs' gradient are doubles, with a row for each axis.
    """
    cdef Py_ssize_t dim = len(axes), n = axes.size // dim, axis, v
    result = empty(n * dim)
    cdef double* gradient = <double*>data_of(result)
    cdef const double* x = <double*>data_of(axes)
    cdef const double* first = <double*>data_of(outward)
    cdef const double* second = <double*>data_of(inward)
    cdef double drift, square = 0
    for axis in range(dim):
        drift = 0
        for v in range(n):
            drift += x[v]
        square += drift * drift
        for v in range(n):
            gradient[v * dim + axis] = first[v] + second[v] + stiffness * drift
        x, first, second = x + n, first + n, second + n
    return result, square
