cimport cython
from cpython.object cimport PyObject
from libc.stdint cimport int64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.bridge.lazy_csr cimport LazyCsr, Side

cdef enum:
    END = -1

# How far the row of the node at `place` has been gone through.
cdef struct Cursor:
    node_t place
    arc_t done
    bint backward
    bint whole  # Otherwise only the beginning of the row was read, and it may be gone again.


@cython.final
cdef class Traversal:
    cdef readonly node_t n
    cdef node_t count
    cdef int side_count
    cdef int64_t steps
    cdef Arena arena
    cdef list held
    cdef Side* sides[2]
    cdef Side stores[2]
    # A node's place is its number in the arrays. `rank`, by place, is its number in the walk plus
    # one; until it is met, 0, or -1 once it is in `ahead`.
    cdef node_t* rank
    cdef node_t* place
    cdef node_t next_place
    # On dicts:
    cdef LazyCsr arcs
    cdef object roots
    cdef Py_ssize_t capacity
    cdef PyObject** label  # the object by which each node was first met
    cdef node_t* ahead  # the places that the rows read so far lead to
    cdef node_t ahead_count
    cdef node_t foreseen[2]  # how many of those have had their turn to be read
    cdef node_t forgotten
    cdef bint read_in_vain  # A row was forgotten, so none is read ahead any more.

    cdef node_t next_root(self) except -2
    cdef int open(self, node_t v, bint backward, Cursor* cursor, bint briefly) except -1
    cdef int _read(self, Cursor* cursor, Py_ssize_t limit) except -1
    cdef int _keep_up(self) except -1
    cdef node_t _meet(self, node_t place, PyObject* label) except -2


cdef inline node_t next_neighbor(Traversal walk, Cursor* cursor) except -2:
    """The next neighbour's number, or END. One that was not met before gets the next number."""
    cdef const Side* side = walk.sides[cursor.backward]
    cdef node_t v = cursor.place
    if not cursor.whole and (side.first[v] < 0 or side.first[v] + cursor.done == side.last[v]):
        walk._read(cursor, -1)
    cdef arc_t a = side.first[v] + cursor.done
    if a >= side.last[v]:
        return END
    cursor.done += 1
    v = side.target[a]
    if walk.rank[v] > 0:
        return walk.rank[v] - 1
    return walk._meet(v, side.label[a] if side.label else NULL)


cdef inline object last_neighbor(Traversal walk, const Cursor* cursor):
    """The neighbour that was just given, as its row names it. For a walk on dicts."""
    cdef const Side* side = walk.sides[cursor.backward]
    return <object>side.label[side.first[cursor.place] + cursor.done - 1]
