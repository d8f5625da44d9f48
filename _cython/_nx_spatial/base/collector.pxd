# Pauses the garbage collector, which would walk a growing graph often and find nothing to free.

cdef extern from "Python.h":
    bint pause_collector "PyGC_Disable"()  # Returns whether it was collecting.
    bint _enable_collector "PyGC_Enable"()


cdef inline void resume_collector(bint was_collecting) noexcept:
    if was_collecting:
        _enable_collector()
