"""A graph as a traversal sees it: nodes are numbered in the order in which they are met.

The graph is either arrays or networkx's own dicts. Of dicts only the rows that are opened are read,
so a search that stops early costs what it explored, however large the graph is.
"""

cimport cython

from _nx_spatial.csr cimport Rows

import sys

cdef uint64_t HASH_MODULUS = sys.hash_info.modulus


@cython.final
cdef class Walk:
    """One traversal. With `backward` rows too, it ignores direction."""

    @staticmethod
    def of_dicts(roots, node_t n, forward, backward=None, set shown=None):
        """Over `n` nodes, of which `roots` start searches. If given, only `shown` ones exist."""
        cdef Walk walk = blank(n, forward, backward)
        walk.roots, walk.shown = iter(roots), shown
        walk.nodes, walk.rows = [], []
        walk.shift, walk.hash_modulus = 60, HASH_MODULUS
        walk._widen()
        return walk

    @staticmethod
    def of_arrays(Csr forward not None, Csr backward=None):
        """Over all nodes, which start searches in their order."""
        cdef Walk walk = blank(forward.n, forward, backward)
        walk.rank = <node_t*>walk.scratch.zeros(walk.n, sizeof(node_t))
        walk.place = <node_t*>walk.scratch.empty(walk.n, sizeof(node_t))
        return walk

    cdef node_t next_root(self) except -2:
        """Meets the first root that was not met before and returns its number, or END."""
        cdef node_t fresh = self.count
        if self.roots is not None:
            for node in self.roots:
                if fresh == self.n:
                    break
                if _of_object(self, node) == fresh:
                    return fresh
        elif fresh < self.n:
            while self.rank[self.next_place]:
                self.next_place += 1
            return _of_place(self, self.next_place)
        return END

    cdef int open(self, node_t v, int side, Cursor* cursor) except -1:
        cdef Rows g
        graph = self.backward if side else self.forward
        if self.roots is None:
            g, v = (<Csr>graph).rows, self.place[v]
            cursor.row, cursor.target = NULL, g.target
            cursor.position, cursor.end = g.start[v], g.start[v + 1]
            return 0
        row = (<dict>graph)[self.nodes[v]] if type(graph) is dict else graph[self.nodes[v]]
        if type(row) is not dict:
            row = dict.fromkeys(row)
        self.rows.append(row)
        cursor.row, cursor.position = <PyObject*>row, 0
        return 0

    cdef node_t _meet(self, object node, Met met) except -2:
        """Number a node that the table lacks."""
        if self.shown is not None and node not in self.shown:
            return HIDDEN
        if self.count == self.n:
            raise RuntimeError("the graph changed while it was being read")
        if self.count >= 1LL << (63 - self.shift):
            self._widen()
        self.nodes.append(node)
        self._enter(met)
        self.count += 1
        return self.count - 1

    cdef void _enter(self, Met met) noexcept:
        cdef uint64_t at = _home(self, met.code)
        while self.table[at].rank:
            at = (at + 1) & (~0ULL >> self.shift)
        self.table[at] = met

    cdef int _widen(self) except -1:
        cdef Met* old = self.table
        cdef size_t at, size = 1ULL << (64 - self.shift)
        self.table = <Met*>self.scratch.zeros(4 * size, sizeof(Met))
        self.shift -= 2
        for at in range(size if old else 0):
            if old[at].rank:
                self._enter(old[at])
        return 0


cdef Walk blank(node_t n, forward, backward):
    cdef Walk walk = Walk.__new__(Walk)
    walk.n, walk.forward, walk.backward = n, forward, backward
    walk.sides = 1 if backward is None else 2
    walk.scratch = Scratch()
    return walk
