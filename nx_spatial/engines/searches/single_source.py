"""Finished searches from given nodes, with networkx's errors for nodes that are missing."""

from collections.abc import Collection, Hashable
from typing import Any

import networkx as nx

from _nx_spatial.paths.bellman_ford import BellmanFord
from _nx_spatial.paths.path_search import PathSearch
from _nx_spatial.paths.small_bfs import hop_tree
from nx_spatial.core.graph.internals import predecessor_dict, successor_dict
from nx_spatial.core.graph.weights import PATH_LENGTH
from nx_spatial.core.types import Node
from nx_spatial.engines.searches.repeated import search_to_the_end
from nx_spatial.engines.searches.setup import (
    arcs_of,
    is_small,
    levels_of,
    limit_of,
    require_node,
    search_on,
    weights_along,
)


def breadth_first(
    G: nx.Graph, source: Node, cutoff: Any = None, backward: bool = False
) -> PathSearch:
    """The finished search from a node of G."""
    if cutoff is None and not backward:
        return search_to_the_end(G, (source,), None)
    levels = levels_of(cutoff)
    # Knowing the number of nodes can end a search early, but a view has to count them.
    most = len(G) if levels > 1 else 2
    return search_on(G).run((source,), levels, backward=backward, most=most)


def hop_counts(G: nx.Graph, source: Node, cutoff: Any, backward: bool = False) -> dict[Node, int]:
    """The number of edges from a node of G to each that it reaches, or `backward` to it."""
    if is_small(G):
        adj = predecessor_dict(G) if backward else successor_dict(G)
        return hop_tree(adj, source, levels_of(cutoff), False, backward)
    return breadth_first(G, source, cutoff, backward).lengths()


def hop_paths(
    G: nx.Graph, source: Node, cutoff: Any, backward: bool = False
) -> dict[Node, list[Node]]:
    """A path of fewest edges from a node of G to each that it reaches, or `backward` to it."""
    if is_small(G):
        adj = predecessor_dict(G) if backward else successor_dict(G)
        return hop_tree(adj, source, levels_of(cutoff), True, backward)
    return breadth_first(G, source, cutoff, backward).paths(toward_source=backward)


def fewest_edges(G: nx.Graph, source: Node, target: Node) -> list[Node] | None:
    """A path with the fewest edges, or None."""
    require_node(G, source, "Source {} is not in G")
    require_node(G, target, "Target {} is not in G")
    if target == source:
        return [source]
    found = search_on(G).route(source, target)
    return None if found is None else found[1]


def require_sources(G: nx.Graph, sources: Collection[Node]) -> None:
    if not sources:
        raise ValueError("sources must not be empty")
    for source in sources:
        require_node(G, source, "Node {} not found in graph")


def dijkstra(
    G: nx.Graph,
    sources: Collection[Node],
    weight: Hashable,
    cutoff: Any = None,
    backward: bool = False,
) -> PathSearch:
    """The finished search from some nodes, which G must have."""
    limit = limit_of(cutoff)
    require_sources(G, sources)
    if cutoff is None and not backward:
        return search_to_the_end(G, list(sources), PATH_LENGTH.reader(weight, G.is_multigraph()))
    return search_on(G, weight, True).run(sources, limit, backward=backward)


def bellman_ford(
    G: nx.Graph, source: Node, weight: Hashable, backward: bool = False, heuristic: bool = True
) -> BellmanFord:
    """The finished search from a node, which G must have."""
    hash(source)
    require_node(G, source, "Source {} not in G")
    search = BellmanFord(arcs_of(G, weight, True), [source], len(G), backward, heuristic)
    if search.negative_cycle:
        raise nx.NetworkXUnbounded("Negative cycle detected.")
    return search


def has_negative_loop(G: nx.Graph, weight: Hashable) -> bool:
    """Whether an edge of negative weight leads from some node to itself."""
    looped = [node for node, row in successor_dict(G).items() if node in row]
    return any(weights_along(G, (node, node), weight)[0] < 0 for node in looped)


def bellman_ford_past_loops(
    G: nx.Graph, source: Node, weight: Hashable, heuristic: bool
) -> BellmanFord:
    """As `bellman_ford`, but a negative loop is an error even if the source cannot reach it."""
    require_node(G, source, "Source {} not in G")
    if has_negative_loop(G, weight):
        raise nx.NetworkXUnbounded("Negative cycle detected.")
    return bellman_ford(G, source, weight, heuristic=heuristic)
