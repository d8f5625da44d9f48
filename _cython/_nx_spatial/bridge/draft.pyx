"""Lists a graph's edges, and adds nodes and edges to an empty graph, in linear time.

A `Draft` numbers the ends of edges as they come, and leaves the rows to `building`, which makes
each of them once. The graph ends as networkx's ``add_nodes_from`` and ``add_edges_from`` leave it.
"""

cimport cython
from cpython.dict cimport PyDict_GetItemWithError, PyDict_Update
from cpython.memoryview cimport PyMemoryView_FromMemory
from cpython.buffer cimport PyBUF_READ
from cpython.object cimport PyObject
from libc.stdint cimport int64_t
from libc.string cimport memcpy

from _nx_spatial.base.arena cimport Arena, with_capacity
from _nx_spatial.base.bits cimport prefetch
from _nx_spatial.base.collector cimport pause_collector, resume_collector
from _nx_spatial.base.cpython_layouts cimport is_small_int, presized_dict, small_int
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.bridge.convert cimport as_dict
from _nx_spatial.bridge.fetching cimport fetch_ahead, fetch_contents, item_of

from _nx_spatial.bridge.building import fill_edges


cdef enum:
    AHEAD = 8  # how many items ahead objects are fetched
    DICT_STEPS = 16  # what one use of a dict counts for, between looks for Ctrl-C
    MOST = 1073741823  # nodes, and edges


@cython.final
cdef class _GrowingIndex:
    """Numbers nodes in the order in which they are added. Small ints are found without hashing."""

    cdef list nodes
    cdef dict numbers
    cdef Arena arena
    cdef node_t* by_value  # an int's number plus one, or 0
    cdef size_t values
    cdef Py_ssize_t expected  # about how many nodes may come, which bounds the size of `by_value`
    cdef bint complete  # whether `by_value` has every node

    def __cinit__(self, Py_ssize_t expected=0):
        self.nodes, self.numbers, self.arena = [], {}, Arena()
        self.expected, self.complete = expected, True

    cdef inline Py_ssize_t remembered(self, node) noexcept:
        """The number of an int that was added as an int and is in `by_value`, or else -1."""
        if is_small_int(<PyObject*>node) and <size_t>small_int(<PyObject*>node) < self.values:
            return self.by_value[small_int(<PyObject*>node)] - 1
        return -1

    cdef Py_ssize_t find(self, node) except -2:
        """The node's number, or -1."""
        cdef Py_ssize_t number = self.remembered(node)
        if number >= 0 or (self.complete and is_small_int(<PyObject*>node)):
            return number
        cdef PyObject* found = PyDict_GetItemWithError(self.numbers, node)
        return -1 if found == NULL else <object>found

    cdef Py_ssize_t add(self, node) except -1:
        cdef Py_ssize_t number = len(self.nodes)
        cdef size_t value = small_int(<PyObject*>node) if is_small_int(<PyObject*>node) else -1
        cdef node_t* larger
        self.nodes.append(node)
        self.numbers[node] = number
        if self.values <= value < <size_t>(8 * max(number, self.expected) + 64):
            larger = <node_t*>self.arena.zeros(2 * value + 64, sizeof(node_t))
            if self.values:
                memcpy(larger, self.by_value, self.values * sizeof(node_t))
            self.by_value, self.values = larger, 2 * value + 64
        if value < self.values:
            self.by_value[value] = number + 1
        else:
            self.complete = False
        return number


@cython.final
cdef class EdgeColumns:
    """The edges of an adjacency as lists, in the order of ``G.edges``.

    `data` has the graph's own mappings. `keys` is None unless it is a multigraph.
    """

    cdef readonly list tails, heads, keys, data

    def __init__(self, adj, bint directed, bint multigraph):
        cdef dict by_node = as_dict(adj)
        cdef list rows = list(by_node.values())
        cdef _GrowingIndex finished = _GrowingIndex(len(rows))
        cdef Py_ssize_t i = 0
        cdef int64_t steps = 0
        self.tails, self.heads, self.data = [], [], []
        self.keys = [] if multigraph else None
        for u, row in by_node.items():
            fetch_ahead(rows, i, 4 if multigraph else 2)
            i += 1
            for v, edge in as_dict(row).items():
                poll_interrupt(&steps, DICT_STEPS)
                if not directed and finished.find(v) >= 0:
                    continue
                if not multigraph:
                    self.append(u, v, edge)
                    continue
                for key, data in as_dict(edge).items():
                    self.keys.append(key)
                    self.append(u, v, data)
            if not directed:
                finished.add(u)
            poll_interrupt(&steps, DICT_STEPS if type(row) is dict else 1000)

    cdef inline int append(self, u, v, data) except -1:
        self.tails.append(u)
        self.heads.append(v)
        return self.data.append(data)


def mapped(list nodes not None, mapping):
    """``mapping.get(node, node)`` for each node."""
    cdef list images = []
    cdef int64_t steps = 0
    cdef Py_ssize_t i
    previous = image = images
    for i in range(len(nodes)):
        if i + AHEAD < len(nodes):
            prefetch(item_of(<PyObject*>nodes, i + AHEAD))
        node = nodes[i]
        if type(mapping) is not dict:
            image = mapping.get(node, node)
        elif node is not previous:
            previous, image = node, (<dict>mapping).get(node, node)
        images.append(image)
        poll_interrupt(&steps, DICT_STEPS)
    return images


def attribute_by_label(labels, list records not None, name, default):
    """``{label: record[name]}``. A record without it has `default`, or is left out for None."""
    cdef dict values = {}
    cdef Py_ssize_t i
    cdef int64_t steps = 0
    cdef PyObject* found
    next_label = iter(labels)
    cdef bint collecting = pause_collector()
    try:
        for i in range(len(records)):
            if i + 2 * AHEAD < len(records):
                prefetch(item_of(<PyObject*>records, i + 2 * AHEAD))
                fetch_contents(item_of(<PyObject*>records, i + AHEAD), 0)
            if i == 8 and len(values) == 8:  # It seems that all have a value.
                first, values = values, presized_dict(len(records))
                for label, value in (<dict>first).items():
                    values[label] = value
            record, label = records[i], next(next_label)
            if type(record) is dict:
                found = PyDict_GetItemWithError(record, name)
                if found != NULL or default is not None:
                    value = default if found == NULL else <object>found
                    values[label] = value
            elif default is not None:
                values[label] = record.get(name, default)
            elif name in record:
                values[label] = record[name]
            poll_interrupt(&steps, 2 * DICT_STEPS)
    finally:
        resume_collector(collecting)
    return values


@cython.final
cdef class Draft:
    """Nodes and edges on their way into the three empty dicts of a graph.

    It is a context manager. Nodes get their attributes at once, and the rows are written at the
    end. Meanwhile the collector is paused.
    """

    cdef dict attributes, forward, backward
    cdef bint multigraph, kept, rekey, collecting
    cdef _GrowingIndex index
    cdef list keys, labels  # `labels` is None while every end can be named by its node
    cdef object values
    cdef node_t* tails
    cdef node_t* heads
    cdef Py_ssize_t m, tail_capacity, head_capacity
    cdef int64_t steps

    def __init__(
        self, dict attributes not None, dict forward not None, dict backward not None,
        bint multigraph, bint kept, bint rekey
    ):
        self.attributes, self.forward, self.backward = attributes, forward, backward
        self.multigraph, self.kept, self.rekey = multigraph, kept, rekey
        self.index = _GrowingIndex()
        self.reserve(0)

    def __enter__(self):
        self.collecting = pause_collector()
        return self

    def __exit__(self, kind, error, traceback):
        cdef bint written = False
        try:
            if error is None or (self.kept and isinstance(error, Exception)):
                fill_edges(
                    self.forward, self.backward, self.index.nodes, self.buffer(self.tails),
                    self.buffer(self.heads), self.multigraph, self.keys, self.values, self.labels,
                    self.rekey,
                )
                written = True
        finally:
            resume_collector(self.collecting)
            if not written:
                for filled in (self.attributes, self.forward, self.backward):
                    filled.clear()

    cdef object buffer(self, node_t* ends):
        return PyMemoryView_FromMemory(<char*>ends, self.m * sizeof(node_t), PyBUF_READ).cast("i")

    cdef int reserve(self, Py_ssize_t m) except -1:
        if m > MOST or len(self.index.nodes) > MOST:
            raise OverflowError(f"a graph can have at most {MOST:,} nodes, and as many edges")
        self.tails = <node_t*>with_capacity(
            self.index.arena, self.tails, self.m, &self.tail_capacity, m, sizeof(node_t)
        )
        self.heads = <node_t*>with_capacity(
            self.index.arena, self.heads, self.m, &self.head_capacity, m, sizeof(node_t)
        )
        return 0

    cdef inline Py_ssize_t number(self, node) except -1:
        """The node's number. A new node is added."""
        cdef Py_ssize_t number = self.index.find(node)
        poll_interrupt(&self.steps, DICT_STEPS)
        if number >= 0:
            return number
        if node is None:
            raise ValueError("None cannot be a node")
        self.attributes[node] = {}
        return self.index.add(node)

    cdef inline bint is_alias(self, label, Py_ssize_t number) noexcept:
        """Whether the label can be told from the node that it equals, as 1.0 can from 1."""
        if self.index.remembered(label) >= 0:
            return False
        node = self.index.nodes[number]
        return not (
            node is label
            or (type(label) is type(node) and (type(label) is int or type(label) is str))
        )

    cdef int append(self, Py_ssize_t tail, Py_ssize_t head, u, v) except -1:
        """Record an edge between two numbered nodes, which were given as `u` and `v`."""
        cdef Py_ssize_t e
        if self.m == self.tail_capacity:
            self.reserve(self.m + 1)
        if self.labels is None and (self.is_alias(u, tail) or self.is_alias(v, head)):
            self.labels = []
            for e in range(self.m):
                self.labels.append(self.index.nodes[self.tails[e]])
                self.labels.append(self.index.nodes[self.heads[e]])
        if self.labels is not None:
            self.labels.append(u)
            self.labels.append(v)
        self.tails[self.m], self.heads[self.m] = tail, head
        self.m += 1
        return 0

    def add_nodes(self, nodes):
        """Add nodes, or pairs of a node and its attributes, as ``add_nodes_from`` does."""
        for node in nodes:
            try:
                self.number(node)
            except TypeError:
                node, data = node
                data = dict(data)
                self.number(node)
                self.attributes[node].update(data)

    def add_described_nodes(self, node_data):
        """Add the nodes of a graph, and copy their attributes."""
        for node, data in as_dict(node_data).items():
            self.number(node)
            PyDict_Update(self.attributes[node], data)

    def add_edges(self, list tails not None, list heads not None, list keys=None, values=None):
        """Add edges, as many as the shortest list has.

        `values` is a list of mappings, which are copied, or a dict with a list for each attribute.
        Either all edges of a draft have keys or none, and likewise values. Columns are taken once.
        """
        cdef Py_ssize_t e, tail = 0, head, count = min(len(tails), len(heads))
        if (self.m and type(values) is dict) or (
            self.m and (keys is None, values is None) != (self.keys is None, self.values is None)
        ):
            raise ValueError("the edges of a draft must all be given alike")
        for column in [keys, *values.values()] if type(values) is dict else [keys, values]:
            count = count if column is None else min(count, len(<list?>column))
        if self.m == 0:
            self.keys = None if keys is None else []
            self.values = [] if type(values) is list else values
        if keys is not None:
            self.keys += keys[:count]
        if type(values) is list:
            self.values += values if len(values) == count else values[:count]

        self.reserve(self.m + count)
        self.index.expected = max(self.index.expected, count)
        u = self
        for e in range(count):
            if e + AHEAD < count:
                prefetch(item_of(<PyObject*>tails, e + AHEAD))
                prefetch(item_of(<PyObject*>heads, e + AHEAD))
            if tails[e] is not u:
                u = tails[e]
                tail = self.number(u)
            v = heads[e]
            head = self.number(v)
            if keys is not None:
                hash(keys[e])  # A bad key must fail here, at its edge.
            self.append(tail, head, u, v)

    cdef int require_bare_edges(self) except -1:
        if self.keys is not None or self.values is not None:
            raise ValueError("the edges of a draft must all be given alike")
        return 0

    def add_pairs(self, pairs):
        """Add an edge for each pair of nodes."""
        cdef Py_ssize_t tail
        self.require_bare_edges()
        for u, v in pairs:
            tail = self.number(u)
            self.append(tail, self.number(v), u, v)

    def add_star(self, center, leaves):
        """Add a node, and an edge from it to each of `leaves`."""
        cdef Py_ssize_t tail = self.number(center)
        self.require_bare_edges()
        for leaf in leaves:
            self.append(tail, self.number(leaf), center, leaf)

    def add_missing_edges(self, adj):
        """Add an edge from each node of `adj` to every other node that its row lacks."""
        cdef Py_ssize_t tail, head, n = len(self.index.nodes)
        cdef Py_ssize_t* last_row = <Py_ssize_t*>self.index.arena.zeros(n, sizeof(Py_ssize_t))
        self.require_bare_edges()
        for u, row in as_dict(adj).items():
            tail = self.number(u)
            for v in row:
                head = self.index.find(v)
                if 0 <= head < n:
                    last_row[head] = tail + 1
            for head in range(n):
                if last_row[head] != tail + 1 and (head != tail or u != u):
                    self.append(tail, head, u, self.index.nodes[head])
            poll_interrupt(&self.steps, 2 * n)
