"""Depth-first traversal."""

from collections.abc import Iterator
from typing import Any

import networkx as nx

from _nx_spatial.structure.dict_searches import Report, children_by_parent, parent_by_child
from nx_spatial.core.registry import implements
from nx_spatial.core.types import Node
from nx_spatial.engines.searches.stepwise import search_tree, stepwise_search


def _search(
    G: nx.Graph,
    source: Node,
    depth_limit: int | None,
    sort_neighbors: Any,
    report: Report = Report.TREE_EDGES,
) -> Iterator[Any]:
    roots, limit = G if source is None else [source], len(G) if depth_limit is None else depth_limit
    return stepwise_search(G, sort_neighbors).depth_first(roots, limit, report)


@implements()
def dfs_tree(
    G: nx.Graph, source: Node = None, depth_limit: int | None = None, *, sort_neighbors: Any = None
) -> nx.DiGraph:
    edges = _search(G, source, depth_limit, sort_neighbors)
    return search_tree(G if source is None else [source], edges)


@implements()
def dfs_predecessors(
    G: nx.Graph, source: Node = None, depth_limit: int | None = None, *, sort_neighbors: Any = None
) -> dict[Node, Node]:
    return parent_by_child(_search(G, source, depth_limit, sort_neighbors))


@implements()
def dfs_successors(
    G: nx.Graph, source: Node = None, depth_limit: int | None = None, *, sort_neighbors: Any = None
) -> dict[Node, list[Node]]:
    return children_by_parent(_search(G, source, depth_limit, sort_neighbors))


@implements()
def dfs_preorder_nodes(
    G: nx.Graph, source: Node = None, depth_limit: int | None = None, *, sort_neighbors: Any = None
) -> Iterator[Node]:
    yield from _search(G, source, depth_limit, sort_neighbors, Report.PREORDER)


@implements()
def dfs_postorder_nodes(
    G: nx.Graph, source: Node = None, depth_limit: int | None = None, *, sort_neighbors: Any = None
) -> Iterator[Node]:
    yield from _search(G, source, depth_limit, sort_neighbors, Report.POSTORDER)
