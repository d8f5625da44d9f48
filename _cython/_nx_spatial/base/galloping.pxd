# Galloping search in a sorted row (Bentley and Yao, 1976), in time logarithmic in the advance.
# With it, a short row is intersected with a long one at little more than the cost of the short one.
from _nx_spatial.base.typedefs cimport node_t


cdef inline Py_ssize_t gallop(
    const node_t* items, Py_ssize_t low, Py_ssize_t end, node_t wanted
) noexcept nogil:
    """The first index from `low` on whose item is at least `wanted`, or else `end`."""
    cdef Py_ssize_t high = low, step = 1, middle
    while high < end and items[high] < wanted:
        low, high, step = high + 1, high + step, 2 * step
    high = min(high, end)
    while low < high:
        middle = (low + high) >> 1
        if items[middle] < wanted:
            low = middle + 1
        else:
            high = middle
    return low
