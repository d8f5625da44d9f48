"""Depth-first traversal."""

from collections.abc import Iterator
from typing import Any

import networkx as nx

from _nx_spatial.structure.dict_searches import Report
from nx_spatial.core.registry import implements
from nx_spatial.core.types import Node
from nx_spatial.engines.searches.stepwise import stepwise_search


def _search(
    G: nx.Graph, source: Node, depth_limit: int | None, sort_neighbors: Any, report: Report
) -> Iterator[Any]:
    roots, limit = G if source is None else [source], len(G) if depth_limit is None else depth_limit
    yield from stepwise_search(G, sort_neighbors).depth_first(roots, limit, report)


@implements()
def dfs_edges(
    G: nx.Graph, source: Node = None, depth_limit: int | None = None, *, sort_neighbors: Any = None
) -> Iterator[tuple[Node, Node]]:
    return _search(G, source, depth_limit, sort_neighbors, Report.TREE_EDGES)


@implements()
def dfs_preorder_nodes(
    G: nx.Graph, source: Node = None, depth_limit: int | None = None, *, sort_neighbors: Any = None
) -> Iterator[Node]:
    return _search(G, source, depth_limit, sort_neighbors, Report.PREORDER)


@implements()
def dfs_postorder_nodes(
    G: nx.Graph, source: Node = None, depth_limit: int | None = None, *, sort_neighbors: Any = None
) -> Iterator[Node]:
    return _search(G, source, depth_limit, sort_neighbors, Report.POSTORDER)
