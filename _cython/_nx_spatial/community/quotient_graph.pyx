"""A weighted graph for community detection, and its contraction by groups of nodes.

Which community a node joins can turn on the last bit of a sum, and on the order of its neighbours.
So weights keep their Python kinds, degrees are added up as ``sum`` would, and a contracted graph
has the rows that adding its edges one by one to an empty networkx graph would give it.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t

from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.bits cimport fibonacci_hash
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.summation cimport Sum, new_sum, sum_add, sum_value
from _nx_spatial.bridge.weights cimport boxed
from _nx_spatial.graph.csr cimport Csr


cdef struct Edge:
    node_t ends[2]
    double weight
    uint8_t kind


cdef Side new_side(Arena arena, node_t n, size_t arcs) except *:
    cdef Side side
    side.start = <arc_t*>arena.zeros(<size_t>n + 2, sizeof(arc_t))
    side.target = <node_t*>arena.empty(arcs, sizeof(node_t))
    side.weight.value = <double*>arena.empty(arcs, sizeof(double))
    side.weight.kind = <uint8_t*>arena.empty(arcs, 1)
    return side


cdef inline void append(Side* side, const Edge* edge, int end) noexcept nogil:
    cdef arc_t place = side.start[edge.ends[end] + 1]
    side.start[edge.ends[end] + 1] += 1
    side.target[place] = edge.ends[1 - end]
    side.weight.value[place], side.weight.kind[place] = edge.weight, edge.kind


cdef Side side_of(
    Arena arena, node_t n, const Edge* edges, arc_t count, int end, bint mirrored
) except *:
    """Each edge in the row of that end and, if `mirrored`, of the other. Rows keep their order."""
    cdef Side side = new_side(arena, n, <size_t>count << mirrored)
    cdef Py_ssize_t i
    with nogil:
        for i in range(count):
            side.start[edges[i].ends[end] + 2] += 1
            if mirrored and edges[i].ends[0] != edges[i].ends[1]:
                side.start[edges[i].ends[1 - end] + 2] += 1
        for i in range(n):
            side.start[i + 2] += side.start[i + 1]
        for i in range(count):
            append(&side, &edges[i], end)
            if mirrored and edges[i].ends[0] != edges[i].ends[1]:
                append(&side, &edges[i], 1 - end)
    return side


cdef inline uint64_t key_of(const Edge* edge, bint directed) noexcept nogil:
    cdef node_t u = edge.ends[0], v = edge.ends[1]
    return <uint64_t>u << 32 | v if directed else <uint64_t>min(u, v) << 32 | max(u, v)


@cython.final
cdef class QuotientGraph:
    """The arcs of `out` and, if the graph is directed, those of `into`, with their kinds.

    LazyCsr without weights weigh 1.
    """

    def __cinit__(self):
        self.arena, self.borrowed = Arena(), ()

    def __init__(self, Csr out not None, out_kinds=None, Csr into=None, into_kinds=None):
        self.n, self.directed = out.n, into is not None
        self.out = self._borrow(out, out_kinds)
        self.into = self._borrow(into, into_kinds) if self.directed else self.out
        measure(self)

    cdef Side _borrow(self, csr, kinds) except *:
        cdef Csr arcs = csr
        cdef Side side
        cdef arc_t a
        self.borrowed += (csr, kinds)
        side.start, side.target = <arc_t*>arcs.rows.start, <node_t*>arcs.rows.target
        if arcs.weight is None:
            side.weight = new_amounts(self.arena, arcs.arcs)
            for a in range(arcs.arcs):
                side.weight.value[a] = 1
        else:
            side.weight.value = <double*>arcs.rows.weight
            side.weight.kind = <uint8_t*>data_of(kinds)
        return side

    cdef Amounts _degrees(self, Side side) except *:
        cdef Amounts degree = new_amounts(self.arena, self.n)
        cdef Sum row, loops
        cdef node_t v
        cdef arc_t a
        for v in range(self.n):
            row = loops = new_sum()
            for a in range(side.start[v], side.start[v + 1]):
                sum_add(&row, side.weight.value[a], side.weight.kind[a])
                if side.target[a] == v and not self.directed:
                    sum_add(&loops, side.weight.value[a], side.weight.kind[a])
            degree.value[v], degree.kind[v] = sum_value(&row) + sum_value(&loops), row.kind
        return degree

    cdef Side both_ways(self) except *:
        """Each node's successors and then its other predecessors; opposite arcs are added."""
        if not self.directed:
            return self.out
        if self.merged.start != NULL:
            return self.merged
        cdef Side merged = new_side(self.arena, self.n, 2 * self.arcs), side
        cdef arc_t* after = <arc_t*>self.arena.zeros(self.n, sizeof(arc_t))
        cdef arc_t a, used = 0
        cdef node_t u, v
        cdef int way
        for u in range(self.n):
            for way in range(2):
                side = self.into if way else self.out
                for a in range(side.start[u], side.start[u + 1]):
                    v = side.target[a]
                    if after[v] <= merged.start[u]:
                        merged.target[used] = v
                        merged.weight.value[used], merged.weight.kind[used] = 0, 0
                        used += 1
                        after[v] = used
                    merged.weight.value[after[v] - 1] += side.weight.value[a]
                    merged.weight.kind[after[v] - 1] |= side.weight.kind[a]
            merged.start[u + 1] = used
        self.merged = merged
        return merged

    def out_total(self):
        """The sum of the out-degrees; of the degrees, in an undirected graph."""
        cdef Sum total = new_sum()
        cdef node_t v
        for v in range(self.n):
            sum_add(&total, self.out_degree.value[v], self.out_degree.kind[v])
        return boxed(sum_value(&total), total.kind)

    def is_integral(self):
        """Whether every weight is an integer by type."""
        return not isinstance(self.out_total(), float)

    def size(self):
        """Half the sum of the degrees, which is how networkx totals the weights."""
        if not self.directed:
            return self.out_total() / 2
        cdef Amounts out = self.out_degree, into = self.in_degree
        cdef Sum total = new_sum()
        cdef node_t v
        for v in range(self.n):
            sum_add(&total, out.value[v] + into.value[v], out.kind[v] | into.kind[v])
        return boxed(sum_value(&total), total.kind) / 2

    def contracted(self, labels=None, node_t count=0, bint keep_direction=True):
        """The graph on `count` nodes in which v becomes ``labels[v]``, and parallel edges one.

        Without labels, only parallel edges are merged.
        """
        cdef QuotientGraph result = QuotientGraph.__new__(QuotientGraph)
        cdef const node_t* label = NULL if labels is None else <node_t*>data_of(labels)
        cdef bint directed = self.directed and keep_direction
        cdef Arena arena = Arena()
        cdef Side side = self.out
        result.n, result.directed = self.n if label == NULL else count, directed

        cdef int64_t most = self.arcs if self.directed else (self.arcs + self.n) // 2, steps = 0
        most = min(most, <int64_t>result.n * result.n)
        cdef Edge* edges = <Edge*>arena.empty(most + 1, sizeof(Edge))
        # `found` is a hash table of places in `edges`, plus 1. Where no ends change, an edge can
        # only repeat the one before it, and a single bucket will do.
        cdef bint hashed = label != NULL or directed != self.directed
        cdef int shift = 63
        while hashed and 1LL << (64 - shift) < 2 * most:
            shift -= 1
        cdef arc_t* found = <arc_t*>arena.zeros(1ULL << (64 - shift), sizeof(arc_t))
        cdef uint64_t key, bucket = 0
        cdef arc_t a, used = 0
        cdef node_t u, v
        cdef Edge edge
        with nogil:
            for u in range(self.n):
                poll_interrupt(&steps, side.start[u + 1] - side.start[u])
                for a in range(side.start[u], side.start[u + 1]):
                    v = side.target[a]
                    if v < u and not self.directed:
                        continue
                    edge.ends[0] = u if label == NULL else label[u]
                    edge.ends[1] = v if label == NULL else label[v]
                    key = key_of(&edge, directed)
                    if hashed:
                        bucket = fibonacci_hash(key, shift)
                        while found[bucket] and key_of(&edges[found[bucket] - 1], directed) != key:
                            bucket = (bucket + 1) & (~0ULL >> shift)
                    elif used and key_of(&edges[used - 1], directed) != key:
                        found[0] = 0
                    if found[bucket]:
                        edges[found[bucket] - 1].weight += side.weight.value[a]
                        edges[found[bucket] - 1].kind |= side.weight.kind[a]
                    else:
                        edge.weight, edge.kind = side.weight.value[a], side.weight.kind[a]
                        edges[used] = edge
                        used += 1
                        found[bucket] = used
        result.out = result.into = side_of(result.arena, result.n, edges, used, 0, not directed)
        if directed:
            result.into = side_of(result.arena, result.n, edges, used, 1, False)
        measure(result)
        return result


cdef int measure(QuotientGraph network) except -1:
    network.arcs = network.out.start[network.n]
    network.out_degree = network.in_degree = network._degrees(network.out)
    if network.directed:
        network.in_degree = network._degrees(network.into)
    return 0
