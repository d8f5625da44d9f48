"""The Girvan-Newman hierarchy of communities."""

from collections.abc import Callable, Iterator
from typing import Any

import networkx as nx

from nx_spatial.algorithms.centrality.edge_scores import (
    NODE_LIKE_AN_EDGE,
    decline_node_like_an_edge,
)
from nx_spatial.algorithms.community.edge_removal import EdgeRemoval
from nx_spatial.algorithms.components.connected import (
    connected_components,
    number_connected_components,
)
from nx_spatial.core.registry import implements
from nx_spatial.core.settings import BACKEND
from nx_spatial.core.types import Node

Chooser = Callable[[nx.Graph], tuple[Any, ...]]
Levels = Iterator[tuple[set[Node], ...]]


@implements(
    declines=(NODE_LIKE_AN_EDGE,),
    note="The networkx calls inside `most_valuable_edge` run on the backend too.",
)
def girvan_newman(G: nx.Graph, most_valuable_edge: Chooser | None = None) -> Levels:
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
    while G.number_of_edges():
        count = number_connected_components(G)
        while number_connected_components(G) <= count:
            G.remove_edge(*_on_the_backend(choose, G))
        yield tuple(connected_components(G))


def _on_the_backend(choose: Chooser, G: nx.Graph) -> tuple[Any, ...]:
    """Whoever asked for this backend by name wants it for the calls that take the time."""
    priority = nx.config.backend_priority
    before = priority.algos
    if BACKEND in before:
        return choose(G)
    priority.algos = [BACKEND, *before]
    try:
        return choose(G)
    finally:
        priority.algos = before
