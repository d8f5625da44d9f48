"""Finds the index of each neighbor from its stored hash, in expected constant time.

In a graph that was read from a file, the rows name each node by equal copies, which lie far apart
in memory. A dict lookup would wait for the copy, then for the dict and then for the node. But every
neighbor is some node, so if the nodes' hashes all differ, the hash that a row has stored identifies
it. Only a string is read, since it keeps its hash itself. The table uses linear probing.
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

cdef struct HashBucket:
    unsigned int code  # the low bits of the hash
    node_t rank        # the index plus one, or 0 in an empty bucket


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
    """Fill `target` and return True, unless a sample finds no copies or hashes collide."""
    if not _has_copies(node_index, rows):
        return False
    cdef Py_ssize_t n = len(rows), v, position = 0, done = 0, count, i
    cdef int shift = node_index.shift
    cdef uint64_t at, last = ~0ULL >> shift
    cdef Arena arena = Arena()
    cdef HashBucket* table = <HashBucket*>arena.zeros(last + 1, sizeof(HashBucket))
    cdef Py_hash_t hashed
    cdef int64_t steps = 0
    for v, node in enumerate(node_index.nodes):
        hashed = hash(node)
        at = fibonacci_hash(hashed, shift)
        while table[at].rank:
            if table[at].code == <unsigned int>hashed:
                return False
            at = (at + 1) & last
        table[at] = HashBucket(<unsigned int>hashed, v + 1)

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
                    prefetch(labels[count] + 1)  # The fields follow the object's head.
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
