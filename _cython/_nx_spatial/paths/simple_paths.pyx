"""All simple paths to some targets, by backtracking (Sedgewick, 2001) on a graph's own dicts.

The caller may edit the graph after any path, so what is known of distances lasts only until then.
When the next path is slow to come, a breadth-first search back from the targets bounds them anew,
around the present path, and branches that cannot arrive in time are cut. That search may cost only
as much as the backtracking has, so it stays local. Each one settles one more step of the next path,
so O(n) of them lie between two paths, where plain backtracking can take exponential time.
"""

cimport cython
from libc.stdint cimport int64_t
from libc.string cimport memset

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.bridge.lazy_csr cimport LazyCsr

cdef object END = object()


cdef struct NodeState:
    int64_t epoch  # when `hops` was set
    node_t hops    # a lower bound on the distance to a target
    node_t depth   # its position on the path, from 1; or 0
    bint is_target


def _parallel_arcs(row):
    for neighbor, bundle in row.items():
        for key in bundle:
            yield neighbor, key


@cython.final
cdef class SimplePaths:
    """Iterates over the paths of at most `limit` edges from `source` to any of `targets`.

    `adj` has the successors and `incoming` the predecessors, or is None to cut no branch. `arcs`
    only numbers the nodes. ``missing(node)`` makes the error for a node that has lost its row.
    """

    cdef object adj, incoming, missing, source
    cdef LazyCsr arcs
    cdef Arena arena
    cdef bint multigraph, as_edges
    cdef NodeState* states
    cdef node_t* numbers  # of the nodes on the path
    cdef node_t* queue
    cdef Py_ssize_t capacity, limit, target_count, targets_on_path
    cdef list path, edges, rows  # For each node, `rows` has an iterator, or None until it is read.
    cdef int64_t steps
    cdef int64_t spent, allowance  # arcs since the last path or bounds, and before the next bounds
    cdef int64_t epoch
    cdef bint bounded
    cdef node_t avoided  # The bounds avoid so many nodes at the start of the path.

    def __cinit__(
        self, LazyCsr arcs not None, adj, incoming, missing, source, set targets not None,
        Py_ssize_t limit, bint multigraph, bint as_edges,
    ):
        cdef node_t v
        self.arcs, self.adj, self.incoming, self.missing = arcs, adj, incoming, missing
        self.source, self.limit, self.multigraph = source, limit, multigraph
        self.as_edges, self.arena, self.allowance = as_edges, Arena(), 32
        self.path, self.edges, self.rows = [], [], []
        for target in targets:
            v = self._number(target)
            self.states[v].is_target = True
        self.target_count = len(arcs.nodes)

    def __iter__(self):
        return self

    def __next__(self):
        cdef Py_ssize_t height
        cdef node_t v
        self.bounded, self.spent = False, 0
        if self.source is not END:
            node, self.source = self.source, END
            if self._push(self._number(node), node, None):
                return self._result()
        while self.rows:
            height = len(self.rows)
            row = self.rows[height - 1]
            if row is None:
                if height > self.limit or self.targets_on_path == self.target_count:
                    self._pop()
                    continue
                row = self.rows[height - 1] = self._open(self.path[height - 1])
            if self.spent > self.allowance and self.incoming is not None:
                self._bound()
            for arc in row:
                node = (<tuple>arc)[0] if self.multigraph else arc
                v = self._number(node)
                self.spent += 1
                poll_interrupt(&self.steps, 4)
                if self.states[v].depth or height + self._hops(v) > self.limit:
                    continue
                if self._push(v, node, arc):
                    return self._result()
                break
            else:
                self._pop()
        raise StopIteration

    cdef list _result(self):
        return self.edges[1:] if self.as_edges else self.path[:]

    cdef inline node_t _number(self, object node) except -1:
        cdef node_t v = self.arcs.number(node)
        if v >= self.capacity:
            self._grow()
        return v

    cdef int _grow(self) except -1:
        cdef Py_ssize_t used = self.capacity, size = self.arcs.node_capacity
        self.states = <NodeState*>self.arena.grown(self.states, used, size, sizeof(NodeState))
        memset(self.states + used, 0, (size - used) * sizeof(NodeState))
        self.numbers = <node_t*>self.arena.grown(self.numbers, used, size, sizeof(node_t))
        self.queue = <node_t*>self.arena.grown(self.queue, used, size, sizeof(node_t))
        self.capacity = size
        return 0

    cdef object _open(self, object node):
        try:
            row = self.adj[node]
        except KeyError as error:
            raise self.missing(node) from error
        return _parallel_arcs(row) if self.multigraph else iter(row)

    cdef bint _push(self, node_t v, object node, object arc) except -1:
        """Extend the path, and return whether it now ends at a target."""
        cdef Py_ssize_t height = len(self.rows)
        if self.as_edges and height:
            tail = self.path[height - 1]
            self.edges.append((tail, node, arc[1]) if self.multigraph else (tail, node))
        elif self.as_edges:
            self.edges.append(None)
        self.path.append(node)
        self.rows.append(None)
        self.numbers[height], self.states[v].depth = v, height + 1
        self.targets_on_path += self.states[v].is_target
        return self.states[v].is_target

    cdef int _pop(self) except -1:
        cdef node_t height = len(self.rows) - 1, v = self.numbers[height]
        self.rows.pop()
        self.path.pop()
        if self.as_edges:
            self.edges.pop()
        self.states[v].depth = 0
        self.targets_on_path -= self.states[v].is_target
        if self.bounded and height < self.avoided:  # Paths may now lead through v.
            self.avoided, self.queue[0] = height, v
            if height and self.states[v].epoch == self.epoch:
                self._spread(1)
        return 0

    cdef inline Py_ssize_t _hops(self, node_t v) noexcept:
        if not self.bounded:
            return not self.states[v].is_target
        return self.states[v].hops if self.states[v].epoch == self.epoch else self.limit

    cdef int _bound(self) except -1:
        """Find the distances to the targets, which have the first numbers, around the path."""
        cdef node_t v
        if self.target_count > self.allowance:
            self.allowance = 2 * self.target_count
            return 0
        self.epoch += 1
        self.avoided, self.spent = len(self.rows), 0
        for v in range(self.target_count):
            self.states[v].epoch, self.states[v].hops, self.queue[v] = self.epoch, 0, v
        return self._spread(self.target_count)

    cdef int _spread(self, node_t back) except -1:
        """Lower the bounds, starting from the queue. If that takes too long, drop them all."""
        cdef node_t front = 0, hops, v
        cdef int64_t cost = 0
        self.bounded = False
        while front < back:
            v = self.queue[front]
            front += 1
            hops = self.states[v].hops + 1
            if hops >= self.limit or 0 < self.states[v].depth <= self.avoided:
                continue
            try:
                row = self.incoming[self.arcs.nodes[v]]
            except KeyError:  # A target need not be in the graph.
                continue
            cost += 1 + len(row)
            if cost > self.allowance:
                self.allowance *= 2
                return 0
            poll_interrupt(&self.steps, 8 + 4 * len(row))
            for node in row:
                v = self._number(node)
                if self.states[v].epoch != self.epoch or hops < self.states[v].hops:
                    self.states[v].epoch, self.states[v].hops = self.epoch, hops
                    self.queue[back] = v
                    back += 1
        self.bounded = True
        return 0
