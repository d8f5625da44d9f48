"""The k nearest sources of every node, by one Dijkstra search with k labels at each node.

A source that is not among a node's k nearest is not among those of any node behind it, so each node
passes on at most k labels (Har-Peled, 2016). The time is O(k m (k + log m)).
"""

from libc.math cimport INFINITY
from libc.stdint cimport int64_t

from _nx_spatial.base.arena cimport Arena, with_capacity
from _nx_spatial.base.heap cimport Entry, Heap, heap_pop, heap_push
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView


cdef enum:
    REPORTED = 16384  # labels between two reports of progress


cdef inline bint _is_before(double a, node_t first, double b, node_t second) noexcept nogil:
    return (a < b) | ((a == b) & (first < second))


cdef inline bint _insert(
    double* lengths, node_t* sources, Py_ssize_t k, double length, node_t source
) noexcept nogil:
    """Put a label among a node's sorted ones, in place of its source's or the last, if better."""
    cdef Py_ssize_t i = 0
    if not _is_before(length, source, lengths[k - 1], sources[k - 1]):
        return False
    while i < k - 1 and sources[i] != source and sources[i] >= 0:
        i += 1
    if sources[i] == source and lengths[i] <= length:
        return False
    while i and _is_before(length, source, lengths[i - 1], sources[i - 1]):
        lengths[i], sources[i] = lengths[i - 1], sources[i - 1]
        i -= 1
    lengths[i], sources[i] = length, source
    return True


def nearest_sources(
    Csr graph not None,
    const node_t[::1] starts,
    double cutoff,
    double[:, ::1] lengths,
    node_t[:, ::1] sources,
    advance=None,
):
    """Fill each node's row of `lengths` and `sources`, which come filled with infinity and -1.

    A source is an index into `starts`. Of equally near ones, the lower comes first. Any `advance`
    is told now and then how many more labels are final.
    """
    cdef CsrView g = graph.rows
    cdef Arena arena = Arena()
    cdef Py_ssize_t k = lengths.shape[1], capacity = starts.shape[0]
    cdef node_t* settled = <node_t*>arena.zeros(g.n, sizeof(node_t))
    cdef int64_t steps = 0, labels = 0, degree
    cdef node_t source, v, w
    cdef double length
    cdef Entry entry
    cdef Heap heap
    cdef arc_t a
    heap.entries, heap.size = <Entry*>arena.empty(capacity, sizeof(Entry)), 0
    with nogil:
        for source in range(starts.shape[0]):
            v = starts[source]
            if _insert(&lengths[v, 0], &sources[v, 0], k, 0, source):
                heap_push(&heap, 0, source, v)
            poll_interrupt(&steps, k)
        while heap.size:
            entry = heap_pop(&heap)
            v, source = entry.node, entry.tie
            # Labels leave the heap in order, so any but the node's next one has been replaced.
            if settled[v] == k or sources[v, settled[v]] != source:
                continue
            settled[v] += 1
            labels += 1
            if labels % REPORTED == 0 and advance is not None:
                with gil:
                    advance(REPORTED)
            degree = g.start[v + 1] - g.start[v]
            if heap.size + degree > capacity:
                heap.entries = <Entry*>with_capacity(
                    arena, heap.entries, heap.size, &capacity, heap.size + degree, sizeof(Entry)
                )
            for a in range(g.start[v], g.start[v + 1]):
                w, length = g.target[a], entry.key + g.weight[a]
                if length <= cutoff and length < INFINITY:
                    if _insert(&lengths[w, 0], &sources[w, 0], k, length, source):
                        heap_push(&heap, length, source, w)
            poll_interrupt(&steps, 16 + k * degree)
