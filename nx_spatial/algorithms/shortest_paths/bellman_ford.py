"""Shortest paths where weights may be negative."""

from collections.abc import Hashable, Iterator
from typing import Any

import networkx as nx

from nx_spatial.core.graph.weights import PATH_LENGTH
from nx_spatial.core.registry import implements
from nx_spatial.core.types import Node
from nx_spatial.engines.searches.lazy import from_every_node
from nx_spatial.engines.searches.setup import require_node
from nx_spatial.engines.searches.single_source import bellman_ford, bellman_ford_past_loops


@implements(declines=PATH_LENGTH.declines())
def single_source_bellman_ford(
    G: nx.Graph, source: Node, target: Node = None, weight: Hashable = "weight"
) -> tuple[Any, Any]:
    if source == target:
        require_node(G, source, "Node {} is not found in the graph")
        return 0, [source]
    search = bellman_ford(G, source, weight)
    if target is None:
        return search.lengths(), search.paths()
    length = search.length_to(target)
    if length is None:
        raise nx.NetworkXNoPath(f"Target {target} cannot be reached from given sources")
    return length, search.path_to(target)


@implements(declines=PATH_LENGTH.declines())
def single_source_bellman_ford_path(
    G: nx.Graph, source: Node, weight: Hashable = "weight"
) -> dict[Node, list[Node]]:
    return bellman_ford(G, source, weight).paths()


@implements(declines=PATH_LENGTH.declines())
def single_source_bellman_ford_path_length(
    G: nx.Graph, source: Node, weight: Hashable = "weight"
) -> dict[Node, Any]:
    return bellman_ford(G, source, weight).lengths()


@implements(declines=PATH_LENGTH.declines())
def bellman_ford_path(G: nx.Graph, source: Node, target: Node, weight: Hashable = "weight") -> Any:
    return single_source_bellman_ford(G, source, target, weight)[1]


@implements(declines=PATH_LENGTH.declines())
def bellman_ford_path_length(
    G: nx.Graph, source: Node, target: Node, weight: Hashable = "weight"
) -> Any:
    if source == target:
        require_node(G, source, "Node {} not found in graph")
        return 0
    length = bellman_ford(G, source, weight).length_to(target)
    if length is None:
        raise nx.NetworkXNoPath(f"node {target} not reachable from {source}")
    return length


@implements(declines=PATH_LENGTH.declines())
def bellman_ford_predecessor_and_distance(
    G: nx.Graph,
    source: Node,
    target: Node = None,
    weight: Hashable = "weight",
    heuristic: bool = False,
) -> tuple[dict[Node, list[Node]], dict[Node, Any]]:
    """As in networkx, `target` changes nothing."""
    search = bellman_ford_past_loops(G, source, weight, heuristic)
    return search.predecessors() if len(G) > 1 else {source: []}, search.lengths()


@implements(declines=PATH_LENGTH.declines())
def all_pairs_bellman_ford_path(
    G: nx.Graph, weight: Hashable = "weight"
) -> Iterator[tuple[Node, dict[Node, list[Node]]]]:
    return from_every_node(single_source_bellman_ford_path, G, weight)


@implements(declines=PATH_LENGTH.declines())
def all_pairs_bellman_ford_path_length(
    G: nx.Graph, weight: Hashable = "weight"
) -> Iterator[tuple[Node, dict[Node, Any]]]:
    return from_every_node(single_source_bellman_ford_path_length, G, weight)
