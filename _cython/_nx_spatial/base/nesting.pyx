"""A context manager that knows whether it is the outermost on its thread.

It is compiled because a signal handler can raise on the first line of an ``__exit__`` written in
Python, after which every later context would seem to be nested.
"""

import threading
import weakref

cdef object this_thread = threading.local()


cdef class Nested:
    """At the end of the context, `on_exit` is called unless it is None.

    One that is dropped counts as ended, since some versions of Python skip ``__exit__`` if a
    handler raises at the end of a loop's body.
    """

    cdef readonly bint outermost
    cdef public object on_exit
    cdef bint is_open
    cdef object __weakref__

    def __enter__(self):
        reference = getattr(this_thread, "outermost", None)
        cdef Nested outer = None if reference is None else reference()
        self.outermost = outer is None or not outer.is_open
        if self.outermost:
            this_thread.outermost = weakref.ref(self)
        self.is_open = True
        return self

    def __exit__(self, *exception):
        self.is_open = False
        if self.on_exit is not None:
            self.on_exit()
