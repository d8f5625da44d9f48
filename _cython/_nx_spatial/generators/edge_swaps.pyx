"""Edge swaps that keep every degree, as networkx makes them, in the graph's own dicts.

Two undirected edges swap ends (Maslov and Sneppen, 2002), or a directed path of three edges swaps
its inner nodes (Erdős, Miklós and Toroczkai, 2010).

Nothing is converted, and the graph is valid between any two swaps. After O(n) setup, an attempt
takes O(degree) time, since a neighbor is picked by stepping through its row.
"""

from cpython.dict cimport PyDict_Next
from cpython.object cimport PyObject
from libc.stdint cimport int64_t, uint32_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.random_stream cimport RandomStream, draw_below, poll_interrupt_with_gil
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.bridge.degrees cimport degree_of
from _nx_spatial.generators.degree_draws cimport GuideTable, draw_node, build_guide_table

from numpy import empty, int64


def row_degrees(list nodes, list rows, bint multigraph):
    """The degrees of an undirected graph, in which a loop counts twice."""
    result = empty(len(rows), int64)
    cdef int64_t* degree = <int64_t*>data_of(result)
    cdef Py_ssize_t v
    for v in range(len(rows)):
        degree[v] = degree_of(nodes[v], rows[v], None, multigraph, True)
    return result


cdef inline object draw_neighbor(object row, RandomStream stream):
    cdef dict plain = row if type(row) is dict else dict.fromkeys(row)
    cdef Py_ssize_t position = 0
    cdef PyObject* neighbor = NULL
    cdef int64_t _
    for _ in range(draw_below(stream, <uint32_t>len(plain)) + 1):
        if not PyDict_Next(plain, &position, &neighbor, NULL):
            raise RuntimeError("the graph changed while it was being read")
    return <object>neighbor


cdef inline int link(u, dict row_u, v, dict row_v, bint multigraph) except -1:
    if not multigraph:
        row_u[v] = row_v[u] = {}
    elif v in row_u:  # Only when this very swap has just made the pair's first edge.
        row_u[v][1] = {}
    else:
        row_u[v] = row_v[u] = {0: {}}
    return 0


cdef inline int unlink(u, dict row_u, v, dict row_v, bint multigraph) except -1:
    if multigraph:
        parallel = row_u[v]
        parallel.popitem()
        if parallel:
            return 0
    del row_u[v]
    if row_v is not row_u:
        del row_v[u]
    return 0


def swap_edges(
    RandomStream stream, list nodes, adj, degrees, bint multigraph, double swaps,
    double tries, editor,
):
    """Make `swaps` swaps; return -1, or the number of attempts if they exceeded `tries` first.

    Two nodes or more must have edges. `editor` is None if `adj` is plain dicts that may be written
    to. Otherwise it is the graph, whose methods then make the changes.
    """
    cdef Arena arena = Arena()
    cdef GuideTable guide_table
    cdef int64_t made = 0, attempts = 0, steps = 0
    cdef node_t first, second
    build_guide_table(&guide_table, <int64_t*>data_of(degrees), <node_t>len(nodes), arena)
    while made < swaps:
        poll_interrupt_with_gil(&steps, 32)
        first = draw_node(&guide_table, stream)
        second = draw_node(&guide_table, stream)
        if first == second:
            continue
        a, c = nodes[first], nodes[second]
        row_a, row_c = adj[a], adj[c]
        b = draw_neighbor(row_a, stream)
        d = draw_neighbor(row_c, stream)
        steps += len(row_a) + len(row_c)
        row_b = adj[b]
        if b == d:
            continue
        if c not in row_a and d not in row_b:
            if editor is None:
                row_d = adj[d]
                link(a, row_a, c, row_c, multigraph)
                link(b, row_b, d, row_d, multigraph)
                unlink(a, row_a, b, row_b, multigraph)
                unlink(c, row_c, d, row_d, multigraph)
            else:
                editor.add_edge(a, c)
                editor.add_edge(b, d)
                editor.remove_edge(a, b)
                editor.remove_edge(c, d)
            made += 1
        if attempts >= tries:
            return attempts
        attempts += 1
    return -1


def swap_arcs(
    RandomStream stream, list nodes, succ, pred, degrees, bint multigraph, double swaps,
    double tries, editor,
):
    """As `swap_edges`, in a directed graph: a path a, b, c, d becomes a, c, b, d."""
    cdef Arena arena = Arena()
    cdef GuideTable guide_table
    cdef int64_t made = 0, attempts = 0, steps = 0
    cdef list path
    build_guide_table(&guide_table, <int64_t*>data_of(degrees), <node_t>len(nodes), arena)
    while made < swaps:
        poll_interrupt_with_gil(&steps, 32)
        tail = nodes[draw_node(&guide_table, stream)]
        attempts += 1
        if attempts > tries:
            return attempts
        path = [tail]
        while len(path) < 4:
            row = succ[tail]
            if type(row) is not dict:  # In a multigraph's view, its length counts hidden neighbors.
                row = dict.fromkeys(row)
            if not row:
                break
            steps += len(row)
            head = draw_neighbor(row, stream)
            if tail == head:
                break
            path.append(head)
            tail = head
        if len(path) < 4:
            continue
        a, b, c, d = path
        if c in succ[a] or d in succ[b] or b in succ[c]:
            continue
        for u, v in ((a, c), (c, b), (b, d)):
            if editor is None:
                link(u, succ[u], v, pred[v], multigraph)
            else:
                editor.add_edge(u, v)
        for u, v in ((a, b), (b, c), (c, d)):
            if editor is None:
                unlink(u, succ[u], v, pred[v], multigraph)
            else:
                editor.remove_edge(u, v)
        made += 1
    return -1
