# A binary min-heap (Williams, 1964) on (key, tie). Pushing and popping take O(log n) time.
# With a running count as `tie`, it pops as networkx's heaps do. The caller allocates the entries.
from libc.stdint cimport int32_t

from _nx_spatial.base.typedefs cimport node_t


cdef struct Entry:
    double key
    int32_t tie
    node_t node

cdef struct Heap:
    Entry* entries
    Py_ssize_t size


cdef inline bint precedes(const Entry* a, const Entry* b) noexcept nogil:
    return (a.key < b.key) | ((a.key == b.key) & (a.tie < b.tie))


cdef inline void _rise(Entry* entries, Py_ssize_t hole, Entry entry) noexcept nogil:
    while hole > 0 and precedes(&entry, &entries[(hole - 1) >> 1]):
        entries[hole] = entries[(hole - 1) >> 1]
        hole = (hole - 1) >> 1
    entries[hole] = entry


cdef inline void heap_push(Heap* heap, double key, int32_t tie, node_t node) noexcept nogil:
    cdef Entry entry
    entry.key, entry.tie, entry.node = key, tie, node
    heap.size += 1
    _rise(heap.entries, heap.size - 1, entry)


cdef inline Entry heap_pop(Heap* heap) noexcept nogil:
    # The hole sinks to a leaf without a branch to mispredict; the last entry rises from there.
    cdef Entry* entries = heap.entries
    cdef Entry first = entries[0]
    cdef Py_ssize_t hole = 0, child = 1, last = heap.size - 1
    heap.size = last
    while child < last:
        child += precedes(&entries[child + 1], &entries[child])
        entries[hole] = entries[child]
        hole = child
        child = 2 * hole + 1
    if hole < last:
        _rise(entries, hole, entries[last])
    return first
