"""Weakly connected components."""

from collections.abc import Iterator

import networkx as nx

from nx_spatial.core.registry import implements
from nx_spatial.core.types import Node
from nx_spatial.engines.searches import components


@implements()
def weakly_connected_components(G: nx.DiGraph) -> Iterator[set[Node]]:
    return components.connected_sets(G, both_ways=True)


@implements()
def number_weakly_connected_components(G: nx.DiGraph) -> int:
    return components.count_components(G, both_ways=True)


@implements()
def is_weakly_connected(G: nx.DiGraph) -> bool:
    return components.is_connected(G, both_ways=True)
