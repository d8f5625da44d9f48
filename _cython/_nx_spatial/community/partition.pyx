"""A partition as arrays, with its modularity and its constant Potts model quality, in O(n + m).

Terms are added in networkx's order, because Louvain and Leiden stop when two such sums are close.

Newman and Girvan, "Finding and evaluating community structure in networks", 2004; Traag, Van Dooren
and Nesterov, "Narrow scope for resolution-limit-free community detection", 2011.
"""

cimport cython
from cpython.object cimport PyObject

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.summation cimport Sum, new_sum, sum_add, sum_value
from _nx_spatial.base.typedefs cimport KIND_FLOAT, KIND_NUMPY, arc_t, node_t
from _nx_spatial.bridge.node_index cimport NodeIndex, number_of
from _nx_spatial.bridge.weights cimport boxed
from _nx_spatial.community.quotient_graph cimport TypedValues, QuotientGraph
from _nx_spatial.graph.csr cimport Csr, CsrView

from numpy import empty, generic, int32


cdef int kind_of(number) except -1:
    return KIND_FLOAT * isinstance(number, float) | KIND_NUMPY * isinstance(number, generic)


@cython.final
cdef class Partition:
    """Communities that hold each numbered node once; by default, every node alone.

    ``labels[v]`` is the community of v, and there are `count` of them.
    """

    cdef readonly object labels
    cdef readonly Py_ssize_t count
    cdef node_t* label
    cdef node_t* members  # community c is members[start[c] : start[c + 1]], in the order of a set
    cdef node_t* start
    cdef node_t* index    # of each node in `members`
    cdef Arena arena

    def __init__(self, NodeIndex node_index not None, list communities=None):
        cdef node_t n = node_index.count, used = 0, v
        cdef Py_ssize_t c
        self.count = n if communities is None else len(communities)
        self.labels, self.arena = empty(n, int32), Arena()
        self.label = <node_t*>data_of(self.labels)
        self.members = <node_t*>self.arena.empty(n, sizeof(node_t))
        self.start = <node_t*>self.arena.zeros(self.count + 1, sizeof(node_t))
        self.index = <node_t*>self.arena.empty(n, sizeof(node_t))
        if communities is None:
            for v in range(n):
                self.label[v] = self.members[v] = self.index[v] = v
                self.start[v + 1] = v + 1
            return
        for v in range(n):
            self.label[v] = -1
        for c, community in enumerate(tuple(communities)):
            for node in set(community):
                v = number_of(node_index, <PyObject*>node)
                if v < 0 or self.label[v] >= 0:
                    raise KeyError(node)
                self.label[v], self.members[used], self.index[v] = c, v, used
                used += 1
            self.start[c + 1] = used
        if used < n:
            raise KeyError(node_index.nodes[self.labels.argmin()])

    cdef Sum _inside(self, QuotientGraph graph, Py_ssize_t c) noexcept:
        cdef CsrView g = graph.out
        cdef Sum inside = new_sum()
        cdef node_t i, first, u
        cdef size_t span
        cdef arc_t a
        for i in range(self.start[c], self.start[c + 1]):
            u, first = self.members[i], self.start[c] if graph.directed else i
            span = self.start[c + 1] - first
            for a in range(g.start[u], g.start[u + 1]):
                # One unsigned comparison tests that the target's index is in this range.
                if <size_t>(self.index[g.target[a]] - first) < span:
                    sum_add(&inside, g.weight[a], graph.out_kind[a])
        return inside

    cdef double _total(self, TypedValues values, Py_ssize_t c) noexcept:
        cdef Sum total = new_sum()
        cdef node_t i
        for i in range(self.start[c], self.start[c + 1]):
            sum_add(&total, values.value[self.members[i]], values.kind[self.members[i]])
        return sum_value(&total)

    def modularity(self, QuotientGraph graph not None, resolution, size, scale):
        """The sum of ``inside / size - resolution * out_degree * in_degree * scale``."""
        cdef double gamma = resolution, m = size, factor = scale, out, into
        cdef int kind = KIND_FLOAT | kind_of(resolution) | kind_of(size)
        cdef Sum inside, total = new_sum()
        cdef Py_ssize_t c
        for c in range(self.count):
            inside = self._inside(graph, c)
            out = into = self._total(graph.out_degree, c)
            if graph.directed:
                into = self._total(graph.in_degree, c)
            sum_add(&total, sum_value(&inside) / m - gamma * out * into * factor, kind)
        return boxed(sum_value(&total), total.kind)

    def potts_quality(self, QuotientGraph graph not None, resolution, const double[::1] sizes):
        """The sum of ``inside - resolution * pairs``, where node v counts as ``sizes[v]`` nodes."""
        cdef double gamma = resolution, size, orders = 1 if graph.directed else 2
        cdef int kind = kind_of(resolution) | (0 if graph.directed else KIND_FLOAT)
        cdef Sum inside, total = new_sum()
        cdef Py_ssize_t c, i
        for c in range(self.count):
            inside, size = self._inside(graph, c), 0
            for i in range(self.start[c], self.start[c + 1]):
                size += sizes[self.members[i]]
            sum_add(&total, sum_value(&inside) - gamma * (size * size) / orders, kind | inside.kind)
        return sum_value(&total)

    def edge_counts(self, Csr csr not None, bint directed):
        """How many edges lie within communities, and how many there are in all."""
        cdef CsrView g = csr.rows
        cdef Py_ssize_t inside = 0, total = 0
        cdef bint counted
        cdef node_t u
        cdef arc_t a
        for u in range(g.n):
            for a in range(g.start[u], g.start[u + 1]):
                counted = directed | (g.target[a] >= u)
                total += counted
                inside += counted & (self.label[g.target[a]] == self.label[u])
        return inside, total


def grouped(list nodes, const node_t[::1] labels):
    """``{label: set of nodes}``, in the order in which the labels first occur."""
    cdef list by_label = [None] * len(nodes)
    cdef dict groups = {}
    cdef Py_ssize_t v
    for v, node in enumerate(nodes):
        if by_label[labels[v]] is None:
            by_label[labels[v]] = groups[labels[v]] = set()
        (<set>by_label[labels[v]]).add(node)
    return groups


def united(list communities, list contents):
    """For each community, the union of ``contents[member]``; without contents, of its members."""
    cdef list unions = []
    for community in communities:
        nodes = set()
        for member in <set>community:
            nodes.update({member} if contents is None else contents[member])
        unions.append(nodes)
    return unions
