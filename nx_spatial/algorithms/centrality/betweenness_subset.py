"""Betweenness over the shortest paths from some nodes to some others."""

from collections.abc import Hashable, Iterable, Iterator
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.centrality.brandes import Rule
from nx_spatial.core.graph.adjacency import TWO_ORDERS, Adjacency
from nx_spatial.core.graph.weights import PATH_LENGTH
from nx_spatial.core.registry import implements
from nx_spatial.core.types import Floats, Indices, Node
from nx_spatial.engines.betweenness.dependencies import Demand, scale, weighted_adjacency
from nx_spatial.engines.betweenness.edge_scores import (
    NODE_LIKE_AN_EDGE,
    decline_node_like_an_edge,
    edge_scores,
)
from nx_spatial.engines.betweenness.ties import settled_dependencies


def _amounts(
    graph: Adjacency, sources: Iterable[Node], targets: Iterable[Node]
) -> tuple[Indices, Floats, Floats]:
    """The sources in order; how often each node is one; and whether it is a target."""
    indices = graph.numbers(sources)
    wanted = set(targets) if len(indices) else set()
    if isinstance(targets, Iterator):  # networkx uses it up on the first source.
        indices = indices[:1]
    sent = np.bincount(indices, minlength=graph.csr.n).astype(np.float64)
    received = np.fromiter(map(wanted.__contains__, graph.nodes), np.float64, graph.csr.n)
    return indices, sent, received


@implements(declines=PATH_LENGTH.declines())
def betweenness_centrality_subset(
    G: nx.Graph,
    sources: Iterable[Node],
    targets: Iterable[Node],
    normalized: bool = False,
    weight: Hashable = None,
) -> dict[Node, float]:
    graph = weighted_adjacency(G, weight)
    indices, sent, received = _amounts(graph, sources, targets)
    demand = Demand(graph.csr, Rule.NODES, sent, received)
    ends = graph.csr.n - 1
    factor = scale(ends, ends, normalized, graph.directed)
    return graph.by_node(settled_dependencies(demand, graph.directed, indices) * factor)


@implements(declines=(*PATH_LENGTH.declines(), NODE_LIKE_AN_EDGE, TWO_ORDERS))
def edge_betweenness_centrality_subset(
    G: nx.Graph,
    sources: Iterable[Node],
    targets: Iterable[Node],
    normalized: bool = False,
    weight: Hashable = None,
) -> dict[Any, float]:
    decline_node_like_an_edge(G)
    graph = weighted_adjacency(G, weight)
    factor = scale(graph.csr.n, graph.csr.n, normalized, graph.directed)
    amounts = _amounts(graph, sources, targets)
    return edge_scores(graph, weight, Rule.SUBSET_EDGES, *amounts, factor)
