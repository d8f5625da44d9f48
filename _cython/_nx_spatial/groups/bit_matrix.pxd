# The adjacency matrix of a small induced subgraph, in rows of 64-bit words.
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset

from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport CsrView


cdef inline Py_ssize_t words_for(Py_ssize_t count) noexcept nogil:
    return (count + 63) >> 6


cdef inline bint has_bit(const uint64_t* bits, node_t i) noexcept nogil:
    return bits[i >> 6] >> (i & 63) & 1


cdef inline void set_bit(uint64_t* bits, node_t i) noexcept nogil:
    bits[i >> 6] |= 1ULL << (i & 63)


cdef inline void clear_bit(uint64_t* bits, node_t i) noexcept nogil:
    bits[i >> 6] &= ~(1ULL << (i & 63))


cdef inline int64_t fill_matrix(
    uint64_t* matrix, const CsrView* upward, const node_t* member, node_t count, node_t* local
) noexcept nogil:
    """Make row i the neighbors of ``member[i]`` among the members, and return the steps taken.

    `upward` has each edge once, from its end of lower degree, so that no hub's row is scanned.
    `local` gets each member's index. Its other entries may be any that are not negative.
    """
    cdef Py_ssize_t words = words_for(count)
    cdef int64_t steps = count * words
    cdef node_t i, j
    cdef arc_t a
    memset(matrix, 0, count * words * sizeof(uint64_t))
    for i in range(count):
        local[member[i]] = i
    for i in range(count):
        steps += upward.start[member[i] + 1] - upward.start[member[i]]
        for a in range(upward.start[member[i]], upward.start[member[i] + 1]):
            j = local[upward.target[a]]
            if j < count and member[j] == upward.target[a]:
                set_bit(matrix + i * words, j)
                set_bit(matrix + j * words, i)
    return steps
