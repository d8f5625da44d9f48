cimport cython
from cpython.dict cimport PyDict_Next
from cpython.object cimport PyObject
from libc.math cimport INFINITY, fabs
from libc.stdint cimport uint8_t, uint64_t

from _nx_spatial.csr cimport Rows
from _nx_spatial.numbering cimport Numbering, mark_of
from _nx_spatial.scratch cimport Scratch
from _nx_spatial.typedefs cimport KIND_FLOAT, node_t
from _nx_spatial.weights cimport WeightReader, read_weight


cdef enum:
    FORWARD = 0
    BACKWARD = 1

# A place in one row. `label` is the object by which the row names `head`: equal nodes need not be
# of one type, and networkx returns the object that it met.
cdef struct Arc:
    node_t head
    PyObject* label
    Py_ssize_t position, stop
    int side

cdef struct Arrays:
    Rows rows
    const uint8_t* kinds
    PyObject** labels  # by arc, or NULL for the nodes themselves

cdef struct Known:
    Py_hash_t hash
    node_t number
    uint8_t used
    uint8_t hidden
    uint8_t is_its_hash  # The node is an int that equals its hash.


@cython.final
cdef class Arcs:
    cdef readonly bint on_arrays, directed, weighted
    cdef readonly list nodes
    cdef bint mirrored  # Each arc's reverse is there, with the same weight.
    cdef list held

    cdef Arrays arrays[2]
    cdef Numbering numbering
    cdef PyObject** node_objects

    cdef tuple sides, behind
    cdef object shown, row, items, label, edge
    cdef WeightReader reader
    cdef double integer_total
    cdef Scratch scratch
    cdef Known* table
    cdef int shift

    cdef node_t number(self, object node) except -1
    cdef Known* _find(self, object node) except NULL
    cdef int _grow(self) except -1
    cdef int _open(self, int side, object node) except -1
    cdef int _next_item(self) except -1
    cdef int _refuse(self, double weight) except -1


cdef inline Py_ssize_t _place(Arcs arcs, Py_hash_t hash) noexcept:
    return (<uint64_t>hash * 0x9E3779B97F4A7C15ULL) >> arcs.shift


cdef inline int _open_dict(Arcs arcs, Arc* arc, PyObject* node) except -1:
    arc.position = 0
    return arcs._open(arc.side, <object>node)


cdef inline int _next_in_dict(Arcs arcs, Arc* arc) except -1:
    cdef PyObject* edge
    cdef Known* known
    cdef uint64_t mark
    while True:
        if arcs.items is not None:
            if not arcs._next_item():
                return 0
            arc.label = <PyObject*>arcs.label
        elif PyDict_Next(arcs.row, &arc.position, &arc.label, &edge):
            arcs.label = <object>arc.label
            if arcs.weighted:
                arcs.edge = <object>edge
        else:
            return 0
        mark = mark_of(arc.label)
        known = &arcs.table[_place(arcs, mark >> 1)]
        if not (mark & 1 and known.is_its_hash and <uint64_t>known.hash == mark >> 1):
            known = arcs._find(<object>arc.label)
        if not known.hidden:
            arc.head = known.number
            return 1


cdef inline int _weigh_in_dict(Arcs arcs, double* weight) except -1:
    cdef int kind = read_weight(arcs.reader, <PyObject*>arcs.edge, weight)
    if not kind & KIND_FLOAT:
        arcs.integer_total += fabs(weight[0])
    if arcs.integer_total >= 2.0 ** 53 or weight[0] == -INFINITY:
        arcs._refuse(weight[0])
    return kind


cdef inline int _hold(Arcs arcs) except -1:
    arcs.held.append(arcs.label)
    return 0


# A loop over arcs is written once, as nogil code, and keeps the GIL when it reads dicts. Cython
# cannot say so, hence the casts.
ctypedef int (*_Open)(Arcs, Arc*, PyObject*) except -1 nogil
ctypedef int (*_Next)(Arcs, Arc*) except -1 nogil
ctypedef int (*_Weigh)(Arcs, double*) except -1 nogil
ctypedef int (*_Hold)(Arcs) except -1 nogil


cdef inline int open_row(Arcs arcs, Arc* arc, int side, node_t v, PyObject* node) except -1 nogil:
    """Put `arc` before the first arc of `node`, whose number is v. One row is open at a time."""
    arc.side = side
    if not arcs.on_arrays:
        return (<_Open><void*>_open_dict)(arcs, arc, node)
    arc.position = arcs.arrays[side].rows.start[v] - 1
    arc.stop = arcs.arrays[side].rows.start[v + 1]
    return 0


cdef inline int next_arc(Arcs arcs, Arc* arc) except -1 nogil:
    """Move to the row's next arc, and say whether there is one."""
    if not arcs.on_arrays:
        return (<_Next><void*>_next_in_dict)(arcs, arc)
    arc.position += 1
    if arc.position == arc.stop:
        return 0
    arc.head = arcs.arrays[arc.side].rows.target[arc.position]
    return 1


cdef inline int weigh(Arcs arcs, Arc* arc, double* weight) except -1 nogil:
    """Store the arc's weight, and return its kind."""
    if not arcs.on_arrays:
        return (<_Weigh><void*>_weigh_in_dict)(arcs, weight)
    weight[0] = arcs.arrays[arc.side].rows.weight[arc.position]
    return arcs.arrays[arc.side].kinds[arc.position]


cdef inline PyObject* label_of(Arcs arcs, Arc* arc) except NULL nogil:
    """The arc's label, which from now on lives as long as `arcs`."""
    if not arcs.on_arrays:
        (<_Hold><void*>_hold)(arcs)
        return arc.label
    if arcs.arrays[arc.side].labels == NULL:
        return arcs.node_objects[arc.head]
    return arcs.arrays[arc.side].labels[arc.position]
