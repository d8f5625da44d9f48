"""The centroid of a tree (Jordan, 1869), from the sizes of its subtrees, in O(n) time.

It is the one or two nodes whose removal leaves no part with more than half of the tree, and these
have the least total distance. The search records parents, which `graph/csr_bfs.pxd` does not.
"""

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView


def tree_centroid(Csr tree):
    """The centroid, after the neighbor that leads to it from node 0; that of node 0 is itself.

    Of two nodes, the one nearer to node 0 comes first.
    """
    cdef CsrView g = tree.rows
    cdef Arena arena = Arena()
    cdef node_t* order = <node_t*>arena.zeros(g.n, sizeof(node_t))
    cdef node_t* parent = <node_t*>arena.zeros(g.n, sizeof(node_t))
    cdef node_t* size = <node_t*>arena.zeros(g.n, sizeof(node_t))
    cdef node_t i, v, count = 1
    cdef arc_t a
    for i in range(g.n):
        v = order[i]
        for a in range(g.start[v], g.start[v + 1]):
            if g.target[a] != parent[v]:
                parent[g.target[a]], order[count] = v, g.target[a]
                count += 1
    # From the leaves up, the first subtree with half of the nodes hangs from the centroid.
    for i in range(g.n - 1, -1, -1):
        v = order[i]
        size[v] += 1
        if size[v] >= g.n - size[v]:
            break
        size[parent[v]] += size[v]
    if size[v] == g.n - size[v]:
        return [parent[parent[v]], parent[v], v]
    return [parent[v], v]
