"""Breadth-first search that keeps its state in its own result, for graphs of a few nodes.

It takes O(n + m) time, as `bfs` does, and hashes a node at every arc. But it sets up no arrays,
which on ten nodes takes longer than the search.
"""


cpdef set reached(forward, backward, source, Py_ssize_t enough):
    """The nodes that `source` reaches, along arcs and, unless `backward` is None, against them.

    The search also ends if it has exactly `enough` nodes after a node's rows.
    """
    cdef set found = {source}
    cdef list queue = [source]
    for node in queue:
        _visit(forward[node], found, queue)
        if backward is not None:
            _visit(backward[node], found, queue)
        if len(found) == enough:
            break
    return found


cdef inline int _visit(row, set found, list queue) except -1:
    cdef Py_ssize_t before
    for neighbor in row:
        before = len(found)
        found.add(neighbor)
        if len(found) > before:
            queue.append(neighbor)
    return 0


def hop_tree(adj, source, double levels, bint paths, bint toward_source):
    """For each node within `levels` hops of `source`: its hops, or with `paths` a shortest path."""
    cdef dict found = {source: [source] if paths else 0}
    cdef list queue = [source]
    cdef Py_ssize_t n = len(adj), hops = 0, level_end = 0, head = 0
    while head < len(queue):
        if head == level_end:
            if hops >= levels:
                break
            hops, level_end = hops + 1, len(queue)
        node = queue[head]
        head += 1
        for neighbor in adj[node]:
            if neighbor not in found:
                if not paths:
                    found[neighbor] = hops
                elif toward_source:
                    found[neighbor] = [neighbor, *found[node]]
                else:
                    found[neighbor] = [*found[node], neighbor]
                queue.append(neighbor)
        if len(found) == n:
            break
    return found
