from libc.stdint cimport int64_t


cdef int check_interrupt() except -1 nogil


cdef inline int poll_interrupt(int64_t* steps, int64_t more) except -1 nogil:
    """Count `more` steps of 1 to 20 ns each, and look for Ctrl-C after every few million."""
    steps[0] += more
    if steps[0] < 4000000:
        return 0
    steps[0] = 0
    return check_interrupt()
