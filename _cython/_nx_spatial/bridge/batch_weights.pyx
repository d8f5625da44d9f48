"""Batched reading of edge weights, with software prefetching. The time is linear in the edges.

A weight lies at the end of a chain of pointers (the edge's dict, its table, the number), so a batch
of edges is followed one link at a time while the next is prefetched. Edges mostly list their
attributes in one order, so a weight is first looked for at the position of the last one.
"""

cimport cython
from cpython.sequence cimport PySequence_Fast_ITEMS
from libc.math cimport INFINITY, fabs
from libc.stdint cimport int64_t

from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.bits cimport prefetch
from _nx_spatial.base.cpython_layouts cimport PRIVATE_LAYOUTS, is_small_int, next_item, small_int
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport KIND_FLOAT, KIND_INT, KIND_NUMPY
from _nx_spatial.bridge.dict_items cimport prefetch_items, size_of, type_of
from _nx_spatial.bridge.weights cimport float_value, is_exact_dict, is_exact_float, read_weight
from _nx_spatial.graph.csr cimport Csr

from numpy import empty, float64, uint8

from _nx_spatial.bridge.weights import Declined


cdef extern from "Python.h":
    PyObject* look_up "PyDict_GetItemWithError"(PyObject* dict, PyObject* key) except? NULL

cdef enum:
    UNREAD = 255  # the kind of a weight that is not yet read

cdef void* numpy_float = <void*>float64


cdef inline bint _is_float(PyObject* value) noexcept:
    return is_exact_float(value) or type_of(value) == numpy_float


@cython.final
cdef class BatchWeightReader:
    """Applies a `WeightReader` to many edges at a time, for one search or one pass."""

    def __cinit__(self, WeightReader reader not None):
        self.reader, self.name, self.name_position = reader, reader.name, -1
        self.for_search = True

    def of_edges(self, list edges not None):
        """The weights of these edges and their kinds. Nothing else may change the list."""
        weights, kinds = empty(len(edges), float64), empty(len(edges), uint8)
        cdef double* weight = <double*>data_of(weights)
        cdef uint8_t* kind = <uint8_t*>data_of(kinds)
        cdef PyObject** items = PySequence_Fast_ITEMS(edges)
        cdef Py_ssize_t done = 0, count
        cdef int64_t steps = 0
        while done < len(edges):
            poll_interrupt(&steps, 8 * BATCH_ARCS)
            count = min(len(edges) - done, BATCH_ARCS)
            if not self.plain(items + done, weight + done, kind + done, count):
                self.rest(items + done, weight + done, kind + done, count)
            done += count
        return weights, kinds

    cdef tuple _of_rows(self, list rows, Py_ssize_t total):
        """The weights of the arcs in these plain dicts, and their kinds; None if not `total`."""
        cdef Py_ssize_t n = len(rows), a = 0, v = 0, position = 0, done = 0, count, i
        weights, kinds = empty(total, float64), empty(total, uint8)
        cdef double* weight = <double*>data_of(weights)
        cdef uint8_t* kind = <uint8_t*>data_of(kinds)
        cdef PyObject* edges[BATCH_ARCS]
        cdef PyObject** row = PySequence_Fast_ITEMS(rows)
        cdef PyObject* label
        cdef Py_hash_t hashed
        cdef int64_t steps = 0
        while v < n:
            poll_interrupt(&steps, 8 * BATCH_ARCS)
            count = 0
            while count < BATCH_ARCS and v < n:
                if v + 16 < n:
                    prefetch(row[v + 16])
                    prefetch_items(row[v + 8])
                while next_item(row[v], &position, &label, &edges[count], &hashed):
                    if a == total:
                        return None
                    prefetch(edges[count])
                    count += 1
                    a += 1
                    if count == BATCH_ARCS:
                        break
                else:
                    v, position = v + 1, 0
            if not self.plain(edges, weight + done, kind + done, count):
                held = [<object>edges[i] for i in range(count)]
                self.rest(edges, weight + done, kind + done, len(held))
            done += count
        if a < total:
            return None
        return weights, kinds

    cdef bint plain(
        self, PyObject** edges, double* weights, uint8_t* kinds, Py_ssize_t n
    ) except -1:
        """Read the weights that need no Python code. Returns whether `rest` has nothing to do."""
        cdef bint complete = True
        cdef Py_ssize_t at
        if type(self.name) is not str:  # Its hash may be Python code, as an Enum's is.
            for at in range(n):
                kinds[at] = UNREAD
            return False
        for at in range(0, n, BATCH_ARCS):
            complete &= self._batch(edges + at, weights + at, kinds + at, min(n - at, BATCH_ARCS))
        return complete and self.integer_total < 2.0 ** 53

    cdef int rest(self, PyObject** edges, double* weights, uint8_t* kinds, Py_ssize_t n) except -1:
        """Read those that `plain` left. The caller holds references to the edges."""
        cdef Py_ssize_t a
        for a in range(n):
            if kinds[a] == UNREAD:
                kinds[a] = read_weight(self.reader, edges[a], &weights[a])
                if weights[a] == -INFINITY and self.for_search:
                    raise Declined("a weight is minus infinity")
                if not kinds[a] & KIND_FLOAT:
                    self.integer_total += fabs(weights[a])
        if self.integer_total >= 2.0 ** 53 and not self.reader.lenient:
            raise Declined("the sum of the integer weights is too large for a double")
        return 0

    cdef bint _batch(self, PyObject** data, double* weights, uint8_t* kinds, int n) except -1:
        cdef PyObject* values[BATCH_ARCS]
        cdef PyObject *key
        cdef PyObject *value
        cdef Py_hash_t hashed
        cdef Py_ssize_t a, at
        cdef bint complete = True
        cdef uint8_t numpy_kind = KIND_FLOAT if self.reader.lenient else KIND_FLOAT | KIND_NUMPY
        for a in range(n):
            prefetch_items(data[a])
        if self.reader.multigraph:
            for a in range(n):
                at = 0
                if is_exact_dict(data[a]) and size_of(data[a]) == 1:
                    next_item(data[a], &at, &key, &values[a], &hashed)
                    prefetch(values[a])
                elif self.reader.add_parallel:
                    values[a] = <PyObject*>None
                else:
                    values[a] = self._lightest(data[a])
            data = values
            for a in range(n):
                prefetch_items(data[a])
        if self.name_position < 0:
            self._learn_name(data[0])
        cdef Py_ssize_t credit = self.name_credit, usual = self.name_position
        cdef PyObject* name = <PyObject*>self.name
        for a in range(n):
            value, at = <PyObject*>None, usual
            if not is_exact_dict(data[a]):
                pass
            elif size_of(data[a]) == 0:
                value = <PyObject*>self.reader.default
            elif credit > 0 and next_item(data[a], &at, &key, &value, &hashed) and key == name:
                credit += 1
            else:
                credit -= 4
                value = look_up(data[a], name)
                if value == NULL:
                    value = <PyObject*>self.reader.default
            prefetch(value)
            values[a] = value
        self.name_credit = credit
        cdef int64_t whole, total = 0  # A sum in `self` would wait for its own store at each edge.
        for a in range(n):
            value = values[a]
            if _is_float(value) and float_value(value) > -INFINITY:
                weights[a] = float_value(value)
                kinds[a] = KIND_FLOAT if is_exact_float(value) else numpy_kind
            elif is_small_int(value):
                whole = small_int(value)
                weights[a], kinds[a] = whole, KIND_INT
                total += max(whole, -whole)
            else:
                kinds[a], complete = UNREAD, False
        self.integer_total += total
        return complete

    cdef int _learn_name(self, PyObject* data) except -1:
        cdef Py_ssize_t position = 0, before = 0
        cdef PyObject *key
        cdef PyObject *value
        cdef Py_hash_t hashed
        self.name_position = 0
        while is_exact_dict(data) and next_item(data, &position, &key, &value, &hashed):
            if type(<object>key) is str and <object>key == self.name:
                self.name, self.name_position = <object>key, before
                # The public API does not say that one dict's position is valid in another.
                self.name_credit = 16 if PRIVATE_LAYOUTS else 0
                break
            before = position
        return 0

    cdef PyObject* _lightest(self, PyObject* parallel) except NULL:
        """The attributes of the lightest of parallel edges if all have float weights, else None."""
        cdef PyObject* lightest = <PyObject*>None
        cdef PyObject *key
        cdef PyObject *data
        cdef PyObject *value
        cdef Py_ssize_t position = 0
        cdef Py_hash_t hashed
        cdef double least = INFINITY
        while is_exact_dict(parallel) and next_item(parallel, &position, &key, &data, &hashed):
            value = look_up(data, <PyObject*>self.name) if is_exact_dict(data) else NULL
            if value == NULL or not _is_float(value) or not float_value(value) < INFINITY:
                return <PyObject*>None
            if float_value(value) < least:
                lightest, least = data, float_value(value)
        return lightest


@cython.final
cdef class Weights:
    """The weight of every arc of `csr`, read from the rows that it was made of.

    Without a `csr`, `items` are not rows but the edges themselves.
    """

    cdef readonly object values, kinds
    cdef readonly double smallest, largest
    cdef readonly int kind
    cdef readonly bint mixed

    def __init__(self, WeightReader reader, list items not None, Csr csr=None):
        cdef BatchWeightReader batch = BatchWeightReader.__new__(BatchWeightReader, reader)
        batch.for_search = False
        read = batch.of_edges(items) if csr is None else batch._of_rows(items, csr.arcs)
        if read is None:
            raise RuntimeError("the graph changed while it was being read")
        self.values, self.kinds = read
        cdef const double* value = <double*>data_of(self.values)
        cdef const uint8_t* kinds = <uint8_t*>data_of(self.kinds)
        cdef double smallest = INFINITY, largest = -INFINITY
        cdef int in_any = 0, in_all = KIND_FLOAT | KIND_NUMPY
        cdef Py_ssize_t a, count = len(self.values)
        for a in range(count):
            smallest, largest = min(smallest, value[a]), max(largest, value[a])
            in_any |= kinds[a]
            in_all &= kinds[a]
        self.smallest, self.largest = smallest, largest
        self.kind, self.mixed = in_any, count > 0 and in_any != in_all
