"""The number of disjoint paths between nodes (Menger, 1927), as a flow of unit capacities.

One residual network serves all pairs, since a count undoes the arcs that it turned. Paths are found
in phases. A phase grows a search tree from each end, and sends a unit wherever the trees meet,
which uses up one branch of each. So k paths take O(k m) time at worst, and mostly far less, as the
trees stay small.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t

from _nx_spatial.base.arena cimport Arena, with_capacity
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.counting_sort cimport count_key, next_index, sum_counts
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView

from numpy import empty, int32


cdef struct Visit:
    int64_t tree    # The stamp of the last tree that reached the node.
    int64_t used    # The same, if the node heads a branch that has carried a unit.
    arc_t via       # The arc in its parent's row that leads here, or -1 at the root.
    node_t branch   # Its ancestor that is a child of the root.
    node_t after    # The last source of `least_apart` that has an arc to it, plus one.

cdef struct Tree:
    int64_t stamp
    int64_t scanned
    node_t* queue
    node_t head
    node_t tail
    uint8_t follows  # It follows the arcs whose `free` is this: 1 forward, 0 backward.


@cython.final
cdef class DisjointPaths:
    """Counts the paths that share no arc or, if `split`, no inner node.

    A split node v is an entrance 2 v and an exit 2 v + 1, which one arc joins.
    """

    cdef Arena arena
    cdef bint split
    cdef arc_t* start
    cdef node_t* target
    cdef arc_t* reverse
    cdef uint8_t* free  # Of an arc and its reverse, exactly one is free.
    cdef Visit* visits
    cdef Tree forward, backward
    cdef arc_t* turned
    cdef Py_ssize_t turned_count, turned_capacity
    cdef int64_t steps

    def __cinit__(self, Csr csr not None, bint split):
        cdef CsrView g = csr.rows
        cdef node_t n = g.n << split, u, v
        cdef Py_ssize_t arcs = 2 * (csr.arcs + (g.n if split else 0))
        self.arena, self.split = Arena(), split
        self.start = <arc_t*>self.arena.zeros(n + 2, sizeof(arc_t))
        self.target = <node_t*>self.arena.empty(arcs, sizeof(node_t))
        self.reverse = <arc_t*>self.arena.empty(arcs, sizeof(arc_t))
        self.free = <uint8_t*>self.arena.empty(arcs, sizeof(uint8_t))
        self.visits = <Visit*>self.arena.zeros(n, sizeof(Visit))
        self.forward.queue = <node_t*>self.arena.empty(n, sizeof(node_t))
        self.backward.queue = <node_t*>self.arena.empty(n, sizeof(node_t))
        self.forward.follows, self.backward.follows = 1, 0
        for u in range(g.n):
            if split:
                count_key(self.start, 2 * u)
                count_key(self.start, 2 * u + 1)
            for v in g.target[g.start[u]:g.start[u + 1]]:
                count_key(self.start, self.exit_of(u))
                count_key(self.start, v << split)
        sum_counts(self.start, n)
        for u in range(g.n):
            if split:
                self.add_arc(2 * u, 2 * u + 1)
            for v in g.target[g.start[u]:g.start[u + 1]]:
                self.add_arc(self.exit_of(u), v << split)

    cdef inline node_t exit_of(self, node_t v) noexcept nogil:
        return (v << self.split) + self.split

    cdef void add_arc(self, node_t tail, node_t head) noexcept nogil:
        cdef arc_t arc = next_index(self.start, tail), back = next_index(self.start, head)
        self.target[arc], self.reverse[arc], self.free[arc] = head, back, 1
        self.target[back], self.reverse[back], self.free[back] = tail, arc, 0

    cdef inline void turn(self, arc_t arc) noexcept nogil:
        self.free[arc] ^= 1
        self.free[self.reverse[arc]] ^= 1

    cdef int send(self, node_t v, arc_t arc) except -1 nogil:
        """Turn `arc` of v's row, unless it is -1, and all arcs from v up to its root."""
        if arc < 0:
            arc = self.visits[v].via
        if self.visits[v].via >= 0:
            self.visits[self.visits[v].branch].used = self.visits[v].tree
        while arc >= 0:
            if self.turned_count == self.turned_capacity:
                self.turned = <arc_t*>with_capacity(
                    self.arena, self.turned, self.turned_count, &self.turned_capacity,
                    self.turned_count + 1, sizeof(arc_t),
                )
            self.turned[self.turned_count] = arc
            self.turned_count += 1
            self.turn(arc)
            arc = self.visits[self.target[self.reverse[arc]]].via
        return 0

    cdef inline bint is_used(self, node_t v) noexcept nogil:
        return self.visits[self.visits[v].branch].used == self.visits[v].tree

    cdef void plant(self, Tree* tree, node_t root, int64_t stamp) noexcept nogil:
        tree.stamp, tree.scanned, tree.head, tree.tail = stamp, 0, 0, 1
        if root >= 0:
            tree.queue[0] = root
            self.visits[root].tree, self.visits[root].via = stamp, -1
            self.visits[root].branch = root

    cdef int32_t grow(
        self, Tree* tree, int64_t other, const int32_t* rank, int32_t before
    ) except -1 nogil:
        """Scan the tree's next node, and return the units sent.

        They go to the tree stamped `other`, or to entrances whose `rank` is less than `before`.
        """
        cdef node_t u = tree.queue[tree.head], v
        cdef bint at_root = tree.head == 0
        cdef int32_t sent = 0
        cdef arc_t arc
        cdef Visit* visit
        tree.head += 1
        if self.is_used(u):
            return 0
        tree.scanned += self.start[u + 1] - self.start[u]
        for arc in range(self.start[u], self.start[u + 1]):
            if self.free[arc] != tree.follows:
                continue
            v = self.target[arc]
            visit = &self.visits[v]
            if visit.tree == tree.stamp:
                continue
            if visit.tree == other:
                if self.is_used(v):
                    continue
                self.send(v, -1)
            elif rank == NULL or v & self.split or rank[v >> self.split] >= before:
                visit.tree, visit.via = tree.stamp, arc
                visit.branch = v if at_root else self.visits[u].branch
                tree.queue[tree.tail] = v
                tree.tail += 1
                continue
            self.send(u, arc)
            sent += 1
            if not at_root:
                break
        return sent

    cdef int32_t degree(self, node_t v, uint8_t follows) noexcept nogil:
        cdef int32_t count = 0
        cdef arc_t arc
        for arc in range(self.start[v], self.start[v + 1]):
            count += self.free[arc] == follows
        return count

    cdef int32_t count(
        self, node_t source, node_t sink, int32_t most, const int32_t* rank
    ) except -1 nogil:
        """The paths to `sink`, up to `most`: from `source`, or from all nodes of lesser `rank`."""
        cdef Tree* forward = &self.forward
        cdef Tree* backward = &self.backward
        cdef int32_t found = 0, earlier = -1, before = rank[sink] if rank else 0
        cdef arc_t arc
        for arc in self.turned[:self.turned_count]:
            self.turn(arc)
        self.turned_count = 0
        sink <<= self.split
        most = min(most, self.degree(sink, 0))
        if rank == NULL:
            source = self.exit_of(source)
            most = min(most, self.degree(source, 1))
        while earlier < found < most:
            earlier = found
            self.plant(forward, source, backward.stamp + 1)
            self.plant(backward, sink, forward.stamp + 1)
            while found < most and forward.head < forward.tail and backward.head < backward.tail:
                if rank == NULL and forward.scanned <= backward.scanned:
                    found += self.grow(forward, backward.stamp, NULL, 0)
                else:
                    found += self.grow(backward, forward.stamp, rank, before)
            poll_interrupt(&self.steps, 8 + forward.scanned + backward.scanned)
        return min(found, most)

    def from_source(self, node_t source, sinks, int32_t most):
        """The number of paths to each of `sinks`, up to `most`."""
        cdef Py_ssize_t i, size = len(sinks)
        cdef const node_t* sink = <const node_t*>data_of(sinks)
        result = empty(size, int32)
        cdef int32_t* counts = <int32_t*>data_of(result)
        with nogil:
            for i in range(size):
                counts[i] = self.count(source, sink[i], most, NULL)
        return result

    def least_apart(self, node_t source, sinks, int32_t most):
        """The fewest paths, up to `most`, to one of the `sinks` that the source has no arc to.

        The nodes must be split.
        """
        cdef Py_ssize_t size = len(sinks)
        cdef const node_t* sink = <const node_t*>data_of(sinks)
        cdef node_t v, tail = self.exit_of(source)
        with nogil:
            # The row of an exit begins with the reverse of the arc from its entrance.
            for v in self.target[self.start[tail] + 1:self.start[tail + 1]]:
                self.visits[v].after = source + 1
            for v in sink[:size]:
                if self.visits[2 * v].after != source + 1:
                    most = self.count(source, v, most, NULL)
        return most

    def between(self, node_t source, node_t sink, int32_t most):
        """The number of paths between two nodes, up to `most`."""
        return self.count(source, sink, most, NULL)

    def fan(self, ranks, node_t sink, int32_t most):
        """The number of paths, up to `most`, that lead to a node from those of lesser rank."""
        return self.count(-1, sink, most, <const int32_t*>data_of(ranks))

    def least_fan(self, ranks, int32_t first, int32_t most):
        """The fewest paths, up to `most`, that lead to a node from those of lesser rank.

        Only nodes from the rank `first` on are tried, and a node whose rank is the number of nodes
        is left out. If `split`, the paths have distinct starts.
        """
        cdef node_t v, n = len(ranks)
        cdef const int32_t* rank = <const int32_t*>data_of(ranks)
        with nogil:
            for v in range(n):
                if first <= rank[v] < n:
                    most = self.count(-1, v, most, rank)
        return most
