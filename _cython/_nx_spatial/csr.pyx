"""Adjacency arrays (compressed sparse rows), the form in which kernels take a graph."""

cimport cython
from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer

from _nx_spatial.scratch cimport Scratch

from numpy import empty, float64, int32, zeros


cdef void* data_of(object array) except? NULL:
    """The memory of a contiguous array, which the caller keeps alive.

    For the few places where taking a memoryview would be much of a small call's time.
    """
    cdef Py_buffer view
    PyObject_GetBuffer(array, &view, PyBUF_SIMPLE)
    cdef void* data = view.buf
    PyBuffer_Release(&view)
    return data


@cython.final
cdef class Csr:
    """Contiguous int32 `start` and `target` arrays, and float64 weights or None. Never changed."""

    def __init__(self, start, target, weight=None):
        if start.itemsize != sizeof(arc_t) or target.itemsize != sizeof(node_t):
            raise TypeError("adjacency arrays hold 32-bit integers")
        self.start, self.target, self.weight = start, target, weight
        self.n, self.arcs = len(start) - 1, len(target)
        self.rows.n = self.n
        self.rows.start = <arc_t*>data_of(start)
        self.rows.target = <node_t*>data_of(target)
        self.rows.weight = NULL if weight is None else <double*>data_of(weight)

    def with_weight(self, weight):
        """The same arcs with other weights, or with none."""
        return Csr(self.start, self.target, weight)

    def sources(self):
        """The node that each arc leaves."""
        result = empty(self.arcs, int32)
        cdef node_t* source = <node_t*>data_of(result)
        cdef node_t v
        cdef arc_t a
        for v in range(self.rows.n):
            for a in range(self.rows.start[v], self.rows.start[v + 1]):
                source[a] = v
        return result

    def transposed(self):
        """Every arc reversed. Rows come out sorted by node."""
        cdef Rows g = self.rows
        cdef Csr result = self._blank()
        cdef arc_t* start = <arc_t*>result.rows.start
        cdef Scratch scratch = Scratch()
        cdef arc_t* free = <arc_t*>scratch.zeros(g.n, sizeof(arc_t))
        cdef node_t v
        cdef arc_t a, place
        with nogil:
            for a in range(g.start[g.n]):
                start[g.target[a] + 1] += 1
            for v in range(g.n):
                free[v] = start[v]
                start[v + 1] += start[v]
            for v in range(g.n):
                for a in range(g.start[v], g.start[v + 1]):
                    place = free[g.target[a]]
                    free[g.target[a]] += 1
                    (<node_t*>result.rows.target)[place] = v
                    if g.weight:
                        (<double*>result.rows.weight)[place] = g.weight[a]
        return result

    def renumbered(self, const node_t[::1] order):
        """The graph whose node i is this one's ``order[i]``. Each row keeps its order."""
        cdef Rows g = self.rows
        cdef Csr result = self._blank()
        cdef Scratch scratch = Scratch()
        cdef node_t* number = <node_t*>scratch.empty(g.n, sizeof(node_t))
        cdef node_t v
        cdef arc_t a, place = 0
        with nogil:
            for v in range(g.n):
                number[order[v]] = v
            for v in range(g.n):
                for a in range(g.start[order[v]], g.start[order[v] + 1]):
                    (<node_t*>result.rows.target)[place] = number[g.target[a]]
                    if g.weight:
                        (<double*>result.rows.weight)[place] = g.weight[a]
                    place += 1
                (<arc_t*>result.rows.start)[v + 1] = place
        return result

    def _blank(self):
        weight = None if self.weight is None else empty(self.arcs, float64)
        return Csr(zeros(self.n + 1, int32), empty(self.arcs, int32), weight)
