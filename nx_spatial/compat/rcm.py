"""The order in which networkx numbers the nodes for its current-flow measures."""

import networkx as nx

from nx_spatial.algorithms.components.connected import connected_components
from nx_spatial.algorithms.shortest_paths.unweighted import single_source_shortest_path_length
from nx_spatial.compat.degrees import degrees_on
from nx_spatial.core.graph.internals import is_view, successor_dict
from nx_spatial.core.types import Node


def reverse_cuthill_mckee(G: nx.Graph) -> list[Node]:
    """networkx's order for a connected graph. Its ties fall in the order of sets, so these do."""
    if is_view(G):
        G = G.subgraph(next(connected_components(G)))
    nodes, adj = list(G), successor_dict(G)
    degree = dict(zip(nodes, degrees_on("out", G, nodes), strict=True)).__getitem__

    start, reach = nodes[0], 0
    while True:
        hops = single_source_shortest_path_length(G, start)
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
