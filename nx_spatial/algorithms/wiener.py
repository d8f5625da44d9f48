"""The Wiener index."""

from collections.abc import Hashable
from math import inf
from typing import Any

import networkx as nx

from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.core.registry import implements, unusual_weights
from nx_spatial.engines.all_sources.numbers import distance_totals, is_in_one_piece
from nx_spatial.engines.all_sources.totals import SUM


@implements(declines=unusual_weights())
def wiener_index(G: nx.Graph, weight: Hashable = None) -> Any:
    if not is_in_one_piece(G):
        return inf
    graph = adjacency(G, weight, asymmetric=True)
    total = sum(distance_totals(graph, SUM, typed=graph.directed or len(graph.nodes) == 1)[1])
    return total if graph.directed else total / 2
