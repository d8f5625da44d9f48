"""An arena allocator for kernels. Blocks are aligned to cache lines, and freed on any exit.

A block costs one call of ``malloc`` and one of ``free``.
"""

cimport cython
from libc.stdint cimport SIZE_MAX, uintptr_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy

cdef enum:
    LINE = 64


@cython.final
cdef class Arena:
    """Blocks of memory that live as long as this object. For one thread at a time."""

    def __dealloc__(self):
        cdef void* block
        while self.newest != NULL:
            block = self.newest
            self.newest = (<void**>block)[0]
            free(block)

    cdef void* empty(self, size_t count, size_t size) except NULL nogil:
        return self._take(count, size, False)

    cdef void* zeros(self, size_t count, size_t size) except NULL nogil:
        return self._take(count, size, True)

    cdef void* grown(
        self, const void* old, size_t used, size_t count, size_t size
    ) except NULL nogil:
        """A block of `count` items that starts with the first `used` items of `old`."""
        cdef void* block = self._take(count, size, False)
        if used:
            memcpy(block, old, used * size)
        return block

    cdef void* _take(self, size_t count, size_t size, bint zeroed) except NULL nogil:
        # Each block starts with a pointer to the one before it.
        cdef size_t total = count * size + LINE + sizeof(void*)
        cdef void* block = NULL
        if count <= SIZE_MAX // 2 // size:
            block = calloc(total, 1) if zeroed else malloc(total)
        if block == NULL:
            with gil:
                raise MemoryError(f"cannot allocate {count:,} items of {size} bytes")
        (<void**>block)[0] = self.newest
        self.newest = block
        return <void*>((<uintptr_t>block + sizeof(void*) + LINE - 1) // LINE * LINE)
