"""Shortest paths by Dijkstra's algorithm."""

from collections.abc import Collection, Hashable, Iterator
from typing import Any

import networkx as nx

from nx_spatial.core.graph.weights import PATH_LENGTH
from nx_spatial.core.registry import implements
from nx_spatial.core.types import Node
from nx_spatial.engines.searches.lazy import from_every_node
from nx_spatial.engines.searches.repeated import search_to_target
from nx_spatial.engines.searches.routes import weighted_route
from nx_spatial.engines.searches.setup import UNUSUAL_CUTOFF, limit_of, require_node, search_on
from nx_spatial.engines.searches.single_source import dijkstra, require_sources

_WITH_CUTOFF = (*PATH_LENGTH.declines(), UNUSUAL_CUTOFF)


@implements(declines=_WITH_CUTOFF)
def multi_source_dijkstra(
    G: nx.Graph,
    sources: Collection[Node],
    target: Node = None,
    cutoff: Any = None,
    weight: Hashable = "weight",
) -> tuple[Any, Any]:
    if target is None:
        search = dijkstra(G, sources, weight, cutoff)
        return search.lengths(), search.paths()
    reader, limit = PATH_LENGTH.reader(weight, G.is_multigraph()), limit_of(cutoff)
    require_sources(G, sources)
    if target in sources:
        return 0, [target]
    if cutoff is None and len(sources) == 1:
        search = search_to_target(G, next(iter(sources)), target, reader)
    else:
        search = search_on(G, weight, True).run(sources, limit, target)
    length = search.length_to(target)
    if length is None:
        raise nx.NetworkXNoPath(f"No path to {target}.")
    return length, search.path_to(target)


@implements(declines=_WITH_CUTOFF)
def multi_source_dijkstra_path(
    G: nx.Graph, sources: Collection[Node], cutoff: Any = None, weight: Hashable = "weight"
) -> dict[Node, list[Node]]:
    return dijkstra(G, sources, weight, cutoff).paths()


@implements(declines=_WITH_CUTOFF)
def multi_source_dijkstra_path_length(
    G: nx.Graph, sources: Collection[Node], cutoff: Any = None, weight: Hashable = "weight"
) -> dict[Node, Any]:
    return dijkstra(G, sources, weight, cutoff).lengths()


@implements(declines=_WITH_CUTOFF)
def single_source_dijkstra(
    G: nx.Graph, source: Node, target: Node = None, cutoff: Any = None, weight: Hashable = "weight"
) -> tuple[Any, Any]:
    return multi_source_dijkstra(G, {source}, target, cutoff, weight)


@implements(declines=_WITH_CUTOFF)
def single_source_dijkstra_path(
    G: nx.Graph, source: Node, cutoff: Any = None, weight: Hashable = "weight"
) -> dict[Node, list[Node]]:
    return dijkstra(G, {source}, weight, cutoff).paths()


@implements(declines=_WITH_CUTOFF)
def single_source_dijkstra_path_length(
    G: nx.Graph, source: Node, cutoff: Any = None, weight: Hashable = "weight"
) -> dict[Node, Any]:
    return dijkstra(G, {source}, weight, cutoff).lengths()


@implements(declines=PATH_LENGTH.declines())
def dijkstra_path(G: nx.Graph, source: Node, target: Node, weight: Hashable = "weight") -> Any:
    return multi_source_dijkstra(G, {source}, target, None, weight)[1]


@implements(declines=PATH_LENGTH.declines())
def dijkstra_path_length(
    G: nx.Graph, source: Node, target: Node, weight: Hashable = "weight"
) -> Any:
    require_node(G, source, "Node {} not found in graph")
    if source == target:
        return 0
    reader = PATH_LENGTH.reader(weight, G.is_multigraph())
    length = search_to_target(G, source, target, reader).length_to(target)
    if length is None:
        raise nx.NetworkXNoPath(f"Node {target} not reachable from {source}")
    return length


@implements(declines=_WITH_CUTOFF)
def dijkstra_predecessor_and_distance(
    G: nx.Graph, source: Node, cutoff: Any = None, weight: Hashable = "weight"
) -> tuple[dict[Node, list[Node]], dict[Node, Any]]:
    require_node(G, source, "Node {} is not found in the graph")
    search = search_on(G, weight, True).run((source,), limit_of(cutoff), predecessors=True)
    return search.predecessors(), search.lengths()


@implements(declines=PATH_LENGTH.declines())
def bidirectional_dijkstra(
    G: nx.Graph, source: Node, target: Node, weight: Hashable = "weight"
) -> tuple[Any, list[Node]]:
    require_node(G, source, "Source {} is not in G")
    require_node(G, target, "Target {} is not in G")
    if source == target:
        return 0, [source]
    found = weighted_route(G, source, target, PATH_LENGTH.reader(weight, G.is_multigraph()))
    if found is None:
        raise nx.NetworkXNoPath(f"No path between {source} and {target}.")
    return found


@implements(declines=_WITH_CUTOFF)
def all_pairs_dijkstra(
    G: nx.Graph, cutoff: Any = None, weight: Hashable = "weight"
) -> Iterator[tuple[Node, tuple[dict[Node, Any], dict[Node, list[Node]]]]]:
    return from_every_node(single_source_dijkstra, G, weight, cutoff=cutoff)


@implements(declines=_WITH_CUTOFF)
def all_pairs_dijkstra_path(
    G: nx.Graph, cutoff: Any = None, weight: Hashable = "weight"
) -> Iterator[tuple[Node, dict[Node, list[Node]]]]:
    return from_every_node(single_source_dijkstra_path, G, weight, cutoff=cutoff)


@implements(declines=_WITH_CUTOFF)
def all_pairs_dijkstra_path_length(
    G: nx.Graph, cutoff: Any = None, weight: Hashable = "weight"
) -> Iterator[tuple[Node, dict[Node, Any]]]:
    return from_every_node(single_source_dijkstra_path_length, G, weight, cutoff=cutoff)
