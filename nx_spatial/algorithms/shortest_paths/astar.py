"""Shortest paths by A*."""

from collections.abc import Callable, Hashable
from typing import Any

import networkx as nx

from _nx_spatial.paths.astar import astar
from nx_spatial.core.graph.weights import PATH_LENGTH
from nx_spatial.core.registry import Limit, implements
from nx_spatial.core.types import Node
from nx_spatial.engines.searches.setup import (
    UNUSUAL_CUTOFF,
    arcs_of,
    limit_of,
    require_node,
    weights_along,
)

_LIMITS = (*PATH_LENGTH.declines(), UNUSUAL_CUTOFF, Limit("a heuristic that gives unusual numbers"))


@implements(declines=_LIMITS)
def astar_path(
    G: nx.Graph,
    source: Node,
    target: Node,
    heuristic: Callable[[Any, Any], Any] | None = None,
    weight: Hashable = "weight",
    *,
    cutoff: Any = None,
) -> list[Node]:
    require_node(G, source, "Source {} is not in G")
    require_node(G, target, "Target {} is not in G")
    path = astar(arcs_of(G, weight, True), source, target, heuristic, limit_of(cutoff or None))
    if path is None:
        raise nx.NetworkXNoPath(f"Node {target} not reachable from {source}")
    return path


@implements(declines=_LIMITS)
def astar_path_length(
    G: nx.Graph,
    source: Node,
    target: Node,
    heuristic: Callable[[Any, Any], Any] | None = None,
    weight: Hashable = "weight",
    *,
    cutoff: Any = None,
) -> Any:
    path = astar_path(G, source, target, heuristic, weight, cutoff=cutoff)
    return sum(weights_along(G, path, weight))
