"""Intersections of two rows, and the link scores made of them (Liben-Nowell and Kleinberg, 2007).

The shorter row is looked up in the longer, so a pair takes time linear in its lesser degree. Rows
are read anew for each pair, because callers add the links that score well as they come.
"""

cimport cython
from libc.math cimport log
from libc.stdint cimport int64_t

from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.summation cimport Sum, new_sum, sum_add, sum_value
from _nx_spatial.base.typedefs cimport KIND_FLOAT
from _nx_spatial.bridge.convert cimport as_dict


cdef enum:
    JACCARD
    ADAMIC_ADAR
    RESOURCE_ALLOCATION
    PREFERENTIAL_ATTACHMENT
    COMMON_NEIGHBORS

cdef tuple SCORES = ("jaccard", "adamic_adar", "resource_allocation", "attachment", "common")


cdef inline dict _row(adj, node):
    return as_dict((<dict>adj)[node] if type(adj) is dict else adj[node])


cdef inline Py_ssize_t _degree(adj, node) except -1:
    row = (<dict>adj)[node] if type(adj) is dict else adj[node]
    return len(row) + (node in row)


cdef Py_ssize_t _intersect(dict first, dict second, list shared, int64_t* steps) except -1:
    """Count the keys that both have, and append them to `shared` unless it is None."""
    cdef Py_ssize_t count = 0
    if len(second) < len(first):
        first, second = second, first
    poll_interrupt(steps, 4 + len(first))
    for key in first:
        if key in second:
            count += 1
            if shared is not None:
                shared.append(key)
    return count


cdef list _between(adj, u, v, int64_t* steps):
    cdef dict first = _row(adj, u), second = _row(adj, v)
    cdef list shared = []
    if _intersect(first, second, shared, steps):
        if u in second and u in first:
            shared.remove(u)
        if v in first and v in second and v in shared:
            shared.remove(v)
    return shared


def common_neighbors(adj, u, v):
    """The list of the nodes, other than u and v, that are in the rows of both."""
    cdef int64_t steps = 0
    return _between(adj, u, v, &steps)


@cython.final
cdef class LinkScores:
    """Iterates over ``(u, v, score)`` for the `pairs`. A node without a row raises KeyError."""

    cdef object adj, pairs
    cdef int score
    cdef int64_t steps

    def __init__(self, adj, pairs, score):
        self.adj, self.pairs, self.score = adj, iter(pairs), SCORES.index(score)

    def __iter__(self):
        return self

    def __next__(self):
        u, v = next(self.pairs)
        poll_interrupt(&self.steps, 8)
        if self.score == JACCARD:
            return u, v, self._jaccard(u, v)
        if self.score == PREFERENTIAL_ATTACHMENT:
            return u, v, <int64_t>_degree(self.adj, u) * _degree(self.adj, v)
        cdef list shared = _between(self.adj, u, v, &self.steps)
        if self.score == COMMON_NEIGHBORS or not shared:
            return u, v, len(shared)
        return u, v, self._discounted(shared)

    cdef object _jaccard(self, u, v):
        cdef dict first = _row(self.adj, u), second = _row(self.adj, v)
        cdef Py_ssize_t shared = _intersect(first, second, None, &self.steps)
        cdef Py_ssize_t either = len(first) + len(second) - shared
        if either == 0:
            return 0
        if shared:  # A node with a loop is in the union, but is no common neighbor.
            if u in second and u in first:
                shared -= 1
            if v in first and v in second and v != u:
                shared -= 1
        return <double>shared / either

    cdef double _discounted(self, list shared) except -1:
        """The sum is Python's, whose compensation keeps equal scores equal in any order."""
        cdef Sum total = new_sum()
        cdef double divisor
        for node in shared:
            divisor = _degree(self.adj, node)
            if self.score == ADAMIC_ADAR:
                divisor = log(divisor)
            if divisor == 0:
                raise ZeroDivisionError("the degree of a common neighbor is too low for this score")
            sum_add(&total, 1 / divisor, KIND_FLOAT)
        return sum_value(&total)


def reciprocities(successors, predecessors, nodes):
    """``{node: the share of its arcs that have an opposite}``, or None for a node without arcs."""
    cdef dict shares = {}, out, into
    cdef int64_t steps = 0
    cdef Py_ssize_t arcs
    for node in nodes:
        out, into = _row(successors, node), _row(predecessors, node)
        arcs = len(out) + len(into)
        if arcs:
            shares[node] = 2.0 * _intersect(out, into, None, &steps) / arcs
        else:
            shares[node] = None
    return shares


def count_reciprocated(successors, predecessors, nodes, bint multigraph):
    """How many edges have an opposite, of the same key in a multigraph; and how many there are."""
    cdef int64_t steps = 0, mutual = 0, edges = 0
    cdef dict out, into
    for node in nodes:
        out, into = _row(successors, node), _row(predecessors, node)
        if not multigraph:
            edges += len(out)
            mutual += _intersect(out, into, None, &steps) - (node in out)
            continue
        poll_interrupt(&steps, 4 + len(out))
        for neighbor, bundle in out.items():
            edges += len(bundle)
            if neighbor in into and neighbor != node:
                mutual += _intersect(as_dict(bundle), as_dict(into[neighbor]), None, &steps)
    return mutual, edges
