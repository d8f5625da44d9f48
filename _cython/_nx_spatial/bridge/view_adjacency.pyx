"""The rows of a view, as plain dicts in the view's own order. A row takes linear time.

networkx reaches each neighbor through a generator and a closure, and filters it again to get its
edge. Here the row behind the view is read once, each filter is asked once, and a row or a bundle
of parallel edges that loses nothing is not copied.
"""

cimport cython
from cpython.pyport cimport PY_SSIZE_T_MAX

from _nx_spatial.bridge.convert cimport as_dict

from itertools import islice

cdef object HIDDEN = object()


@cython.final
cdef class ViewAdjacency:
    """Made by `filtered` or `merged`, of adjacencies that are dicts or `ViewAdjacency` in turn.

    Without `with_edges`, only the neighbors in a row are right, not the edges that lead to them.
    """

    @staticmethod
    def filtered(behind, node_ok, edge_ok, listed, bint multigraph, bint with_edges):
        """The adjacency `behind`, filtered by node and by edge.

        Either filter may be None, and `node_ok` may be a set of nodes.

        `listed` is the view's own set of shown nodes, if it has one.
        """
        cdef ViewAdjacency self = ViewAdjacency.__new__(ViewAdjacency)
        self.behind, self.multigraph, self.with_edges = behind, multigraph, with_edges
        self.edge_ok, self.listed = edge_ok, listed
        if type(node_ok) is set:
            self.shown = node_ok
        else:
            self.node_ok = node_ok
        return self

    @staticmethod
    def merged(forward, backward not None, bint multigraph, bint with_edges):
        """A directed graph's two sides as one. An outgoing edge covers the incoming one."""
        cdef ViewAdjacency self = ViewAdjacency.__new__(ViewAdjacency)
        self.behind, self.opposite = forward, backward
        self.multigraph, self.with_edges = multigraph, with_edges
        return self

    def __getitem__(self, node):
        """The row of a node that is shown. Not to be changed."""
        return self.start_of(node, PY_SSIZE_T_MAX)

    cdef dict start_of(self, object node, Py_ssize_t limit):
        """The node's row, or a dict that has the first `limit` + 1 of its items at the front."""
        if self.opposite is not None:
            return self._merged(node)
        cdef dict row = as_dict(self.behind[node]), part = None
        if self.multigraph and self.listed is not None and 2 * len(self.listed) < len(row):
            # The view lists such a row in the order of its set.
            row = {neighbor: row[neighbor] for neighbor in self.listed if neighbor in row}
        cdef Py_ssize_t kept = 0
        for neighbor, edge in row.items():
            shown = self._shown_edge(node, neighbor, edge) if self._shows(neighbor) else HIDDEN
            if part is None and shown is not edge:
                part = dict(islice(row.items(), kept)) if kept else {}
            if shown is not HIDDEN:
                if part is not None:
                    part[neighbor] = shown
                kept += 1
                if kept > limit:
                    break
        return row if part is None else part

    cdef inline bint _shows(self, object node) except -1:
        if self.shown is not None:
            return node in self.shown
        return self.node_ok is None or self.node_ok(node)

    cdef inline object _shown_edge(self, object node, object neighbor, object edge):
        edge_ok = self.edge_ok
        if edge_ok is None:
            return edge
        if not self.multigraph:
            return edge if edge_ok(node, neighbor) else HIDDEN
        cdef dict bundle = as_dict(edge)
        if len(bundle) == 1 or not self.with_edges:
            for key in bundle:
                if edge_ok(node, neighbor, key):
                    return edge
            return HIDDEN
        return {key: data for key, data in bundle.items() if edge_ok(node, neighbor, key)} or HIDDEN

    cdef dict _merged(self, object node):
        cdef dict out = as_dict(self.behind[node]), into = as_dict(self.opposite[node]), row
        if not self.with_edges:
            return dict.fromkeys(_union(out, into))
        if not self.multigraph:
            return _covered(out, into)
        row = {}
        for neighbor in _union(out, into):
            row[neighbor] = _bundle(as_dict(out.get(neighbor, {})), as_dict(into.get(neighbor, {})))
        return row


cdef inline set _union(dict first, dict second):
    """In networkx's order: a set made straight from a dict is sized in advance, and has another."""
    return {key for key in first} | {key for key in second}


cdef dict _covered(dict first, dict second):
    return {key: first[key] if key in first else second[key] for key in _union(first, second)}


cdef dict _bundle(dict out, dict into):
    if len(out) + len(into) == 1:
        return out or into
    if len(out) == len(into) == 1:
        for key in out:
            if key in into:
                return out
    return _covered(out, into)
