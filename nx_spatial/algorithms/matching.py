"""Matchings in any undirected graph."""

from collections.abc import Hashable

import networkx as nx

from _nx_spatial.bridge.convert import rows_of
from _nx_spatial.bridge.edges import reverse_arcs
from _nx_spatial.matching.greedy import greedy_matching
from nx_spatial.core.graph.adjacency import adjacency, decline_one_sided_filter
from nx_spatial.core.graph.edge_table import EdgeTable
from nx_spatial.core.graph.internals import successor_dict
from nx_spatial.core.graph.views import sides_of
from nx_spatial.core.graph.weights import BOOLEAN_WEIGHT, PATH_LENGTH
from nx_spatial.core.registry import MERGED_DIRECTIONS, implements
from nx_spatial.engines.auxiliary_graphs import (
    HUGE_WEIGHTS,
    Matching,
    exact_range,
    heaviest_matching,
    lightest_matching_of_edges,
    weighted_adjacency,
)

_LIMITS = (*PATH_LENGTH.declines(), HUGE_WEIGHTS)


@implements(trusts_symmetry=True)
def maximal_matching(G: nx.Graph) -> Matching:
    adj = successor_dict(G)
    if type(adj) is not dict:
        decline_one_sided_filter(G)
        nodes = list(adj)
        adj = dict(zip(nodes, rows_of(nodes, sides_of(G, with_edges=False)[0]), strict=True))
    return greedy_matching(adj)


@implements(declines=(*_LIMITS, MERGED_DIRECTIONS))
def max_weight_matching(
    G: nx.Graph, maxcardinality: bool = False, weight: Hashable = "weight"
) -> Matching:
    graph, weights = weighted_adjacency(G, weight)
    return heaviest_matching(
        graph.csr,
        graph.topology.derived(reverse_arcs),
        graph.nodes,
        bool(maxcardinality),
        exact_range(weights),
    )


@implements(declines=(*_LIMITS, BOOLEAN_WEIGHT))
def min_weight_matching(G: nx.Graph, weight: Hashable = "weight") -> Matching:
    edges = EdgeTable(adjacency(G, row_order=True))
    weights = edges.weights(weight, PATH_LENGTH)
    return lightest_matching_of_edges(
        edges.nodes, edges.tails, edges.heads, weights.values, exact_range(weights)
    )
