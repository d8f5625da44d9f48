"""Minimum spanning forests by the algorithms of Kruskal (1956), Prim (1957) and Boruvka (1926).

Each returns the indices of its edges in the order in which networkx chooses them, ties included.
Edges come as contiguous arrays, sorted by tail; an edge whose cost is NaN is never chosen.
Each takes O(m log n) time.
"""

cimport cython
from libc.math cimport INFINITY, isnan
from libc.stdint cimport int64_t, uint8_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.heap cimport Entry, Heap, heap_pop, heap_push
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.base.union_find cimport find_root, new_singletons, unite
from _nx_spatial.bridge.node_index cimport NodeIndex
from _nx_spatial.graph.csr cimport Csr, CsrView

from numpy import empty, intp


@cython.final
@cython.internal
cdef class SpanningForest:
    """The edges chosen so far, and the trees that they form."""

    cdef Arena arena
    cdef node_t* parent  # the union-find of the trees
    cdef object array
    cdef Py_ssize_t* chosen
    cdef node_t count

    def __init__(self, node_t n):
        self.arena, self.array = Arena(), empty(n, intp)
        self.chosen = <Py_ssize_t*>data_of(self.array)
        self.parent = new_singletons(self.arena, n)

    cdef inline void offer(self, Py_ssize_t edge, node_t u, node_t v) noexcept nogil:
        """Choose the edge if it joins two trees."""
        if unite(self.parent, u, v):
            self.chosen[self.count] = edge
            self.count += 1

    cdef object edges(self):
        return self.array[:self.count]


def kruskal(node_t n, tails, heads, by_cost):
    """Kruskal's algorithm. `by_cost` lists the indices of the edges to try, cheapest first."""
    cdef SpanningForest forest = SpanningForest(n)
    cdef const node_t* tail = <node_t*>data_of(tails)
    cdef const node_t* head = <node_t*>data_of(heads)
    cdef const Py_ssize_t* order = <Py_ssize_t*>data_of(by_cost)
    cdef Py_ssize_t i, count = len(by_cost)
    cdef int64_t steps = 0
    with nogil:
        for i in range(count):
            if forest.count == n - 1:
                break
            poll_interrupt(&steps, 2)
            forest.offer(order[i], tail[order[i]], head[order[i]])
    return forest.edges()


def prim(Csr csr, roots, bint stop_at_nan):
    """Prim's algorithm from each root in turn; and the NaN arc that stopped it, or -1."""
    cdef CsrView g = csr.rows
    cdef const node_t* root = <node_t*>data_of(roots)
    cdef SpanningForest forest = SpanningForest(g.n)
    cdef uint8_t* taken = <uint8_t*>forest.arena.zeros(g.n, 1)
    cdef arc_t* offered = <arc_t*>forest.arena.zeros(g.n, sizeof(arc_t))  # the best arc, plus 1
    cdef Heap heap = Heap(<Entry*>forest.arena.empty(csr.arcs, sizeof(Entry)), 0)
    cdef arc_t a, pushes = 0
    cdef node_t i, u, v
    cdef int64_t steps = 0
    for i in range(g.n):
        v = root[i]
        while not taken[v]:
            taken[v] = True
            poll_interrupt(&steps, 8 + g.start[v + 1] - g.start[v])
            for a in range(g.start[v], g.start[v + 1]):
                u = g.target[a]
                if isnan(g.weight[a]):
                    # Of the loops, networkx looks only at a root's.
                    if stop_at_nan and (not taken[u] or u == v == root[i]):
                        return forest.edges(), a
                elif not taken[u] and (not offered[u] or g.weight[a] < g.weight[offered[u] - 1]):
                    offered[u] = a + 1
                    heap_push(&heap, g.weight[a], pushes, a)
                    pushes += 1
            while heap.size:
                a = heap_pop(&heap).node
                if not taken[g.target[a]]:
                    v = g.target[a]
                    forest.chosen[forest.count] = a
                    forest.count += 1
                    break
    return forest.edges(), -1


cdef struct Exit:  # the cheapest arc that leaves a tree
    double cost
    arc_t arc
    node_t tail
    bint tied


def boruvka(Csr csr, NodeIndex node_index):
    """Boruvka's algorithm: in each round, every tree takes its cheapest finite outgoing edge."""
    cdef CsrView g = csr.rows
    cdef SpanningForest forest = SpanningForest(g.n)
    cdef node_t* tree = <node_t*>forest.arena.empty(g.n, sizeof(node_t))
    cdef Exit* of_node = <Exit*>forest.arena.empty(g.n, sizeof(Exit))
    cdef Exit* of_tree = <Exit*>forest.arena.empty(g.n, sizeof(Exit))
    cdef Exit* best
    cdef node_t before = -1, v
    cdef int64_t steps = 0
    cdef arc_t a
    while forest.count > before:
        before = forest.count
        for v in range(g.n):
            tree[v] = find_root(forest.parent, v)
            of_node[v] = of_tree[v] = Exit(INFINITY, -1, v, False)
        for v in range(g.n):
            poll_interrupt(&steps, 8 + g.start[v + 1] - g.start[v])
            for a in range(g.start[v], g.start[v + 1]):
                if g.weight[a] < of_node[v].cost and tree[g.target[a]] != tree[v]:
                    of_node[v].cost, of_node[v].arc = g.weight[a], a
            best = &of_tree[tree[v]]
            if of_node[v].cost < best.cost:
                best[0] = of_node[v]
            elif of_node[v].cost == best.cost < INFINITY:
                best.tied = True
        break_ties(node_index, tree, of_node, of_tree)
        for v in range(g.n):
            best = &of_tree[tree[v]]
            if best.arc >= 0:
                forest.offer(best.arc, best.tail, g.target[best.arc])
                best.arc = -1
    return forest.edges()


cdef int break_ties(NodeIndex node_index, node_t* tree, Exit* of_node, Exit* of_tree) except -1:
    """networkx takes the first cheapest edge, in the order of a copy of its set of the nodes."""
    cdef dict members = {}
    cdef node_t v
    for v in range(node_index.count):
        if of_tree[tree[v]].tied:
            if tree[v] not in members:
                members[tree[v]] = set()
            (<set>members[tree[v]]).add(node_index.nodes[v])
    for nodes in members.values():
        for node in set(iter(nodes)):
            v = node_index.number(node)
            if of_node[v].cost == of_tree[tree[v]].cost:
                of_tree[tree[v]] = of_node[v]
                break
    return 0
