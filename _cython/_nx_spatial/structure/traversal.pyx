"""A resumable traversal, which numbers the nodes in the order of their discovery.

The graph is either arrays or networkx's own dicts. Dicts are read in batches, a little ahead of the
traversal but only where it is bound to go, so the time is linear in what it explores.
"""

cimport cython
from libc.string cimport memset

from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport MAX_INDEX
from _nx_spatial.bridge.lazy_csr cimport BATCH
from _nx_spatial.graph.csr cimport Csr


cdef enum:
    PREFIX = 16  # arcs of a long row that a depth-first search is given at first
    LEAD = 4  # the most rows read for each node seen


@cython.final
cdef class Traversal:
    """One traversal. With both sides of a directed graph, it ignores direction."""

    def __cinit__(self, node_t n, bint both_ways):
        self.n, self.side_count, self.arena, self.held = n, 1 + both_ways, Arena(), []

    @staticmethod
    def of_dicts(roots, node_t n, LazyCsr arcs not None, bint both_ways=False):
        """Over `n` nodes, of which `roots` start searches. The arcs serve no other."""
        cdef Traversal self = Traversal.__new__(Traversal, n, both_ways)
        self.arcs, self.roots = arcs, iter(roots)
        self.sides[0], self.sides[1] = arcs.sides[0], arcs.sides[1]
        return self

    @staticmethod
    def of_arrays(Csr forward not None, Csr backward=None):
        """Over all nodes, which start searches in their order."""
        cdef Traversal self = Traversal.__new__(Traversal, forward.n, backward is not None)
        cdef LazyRows* store
        cdef Csr csr
        cdef int side
        self.held += forward, backward
        for side in range(self.side_count):
            csr, store = self.held[side], &self.stores[side]
            store.first, store.last = <arc_t*>csr.rows.start, <arc_t*>csr.rows.start + 1
            store.target, self.sides[side] = <node_t*>csr.rows.target, store
        self.rank = <node_t*>self.arena.zeros(self.n, sizeof(node_t))
        self.index = <node_t*>self.arena.empty(self.n, sizeof(node_t))
        return self

    cdef void allow_for_edits(self) noexcept:
        """Mark the rows that were read ahead as doubtful, since the graph's dicts may now change.

        The start of a doubtful row is stored as ``-2 - start``, until `open` has checked the row.
        """
        cdef arc_t* first = self.sides[0].first
        cdef node_t u
        self.arcs.may_be_edited = True
        for u in self.ahead[self.doubted:self.read_ahead[0]]:
            if self.rank[u] < 0 and first[u] >= 0:
                first[u] = -2 - first[u]
        self.doubted = self.read_ahead[0]

    cdef node_t next_root(self) except -2:
        """Discover the first root that is new, and return its number, or END."""
        cdef node_t index
        if self.arcs is not None:
            for node in self.roots:
                if self.count == self.n:
                    break
                index = self.arcs.number(node)
                self._grow()
                if self.rank[index] <= 0:
                    self.held.append(node)
                    return self._discover(index, <PyObject*>node)
        elif self.count < self.n:
            while self.rank[self.next_index]:
                self.next_index += 1
            return self._discover(self.next_index, NULL)
        return END

    cdef int open(self, node_t v, bint backward, RowCursor* cursor, bint prefix_only) except -1:
        """Start on the row of v. Pass `prefix_only` if its first few neighbors may be enough."""
        cdef node_t index = self.index[v]
        cdef const LazyRows* side = self.sides[backward]
        cursor[0] = RowCursor(index, 0, backward, True)
        if side.first[index] < -1:
            side.first[index] = -2 - side.first[index]
            if not self.arcs.is_unchanged(index):
                side.first[index] = -1
        if side.first[index] < 0:
            self._read(cursor, PREFIX if prefix_only else MAX_INDEX - 1)
        return poll_interrupt(&self.steps, 4 + side.last[index] - side.first[index])

    cdef int _read(self, RowCursor* cursor, Py_ssize_t limit) except -1:
        """Read the cursor's row, up to `limit` arcs, and some that lie ahead."""
        cdef LazyCsr arcs = self.arcs
        cdef int backward = cursor.backward
        cdef const LazyRows* side = self.sides[backward]
        cdef Py_ssize_t count = 1, a, start = arcs.arc_count[backward]
        cdef Py_ssize_t most = LEAD * <Py_ssize_t>self.count - arcs.rows_read - 8
        cdef node_t indices[BATCH]
        cdef node_t u
        indices[0] = cursor.index
        most = min(most, <Py_ssize_t>BATCH)
        while count < most and self.read_ahead[backward] < self.ahead_count:
            u = indices[count] = self.ahead[self.read_ahead[backward]]
            count += (side.first[u] < 0) & (u != cursor.index)
            self.read_ahead[backward] += 1
        cursor.complete = arcs.read(backward, indices, count, limit, True)
        self._grow()
        for a in range(start, arcs.arc_count[backward]):
            u = side.target[a]
            if self.rank[u] == 0:
                self.rank[u], self.ahead[self.ahead_count] = -1, u
                self.ahead_count += 1
        return 0

    cdef int _grow(self) except -1:
        """Extend the arrays to all the nodes that have indices so far."""
        cdef Py_ssize_t used = self.capacity, capacity = self.arcs.node_capacity
        if capacity > used:
            self.rank = <node_t*>self.arena.grown(self.rank, used, capacity, sizeof(node_t))
            memset(self.rank + used, 0, (capacity - used) * sizeof(node_t))
            self.index = <node_t*>self.arena.grown(self.index, used, capacity, sizeof(node_t))
            self.ahead = <node_t*>self.arena.grown(self.ahead, used, capacity, sizeof(node_t))
            self.label = <PyObject**>self.arena.grown(self.label, used, capacity, sizeof(PyObject*))
            self.capacity = capacity
        return 0

    cdef node_t _discover(self, node_t index, PyObject* label) except -2:
        if self.count == self.n:
            raise RuntimeError("the graph changed while it was being read")
        if label != NULL:
            self.label[self.count] = label
        self.index[self.count] = index
        self.count += 1
        self.rank[index] = self.count
        return self.count - 1
