"""Degrees, and sums of neighbors' degrees, read from the adjacency dicts in linear time.

Weighted sums are left to Python's `sum`, over networkx's terms in its order. Degrees are used as
dict keys, so they must agree to the last bit; and any type of weight then works.
"""

from cpython.object cimport PyObject
from libc.stdint cimport int64_t

from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.bridge.convert cimport as_dict
from _nx_spatial.bridge.node_index cimport NodeIndex, number_of


cdef inline object weight_in(data, name):
    return (<dict>data).get(name, 1) if type(data) is dict else data.get(name, 1)


cdef object total(edges, name, bint multigraph):
    """How many edges these values of a row hold, or with a `name` their total weight."""
    cdef Py_ssize_t count = 0
    if name is None:
        if not multigraph:
            return len(edges)
        for parallel in edges:
            count += len(parallel)
        return count
    if multigraph:
        return sum([weight_in(data, name) for keyed in edges for data in as_dict(keyed).values()])
    return sum([weight_in(data, name) for data in edges])


def row_degrees(list rows, name, bint multigraph, list owners=None):
    """The number of edges in each row, or with a `name` their weight.

    Given the node that owns each row, loops count twice.
    """
    cdef list degrees = []
    cdef dict row
    cdef int64_t steps = 0
    cdef bint plain = name is None and not multigraph
    cdef Py_ssize_t i
    for i in range(len(rows)):
        row = rows[i]
        poll_interrupt(&steps, 4 + len(row))
        degree = len(row) if plain else total(row.values(), name, multigraph)
        if owners is not None and owners[i] in row:
            degree = degree + total((row[owners[i]],), name, multigraph)
        degrees.append(degree)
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
                terms.append(weight_in(data, name) * degrees[v])
        sums.append(count if name is None else sum(terms))
    return sums


def scaled_degrees(dict adj, dict opposite, bint loops_twice, bint multigraph, double scale):
    """``{node: degree * scale}``. Rows of `opposite`, unless it is None, count too."""
    cdef dict scaled = adj.copy()  # A copy has its table already, and hashes nothing.
    cdef list values = [None] * 256  # Nodes of one small degree share a float.
    cdef Py_ssize_t degree
    cdef int64_t steps = 0
    for node, row in adj.items():
        degree = total(row.values(), None, True) if multigraph else len(row)
        if opposite is not None:
            other = opposite[node]
            degree += total(other.values(), None, True) if multigraph else len(other)
        elif loops_twice and node in row:
            degree += len(row[node]) if multigraph else 1
        poll_interrupt(&steps, 8 + degree * multigraph)
        if degree >= 256:
            scaled[node] = degree * scale
            continue
        if values[degree] is None:
            values[degree] = degree * scale
        scaled[node] = values[degree]
    return scaled
