"""The mean length of shortest paths."""

from collections.abc import Hashable
from typing import Any

import networkx as nx

from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.core.registry import Declined, Limit, implements, unusual_weights
from nx_spatial.engines.all_sources.numbers import distance_totals, is_in_one_piece, is_irregular
from nx_spatial.engines.all_sources.totals import SUM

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


@implements(declines=(*unusual_weights(), _NEEDS_METHOD))
def average_shortest_path_length(
    G: nx.Graph, weight: Hashable = None, method: str | None = None
) -> Any:
    """Every method gives the same distances, so all run on the one sweep."""
    if method not in _METHODS:
        raise ValueError(f"method not supported: {method}")
    n = len(G)
    if n == 0:
        raise nx.NetworkXPointlessConcept("The null graph has no paths to average.")
    if n == 1:
        return 0
    if not is_in_one_piece(G):
        raise nx.NetworkXError(f"Graph is not {'strongly ' * G.is_directed()}connected.")
    by_rows = method in (None, "dijkstra", "bellman-ford")  # The others read each edge just once.
    graph = adjacency(G, None if method == "unweighted" else weight, asymmetric=by_rows)
    if method not in (None, "dijkstra") and is_irregular(graph):
        raise Declined(_NEEDS_METHOD.reason)
    mean = sum(distance_totals(graph, SUM)[1]) / (n * (n - 1))
    return float(mean) if method == "floyd-warshall-numpy" else mean
