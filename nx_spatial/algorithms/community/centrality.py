"""The Girvan-Newman hierarchy of communities."""

from collections.abc import Callable, Iterator
from typing import Any

import networkx as nx

from nx_spatial.algorithms.components.connected import (
    connected_components,
    number_connected_components,
)
from nx_spatial.core.graph.adjacency import TWO_ORDERS, decline_one_sided_filter
from nx_spatial.core.graph.internals import successor_dict
from nx_spatial.core.registry import implements
from nx_spatial.core.types import Node
from nx_spatial.engines.betweenness.edge_removal import EdgeRemoval
from nx_spatial.engines.betweenness.edge_scores import NODE_LIKE_AN_EDGE, decline_node_like_an_edge

Chooser = Callable[[nx.Graph], tuple[Any, ...]]
Levels = Iterator[tuple[set[Node], ...]]


@implements(declines=(NODE_LIKE_AN_EDGE, TWO_ORDERS), trusts_symmetry=True)
def girvan_newman(G: nx.Graph, most_valuable_edge: Chooser | None = None) -> Levels:
    decline_one_sided_filter(G)
    if most_valuable_edge is None:
        decline_node_like_an_edge(G)
    return _levels(G, most_valuable_edge)


def _levels(G: nx.Graph, choose: Chooser | None) -> Levels:
    if G.number_of_edges() == 0:
        if G.is_directed():
            raise nx.NetworkXNotImplemented("not implemented for directed type")
        yield tuple({node} for node in G)
    elif choose is None:
        removal = EdgeRemoval(G, loops=False)
        while removal.edges_left:
            removal.divide(len(removal) + 1)
            yield tuple(removal.components())
    else:
        yield from _chosen_levels(G.copy().to_undirected(), choose)


def _chosen_levels(G: nx.Graph, choose: Chooser) -> Levels:
    G.remove_edges_from(list(nx.selfloop_edges(G)))
    count = number_connected_components(G)
    while any(successor_dict(G).values()):
        before = count
        while count <= before:
            G.remove_edge(*choose(G))
            count = number_connected_components(G)
        yield tuple(connected_components(G))
