"""The entry points that pick a path function by their arguments."""

from collections.abc import Hashable
from typing import Any

import networkx as nx

from nx_spatial.algorithms.shortest_paths.bellman_ford import (
    all_pairs_bellman_ford_path,
    all_pairs_bellman_ford_path_length,
    bellman_ford_path,
    bellman_ford_path_length,
)
from nx_spatial.algorithms.shortest_paths.unweighted import (
    all_pairs_shortest_path,
    all_pairs_shortest_path_length,
    bidirectional_shortest_path,
)
from nx_spatial.algorithms.shortest_paths.weighted import (
    all_pairs_dijkstra_path,
    all_pairs_dijkstra_path_length,
    bidirectional_dijkstra,
    dijkstra_path_length,
)
from nx_spatial.core.graph.weights import PATH_LENGTH
from nx_spatial.core.registry import implements
from nx_spatial.core.types import Node
from nx_spatial.engines.searches.setup import require_node
from nx_spatial.engines.searches.single_source import (
    bellman_ford,
    breadth_first,
    dijkstra,
    fewest_edges,
)


def _require_method(method: str) -> None:
    if method not in ("dijkstra", "bellman-ford"):
        raise ValueError(f"method not supported: {method}")


def _from_one_end(G: nx.Graph, source: Node, target: Node, weight: Hashable, method: str) -> Any:
    """The finished search from whichever of `source` and `target` is not None."""
    backward = source is None
    end = target if backward else source
    if weight is None:
        require_node(G, end, "Source {} is not in G")
        return breadth_first(G, end, backward=backward)
    if method == "dijkstra":
        return dijkstra(G, {end}, weight, backward=backward)
    return bellman_ford(G, end, weight, backward)


@implements(declines=PATH_LENGTH.declines())
def shortest_path(
    G: nx.Graph,
    source: Node = None,
    target: Node = None,
    weight: Hashable = None,
    method: str = "dijkstra",
) -> Any:
    _require_method(method)
    if (source is None) != (target is None):
        return _from_one_end(G, source, target, weight, method).paths(toward_source=source is None)
    if weight is None:
        if source is None:
            return all_pairs_shortest_path(G)
        return bidirectional_shortest_path(G, source, target)
    if method == "dijkstra":
        if source is None:
            return all_pairs_dijkstra_path(G, weight=weight)
        return bidirectional_dijkstra(G, source, target, weight)[1]
    if source is None:
        return all_pairs_bellman_ford_path(G, weight)
    return bellman_ford_path(G, source, target, weight)


@implements(declines=PATH_LENGTH.declines())
def shortest_path_length(
    G: nx.Graph,
    source: Node = None,
    target: Node = None,
    weight: Hashable = None,
    method: str = "dijkstra",
) -> Any:
    _require_method(method)
    if (source is None) != (target is None):
        return _from_one_end(G, source, target, weight, method).lengths()
    if weight is None:
        if source is None:
            return all_pairs_shortest_path_length(G)
        return len(bidirectional_shortest_path(G, source, target)) - 1
    if method == "dijkstra":
        if source is None:
            return all_pairs_dijkstra_path_length(G, weight=weight)
        return dijkstra_path_length(G, source, target, weight)
    if source is None:
        return all_pairs_bellman_ford_path_length(G, weight)
    return bellman_ford_path_length(G, source, target, weight)


@implements()
def has_path(G: nx.Graph, source: Node, target: Node) -> bool:
    if source is None or target is None:  # As in `shortest_path`, None stands for every node.
        shortest_path_length(G, source, target)
        return True
    return fewest_edges(G, source, target) is not None
