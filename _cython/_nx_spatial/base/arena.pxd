# An arena allocator, and the growing array that is built on it.
cimport cython


@cython.final
cdef class Arena:
    cdef void* newest

    cdef void* empty(self, size_t count, size_t size) except NULL nogil
    cdef void* zeros(self, size_t count, size_t size) except NULL nogil
    cdef void* grown(
        self, const void* old, size_t used, size_t count, size_t size
    ) except NULL nogil
    cdef void* _take(self, size_t count, size_t size, bint zeroed) except NULL nogil


cdef inline void* with_capacity(
    Arena arena, void* items, Py_ssize_t used, Py_ssize_t* capacity, Py_ssize_t needed, size_t size
) except NULL nogil:
    """The growing array: `items` if it holds `needed` of them, or else a larger copy.

    The first `used` items are kept, and `capacity` is updated. It at least doubles, so appending
    takes amortized constant time. An array may start as NULL, with a capacity of 0.
    """
    if needed <= capacity[0] and items != NULL:
        return items
    needed = max(needed, 2 * capacity[0], 16)
    items = arena.grown(items, used, needed, size)
    capacity[0] = needed
    return items
