"""Breadth-first traversal of edges."""

from collections.abc import Iterator
from typing import Any

import networkx as nx

from nx_spatial.core.registry import implements
from nx_spatial.engines.searches.stepwise import edge_search


@implements()
def edge_bfs(
    G: nx.Graph, source: Any = None, orientation: str | None = None
) -> Iterator[tuple[Any, ...]]:
    if roots := list(G.nbunch_iter(source)):
        yield from edge_search(G, orientation).breadth_first(roots)
