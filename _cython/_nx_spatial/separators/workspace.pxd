# What the steps of one thread share: a stack of memory, and the rules of the job.
#
# Vector loops cover LANES doubles at a time, in every CPU variant, and arrays are padded to that.
from libc.stdint cimport int64_t

from _nx_spatial.base.simd cimport WIDTH, vadd, vec, vfill, vless, vmul, vselect, vstore

cdef enum:
    LANES = 8


# A route ties with the best one if it is at most `best * factor + margin` long.
cdef struct Tolerance:
    double factor, margin


cdef struct Workspace:
    char* top
    char* limit
    bint gave_up        # The region has run out of memory or of `effort`.
    double effort       # It may still spend this many steps on pairs that are taken singly.
    int64_t steps
    bint counts_paths   # It is set for betweenness, and not for the totals of distances.
    bint reports_ties   # Then path counts are never scaled, so that each pair's count is seen.
    Tolerance tolerance
    double unit         # Every length is a whole multiple of this, so sums are exact.
    double longest      # No shortest path is longer.
    Py_ssize_t batch_cells  # The labels of one batch hold about this many doubles at most.
    double block        # Pairs are taken singly where a row has at most this many, on average.


cdef inline Py_ssize_t padded(Py_ssize_t count) noexcept nogil:
    return (count + LANES - 1) // LANES * LANES


cdef inline int give_up(Workspace* work) except -1 nogil:
    work.gave_up = True
    with gil:
        raise OverflowError


cdef inline void* take(Workspace* work, Py_ssize_t count, Py_ssize_t size) except NULL nogil:
    """Memory from the stack. It is given back by restoring `work.top`."""
    cdef char* block = work.top
    cdef Py_ssize_t length = (count * size + 63) // 64 * 64
    if length > work.limit - block:
        give_up(work)
    work.top += length
    return block


cdef inline double* take_doubles(Workspace* work, Py_ssize_t count) except NULL nogil:
    return <double*>take(work, count, sizeof(double))


cdef inline void fill(double* values, Py_ssize_t count, double value) noexcept nogil:
    """Set a whole number of LANES of values."""
    cdef Py_ssize_t i
    for i from 0 <= i < count by WIDTH:
        vstore(values + i, vfill(value))


cdef inline double lane_sum(const double* lanes) noexcept nogil:
    return ((lanes[0] + lanes[4]) + (lanes[2] + lanes[6])) + (
        (lanes[1] + lanes[5]) + (lanes[3] + lanes[7])
    )


cdef inline double lane_max(const double* lanes, int count) noexcept nogil:
    cdef double greatest = lanes[0]
    cdef int i
    for i in range(1, count):
        greatest = max(greatest, lanes[i])
    return greatest


cdef inline double tie_limit(Tolerance tolerance, double best) noexcept nogil:
    return best * tolerance.factor + tolerance.margin


cdef inline vec tie_limits(Tolerance tolerance, vec best) noexcept nogil:
    return vadd(vmul(best, vfill(tolerance.factor)), vfill(tolerance.margin))


cdef inline vec if_within(vec length, vec limit, vec values) noexcept nogil:
    return vselect(vless(limit, length), vfill(0), values)
