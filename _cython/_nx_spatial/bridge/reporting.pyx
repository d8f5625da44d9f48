"""Lists and counts the edges and degrees of a graph, in time linear in the rows that are read.

An induced subgraph is given as the dicts behind it and the set `shown` of its nodes; otherwise
`shown` is None, and rows may be any mappings. So a neighbor costs one lookup in a set, where
networkx calls three filters. Nothing is read before it is asked for, and dicts are read through
their own iterators, so an edit during a loop has the effect that it has in networkx.
"""

from libc.stdint cimport int64_t

from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport node_t  # no-cython-lint


def _items_among(mapping, nodes):
    for node in nodes:
        if node in mapping:
            yield node, mapping[node]


def shown_rows(dict adj, set shown):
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
    return row.items()


def iter_pairs(rows, set shown, bint undirected, bint incoming, bint snapshot):
    """The edges of a simple graph. With `snapshot`, a row may be edited while it is listed."""
    cdef set done = set() if undirected else None
    for u, row in rows:
        for v in list(row) if snapshot else row:
            if (shown is None or v in shown) and not (undirected and v in done):
                yield (v, u) if incoming else (u, v)
        if undirected:
            done.add(u)


cdef inline object _reported(attributes, data, default):
    if data is True:
        return attributes
    return attributes[data] if data in attributes else default


def iter_edges(
    rows, set shown, bint undirected, bint incoming, bint multigraph, bint keys, data, default
):
    """The edges as ``G.edges(keys=keys, data=data, default=default)`` gives them."""
    cdef set done = set() if undirected else None
    for u, row in rows:
        for v, edge in _items(row, shown, multigraph):
            if (shown is not None and v not in shown) or (undirected and v in done):
                continue
            tail, head = (v, u) if incoming else (u, v)
            if not multigraph:
                yield tail, head, _reported(edge, data, default)
            elif data is False:
                for key in edge:
                    yield (tail, head, key) if keys else (tail, head)
            else:
                for key, attributes in edge.items():
                    value = _reported(attributes, data, default)
                    yield (tail, head, key, value) if keys else (tail, head, value)
        if undirected:
            done.add(u)


cdef Py_ssize_t _count(node, row, set shown, bint multigraph, bint undirected) except -1:
    """The edges in a row. An undirected loop counts twice."""
    cdef Py_ssize_t count = 0
    if multigraph:
        for v, bundle in row.items():
            if shown is None or v in shown:
                count += len(bundle)
    elif shown is None:
        count = len(row)
    else:
        for v in row:
            count += v in shown
    if undirected and node in row:
        count += len(row[node]) if multigraph else 1
    return count


cdef inline object _weight(attributes, weight):
    if type(attributes) is dict:
        return (<dict>attributes).get(weight, 1)
    return attributes.get(weight, 1)


cdef object _strength(node, row, set shown, bint multigraph, bint undirected, weight):
    """As `_count`, by weight. Python's own `sum` adds, since its rounding depends on its version."""
    cdef list weights = []
    for v, edge in _items(row, shown, multigraph):
        if shown is not None and v not in shown:
            continue
        if multigraph:
            for attributes in edge.values():
                weights.append(_weight(attributes, weight))
        else:
            weights.append(_weight(edge, weight))
    total = sum(weights)
    if undirected and not multigraph:
        return total + (node in row and _weight(row[node], weight))
    if undirected and node in row:
        total += sum([_weight(attributes, weight) for attributes in row[node].values()])
    return total


def iter_degrees(rows, opposite, set shown, bint undirected, bint multigraph, weight):
    """Each node with its degree, to which its row in the adjacency `opposite` adds, if given."""
    cdef Py_ssize_t count
    for node, row in rows:
        if weight is None:
            count = _count(node, row, shown, multigraph, undirected)
            if opposite is not None:
                count += _count(node, opposite[node], shown, multigraph, False)
            yield node, count
        else:
            total = _strength(node, row, shown, multigraph, undirected, weight)
            if opposite is not None:
                total = total + _strength(node, opposite[node], shown, multigraph, False, weight)
            yield node, total


def rows_for(adj, nodes):
    """Each of `nodes` with its row, which must exist."""
    for node in nodes:
        yield node, adj[node]


def count_edges(rows, set shown, bint undirected, bint multigraph):
    """The number of edges. In an undirected graph `rows` must be all of them."""
    cdef int64_t count = 0, steps = 0, found
    for node, row in rows:
        found = _count(node, row, shown, multigraph, undirected)
        count += found
        poll_interrupt(&steps, 4 + found)
    return count // 2 if undirected else count
