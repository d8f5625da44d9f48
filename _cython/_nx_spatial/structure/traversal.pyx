"""A graph as a traversal sees it: nodes are numbered in the order in which they are met.

The graph is either arrays or networkx's own dicts. Dicts are read in batches, a little ahead of the
traversal but only where it is bound to go, so one that stops early costs about what it explored.
"""

cimport cython
from libc.string cimport memset

from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport MAX_INDEX
from _nx_spatial.bridge.lazy_csr cimport BATCH
from _nx_spatial.graph.csr cimport Csr


cdef enum:
    GLIMPSE = 16  # arcs of a long row that a depth-first search is given at first
    LEAD = 4  # the most rows read for each node met


@cython.final
cdef class Traversal:
    """One traversal. With both sides of a directed graph, it ignores direction."""

    @staticmethod
    def of_dicts(roots, node_t n, LazyCsr arcs not None, bint both_ways=False):
        """Over `n` nodes, of which `roots` start searches. The arcs serve this walk alone."""
        cdef Traversal walk = blank(n, both_ways)
        walk.arcs, walk.roots = arcs, iter(roots)
        walk.sides[0], walk.sides[1] = arcs.sides[0], arcs.sides[1]
        return walk

    @staticmethod
    def of_arrays(Csr forward not None, Csr backward=None):
        """Over all nodes, which start searches in their order."""
        cdef Traversal walk = blank(forward.n, backward is not None)
        cdef Side* store
        cdef Csr csr
        cdef int side
        walk.held += forward, backward
        for side in range(walk.side_count):
            csr, store = walk.held[side], &walk.stores[side]
            store.first, store.last = <arc_t*>csr.rows.start, <arc_t*>csr.rows.start + 1
            store.target, walk.sides[side] = <node_t*>csr.rows.target, store
        walk.rank = <node_t*>walk.arena.zeros(walk.n, sizeof(node_t))
        walk.place = <node_t*>walk.arena.empty(walk.n, sizeof(node_t))
        return walk

    def allow_for_edits(self):
        """Forget the rows that were read ahead, since the graph may have changed. For dicts."""
        cdef node_t u
        self.arcs.may_be_edited = True
        while self.forgotten < self.foreseen[0]:
            u = self.ahead[self.forgotten]
            if self.rank[u] < 0:
                self.sides[0].first[u], self.read_in_vain = -1, True
            self.forgotten += 1

    cdef node_t next_root(self) except -2:
        """Meets the first root that was not met before and returns its number, or END."""
        cdef node_t place
        if self.arcs is not None:
            for node in self.roots:
                if self.count == self.n:
                    break
                place = self.arcs.number(node)
                self._keep_up()
                if self.rank[place] <= 0:
                    self.held.append(node)
                    return self._meet(place, <PyObject*>node)
        elif self.count < self.n:
            while self.rank[self.next_place]:
                self.next_place += 1
            return self._meet(self.next_place, NULL)
        return END

    cdef int open(self, node_t v, bint backward, Cursor* cursor, bint briefly) except -1:
        """Start on the row of v; `briefly`, if its first few neighbours may be all it takes."""
        cursor[0] = Cursor(self.place[v], 0, backward, True)
        cdef const Side* side = self.sides[backward]
        if side.first[cursor.place] < 0:
            self._read(cursor, GLIMPSE if briefly else -1)
        return poll_interrupt(&self.steps, 4 + side.last[cursor.place] - side.first[cursor.place])

    cdef int _read(self, Cursor* cursor, Py_ssize_t limit) except -1:
        """Have the cursor's row read, all of it if `limit` is negative, and some that lie ahead."""
        cdef LazyCsr arcs = self.arcs
        cdef int backward = cursor.backward
        cdef const Side* side = self.sides[backward]
        cdef Py_ssize_t count = 1, a, start = arcs.arc_count[backward]
        cdef Py_ssize_t most = LEAD * <Py_ssize_t>self.count - arcs.rows_read - 8
        cdef node_t places[BATCH]
        cdef node_t u
        places[0] = cursor.place
        if self.read_in_vain:
            most = 0
        while count < min(most, <Py_ssize_t>BATCH) and self.foreseen[backward] < self.ahead_count:
            u = places[count] = self.ahead[self.foreseen[backward]]
            count += (side.first[u] < 0) & (u != cursor.place)
            self.foreseen[backward] += 1
        cursor.whole = arcs.read(backward, places, count, MAX_INDEX - 1 if limit < 0 else limit, 1)
        self._keep_up()
        for a in range(start, arcs.arc_count[backward]):
            u = side.target[a]
            if self.rank[u] == 0:
                self.rank[u], self.ahead[self.ahead_count] = -1, u
                self.ahead_count += 1
        return 0

    cdef int _keep_up(self) except -1:
        """Make room for all the nodes that have places by now."""
        cdef Py_ssize_t used = self.capacity, capacity = self.arcs.node_capacity
        if capacity > used:
            self.rank = <node_t*>self.arena.grown(self.rank, used, capacity, sizeof(node_t))
            memset(self.rank + used, 0, (capacity - used) * sizeof(node_t))
            self.place = <node_t*>self.arena.grown(self.place, used, capacity, sizeof(node_t))
            self.ahead = <node_t*>self.arena.grown(self.ahead, used, capacity, sizeof(node_t))
            self.label = <PyObject**>self.arena.grown(self.label, used, capacity, sizeof(PyObject*))
            self.capacity = capacity
        return 0

    cdef node_t _meet(self, node_t place, PyObject* label) except -2:
        if self.count == self.n:
            raise RuntimeError("the graph changed while it was being read")
        if label != NULL:
            self.label[self.count] = label
        self.place[self.count] = place
        self.count += 1
        self.rank[place] = self.count
        return self.count - 1


cdef Traversal blank(node_t n, bint both_ways):
    cdef Traversal walk = Traversal.__new__(Traversal)
    walk.n, walk.side_count = n, 1 + both_ways
    walk.arena, walk.held = Arena(), []
    return walk
