"""The left-right planarity test and its embedding (Brandes, 2009), in O(n + m) time.

A depth-first search directs each edge, as a tree arc downward or a back arc upward. The graph is
planar if each back arc can be put to the left or the right of the tree so that none cross.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t
from libc.string cimport memcpy, memset

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.counting_sort cimport count_key, next_index, sum_counts
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport MAX_INDEX, arc_t, node_t

cdef enum:
    NONE = -1


cdef struct Arc:
    node_t tail
    node_t head
    node_t low  # the least height to which a back arc returns from this arc or below it
    node_t second_low
    arc_t lowest  # a back arc that returns to `low`
    arc_t reference  # the arc to whose side `flipped` is relative
    arc_t bottom  # the size of the stack of conflicts when the test came to this arc
    char flipped
    char chordal


# Back arcs that must lie on one side, linked by `reference` from the highest to the lowest.
cdef struct Interval:
    arc_t low
    arc_t high


cdef struct Conflict:
    Interval left
    Interval right


cdef struct HalfEdge:
    node_t tail
    node_t head
    arc_t clockwise
    arc_t counterclockwise


cdef inline int32_t* filled(Arena arena, size_t count) except NULL nogil:
    """An array of indices that are all NONE."""
    return <int32_t*>memset(arena.empty(count, sizeof(int32_t)), 0xFF, count * sizeof(int32_t))


@cython.final
cdef class LeftRight:
    """The test of the graph on n nodes that has some int32 edges, without loops. They may repeat.

    The searches take each node's edges in the order given.
    """

    cdef readonly bint planar
    cdef Arena arena
    cdef node_t n
    cdef arc_t m, conflict_count, half_count, settled_count
    cdef arc_t* start  # of each node's row: first of `neighbor`, and later of `outgoing`
    cdef node_t* neighbor
    cdef arc_t* outgoing
    cdef arc_t* cursor
    cdef node_t* height
    cdef arc_t* parent_arc
    cdef Arc* arcs
    cdef Conflict* conflicts
    cdef HalfEdge* halves
    cdef arc_t* leftmost
    cdef arc_t* settled

    def __cinit__(self, node_t n, tails, heads):
        cdef const node_t* tail = <node_t*>data_of(tails)
        cdef const node_t* head = <node_t*>data_of(heads)
        cdef arc_t count = len(tails)
        if n >= MAX_INDEX // 4:
            raise OverflowError("the graph has too many nodes for a test of planarity")
        self.arena, self.n = Arena(), n
        with nogil:
            self._read(tail, head, count)
            if n < 3 or self.m <= 3 * n - 6:
                self._orient()
                self._sort_by_nesting()
                self.planar = self._test()

    cdef int _read(self, const node_t* tail, const node_t* head, arc_t count) except -1 nogil:
        cdef arc_t* start = <arc_t*>self.arena.zeros(self.n + 2, sizeof(arc_t))
        cdef node_t* neighbor = <node_t*>self.arena.empty(2 * count, sizeof(node_t))
        cdef node_t* seen_from = filled(self.arena, self.n)
        cdef arc_t a, begin, kept = 0
        cdef node_t v
        for a in range(count):
            count_key(start, tail[a])
            count_key(start, head[a])
        sum_counts(start, self.n)
        for a in range(count):
            neighbor[next_index(start, tail[a])] = head[a]
            neighbor[next_index(start, head[a])] = tail[a]
        for v in range(self.n):
            begin, start[v] = start[v], kept
            for a in range(begin, start[v + 1]):
                if seen_from[neighbor[a]] != v:
                    seen_from[neighbor[a]], neighbor[kept] = v, neighbor[a]
                    kept += 1
        start[self.n] = kept
        self.start, self.neighbor, self.m, self.cursor = start, neighbor, kept // 2, seen_from
        return 0

    cdef void _rewind(self) noexcept nogil:
        memcpy(self.cursor, self.start, self.n * sizeof(arc_t))

    cdef int _orient(self) except -1 nogil:
        """Direct the edges, and find their low points."""
        cdef node_t* height = filled(self.arena, self.n)
        cdef arc_t* parent_arc = filled(self.arena, self.n)
        cdef Arc* arcs = <Arc*>self.arena.zeros(self.m, sizeof(Arc))
        cdef Arc* arc
        cdef arc_t count = 0
        cdef node_t root, v, w
        self.height, self.parent_arc, self.arcs = height, parent_arc, arcs
        self._rewind()
        for root in range(self.n):
            if height[root] != NONE:
                continue
            v, height[root] = root, 0
            while v != root or self.cursor[v] < self.start[v + 1]:
                if self.cursor[v] == self.start[v + 1]:
                    arc = &arcs[parent_arc[v]]
                    v = arc.tail
                    self._pass_up(arc)
                    continue
                w = self.neighbor[self.cursor[v]]
                self.cursor[v] += 1
                if height[w] != NONE and height[w] >= height[v] - 1:  # The parent, or below v.
                    continue
                arc = &arcs[count]
                arc.tail, arc.head, arc.reference = v, w, NONE
                arc.low = arc.second_low = height[v]
                if height[w] == NONE:
                    height[w], parent_arc[w] = height[v] + 1, count
                    v = w
                else:
                    arc.low = height[w]
                    self._pass_up(arc)
                count += 1
        return 0

    cdef inline void _pass_up(self, Arc* arc) noexcept nogil:
        """Take a finished arc's low points into those of the tree arc above it."""
        arc.chordal = arc.second_low < self.height[arc.tail]
        if self.parent_arc[arc.tail] == NONE:
            return
        cdef Arc* above = &self.arcs[self.parent_arc[arc.tail]]
        above.second_low = min(above.second_low, arc.second_low)
        if arc.low != above.low:
            above.second_low = min(above.second_low, max(arc.low, above.low))
            above.low = min(arc.low, above.low)

    cdef int _sort_by_nesting(self) except -1 nogil:
        """List each node's outgoing arcs by nesting depth, which is negative for flipped ones."""
        cdef node_t deepest = 0, v
        cdef arc_t a, i
        cdef arc_t* depth = <arc_t*>self.arena.empty(self.m, sizeof(arc_t))
        for a in range(self.m):
            depth[a] = 2 * self.arcs[a].low + self.arcs[a].chordal
            deepest = max(deepest, depth[a])
        cdef arc_t* bucket = <arc_t*>self.arena.zeros(2 * deepest + 3, sizeof(arc_t))
        cdef arc_t* by_depth = self.neighbor  # The rows of neighbors are no longer needed.
        self.outgoing = self.neighbor + self.m
        memset(self.start, 0, (self.n + 2) * sizeof(arc_t))
        for a in range(self.m):
            depth[a] = deepest - depth[a] if self.arcs[a].flipped else deepest + depth[a]
            count_key(bucket, depth[a])
            count_key(self.start, self.arcs[a].tail)
        sum_counts(bucket, 2 * deepest + 1)
        sum_counts(self.start, self.n)
        for a in range(self.m):
            by_depth[next_index(bucket, depth[a])] = a
        for i in range(self.m):
            v = self.arcs[by_depth[i]].tail
            self.outgoing[next_index(self.start, v)] = by_depth[i]
        return 0

    cdef int _test(self) except -1 nogil:
        cdef Arc* arcs = self.arcs
        cdef node_t root, v
        cdef arc_t a
        cdef int64_t steps = 0
        self.conflicts = <Conflict*>self.arena.empty(self.m, sizeof(Conflict))
        self._rewind()
        for root in range(self.n):
            if self.height[root]:
                continue
            v = root
            while v != root or self.cursor[v] < self.start[v + 1]:
                poll_interrupt(&steps, 4)
                if self.cursor[v] == self.start[v + 1]:
                    a = self.parent_arc[v]
                    v = arcs[a].tail
                    self._leave(&arcs[a])
                else:
                    a = self.outgoing[self.cursor[v]]
                    arcs[a].bottom = self.conflict_count
                    if self.parent_arc[arcs[a].head] == a:
                        v = arcs[a].head
                        continue
                    arcs[a].lowest = a
                    self._push(Conflict(Interval(NONE, NONE), Interval(a, a)))
                if arcs[a].low < self.height[v]:
                    if self.cursor[v] == self.start[v]:
                        arcs[self.parent_arc[v]].lowest = arcs[a].lowest
                    elif not self._constrain(&arcs[a], &arcs[self.parent_arc[v]]):
                        return False
                self.cursor[v] += 1
        return True

    cdef inline void _push(self, Conflict conflict) noexcept nogil:
        self.conflicts[self.conflict_count] = conflict
        self.conflict_count += 1

    cdef inline bint _returns_above(self, Interval* interval, Arc* arc) noexcept nogil:
        return interval.high != NONE and self.arcs[interval.high].low > arc.low

    cdef inline void _extend(self, Interval* interval, Interval lower) noexcept nogil:
        if interval.low == NONE:
            interval.high = lower.high
        else:
            self.arcs[interval.low].reference = lower.high
        if lower.low != NONE:
            interval.low = lower.low

    cdef bint _constrain(self, Arc* arc, Arc* above) noexcept nogil:
        """Put an arc's back arcs on one side, and those that they would cross on the other."""
        cdef Conflict merged = Conflict(Interval(NONE, NONE), Interval(NONE, NONE))
        cdef Conflict* top
        cdef Interval own
        while self.conflict_count > arc.bottom:
            self.conflict_count -= 1
            top = &self.conflicts[self.conflict_count]
            if top.left.low != NONE and top.right.low != NONE:
                return False
            own = top.right if top.left.low == NONE else top.left
            if self.arcs[own.low].low > above.low:
                self._extend(&merged.right, own)
            else:
                self.arcs[own.low].reference = above.lowest
        while self.conflict_count:
            top = &self.conflicts[self.conflict_count - 1]
            if self._returns_above(&top.right, arc):
                if self._returns_above(&top.left, arc):
                    return False
                top.left, top.right = top.right, top.left
            elif not self._returns_above(&top.left, arc):
                break
            self._extend(&merged.right, top.right)
            self._extend(&merged.left, top.left)
            self.conflict_count -= 1
        if merged.left.low != NONE or merged.right.low != NONE:
            self._push(merged)
        return True

    cdef inline bint _ends_at(self, Interval* interval, node_t v) noexcept nogil:
        """Whether none of the interval's back arcs returns beyond v."""
        return interval.low == NONE or self.arcs[interval.low].head == v

    cdef inline void _trim(self, Interval* interval, Interval* opposite, node_t v) noexcept nogil:
        while interval.high != NONE and self.arcs[interval.high].head == v:
            interval.high = self.arcs[interval.high].reference
        if interval.high == NONE and interval.low != NONE:
            self.arcs[interval.low].reference = opposite.low
            self.arcs[interval.low].flipped = True
            interval.low = NONE

    cdef void _leave(self, Arc* arc) noexcept nogil:
        """Drop the back arcs that end at a tree arc's tail. It sides with the highest one left."""
        cdef Conflict* top
        cdef node_t v = arc.tail
        cdef arc_t right
        while self.conflict_count:
            top = &self.conflicts[self.conflict_count - 1]
            if self._ends_at(&top.left, v) and self._ends_at(&top.right, v):
                if top.left.low != NONE:
                    self.arcs[top.left.low].flipped = True
                self.conflict_count -= 1
                continue
            self._trim(&top.left, &top.right, v)
            self._trim(&top.right, &top.left, v)
            if arc.low < self.height[v]:
                arc.reference = right = top.right.high
                if right == NONE or self._returns_above(&top.left, &self.arcs[right]):
                    arc.reference = top.left.high
            return

    cdef void _settle_sides(self) noexcept nogil:
        """Make each `flipped` absolute, by following the references."""
        cdef Arc* arcs = self.arcs
        cdef arc_t* chain = self.neighbor
        cdef arc_t first, a, count
        for first in range(self.m):
            a, count = first, 0
            while arcs[a].reference != NONE:
                chain[count] = a
                count += 1
                a = arcs[a].reference
            while count:
                count -= 1
                a = chain[count]
                arcs[a].flipped ^= arcs[arcs[a].reference].flipped
                arcs[a].reference = NONE

    cdef arc_t _insert(self, node_t v, node_t w, arc_t beside, bint before) noexcept nogil:
        """Add the half-edge from v to w, just before or after another in clockwise order.

        A row of networkx's embedding ends with its leftmost half-edge. The others stand in the
        order in which they became other than that, which `settled` records.
        """
        cdef HalfEdge* halves = self.halves
        cdef arc_t h = self.half_count, previous
        self.half_count += 1
        if beside == NONE:
            halves[h], self.leftmost[v] = HalfEdge(v, w, h, h), h
            return h
        previous = halves[beside].counterclockwise if before else beside
        halves[h] = HalfEdge(v, w, halves[previous].clockwise, previous)
        halves[halves[h].clockwise].counterclockwise = h
        halves[previous].clockwise = h
        self.settled[self.settled_count] = h
        if before and beside == self.leftmost[v]:
            self.settled[self.settled_count], self.leftmost[v] = beside, h
        self.settled_count += 1
        return h

    cdef int _embed(self) except -1 nogil:
        cdef arc_t* left = filled(self.arena, self.n)
        cdef arc_t* right = filled(self.arena, self.n)
        cdef node_t root, v, w
        cdef arc_t a, i
        self.halves = <HalfEdge*>self.arena.empty(2 * self.m, sizeof(HalfEdge))
        self.settled = filled(self.arena, 2 * self.m)
        self.leftmost = filled(self.arena, self.n)
        self._settle_sides()
        self._sort_by_nesting()
        for v in range(self.n):  # Half-edge i is thus that of outgoing[i].
            a = NONE
            for i in range(self.start[v], self.start[v + 1]):
                a = self._insert(v, self.arcs[self.outgoing[i]].head, a, False)
        self._rewind()
        for root in range(self.n):
            if self.height[root]:
                continue
            v = root
            while v != root or self.cursor[v] < self.start[v + 1]:
                i = self.cursor[v]
                if i == self.start[v + 1]:
                    v = self.arcs[self.parent_arc[v]].tail
                    continue
                self.cursor[v] += 1
                a = self.outgoing[i]
                w = self.arcs[a].head
                if self.parent_arc[w] == a:
                    self._insert(w, v, self.leftmost[w], True)
                    left[v] = right[v] = i
                    v = w
                elif self.arcs[a].flipped:
                    left[w] = self._insert(w, v, left[w], True)
                else:
                    self._insert(w, v, right[w], False)
        for v in range(self.n):
            if self.leftmost[v] != NONE:
                self.settled[self.settled_count] = self.leftmost[v]
                self.settled_count += 1
        return 0

    def fill_embedding(self, list nodes, list successors, list predecessors):
        """Write a planar graph's half-edges to each node's two empty rows. Call it only once."""
        cdef list records = []
        cdef HalfEdge* half
        cdef int64_t steps = 0
        cdef arc_t h
        self._embed()
        memset(self.cursor, 0, self.n * sizeof(arc_t))
        for h in range(self.half_count):
            poll_interrupt(&steps, 20)
            half = &self.halves[h]
            after = nodes[self.halves[half.clockwise].head]
            before = nodes[self.halves[half.counterclockwise].head]
            if self.cursor[half.tail]:
                record = {"cw": after, "ccw": before}
            else:  # networkx has the keys of a node's first half-edge in this order.
                record = {"ccw": before, "cw": after}
            self.cursor[half.tail] = True
            predecessors[half.head][nodes[half.tail]] = record
            records.append(record)
        for h in range(self.half_count):
            poll_interrupt(&steps, 10)
            half = &self.halves[self.settled[h]]
            successors[half.tail][nodes[half.head]] = records[self.settled[h]]
