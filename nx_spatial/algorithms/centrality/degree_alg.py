"""Degree centrality."""

from typing import Any

import networkx as nx

from _nx_spatial.bridge.degrees import scaled_degrees
from nx_spatial.core.graph.internals import predecessor_dict, successor_dict
from nx_spatial.core.registry import implements
from nx_spatial.core.types import Node


def _centrality(G: nx.Graph, view: str, adj: Any, opposite: Any = None) -> dict[Node, Any]:
    """Each degree as a share of the other nodes. `view` names the degrees that the rows give."""
    n = len(G)
    if n <= 1:
        return dict.fromkeys(G, 1)
    scale = 1 / (n - 1)
    if type(adj) is not dict:
        return {node: degree * scale for node, degree in getattr(G, view)}
    return scaled_degrees(adj, opposite, not G.is_directed(), G.is_multigraph(), scale)


@implements()
def degree_centrality(G: nx.Graph) -> dict[Node, float]:
    opposite = predecessor_dict(G) if G.is_directed() else None
    return _centrality(G, "degree", successor_dict(G), opposite)


@implements()
def in_degree_centrality(G: nx.DiGraph) -> dict[Node, float]:
    return _centrality(G, "in_degree", predecessor_dict(G))


@implements()
def out_degree_centrality(G: nx.DiGraph) -> dict[Node, float]:
    return _centrality(G, "out_degree", successor_dict(G))
