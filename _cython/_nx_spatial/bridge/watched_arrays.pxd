cimport cython
from libc.stdint cimport uint64_t


@cython.final
cdef class WatchedArrays:
    cdef dict adj
    cdef object make, arrays
    cdef uint64_t edits
    cdef double work  # The caller adds what it spends on the dicts, in arcs converted in that time.
    cdef double patience
    cdef Py_ssize_t arcs  # -1 until they are counted

    cdef object current(self)
    cdef int _convert(self) except -1
