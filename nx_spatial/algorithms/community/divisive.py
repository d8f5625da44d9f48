"""A given number of communities, by removing the edges of highest betweenness."""

from collections.abc import Hashable

import networkx as nx

from nx_spatial.algorithms.components.connected import (
    connected_components,
    number_connected_components,
)
from nx_spatial.core.graph.adjacency import decline_one_sided_filter
from nx_spatial.core.graph.copying import graph_copy
from nx_spatial.core.graph.weights import PATH_LENGTH
from nx_spatial.core.registry import MERGED_DIRECTIONS, implements
from nx_spatial.core.types import Node
from nx_spatial.engines.betweenness.edge_removal import EdgeRemoval
from nx_spatial.engines.betweenness.edge_scores import NODE_LIKE_AN_EDGE, decline_node_like_an_edge


@implements(
    declines=(*PATH_LENGTH.declines(), NODE_LIKE_AN_EDGE, MERGED_DIRECTIONS), trusts_symmetry=True
)
def edge_betweenness_partition(
    G: nx.Graph, number_of_sets: int, *, weight: Hashable = None
) -> list[set[Node]]:
    decline_one_sided_filter(G)
    if number_of_sets <= 0:
        raise nx.NetworkXError("number_of_sets must be >0")
    if number_of_sets == 1:
        return [set(G)]
    if number_of_sets == len(G):
        return [{node} for node in G]
    if number_of_sets > len(G):
        raise nx.NetworkXError("number_of_sets must be <= len(G)")
    if G.is_directed():
        raise nx.NetworkXNotImplemented("not implemented for directed type")
    if number_connected_components(G) >= number_of_sets:
        # The order within a set is that of networkx's copy.
        return list(connected_components(graph_copy(G)))
    decline_node_like_an_edge(G)
    removal = EdgeRemoval(G, weight, loops=True)
    removal.divide(number_of_sets)
    return removal.components()
