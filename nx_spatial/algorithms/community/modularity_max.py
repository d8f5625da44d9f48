"""Greedy maximization of modularity, after Clauset, Newman and Moore."""

from collections.abc import Hashable
from typing import Any

import networkx as nx

from _nx_spatial.community.greedy_modularity import GreedyModularity
from nx_spatial.compat.node_order import sorted_ranks
from nx_spatial.core.registry import Declined, Limit, implements
from nx_spatial.engines.communities.reading import LIMITS, divide, read_quotient_graph

_UNORDERED = "nodes that cannot be put in order"


@implements(declines=(*LIMITS, Limit(_UNORDERED)))
def greedy_modularity_communities(
    G: nx.Graph,
    weight: Hashable = None,
    resolution: float = 1,
    cutoff: int = 1,
    best_n: int | None = None,
) -> list[Any]:
    node_index, graph = read_quotient_graph(G, weight)
    nodes = node_index.nodes
    if not graph.arcs:
        return [{node} for node in nodes]
    most = len(nodes) if best_n is None else best_n
    if cutoff < 1 or most < cutoff or most > len(nodes):
        raise ValueError(
            f"expected 1 <= cutoff <= best_n <= {len(nodes)}, not {cutoff=} and {best_n=}"
        )
    if best_n == 1:
        return [set(G)]

    scale = divide(1, graph.size())
    if (ranks := sorted_ranks(nodes)) is None:  # networkx settles equal gains by comparing nodes.
        raise Declined(_UNORDERED)
    members: list[Any] = [frozenset([nodes[v]]) for v in ranks.argsort().tolist()]
    disconnected = GreedyModularity(graph, ranks, scale, resolution).run(members, cutoff, most)
    communities = sorted(
        filter(None, map(members.__getitem__, ranks.tolist())), key=len, reverse=True
    )
    joined = 0
    while disconnected and len(communities) - joined > most:
        communities[joined + 1] = communities[joined] ^ communities[joined + 1]
        communities[joined] = None
        joined += 1
    return communities[joined:]
