"""An undirected graph cut apart at its cut nodes, so that each block can be searched alone.

Every path between two blocks passes the same cut nodes. So each block gets its own copy of them,
which sends and receives for all that lies behind it (Sariyuce et al., BADIOS). Searches then never
leave their block, and a tree takes linear time. Blocks come from one depth-first search, in linear
time.
"""

cimport cython
from libc.stdint cimport int32_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView

from numpy import empty, int32, zeros


cdef struct Place:
    node_t entered  # counting from 1
    node_t low      # the earliest entry that its subtree has an arc to
    node_t parent   # itself, for a root
    node_t block    # that of the arc to its parent; -1 for a root
    arc_t next

cdef struct Mass:
    double sent
    double received

cdef struct Block:
    node_t first  # the child of the cut node above it
    double sources
    double arcs


cdef inline node_t root_of(node_t* parent, node_t v) noexcept nogil:
    while parent[v] != v:
        parent[v] = parent[parent[v]]
        v = parent[v]
    return v


def survey(Csr csr):
    """What is gained without cutting, in a graph of either kind.

    Returns the most arcs that searches from all nodes can scan, given the (weak) components; and
    whether the graph, if undirected, is a forest.
    """
    cdef CsrView g = csr.rows
    cdef Arena arena = Arena()
    cdef node_t* parent = <node_t*>arena.empty(g.n, sizeof(node_t))
    cdef node_t* members = <node_t*>arena.zeros(g.n, sizeof(node_t))
    cdef node_t u, v, one, other, joins = 0
    cdef double work = 0
    with nogil:
        for v in range(g.n):
            parent[v] = v
        for v in range(g.n):
            for u in g.target[g.start[v]:g.start[v + 1]]:
                one, other = root_of(parent, v), root_of(parent, u)
                parent[max(one, other)] = min(one, other)
                joins += one != other
        for v in range(g.n):
            parent[v] = parent[parent[v]]
            members[parent[v]] += 1
        for v in range(g.n):
            work += <double>members[parent[v]] * (1 + g.start[v + 1] - g.start[v])
    return work, csr.arcs == 2 * <Py_ssize_t>joins


cdef void depth_first(CsrView g, Place* at, node_t* order) noexcept nogil:
    cdef node_t root, u, v, count = 0
    for root in range(g.n):
        if at[root].entered:
            continue
        order[count] = v = root
        count += 1
        at[v] = Place(count, count, v, -1, g.start[v])
        while v != root or at[v].next < g.start[v + 1]:
            if at[v].next == g.start[v + 1]:
                u, v = v, at[v].parent
                at[v].low = min(at[v].low, at[u].low)
                continue
            u = g.target[at[v].next]
            at[v].next += 1
            if at[u].entered:
                at[v].low = min(at[v].low, at[u].entered)
            else:
                order[count] = u
                count += 1
                at[u] = Place(count, count, v, -1, g.start[u])
                v = u


cdef inline node_t copy_of(const Place* at, node_t n, node_t v, node_t u) noexcept nogil:
    """The copy of v that has the edge to u. Copy n + b is of the node above block b."""
    cdef node_t block = at[u if at[u].entered > at[v].entered else v].block
    return v if block == at[v].block else n + block


cdef inline void add(Mass* mass, Mass more) noexcept nogil:
    mass.sent += more.sent
    mass.received += more.received


@cython.final
cdef class Blocks:
    """The blocks of `csr`, side by side in one graph without loops.

    Sums of the amounts `sent` and `received` must be free of rounding.
    """

    cdef readonly Csr csr
    cdef readonly object node, arc, sent, received, between
    cdef readonly double work

    def __init__(self, Csr csr, const double[::1] sent, const double[::1] received):
        cdef CsrView g = csr.rows
        cdef Arena arena = Arena()
        cdef Place* at = <Place*>arena.zeros(g.n, sizeof(Place))
        cdef node_t* order = <node_t*>arena.empty(g.n, sizeof(node_t))
        cdef Block* blocks = <Block*>arena.zeros(g.n, sizeof(Block))
        cdef node_t b, v, count = 0
        with nogil:
            depth_first(g, at, order)
            for v in order[:g.n]:
                if at[v].parent == v:
                    continue
                if at[v].low < at[at[v].parent].entered:
                    at[v].block = at[at[v].parent].block
                else:
                    at[v].block, blocks[count].first = count, v
                    count += 1
        self.weigh(g.n, at, order, blocks, count, sent, received, arena)
        self.connect(g, at, count, arena)

        cdef const double* sending = <double*>data_of(self.sent)
        for v in range(self.csr.n):
            b = at[v].block if v < g.n else v - g.n
            if b >= 0:
                blocks[b].sources += sending[v] != 0
                blocks[b].arcs += self.csr.rows.start[v + 1] - self.csr.rows.start[v]
        for b in range(count):
            self.work += blocks[b].sources * blocks[b].arcs

    cdef int weigh(
        self, node_t n, const Place* at, const node_t* order, const Block* blocks, node_t count,
        const double[::1] sent, const double[::1] received, Arena arena,
    ) except -1:
        self.node, self.between = empty(n + count, int32), zeros(n)
        self.sent, self.received = zeros(n + count), zeros(n + count)
        cdef node_t* node = <node_t*>data_of(self.node)
        cdef double* sending = <double*>data_of(self.sent)
        cdef double* receiving = <double*>data_of(self.received)
        cdef double* between = <double*>data_of(self.between)
        cdef Mass* subtree = <Mass*>arena.zeros(n, sizeof(Mass))
        cdef Mass* hanging = <Mass*>arena.zeros(n, sizeof(Mass))
        cdef Mass whole = Mass(0, 0), behind
        cdef node_t i, v, above, copy
        for i in range(n - 1, -1, -1):
            v = node[order[i]] = order[i]
            add(&subtree[v], Mass(sent[v], received[v]))
            add(&hanging[v], Mass(sent[v], received[v]))
            if at[v].parent != v:
                add(&subtree[at[v].parent], subtree[v])
                if blocks[at[v].block].first == v:
                    add(&hanging[at[v].parent], subtree[v])
        for v in order[:n]:
            above = at[v].parent
            if above == v:
                whole = subtree[v]
                continue
            sending[v], receiving[v] = hanging[v].sent, hanging[v].received
            between[v] += (whole.sent - sending[v]) * (receiving[v] - received[v])
            if blocks[at[v].block].first == v:
                copy = n + at[v].block
                behind = Mass(whole.sent - subtree[v].sent, whole.received - subtree[v].received)
                node[copy], sending[copy], receiving[copy] = above, behind.sent, behind.received
                between[above] += subtree[v].sent * (behind.received - received[above])
        return 0

    cdef int connect(self, CsrView g, const Place* at, node_t count, Arena arena) except -1:
        cdef node_t u, v, copy, copies = g.n + count
        starts = zeros(copies + 1, int32)
        cdef arc_t* start = <arc_t*>data_of(starts)
        cdef arc_t* free = <arc_t*>arena.empty(copies, sizeof(arc_t))
        cdef arc_t a
        for v in range(g.n):
            for u in g.target[g.start[v]:g.start[v + 1]]:
                if u != v:
                    start[copy_of(at, g.n, v, u) + 1] += 1
        for copy in range(copies):
            free[copy] = start[copy]
            start[copy + 1] += start[copy]
        targets, self.arc = empty(start[copies], int32), empty(start[copies], int32)
        cdef node_t* target = <node_t*>data_of(targets)
        cdef int32_t* arc = <int32_t*>data_of(self.arc)
        for v in range(g.n):
            for a in range(g.start[v], g.start[v + 1]):
                u = g.target[a]
                if u != v:
                    copy = copy_of(at, g.n, v, u)
                    target[free[copy]], arc[free[copy]] = copy_of(at, g.n, u, v), a
                    free[copy] += 1
        self.csr = Csr(starts, targets)
        return 0
