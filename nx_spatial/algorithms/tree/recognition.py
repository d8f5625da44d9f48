"""Tests for trees and forests."""

import networkx as nx

from nx_spatial.compat.degrees import degrees_on
from nx_spatial.core.registry import implements
from nx_spatial.engines.searches.components import connected_sets


@implements()
def is_forest(G: nx.Graph) -> bool:
    if len(G) == 0:
        raise nx.NetworkXPointlessConcept("G has no nodes.")
    directed = G.is_directed()
    ends = 1 if directed else 2
    return all(
        sum(degrees_on("out", G, list(nodes))) == ends * (len(nodes) - 1)
        for nodes in connected_sets(G, both_ways=directed)
    )
