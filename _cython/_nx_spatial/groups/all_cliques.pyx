"""Every clique, by size and then in lexicographic order, by iterative deepening (Korf, 1985).

Each size takes one depth-first search over sorted rows, from the nodes that began a clique of the
size before. So the memory is that of one branch, where a queue would hold all cliques of a size.
The time is at most one intersection of rows for each clique and each larger size.
"""

cimport cython
from libc.stdint cimport int64_t

from _nx_spatial.base.arena cimport Arena, with_capacity
from _nx_spatial.base.galloping cimport gallop
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.graph.csr cimport Csr, CsrView


# The candidates of one level that are still to be tried, as a stretch of the stack.
cdef struct Level:
    Py_ssize_t next, end


@cython.final
cdef class AllCliques:
    """Iterates over the cliques of two or more nodes.

    `later` has each edge once, from its earlier end, in sorted rows. `labels` are by its arcs.
    """

    cdef Arena arena
    cdef Csr later
    cdef list nodes, labels, clique
    cdef node_t* roots  # first those kept for the next size, and from `next_root` those to come
    cdef Py_ssize_t kept, next_root, root_count
    cdef node_t root
    cdef Level* levels
    cdef node_t* stack  # the candidates of each level, in ascending order
    cdef node_t* arc  # for each node, the arc to it from the root
    cdef Py_ssize_t capacity, size, depth
    cdef int64_t steps

    def __init__(self, Csr later not None, list nodes not None, list labels not None):
        cdef node_t v
        self.arena, self.later, self.nodes, self.labels = Arena(), later, nodes, labels
        self.roots = <node_t*>self.arena.empty(later.n, sizeof(node_t))
        self.arc = <node_t*>self.arena.empty(later.n, sizeof(node_t))
        self.levels = <Level*>self.arena.empty(later.n + 2, sizeof(Level))
        for v in range(later.n):
            self.roots[v] = v
        self.kept, self.size, self.clique = later.n, 1, [None]

    def __iter__(self):
        return self

    def __next__(self):
        cdef Level* level
        cdef node_t v
        while self.depth or self._begin_root():
            poll_interrupt(&self.steps, 4)
            level = &self.levels[self.depth]
            if self.depth + level.end - level.next < self.size:
                self.depth -= 1
                continue
            v = self.stack[level.next]
            level.next += 1
            self.clique[self.depth] = self.labels[self.arc[v]]
            if self.depth + 1 < self.size:
                self._descend(v)
                continue
            if self.kept == 0 or self.roots[self.kept - 1] != self.root:
                self.roots[self.kept] = self.root
                self.kept += 1
            return self.clique[:]
        raise StopIteration

    cdef int _reserve(self, Py_ssize_t used, Py_ssize_t more) except -1:
        self.stack = <node_t*>with_capacity(
            self.arena, self.stack, used, &self.capacity, used + more, sizeof(node_t)
        )
        return 0

    cdef bint _begin_root(self) except -1:
        """Go on to the next first node, of this size or the next. False if there is none."""
        cdef const CsrView* g = &self.later.rows
        if self.next_root == self.root_count:
            if self.kept == 0:
                return False
            self.root_count, self.next_root, self.kept = self.kept, 0, 0
            self.size += 1
            self.clique.append(None)
        self.root = self.roots[self.next_root]
        self.next_root += 1
        cdef node_t first = g.start[self.root], count = g.start[self.root + 1] - first, i
        self._reserve(0, count)
        for i in range(count):
            self.stack[i] = g.target[first + i]
            self.arc[self.stack[i]] = first + i
        self.clique[0] = self.nodes[self.root]
        self.depth, self.levels[1].next, self.levels[1].end = 1, 0, count
        self.steps += count
        return True

    cdef int _descend(self, node_t v) except -1:
        """Add a level with the remaining candidates that are adjacent to v."""
        cdef const CsrView* g = &self.later.rows
        cdef Level* level = &self.levels[self.depth]
        cdef Py_ssize_t i = level.next, end = level.end, a = g.start[v], last = g.start[v + 1]
        cdef Py_ssize_t top = end
        self._reserve(end, end - i)
        self.steps += min(end - i, last - a)
        while i < end and a < last:
            if self.stack[i] < g.target[a]:
                i = gallop(self.stack, i + 1, end, g.target[a])
            elif self.stack[i] > g.target[a]:
                a = gallop(g.target, a + 1, last, self.stack[i])
            else:
                self.stack[top] = self.stack[i]
                top, i, a = top + 1, i + 1, a + 1
        level[1].next, level[1].end = end, top
        self.depth += 1
        return 0
