"""The split of an undirected graph into its blocks, so that betweenness can search each alone.

Sariyuce et al., "Shattering and compressing networks for betweenness centrality" (2013). Every
path between two blocks passes the same cut vertices. So each block gets its own copy of them, which
sends and receives for all that lies behind it. Searches then never leave their block, and a tree
takes linear time. The split is one depth-first search (Hopcroft and Tarjan, 1973): O(n + m) time.
"""

cimport cython
from libc.stdint cimport int32_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.counting_sort cimport count_key, next_index, sum_counts
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.base.union_find cimport new_singletons, set_size, unite
from _nx_spatial.graph.csr cimport Csr, CsrView

from numpy import empty, int32, zeros


cdef struct DfsNode:
    node_t preorder  # its preorder number, from 1
    node_t low       # the least preorder number that its subtree has an arc to
    node_t parent    # itself, for a root
    node_t block     # that of the arc to its parent; -1 for a root
    arc_t next

cdef struct NodeDemand:
    double sent
    double received

cdef struct Block:
    node_t first  # the child of the cut vertex above it
    double sources
    double arcs


def component_work(Csr csr):
    """The most arcs that searches from all nodes can scan, given the (weak) components.

    Also returns whether the graph, if it is undirected, is a forest.
    """
    cdef CsrView g = csr.rows
    cdef Arena arena = Arena()
    cdef node_t* sets = new_singletons(arena, g.n)
    cdef node_t u, v, joins = 0
    cdef double work = 0
    with nogil:
        for v in range(g.n):
            for u in g.target[g.start[v]:g.start[v + 1]]:
                joins += unite(sets, v, u)
        for v in range(g.n):
            work += <double>set_size(sets, v) * (1 + g.start[v + 1] - g.start[v])
    return work, csr.arcs == 2 * <Py_ssize_t>joins


cdef void depth_first(CsrView g, DfsNode* at, node_t* order) noexcept nogil:
    cdef node_t root, u, v, count = 0
    for root in range(g.n):
        if at[root].preorder:
            continue
        order[count] = v = root
        count += 1
        at[v] = DfsNode(count, count, v, -1, g.start[v])
        while v != root or at[v].next < g.start[v + 1]:
            if at[v].next == g.start[v + 1]:
                u, v = v, at[v].parent
                at[v].low = min(at[v].low, at[u].low)
                continue
            u = g.target[at[v].next]
            at[v].next += 1
            if at[u].preorder:
                at[v].low = min(at[v].low, at[u].preorder)
            else:
                order[count] = u
                count += 1
                at[u] = DfsNode(count, count, v, -1, g.start[u])
                v = u


cdef inline node_t copy_of(const DfsNode* at, node_t n, node_t v, node_t u) noexcept nogil:
    """The copy of v that has the edge to u. Copy n + b is of the node above block b."""
    cdef node_t block = at[u if at[u].preorder > at[v].preorder else v].block
    return v if block == at[v].block else n + block


cdef inline void add(NodeDemand* amounts, NodeDemand more) noexcept nogil:
    amounts.sent += more.sent
    amounts.received += more.received


@cython.final
cdef class BlockSplit:
    """The blocks of `csr`, side by side in one graph without loops.

    Sums of the amounts `sent` and `received` must be free of rounding.
    """

    cdef readonly Csr csr
    cdef readonly object node, arc, sent, received, between
    cdef readonly double work

    def __init__(self, Csr csr, const double[::1] sent, const double[::1] received):
        cdef CsrView g = csr.rows
        cdef Arena arena = Arena()
        cdef DfsNode* at = <DfsNode*>arena.zeros(g.n, sizeof(DfsNode))
        cdef node_t* order = <node_t*>arena.empty(g.n, sizeof(node_t))
        cdef Block* blocks = <Block*>arena.zeros(g.n, sizeof(Block))
        cdef node_t b, v, count = 0
        with nogil:
            depth_first(g, at, order)
            for v in order[:g.n]:
                if at[v].parent == v:
                    continue
                if at[v].low < at[at[v].parent].preorder:
                    at[v].block = at[at[v].parent].block
                else:
                    at[v].block, blocks[count].first = count, v
                    count += 1
        self.weigh(g.n, at, order, blocks, count, sent, received, arena)
        self.connect(g, at, count)

        cdef const double* sending = <double*>data_of(self.sent)
        for v in range(self.csr.n):
            b = at[v].block if v < g.n else v - g.n
            if b >= 0:
                blocks[b].sources += sending[v] != 0
                blocks[b].arcs += self.csr.rows.start[v + 1] - self.csr.rows.start[v]
        for b in range(count):
            self.work += blocks[b].sources * blocks[b].arcs

    cdef int weigh(
        self, node_t n, const DfsNode* at, const node_t* order, const Block* blocks, node_t count,
        const double[::1] sent, const double[::1] received, Arena arena,
    ) except -1:
        self.node, self.between = empty(n + count, int32), zeros(n)
        self.sent, self.received = zeros(n + count), zeros(n + count)
        cdef node_t* node = <node_t*>data_of(self.node)
        cdef double* sending = <double*>data_of(self.sent)
        cdef double* receiving = <double*>data_of(self.received)
        cdef double* between = <double*>data_of(self.between)
        cdef NodeDemand* subtree = <NodeDemand*>arena.zeros(n, sizeof(NodeDemand))
        cdef NodeDemand* hanging = <NodeDemand*>arena.zeros(n, sizeof(NodeDemand))
        cdef NodeDemand whole = NodeDemand(0, 0), behind
        cdef node_t i, v, above, copy
        for i in range(n - 1, -1, -1):
            v = node[order[i]] = order[i]
            add(&subtree[v], NodeDemand(sent[v], received[v]))
            add(&hanging[v], NodeDemand(sent[v], received[v]))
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
                behind.sent = whole.sent - subtree[v].sent
                behind.received = whole.received - subtree[v].received
                node[copy], sending[copy], receiving[copy] = above, behind.sent, behind.received
                between[above] += subtree[v].sent * (behind.received - received[above])
        return 0

    cdef int connect(self, CsrView g, const DfsNode* at, node_t count) except -1:
        cdef node_t u, v, copies = g.n + count
        starts = zeros(copies + 2, int32)
        cdef arc_t* start = <arc_t*>data_of(starts)
        for v in range(g.n):
            for u in g.target[g.start[v]:g.start[v + 1]]:
                if u != v:
                    count_key(start, copy_of(at, g.n, v, u))
        cdef arc_t a, i, arcs = sum_counts(start, copies)
        targets, self.arc = empty(arcs, int32), empty(arcs, int32)
        cdef node_t* target = <node_t*>data_of(targets)
        cdef int32_t* arc = <int32_t*>data_of(self.arc)
        for v in range(g.n):
            for a in range(g.start[v], g.start[v + 1]):
                u = g.target[a]
                if u != v:
                    i = next_index(start, copy_of(at, g.n, v, u))
                    target[i], arc[i] = copy_of(at, g.n, u, v), a
        self.csr = Csr(starts[:copies + 1], targets)
        return 0
