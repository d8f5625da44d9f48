"""Reads an edge weight as a double, with its Python type, in constant time for each edge."""

cimport cython
from libc.math cimport NAN

from _nx_spatial.base.cpython_layouts cimport is_small_int, small_int
from _nx_spatial.base.typedefs cimport KIND_INT, KIND_NUMPY
from _nx_spatial.bridge.convert cimport as_dict

from numpy import float64, int64

from _nx_spatial.base.errors import Declined

cdef double LARGEST_EXACT = 2.0 ** 53


cdef object boxed(double value, int kind):
    """The Python number of that value and kind."""
    if kind == KIND_FLOAT:
        return value
    if kind == KIND_INT:
        return <long long>value
    return float64(value) if kind & KIND_FLOAT else int64(<long long>value)


def box(double value, int kind):
    """The Python number of that value and kind."""
    return boxed(value, kind)


@cython.final
cdef class WeightReader:
    """Reads the attribute `name`. `WeightPolicy` makes readers, and explains the options."""

    def __init__(self, name, default, bint multigraph, bint add_parallel=False, bint lenient=False):
        self.name, self.default = name, default
        self.multigraph, self.add_parallel, self.lenient = multigraph, add_parallel, lenient

    # Callers only borrow what they pass, so each of these holds it while Python code may run.

    cdef int _parallel(self, object borrowed, double* value) except -1:
        edges = borrowed
        cdef int kind = -1, next_kind
        cdef double weight
        for data in as_dict(edges).values():
            next_kind = self._attribute(data, &weight)
            if kind >= 0 and self.add_parallel:
                value[0] += weight
                kind |= next_kind
            elif kind < 0 or weight < value[0] or weight != weight:
                value[0], kind = weight, next_kind
        if kind < 0:
            raise Declined("two neighbors have no edge between them")
        return kind

    cdef int _attribute(self, object borrowed, double* value) except -1:
        data = borrowed
        if type(data) is dict:
            return self.read_number((<dict>data).get(self.name, self.default), value)
        return self.read_number(data.get(self.name, self.default), value)

    cdef int read_number(self, object borrowed, double* value) except -1:
        number = borrowed
        cdef type cls = type(number)
        if is_small_int(<PyObject*>number):
            value[0] = small_int(<PyObject*>number)
            return KIND_INT
        if self.lenient:
            try:
                value[0] = float(number)
            except (TypeError, ValueError, OverflowError):
                value[0] = NAN
            return KIND_FLOAT
        if cls is float or cls is float64:
            value[0] = float_value(<PyObject*>number)
            if value[0] != value[0]:
                raise Declined("a weight is NaN")
            return KIND_FLOAT if cls is float else KIND_FLOAT | KIND_NUMPY
        if cls is not int and cls is not bool and cls is not int64:
            raise Declined(f"a weight is of type {cls.__name__}")
        if not -LARGEST_EXACT < number < LARGEST_EXACT:
            raise Declined("an integer weight is too large for a double")
        value[0] = number
        return KIND_NUMPY if cls is int64 else KIND_INT
