"""Shortest paths by number of edges."""

from collections.abc import Iterator
from math import inf
from typing import Any

import networkx as nx

from nx_spatial.core.registry import implements
from nx_spatial.core.types import Node
from nx_spatial.engines.searches.setup import levels_of, require_node, search_on
from nx_spatial.engines.searches.single_source import fewest_edges, hop_counts, hop_paths


@implements()
def single_source_shortest_path_length(
    G: nx.Graph, source: Node, cutoff: Any = None
) -> dict[Node, int]:
    require_node(G, source, "Source {} is not in G")
    return hop_counts(G, source, cutoff)


@implements()
def single_target_shortest_path_length(
    G: nx.Graph, target: Node, cutoff: Any = None
) -> dict[Node, int]:
    require_node(G, target, "Target {} is not in G")
    return hop_counts(G, target, cutoff, backward=True)


@implements()
def single_source_shortest_path(
    G: nx.Graph, source: Node, cutoff: Any = None
) -> dict[Node, list[Node]]:
    require_node(G, source, "Source {} not in G")
    return hop_paths(G, source, cutoff)


@implements()
def single_target_shortest_path(
    G: nx.Graph, target: Node, cutoff: Any = None
) -> dict[Node, list[Node]]:
    require_node(G, target, "Target {} not in G")
    return hop_paths(G, target, cutoff, backward=True)


@implements()
def all_pairs_shortest_path_length(
    G: nx.Graph, cutoff: Any = None
) -> Iterator[tuple[Node, dict[Node, int]]]:
    for source in G:
        yield source, hop_counts(G, source, cutoff)


@implements()
def all_pairs_shortest_path(
    G: nx.Graph, cutoff: Any = None
) -> Iterator[tuple[Node, dict[Node, list[Node]]]]:
    for source in G:
        yield source, hop_paths(G, source, cutoff)


@implements()
def bidirectional_shortest_path(G: nx.Graph, source: Node, target: Node) -> list[Node]:
    path = fewest_edges(G, source, target)
    if path is None:
        raise nx.NetworkXNoPath(f"No path between {source} and {target}.")
    return path


@implements()
def predecessor(
    G: nx.Graph, source: Node, target: Node = None, cutoff: Any = None, return_seen: Any = None
) -> Any:
    require_node(G, source, "Source {} not in G")
    # Here 0 means no cutoff, and the first level is searched in any case.
    levels = max(levels_of(cutoff), 1) if cutoff and cutoff <= 2**31 else inf
    search = search_on(G).run((source,), levels, predecessors=True)
    before = search.predecessors()
    if target is None:
        return (before, search.lengths()) if return_seen else before
    found = (before[target], search.length_to(target)) if target in before else ([], -1)
    return found if return_seen else found[0]
