from libc.stdint cimport uint64_t


cdef uint64_t edits_so_far() noexcept
cdef bint watch_one(mapping) except -1
