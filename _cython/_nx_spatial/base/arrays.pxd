# Raw access to the memory of NumPy arrays.
from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer


cdef inline void* data_of(object array) except? NULL:
    """The memory of a contiguous array, which the caller keeps alive.

    For the few places where taking a memoryview would be much of a small call's time.
    """
    cdef Py_buffer view
    PyObject_GetBuffer(array, &view, PyBUF_SIMPLE)
    cdef void* data = view.buf
    PyBuffer_Release(&view)
    return data
