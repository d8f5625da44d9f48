"""The Wiener index."""

from collections.abc import Hashable
from math import inf
from typing import Any

import networkx as nx

from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.core.graph.weights import ARC_LENGTH
from nx_spatial.core.registry import implements
from nx_spatial.engines.all_sources.totals import SUM
from nx_spatial.engines.all_sources.typed_totals import distance_totals, is_all_reachable


@implements(declines=ARC_LENGTH.declines())
def wiener_index(G: nx.Graph, weight: Hashable = None) -> Any:
    if not is_all_reachable(G):
        return inf
    graph = adjacency(G, weight, ARC_LENGTH)
    total = sum(distance_totals(graph, SUM, typed=graph.directed or len(graph.nodes) == 1)[1])
    return total if graph.directed else total / 2
