"""The methods that add many nodes or edges to a graph."""

from collections.abc import Hashable, Iterable
from typing import Any

import networkx as nx

from _nx_spatial.bridge.editing import add_edges, add_nodes
from nx_spatial.core.graph.internals import own_cache, writable_dicts
from nx_spatial.core.registry import Declined, Limit, replaces

_UNUSUAL = "a graph that is frozen, or has its own dict factories or its own way to add"
_LIMITS = (Limit(_UNUSUAL),)


@replaces("networkx.Graph.add_nodes_from", "networkx.DiGraph.add_nodes_from", declines=_LIMITS)
def add_nodes_from(self: nx.Graph, nodes_for_adding: Iterable[Any], **attr: Any) -> None:
    # A graph that is made from data starts as `empty_graph(0)`, which adds an empty range.
    if type(nodes_for_adding) is not range or nodes_for_adding:
        if not (dicts := writable_dicts(self)):
            raise Declined(_UNUSUAL)
        add_nodes(dicts, nodes_for_adding, attr)
    if cache := own_cache(self):
        cache.clear()


@replaces(
    "networkx.Graph.add_edges_from",
    "networkx.DiGraph.add_edges_from",
    "networkx.MultiGraph.add_edges_from",
    declines=_LIMITS,
)
def add_edges_from(self: nx.Graph, ebunch_to_add: Iterable[Any], **attr: Any) -> Any:
    if not (dicts := writable_dicts(self)):
        raise Declined(_UNUSUAL)
    return add_edges(dicts, ebunch_to_add, attr, self.is_multigraph(), own_cache(self))


@replaces("networkx.Graph.add_weighted_edges_from", declines=_LIMITS)
def add_weighted_edges_from(
    self: nx.Graph, ebunch_to_add: Iterable[Any], weight: Hashable = "weight", **attr: Any
) -> None:
    if not (dicts := writable_dicts(self)):
        raise Declined(_UNUSUAL)
    add_edges(dicts, ebunch_to_add, attr, self.is_multigraph(), own_cache(self), (weight,))
