"""Breadth-first traversal."""

from collections.abc import Iterator
from typing import Any

import networkx as nx

from _nx_spatial.structure.dict_searches import Search
from nx_spatial.core.graph.internals import successor_dict
from nx_spatial.core.registry import implements
from nx_spatial.core.types import Node
from nx_spatial.engines.searches.stepwise import missing_node, stepwise_search


@implements()
def bfs_edges(
    G: nx.Graph,
    source: Node,
    reverse: bool = False,
    depth_limit: int | None = None,
    sort_neighbors: Any = None,
) -> Iterator[tuple[Node, Node]]:
    n, search = len(G), stepwise_search(G, sort_neighbors, reverse)
    yield from search.breadth_first(source, n, n if depth_limit is None else depth_limit)


@implements()
def bfs_layers(G: nx.Graph, sources: Any) -> Iterator[list[Node]]:
    first = [sources] if sources in G else list(set(sources))
    for source in first:
        if source not in G:
            raise missing_node(source)
    yield from Search(successor_dict(G), KeyError, None).layers(first)


@implements()
def descendants_at_distance(G: nx.Graph, source: Node, distance: int) -> set[Node]:
    if source not in G:
        raise missing_node(source)
    for hops, layer in enumerate(Search(successor_dict(G), KeyError, None).layers([source])):
        if hops == distance:
            return set(layer)
    return set()
