"""Dominators by Lengauer and Tarjan's algorithm (1979) with path compression, in O(m log n) time.

Frontiers are found by climbing the dominator tree from the tail of each arc (Cooper, Harvey and
Kennedy, 2001), in time linear in their sizes. Only the rows that the start reaches are read.
"""

cimport cython
from cpython.object cimport PyObject
from libc.stdint cimport int64_t
from libc.string cimport memset

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.counting_sort cimport count_key, next_index, sum_counts
from _nx_spatial.base.cpython_layouts cimport presized_dict
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.bridge.lazy_csr cimport FORWARD, LazyCsr, LazyRows
from _nx_spatial.structure.row_queue cimport RowQueue, enqueue, new_queue, read_batch, reserve


@cython.final
cdef class DominatorTree:
    """The nodes that `start` reaches are numbered in depth-first preorder, and `start` is 0."""

    cdef LazyCsr arcs
    cdef Arena arena
    cdef object start
    cdef node_t n
    cdef PyObject** label
    cdef node_t* parent
    cdef node_t* postorder
    cdef arc_t* first_in
    cdef node_t* tails
    cdef node_t* dominator
    cdef int64_t steps

    def __cinit__(self, LazyCsr arcs not None, start):
        cdef const LazyRows* rows = arcs.sides[FORWARD]
        cdef RowQueue queue = new_queue()
        cdef node_t root = arcs.number(start)
        cdef Py_ssize_t i
        cdef arc_t a
        self.arcs, self.arena, self.start = arcs, Arena(), start
        reserve(&queue, arcs, self.arena)
        enqueue(&queue, root, 1)
        while queue.head < queue.tail:
            i = read_batch(&queue, arcs, self.arena, False)
            for a in range(rows.first[queue.nodes[i]], rows.last[queue.nodes[queue.head - 1]]):
                if not queue.mark[rows.target[a]]:
                    enqueue(&queue, rows.target[a], 1)
        self.n = queue.tail
        self._search(root)
        self._dominate()

    cdef node_t* _filled(self, Py_ssize_t count) except NULL:
        """An array of -1."""
        cdef size_t size = sizeof(node_t)
        return <node_t*>memset(self.arena.empty(count, size), 0xFF, count * size)

    cdef int _search(self, node_t root) except -1:
        """Number the nodes, and list the tails of the arcs into each."""
        cdef const LazyRows* rows = self.arcs.sides[FORWARD]
        cdef node_t n = self.n, v = 0, count = 1, finished = 0
        cdef node_t* number = self._filled(len(self.arcs.nodes))
        cdef node_t* node = self._filled(n)
        cdef arc_t* cursor = self._filled(n)
        cdef arc_t a
        self.parent, self.postorder = self._filled(n), self._filled(n)
        self.label = <PyObject**>self.arena.empty(n, sizeof(PyObject*))
        self.first_in = <arc_t*>self.arena.zeros(n + 2, sizeof(arc_t))
        number[root], node[0], cursor[0] = 0, root, rows.first[root]
        self.label[0] = <PyObject*>self.start
        while v >= 0:
            a = cursor[v]
            if a == rows.last[node[v]]:
                self.postorder[finished] = v
                finished, v = finished + 1, self.parent[v]
                continue
            cursor[v] += 1
            if number[rows.target[a]] < 0:
                number[rows.target[a]], node[count] = count, rows.target[a]
                cursor[count], self.label[count] = rows.first[rows.target[a]], rows.label[a]
                self.parent[count] = v
                v, count = count, count + 1
            count_key(self.first_in, number[rows.target[a]])
        self.tails = <node_t*>self.arena.empty(sum_counts(self.first_in, n), sizeof(node_t))
        for v in range(n):
            for a in range(rows.first[node[v]], rows.last[node[v]]):
                self.tails[next_index(self.first_in, number[rows.target[a]])] = v
        return 0

    cdef int _dominate(self) except -1:
        cdef node_t n = self.n, u, v, w
        cdef node_t* semi = self._filled(n)
        cdef node_t* best = self._filled(n)
        cdef node_t* ancestor = self._filled(n)
        cdef node_t* bucket = self._filled(n)  # the first node whose semidominator this is
        cdef node_t* next_in_bucket = self._filled(n)
        cdef arc_t a
        self.dominator = self._filled(n)
        for v in range(n):
            semi[v] = best[v] = v
        for w in range(n - 1, 0, -1):
            poll_interrupt(&self.steps, 4 + 2 * (self.first_in[w + 1] - self.first_in[w]))
            for a in range(self.first_in[w], self.first_in[w + 1]):
                u = _least_above(self.tails[a], ancestor, best, semi)
                semi[w] = min(semi[w], semi[u])
            next_in_bucket[w], bucket[semi[w]] = bucket[semi[w]], w
            ancestor[w] = self.parent[w]
            v, bucket[self.parent[w]] = bucket[self.parent[w]], -1
            while v >= 0:
                u = _least_above(v, ancestor, best, semi)
                self.dominator[v] = u if semi[u] < semi[v] else self.parent[w]
                v = next_in_bucket[v]
        for w in range(1, n):
            if self.dominator[w] != semi[w]:
                self.dominator[w] = self.dominator[self.dominator[w]]
        return 0

    def dominators(self):
        """The immediate dominator of each node but the start, in reverse postorder."""
        cdef dict result = presized_dict(self.n)
        cdef node_t i, v
        for i in range(self.n - 2, -1, -1):
            v = self.postorder[i]
            result[<object>self.label[v]] = <object>self.label[self.dominator[v]]
            poll_interrupt(&self.steps, 16)
        return result

    def frontiers(self):
        """Each node's dominance frontier. Nodes come in reverse postorder, but the start last."""
        cdef dict result = presized_dict(self.n)
        cdef list sets = [None] * self.n
        cdef node_t* latest = self._filled(self.n)  # the last node to join each frontier
        cdef node_t i, v, w
        cdef arc_t a
        for v in range(self.n):
            sets[v] = set()
            poll_interrupt(&self.steps, 16)
        for i in range(self.n - 2, -2, -1):
            w = self.postorder[i] if i >= 0 else 0
            result[<object>self.label[w]] = sets[w]
            for a in range(self.first_in[w], self.first_in[w + 1]):
                v = self.tails[a]
                while v != self.dominator[w] and latest[v] != w:
                    (<set>sets[v]).add(<object>self.label[w])
                    latest[v] = w
                    v = self.dominator[v]
                    poll_interrupt(&self.steps, 8)
        return result


cdef inline node_t _least_above(
    node_t v, node_t* ancestor, node_t* best, const node_t* semi
) noexcept:
    """The node of least semidominator from v up to the root of its tree, without that root.

    ``best[u]`` is that node for the stretch from u up to ``ancestor[u]``. The path is halved.
    """
    cdef node_t least = best[v], up
    while ancestor[v] >= 0:
        up = ancestor[v]
        if ancestor[up] >= 0:
            if semi[best[up]] < semi[best[v]]:
                best[v] = best[up]
            ancestor[v] = ancestor[up]
        if semi[best[v]] < semi[least]:
            least = best[v]
        v = ancestor[v]
    return least
