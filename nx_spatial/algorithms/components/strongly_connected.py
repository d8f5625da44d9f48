"""Strongly connected components."""

from collections.abc import Iterator

import networkx as nx

from _nx_spatial.structure.components import Strong
from nx_spatial.compat.versions import STRONG_SEARCH_STOPS_EARLY
from nx_spatial.core.registry import implements
from nx_spatial.core.types import Node
from nx_spatial.engines.searches.components import is_whole, walk


@implements()
def strongly_connected_components(G: nx.DiGraph) -> Iterator[set[Node]]:
    search = Strong(walk(G), STRONG_SEARCH_STOPS_EARLY)
    left = search.walk.n
    while size := search.advance():
        yield search.members()
        search.walk.allow_for_edits()
        # Where networkx stops early, the caller may add and remove nodes after the last component.
        if not (left := left - size) and size > 1 and STRONG_SEARCH_STOPS_EARLY:
            return


@implements()
def number_strongly_connected_components(G: nx.DiGraph) -> int:
    return Strong(walk(G), True).count()


@implements()
def is_strongly_connected(G: nx.DiGraph) -> bool:
    return is_whole(Strong(walk(G), True))
