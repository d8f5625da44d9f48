"""Degrees, and sums of neighbors' degrees, read from the adjacency dicts in linear time.

Weighted sums are left to Python's `sum`, over networkx's terms in its order. Degrees are used as
dict keys, so they must agree to the last bit; and any type of weight then works.
"""

from cpython.object cimport PyObject
from libc.stdint cimport int64_t

from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.bridge.node_index cimport NodeIndex, number_of


def row_degrees(list rows, name, bint multigraph, list owners=None):
    """The number of edges in each row, or with a `name` their weight.

    Given the node that owns each row, loops count twice.
    """
    cdef list degrees = []
    cdef dict row
    cdef int64_t steps = 0
    cdef bint undirected = owners is not None
    cdef Py_ssize_t i
    for i in range(len(rows)):
        node, row = owners[i] if undirected else None, rows[i]
        poll_interrupt(&steps, 4 + len(row))
        if name is None:
            degrees.append(degree_of(node, row, None, multigraph, undirected))
        else:
            degrees.append(strength_of(node, row, row.values(), name, multigraph, undirected))
    return degrees


def neighbor_sums(list rows, NodeIndex node_index, list degrees, name):
    """For each row, the sum of its nodes' integer `degrees`; with a `name`, each times a weight."""
    cdef list sums = [], terms
    cdef int64_t steps = 0, count
    cdef dict row
    cdef node_t v
    for row in rows:
        poll_interrupt(&steps, 4 + len(row))
        count, terms = 0, []
        for node, data in row.items():
            v = number_of(node_index, <PyObject*>node)
            if v < 0:
                raise RuntimeError("the graph changed while it was being read")
            if name is None:
                count += <int64_t>degrees[v]
            else:
                terms.append(value_in(data, name, 1) * degrees[v])
        sums.append(count if name is None else sum(terms))
    return sums


def scaled_degrees(dict adj, dict opposite, bint loops_twice, bint multigraph, double scale):
    """``{node: degree * scale}``. Rows of `opposite`, unless it is None, count too."""
    cdef dict scaled = adj.copy()  # A copy has its table already, and hashes nothing.
    cdef list values = [None] * 256  # Nodes of one small degree share a float.
    cdef Py_ssize_t degree
    cdef int64_t steps = 0
    for node, row in adj.items():
        degree = degree_of(node, row, None, multigraph, loops_twice)
        if opposite is not None:
            degree += degree_of(node, opposite[node], None, multigraph, False)
        poll_interrupt(&steps, 8 + degree * multigraph)
        if degree >= 256:
            scaled[node] = degree * scale
            continue
        if values[degree] is None:
            values[degree] = degree * scale
        scaled[node] = values[degree]
    return scaled
