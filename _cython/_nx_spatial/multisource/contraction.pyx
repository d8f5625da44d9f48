"""Node contraction in minimum-degree order, the preprocessing for PHAST (Delling et al., 2011).

A contracted node's remaining neighbors are joined by shortcuts, which keep their distances, and
the node keeps its arcs to and from them. There is no witness search. Street networks and trees
vanish almost entirely. Where shortcuts multiply, contraction stops at the point where PHAST is
estimated to be cheapest, and the rest is the core. A node of degree d takes O(d (d + log n)) time
plus the degrees of its neighbors; the caller's budget bounds the total.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int64_t

from _nx_spatial.base.arena cimport Arena, with_capacity
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.heap cimport Entry, Heap, heap_pop, heap_push
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport MAX_INDEX, arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView

from numpy import empty, int32, zeros

# What PHAST spends on a node and an arc of the core, in units of one arc passed downwards.
cdef double CORE_NODE = 60, CORE_ARC = 3


cdef struct Shortcut:
    double out, into  # the lengths to and from the neighbor; infinite where there is no arc
    node_t node

cdef struct ShortcutRow:
    Shortcut* arcs
    node_t size, capacity  # `arcs` may still list neighbors that are gone
    node_t degree          # how many neighbors remain, at most
    node_t rank            # -1 until it is contracted


@cython.final
@cython.internal
cdef class Contraction:
    cdef Arena arena
    cdef ShortcutRow* rows
    cdef node_t* position  # a node's index in the row being updated, plus one
    cdef node_t* order
    cdef Shortcut* spare
    cdef int64_t spare_count, steps
    cdef node_t n, count

    def __init__(self, Csr out, Csr into):
        cdef CsrView g = out.rows, t = into.rows
        cdef node_t v
        cdef arc_t a
        cdef ShortcutRow* row
        self.arena, self.n = Arena(), g.n
        self.rows = <ShortcutRow*>self.arena.zeros(g.n, sizeof(ShortcutRow))
        self.position = <node_t*>self.arena.zeros(g.n, sizeof(node_t))
        self.order = <node_t*>self.arena.empty(g.n, sizeof(node_t))
        with nogil:
            for v in range(g.n):
                row = &self.rows[v]
                row.rank = -1
                self._reserve(row, g.start[v + 1] - g.start[v] + t.start[v + 1] - t.start[v])
                for a in range(g.start[v], g.start[v + 1]):
                    if g.target[a] != v:
                        self._offer(row, g.target[a], g.weight[a], INFINITY)
                for a in range(t.start[v], t.start[v + 1]):
                    if t.target[a] != v:
                        self._offer(row, t.target[a], INFINITY, t.weight[a])
                self._close(row)

    cdef int _reserve(self, ShortcutRow* row, int64_t capacity) except -1 nogil:
        """Move a row to memory of this capacity. Many rows share one block."""
        cdef node_t i
        capacity = min(capacity, self.n)
        if capacity > self.spare_count:
            self.spare_count = max(capacity, 4 * <int64_t>self.n)
            self.spare = <Shortcut*>self.arena.empty(self.spare_count, sizeof(Shortcut))
        for i in range(row.size):
            self.spare[i] = row.arcs[i]
        row.arcs, row.capacity = self.spare, capacity
        self.spare += capacity
        self.spare_count -= capacity
        return 0

    cdef inline void _open(self, ShortcutRow* row) noexcept nogil:
        """Drop the neighbors that are gone, and note where the others are."""
        cdef node_t i, size = 0
        for i in range(row.size):
            if self.rows[row.arcs[i].node].rank < 0:
                row.arcs[size] = row.arcs[i]
                size += 1
                self.position[row.arcs[i].node] = size
        row.size = size

    cdef inline void _offer(
        self, ShortcutRow* row, node_t node, double out, double into
    ) noexcept nogil:
        cdef Shortcut* arc
        if self.position[node]:
            arc = &row.arcs[self.position[node] - 1]
            arc.out, arc.into = min(arc.out, out), min(arc.into, into)
        elif out < INFINITY or into < INFINITY:
            arc = &row.arcs[row.size]
            arc.node, arc.out, arc.into = node, out, into
            row.size += 1
            self.position[node] = row.size

    cdef inline void _close(self, ShortcutRow* row) noexcept nogil:
        cdef node_t i
        for i in range(row.size):
            self.position[row.arcs[i].node] = 0
        row.degree = row.size

    cdef int64_t _contract(self, node_t v) except -1 nogil:
        """Join v's neighbors to each other, and return the work that it took."""
        cdef ShortcutRow* row = &self.rows[v]
        cdef ShortcutRow* other
        cdef Shortcut* arcs = row.arcs
        cdef int64_t work = 1
        cdef node_t i, j
        self._open(row)
        self._close(row)
        row.rank = self.count
        self.order[self.count] = v
        self.count += 1
        if row.size == 1:  # Nothing to join: a hub is not read for each of its leaves.
            self.rows[arcs[0].node].degree -= 1
            return work
        for i in range(row.size):
            other = &self.rows[arcs[i].node]
            work += other.size + row.size
            self._open(other)
            if other.capacity < min(other.size + row.size, self.n):
                self._reserve(other, 2 * (<int64_t>other.size + row.size))
            for j in range(row.size):
                if j != i:
                    self._offer(
                        other, arcs[j].node,
                        arcs[i].into + arcs[j].out, arcs[j].into + arcs[i].out,
                    )
            self._close(other)
        return work

    def run(self, node_t limit, double budget):
        """Contract up to `limit` nodes, within a budget of work. Return the best count."""
        cdef Heap heap
        cdef Entry entry
        cdef ShortcutRow* row
        cdef node_t v, i, best_count = 0
        cdef int64_t work
        cdef double core_arcs = 0, down_arcs = 0, cost, best
        # A node waits under the least degree that it has had since it was last looked at.
        cdef node_t* waits_at = <node_t*>self.arena.empty(self.n, sizeof(node_t))
        cdef Py_ssize_t capacity = 2 * <Py_ssize_t>self.n
        heap.entries, heap.size = <Entry*>self.arena.empty(capacity, sizeof(Entry)), 0
        with nogil:
            for v in range(self.n):
                waits_at[v] = self.rows[v].degree
                core_arcs += waits_at[v]
                heap_push(&heap, waits_at[v], v, v)
            cost = best = CORE_NODE * self.n + CORE_ARC * core_arcs
            while self.count < limit and cost < 1.3 * best + 1000 and budget > 0:
                entry = heap_pop(&heap)
                v = entry.node
                row = &self.rows[v]
                if row.rank >= 0 or entry.key != waits_at[v]:
                    continue
                if row.degree > waits_at[v]:
                    waits_at[v] = row.degree
                    heap_push(&heap, row.degree, v, v)
                    continue
                if core_arcs + down_arcs + <double>row.degree * row.degree >= MAX_INDEX:
                    break
                for i in range(row.size):
                    if self.rows[row.arcs[i].node].rank < 0:
                        core_arcs -= self.rows[row.arcs[i].node].degree + 1
                work = self._contract(v)
                budget -= work
                poll_interrupt(&self.steps, work)
                heap.entries = <Entry*>with_capacity(
                    self.arena, heap.entries, heap.size, &capacity, heap.size + row.size,
                    sizeof(Entry),
                )
                for i in range(row.size):
                    v = row.arcs[i].node
                    core_arcs += self.rows[v].degree
                    if self.rows[v].degree < waits_at[v]:
                        waits_at[v] = self.rows[v].degree
                        heap_push(&heap, waits_at[v], v, v)
                down_arcs += row.size
                cost = CORE_NODE * (self.n - self.count) + CORE_ARC * core_arcs + down_arcs
                if cost < best:
                    best, best_count = cost, self.count
        return best_count

    def hierarchy(self):
        """Each node's new index, and the arcs of the core, upwards and downwards.

        The core comes first, then the other nodes, last contracted first. So a node's remembered
        arcs all join it to lower indices; rows of `down` list the nodes that its arcs come from.
        """
        indices = empty(self.n, int32)
        cdef node_t* index = <node_t*>data_of(indices)
        cdef node_t* nodes = <node_t*>self.arena.empty(self.n, sizeof(node_t))
        cdef node_t v, core = 0
        for v in range(self.n):
            if self.rows[v].rank < 0:
                self._open(&self.rows[v])
                self._close(&self.rows[v])
                index[v] = core
                core += 1
            else:
                index[v] = self.n - 1 - self.rows[v].rank
            nodes[index[v]] = v
        return (
            indices,
            self._to_csr(nodes, index, 0, core, True),
            self._to_csr(nodes, index, core, self.n, True),
            self._to_csr(nodes, index, core, self.n, False),
        )

    cdef Csr _to_csr(
        self, const node_t* nodes, const node_t* index, node_t first, node_t last, bint out
    ):
        """Rows for the indices below `last`, of which those below `first` are empty."""
        cdef Py_ssize_t size = 0
        cdef node_t v, i
        cdef Shortcut arc
        for v in range(first, last):
            size += self.rows[nodes[v]].size
        starts, targets, weights = zeros(last + 1, int32), empty(size, int32), empty(size)
        cdef arc_t* start = <arc_t*>data_of(starts)
        cdef node_t* target = <node_t*>data_of(targets)
        cdef double* weight = <double*>data_of(weights)
        size = 0
        for v in range(first, last):
            for i in range(self.rows[nodes[v]].size):
                arc = self.rows[nodes[v]].arcs[i]
                target[size], weight[size] = index[arc.node], arc.out if out else arc.into
                size += weight[size] < INFINITY
            start[v + 1] = size
        return Csr(starts, targets[:size], weights[:size])


def contract(Csr out, Csr into, double budget):
    """See `Contraction.hierarchy`. `into` is the transpose of `out`."""
    cdef Contraction contraction = Contraction(out, into)
    cdef node_t best = contraction.run(out.n, budget)
    if best < contraction.count:
        contraction = Contraction(out, into)
        contraction.run(best, budget)
    return contraction.hierarchy()
