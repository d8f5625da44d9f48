"""For each node, the squares through it, and the most that its neighbors' degrees allow.

In an undirected graph a square is found once, from its corner of highest degree, by counting the
paths of two steps to each lower node: O(arboricity x m) (Chiba and Nishizeki, 1985). In a directed
one, which networkx reads by successors alone, each node counts the successors that it shares with
the nodes up to two steps on, from whichever side is cheaper: O(nm) at worst. The graph has no
loops.
"""

cimport cython
from libc.stdint cimport int64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView

from numpy import zeros


cdef inline arc_t degree(CsrView g, node_t v) noexcept nogil:
    return g.start[v + 1] - g.start[v]


@cython.final
cdef class SquareCounter:
    """Adds to its own `squares` and `potential` what it finds from every `chunks`-th node.

    Summed over counters, ``potential - squares`` is the denominator of square clustering. An
    undirected graph has no `back` rows, and comes numbered by rising degree, with sorted rows.
    """

    cdef Csr csr, back
    cdef int chunks
    cdef readonly object squares, potential
    cdef double* square_count
    cdef double* potential_count
    cdef Arena arena
    cdef node_t* paths
    cdef node_t* reached
    cdef node_t* reached_from
    cdef node_t* next_to
    cdef int64_t steps

    def __init__(self, Csr csr, Csr back, int chunks):
        self.csr, self.back, self.chunks = csr, back, chunks
        self.squares, self.potential = zeros(csr.n), zeros(csr.n)
        self.square_count = <double*>data_of(self.squares)
        self.potential_count = <double*>data_of(self.potential)
        self.arena = Arena()
        self.paths = <node_t*>self.arena.zeros(4 * (csr.n + 1), sizeof(node_t))
        self.reached = self.paths + csr.n + 1
        self.reached_from = self.reached + csr.n + 1
        self.next_to = self.reached_from + csr.n + 1

    def __call__(self, int chunk):
        cdef CsrView g = self.csr.rows
        cdef Py_ssize_t v = chunk
        cdef bint directed = self.back is not None
        cdef CsrView back = self.back.rows if directed else g
        cdef int64_t onward
        cdef arc_t a
        with nogil:
            while v < g.n:
                if degree(g, v) > 1:
                    onward = 0
                    for a in range(g.start[v], g.start[v + 1]):
                        onward += degree(g, g.target[a]) - 1
                        self.next_to[g.target[a]] = v + 1
                    self.potential_count[v] += <double>onward * (degree(g, v) - 1)
                    if directed:
                        self._by_successors(g, back, v)
                    else:
                        self._from_top(g, v)
                    poll_interrupt(&self.steps, degree(g, v))
                v += self.chunks

    cdef void _from_top(self, CsrView g, node_t top) noexcept nogil:
        cdef node_t* paths = self.paths
        cdef node_t side, far, i, count = 0
        cdef arc_t a, b, last = g.start[top]
        cdef int64_t through
        cdef double pairs
        while last < g.start[top + 1] and g.target[last] < top:
            last += 1
        # A row of a neighbor holds `top` itself, which ends each scan.
        for a in range(g.start[top], last):
            b = g.start[g.target[a]]
            while g.target[b] < top:
                far = self.reached[count] = g.target[b]
                count += paths[far] == 0
                paths[far] += 1
                b += 1
            self.steps += b - g.start[g.target[a]]
        for a in range(g.start[top], last):
            side, through = g.target[a], 0
            b = g.start[side]
            while g.target[b] < top:
                through += paths[g.target[b]] - 1
                b += 1
            self.square_count[side] += through
            # A triangle whose highest corner is `top` is met from each of its other two.
            self.potential_count[side] -= 2.0 * paths[side]
            self.potential_count[top] -= paths[side]
        for i in range(count):
            far = self.reached[i]
            pairs = 0.5 * paths[far] * (paths[far] - 1)
            self.square_count[far] += pairs
            self.square_count[top] += pairs
            paths[far] = 0

    cdef void _by_successors(self, CsrView g, CsrView back, node_t v) noexcept nogil:
        cdef node_t* paths = self.paths
        cdef node_t u, x, i, count = 0
        cdef arc_t a, b
        cdef int64_t forward = 0, backward = 0
        self.reached_from[v] = v + 1
        for a in range(g.start[v], g.start[v + 1]):
            u = g.target[a]
            backward += degree(back, u)
            self.steps += degree(g, u)
            for b in range(g.start[u] - 1, g.start[u + 1]):
                x = u if b < g.start[u] else g.target[b]
                if self.reached_from[x] != v + 1:
                    self.reached_from[x], self.reached[count], paths[x] = v + 1, x, 0
                    forward += degree(g, x)
                    count += 1
        self.steps += min(forward, backward)
        if forward < backward:
            for i in range(count):
                x = self.reached[i]
                for b in range(g.start[x], g.start[x + 1]):
                    paths[x] += self.next_to[g.target[b]] == v + 1
        else:
            for a in range(g.start[v], g.start[v + 1]):
                for b in range(back.start[g.target[a]], back.start[g.target[a] + 1]):
                    x = back.target[b]
                    paths[x] += self.reached_from[x] == v + 1
        for i in range(count):
            x = self.reached[i]
            self.square_count[v] += 0.5 * paths[x] * (paths[x] - 1)
            if self.next_to[x] == v + 1:
                self.potential_count[v] -= paths[x]
