"""Intersections of two rows, and the link scores made of them (Liben-Nowell and Kleinberg, 2007).

The shorter row is looked up in the longer, so a pair takes time linear in its lesser degree. Where
the two are about as long, a Bloom filter of the stored hashes spares most lookups. Callers add the
links that score well as they come, so a pair is scored only when it is asked for: on the dicts, or
in a long run of pairs without an edit, on watched arrays.
"""

cimport cython
from cpython.object cimport PyObject
from cpython.tuple cimport PyTuple_GET_ITEM
from libc.math cimport log
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.bits cimport fibonacci_hash, prefetch
from _nx_spatial.base.cpython_layouts cimport next_item, stored_hash
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.summation cimport Sum, new_sum, sum_add, sum_value
from _nx_spatial.base.typedefs cimport KIND_FLOAT, arc_t, node_t
from _nx_spatial.bridge.convert cimport as_dict
from _nx_spatial.bridge.dict_items cimport is_exact_str, is_exact_tuple, item_of
from _nx_spatial.bridge.node_index cimport NodeIndex, number_of
from _nx_spatial.bridge.view_adjacency cimport ViewAdjacency
from _nx_spatial.bridge.watched_arrays cimport WatchedArrays
from _nx_spatial.graph.csr cimport Csr, CsrView

from functools import partial
from operator import length_hint

cdef enum:
    FILTER_BITS = 11  # A Bloom filter has 2 ** 11 bits,
    FILTER_KEYS = 400  # and is made for a row of up to so many nodes.
    AHEAD = 8  # how many pairs ahead their nodes are fetched
    SKEW = 64  # Scanning so many arcs of an array takes as long as one lookup in a row.
    PAIR_WORK = 8  # networkx's check of a listed pair would pay for converting so many arcs.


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


cdef inline void _fetch_pairs(pairs, Py_ssize_t i) noexcept:
    """Prefetch the pairs after the `i`-th of a list, and their nodes: a sample lies far apart."""
    cdef PyObject* pair
    if type(pairs) is list and i + 2 * AHEAD < len(<list>pairs):
        pair = item_of(<PyObject*>pairs, i + 2 * AHEAD)
        prefetch(pair)
        prefetch(pair + 2)
        pair = item_of(<PyObject*>pairs, i + AHEAD)
        if is_exact_tuple(pair) and len(<tuple>pair) == 2:
            prefetch(PyTuple_GET_ITEM(<object>pair, 0))
            prefetch(PyTuple_GET_ITEM(<object>pair, 1))


@cython.final
cdef class _ArrayScores:
    """Scores pairs in arrays: one row is marked, unless it still is, and the other is scanned."""

    cdef NodeIndex index
    cdef Csr csr
    cdef Arena arena
    cdef int score
    cdef node_t marked
    cdef node_t* marks  # for each node, the last marked row that has it, plus one
    cdef node_t* shared
    cdef node_t* degree
    cdef double* discount  # what a node adds to the score as a common neighbor
    cdef list listed  # pairs that were numbered beforehand
    cdef node_t* ends  # their indices

    def __cinit__(self, int score, NodeIndex index not None, Csr csr not None, rows):
        cdef CsrView g = csr.rows
        cdef node_t v
        cdef arc_t a
        self.score, self.index, self.csr, self.arena, self.marked = score, index, csr, Arena(), -1
        self.listed = []
        self.marks = <node_t*>self.arena.zeros(g.n, sizeof(node_t))
        self.shared = <node_t*>self.arena.empty(g.n + 1, sizeof(node_t))
        self.degree = <node_t*>self.arena.zeros(g.n, sizeof(node_t))
        self.discount = <double*>self.arena.zeros(g.n, sizeof(double))
        for v in range(0 if score == JACCARD or score == COMMON_NEIGHBORS else g.n):
            for a in range(g.start[v], g.start[v + 1]):
                self.degree[v] += 1 + (g.target[a] == v)
            if self.degree[v] > 1:
                self.discount[v] = 1.0 / (
                    log(self.degree[v]) if score == ADAMIC_ADAR else self.degree[v]
                )

    cdef bint number_all(self, list pairs, int64_t* steps) except -1:
        """Look the pairs up now, and return whether each is a tuple of two nodes."""
        cdef Py_ssize_t i, count = len(pairs)
        self.ends = <node_t*>self.arena.empty(2 * count, sizeof(node_t))
        for i, pair in enumerate(pairs):
            _fetch_pairs(pairs, i)
            if i == count or type(pair) is not tuple or len(<tuple>pair) != 2:
                return False
            try:
                self.ends[2 * i] = number_of(self.index, PyTuple_GET_ITEM(pair, 0))
                self.ends[2 * i + 1] = number_of(self.index, PyTuple_GET_ITEM(pair, 1))
            except TypeError:
                return False
            if self.ends[2 * i] < 0 or self.ends[2 * i + 1] < 0:
                return False
            self.listed.append(pair)
            poll_interrupt(steps, 16)
        return True

    cdef object of_pair(self, Py_ssize_t i, pair, first, second, int64_t* steps):
        """The `i`-th score, or None if these are not two distinct nodes or dicts are faster."""
        cdef CsrView g = self.csr.rows
        cdef node_t u, v
        if i + AHEAD < len(self.listed):
            for u in self.ends[2 * (i + AHEAD):2 * (i + AHEAD + 1)]:
                prefetch(&g.start[u])
            for u in self.ends[2 * i + AHEAD:2 * i + AHEAD + 2]:
                prefetch(&g.target[g.start[u]])
        if i < len(self.listed) and pair is self.listed[i]:
            u, v = self.ends[2 * i], self.ends[2 * i + 1]
        else:
            u, v = number_of(self.index, <PyObject*>first), number_of(self.index, <PyObject*>second)
        if u < 0 or v < 0 or u == v:
            return None
        if self.score == PREFERENTIAL_ATTACHMENT:
            return <int64_t>self.degree[u] * self.degree[v]
        cdef int64_t of_u = g.start[u + 1] - g.start[u], of_v = g.start[v + 1] - g.start[v]
        cdef int64_t scanned = of_v if u == self.marked else of_u + of_v
        if scanned > SKEW * (min(of_u, of_v) + 8):
            return None
        steps[0] += scanned
        cdef node_t* marks = self.marks
        cdef node_t* shared = self.shared
        cdef node_t w, both = 0, common = 0
        if u != self.marked:
            self.marked = u
            for w in g.target[g.start[u]:g.start[u + 1]]:
                marks[w] = u + 1
        for w in g.target[g.start[v]:g.start[v + 1]]:
            shared[both] = w
            both += marks[w] == u + 1
        cdef bint counts = self.score == JACCARD or self.score == COMMON_NEIGHBORS
        cdef Sum total = new_sum()
        for w in shared[:both]:
            if w != u and w != v:
                common += 1
                if not counts:
                    sum_add(&total, self.discount[w], KIND_FLOAT)
        if self.score == JACCARD and of_u + of_v:
            return <double>common / (of_u + of_v - both)
        if counts or common == 0:
            return common
        return sum_value(&total)


def first_stranger(pairs, present):
    """The first of the pairs that has a node which is not `present`, or None."""
    cdef int64_t steps = 0
    cdef Py_ssize_t i
    for i, (u, v) in enumerate(pairs):
        _fetch_pairs(pairs, i)
        poll_interrupt(&steps, 16)
        try:
            if u in present and v in present:
                continue
        except TypeError:
            pass
        return u, v
    return None


@cython.final
cdef class LinkScores:
    """Iterates over ``(u, v, score)`` for the `pairs`. A node without a row raises KeyError.

    `adj` comes from `sides_of`, and `shown` is the graph's own adjacency. `patience` is that of
    `WatchedArrays`.
    """

    cdef object adj, shown, given, pairs  # `pairs` iterates over `given`
    cdef Py_ssize_t done
    cdef WatchedArrays watched  # None for a view that filters
    cdef int score
    cdef int64_t steps

    def __init__(self, adj, shown, pairs, score, double patience):
        self.adj, self.shown, self.given, self.pairs = adj, shown, pairs, iter(pairs)
        self.score = SCORES.index(score)
        if type(adj) is dict:
            self.watched = WatchedArrays(adj, partial(_ArrayScores, self.score), patience)
            self.watched.work = PAIR_WORK * length_hint(self.pairs)

    def finds_all_nodes(self):
        """Whether the pairs, a list, repay arrays, and all their nodes were found in those."""
        arrays = None if self.watched is None else self.watched.current()
        return arrays is not None and (<_ArrayScores>arrays).number_all(self.given, &self.steps)

    def __iter__(self):
        return self

    def __next__(self):
        pair = next(self.pairs)
        u, v = pair
        _fetch_pairs(self.given, self.done)
        self.done += 1
        poll_interrupt(&self.steps, 8)
        if self.watched is not None:
            arrays = self.watched.current()
            if arrays is not None:
                score = (<_ArrayScores>arrays).of_pair(self.done - 1, pair, u, v, &self.steps)
                if score is not None:
                    return u, v, score
            self.watched.work += 2 * PAIR_WORK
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


def count_reciprocated(successors, predecessors, nodes):
    """How many edges of a multigraph have an opposite of the same key, and how many there are."""
    cdef int64_t steps = 0, mutual = 0, edges = 0
    cdef dict out, into
    for node in nodes:
        out, into = _row(successors, node), _row(predecessors, node)
        poll_interrupt(&steps, 4 + len(out))
        for neighbor, bundle in out.items():
            edges += len(bundle)
            if neighbor in into and neighbor != node:
                mutual += _intersect(as_dict(bundle), as_dict(into[neighbor]), None, &steps)
    return mutual, edges
