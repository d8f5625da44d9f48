"""The transitive reduction of a DAG (Aho, Garey and Ullman, 1972), in O(n m / 512) time.

An arc is redundant if its head descends from another child of its tail. Descendants are kept as
bitsets, for 512 possible heads at a time, so the memory is O(n + m). A pass covers only the part of
a topological order in which the arcs into those heads lie, so short arcs cost linear time.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memset

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.bits cimport lowest_bit
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.bridge.lazy_csr cimport FORWARD, LazyCsr, LazyRows
from _nx_spatial.dag.kahn cimport sort_topologically
from _nx_spatial.structure.row_queue cimport read_graph


cdef enum:
    WORDS = 8
    COLUMNS = 512

cdef struct Bits:
    uint64_t word[WORDS]


@cython.final
cdef class SortedGraph:
    """A digraph, read whole and put in topological order as far as it has one."""

    cdef LazyCsr arcs
    cdef Arena arena
    cdef const LazyRows* rows
    cdef node_t n
    cdef node_t* order
    cdef readonly bint is_acyclic
    # Each arc's list of the arcs of its row that it is the first to make redundant; -1 ends one.
    cdef arc_t* first_redundant
    cdef arc_t* next_redundant
    cdef int64_t steps

    def __cinit__(self, LazyCsr arcs not None, nodes):
        cdef node_t n = read_graph(arcs, nodes)
        cdef const LazyRows* rows = arcs.sides[FORWARD]
        self.arcs, self.rows, self.n, self.arena = arcs, rows, n, Arena()
        self.order = <node_t*>self.arena.empty(n + 1, sizeof(node_t))
        self.is_acyclic = n == sort_topologically(
            n, rows.first, rows.last, rows.target, arcs.arc_count[FORWARD],
            <node_t*>self.arena.zeros(n, sizeof(node_t)), self.order,
        )

    cdef int _find_redundant(self) except -1:
        """All arrays by node are in topological order here."""
        cdef const LazyRows* rows = self.rows
        cdef node_t n = self.n, p, q, count = 0, done = 0, low
        cdef arc_t a, m = self.arcs.arc_count[FORWARD]
        cdef node_t* position = <node_t*>self.arena.empty(n, sizeof(node_t))
        cdef node_t* heads = <node_t*>self.arena.empty(m, sizeof(node_t))
        cdef node_t* parents = <node_t*>self.arena.zeros(n, sizeof(node_t))
        cdef node_t* first_fork = <node_t*>self.arena.empty(n, sizeof(node_t))
        cdef node_t* column = <node_t*>self.arena.empty(n, sizeof(node_t))
        self.first_redundant = <arc_t*>self.arena.empty(m, sizeof(arc_t))
        self.next_redundant = <arc_t*>self.arena.empty(m, sizeof(arc_t))
        memset(self.first_redundant, 0xFF, m * sizeof(arc_t))
        for p in range(n):
            position[self.order[p]], first_fork[p] = p, n
        for p in range(n):
            for a in range(rows.first[self.order[p]], rows.last[self.order[p]]):
                heads[a] = q = position[rows.target[a]]
                parents[q] += 1
                if rows.last[self.order[p]] - rows.first[self.order[p]] > 1:
                    first_fork[q] = min(first_fork[q], p)

        cdef Bits* descendants = <Bits*>self.arena.empty(n, sizeof(Bits))
        cdef uint8_t* has_any = <uint8_t*>self.arena.empty(n, 1)
        low = n
        for p in range(n):
            column[p] = -1
            # Only a node with two parents, one of which has two children, can lose an arc.
            if parents[p] > 1 and first_fork[p] < n:
                column[p], low = count, min(low, first_fork[p])
                count += 1
            if count - done == COLUMNS or (p == n - 1 and count > done):
                self._sweep(low, p, heads, column, done, descendants, has_any)
                done, low = count, n
        return 0

    cdef int _sweep(
        self, node_t low, node_t high, const node_t* heads, const node_t* column, node_t offset,
        Bits* descendants, uint8_t* has_any,
    ) except -1:
        """Find the redundant arcs into the nodes up to `high` whose columns start at `offset`."""
        cdef arc_t arc_into[COLUMNS]
        cdef Bits children, reached
        cdef arc_t a, first, last, redundant
        cdef node_t p, bit
        cdef uint64_t hits
        cdef bint has_children
        cdef int k
        for p in range(high, low - 1, -1):
            first, last = self.rows.first[self.order[p]], self.rows.last[self.order[p]]
            poll_interrupt(&self.steps, 1 + last - first)
            memset(&children, 0, sizeof(Bits))
            reached, has_children = children, False
            for a in range(first, last):
                if heads[a] <= high and column[heads[a]] >= offset:
                    bit = column[heads[a]] - offset
                    children.word[bit >> 6] |= 1ULL << (bit & 63)
                    arc_into[bit], has_children = a, True
            has_any[p] = has_children
            for a in range(first, last):
                if heads[a] > high or not has_any[heads[a]]:
                    continue
                has_any[p] = True
                for k in range(WORDS if has_children else 0):
                    hits = descendants[heads[a]].word[k] & children.word[k] & ~reached.word[k]
                    while hits:
                        redundant = arc_into[64 * k + lowest_bit(hits)]
                        self.next_redundant[redundant] = self.first_redundant[a]
                        self.first_redundant[a] = redundant
                        hits &= hits - 1
                for k in range(WORDS):
                    reached.word[k] |= descendants[heads[a]].word[k]
            if has_any[p]:
                for k in range(WORDS):
                    descendants[p].word[k] = reached.word[k] | children.word[k]
        return 0

    def reduction(self):
        """The tails and the heads of the arcs that remain.

        A row is in the order of a set of all children, from which each child in turn has removed
        its descendants. A set may shrink its table at each removal, so the batches matter.
        """
        cdef const LazyRows* rows = self.rows
        cdef list tails = [], heads = [], batch = []
        cdef set kept = set()
        cdef node_t v
        cdef arc_t a, redundant
        if not self.is_acyclic:
            raise ValueError("the graph has a cycle")
        self._find_redundant()
        for v in range(self.n):
            poll_interrupt(&self.steps, 16 * (rows.last[v] - rows.first[v]))
            kept.clear()
            for a in range(rows.first[v], rows.last[v]):
                kept.add(<object>rows.label[a])
            for a in range(rows.first[v], rows.last[v]):
                redundant = self.first_redundant[a]
                while redundant >= 0:
                    batch.append(<object>rows.label[redundant])
                    redundant = self.next_redundant[redundant]
                if batch:
                    kept.difference_update(batch)
                    del batch[:]
            for head in kept:
                tails.append(self.arcs.nodes[v])
                heads.append(head)
        return tails, heads
