"""Shortest-path betweenness of nodes and edges, exact or from a sample of sources."""

import math
from collections.abc import Hashable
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


def _sample(graph: Adjacency, k: int | None, seed: Any) -> tuple[Indices, Floats]:
    """The sources in networkx's order; and 1 for each of them, 0 for every other node."""
    if k is None:
        return np.arange(graph.csr.n, dtype=np.int32), np.ones(graph.csr.n)
    sources, sent = graph.numbers(seed.sample(list(graph.nodes), k)), np.zeros(graph.csr.n)
    sent.put(sources, 1)
    return sources, sent


@implements(declines=PATH_LENGTH.declines())
def betweenness_centrality(
    G: nx.Graph,
    k: int | None = None,
    normalized: bool = True,
    weight: Hashable = None,
    endpoints: bool = False,
    seed: Any = None,
) -> dict[Node, float]:
    graph = weighted_adjacency(G, weight)
    n = graph.csr.n
    k = None if k == n else k
    sampled, sent = _sample(graph, k, seed)
    rule = Rule.NODES_AND_ENDS if endpoints else Rule.NODES
    demand = Demand(graph.csr, rule, sent, np.ones(n))

    ends = n if endpoints else n - 1
    sources = ends if k is None else int(k)
    factor: float | Floats = scale(ends, sources, normalized, graph.directed)
    if k is not None and not endpoints and ends >= 2:
        # A sampled node is between only the other sources and their targets.
        own = scale(ends, sources - 1, normalized, graph.directed) if sources > 1 else math.nan
        factor = np.where(sent, own, factor)
    return graph.by_node(settled_dependencies(demand, graph.directed, sampled, factor) * factor)


@implements(declines=(*PATH_LENGTH.declines(), NODE_LIKE_AN_EDGE, TWO_ORDERS))
def edge_betweenness_centrality(
    G: nx.Graph,
    k: int | None = None,
    normalized: bool = True,
    weight: Hashable = None,
    seed: Any = None,
) -> dict[Any, float]:
    decline_node_like_an_edge(G)
    graph = weighted_adjacency(G, weight)
    n = graph.csr.n
    sources, sent = _sample(graph, k, seed)
    factor = scale(n, len(sources), normalized, graph.directed)
    return edge_scores(graph, weight, Rule.EDGES, sources, sent, np.ones(n), factor)
