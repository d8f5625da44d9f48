# build: per-cpu
"""Routes in a contraction hierarchy, by hub labels on the top of its elimination tree.

A shortest path goes up from both ends to a common ancestor (Dibbelt, Strasser and Wagner, 2016).
Nodes with large subtrees store their upward distances to all ancestors, by depth, as in H2H (Ouyang
et al., 2018). A search therefore scans only the few arcs below those nodes, and then takes the
minimum of some labels in vector code: O(k h) time for k such nodes under h common ancestors.
"""

cimport cython

from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.hierarchy.halves cimport Halves
from _nx_spatial.hierarchy.pair_search cimport PairSearch, extend_route

from numpy import empty

LABEL_PADDING = PADDING

cdef enum:
    UP = 0
    DOWN = 1


@cython.final
cdef class Forest:
    """The elimination forest. Nodes with `labeled_from` or more in their subtree get a label."""

    def __init__(
        self, rank, const node_t[::1] parent, const int32_t[::1] depth, size, node_t labeled_from
    ):
        cdef node_t v, above, n = parent.shape[0]
        self.rank, self.size, self.arena = rank, size, Arena()
        self.tree = <TreeNode*>self.arena.empty(n, sizeof(TreeNode))
        cdef TreeNode* tree = self.tree
        with nogil:
            for v in range(n - 1, -1, -1):
                above = parent[v]
                tree[v].parent, tree[v].depth = above, depth[v]
                tree[v].path_top, tree[v].label = v, -1
                if above >= 0 and 2 * self.size[v] >= self.size[above]:
                    tree[v].path_top = tree[above].path_top
                if self.size[v] >= labeled_from:
                    tree[v].label = self.label_size // PADDING
                    self.label_size += padded(depth[v] + 1)
                self.height = max(self.height, depth[v] + 1 + PADDING)


@cython.final
cdef class Labels:
    """The upward arcs of one direction, with their lengths, and the labels that they give."""

    def __init__(self, Forest forest, Csr graph):
        self.forest, self.graph = forest, graph
        self.values = empty(forest.label_size + PADDING)
        cdef double* values = <double*>data_of(self.values)
        while <size_t>values % (PADDING * sizeof(double)):  # No vector straddles two cache lines.
            values += 1
        self.up.arcs, self.up.tree, self.up.labels = graph.rows, forest.tree, values
        cdef CsrView g = graph.rows
        cdef const TreeNode* tree = forest.tree
        cdef double* label
        cdef int64_t steps = 0
        cdef int32_t depth
        cdef node_t v, w
        cdef arc_t a
        with nogil:
            for v in range(g.n - 1, -1, -1):
                if tree[v].label < 0:
                    continue
                label = <double*>label_of(&self.up, v)
                for depth in range(padded(tree[v].depth + 1)):
                    label[depth] = INFINITY
                label[tree[v].depth] = 0
                for a in range(g.start[v], g.start[v + 1]):
                    w = g.target[a]
                    lower_to(label, label_of(&self.up, w), g.weight[a], tree[w].depth + 1)
                poll_interrupt(&steps, <int64_t>tree[v].depth * (1 + g.start[v + 1] - g.start[v]))


cdef inline int32_t common_ancestors(const TreeNode* tree, node_t u, node_t v) noexcept nogil:
    """How many ancestors two nodes share, found by way of the heavy paths in O(log n) time."""
    while tree[u].path_top != tree[v].path_top:
        if tree[u].path_top > tree[v].path_top:
            u, v = v, u
        u = tree[tree[u].path_top].parent
        if u < 0:
            return 0
    return tree[max(u, v)].depth + 1


@cython.final
cdef class LabelSearch(PairSearch):
    """One thread's searches of a hierarchy.

    Each argument but `nodes` is a pair, for the way up and the way down: the labels, each of their
    arcs' index among all arcs of the hierarchy, and the halves of all those.
    """

    cdef tuple arrays
    cdef Forest forest
    cdef Upward sides[2]
    cdef const arc_t* arc_index[2]
    cdef const Halves* halves[2]
    cdef Climb climbs[2]
    cdef double* lengths[2]
    cdef arc_t* hops           # The arcs from one end up to the meeting node.
    cdef arc_t* pending        # The second halves that are still to be unpacked.
    cdef double best

    def __init__(self, list nodes, labels, arc_index, halves):
        cdef Labels side
        cdef int k
        self._prepare(nodes)
        self.arrays = labels, arc_index, halves
        for k in range(2):
            side = labels[k]
            self.forest, self.sides[k] = side.forest, side.up
            self.arc_index[k] = <arc_t*>data_of(arc_index[k])
            self.halves[k] = <Halves*>data_of(halves[k])
            new_climb(&self.climbs[k], self.arena, self.forest.height)
            self.lengths[k] = <double*>self.arena.empty(self.forest.height, sizeof(double))
        self.hops = <arc_t*>self.arena.empty(self.forest.height, sizeof(arc_t))
        self.pending = <arc_t*>self.arena.empty(self.forest.height, sizeof(arc_t))

    cdef double _measure(self, node_t source, node_t target) except -1 nogil:
        cdef node_t u = self.forest.rank[source], v = self.forest.rank[target]
        cdef int32_t k, count = common_ancestors(self.forest.tree, u, v)
        cdef double* there = self.lengths[UP]
        cdef double* back = self.lengths[DOWN]
        cdef double[PADDING] least
        cdef vec bests = vfill(INFINITY)
        cdef int64_t scanned = climb_from(&self.climbs[UP], &self.sides[UP], u)
        scanned += climb_from(&self.climbs[DOWN], &self.sides[DOWN], v)
        finish_climb(&self.climbs[UP], &self.sides[UP], there, count)
        finish_climb(&self.climbs[DOWN], &self.sides[DOWN], back, count)
        for k in range(count, padded(count)):
            there[k] = INFINITY
        for k in range(padded(count) // WIDTH):
            bests = vmin(bests, vadd(vload(there + k * WIDTH), vload(back + k * WIDTH)))
        vstore(least, bests)
        self.best = least[0]
        for k in range(1, WIDTH):
            self.best = min(self.best, least[k])
        poll_interrupt(&self.steps, 100 + scanned + count)
        return self.best

    cdef int _trace(self, node_t source, node_t target) except -1 nogil:
        cdef int32_t k, count, meeting = 0
        while self.lengths[UP][meeting] + self.lengths[DOWN][meeting] != self.best:
            meeting += 1
        for k in range(self._list_hops(UP, meeting)):
            self._unpack(self.arc_index[UP][self.hops[k]], UP)
        count = self._list_hops(DOWN, meeting)
        for k in range(count - 1, -1, -1):
            self._unpack(self.arc_index[DOWN][self.hops[k]], DOWN)
        return 0

    cdef int32_t _list_hops(self, int side, int32_t meeting) noexcept nogil:
        """Put one end's upward path to the ancestor at this depth in `hops`, and count its arcs.

        Each step repeats the very sum that gave the length, so the two are equal to the bit.
        """
        cdef const Upward* up = &self.sides[side]
        cdef const Climb* climb = &self.climbs[side]
        cdef const TreeNode* tree = up.tree
        cdef double length = self.lengths[side][meeting]
        cdef int32_t k, count = 0
        cdef node_t v = -1, w
        cdef arc_t a
        for v in climb.reached[:climb.reached_count]:
            if tree[v].depth == meeting and climb.near[meeting] == length:
                break
            if tree[v].label >= 0 and _leads(up, v, climb.near[tree[v].depth], meeting, length):
                break
        w = v
        while w != climb.reached[0]:
            self.hops[count] = climb.last_arc[tree[w].depth]
            count += 1
            w = climb.previous[tree[w].depth]
        for k in range(count // 2):
            self.hops[k], self.hops[count - 1 - k] = self.hops[count - 1 - k], self.hops[k]
        while tree[v].depth != meeting:
            length, a = label_of(up, v)[meeting], up.arcs.start[v]
            while not _leads(up, up.arcs.target[a], up.arcs.weight[a], meeting, length):
                a += 1
            self.hops[count], v = a, up.arcs.target[a]
            count += 1
        return count

    cdef void _unpack(self, arc_t arc, int direction) noexcept nogil:
        """Extend the route along the arcs of the graph that an arc of the hierarchy stands for."""
        cdef arc_t* top = self.pending
        cdef bint undirected = self.halves[UP] == self.halves[DOWN]
        cdef Halves halves
        while True:
            halves = self.halves[direction][arc]
            if halves.down >= 0:
                if undirected and direction == DOWN:
                    halves.down, halves.up = halves.up, halves.down
                top[0] = halves.up
                top += 1
                arc, direction = halves.down, DOWN
                continue
            extend_route(self, halves.up if direction == UP else ~halves.down)
            if top == self.pending:
                return
            top -= 1
            arc, direction = top[0], UP


cdef inline bint _leads(
    const Upward* up, node_t v, double offset, int32_t depth, double length
) noexcept nogil:
    """Whether the labeled node v, `offset` away, lies on a path of this length to an ancestor."""
    return up.tree[v].depth >= depth and offset + label_of(up, v)[depth] == length
