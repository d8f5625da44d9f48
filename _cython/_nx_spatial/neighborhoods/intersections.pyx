"""Intersections of two rows, and the link scores made of them (Liben-Nowell and Kleinberg, 2007).

The shorter row is looked up in the longer, so a pair takes time linear in its lesser degree. Where
the two are about as long, a Bloom filter of the stored hashes spares most lookups. Rows are read
anew for each pair, because callers add the links that score well as they come.
"""

cimport cython
from cpython.object cimport PyObject
from libc.math cimport log
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset

from _nx_spatial.base.bits cimport fibonacci_hash
from _nx_spatial.base.cpython_layouts cimport next_item, stored_hash
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.summation cimport Sum, new_sum, sum_add, sum_value
from _nx_spatial.base.typedefs cimport KIND_FLOAT
from _nx_spatial.bridge.convert cimport as_dict
from _nx_spatial.bridge.dict_items cimport is_exact_str
from _nx_spatial.bridge.view_adjacency cimport ViewAdjacency

cdef enum:
    FILTER_BITS = 11  # A Bloom filter has 2 ** 11 bits,
    FILTER_KEYS = 400  # and is made for a row of up to so many nodes.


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


cdef inline int _bit_of(PyObject* key, Py_hash_t hashed) noexcept:
    """A key's bit in the filter, or -1 if its hash is not at hand."""
    if hashed == -1 and is_exact_str(key):
        hashed = stored_hash(key)
    return -1 if hashed == -1 else <int>fibonacci_hash(hashed, 64 - FILTER_BITS)


cdef inline bint _fill_filter(dict row, uint64_t* words) noexcept:
    cdef Py_ssize_t position = 0
    cdef PyObject* key
    cdef PyObject* edge
    cdef Py_hash_t hashed
    cdef int bit
    memset(words, 0, 1 << (FILTER_BITS - 3))
    while next_item(<PyObject*>row, &position, &key, &edge, &hashed):
        bit = _bit_of(key, hashed)
        if bit < 0:
            return False
        words[bit >> 6] |= 1ULL << (bit & 63)
    return True


cdef Py_ssize_t _intersect(dict first, dict second, list shared, int64_t* steps) except -1:
    """Count the keys that both have, and append them to `shared` unless it is None."""
    cdef Py_ssize_t count = 0, position = 0
    cdef uint64_t words[1 << (FILTER_BITS - 6)]
    cdef PyObject* borrowed
    cdef PyObject* edge
    cdef Py_hash_t hashed
    cdef int bit
    if len(second) < len(first):
        first, second = second, first
    poll_interrupt(steps, 4 + len(first))
    cdef bint filtered = (
        len(second) <= min(4 * len(first), FILTER_KEYS) and _fill_filter(second, words)
    )
    while next_item(<PyObject*>first, &position, &borrowed, &edge, &hashed):
        bit = _bit_of(borrowed, hashed) if filtered else -1
        if bit >= 0 and not words[bit >> 6] >> (bit & 63) & 1:
            continue
        key = <object>borrowed
        if key in second:
            count += 1
            if shared is not None:
                shared.append(key)
    return count


cdef dict _part_of_row(ViewAdjacency adj, shown, node, dict wanted):
    """A view's row, or of a hub's just the `wanted` nodes, since filtering it all would be slow."""
    cdef Py_ssize_t limit = 64 + 16 * len(wanted)
    cdef dict part = adj.start_of(node, limit)
    if len(part) > limit:
        row, part = shown[node], {}
        for key in wanted:
            if key in row:
                part[key] = None
    return part


cdef list _between(adj, shown, u, v, int64_t* steps):
    cdef dict second = _row(adj, v)
    cdef dict first = (
        _part_of_row(adj, shown, u, second) if type(adj) is ViewAdjacency else _row(adj, u)
    )
    cdef list shared = []
    if _intersect(first, second, shared, steps):
        if u in second and u in first:
            shared.remove(u)
        if v in first and v in second and v in shared:
            shared.remove(v)
    return shared


def common_neighbors(adj, shown, u, v):
    """The list of the nodes, other than u and v, that are in the rows of both; see `LinkScores`."""
    cdef int64_t steps = 0
    return _between(adj, shown, u, v, &steps)


@cython.final
cdef class LinkScores:
    """Iterates over ``(u, v, score)`` for the `pairs`. A node without a row raises KeyError.

    `adj` comes from `sides_of`, and `shown` is the graph's own adjacency.
    """

    cdef object adj, shown, pairs
    cdef int score
    cdef int64_t steps

    def __init__(self, adj, shown, pairs, score):
        self.adj, self.shown, self.pairs = adj, shown, iter(pairs)
        self.score = SCORES.index(score)

    def __iter__(self):
        return self

    def __next__(self):
        u, v = next(self.pairs)
        poll_interrupt(&self.steps, 8)
        if self.score == JACCARD:
            return u, v, self._jaccard(u, v)
        if self.score == PREFERENTIAL_ATTACHMENT:
            return u, v, <int64_t>_degree(self.adj, u) * _degree(self.adj, v)
        cdef list shared = _between(self.adj, self.shown, u, v, &self.steps)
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
