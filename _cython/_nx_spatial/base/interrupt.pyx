"""Lets Ctrl-C stop a kernel in the middle of its work.

Python runs signal handlers on the main thread alone. Other threads stop when the flag in
``this_thread.cancelled`` is set, which `thread_pool` sees to.
"""

import threading

from cpython.exc cimport PyErr_CheckSignals

this_thread = threading.local()


class Cancelled(BaseException):
    """Unwinds a worker whose result is no longer wanted."""


cdef int check_interrupt() except -1 nogil:
    with gil:
        PyErr_CheckSignals()
        cancelled = getattr(this_thread, "cancelled", None)
        if cancelled is not None and cancelled.is_set():
            raise Cancelled
    return 0
