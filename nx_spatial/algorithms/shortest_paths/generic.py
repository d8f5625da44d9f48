"""The entry points that pick a path function by their arguments."""

from collections.abc import Hashable
from typing import Any

import networkx as nx

from _nx_spatial.search import Search
from nx_spatial.algorithms.shortest_paths import unweighted, weighted
from nx_spatial.algorithms.shortest_paths.searching import require_node
from nx_spatial.core.registry import Declined, Limit, implements, unusual_weights
from nx_spatial.core.types import Node

_BELLMAN_FORD = Limit("the Bellman-Ford method")
_LIMITS = (*unusual_weights(), _BELLMAN_FORD)


def _require_method(method: str, weight: Hashable) -> None:
    if method not in ("dijkstra", "bellman-ford"):
        raise ValueError(f"method not supported: {method}")
    if method == "bellman-ford" and weight is not None:
        raise Declined(_BELLMAN_FORD.reason)


def _from_one_end(G: nx.Graph, source: Node, target: Node, weight: Hashable) -> Search:
    backward = source is None
    end = target if backward else source
    if weight is not None:
        return weighted.dijkstra(G, {end}, weight, backward=backward)
    require_node(G, end, "Source {} is not in G")
    return unweighted.breadth_first(G, end, backward=backward)


@implements(declines=_LIMITS)
def shortest_path(
    G: nx.Graph,
    source: Node = None,
    target: Node = None,
    weight: Hashable = None,
    method: str = "dijkstra",
) -> Any:
    _require_method(method, weight)
    if source is None and target is None:
        if weight is None:
            return unweighted.all_pairs_shortest_path(G)
        return weighted.all_pairs_dijkstra_path(G, weight=weight)
    if source is None or target is None:
        return _from_one_end(G, source, target, weight).paths(toward_source=source is None)
    if weight is None:
        return unweighted.bidirectional_shortest_path(G, source, target)
    return weighted.bidirectional_dijkstra(G, source, target, weight)[1]


@implements(declines=_LIMITS)
def shortest_path_length(
    G: nx.Graph,
    source: Node = None,
    target: Node = None,
    weight: Hashable = None,
    method: str = "dijkstra",
) -> Any:
    _require_method(method, weight)
    if source is None and target is None:
        if weight is None:
            return unweighted.all_pairs_shortest_path_length(G)
        return weighted.all_pairs_dijkstra_path_length(G, weight=weight)
    if source is None or target is None:
        return _from_one_end(G, source, target, weight).lengths()
    if weight is None:
        return len(unweighted.bidirectional_shortest_path(G, source, target)) - 1
    return weighted.dijkstra_path_length(G, source, target, weight)


@implements()
def has_path(G: nx.Graph, source: Node, target: Node) -> bool:
    if source is None or target is None:  # As in `shortest_path`, None stands for every node.
        shortest_path_length(G, source, target)
        return True
    return unweighted.fewest_edges(G, source, target) is not None
