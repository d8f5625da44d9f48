"""Lists and counts the edges and degrees of a graph, in time linear in the rows that are read.

An induced subgraph is given as the dicts behind it and the set `shown` of its nodes; otherwise
`shown` is None, and rows may be any mappings. So a neighbor costs one lookup in a set, where
networkx calls three filters. Nothing is read before it is asked for, and dicts are read through
their own iterators, so an edit during a loop has the effect that it has in networkx.
"""

cimport cython
from libc.stdint cimport int64_t

from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport node_t  # no-cython-lint (it repairs list comprehensions)
from _nx_spatial.bridge.degrees cimport degree_of, strength_of


cpdef enum Kind:
    # The bits that say what a view lists. Degrees may count both directions.
    UNDIRECTED = 1
    OUTGOING = 2
    INCOMING = 4
    PARALLEL = 8
    OPTIONS = 16  # a view of edges that has `nbunch`, `data` and `default`


cdef object END = object()


def _items_among(mapping, nodes):
    for node in nodes:
        if node in mapping:
            yield node, mapping[node]


def _shown_rows(dict adj, set shown):
    """A subgraph's nodes with their whole rows. Fewer than half come in the order of the set."""
    if 2 * len(shown) < len(adj):
        yield from _items_among(adj, shown)
    else:
        for item in adj.items():
            if (<tuple>item)[0] in shown:
                yield item


cdef inline object _items(row, set shown, bint multigraph):
    """A row's items in the order of a subgraph, with or without those that it hides."""
    if multigraph and shown is not None and 2 * len(shown) < len(row):
        return _items_among(row, shown)
    return (<dict>row).items() if type(row) is dict else row.items()


cdef object _strength(node, row, set shown, bint multigraph, bint undirected, weight):
    """As `degree_of`, by weight."""
    if shown is None:
        edges = row.values()
    else:
        edges = [edge for v, edge in _items(row, shown, multigraph) if v in shown]
    return strength_of(node, row, edges, weight, multigraph, undirected)


cdef int64_t _count_edges(rows, set shown, int kind) except -1:
    """In an undirected graph `rows` must be all of them."""
    cdef int64_t count = 0, steps = 0, found
    for node, row in rows:
        found = degree_of(node, row, shown, kind & PARALLEL, kind & UNDIRECTED)
        count += found
        poll_interrupt(&steps, 4 + found)
    return count // 2 if kind & UNDIRECTED else count


@cython.final
cdef class EdgeIterator:
    """A loop over a view of edges. It is three nested loops, of which a simple graph needs two."""

    cdef object rows, neighbors, bundle  # iterators, or None while that loop is not running
    cdef object source, node, neighbor, data, default
    cdef set shown, done
    cdef int kind
    cdef bint keys, whole  # whether keys are listed, and whether all edges are

    def __iter__(self):
        return self

    def __next__(self):
        cdef bint bare = self.data is False and not self.kind & PARALLEL
        if self.rows is None:
            self.rows = iter(self.source)
        while True:
            if self.bundle is not None:
                item = next(self.bundle, END)
                if item is not END:
                    return self.parallel_edge(item)
                self.bundle = None
            if self.neighbors is None:
                item = next(self.rows, END)
                if item is END:
                    raise StopIteration  # Written so, it costs no traceback.
                self.node, row = item
                if not bare:
                    row = _items(row, self.shown, self.kind & PARALLEL)
                elif self.kind == UNDIRECTED:  # Only this view lets a loop edit the row.
                    row = list(row)
                self.neighbors = iter(row)
            item = next(self.neighbors, END)
            if item is END:
                self.neighbors = None
                if self.done is not None:
                    self.done.add(self.node)
                continue
            if bare:
                v, edge = item, None
            else:
                v, edge = item
            if self.shown is not None and v not in self.shown:
                continue
            if self.done is not None and v in self.done:
                continue
            if self.kind & PARALLEL:
                self.neighbor, self.bundle = v, iter(edge if self.data is False else edge.items())
            elif self.kind & INCOMING:
                return (v, self.node) if bare else (v, self.node, self.reported(edge))
            else:
                return (self.node, v) if bare else (self.node, v, self.reported(edge))

    cdef inline object reported(self, attributes):
        if self.data is True:
            return attributes
        return attributes[self.data] if self.data in attributes else self.default

    cdef tuple parallel_edge(self, item):
        u, v = self.node, self.neighbor
        if self.kind & INCOMING:
            u, v = v, u
        if self.data is False:
            return (u, v, item) if self.keys else (u, v)
        key, attributes = item
        value = self.reported(attributes)
        return (u, v, key, value) if self.keys else (u, v, value)


@cython.final
cdef class DegreeIterator:
    """A loop over a view of degrees."""

    cdef object source, items, side, opposite, weight
    cdef set shown
    cdef int kind
    cdef bint with_rows  # whether `source` gives each node with its row in `side`

    def __iter__(self):
        return self

    def __next__(self):
        cdef bint parallel = self.kind & PARALLEL, undirected = self.kind & UNDIRECTED
        cdef Py_ssize_t count
        if self.items is None:
            self.items = iter(self.source)
        item = next(self.items, END)
        if item is END:
            raise StopIteration
        if self.with_rows:
            node, row = item
        else:
            node, row = item, self.side[item]
        if self.weight is None:
            count = degree_of(node, row, self.shown, parallel, undirected)
            if self.opposite is not None:
                count += degree_of(node, self.opposite[node], self.shown, parallel, False)
            return node, count
        total = _strength(node, row, self.shown, parallel, undirected, self.weight)
        if self.opposite is not None:
            row = self.opposite[node]
            total = total + _strength(node, row, self.shown, parallel, False, self.weight)
        return node, total


@cython.final
cdef class ViewReader:
    """Reads networkx's views, of which `kinds` gives each class its `Kind`.

    The other arguments are the functions of ``core/graph/internals.py`` that open a view. They are
    called from here because a loop over a few edges takes less time than a wrapper in Python.
    """

    cdef dict kinds
    cdef object edge_sources, edge_options, degree_parts, induced

    def __cinit__(self, dict kinds, edge_sources, edge_options, degree_parts, induced):
        self.kinds, self.edge_sources, self.edge_options = kinds, edge_sources, edge_options
        self.degree_parts, self.induced = degree_parts, induced

    cpdef EdgeIterator edges(self, view):
        cdef EdgeIterator edges = EdgeIterator.__new__(EdgeIterator)
        edges.kind, edges.data, edges.keys, nbunch = self.kinds[type(view)], False, True, None
        if edges.kind & OPTIONS:
            nbunch, edges.data, edges.default = self.edge_options(view)
            edges.keys = edges.kind & PARALLEL and view.keys is True
        adj, items = self.edge_sources(view)
        induced = None if type(adj) is dict else self.induced(adj, adj)
        # A filter of the user's may show an undirected edge from one end alone.
        edges.whole = nbunch is None and (type(adj) is dict or induced is not None)
        if induced is not None:
            edges.shown, adj = induced[0], induced[1]
        if nbunch is not None:
            edges.source = [(node, adj[node]) for node in nbunch]
        else:
            edges.source = items() if induced is None else _shown_rows(adj, edges.shown)
        if edges.kind & UNDIRECTED:
            edges.done = set()
        elif edges.kind & OPTIONS:  # networkx starts this loop at once.
            edges.rows = iter(edges.source)
        return edges

    def edge_count(self, view):
        cdef EdgeIterator edges = self.edges(view)
        cdef int64_t count = 0
        if edges.whole or edges.kind == UNDIRECTED or not edges.kind & UNDIRECTED:
            return _count_edges(edges.source, edges.shown, edges.kind)
        for _ in edges:
            count += 1
        return count

    def size(self, adj, bint directed, bint multigraph):
        """The number of edges in a graph's adjacency."""
        cdef int kind = (OUTGOING if directed else UNDIRECTED) | (PARALLEL if multigraph else 0)
        cdef int64_t count = 0, steps = 0
        if type(adj) is dict and not multigraph:  # Programs ask this after each edit.
            for node, row in (<dict>adj).items():
                count += degree_of(node, row, None, False, not directed)
                poll_interrupt(&steps, 4)
            return count if directed else count // 2
        induced = None if type(adj) is dict else self.induced(adj, adj)
        if induced is None:
            return _count_edges(adj.items(), None, kind)
        return _count_edges(_shown_rows(induced[1], induced[0]), induced[0], kind)

    def degrees(self, view):
        cdef DegreeIterator degrees = DegreeIterator.__new__(DegreeIterator)
        degrees.kind = self.kinds[type(view)]
        degrees.source, succ, pred, degrees.weight = self.degree_parts(view)
        cdef bint whole = degrees.source is succ
        induced = None if type(succ) is dict else self.induced(succ, pred)
        if induced is not None:
            degrees.shown, succ, pred = induced
        degrees.side = succ if degrees.kind & (OUTGOING | UNDIRECTED) else pred
        if degrees.kind & OUTGOING and degrees.kind & INCOMING:
            degrees.opposite = pred
        degrees.with_rows = whole and degrees.side is succ and type(succ) is dict
        if degrees.with_rows:
            degrees.source = succ.items() if induced is None else _shown_rows(succ, degrees.shown)
        return degrees
