cimport cython


@cython.final
cdef class Scratch:
    cdef void* newest

    cdef void* empty(self, size_t count, size_t size) except NULL nogil
    cdef void* zeros(self, size_t count, size_t size) except NULL nogil
    cdef void* grown(
        self, const void* old, size_t used, size_t count, size_t size
    ) except NULL nogil
    cdef void* _take(self, size_t count, size_t size, bint zeroed) except NULL nogil
