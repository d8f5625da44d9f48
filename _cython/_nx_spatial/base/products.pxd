# An exact sum of two products, by error-free transformations (Ogita, Rump and Oishi, 2005).
# It takes constant time.
#
# Python multiplies and adds integers exactly, and rounds only when the result meets a float.
from libc.math cimport fma


cdef inline double exact_products(double a, double b, double c, double d) noexcept nogil:
    """``float(a * b + c * d)`` for integers whose products are below 2^100."""
    cdef double first = a * b, second = c * d, total = first + second, kept = total - first
    cdef double lost = (first - (total - kept)) + (second - kept)
    return total + (lost + fma(a, b, -first) + fma(c, d, -second))
