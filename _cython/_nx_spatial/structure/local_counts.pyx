"""Common neighbors and two-step paths around one node, counted on a graph's dicts.

Loops do not count. The time is linear in the rows of the node's neighbors.
"""


def shared_counts(set members not None, adj, others):
    """How many of `members` each of `others` has in its row. The shorter of the two is read."""
    cdef list counts = []
    cdef Py_ssize_t count
    for other in others:
        row, count = adj[other], 0
        if type(row) is not dict:
            for node in row:
                count += node in members
        elif len(<dict>row) < len(members):
            for node in <dict>row:
                count += node in members
        else:
            for node in members:
                count += node in <dict>row
        counts.append(count - (count > 0 and other in members and other in row))
    return counts


def two_step_paths(adj, set neighbors not None):
    """``{node: how many of the neighbors lead to it}``."""
    cdef dict paths = {}
    for neighbor in neighbors:
        row = adj[neighbor]
        for node in row:
            paths[node] = <Py_ssize_t>paths.get(node, 0) + 1
        if neighbor in row:
            paths[neighbor] -= 1
    return paths
