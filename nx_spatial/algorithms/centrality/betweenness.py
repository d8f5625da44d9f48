"""Shortest-path betweenness of nodes and edges, exact or from a sample of sources."""

import math
from collections.abc import Hashable
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.brandes import Rule
from nx_spatial.algorithms.centrality.edge_scores import (
    NODE_LIKE_AN_EDGE,
    Edges,
    decline_node_like_an_edge,
)
from nx_spatial.algorithms.centrality.traffic import Demand, traffic, weighted_adjacency
from nx_spatial.core.adjacency import Adjacency
from nx_spatial.core.registry import implements, unusual_weights
from nx_spatial.core.types import Floats, Node


def scale(ends: int, sources: int, normalized: bool, directed: bool) -> float:
    """The factor for a total from some `sources`, of the `ends` nodes that a path may end at."""
    if ends < 2:
        return 1.0
    if normalized:
        return 1 / (sources * (ends - 1))
    return ends / (sources if directed else 2 * sources)


def _sample(graph: Adjacency, k: int | None, seed: Any) -> Floats:
    """1 for each source, 0 for every other node."""
    if k is None:
        return np.ones(graph.csr.n)
    sent = np.zeros(graph.csr.n)
    sent[graph.numbers(seed.sample(list(graph.nodes), k))] = 1
    return sent


@implements(declines=unusual_weights())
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
    sent = _sample(graph, k, seed)
    rule = Rule.NODES_AND_ENDS if endpoints else Rule.NODES
    totals = traffic(Demand(graph.csr, rule, sent, np.ones(n)), graph.directed)

    ends = n if endpoints else n - 1
    sources = ends if k is None else int(k)
    factor: float | Floats = scale(ends, sources, normalized, graph.directed)
    if k is not None and not endpoints and ends >= 2:
        # A sampled node is between only the other sources and their targets.
        own = scale(ends, sources - 1, normalized, graph.directed) if sources > 1 else math.nan
        factor = np.where(sent, own, factor)
    return graph.by_node(totals * factor)


@implements(declines=(*unusual_weights(), NODE_LIKE_AN_EDGE))
def edge_betweenness_centrality(
    G: nx.Graph,
    k: int | None = None,
    normalized: bool = True,
    weight: Hashable = None,
    seed: Any = None,
) -> dict[Any, float]:
    decline_node_like_an_edge(G)
    graph = weighted_adjacency(G, weight)
    n, edges = graph.csr.n, Edges(graph)
    totals = edges.traffic(Rule.EDGES, _sample(graph, k, seed), np.ones(n))
    totals *= scale(n, n if k is None else int(k), normalized, graph.directed)
    return edges.by_key(totals, G.is_multigraph(), weight)
