"""Reads positions into an array, in linear time.

Numbers, and tuples, lists and arrays of them, are read without a call to Python code.
"""

from cpython.buffer cimport PyBUF_RECORDS_RO, PyBuffer_Release, PyObject_GetBuffer
from libc.math cimport fabs
from libc.string cimport memcpy, strcmp

from _nx_spatial.base.arrays cimport data_of

from numpy import ndarray

# The square of a larger coordinate would overflow.
LARGEST = 1e150


def read_coordinates(list values, table, Py_ssize_t first, Py_ssize_t count, parse):
    """Put the `count` numbers of each value in its row of `table`, from column `first` on.

    `parse` turns any other value into a tuple of floats. Returns the index of the first value
    that has not that many usable numbers, or -1.
    """
    cdef Py_ssize_t width = table.shape[1], i, axis
    cdef double* row = <double*>data_of(table) + first
    cdef double largest = LARGEST
    for i in range(len(values)):
        value = values[i]
        if not _read(value, row, count) and not _read(parse(value), row, count):
            return i
        for axis in range(count):
            if not fabs(row[axis]) < largest:
                return i
        row += width
    return -1


cdef bint _read(object value, double* row, Py_ssize_t count) except -1:
    cdef Py_ssize_t axis
    if type(value) is tuple or type(value) is list:
        if len(value) != count:
            return False
        for axis in range(count):
            if not _read_number(value[axis], row + axis):
                return False
        return True
    if type(value) is ndarray:
        return _read_array(value, row, count)
    return count == 1 and _read_number(value, row)


cdef inline bint _read_number(object value, double* number) except -1:
    if isinstance(value, float):
        number[0] = value
        return True
    if type(value) is not int and type(value) is not str:
        return False
    try:
        number[0] = float(value)
    except (ValueError, OverflowError):
        return False
    return True


cdef bint _read_array(object array, double* row, Py_ssize_t count) except -1:
    cdef Py_buffer view
    cdef Py_ssize_t axis
    try:
        PyObject_GetBuffer(array, &view, PyBUF_RECORDS_RO)
    except ValueError:
        return False
    cdef bint fits = view.ndim == 1 and view.shape[0] == count and strcmp(view.format, b"d") == 0
    if fits:
        for axis in range(count):
            memcpy(row + axis, <char*>view.buf + axis * view.strides[0], sizeof(double))
    PyBuffer_Release(&view)
    return fits
