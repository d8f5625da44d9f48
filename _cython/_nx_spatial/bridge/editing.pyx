"""Adds nodes, edges and attributes to a graph's dicts, in time linear in the items given.

Each item is read, checked and stored before the next is asked for. So an iterator that looks at the
graph, or a bad item, finds or leaves it just as networkx's own methods would.
"""

cimport cython
from cpython.dict cimport PyDict_Update
from libc.stdint cimport int64_t

from _nx_spatial.base.collector cimport pause_collector, resume_collector
from _nx_spatial.base.interrupt cimport poll_interrupt

from networkx import NetworkXError

from _nx_spatial.bridge.unpacking import unpack


cdef inline int _update(target, source) except -1:
    if type(target) is dict and type(source) is dict:
        return PyDict_Update(target, source) if <dict>source else 0
    target.update(source)
    return 0


cdef inline object _parts(item, Py_ssize_t size):
    if (type(item) is tuple or type(item) is list) and len(item) == size:
        return item
    return unpack(item, size)


@cython.final
cdef class _Editor:
    """A graph's three dicts. `backward` is `forward` in an undirected graph."""

    cdef dict nodes, forward, backward

    cdef int add_node(self, node) except -1:
        if node is None:
            raise ValueError("None cannot be a node")
        self.forward[node] = {}
        if self.backward is not self.forward:
            self.backward[node] = {}
        self.nodes[node] = {}
        return 0

    cdef inline object row(self, dict side, node):
        row = side.get(node)
        if row is None:
            self.add_node(node)
            return side[node]
        return row

    cdef int add_edge(self, u, v, dict shared, data) except -1:
        row = self.row(self.forward, u)
        opposite = self.row(self.backward, v)
        edge = (<dict>row).get(v) if type(row) is dict else row.get(v)
        if edge is None:
            edge = {}
        _update(edge, shared)
        _update(edge, data)
        row[v] = edge
        opposite[u] = edge
        return 0

    cdef object add_parallel_edge(self, u, v, key, dict data):
        """Return the key. A new edge keeps `data` as its dict."""
        row = self.row(self.forward, u)
        opposite = self.row(self.backward, v)
        bundle = (<dict>row).get(v) if type(row) is dict else row.get(v)
        if bundle is None:
            key = 0 if key is None else key
            bundle = {key: data}
            row[v] = bundle
            opposite[u] = bundle
            return key
        if key is None:
            key = len(bundle)
            while key in bundle:
                key += 1
        edge = bundle.setdefault(key, data)
        if edge is not data:
            _update(edge, data)
        return key


cdef _Editor _editor_of(tuple dicts):
    cdef _Editor editor = _Editor.__new__(_Editor)
    editor.nodes, editor.forward, editor.backward = dicts
    return editor


cdef inline bint _pause_for(items) noexcept:
    """`pause_collector` for stored items only, since an iterator may make garbage."""
    return (type(items) is list or type(items) is tuple) and pause_collector()


def add_nodes(tuple dicts, items, dict shared):
    """``add_nodes_from(items, **shared)``, for the dicts of nodes, successors and predecessors."""
    cdef _Editor editor = _editor_of(dicts)
    cdef int64_t steps = 0
    cdef bint described, known = False, collecting = _pause_for(items)
    try:
        for node in items:
            data = shared
            if type(node) is tuple and len(<tuple>node) == 2 and type((<tuple>node)[1]) is dict:
                described = True  # This saves raising the TypeError below.
            else:
                try:
                    described, known = False, node in editor.nodes
                except TypeError:
                    described = True
            if described:
                node, data = _parts(node, 2)
                known = node in editor.nodes
                if shared or type(data) is not dict:
                    own, data = data, shared.copy()
                    _update(data, own)
            if not known:
                editor.add_node(node)
            if <dict>data:
                _update(editor.nodes[node], data)
            poll_interrupt(&steps, 20)
    finally:
        resume_collector(collecting)


def add_edges(tuple dicts, items, dict shared, bint multigraph, cache, tuple weight=None):
    """``add_edges_from(items, **shared)``. A multigraph's keys are returned.

    `cache`, a dict or None, is emptied at the end, and in a multigraph after each edge too. If
    `weight` holds a name, each item is two nodes and a value for that name.
    """
    cdef _Editor editor = _editor_of(dicts)
    cdef list keys = [] if multigraph else None
    cdef dict merged, nothing = {}
    cdef Py_ssize_t size
    cdef int64_t steps = 0
    cdef bint collecting = _pause_for(items)
    try:
        for item in items:
            key, data = None, nothing
            size = len(item) if weight is None else 3
            if size == 2:
                u, v = item
            elif size == 3:
                u, v, data = item if weight is None else _parts(item, 3)
                if weight is not None:
                    data = {weight[0]: data}
            elif size == 4 and multigraph:
                u, v, key, data = item
            else:
                sizes = "2-tuple, 3-tuple or 4-tuple" if multigraph else "2-tuple or 3-tuple"
                raise NetworkXError(f"Edge tuple {item} must be a {sizes}.")
            poll_interrupt(&steps, 20)
            if not multigraph:
                editor.add_edge(u, v, shared, data)
                continue
            merged = shared.copy()
            if size == 3 and type(data) is int:
                key = data
            else:
                try:
                    _update(merged, data)
                except (TypeError, ValueError):
                    if size != 3:
                        raise
                    key = data  # The third part is a key if it cannot be attributes.
            keys.append(editor.add_parallel_edge(u, v, key, merged))
            if cache:
                cache.clear()
    finally:
        resume_collector(collecting)
    if cache:
        cache.clear()
    return keys


def set_node_values(nodes, values, name):
    """Give nodes the attribute `name`, or if that is None a dict of them. Strangers are skipped."""
    cdef int64_t steps = 0
    for node, value in values.items():
        try:
            if name is None:
                _update(nodes[node], value)
            else:
                nodes[node][name] = value if type(values) is dict else values[node]
        except KeyError:
            pass
        poll_interrupt(&steps, 20)


def set_edge_values(adj, values, name, bint multigraph):
    """As `set_node_values`, for edges."""
    cdef int64_t steps = 0
    for edge, value in values.items():
        if multigraph:
            u, v, key = _parts(edge, 3)
        else:
            u, v = _parts(edge, 2)
        try:
            data = adj[u][v][key] if multigraph else adj[u][v]
            if name is None:
                _update(data, value)
            else:
                data[name] = value
        except KeyError:
            pass
        poll_interrupt(&steps, 20)


def set_everywhere(items, name, value):
    """Set one attribute in the dict that ends each of `items`, which are tuples."""
    cdef int64_t steps = 0
    cdef tuple item
    for item in items:
        item[len(item) - 1][name] = value
        poll_interrupt(&steps, 20)
