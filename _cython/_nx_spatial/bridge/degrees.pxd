# The degree of one node, from its row. In an `undirected` graph a loop counts twice.

cdef inline object value_in(data, name, default):
    return (<dict>data).get(name, default) if type(data) is dict else data.get(name, default)


cdef inline Py_ssize_t degree_of(node, row, set shown, bint multigraph, bint undirected) except -1:
    """Only edges to the nodes in `shown` count, unless that is None."""
    if type(row) is dict and shown is None and not multigraph:  # This is the usual case.
        return len(<dict>row) + (undirected and node in <dict>row)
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


cdef inline object _total_weight(edges, name, bint multigraph):
    cdef list weights = []
    for edge in edges:
        if multigraph:
            for data in edge.values():
                weights.append(value_in(data, name, 1))
        else:
            weights.append(value_in(edge, name, 1))
    return sum(weights)


cdef inline object strength_of(node, row, edges, name, bint multigraph, bint undirected):
    """The weighted degree. `edges` are the values of the row that count."""
    total = _total_weight(edges, name, multigraph)
    if undirected and not multigraph:
        return total + (node in row and value_in(row[node], name, 1))
    if undirected and node in row:
        total += _total_weight((row[node],), name, True)
    return total
