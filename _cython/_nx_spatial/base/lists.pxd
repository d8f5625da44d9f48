# Fills a new list through bare pointers: ``items_of(path)[i] = owned(node)``, for every i.
#
# Cython would take and drop a further reference to each item. From Python 3.12 that stalls the
# processor, since a count is raised by a write of 32 bits and lowered after a read of 64.
from cpython.object cimport PyObject


cdef extern from "Python.h":
    list new_list "PyList_New"(Py_ssize_t size)
    PyObject** items_of "PySequence_Fast_ITEMS"(list items)
    PyObject* owned "Py_NewRef"(PyObject* item)
