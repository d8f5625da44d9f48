"""Topological sorting by Kahn's algorithm (1962), a generation at a time, in O(n + m) time.

It reads the graph's own rows as it goes, so that it sees what the caller edits between generations.
With a heap the order is lexicographic, in O(m + n log n) time.
All orders are listed by backtracking (Knuth and Szwarcfiter, 1974), in O(n + m) time for each.
Longest paths take one pass over an order.
"""

from cpython.dict cimport PyDict_GetItemWithError
from cpython.object cimport PyObject
from libc.stdint cimport int64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.cpython_layouts cimport next_item
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.bridge.degrees cimport value_in
from _nx_spatial.bridge.fetching cimport fetch_ahead, item_of
from _nx_spatial.bridge.node_index cimport NodeIndex, number_of

from collections import deque
from heapq import heapify, heappop, heappush

CHANGED = "Graph changed during iteration"


cdef list _rows_of(list nodes, adj):
    """``adj[node]`` for each node. A dict in the same order needs no lookups."""
    cdef list rows = []
    cdef Py_ssize_t position = 0
    cdef PyObject* key
    cdef PyObject* row
    cdef Py_hash_t hashed
    cdef bint in_step = type(adj) is dict
    for node in nodes:
        if in_step:
            in_step = next_item(<PyObject*>adj, &position, &key, &row, &hashed)
            in_step = in_step and key == <PyObject*>node
        rows.append(<object>row if in_step else adj[node])
    return rows


cdef class Generations:
    """Iterates over lists of nodes, each of those whose predecessors are all in earlier lists."""

    cdef Arena arena
    cdef NodeIndex node_index
    cdef object present, successors
    cdef bint multigraph
    cdef bint counts_each_edge  # whether a parallel edge too many is an error at once
    cdef Py_ssize_t* in_degree
    cdef list ready
    cdef node_t* ready_numbers  # the index of each node in `ready`
    cdef int64_t steps
    cdef readonly Py_ssize_t blocked  # how many nodes still wait for a predecessor

    def __init__(self, present, successors, predecessors, bint multigraph):
        cdef list nodes = list(successors)
        cdef Py_ssize_t v
        self.present, self.successors, self.multigraph = present, successors, multigraph
        self.arena, self.node_index, self.ready = Arena(), NodeIndex(nodes), []
        self.in_degree = <Py_ssize_t*>self.arena.zeros(len(nodes), sizeof(Py_ssize_t))
        self.ready_numbers = <node_t*>self.arena.empty(len(nodes), sizeof(node_t))
        cdef list rows = _rows_of(nodes, predecessors)
        for v, node in enumerate(nodes):
            fetch_ahead(rows, v, 0)
            row = rows[v]
            if multigraph:
                for bundle in row.values():
                    self.in_degree[v] += len(bundle)
            else:
                self.in_degree[v] = len(row)
            if self.in_degree[v] == 0:
                self.ready_numbers[len(self.ready)] = v
                self.ready.append(node)
        self.blocked = len(nodes) - len(self.ready)

    def __iter__(self):
        return self

    def __next__(self):
        cdef list generation = self.ready
        if not generation:
            raise StopIteration
        self.ready = []
        cdef list rows = []
        cdef Py_ssize_t i
        for i in range(len(generation)):
            rows.append(self._row_at(self.ready_numbers[i], generation[i]))
        for i in range(len(rows)):
            # Where rows hold equal copies of the nodes, those are read too.
            fetch_ahead(rows, i, 1 if self.node_index._index is None else 2)
            self._release(rows[i])
        return generation

    cdef inline object _row_at(self, Py_ssize_t position, node):
        """A node that is still at its index in the dict needs no lookup."""
        cdef PyObject* known = item_of(<PyObject*>self.node_index.nodes, position)
        cdef PyObject* key
        cdef PyObject* row
        cdef Py_hash_t hashed
        if type(self.successors) is dict:
            if next_item(<PyObject*>self.successors, &position, &key, &row, &hashed):
                if key == known:
                    return <object>row
        return self._row(node)

    cdef object _row(self, node):
        cdef PyObject* row
        if type(self.successors) is dict:
            row = PyDict_GetItemWithError(self.successors, node)
            if row != NULL:
                return <object>row
        elif node in self.present:
            return self.successors[node]
        raise RuntimeError(CHANGED)

    cdef int _release(self, row) except -1:
        """Take away a row's arcs, and add the nodes that waited for no other to `ready`."""
        cdef Py_ssize_t position = 0
        cdef PyObject* key
        cdef PyObject* edge
        cdef Py_hash_t hashed
        cdef Py_ssize_t arcs
        cdef node_t v
        row = self._as_dict(row)
        while next_item(<PyObject*>row, &position, &key, &edge, &hashed):
            child = <object>key
            arcs = len(<object>edge) if self.multigraph else 1
            poll_interrupt(&self.steps, 4)
            v = number_of(self.node_index, <PyObject*>child)
            if v < 0 or self.in_degree[v] == 0:
                raise RuntimeError(CHANGED)
            self.in_degree[v] -= arcs
            if self.in_degree[v] == 0:
                self.ready_numbers[len(self.ready)] = v
                self.ready.append(child)
                self.blocked -= 1
            elif self.in_degree[v] < 0 and self.counts_each_edge:
                raise RuntimeError(CHANGED)
        return 0

    cdef inline object _as_dict(self, row):
        if type(row) is dict:
            return row
        return dict(row.items()) if self.multigraph else dict.fromkeys(row)

    def by_key(self, key):
        """Yield single nodes instead: of those that are ready, the first with the least key."""
        cdef dict rank = {node: i for i, node in enumerate(self.present)}
        cdef list heap = [(node if key is None else key(node), rank[node], node)
                          for node in self.ready]
        self.counts_each_edge = True
        heapify(heap)
        while heap:
            first = heappop(heap)[2]
            self.ready = []
            self._release(self._row(first))
            for node in self.ready:
                try:
                    heappush(heap, (node if key is None else key(node), rank[node], node))
                except TypeError as error:
                    raise TypeError(
                        f"{error}\nConsider using `key=` to give the nodes an order."
                    ) from error
            yield first

    cdef Py_ssize_t _restore(self, node) except -1:
        """Give back a node's arcs. Returns how many nodes were ready, and now wait for it."""
        cdef Py_ssize_t waiting = 0
        cdef node_t v
        cdef Py_ssize_t position = 0, arcs
        cdef PyObject* child
        cdef PyObject* edge
        cdef Py_hash_t hashed
        row = self._as_dict(self._row(node))
        while next_item(<PyObject*>row, &position, &child, &edge, &hashed):
            head = <object>child
            arcs = len(<object>edge) if self.multigraph else 1
            v = number_of(self.node_index, <PyObject*>head)
            if v < 0:
                raise RuntimeError(CHANGED)
            waiting += self.in_degree[v] == 0
            self.in_degree[v] += arcs
        self.blocked += waiting
        return waiting

    def all_orders(self):
        """Yield every order instead. If there is a cycle there is none, and `blocked` is not 0."""
        cdef Py_ssize_t n = self.node_index.count, waiting
        cdef Py_ssize_t* untried = <Py_ssize_t*>self.arena.zeros(n + 1, sizeof(Py_ssize_t))
        cdef list order = []
        # The nodes that may come next. Each position rotates them, to try one after the other.
        choices = deque(self.ready)
        take, put_last, put_first = choices.pop, choices.append, choices.appendleft
        self.ready = []
        while True:
            while len(order) < n:
                if not choices:
                    return
                if untried[len(order)] == 0:
                    untried[len(order)] = len(choices)
                untried[len(order)] -= 1
                node = take()
                order.append(node)
                self._release(self._row(node))
                for node in self.ready:
                    put_last(node)
                del self.ready[:]
            yield order[:]
            while order:
                node = order.pop()
                waiting = self._restore(node)
                if waiting > len(choices):
                    raise RuntimeError(CHANGED)
                for _ in range(waiting):
                    take()
                put_first(node)
                poll_interrupt(&self.steps, 16)
                if untried[len(order)]:
                    break
            else:
                self.blocked = 0
                return


def longest_path(list order not None, predecessors, name, default, bint multigraph):
    """The first longest path, given a topological order. Weights are added as Python's objects."""
    cdef NodeIndex index = NodeIndex(order)
    cdef list rows = _rows_of(order, predecessors)
    # For each node, the length of the longest path to it, and the node before it.
    cdef list lengths = [None] * len(order), previous = order[:], path = []
    cdef int64_t steps = 0
    cdef Py_ssize_t v, u, end = 0
    for v in range(len(order)):
        fetch_ahead(rows, v, 3)
        longest = None
        for tail, edge in rows[v].items():
            poll_interrupt(&steps, 8)
            u = number_of(index, <PyObject*>tail)
            if not 0 <= u < v:
                raise KeyError(tail)
            length = lengths[u]
            if multigraph:
                length = length + max([value_in(data, name, default) for data in edge.values()])
            else:
                length = length + value_in(edge, name, default)
            if longest is None or length > longest:
                longest, before = length, tail
        if longest is not None and longest >= 0:
            lengths[v], previous[v] = longest, before
        else:
            lengths[v] = 0
        if lengths[v] > lengths[end]:
            end = v
    if not order:
        raise ValueError("topo_order is empty")
    path.append(order[end])
    while previous[end] is not order[end]:
        poll_interrupt(&steps, 8)
        path.append(previous[end])
        u = number_of(index, <PyObject*>previous[end])
        if not 0 <= u < end:
            raise KeyError(previous[end])
        end = u
    path.reverse()
    return path
