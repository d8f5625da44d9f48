cimport cython
from cpython.object cimport PyObject
from libc.stdint cimport int64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.typedefs cimport MAX_INDEX, arc_t, node_t
from _nx_spatial.bridge.lazy_csr cimport LazyCsr, LazyRows

cdef enum:
    END = -1

# The position of a scan in the row of the node at `index`.
cdef struct RowCursor:
    node_t index
    arc_t done
    bint backward
    bint complete  # Otherwise only a prefix of the row was read, which the next read discards.


@cython.final
cdef class Traversal:
    cdef readonly node_t n
    cdef node_t count
    cdef int side_count
    cdef int64_t steps
    cdef Arena arena
    cdef list held
    cdef LazyRows* sides[2]
    cdef LazyRows stores[2]
    # A node has an index in the arrays, and a number in the order of discovery. `rank`, by index,
    # is the number plus one; before discovery it is 0, or -1 once the node is in `ahead`.
    cdef node_t* rank
    cdef node_t* index
    cdef node_t next_index
    # On dicts:
    cdef LazyCsr arcs
    cdef object roots
    cdef Py_ssize_t capacity
    cdef PyObject** label  # the object by which each node was first seen
    cdef node_t* ahead  # the indices that the rows read so far lead to
    cdef node_t ahead_count
    cdef node_t read_ahead[2]  # how many of those have had their turn to be read
    cdef node_t doubted  # how many of those `allow_for_edits` has gone through

    cdef void allow_for_edits(self) noexcept
    cdef node_t next_root(self) except -2
    cdef int open(self, node_t v, bint backward, RowCursor* cursor, bint prefix_only) except -1
    cdef int _read(self, RowCursor* cursor, Py_ssize_t limit) except -1
    cdef int _grow(self) except -1
    cdef node_t _discover(self, node_t index, PyObject* label) except -2


cdef inline node_t next_neighbor(Traversal traversal, RowCursor* cursor) except -2:
    """The next neighbor's number, or END. A new one gets the next number."""
    cdef const LazyRows* side = traversal.sides[cursor.backward]
    cdef node_t v = cursor.index
    if not cursor.complete and (side.first[v] < 0 or side.first[v] + cursor.done == side.last[v]):
        traversal._read(cursor, MAX_INDEX - 1)
    cdef arc_t a = side.first[v] + cursor.done
    if a >= side.last[v]:
        return END
    cursor.done += 1
    v = side.target[a]
    if traversal.rank[v] > 0:
        return traversal.rank[v] - 1
    return traversal._discover(v, side.label[a] if side.label else NULL)


cdef inline object last_neighbor(Traversal traversal, const RowCursor* cursor):
    """The neighbor that was just given, as its row names it. For a traversal on dicts."""
    cdef const LazyRows* side = traversal.sides[cursor.backward]
    return <object>side.label[side.first[cursor.index] + cursor.done - 1]
