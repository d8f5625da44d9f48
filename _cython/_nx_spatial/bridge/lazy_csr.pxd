cimport cython
from cpython.object cimport PyObject
from libc.stdint cimport uint8_t, uint64_t

from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.bridge.batch_weights cimport BatchWeightReader
from _nx_spatial.bridge.node_index cimport NodeIndex


cdef enum:
    FORWARD = 0
    BACKWARD = 1
    BATCH = 32  # the most rows read at once

# The arcs out of v are first[v] <= a < last[v], once its row is read; until then first[v] is -1.
# A label is the object by which a row names a neighbor: equal nodes need not be of one type, and
# networkx returns the object that it met. Reading moves all these arrays.
cdef struct LazyRows:
    arc_t* first
    arc_t* last
    node_t* target
    double* weight
    uint8_t* kind
    PyObject** label  # or NULL, for the nodes themselves


@cython.final
cdef class LazyCsr:
    cdef readonly bint on_arrays, directed, weighted
    cdef readonly list nodes
    cdef LazyRows* sides[2]
    cdef LazyRows stores[2]
    cdef list held
    cdef NodeIndex node_index

    cdef tuple adjacencies
    cdef BatchWeightReader batch_reader
    cdef list indexed  # for each side, None or the rows by number
    cdef Py_ssize_t* positions[2]  # where each of those rows was in its adjacency
    cdef bint may_be_edited  # Rows may have been replaced since they were indexed.
    cdef Py_ssize_t rows_read

    cdef Py_ssize_t arc_count[2]
    cdef Py_ssize_t arc_capacity[2]

    # The numbers of the nodes met so far: a hash table of number + 1, and each number's code.
    cdef node_t* table
    cdef uint64_t* codes
    cdef int shift
    cdef Py_ssize_t node_capacity

    # The batch being read, or last read.
    cdef node_t batch[BATCH]
    cdef Py_ssize_t batch_size, batch_capacity
    cdef LazyRows* transient
    cdef PyObject** edges
    cdef Py_hash_t* hashes
    cdef list rows, borrowed
    cdef bint owns_batch

    cdef node_t number(self, object node) except -1
    cdef bint is_unchanged(self, node_t v) except -1
    cdef int read(
        self, int side, const node_t* nodes, Py_ssize_t count, Py_ssize_t limit, bint keep
    ) except -1

    cdef node_t _add(self, PyObject* node, uint64_t code, Py_ssize_t slot) except -1
    cdef int _grow_nodes(self, Py_ssize_t capacity) except -1
    cdef int _grow_arcs(self, int side, Py_ssize_t count) except -1
    cdef PyObject* _indexed_row(self, int side, node_t v) noexcept
    cdef dict _row(self, int side, node_t v, Py_ssize_t limit)
    cdef int _index_rows(self, int side) except -1
    cdef int _own_batch(self, PyObject** labels, Py_ssize_t count) except -1
    cdef int _number_all(self, PyObject** labels, node_t* targets, Py_ssize_t count) except -1
