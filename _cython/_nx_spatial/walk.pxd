cimport cython
from cpython.dict cimport PyDict_Next
from cpython.object cimport Py_EQ, PyObject, PyObject_RichCompareBool
from libc.stdint cimport int64_t, uint64_t

from _nx_spatial.csr cimport Csr
from _nx_spatial.interrupt cimport tick
from _nx_spatial.numbering cimport mark_of
from _nx_spatial.scratch cimport Scratch
from _nx_spatial.typedefs cimport node_t

cdef enum:
    END = -1
    HIDDEN = -3

# A place in a node's row: in a dict, which the walk keeps alive, or in an array.
cdef struct Cursor:
    PyObject* row
    const node_t* target
    Py_ssize_t position, end

# A slot of a hash table. `rank` is the node's number plus one, or 0 in an empty slot.
cdef struct Met:
    Py_hash_t code
    node_t rank
    bint plain  # The node is an int that is its own hash.


@cython.final
cdef class Walk:
    cdef readonly node_t n
    cdef node_t count
    cdef int sides
    cdef int64_t steps
    cdef Scratch scratch
    cdef object forward, backward, roots
    # On dicts:
    cdef list nodes, rows
    cdef set shown
    cdef Met* table
    cdef uint64_t hash_modulus
    cdef int shift
    # On arrays, where `rank` is a node's number plus one, and `place` is the reverse:
    cdef node_t* rank
    cdef node_t* place
    cdef node_t next_place

    cdef node_t next_root(self) except -2
    cdef int open(self, node_t v, int side, Cursor* cursor) except -1
    cdef node_t _meet(self, object node, Met met) except -2
    cdef void _enter(self, Met met) noexcept
    cdef int _widen(self) except -1


cdef inline uint64_t _home(Walk walk, Py_hash_t code) noexcept:
    return (<uint64_t>code * 0x9E3779B97F4A7C15ULL) >> walk.shift


cdef inline node_t _of_object(Walk walk, object node) except -2:
    cdef uint64_t mark = mark_of(<PyObject*>node)
    cdef bint plain = mark & 1 and mark >> 1 < walk.hash_modulus
    cdef Py_hash_t code = <Py_hash_t>(mark >> 1) if plain else hash(node)
    cdef uint64_t at = _home(walk, code)
    cdef Met met = walk.table[at]
    while met.rank:
        if met.code == code and (
            (plain and met.plain) or PyObject_RichCompareBool(walk.nodes[met.rank - 1], node, Py_EQ)
        ):
            return met.rank - 1
        at = (at + 1) & (~0ULL >> walk.shift)
        met = walk.table[at]
    return walk._meet(node, Met(code, walk.count + 1, plain))


cdef inline node_t _of_place(Walk walk, node_t place) noexcept:
    if walk.rank[place] == 0:
        walk.place[walk.count] = place
        walk.count += 1
        walk.rank[place] = walk.count
    return walk.rank[place] - 1


cdef inline node_t next_neighbor(Walk walk, Cursor* cursor) except -2:
    """The next neighbour's number, or END. One that was not met before gets the next number."""
    cdef PyObject* node
    cdef node_t number
    tick(&walk.steps, 1)
    if cursor.row == NULL:
        if cursor.position == cursor.end:
            return END
        cursor.position += 1
        return _of_place(walk, cursor.target[cursor.position - 1])
    while PyDict_Next(<object>cursor.row, &cursor.position, &node, NULL):
        held = <object>node  # Its own __hash__ or __eq__ could free it.
        number = _of_object(walk, held)
        if number != HIDDEN:
            return number
    return END
