"""Connected, strong and biconnected components, one at a time and in networkx's order.

Breadth-first search; Tarjan's "Depth-first search and linear graph algorithms" (1972). Each search
runs on a `Traversal` and can be resumed, so one loop serves lazy results on dicts and labels on arrays.
A walk numbers nodes as it meets them, so a node's number is its discovery time. Linear time.
"""

from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.typedefs cimport MAX_INDEX, node_t
from _nx_spatial.graph.csr cimport Csr
from _nx_spatial.structure.traversal cimport END, Cursor, Traversal, last_neighbor, next_neighbor

from numpy import empty, int32


cdef class Search:
    """Finds the components of a walk. The last one found is `size` nodes, in networkx's order."""

    cdef readonly Traversal walk
    cdef node_t size

    def __init__(self, Traversal walk not None):
        self.walk = walk

    cpdef node_t advance(self) except -1:
        """Find the next component and return its size, or 0 if there is none."""
        raise NotImplementedError

    cdef node_t member(self, node_t i) noexcept:
        return self.walk.count - self.size + i

    cdef inline object node(self, node_t v):
        return <object>self.walk.label[v]

    def members(self):
        """The nodes of the last component. For a walk on dicts."""
        cdef node_t i
        return {self.node(self.member(i)) for i in range(self.size)}

    def count(self):
        """How many components are left."""
        cdef node_t count = 0
        while self.advance():
            count += 1
        return count


cdef class Connected(Search):
    """What each root reaches. A search also ends where a row leaves it with just `enough` nodes."""

    cdef node_t enough
    cdef readonly bint strayed  # An edge led to an earlier component, so the graph was edited.

    def __init__(self, Traversal walk not None, node_t enough=0):
        self.walk, self.enough = walk, enough

    cpdef node_t advance(self) except -1:
        cdef Traversal walk = self.walk
        cdef node_t root = walk.next_root(), v = root, u
        cdef Cursor cursor
        cdef int side
        if root == END:
            return 0
        while v < walk.count:
            for side in range(walk.side_count):
                walk.open(v, side, &cursor, False)
                u = next_neighbor(walk, &cursor)
                while u != END:
                    self.strayed |= u < root
                    u = next_neighbor(walk, &cursor)
            if walk.count == walk.n or walk.count == self.enough:
                break
            v += 1
        self.size = walk.count - root
        return self.size

    def earlier(self):
        """The nodes of the components before the last, and the last one's root."""
        cdef node_t v, root = self.member(0)
        return {self.node(v) for v in range(root)}, self.node(root)


cdef struct Visit:
    Cursor cursor
    node_t parent
    node_t low  # the earliest node known to be reachable from here
    bint reported


cdef class DepthFirst(Search):
    """The state of a search that stands at node `at`; `stack` holds nodes not yet assigned."""

    cdef Visit* visits
    cdef node_t* stack
    cdef Py_ssize_t capacity
    cdef node_t at, root, height
    cdef bint shortcut  # The search may end before it has seen every arc.

    def __cinit__(self):
        self.at = END

    cdef int descend(self, node_t v) except -1:
        cdef Traversal walk = self.walk
        if v >= self.capacity:
            self.capacity = walk.n if walk.arcs is None else min(walk.n, 8 * self.capacity + 64)
            self.visits = <Visit*>walk.arena.grown(self.visits, v, self.capacity, sizeof(Visit))
            self.stack = <node_t*>walk.arena.grown(self.stack, v, self.capacity, sizeof(node_t))
        walk.open(v, False, &self.visits[v].cursor, self.shortcut)
        self.visits[v].parent, self.visits[v].low = self.at, v
        self.visits[v].reported = False
        self.at = v
        return 0

    cdef int resume(self) except -1:
        """Whether there is a node to stand at, starting from a new root if need be."""
        if self.at == END:
            self.root = self.walk.next_root()
            if self.root == END:
                return False
            self.descend(self.root)
        return True

    cdef inline void push(self, node_t v) noexcept:
        self.stack[self.height] = v
        self.height += 1

    cdef node_t member(self, node_t i) noexcept:
        return self.stack[self.height + i]


cdef inline void flip(node_t* nodes, node_t count) noexcept:
    cdef node_t i
    for i in range(count // 2):
        nodes[i], nodes[count - 1 - i] = nodes[count - 1 - i], nodes[i]


cdef class Strong(DepthFirst):
    """Strong components. With `shortcut`, the search ends on finding that all nodes left are in
    one, which changes that component's order.
    """

    def __init__(self, Traversal walk not None, bint shortcut):
        self.walk, self.shortcut = walk, shortcut

    cpdef node_t advance(self) except -1:
        cdef Traversal walk = self.walk
        cdef node_t v, u, fresh, top
        cdef Visit* visit
        while self.resume():
            v, fresh = self.at, walk.count
            visit = &self.visits[v]
            u = next_neighbor(walk, &visit.cursor)
            while u != END and u != fresh:
                if self.visits[u].low < visit.low:
                    visit.low = self.visits[u].low
                    if self.shortcut and visit.low == self.root and fresh == walk.n:
                        return self.all_left()
                u = next_neighbor(walk, &visit.cursor)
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
            flip(self.stack + self.height, self.size)
            return self.size
        return 0

    cdef node_t all_left(self) noexcept:
        cdef node_t finished = self.height
        while self.at != END:
            self.push(self.at)
            self.at = self.visits[self.at].parent
        flip(self.stack + finished, self.height - finished)
        self.size, self.height = self.height, 0
        return self.size


cdef class Blocks(DepthFirst):
    """Biconnected components. Each hangs from its first node, its joint."""

    cdef node_t joint
    cdef node_t branches  # how many hang from the root
    cdef list trail  # the edges not yet assigned, if they are wanted

    def __init__(self, Traversal walk not None, bint with_edges=False):
        self.walk, self.trail = walk, [] if with_edges else None

    cpdef node_t advance(self) except -1:
        while self.resume():
            if self.next_block():
                return self.size
        return 0

    cdef node_t next_block(self) except -1:
        """As `advance`, but only under the present root."""
        cdef Traversal walk = self.walk
        cdef node_t v, u, fresh, top
        cdef Visit* visit
        while self.at != END:
            v, fresh = self.at, walk.count
            visit = &self.visits[v]
            u = next_neighbor(walk, &visit.cursor)
            while u != END:
                if u == fresh or (u <= v and u != visit.parent and v != self.root):
                    if self.trail is not None:
                        self.trail.append((self.node(v), last_neighbor(walk, &visit.cursor)))
                    if u == fresh:
                        break
                    visit.low = min(visit.low, u)
                u = next_neighbor(walk, &visit.cursor)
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
            self.joint, self.size = self.at, top - self.height + 1
            return self.size
        return 0

    cdef node_t member(self, node_t i) noexcept:
        return self.stack[self.height + i - 1] if i else self.joint

    def edges(self):
        """The edges of the last component. To be called once for each."""
        cdef Py_ssize_t first = len(self.trail) - 1
        joint, child = self.node(self.joint), self.node(self.member(1))
        while not (self.trail[first][0] is joint and self.trail[first][1] is child):
            first -= 1
        edges = self.trail[first:]
        del self.trail[first:]
        return edges

    def next_cut_node(self):
        """A tuple of the next articulation point, or an empty one. Use it in place of `advance`."""
        cdef node_t size
        while True:
            size = self.next_block()
            if size == 0:
                if self.branches > 1:
                    self.branches = 0
                    return (self.node(self.root),)
                self.branches = 0
                if not self.resume():
                    return ()
            elif self.joint == self.root:
                self.branches += 1
            elif not self.visits[self.joint].reported:
                self.visits[self.joint].reported = True
                return (self.node(self.joint),)


cdef tuple labelled(Search search):
    labels = empty(search.walk.n, int32)
    cdef node_t* label = <node_t*>data_of(labels)
    cdef node_t count = 0, i
    while search.advance():
        for i in range(search.size):
            label[search.walk.place[search.member(i)]] = count
        count += 1
    return count, labels


def connected_labels(Csr csr):
    """The number of components of a symmetric graph, and each node's, by their first nodes."""
    return labelled(Connected(Traversal.of_arrays(csr)))


def weak_labels(Csr csr):
    """As `connected_labels`, for a graph whose directions are ignored."""
    return labelled(Connected(Traversal.of_arrays(csr, csr.with_weight(None).transposed())))


def strong_labels(Csr csr):
    """The number of strong components, and each node's. No arc leads to a higher label."""
    return labelled(Strong(Traversal.of_arrays(csr), True))


def bridge_ends(Csr csr):
    """The lower and the higher ends of a symmetric graph's bridges, in the order of the arcs."""
    cdef Blocks blocks = Blocks(Traversal.of_arrays(csr))
    cdef Traversal walk = blocks.walk
    # For the end that is further from the root, the other end plus one.
    cdef node_t* across = <node_t*>walk.arena.zeros(walk.n, sizeof(node_t))
    cdef node_t u, v
    cdef Py_ssize_t a
    while blocks.advance():
        if blocks.size == 2:
            across[walk.place[blocks.member(1)]] = walk.place[blocks.joint] + 1
    tails, heads = [], []
    for u in range(walk.n):
        for a in range(csr.rows.start[u], csr.rows.start[u + 1]):
            v = csr.rows.target[a]
            if u < v and (across[u] == v + 1 or across[v] == u + 1):
                tails.append(u)
                heads.append(v)
    return tails, heads
