# A stable counting sort by keys from 0 to n - 1, in O(n + items) time. It builds compressed rows.
#
# `start` is an array of n + 2 zeros. Call `count_key` for every item, then `sum_counts` once, then
# `next_index` for every item. The items of key k then lie from start[k] up to start[k + 1].
from _nx_spatial.base.typedefs cimport arc_t, node_t


cdef inline void count_key(arc_t* start, node_t key) noexcept nogil:
    start[key + 2] += 1


cdef inline arc_t sum_counts(arc_t* start, node_t n) noexcept nogil:
    """Turn the counts into offsets, and return the number of items."""
    cdef node_t key
    for key in range(n):
        start[key + 2] += start[key + 1]
    return start[n + 1]


cdef inline arc_t next_index(arc_t* start, node_t key) noexcept nogil:
    """The index at which the next item of this key belongs."""
    start[key + 1] += 1
    return start[key + 1] - 1
