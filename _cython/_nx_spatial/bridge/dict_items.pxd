# Prefetches the items of plain dicts, and compares their keys, without running any Python code.
from cpython.object cimport Py_EQ, PyObject
from libc.string cimport memcmp

from _nx_spatial.base.bits cimport prefetch
from _nx_spatial.base.cpython_layouts cimport keys_table
from _nx_spatial.bridge.node_index cimport is_exact_int, mark_of


cdef extern from "Python.h":
    # With bare pointers Cython counts no references, which would stall the loops that use these.
    PyObject* item_of "PyList_GET_ITEM"(PyObject* items, Py_ssize_t index)
    bint is_exact_str "PyUnicode_CheckExact"(PyObject* value)
    bint is_exact_tuple "PyTuple_CheckExact"(PyObject* value)
    Py_ssize_t size_of "PyDict_GET_SIZE"(PyObject* dict)
    void* type_of "Py_TYPE"(PyObject* value)
    int _compare "PyObject_RichCompareBool"(PyObject* a, PyObject* b, int comparison)
    Py_ssize_t _parts "PyTuple_GET_SIZE"(PyObject* parts)
    PyObject* _part "PyTuple_GET_ITEM"(PyObject* parts, Py_ssize_t index)
    Py_ssize_t _letters "PyUnicode_GET_LENGTH"(PyObject* text)
    int _width "PyUnicode_KIND"(PyObject* text)
    void* _text "PyUnicode_DATA"(PyObject* text)


cdef inline void prefetch_items(PyObject* mapping) noexcept:
    if type_of(mapping) == <void*>dict:
        prefetch(keys_table(mapping))
        prefetch(keys_table(mapping) + 64)
        if size_of(mapping) > 2:
            prefetch(keys_table(mapping) + 128)


cdef inline bint _same_atom(PyObject* a, PyObject* b, void* numpy_float, void* numpy_int) noexcept:
    cdef void* cls = type_of(a)
    if cls != type_of(b):
        return False
    if cls == <void*>float or cls == numpy_float or cls == numpy_int:
        # In the public structs of all three types, the value follows the object's head.
        return memcmp(a + 1, b + 1, 8) == 0
    if is_exact_str(a):
        return _letters(a) == _letters(b) and _width(a) == _width(b) and (
            memcmp(_text(a), _text(b), _letters(a) * _width(a)) == 0
        )
    if mark_of(a) == mark_of(b):
        return True
    return is_exact_int(a) and _compare(a, b, Py_EQ) == 1  # It may be too large for a mark.


cdef inline bint are_alike(PyObject* a, PyObject* b, void* numpy_float, void* numpy_int) noexcept:
    """Whether two keys of one hash are plainly equal, so that one can stand for the other.

    That is seen of numbers and strings of the same type, and of tuples of them.
    """
    cdef Py_ssize_t i
    if a == b:
        return True
    if not (is_exact_tuple(a) and is_exact_tuple(b) and _parts(a) == _parts(b)):
        return _same_atom(a, b, numpy_float, numpy_int)
    for i in range(_parts(a)):
        if not _same_atom(_part(a, i), _part(b, i), numpy_float, numpy_int):
            return False
    return True
