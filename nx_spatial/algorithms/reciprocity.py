"""The share of the edges that are returned."""

from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.bridge.edges import reverse_arcs
from _nx_spatial.neighborhoods.intersections import count_reciprocated, reciprocities
from nx_spatial.core.graph.adjacency import adjacency, decline_one_sided_filter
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
    edges: int
    if not G.is_directed():
        rows = sides_of(G, with_edges=G.is_multigraph())[0]
        mutual, edges = 0, any(rows[node] for node in G)
    elif G.is_multigraph():
        mutual, edges = count_reciprocated(*sides_of(G), nodes_of(G))
    else:
        back = reverse_arcs(adjacency(G).csr)  # A loop is its own way back.
        edges = len(back)
        mutual = int(np.count_nonzero((back >= 0) & (back != np.arange(edges, dtype=back.dtype))))
    if not edges:
        raise nx.NetworkXError("Reciprocity is not defined for empty graphs.")
    return mutual / edges
