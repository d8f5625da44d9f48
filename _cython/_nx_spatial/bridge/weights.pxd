cimport cython
from cpython.dict cimport PyDict_GetItemWithError
from cpython.object cimport PyObject

from _nx_spatial.base.typedefs cimport KIND_FLOAT


cdef extern from "Python.h":
    bint is_exact_float "PyFloat_CheckExact"(PyObject* value)
    double float_value "PyFloat_AS_DOUBLE"(PyObject* value)
    bint is_exact_dict "PyDict_CheckExact"(PyObject* value)


@cython.final
cdef class WeightReader:
    cdef object name, default
    cdef bint multigraph, add_parallel, lenient

    cdef int _parallel(self, object edges, double* value) except -1
    cdef int _attribute(self, object data, double* value) except -1
    cdef int read_number(self, object number, double* value) except -1


cdef inline int read_weight(WeightReader reader, PyObject* edge, double* value) except -1:
    """Store the weight of `edge`, a value of an adjacency row, and return its kind."""
    cdef PyObject* found
    if reader.multigraph:
        return reader._parallel(<object>edge, value)
    if is_exact_dict(edge):
        found = PyDict_GetItemWithError(<object>edge, reader.name)
        if found != NULL:
            if is_exact_float(found) and float_value(found) == float_value(found):
                value[0] = float_value(found)
                return KIND_FLOAT
            return reader.read_number(<object>found, value)
    return reader._attribute(<object>edge, value)


cdef object boxed(double value, int kind)
