"""Copies an induced subgraph from dicts to dicts, in time linear in the rows of its nodes.

networkx reads it through three layers of filters and adds each edge by a method call, twice in an
undirected graph. Here each row is read once, and one lookup both tests a neighbor and finds its
new row.
"""

from libc.stdint cimport int64_t

from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.bridge.convert cimport as_dict


cdef extern from "Python.h":
    bint PyGC_Disable()
    bint PyGC_Enable()


cdef inline dict _copied(object data):
    return (<dict>data).copy() if type(data) is dict else dict(data)


def copy_induced(
    list nodes, node_data, dict adj, bint multigraph, dict new_data, dict forward, dict backward
):
    """Fill the three empty dicts of a new graph with `nodes`, in that order, and their edges.

    `backward` is `forward` in an undirected graph.
    """
    cdef bint directed = backward is not forward
    cdef int64_t steps = 0
    cdef dict row, new_row, new_edge
    # The collector would walk the growing graph again and again, and find nothing to free.
    cdef bint collecting = PyGC_Disable()
    try:
        for u in nodes:
            new_data[u] = _copied(node_data[u])
            forward[u] = {}
            if directed:
                backward[u] = {}
            poll_interrupt(&steps, 20)
        for u, new_row in forward.items():
            row = as_dict(adj[u])
            if multigraph and 2 * len(nodes) < len(row):  # A view lists such a row in node order.
                row = {v: row[v] for v in nodes if v in row}
            for v, edge in row.items():
                opposite = backward.get(v)
                if opposite is None or (not directed and v in new_row):
                    continue
                if not multigraph:
                    new_edge = _copied(edge)
                else:
                    new_edge = {key: _copied(data) for key, data in as_dict(edge).items()}
                new_row[v] = new_edge
                (<dict>opposite)[u] = new_edge
            poll_interrupt(&steps, 20 * len(row))
    finally:
        if collecting:
            PyGC_Enable()
