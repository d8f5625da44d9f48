"""The search for an isomorphism by individualization and refinement (McKay, 1981).

Each level pairs a node of one graph with a node of the other, and refines both. A search that never
turns back takes O((n + m) log n) time. The worst case is exponential, so a search has a budget.
"""

cimport cython
from libc.stdint cimport int64_t

from _nx_spatial.base.arena cimport Arena, with_capacity
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.bits cimport fibonacci_hash
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport Csr
from _nx_spatial.isomorphism.refinement cimport (
    Cell,
    Partition,
    Side,
    code_at,
    read_side,
    refine,
    split_touched,
    start_partition,
    touch,
    undo,
)

cdef enum:
    FAILED = 0
    FOUND = 1
    UNDECIDED = 2
    CALL_WORK = 10  # A callback takes about as long as so many arcs.
    DEEPEST_PROBE = 32


cdef struct Level:
    node_t target  # the cell that it splits
    node_t node  # the node of the first graph that it pairs
    node_t count
    node_t fixed_count
    Py_ssize_t entered  # where its candidates begin in the list of those entered
    int64_t began  # the work done before its latest pairing
    int64_t useful  # the work of the pairings that lead to it


@cython.final
cdef class Matcher:
    """Two graphs of equally many nodes, at least one, and their common equitable partition.

    A graph is ``(csr, colors, nodes, arcs)``. The weights of the CSR, if any, are positive whole
    labels, and the colors are int64 or None; an isomorphism keeps both. `nodes` and `arcs` list
    what `node_match` and `edge_match` are given, which may be any relations.
    """

    cdef Partition p
    cdef Arena arena
    cdef tuple first, second
    cdef object node_match, edge_match
    cdef bint has_node_match, has_edge_match, feasible, mirrored
    cdef Level root
    cdef Level* levels
    cdef node_t* entered  # for each level, the candidates from which the search went deeper
    cdef Py_ssize_t entered_count, entered_capacity
    cdef int64_t* tried  # for each node of the second graph, the latest `visit` that tried it
    cdef arc_t* arc_to  # for each fixed cell, the arcs between it and one node: out, then in
    cdef int64_t visit, undone_work, probe_limit

    def __cinit__(self, first, second, bint directed, node_match, edge_match):
        cdef Partition* p = &self.p
        cdef Csr csr
        cdef const int64_t* color
        cdef node_t v, n = first[0].n
        cdef int s
        self.arena = Arena()
        self.first, self.second = tuple(first), tuple(second)
        self.node_match, self.has_node_match = node_match, node_match is not None
        self.edge_match, self.has_edge_match = edge_match, edge_match is not None
        self.mirrored = first[0] is second[0]
        if n == 0 or second[0].n != n:
            return
        start_partition(p, n, self.arena)
        for s in range(2):
            csr, colors, nodes, arcs = self.second if s else self.first
            if (
                (colors is not None and len(colors) != n)
                or (self.has_node_match and len(nodes) != n)
                or (self.has_edge_match and len(arcs) != csr.arcs)
            ):
                raise RuntimeError("the graph changed while it was being read")
            read_side(&p.sides[s], csr.rows, directed, self.arena)
            if colors is not None:
                color = <int64_t*>data_of(colors)
                for v in range(n):
                    touch(p, s, v, color[v])
        self.levels = <Level*>self.arena.empty(n, sizeof(Level))
        self.tried = <int64_t*>self.arena.zeros(n, sizeof(int64_t))
        if self.has_edge_match:
            self.arc_to = <arc_t*>self.arena.zeros(2 * n, sizeof(arc_t))
        with nogil:
            self.feasible = split_touched(p) and self._split_by_loops() and refine(p)
        self.feasible = self.feasible and self._fixed_cells_match(0)
        self.root.count, self.root.fixed_count = p.count, p.fixed_count

    def search(self, int64_t budget):
        """Whether there is an isomorphism, or None if more than `budget` was spent in vain.

        After True, every cell is fixed. After None, the cells are as they were.
        """
        cdef int verdict
        if not self.feasible:
            return False
        if self.has_node_match or self.has_edge_match:
            verdict = self._search(budget)
        else:
            with nogil:
                verdict = self._search(budget)
        return None if verdict == UNDECIDED else verdict == FOUND

    def pair(self, node_t u, node_t v):
        """Undo any earlier pairing, and pair two nodes of one cell. Return whether they fit."""
        self._release(&self.root)
        return self._pair(&self.root, u, v) == FOUND

    def write_cells(self, first, second):
        """Write each node's cell to an int64 array for its graph."""
        cdef int64_t* cell
        cdef node_t v
        cdef int s
        for s in range(2):
            cell = <int64_t*>data_of(second if s else first)
            for v in range(self.p.n):
                cell[v] = self.p.sides[s].members[v].cell

    cdef bint _split_by_loops(self) noexcept nogil:
        cdef Side* side
        cdef node_t v
        cdef arc_t a
        cdef int s
        for s in range(2):
            side = &self.p.sides[s]
            for v in range(self.p.n):
                for a in range(side.start[v], side.start[v + 1]):
                    if side.target[a] == v:
                        touch(&self.p, s, v, code_at(side, a))
        return split_touched(&self.p)

    cdef int _search(self, int64_t budget) except -1 nogil:
        cdef Partition* p = &self.p
        cdef Level* level = self.levels
        cdef int64_t limit = p.work + budget, useful = 0
        cdef node_t c
        cdef int verdict
        self.entered_count = 0
        while True:
            c = p.count - 1  # The newest cells lie next to the nodes that were just paired.
            while c >= 0 and p.cells[c].size == 1:
                c = p.cells[c].older
            if c < 0:
                return FOUND
            level.target, level.node = c, p.sides[0].order[p.cells[c].first]
            level.count, level.fixed_count = p.count, p.fixed_count
            level.entered, level.useful = self.entered_count, useful
            verdict = self._next_pairing(level, limit + level.useful)
            while verdict == FAILED and level != self.levels:
                self.entered_count = level.entered
                level -= 1
                self._release(level)
                verdict = self._next_pairing(level, limit + level.useful)
            if verdict != FOUND:
                undo(p, self.root.count, self.root.fixed_count)
                return verdict
            p.cells[level.count].older = level.target
            useful = level.useful + p.work - level.began
            level += 1

    cdef int _next_pairing(self, Level* level, int64_t limit) except -1 nogil:
        """Pair the level's node with a candidate that fits, and that it has not entered before.

        Only entered candidates are remembered, which keeps the memory linear.
        """
        cdef Side* side = &self.p.sides[1]
        cdef node_t first = self.p.cells[level.target].first, size = self.p.cells[level.target].size
        cdef node_t v = level.node, cursor
        cdef Py_ssize_t i
        self.visit += 1
        for i in range(level.entered, self.entered_count):
            self.tried[self.entered[i]] = self.visit
        # A copy of a graph lists its nodes in the same order, so that guess comes first. But an
        # automorphism is the more useful the more nodes it moves.
        cursor = fibonacci_hash(self.visit, 32) * size >> 32
        if self.mirrored or side.members[v].cell != level.target:
            v = side.order[first + cursor]
        for _ in range(size - (self.entered_count - level.entered)):
            if self.p.work > limit:
                return UNDECIDED
            while self.tried[v] == self.visit:
                cursor = cursor + 1 if cursor + 1 < size else 0
                v = side.order[first + cursor]
            self.tried[v] = self.visit
            if self._pair(level, level.node, v):
                self.entered = <node_t*>with_capacity(
                    self.arena, self.entered, self.entered_count, &self.entered_capacity,
                    self.entered_count + 1, sizeof(node_t),
                )
                self.entered[self.entered_count] = v
                self.entered_count += 1
                return FOUND
        return FAILED

    cdef int _pair(self, Level* level, node_t u, node_t v) except -1 nogil:
        cdef Partition* p = &self.p
        cdef bint fits, asks = self.has_node_match or self.has_edge_match
        if asks:
            with gil:
                if not self._looks_alike(u, v):
                    return FAILED
        level.began = p.work
        touch(p, 0, u, 1)
        touch(p, 1, v, 1)
        fits = split_touched(p) and refine(p)
        if fits and asks:
            with gil:
                fits = self._fixed_cells_match(level.fixed_count)
        if not fits:
            self._release(level)
            return FAILED
        self.undone_work = 0
        return FOUND

    cdef void _release(self, Level* level) noexcept nogil:
        if self.p.count > level.count:
            self.undone_work = self.p.work - level.began
            undo(&self.p, level.count, level.fixed_count)

    cdef int _ask(self, match, int column, Py_ssize_t i, Py_ssize_t j) except -1:
        self.p.work += CALL_WORK
        poll_interrupt(&self.p.steps, CALL_WORK)
        return bool(match(self.first[column][i], self.second[column][j]))

    cdef int _nodes_match(self, node_t u, node_t v) except -1:
        return not self.has_node_match or self._ask(self.node_match, 2, u, v)

    cdef int _arcs_match(self, arc_t a, arc_t b) except -1:
        if self.p.sides[0].arc:
            a, b = self.p.sides[0].arc[a], self.p.sides[1].arc[b]
        return not self.has_edge_match or self._ask(self.edge_match, 3, a, b)

    cdef int _fixed_cells_match(self, node_t begin) except -1:
        """Whether the callbacks accept the cells fixed since `begin`, and their arcs to others."""
        cdef Side* one = &self.p.sides[0]
        cdef Side* other = &self.p.sides[1]
        cdef Cell* cell
        cdef node_t rank, u, v, c
        cdef arc_t a
        for rank in range(begin, self.p.fixed_count):
            cell = &self.p.cells[self.p.fixed[rank]]
            u, v = one.order[cell.first], other.order[cell.first]
            if not self._nodes_match(u, v):
                return False
            if not self.has_edge_match:
                continue
            for a in range(other.start[v], other.start[v + 1]):
                c = other.members[other.target[a]].cell
                self.arc_to[2 * c + (code_at(other, a) >> 32 != 0)] = a
            for a in range(one.start[u], one.start[u + 1]):
                c = one.members[one.target[a]].cell
                if self.p.cells[c].size == 1 and self.p.cells[c].rank <= rank:
                    if not self._arcs_match(a, self.arc_to[2 * c + (code_at(one, a) >> 32 != 0)]):
                        return False
        return True

    cdef int _looks_alike(self, node_t u, node_t v) except -1:
        """False if the callbacks rule out a pairing from its surroundings.

        Refinement does not see what they do, and may cross the whole graph before they object.
        So half of the work of the latest pairing that failed is spent on this first.
        """
        cdef int depth = 1
        if not self._nodes_match(u, v):
            return False
        self.probe_limit = self.p.work + self.undone_work // 2 - 8 * CALL_WORK
        while depth <= DEEPEST_PROBE and self.p.work < self.probe_limit:
            if not self._probe(u, v, -1, -1, depth):
                return False
            depth *= 2
        return True

    cdef int _probe(self, node_t u, node_t v, node_t from_u, node_t from_v, int depth) except -1:
        """Whether each walk from u has its like from v, as far as `depth` and the limit allow."""
        cdef Side* one = &self.p.sides[0]
        cdef Side* other = &self.p.sides[1]
        cdef node_t x, y, c
        cdef arc_t a, b
        for a in range(one.start[u], one.start[u + 1]):
            x = one.target[a]
            if x == from_u:
                continue
            c = one.members[x].cell
            for b in range(other.start[v], other.start[v + 1]):
                self.p.work += 1
                if self.p.work >= self.probe_limit:
                    return True
                y = other.target[b]
                if (
                    y != from_v
                    and other.members[y].cell == c
                    and code_at(one, a) == code_at(other, b)
                    and self._arcs_match(a, b)
                    and self._nodes_match(x, y)
                    and (
                        depth == 1
                        or self.p.cells[c].size == 1
                        or self._probe(x, y, u, v, depth - 1)
                    )
                ):
                    break
            else:
                return False
        return True
