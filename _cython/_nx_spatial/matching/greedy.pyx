"""Greedy algorithms: a maximal matching and the nearest-neighbor tour, each in O(n + m) time.

The matching reads too few of the edges to repay a conversion, so it works on the graph's dicts.
"""

from libc.stdint cimport int64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.bridge.convert cimport as_dict
from _nx_spatial.graph.csr cimport Csr, CsrView


def greedy_matching(nodes, adj):
    """The pairs that result if each unmatched node in turn takes its first unmatched neighbor."""
    cdef set pairs = set(), matched = set()
    cdef int64_t steps = 0
    for node in nodes:
        if node in matched:
            continue
        matched.add(node)  # If it finds no mate, no later node is its neighbor and unmatched.
        row = as_dict(adj[node])
        poll_interrupt(&steps, 8 + 2 * len(row))
        for neighbor in row:
            if neighbor not in matched:
                matched.add(neighbor)
                pairs.add((node, neighbor))
                break
    return pairs


def nearest_neighbor_tour(Csr complete not None, list nodes not None, node_t source, others):
    """The closed tour that always goes on to the nearest new node; of equals, the first `others`.

    `others` lists all nodes but the source, and each node has an arc to every other.
    """
    cdef CsrView g = complete.rows
    cdef const node_t* listed = <node_t*>data_of(others)
    cdef Arena arena = Arena()
    cdef node_t* rank = <node_t*>arena.zeros(g.n, sizeof(node_t))  # 0 once it is visited
    cdef node_t v = source, u, nearest, i
    cdef arc_t a
    cdef double least = 0
    cdef list tour = [nodes[source]]
    for i in range(g.n - 1):
        rank[listed[i]] = i + 1
    for _ in range(g.n - 1):
        nearest = v
        for a in range(g.start[v], g.start[v + 1]):
            u = g.target[a]
            if (nearest == v or g.weight[a] <= least) and rank[u]:
                if nearest == v or g.weight[a] < least or rank[u] < rank[nearest]:
                    nearest, least = u, g.weight[a]
        v, rank[nearest] = nearest, 0
        tour.append(nodes[v])
    tour.append(nodes[source])
    return tour
