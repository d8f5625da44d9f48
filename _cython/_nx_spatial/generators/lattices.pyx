"""Complete graphs and two-dimensional grids, written straight into the empty dicts of a graph.

The dicts end as networkx's order of edges leaves them, but each row is made once, at its final
size. The time is O(n + m). Small calls are common, so nothing here imports NumPy.
"""

from cpython.buffer cimport PyBUF_READ
from cpython.memoryview cimport PyMemoryView_FromMemory
from libc.stdint cimport int64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.collector cimport pause_collector, resume_collector
from _nx_spatial.base.cpython_layouts cimport presized_dict
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport node_t

from _nx_spatial.bridge.building import fill_edges, fill_nodes


cdef enum:
    BAND = 16  # rows that are filled together, so that a visit to another row serves them all
    DICT_STEPS = 64  # what a new node or edge counts for, between looks for Ctrl-C

cdef struct Edges:
    node_t* tails
    node_t* heads
    Py_ssize_t size


cdef list new_rows(dict adj, list nodes):
    cdef list rows = []
    cdef int64_t steps = 0
    for node in nodes:
        row = presized_dict(len(nodes) - 1)
        adj[node] = row
        rows.append(row)
        poll_interrupt(&steps, DICT_STEPS + len(nodes))
    return rows


cdef int link_all_pairs(dict forward, dict backward, list nodes, bint multigraph) except -1:
    cdef bint directed = forward is not backward
    cdef list outward = new_rows(forward, nodes)
    cdef list inward = new_rows(backward, nodes) if directed else outward
    cdef Py_ssize_t first, u, v, n = len(nodes)
    cdef int64_t steps = 0
    for first in range(0, n, BAND):
        for v in range(0 if directed else first, n):
            for u in range(first, min(first + BAND, n if directed else v)):
                if u != v:
                    edge = {0: {}} if multigraph else {}
                    (<dict>outward[u])[nodes[v]] = edge
                    (<dict>inward[v])[nodes[u]] = edge
            poll_interrupt(&steps, BAND * DICT_STEPS)
    return 0


cdef inline void add(Edges* edges, Py_ssize_t tail, Py_ssize_t head) noexcept:
    edges.tails[edges.size], edges.heads[edges.size] = <node_t>tail, <node_t>head
    edges.size += 1


cdef object listed(node_t* ends, Py_ssize_t count):
    return PyMemoryView_FromMemory(<char*>ends, count * sizeof(node_t), PyBUF_READ).cast("i")


cdef int link_grid(
    dict forward, dict backward, list nodes, bint multigraph, Py_ssize_t width, bint wrap_rows,
    bint wrap_columns
) except -1:
    cdef Py_ssize_t v, column, n = len(nodes), last_row = n - width
    cdef Py_ssize_t most = 2 * n if forward is backward else 5 * n
    cdef Arena arena = Arena()
    cdef node_t* ends = <node_t*>arena.empty(2 * most, sizeof(node_t))
    cdef Edges edges = Edges(ends, ends + most, 0)
    for v in range(width, n):
        add(&edges, v, v - width)
    for v in range(n):
        if v % width:
            add(&edges, v, v - 1)
    for v in range(width if wrap_rows else 0):
        add(&edges, v, last_row + v)
    for v in range(n // width if wrap_columns else 0):
        add(&edges, v * width, v * width + width - 1)

    # networkx reverses a digraph's edges while it iterates over them. So it meets the reverse of
    # each edge that wraps around, and reverses that too, which a multigraph shows.
    for v in range(0 if forward is backward else n):
        column = v % width
        if v >= width:
            add(&edges, v - width, v)
        if column:
            add(&edges, v - 1, v)
        if wrap_rows and v < width:
            add(&edges, last_row + v, v)
        if wrap_columns and column == 0:
            add(&edges, v + width - 1, v)
        if wrap_rows and v >= last_row:
            add(&edges, column, v)
        if wrap_columns and column == width - 1:
            add(&edges, v - column, v)
    tails, heads = listed(edges.tails, edges.size), listed(edges.heads, edges.size)
    fill_edges(forward, backward, nodes, tails, heads, multigraph, None, None)
    return 0


cdef int finish(tuple dicts, bint written, bint collecting) except -1:
    resume_collector(collecting)
    if not written:
        for filled in dicts:
            filled.clear()
    return 0


def fill_complete(tuple dicts not None, bint multigraph, nodes):
    """Link all pairs of distinct `nodes`.

    `dicts` are a graph's nodes, successors and predecessors. An error leaves them empty.
    """
    cdef list order = list(nodes)
    cdef bint written = False, collecting = pause_collector()
    try:
        fill_nodes(dicts[0], order, None)
        link_all_pairs(dicts[1], dicts[2], order, multigraph)
        written = True
    finally:
        finish(dicts, written, collecting)


def fill_grid(
    tuple dicts not None, bint multigraph, rows, columns, bint wrap_rows, bint wrap_columns
):
    """Link each pair of a row and a column to the next ones. `dicts` is as for `fill_complete`.

    The labels of an axis must be distinct, and there must be three or more if it wraps around.
    """
    cdef list nodes = []
    cdef int64_t steps = 0
    cdef bint written = False, collecting = pause_collector()
    try:
        for row in rows:
            for column in columns:
                nodes.append((row, column))
                poll_interrupt(&steps, DICT_STEPS)
        fill_nodes(dicts[0], nodes, None)
        if nodes:
            link_grid(dicts[1], dicts[2], nodes, multigraph, len(columns), wrap_rows, wrap_columns)
        written = True
    finally:
        finish(dicts, written, collecting)
