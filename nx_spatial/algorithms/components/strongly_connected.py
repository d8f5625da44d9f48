"""Strongly connected components."""

from collections.abc import Iterator

import networkx as nx

from _nx_spatial.structure.components import StronglyConnected
from nx_spatial.compat.versions import STRONG_SEARCH_STOPS_EARLY
from nx_spatial.core.registry import implements
from nx_spatial.core.types import Node
from nx_spatial.engines.searches import components


@implements()
def strongly_connected_components(G: nx.DiGraph) -> Iterator[set[Node]]:
    search = StronglyConnected(components.traversal_of(G), STRONG_SEARCH_STOPS_EARLY)
    left = search.traversal.n
    while size := search.advance():
        yield search.members()
        # Where networkx stops early, the caller may add and remove nodes after the last component.
        if not (left := left - size) and size > 1 and STRONG_SEARCH_STOPS_EARLY:
            return


@implements()
def number_strongly_connected_components(G: nx.DiGraph) -> int:
    return StronglyConnected(components.traversal_of(G), True).count()


@implements()
def is_strongly_connected(G: nx.DiGraph) -> bool:
    return components.is_strongly_connected(G)
