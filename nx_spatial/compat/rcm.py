"""The order in which networkx numbers the nodes for its current-flow measures."""

import networkx as nx

from _nx_spatial.bridge.lazy_csr import LazyCsr
from _nx_spatial.paths.bfs import BreadthFirst
from nx_spatial.compat.degrees import degrees_on
from nx_spatial.core.graph.internals import is_view, successor_dict
from nx_spatial.core.graph.views import sides_of
from nx_spatial.core.types import Node


def _hops_from(G: nx.Graph, source: Node) -> dict[Node, int]:
    arcs = LazyCsr.from_dicts(sides_of(G, with_edges=False), False, None)
    return BreadthFirst(arcs).run((source,), most=len(G)).lengths()


def reverse_cuthill_mckee(G: nx.Graph) -> list[Node]:
    """The reverse Cuthill-McKee order of a connected graph. Sets break ties, as in networkx."""
    if is_view(G):
        G = G.subgraph(set(iter(_hops_from(G, next(iter(G))))))
    nodes, adj = list(G), successor_dict(G)
    degree = dict(zip(nodes, degrees_on("out", G, nodes), strict=True)).__getitem__

    start, reach = nodes[0], 0
    while True:
        hops = _hops_from(G, start)
        furthest = max(hops.values())
        if furthest <= reach:
            break
        start, reach = min((v for v in hops if hops[v] == furthest), key=degree), furthest

    order, placed = [start], {start}
    for node in order:
        fresh = sorted(set(iter(adj[node])) - placed, key=degree)
        placed.update(fresh)
        order.extend(fresh)
    return order[::-1]
