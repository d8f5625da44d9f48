"""A context manager that knows whether it is the outermost on its thread.

It is compiled because a signal handler can raise on the first line of an ``__exit__`` written in
Python, after which every later context would seem to be nested.
"""

import threading

cdef object this_thread = threading.local()


cdef class Nested:
    """At the end of the context, `on_exit` is called unless it is None."""

    cdef readonly bint outermost
    cdef public object on_exit

    def __enter__(self):
        self.outermost = not getattr(this_thread, "inside", False)
        this_thread.inside = True
        return self

    def __exit__(self, *exception):
        if self.outermost:
            this_thread.inside = False
        if self.on_exit is not None:
            self.on_exit()
