"""Adds nodes and edges to a graph's dicts as its own methods would, in constant time for each.

One lookup finds all the dicts of a node, and a new node or edge adopts the dict of attributes that
the parser made. Rows share one object for each int or str, where networkx keeps a copy per edge.
Adding an edge at once visits two random rows, so a reader that need not see its edges may defer
them, and have each row made in one go.
"""

cimport cython
from cpython.bytearray cimport PyByteArray_AS_STRING, PyByteArray_Resize
from cpython.dict cimport PyDict_Update

from _nx_spatial.base.interrupt cimport poll_interrupt

from _nx_spatial.bridge.building import fill_edges


cdef enum:
    DICT_STEPS = 64  # what a node or an edge counts for, between looks for Ctrl-C
    # Repeated edges take memory only while they are deferred, so the backlog has a bound.
    LEAST_BACKLOG = 1 << 17
    BACKLOG_PER_NODE = 32
    MOST_BACKLOG = 1 << 29

# An attribute of such a name does not arrive as one, when it is passed as a keyword.
cdef frozenset PARAMETERS = frozenset(
    ["self", "node_for_adding", "u_of_edge", "v_of_edge", "u_for_edge", "v_for_edge"]
)
cdef frozenset MULTIGRAPH_PARAMETERS = PARAMETERS | {"key"}


class Unusual(Exception):
    """The input is invalid, or has a construct that the parser leaves to networkx."""


@cython.final
@cython.no_gc
cdef class NodeRows:
    """A node, with its attributes and its two rows, which are one in an undirected graph."""


cdef inline object shared(node, NodeRows rows):
    """The graph's own object for the node, unless the two could be told apart."""
    if type(node) is type(rows.node) and (type(node) is int or type(node) is str):
        return rows.node
    return node


@cython.final
cdef class Backlog:
    """Deferred edges. `keys` and `values` are None until an edge has a key, or attributes."""

    def __cinit__(self):
        self.tails, self.heads = bytearray(), bytearray()

    cdef int append(self, node_t tail, node_t head, key, dict data) except -1:
        if <size_t>len(self.heads) == self.count * sizeof(node_t):
            PyByteArray_Resize(self.tails, 2 * len(self.heads) + 256)
            PyByteArray_Resize(self.heads, len(self.tails))
        if self.keys is None and key is not None:
            self.keys = [None] * self.count
        if self.values is None and data:
            self.values = [{} for _ in range(self.count)]
        if self.keys is not None:
            self.keys.append(key)
        if self.values is not None:
            self.values.append({} if data is None else data)
        (<node_t*>PyByteArray_AS_STRING(self.tails))[self.count] = tail
        (<node_t*>PyByteArray_AS_STRING(self.heads))[self.count] = head
        self.count += 1
        return 0


@cython.final
cdef class GraphBuilder:
    """Takes a graph and its dicts. No node may be removed while it is in use."""

    def __init__(
        self, graph, dict node_dict not None, dict successors not None, dict predecessors not None
    ):
        self.graph, self.node_dict, self.rows = graph, node_dict, {}
        self.successors, self.predecessors = successors, predecessors
        self.directed, self.multigraph = successors is not predecessors, graph.is_multigraph()
        self.parameters = MULTIGRAPH_PARAMETERS if self.multigraph else PARAMETERS

    def defer(self):
        """Keep edges back until `catch_up`, if the graph is empty. Nodes are added at once."""
        if not self.successors:
            self.backlog = Backlog()

    cpdef catch_up(self):
        """Write the deferred edges, and add later ones at once. If it fails, the graph is empty."""
        cdef Backlog backlog = self.backlog
        cdef NodeRows rows
        self.backlog = None
        if backlog is None or backlog.count == 0:
            return
        try:
            fill_edges(
                self.successors, self.predecessors, list(self.rows),
                memoryview(backlog.tails).cast("i")[:backlog.count],
                memoryview(backlog.heads).cast("i")[:backlog.count],
                self.multigraph, backlog.keys, backlog.values, adopt=True,
            )
        except BaseException:
            for filled in (self.node_dict, self.successors, self.predecessors, self.rows):
                filled.clear()
            raise
        for rows in self.rows.values():
            rows.forward = self.successors[rows.node]
            rows.backward = self.predecessors[rows.node] if self.directed else rows.forward
            poll_interrupt(&self.steps, DICT_STEPS)

    cdef NodeRows rows_of(self, node, dict attributes):
        """A new node is added, and adopts `attributes` unless that is None."""
        cdef NodeRows rows = <NodeRows>self.rows.get(node)
        if rows is not None:
            return rows
        if node is None:
            raise ValueError("None cannot be a node")
        rows = NodeRows.__new__(NodeRows)
        rows.node, rows.number = node, len(self.rows)
        rows.forward = self.successors.setdefault(node, {})
        rows.backward = self.predecessors.setdefault(node, {}) if self.directed else rows.forward
        rows.attributes = self.node_dict.setdefault(node, {} if attributes is None else attributes)
        self.rows[node] = rows
        return rows

    cdef bint are_keywords(self, dict data) except -1:
        """Whether ``**data`` would reach the graph's methods as attributes, and nothing else.

        If not, the graph is brought up to date, so that the caller can use those methods.
        """
        for name in data:
            if type(name) is not str or name in self.parameters:
                self.catch_up()
                return False
        return True

    cdef int add_node(self, node, dict data) except -1:
        cdef NodeRows rows = self.rows_of(node, data)
        if data is not None and rows.attributes is not data:
            PyDict_Update(rows.attributes, data)
        return poll_interrupt(&self.steps, DICT_STEPS)

    cdef int add_edge(self, u, v, key, dict data) except -1:
        """Returns 1 for a parallel edge, 2 for an update, and else, or if it is deferred, 0."""
        cdef NodeRows tail = self.rows_of(u, None)
        return self.connect(tail, self.rows_of(v, None), u, v, key, data)

    cdef int connect(self, NodeRows tail, NodeRows head, u, v, key, dict data) except -1:
        """`add_edge`, where the rows of both ends are at hand."""
        cdef dict new = data, pair
        cdef Py_ssize_t unused
        poll_interrupt(&self.steps, DICT_STEPS)
        if self.is_deferring() and shared(u, tail) is tail.node and shared(v, head) is head.node:
            return self.backlog.append(tail.number, head.number, key, data)
        if self.backlog is not None:
            self.catch_up()
        if self.multigraph:
            new = {0 if key is None else key: data}
        pair = tail.forward.setdefault(shared(v, head), new)
        if pair is new:
            head.backward[shared(u, tail)] = pair
            return 0
        if self.multigraph:
            if key is None:
                unused = len(pair)
                while unused in pair:
                    unused += 1
                key = unused
            pair = pair.setdefault(key, data)
            if pair is data:
                return 1
        PyDict_Update(pair, data)
        return 2

    cdef bint is_deferring(self) noexcept:
        """Whether there is a backlog, with room for more."""
        if self.backlog is None:
            return False
        cdef int64_t nodes = len(self.rows), most = LEAST_BACKLOG + BACKLOG_PER_NODE * nodes
        return nodes < MOST_BACKLOG and self.backlog.count < min(most, MOST_BACKLOG)

    cdef int take_from(self, GraphBuilder other, dict names) except -1:
        """Move another graph here, in the order of its `edges`, and rename its nodes if asked."""
        cdef set done = set()
        cdef dict row, pair
        for u, data in other.node_dict.items():
            self.add_node(u if names is None else names[u], data)
        for u, row in other.successors.items():
            tail = u if names is None else names[u]
            for v, pair in row.items():
                if v in done:
                    continue
                head = v if names is None else names[v]
                if other.multigraph:
                    for key, data in pair.items():
                        self.add_edge(tail, head, key, data)
                else:
                    self.add_edge(tail, head, None, pair)
            if not other.directed:
                done.add(u)
        self.graph.graph.update(other.graph.graph)
        return 0
