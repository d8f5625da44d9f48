"""The quotient graph of a partition, which is the aggregation step of Louvain and Leiden.

Contraction merges edges in a hash table and builds rows by counting sort, in O(n + m) time.

Which community a node joins can depend on the last bit of a sum and on the order of its neighbors.
So weights keep their Python types, degrees are added up as ``sum`` does, and a contracted graph has
the rows that adding its edges one by one to an empty networkx graph would give it.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t

from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.bits cimport fibonacci_hash
from _nx_spatial.base.counting_sort cimport count_key, next_index, sum_counts
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.summation cimport Sum, new_sum, sum_add, sum_value
from _nx_spatial.base.typedefs cimport arc_t
from _nx_spatial.bridge.weights cimport boxed
from _nx_spatial.graph.csr cimport Csr


cdef struct MergedEdge:
    node_t ends[2]
    double weight
    uint8_t kind


cdef CsrView rows_of_edges(
    Arena arena, node_t n, const MergedEdge* edges, arc_t count, int end, bint mirrored,
    const uint8_t** kinds,
) except *:
    """Put each edge in the row of that end and, if `mirrored`, of the other. Sets `kinds`."""
    cdef size_t arcs = <size_t>count << mirrored
    cdef arc_t* start = <arc_t*>arena.zeros(<size_t>n + 2, sizeof(arc_t))
    cdef node_t* target = <node_t*>arena.empty(arcs, sizeof(node_t))
    cdef double* weight = <double*>arena.empty(arcs, sizeof(double))
    cdef uint8_t* kind = <uint8_t*>arena.empty(arcs, 1)
    cdef arc_t a, i
    cdef node_t u, v
    with nogil:
        for i in range(count):
            u, v = edges[i].ends[end], edges[i].ends[1 - end]
            count_key(start, u)
            if mirrored and u != v:
                count_key(start, v)
        sum_counts(start, n)
        for i in range(count):
            u, v = edges[i].ends[end], edges[i].ends[1 - end]
            a = next_index(start, u)
            target[a], weight[a], kind[a] = v, edges[i].weight, edges[i].kind
            if mirrored and u != v:
                a = next_index(start, v)
                target[a], weight[a], kind[a] = u, edges[i].weight, edges[i].kind
    kinds[0] = kind
    return CsrView(n, start, target, weight)


cdef inline uint64_t key_of(const MergedEdge* edge, bint directed) noexcept nogil:
    cdef node_t u = edge.ends[0], v = edge.ends[1]
    return <uint64_t>u << 32 | v if directed else <uint64_t>min(u, v) << 32 | max(u, v)


@cython.final
cdef class QuotientGraph:
    """The arcs of `out` and, if the graph is directed, those of `into`, with their kinds.

    Arcs without weights weigh 1.
    """

    def __cinit__(self):
        self.arena = Arena()

    def __init__(self, Csr out not None, out_kinds=None, Csr into=None, into_kinds=None):
        self.n, self.directed = out.n, into is not None
        self.borrowed = out, out_kinds, into, into_kinds
        self.out = weighted_rows(self.arena, out, out_kinds, &self.out_kind)
        if self.directed:
            self.into = weighted_rows(self.arena, into, into_kinds, &self.into_kind)
        finish(self)

    cdef CsrView undirected(self) except *:
        """Each node's successors and then its other predecessors; opposite arcs are added."""
        if self.merged.start != NULL:
            return self.merged
        cdef arc_t* start = <arc_t*>self.arena.zeros(<size_t>self.n + 1, sizeof(arc_t))
        cdef node_t* target = <node_t*>self.arena.empty(2 * self.arcs, sizeof(node_t))
        cdef TypedValues weight = new_typed_values(self.arena, 2 * self.arcs)
        cdef arc_t* after = <arc_t*>self.arena.zeros(self.n, sizeof(arc_t))
        cdef const uint8_t* kind
        cdef CsrView g
        cdef arc_t a, used = 0
        cdef node_t u, v
        cdef int backward
        for u in range(self.n):
            for backward in range(2):
                g = self.into if backward else self.out
                kind = self.into_kind if backward else self.out_kind
                for a in range(g.start[u], g.start[u + 1]):
                    v = g.target[a]
                    if after[v] <= start[u]:
                        target[used] = v
                        used += 1
                        after[v] = used
                    weight.value[after[v] - 1] += g.weight[a]
                    weight.kind[after[v] - 1] |= kind[a]
            start[u + 1] = used
        self.merged, self.merged_kind = CsrView(self.n, start, target, weight.value), weight.kind
        return self.merged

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
        cdef TypedValues out = self.out_degree, into = self.in_degree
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
        cdef CsrView g = self.out
        result.n, result.directed = self.n if label == NULL else count, directed

        cdef int64_t most = self.arcs if self.directed else (self.arcs + self.n) // 2, steps = 0
        most = min(most, <int64_t>result.n * result.n)
        cdef MergedEdge* edges = <MergedEdge*>arena.empty(most + 1, sizeof(MergedEdge))
        # `found` is a hash table of indices in `edges`, plus 1. Where no ends change, an edge can
        # only repeat the one before it, and a single bucket will do.
        cdef bint hashed = label != NULL or directed != self.directed
        cdef int shift = 63
        while hashed and 1LL << (64 - shift) < 2 * most:
            shift -= 1
        cdef arc_t* found = <arc_t*>arena.zeros(1ULL << (64 - shift), sizeof(arc_t))
        cdef uint64_t key, bucket = 0
        cdef arc_t a, used = 0
        cdef node_t u, v
        cdef MergedEdge edge
        with nogil:
            for u in range(self.n):
                poll_interrupt(&steps, g.start[u + 1] - g.start[u])
                for a in range(g.start[u], g.start[u + 1]):
                    v = g.target[a]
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
                        edges[found[bucket] - 1].weight += g.weight[a]
                        edges[found[bucket] - 1].kind |= self.out_kind[a]
                    else:
                        edge.weight, edge.kind = g.weight[a], self.out_kind[a]
                        edges[used] = edge
                        used += 1
                        found[bucket] = used
        result.out = rows_of_edges(
            result.arena, result.n, edges, used, 0, not directed, &result.out_kind
        )
        if directed:
            result.into = rows_of_edges(
                result.arena, result.n, edges, used, 1, False, &result.into_kind
            )
        finish(result)
        return result


cdef CsrView weighted_rows(Arena arena, Csr csr, kinds, const uint8_t** kind) except *:
    """The rows of `csr`, with weights of 1 if it has none. Sets `kind`."""
    if csr.weight is not None:
        kind[0] = <uint8_t*>data_of(kinds)
        return csr.rows
    cdef TypedValues ones = new_typed_values(arena, csr.arcs)
    cdef arc_t a
    for a in range(csr.arcs):
        ones.value[a] = 1
    kind[0] = ones.kind
    return CsrView(csr.rows.n, csr.rows.start, csr.rows.target, ones.value)


cdef TypedValues degrees(QuotientGraph graph, CsrView g, const uint8_t* kind) except *:
    cdef TypedValues degree = new_typed_values(graph.arena, g.n)
    cdef Sum row, loops
    cdef node_t v
    cdef arc_t a
    for v in range(g.n):
        row = loops = new_sum()
        for a in range(g.start[v], g.start[v + 1]):
            sum_add(&row, g.weight[a], kind[a])
            if g.target[a] == v and not graph.directed:
                sum_add(&loops, g.weight[a], kind[a])
        degree.value[v], degree.kind[v] = sum_value(&row) + sum_value(&loops), row.kind
    return degree


cdef int finish(QuotientGraph graph) except -1:
    """Set the fields that follow from the rows."""
    graph.arcs = graph.out.start[graph.n]
    graph.out_degree = graph.in_degree = degrees(graph, graph.out, graph.out_kind)
    if graph.directed:
        graph.in_degree = degrees(graph, graph.into, graph.into_kind)
    else:
        graph.into = graph.merged = graph.out
        graph.into_kind = graph.merged_kind = graph.out_kind
    return 0
