"""Numbers the neighbours in rows that name them by equal copies, as a graph read from a file does.

Each copy is far from the last in memory, and a dict lookup would wait for it, then for the dict and
then for the node. But a neighbour is some node, so where the nodes' hashes all differ, the hash
that a row has stored tells which. Only a string is looked at, since it keeps its hash itself.
"""

from cpython.object cimport PyObject
from libc.stdint cimport int64_t, uint64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.bits cimport fibonacci_hash, prefetch
from _nx_spatial.base.cpython_layouts cimport next_item, stored_hash
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.bridge.dict_items cimport is_exact_str, item_of, prefetch_items
from _nx_spatial.bridge.node_index cimport bucket_of, mark_of


cdef enum:
    BATCH = 128
    SAMPLES = 16

cdef struct Slot:
    unsigned int code  # the low bits of the hash
    node_t rank        # the number plus one, or 0 in an empty slot


cdef bint _has_copies(NodeIndex node_index, list rows) except -1:
    cdef Py_ssize_t v
    if node_index.all_ints or len(rows) < 4 * SAMPLES:
        return False
    for v in range(0, len(rows), len(rows) // SAMPLES):
        for node in <dict>rows[v]:
            if not bucket_of(node_index, mark_of(<PyObject*>node)).mark:
                return True
            break
    return False


cdef bint number_copies(NodeIndex node_index, list rows, node_t* target, Py_ssize_t arcs) except -1:
    """Fill `target` and return True, unless there seem to be no copies or hashes do not tell."""
    if not _has_copies(node_index, rows):
        return False
    cdef Py_ssize_t n = len(rows), v, position = 0, done = 0, count, i
    cdef int shift = node_index.shift
    cdef uint64_t at, last = ~0ULL >> shift
    cdef Arena arena = Arena()
    cdef Slot* table = <Slot*>arena.zeros(last + 1, sizeof(Slot))
    cdef Py_hash_t hashed
    cdef int64_t steps = 0
    for v, node in enumerate(node_index.nodes):
        hashed = hash(node)
        at = fibonacci_hash(hashed, shift)
        while table[at].rank:
            if table[at].code == <unsigned int>hashed:
                return False
            at = (at + 1) & last
        table[at] = Slot(<unsigned int>hashed, v + 1)

    cdef PyObject* labels[BATCH]
    cdef Py_hash_t hashes[BATCH]
    cdef PyObject *row
    cdef PyObject *edge
    v = 0
    while v < n:
        poll_interrupt(&steps, 4 * BATCH)  # From here labels are borrowed, so no Python code runs.
        count = 0
        while count < BATCH and v < n:
            row = item_of(<PyObject*>rows, v)
            if next_item(row, &position, &labels[count], &edge, &hashes[count]):
                if hashes[count] == -1:
                    prefetch(<char*>labels[count] + 24)
                count += 1
            else:
                v, position = v + 1, 0
                prefetch_items(item_of(<PyObject*>rows, min(v + 8, n - 1)))
        if done + count > arcs:
            return False
        for i in range(count):
            if hashes[i] == -1:
                if not is_exact_str(labels[i]):
                    return False
                hashes[i] = stored_hash(labels[i])
            prefetch(&table[fibonacci_hash(hashes[i], shift)])
        for i in range(count):
            at = fibonacci_hash(hashes[i], shift)
            while table[at].rank and table[at].code != <unsigned int>hashes[i]:
                at = (at + 1) & last
            if not table[at].rank:
                return False
            target[done + i] = table[at].rank - 1
        done += count
    return done == arcs
