"""Betweenness of edges, under the keys that networkx gives them."""

from collections.abc import Hashable
from itertools import count
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.centrality.brandes import Rule
from nx_spatial.core.graph.adjacency import Adjacency
from nx_spatial.core.graph.edge_table import EdgeTable
from nx_spatial.core.registry import Declined, Limit
from nx_spatial.core.types import Floats, Indices, Row
from nx_spatial.engines.betweenness.dependencies import Demand
from nx_spatial.engines.betweenness.ties import settled_dependencies

#: networkx keeps nodes and edges in one dict, and mixes such a node's score up with the edge's.
NODE_LIKE_AN_EDGE = Limit("a node that is also an edge")


def decline_node_like_an_edge(G: nx.Graph) -> None:
    """Raise `Declined` if some node is the pair of ends of an edge, in either order."""
    for node in G:
        pair = isinstance(node, tuple) and len(node) == 2 and node[0] in G
        if pair and (G.has_edge(*node) or G.has_edge(*node[::-1])):
            raise Declined(NODE_LIKE_AN_EDGE.reason)


def lightest_keys(parallel: Row, weight: Hashable) -> list[Hashable]:
    """The keys of the parallel edges that shortest paths use."""
    weights = [data.get(weight, 1) for data in parallel.values()]
    least = min(weights)
    return [key for key, value in zip(parallel, weights, strict=True) if value == least]


def edge_scores(
    graph: Adjacency,
    weight: Hashable,
    rule: Rule,
    sources: Indices,
    sent: Floats,
    received: Floats,
    factor: float,
) -> dict[Any, float]:
    """``{edge: total * factor}``. The lightest of parallel edges share their pair's score."""
    edges = EdgeTable(graph, parallel=False)
    demand = Demand(graph.csr, rule, sent, received, edges.edge_of_arc, len(edges))
    if not graph.topology.multigraph:
        return edges.by_edge(settled_dependencies(demand, graph.directed, sources) * factor)
    shares = np.ones(len(edges))
    used = {i: lightest_keys(row, weight) for i, row in enumerate(edges.data) if len(row) > 1}
    for i, keys in used.items():
        shares[i] = len(keys)
    scores = settled_dependencies(demand, graph.directed, sources, 1 / shares) * factor / shares
    result = {}
    for i, (u, v), row, score in zip(count(), edges.labels(), edges.data, scores.tolist()):
        if len(row) == 1:
            result[u, v, next(iter(row))] = score
        else:
            result.update({(u, v, key): 0.0 for key in row})
            result.update({(u, v, key): score for key in used[i]})
    return result
