"""Connected, strong and biconnected components, one at a time and in networkx's order.

Connected components come from breadth-first search, and the others from Tarjan's "Depth-first
search and linear graph algorithms" (1972), all in O(n + m) time. Each search runs on a `Traversal`
and can be resumed, so one loop serves lazy results on dicts and labels on arrays. A node's number
is its discovery time.
"""

from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.typedefs cimport MAX_INDEX, node_t
from _nx_spatial.graph.csr cimport Csr
from _nx_spatial.structure.traversal cimport (
    END, RowCursor, Traversal, last_neighbor, next_neighbor
)

from numpy import empty, int32


cdef class ComponentSearch:
    """Finds the components of a traversal. The last one found has `size` members."""

    cdef readonly Traversal traversal
    cdef node_t size

    def __init__(self, Traversal traversal not None):
        self.traversal = traversal

    cpdef node_t advance(self) except -1:
        """Find the next component and return its size, or 0 if there is none."""
        raise NotImplementedError

    cdef node_t member(self, node_t i) noexcept:
        return self.traversal.count - self.size + i

    cdef inline object node(self, node_t v):
        return <object>self.traversal.label[v]

    def members(self):
        """The nodes of the last component, on dicts. The graph may be edited after this."""
        cdef node_t i
        self.traversal.allow_for_edits()
        return {self.node(self.member(i)) for i in range(self.size)}

    def count(self):
        """How many components are left."""
        cdef node_t count = 0
        while self.advance():
            count += 1
        return count


cdef class Connected(ComponentSearch):
    """What each root reaches. A search also ends if it has exactly `enough` nodes after a row."""

    cdef node_t enough
    cdef readonly bint reached_earlier  # An edit has linked this component to an earlier one.

    def __init__(self, Traversal traversal not None, node_t enough=0):
        self.traversal, self.enough = traversal, enough

    cpdef node_t advance(self) except -1:
        cdef Traversal traversal = self.traversal
        cdef node_t root = traversal.next_root(), v = root, u
        cdef RowCursor cursor
        cdef int side
        if root == END:
            return 0
        while v < traversal.count:
            for side in range(traversal.side_count):
                traversal.open(v, side, &cursor, False)
                u = next_neighbor(traversal, &cursor)
                while u != END:
                    self.reached_earlier |= u < root
                    u = next_neighbor(traversal, &cursor)
            if traversal.count == traversal.n or traversal.count == self.enough:
                break
            v += 1
        self.size = traversal.count - root
        return self.size

    def earlier(self):
        """The nodes of the components before the last, and the last one's root."""
        cdef node_t v, root = self.member(0)
        return {self.node(v) for v in range(root)}, self.node(root)


cdef struct DfsState:
    RowCursor cursor
    node_t parent
    node_t low  # the earliest node known to be reachable from here
    bint reported


cdef class DepthFirst(ComponentSearch):
    """A depth-first search whose current node is `at`. `stack` holds the unassigned nodes."""

    cdef DfsState* visits
    cdef node_t* stack
    cdef Py_ssize_t capacity
    cdef node_t at, root, height
    cdef bint shortcut  # The search may end before it has seen every arc.

    def __cinit__(self):
        self.at = END

    cdef int descend(self, node_t v) except -1:
        cdef Traversal traversal = self.traversal
        cdef Py_ssize_t size = traversal.n
        if v >= self.capacity:
            self.capacity = size = size if traversal.arcs is None else min(size, 8 * v + 64)
            self.visits = <DfsState*>traversal.arena.grown(self.visits, v, size, sizeof(DfsState))
            self.stack = <node_t*>traversal.arena.grown(self.stack, v, size, sizeof(node_t))
        traversal.open(v, False, &self.visits[v].cursor, self.shortcut)
        self.visits[v].parent, self.visits[v].low = self.at, v
        self.visits[v].reported = False
        self.at = v
        return 0

    cdef int resume(self) except -1:
        """Start from a new root if the last tree is done. Returns whether any node is left."""
        if self.at == END:
            self.root = self.traversal.next_root()
            if self.root == END:
                return False
            self.descend(self.root)
        return True

    cdef inline void push(self, node_t v) noexcept:
        self.stack[self.height] = v
        self.height += 1

    cdef node_t member(self, node_t i) noexcept:
        return self.stack[self.height + i]


cdef inline void reverse(node_t* nodes, node_t count) noexcept:
    cdef node_t i
    for i in range(count // 2):
        nodes[i], nodes[count - 1 - i] = nodes[count - 1 - i], nodes[i]


cdef class StronglyConnected(DepthFirst):
    """Strong components.

    With `shortcut`, the search ends once all remaining nodes are known to form one component, which
    changes that component's order.
    """

    def __init__(self, Traversal traversal not None, bint shortcut):
        self.traversal, self.shortcut = traversal, shortcut

    cpdef node_t advance(self) except -1:
        cdef Traversal traversal = self.traversal
        cdef node_t v, u, fresh, top
        cdef DfsState* visit
        while self.resume():
            v, fresh = self.at, traversal.count
            visit = &self.visits[v]
            u = next_neighbor(traversal, &visit.cursor)
            while u != END and u != fresh:
                if self.visits[u].low < visit.low:
                    visit.low = self.visits[u].low
                    if self.shortcut and visit.low == self.root and fresh == traversal.n:
                        return self.all_left()
                u = next_neighbor(traversal, &visit.cursor)
            if u == fresh:
                self.descend(u)
                continue
            self.at = visit.parent
            self.push(v)
            if visit.low < v:
                self.visits[self.at].low = min(self.visits[self.at].low, visit.low)
                continue
            top = self.height
            while self.height and self.stack[self.height - 1] >= v:
                self.height -= 1
                self.visits[self.stack[self.height]].low = MAX_INDEX
            self.size = top - self.height
            reverse(self.stack + self.height, self.size)
            return self.size
        return 0

    cdef node_t all_left(self) noexcept:
        cdef node_t finished = self.height
        while self.at != END:
            self.push(self.at)
            self.at = self.visits[self.at].parent
        reverse(self.stack + finished, self.height - finished)
        self.size, self.height = self.height, 0
        return self.size


cdef class Biconnected(DepthFirst):
    """Biconnected components. The first member of each is a cut vertex or the root."""

    cdef node_t cut_vertex
    cdef node_t branches  # the number of components that contain the root
    cdef list edge_stack  # the edges not yet assigned, if they are wanted

    def __init__(self, Traversal traversal not None, bint with_edges=False):
        self.traversal, self.edge_stack = traversal, [] if with_edges else None

    cpdef node_t advance(self) except -1:
        while self.resume():
            if self.next_block():
                return self.size
        return 0

    cdef node_t next_block(self) except -1:
        """As `advance`, but only under the present root."""
        cdef Traversal traversal = self.traversal
        cdef node_t v, u, fresh, top
        cdef DfsState* visit
        while self.at != END:
            v, fresh = self.at, traversal.count
            visit = &self.visits[v]
            u = next_neighbor(traversal, &visit.cursor)
            while u != END:
                if u == fresh or (u <= v and u != visit.parent and v != self.root):
                    if self.edge_stack is not None:
                        head = last_neighbor(traversal, &visit.cursor)
                        self.edge_stack.append((self.node(v), head))
                    if u == fresh:
                        break
                    visit.low = min(visit.low, u)
                u = next_neighbor(traversal, &visit.cursor)
            if u == fresh:
                self.descend(u)
                self.push(u)
                continue
            self.at = visit.parent
            if self.at == END:
                continue
            if visit.low < self.at:
                self.visits[self.at].low = min(self.visits[self.at].low, visit.low)
                continue
            top = self.height
            while self.height and self.stack[self.height - 1] >= v:
                self.height -= 1
            self.cut_vertex, self.size = self.at, top - self.height + 1
            return self.size
        return 0

    cdef node_t member(self, node_t i) noexcept:
        return self.stack[self.height + i - 1] if i else self.cut_vertex

    def edges(self):
        """The edges of the last component. To be called once for each."""
        self.traversal.allow_for_edits()
        cdef list stack = self.edge_stack
        cdef Py_ssize_t first = len(stack) - 1
        cut_vertex, child = self.node(self.cut_vertex), self.node(self.member(1))
        while not (stack[first][0] is cut_vertex and stack[first][1] is child):
            first -= 1
        edges = stack[first:]
        del stack[first:]
        return edges

    def next_cut_vertex(self):
        """A tuple of the next cut vertex, or an empty one. Use it instead of `advance`."""
        cdef node_t size
        if self.traversal.count:  # The caller has had an earlier one.
            self.traversal.allow_for_edits()
        while True:
            size = self.next_block()
            if size == 0:
                if self.branches > 1:
                    self.branches = 0
                    return (self.node(self.root),)
                self.branches = 0
                if not self.resume():
                    return ()
            elif self.cut_vertex == self.root:
                self.branches += 1
            elif not self.visits[self.cut_vertex].reported:
                self.visits[self.cut_vertex].reported = True
                return (self.node(self.cut_vertex),)


cdef tuple labels_of(ComponentSearch search):
    labels = empty(search.traversal.n, int32)
    cdef node_t* label = <node_t*>data_of(labels)
    cdef node_t count = 0, i
    while search.advance():
        for i in range(search.size):
            label[search.traversal.index[search.member(i)]] = count
        count += 1
    return count, labels


def connected_labels(Csr csr):
    """The number of components of a symmetric graph, and each node's, by their first nodes."""
    return labels_of(Connected(Traversal.of_arrays(csr)))


def weak_labels(Csr csr):
    """As `connected_labels`, for a graph whose directions are ignored."""
    return labels_of(Connected(Traversal.of_arrays(csr, csr.with_weight(None).transposed())))


def strong_labels(Csr csr):
    """The number of strong components, and each node's. No arc leads to a higher label."""
    return labels_of(StronglyConnected(Traversal.of_arrays(csr), True))


def bridge_ends(Csr csr):
    """The lower and the higher ends of a symmetric graph's bridges, in the order of the arcs."""
    cdef Biconnected blocks = Biconnected(Traversal.of_arrays(csr))
    cdef Traversal traversal = blocks.traversal
    # For the end that is further from the root, the other end plus one.
    cdef node_t* across = <node_t*>traversal.arena.zeros(traversal.n, sizeof(node_t))
    cdef node_t u, v
    cdef Py_ssize_t a
    while blocks.advance():
        if blocks.size == 2:
            across[traversal.index[blocks.member(1)]] = traversal.index[blocks.cut_vertex] + 1
    tails, heads = [], []
    for u in range(traversal.n):
        for a in range(csr.rows.start[u], csr.rows.start[u + 1]):
            v = csr.rows.target[a]
            if u < v and (across[u] == v + 1 or across[v] == u + 1):
                tails.append(u)
                heads.append(v)
    return tails, heads
