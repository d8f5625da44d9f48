"""Breadth-first traversal."""

from collections.abc import Iterator
from typing import Any

import networkx as nx

from _nx_spatial.structure.dict_searches import Search, runs_by_parent
from nx_spatial.core.graph.internals import successor_dict
from nx_spatial.core.registry import Limit, implements
from nx_spatial.core.types import Node
from nx_spatial.engines.searches.stepwise import (
    missing_node,
    search_tree,
    stepwise_search,
)


def _tree_edges(
    G: nx.Graph, search: Search, source: Node, depth_limit: int | None
) -> Iterator[tuple[Node, Node]]:
    n = len(G)
    return search.breadth_first(source, n, n if depth_limit is None else depth_limit)


@implements(declines=(Limit("a function as `neighbors`", "neighbors", lambda f: f is not None),))
def generic_bfs_edges(
    G: nx.Graph, source: Node, neighbors: Any = None, depth_limit: int | None = None
) -> Iterator[tuple[Node, Node]]:
    yield from _tree_edges(G, stepwise_search(G, None), source, depth_limit)


@implements()
def bfs_edges(
    G: nx.Graph,
    source: Node,
    reverse: bool = False,
    depth_limit: int | None = None,
    sort_neighbors: Any = None,
) -> Iterator[tuple[Node, Node]]:
    yield from _tree_edges(G, stepwise_search(G, sort_neighbors, reverse), source, depth_limit)


@implements()
def bfs_tree(
    G: nx.Graph,
    source: Node,
    reverse: bool = False,
    depth_limit: int | None = None,
    sort_neighbors: Any = None,
) -> nx.DiGraph:
    search = stepwise_search(G, sort_neighbors, reverse)
    return search_tree([source], _tree_edges(G, search, source, depth_limit))


@implements()
def bfs_successors(
    G: nx.Graph, source: Node, depth_limit: int | None = None, sort_neighbors: Any = None
) -> Iterator[tuple[Node, list[Node]]]:
    search = stepwise_search(G, sort_neighbors)
    yield from runs_by_parent(_tree_edges(G, search, source, depth_limit), source)


@implements()
def bfs_layers(G: nx.Graph, sources: Any) -> Iterator[list[Node]]:
    first = [sources] if sources in G else list(set(sources))
    for source in first:
        if source not in G:
            raise missing_node(source)
    yield from Search(successor_dict(G), KeyError).layers(first)


@implements()
def descendants_at_distance(G: nx.Graph, source: Node, distance: int) -> set[Node]:
    if source not in G:
        raise missing_node(source)
    return set(Search(successor_dict(G), KeyError).layer_at(source, distance))
