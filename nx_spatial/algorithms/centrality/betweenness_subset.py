"""Betweenness over the shortest paths from some nodes to some others."""

from collections.abc import Hashable, Iterable, Iterator
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.centrality.brandes import Rule
from nx_spatial.algorithms.centrality.betweenness import scale
from nx_spatial.core.graph.adjacency import TWO_ORDERS, Adjacency
from nx_spatial.core.registry import implements, unusual_weights
from nx_spatial.core.types import Floats, Indices, Node
from nx_spatial.engines.betweenness.dependencies import Demand, weighted_adjacency
from nx_spatial.engines.betweenness.edge_scores import (
    NODE_LIKE_AN_EDGE,
    Edges,
    decline_node_like_an_edge,
)
from nx_spatial.engines.betweenness.ties import settled_traffic


def _amounts(
    graph: Adjacency, sources: Iterable[Node], targets: Iterable[Node]
) -> tuple[Indices, Floats, Floats]:
    """The sources in order; how often each node is one; and whether it is a target."""
    numbers = graph.numbers(sources)
    wanted = set(targets) if len(numbers) else set()
    if isinstance(targets, Iterator):  # networkx uses it up on the first source.
        numbers = numbers[:1]
    sent = np.bincount(numbers, minlength=graph.csr.n).astype(np.float64)
    received = np.fromiter(map(wanted.__contains__, graph.nodes), np.float64, graph.csr.n)
    return numbers, sent, received


@implements(declines=unusual_weights())
def betweenness_centrality_subset(
    G: nx.Graph,
    sources: Iterable[Node],
    targets: Iterable[Node],
    normalized: bool = False,
    weight: Hashable = None,
) -> dict[Node, float]:
    graph = weighted_adjacency(G, weight)
    numbers, sent, received = _amounts(graph, sources, targets)
    demand = Demand(graph.csr, Rule.NODES, sent, received)
    ends = graph.csr.n - 1
    factor = scale(ends, ends, normalized, graph.directed)
    return graph.by_node(settled_traffic(demand, graph.directed, numbers) * factor)


@implements(declines=(*unusual_weights(), NODE_LIKE_AN_EDGE, TWO_ORDERS))
def edge_betweenness_centrality_subset(
    G: nx.Graph,
    sources: Iterable[Node],
    targets: Iterable[Node],
    normalized: bool = False,
    weight: Hashable = None,
) -> dict[Any, float]:
    decline_node_like_an_edge(G)
    graph = weighted_adjacency(G, weight)
    n, edges = graph.csr.n, Edges(graph)
    numbers, sent, received = _amounts(graph, sources, targets)
    demand = edges.demand(Rule.SUBSET_EDGES, sent, received)
    factor = scale(n, n, normalized, graph.directed)
    return edges.scores(demand, numbers, factor, G.is_multigraph(), weight)
