"""The share of the edges that are returned."""

from typing import Any

import networkx as nx

from _nx_spatial.neighborhoods.intersections import count_reciprocated, reciprocities
from nx_spatial.core.graph.adjacency import decline_one_sided_filter
from nx_spatial.core.graph.views import nodes_of, sides_of
from nx_spatial.core.registry import implements


@implements(trusts_symmetry=True)
def reciprocity(G: nx.Graph, nodes: Any = None) -> Any:
    if nodes is None:
        return overall_reciprocity(G)
    is_one = nodes in G
    shares = reciprocities(
        *sides_of(G, with_edges=False), [nodes] if is_one else G.nbunch_iter(nodes)
    )
    if shares and not G.is_directed():
        raise AttributeError("An undirected graph has no predecessors, and so no reciprocity.")
    if is_one and shares[nodes] is None:
        raise nx.NetworkXError("Reciprocity is not defined for isolated nodes.")
    return shares[nodes] if is_one else shares


@implements(trusts_symmetry=True)
def overall_reciprocity(G: nx.Graph) -> float:
    """networkx lets an undirected graph through, and finds no reciprocity in it."""
    decline_one_sided_filter(G)
    multigraph = G.is_multigraph()
    forward, backward = sides_of(G, with_edges=multigraph)
    if G.is_directed():
        mutual, edges = count_reciprocated(forward, backward, nodes_of(G), multigraph)
    else:
        mutual, edges = 0, any(forward[node] for node in G)
    if not edges:
        raise nx.NetworkXError("Reciprocity is not defined for empty graphs.")
    return mutual / edges
