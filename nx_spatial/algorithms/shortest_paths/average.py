"""The mean length of shortest paths."""

from collections.abc import Hashable
from typing import Any

import networkx as nx

from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.core.graph.weights import ARC_LENGTH, PATH_LENGTH
from nx_spatial.core.registry import Declined, Limit, implements
from nx_spatial.engines.all_sources.totals import SUM
from nx_spatial.engines.all_sources.typed_totals import (
    distance_totals,
    is_all_reachable,
    is_order_dependent,
)

_METHODS = (
    None,
    "unweighted",
    "dijkstra",
    "bellman-ford",
    "floyd-warshall",
    "floyd-warshall-numpy",
)
_NEEDS_METHOD = Limit(
    "negative, infinite or partly NumPy weights with a method other than Dijkstra's"
)


@implements(declines=(*ARC_LENGTH.declines(), _NEEDS_METHOD))
def average_shortest_path_length(
    G: nx.Graph, weight: Hashable = None, method: str | None = None
) -> Any:
    """Every method gives the same distances, so all use the all-sources engine."""
    if method not in _METHODS:
        raise ValueError(f"method not supported: {method}")
    n = len(G)
    if n == 0:
        raise nx.NetworkXPointlessConcept("The null graph has no paths to average.")
    if n == 1:
        return 0
    if not is_all_reachable(G):
        raise nx.NetworkXError(f"Graph is not {'strongly ' * G.is_directed()}connected.")
    by_rows = method in (None, "dijkstra", "bellman-ford")  # The others read each edge just once.
    graph = adjacency(
        G, None if method == "unweighted" else weight, ARC_LENGTH if by_rows else PATH_LENGTH
    )
    if method not in (None, "dijkstra") and is_order_dependent(graph):
        raise Declined(_NEEDS_METHOD.reason)
    mean = sum(distance_totals(graph, SUM)[1]) / (n * (n - 1))
    return float(mean) if method == "floyd-warshall-numpy" else mean
