# build: per-cpu
"""For each edge, the neighbors that its ends share: the triangles on it.

The row of the end of higher degree is spread over a dense array, and the other end's row is
looked up in it, so the time is O(arboricity x m) (Chiba and Nishizeki, 1985). To count, a row is
held as its non-empty 64-bit words, and one AND and one popcount test up to 64 neighbors. With
weights, the result is the dot product of the two rows. Each edge has its own result, so threads
share nothing.
"""

cimport cython
from libc.stdint cimport int64_t, uint64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.bits cimport count_bits
from _nx_spatial.base.galloping cimport gallop
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView


@cython.final
cdef class BitRows:
    """The rows of `csr` as bit sets, in which bit i is node ``order[i]``, or node i."""

    cdef Arena arena
    cdef arc_t* start
    cdef node_t* word_index  # which word of the full bit set each stored word is
    cdef uint64_t* word
    cdef readonly Py_ssize_t words

    def __init__(self, Csr csr, order=None):
        cdef CsrView g = csr.rows
        cdef Arena temporary = Arena()
        cdef uint64_t* dense = <uint64_t*>temporary.zeros(g.n // 64 + 1, sizeof(uint64_t))
        cdef node_t* bit_of = <node_t*>temporary.empty(g.n, sizeof(node_t))
        cdef const node_t* listed = NULL if order is None else <node_t*>data_of(order)
        self.arena = Arena()
        self.start = <arc_t*>self.arena.zeros(g.n + 1, sizeof(arc_t))
        self.word_index = <node_t*>self.arena.empty(csr.arcs + 1, sizeof(node_t))
        self.word = <uint64_t*>self.arena.empty(csr.arcs, sizeof(uint64_t))
        cdef node_t v, bit
        cdef arc_t a, count = 0
        for v in range(g.n):
            bit_of[listed[v] if listed else v] = v
        for v in range(g.n):
            for a in range(g.start[v], g.start[v + 1]):
                bit = bit_of[g.target[a]]
                self.word_index[count] = bit >> 6
                count += dense[bit >> 6] == 0
                dense[bit >> 6] |= 1ULL << (bit & 63)
            for a in range(self.start[v], count):
                self.word[a] = dense[self.word_index[a]]
                dense[self.word_index[a]] = 0
            self.start[v + 1] = count
        self.words = count


@cython.final
cdef class Intersector:
    """Fills `results`, which has a float for each arc of `edges`, in `chunks` parts.

    `rows` are `BitRows`, or a `Csr` with weights.
    """

    cdef Csr edges
    cdef object rows, results
    cdef double* result
    cdef int chunks
    cdef Arena arena
    cdef void* dense

    def __init__(self, Csr edges, rows, results, int chunks):
        self.edges, self.rows, self.results, self.chunks = edges, rows, results, chunks
        self.result = <double*>data_of(results)
        self.arena = Arena()
        self.dense = self.arena.zeros(edges.n // 64 + 1 if type(rows) is BitRows else edges.n, 8)

    def __call__(self, int chunk):
        cdef node_t first = self._first_node(chunk), last = self._first_node(chunk + 1)
        if type(self.rows) is BitRows:
            self._count(<BitRows>self.rows, first, last)
        else:
            self._multiply((<Csr>self.rows).rows, first, last)

    cdef node_t _first_node(self, int chunk) noexcept:
        cdef arc_t arcs = <int64_t>self.edges.arcs * chunk // self.chunks
        return gallop(self.edges.rows.start, 0, self.edges.n, arcs)

    cdef int _count(self, BitRows rows, node_t first, node_t last) except -1:
        cdef CsrView edges = self.edges.rows
        cdef const arc_t* start = rows.start
        cdef const node_t* word_index = rows.word_index
        cdef const uint64_t* word = rows.word
        cdef uint64_t* dense = <uint64_t*>self.dense
        cdef int64_t steps = 0, shared
        cdef Py_ssize_t u, v, a, b
        with nogil:
            for v in range(first, last):
                if edges.start[v] == edges.start[v + 1]:
                    continue
                for b in range(start[v], start[v + 1]):
                    dense[word_index[b]] = word[b]
                for a in range(edges.start[v], edges.start[v + 1]):
                    u, shared = edges.target[a], 0
                    for b in range(start[u], start[u + 1]):
                        shared += count_bits(dense[word_index[b]] & word[b])
                    self.result[a] = shared
                    steps += start[u + 1] - start[u]
                for b in range(start[v], start[v + 1]):
                    dense[word_index[b]] = 0
                poll_interrupt(&steps, 1)
        return 0

    cdef int _multiply(self, CsrView g, node_t first, node_t last) except -1:
        cdef CsrView edges = self.edges.rows
        cdef double* dense = <double*>self.dense
        cdef int64_t steps = 0
        cdef Py_ssize_t u, v, a, b, end
        cdef double even, odd
        with nogil:
            for v in range(first, last):
                if edges.start[v] == edges.start[v + 1]:
                    continue
                for b in range(g.start[v], g.start[v + 1]):
                    dense[g.target[b]] = g.weight[b]
                for a in range(edges.start[v], edges.start[v + 1]):
                    u = edges.target[a]
                    b, end, even, odd = g.start[u], g.start[u + 1], 0, 0
                    steps += end - b
                    while b + 1 < end:
                        even += dense[g.target[b]] * g.weight[b]
                        odd += dense[g.target[b + 1]] * g.weight[b + 1]
                        b += 2
                    if b < end:
                        even += dense[g.target[b]] * g.weight[b]
                    self.result[a] = even + odd
                for b in range(g.start[v], g.start[v + 1]):
                    dense[g.target[b]] = 0
                poll_interrupt(&steps, 1)
        return 0
