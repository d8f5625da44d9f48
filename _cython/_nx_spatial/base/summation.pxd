# Python's built-in sum(), to the last bit, for sums that decide something, in linear time.
#
# From Python 3.12 it compensates the additions of floats (Neumaier, 1974), and from 3.14 those of
# ints among floats too. It stops compensating at the first NumPy scalar, so each term has a kind.
from cpython.version cimport PY_VERSION_HEX
from libc.math cimport fabs, isfinite

from _nx_spatial.base.typedefs cimport KIND_FLOAT, KIND_INT, KIND_NUMPY


cdef struct Sum:
    double total, lost
    int kind


cdef inline Sum new_sum() noexcept nogil:
    cdef Sum result
    result.total, result.lost, result.kind = 0, 0, KIND_INT
    return result


cdef inline double sum_value(const Sum* terms) noexcept nogil:
    return terms.total + terms.lost if isfinite(terms.lost) else terms.total


cdef inline void sum_add(Sum* terms, double term, int kind) noexcept nogil:
    cdef double total = terms.total + term
    if PY_VERSION_HEX >= 0x030C0000 and terms.kind == KIND_FLOAT:
        if kind & KIND_NUMPY:
            total, terms.lost = sum_value(terms) + term, 0
        elif kind == KIND_FLOAT or PY_VERSION_HEX >= 0x030E0000:
            if fabs(terms.total) >= fabs(term):
                terms.lost += (terms.total - total) + term
            else:
                terms.lost += (term - total) + terms.total
    terms.total = total
    terms.kind |= kind
