"""Acyclicity and longest paths, in O(n + m) time, by a topological order of arrays (Kahn, 1962).

Two cheap proofs often spare a graph its conversion: a short walk that closes a cycle, found as by
Brent (1980), and node numbers that rise along every arc, or fall.
"""

cimport cython
from cpython.dict cimport PyDict_GetItemWithError
from cpython.object cimport PyObject
from libc.stdint cimport int64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.bits cimport prefetch
from _nx_spatial.base.cpython_layouts cimport is_small_int, next_item, small_int
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.bridge.dict_items cimport prefetch_items, size_of
from _nx_spatial.bridge.node_index cimport NodeIndex, number_of
from _nx_spatial.bridge.weights cimport WeightReader, is_exact_dict, read_weight
from _nx_spatial.dag.kahn cimport sort_topologically
from _nx_spatial.graph.csr cimport Csr, CsrView


cdef enum:
    WALK = 32  # the most steps of the walk
    AHEAD = 8  # how many rows ahead their tables are fetched


def walk_finds_cycle(dict adj not None):
    """Whether a few steps from the first node, each to a first successor, return to a row."""
    cdef Py_ssize_t position = 0, step
    cdef PyObject* key
    cdef PyObject* found
    cdef Py_hash_t hashed
    if not next_item(<PyObject*>adj, &position, &key, &found, &hashed):
        return False
    row, anchor, anchor_row = <object>found, <object>key, <object>found
    for step in range(1, min(WALK, len(adj)) + 1):
        position = 0
        if type(row) is not dict or not next_item(<PyObject*>row, &position, &key, &found, &hashed):
            return False
        node = <object>key
        found = PyDict_GetItemWithError(adj, node)
        if found == NULL:
            return False
        row = <object>found
        if row is anchor_row and (node is anchor or node == anchor):
            return True
        if step & (step - 1) == 0:
            anchor, anchor_row = node, row
    return False


cdef inline Py_hash_t _rank(PyObject* node, Py_hash_t hashed) noexcept:
    """The node's hash if that costs nothing, or else -1."""
    return small_int(node) if hashed == -1 and is_small_int(node) else hashed


def is_monotone(dict adj not None, Py_ssize_t most_arcs):
    """Whether every arc leads to a greater hash, or every arc to a smaller; an int is its hash.

    It is false as soon as that fails, or more than `most_arcs` would have to be read.
    """
    cdef Py_ssize_t at_node = 0, at_table = 0, at_row = 0, at_arc
    cdef PyObject* rows = <PyObject*>adj
    cdef PyObject* key
    cdef PyObject* row
    cdef PyObject* edge
    cdef Py_hash_t hashed, tail, head
    cdef bint rising = True, falling = True
    cdef int64_t steps = 0
    while True:
        poll_interrupt(&steps, 8)  # From here the row is borrowed, so no Python code runs.
        while at_row < at_node + 2 * AHEAD and next_item(rows, &at_row, &key, &row, &hashed):
            prefetch(row)
        while at_table < at_node + AHEAD and next_item(rows, &at_table, &key, &row, &hashed):
            prefetch_items(row)
        if not next_item(rows, &at_node, &key, &row, &hashed):
            return True
        tail, at_arc = _rank(key, hashed), 0
        if tail == -1 or not is_exact_dict(row) or size_of(row) > most_arcs:
            return False
        most_arcs -= size_of(row)
        steps += size_of(row)
        while next_item(row, &at_arc, &key, &edge, &hashed):
            head = _rank(key, hashed)
            rising &= (head > tail) & (head != -1)
            falling &= (head < tail) & (head != -1)
        if not (rising or falling):
            return False


def has_more_arcs(dict adj not None, Py_ssize_t most_arcs):
    """Whether the rows hold more than so many arcs."""
    for row in adj.values():
        most_arcs -= len(row)
        if most_arcs < 0:
            return True
    return False


@cython.final
cdef class TopologicalOrder:
    """The order in which networkx sorts these rows, as far as they have one."""

    cdef Csr csr
    cdef Arena arena
    cdef node_t* order
    cdef double* length  # of the longest path to each node
    cdef readonly bint is_acyclic

    def __cinit__(self, Csr csr not None):
        cdef CsrView g = csr.rows
        self.csr, self.arena = csr, Arena()
        self.order = <node_t*>self.arena.empty(g.n + 1, sizeof(node_t))
        self.length = <double*>self.arena.zeros(g.n, sizeof(double))
        self.is_acyclic = g.n == sort_topologically(
            g.n, g.start, g.start + 1, g.target, g.start[g.n],
            <node_t*>self.arena.zeros(g.n, sizeof(node_t)), self.order,
        )

    def farthest(self):
        """The first node at which a longest path ends, and the last of its predecessors, or -1."""
        cdef CsrView g = self.csr.rows
        cdef double* length = self.length
        cdef node_t i, v, end = 0
        cdef arc_t a
        if g.n == 0 or (g.start[g.n] and g.weight == NULL) or not self.is_acyclic:
            raise ValueError("a longest path needs nodes, weights and no cycle")
        cdef node_t* last_tail = <node_t*>self.arena.zeros(g.n, sizeof(node_t))
        for i in range(g.n):
            v = self.order[i]
            if i == 0 or length[v] > length[end]:
                end = v
            for a in range(g.start[v], g.start[v + 1]):
                length[g.target[a]] = max(length[g.target[a]], length[v] + g.weight[a])
                last_tail[g.target[a]] = v + 1
        return end, last_tail[end] - 1

    def path_to(self, node, NodeIndex index not None, predecessors, WeightReader reader not None):
        """A longest path, after `farthest`. A step back is to the first predecessor that fits."""
        cdef list path = [node]
        cdef node_t u, v = self._number(index, node)
        cdef double weight
        cdef int64_t steps = 0
        while len(path) < index.count:
            for tail, edge in predecessors[node].items():
                poll_interrupt(&steps, 16)
                u = self._number(index, tail)
                read_weight(reader, <PyObject*>edge, &weight)
                if self.length[u] + weight == self.length[v]:
                    break
            else:
                break
            node, v = tail, u
            path.append(node)
        path.reverse()
        return path

    cdef node_t _number(self, NodeIndex index, node) except -1:
        cdef node_t v = number_of(index, <PyObject*>node)
        if not 0 <= v < self.csr.rows.n:
            raise RuntimeError("the graph changed while it was being read")
        return v
