# Prefetches the dicts in a list. Unlike `dict_items`, cimporting this does not import NumPy.
from cpython.dict cimport PyDict_Next
from cpython.object cimport PyObject

from _nx_spatial.base.bits cimport prefetch
from _nx_spatial.base.cpython_layouts cimport keys_table


cdef extern from "Python.h":
    bint _is_plain_dict "PyDict_CheckExact"(PyObject* value)
    PyObject* item_of "PyList_GET_ITEM"(PyObject* items, Py_ssize_t index)


cdef inline void fetch_contents(PyObject* mapping, int depth) noexcept:
    """Prefetch a dict's table; or, at greater depths, its first keys and values, and theirs."""
    cdef Py_ssize_t position = 0
    cdef PyObject* key
    cdef PyObject* value
    if not _is_plain_dict(mapping):
        return
    if depth == 0:
        for position in range(3):
            prefetch(keys_table(mapping) + 64 * position)
        return
    while position < 32 and PyDict_Next(<object>mapping, &position, &key, &value):
        if depth == 1:
            prefetch(key)
            prefetch(value)
        else:
            fetch_contents(value, depth - 2)


cdef inline void fetch_ahead(list mappings, Py_ssize_t i, int depths) noexcept:
    """Prefetch the dicts that follow the `i`-th: the nearer one is, the more deeply."""
    cdef int depth
    if i + 2 * (depths + 2) < len(mappings):
        prefetch(item_of(<PyObject*>mappings, i + 2 * (depths + 2)))
        for depth in range(depths):
            fetch_contents(item_of(<PyObject*>mappings, i + 2 * (depths - depth)), depth)
