"""Weakly connected components."""

from collections.abc import Iterator

import networkx as nx

from _nx_spatial.structure.components import Connected
from nx_spatial.core.registry import implements
from nx_spatial.core.types import Node
from nx_spatial.engines.searches.components import connected_sets, is_whole, walk


@implements()
def weakly_connected_components(G: nx.DiGraph) -> Iterator[set[Node]]:
    return connected_sets(G, both_ways=True)


@implements()
def number_weakly_connected_components(G: nx.DiGraph) -> int:
    return Connected(walk(G, both_ways=True)).count()


@implements()
def is_weakly_connected(G: nx.DiGraph) -> bool:
    return is_whole(Connected(walk(G, both_ways=True)))
