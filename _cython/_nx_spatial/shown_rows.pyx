"""The rows of a view that hides nodes or edges, as plain dicts in the view's own order.

networkx reaches each neighbour through a generator and a closure, and filters it again to get its
edge. Here the row behind the view is walked once, and each filter is asked once.
"""

cimport cython
from cpython.pyport cimport PY_SSIZE_T_MAX

from _nx_spatial.convert cimport as_dict


@cython.final
cdef class ShownRows:
    """The adjacency `view`, which shows of the one `behind` it what its filters (or None) pass.

    `listed` is the set of shown nodes, if the node filter has one.
    """

    def __init__(self, view, dict behind not None, node_ok, edge_ok, listed, bint multigraph):
        self.view, self.behind, self.multigraph = view, behind, multigraph
        self.node_ok, self.edge_ok, self.listed = node_ok, edge_ok, listed

    def __getitem__(self, node):
        """The row of a node that is shown."""
        return self.start_of(node, PY_SSIZE_T_MAX)

    cdef dict start_of(self, object node, Py_ssize_t limit):
        """The node's row, or a beginning of it that is over `limit` long."""
        row = self.behind[node]
        if type(row) is not dict:
            return as_dict(self.view[node])
        if self.multigraph and self.listed is not None and 2 * len(self.listed) < len(row):
            # The view lists such a row in the order of its set.
            row = {neighbor: row[neighbor] for neighbor in self.listed if neighbor in row}
        cdef dict part = {}
        node_ok, edge_ok = self.node_ok, self.edge_ok
        for neighbor, edge in (<dict>row).items():
            if node_ok is not None and not node_ok(neighbor):
                continue
            if edge_ok is None:
                pass
            elif self.multigraph:
                edge = {key: data for key, data in edge.items() if edge_ok(node, neighbor, key)}
                if not edge:
                    continue
            elif not edge_ok(node, neighbor):
                continue
            part[neighbor] = edge
            if len(part) > limit:
                break
        return part
