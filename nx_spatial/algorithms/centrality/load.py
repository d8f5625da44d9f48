"""Load centrality, in which a node divides its load evenly among its predecessors."""

import math
from collections.abc import Hashable
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.centrality.brandes import Rule
from nx_spatial.compat.node_order import sorted_ranks
from nx_spatial.core.graph.adjacency import TWO_ORDERS, adjacency
from nx_spatial.core.graph.edge_table import EdgeTable
from nx_spatial.core.graph.weights import PATH_LENGTH
from nx_spatial.core.registry import implements
from nx_spatial.core.runtime.progress import Progress
from nx_spatial.core.types import Floats, Indices, Node
from nx_spatial.engines.betweenness.dependencies import (
    Demand,
    total_dependencies,
    weighted_adjacency,
)
from nx_spatial.engines.betweenness.ties import (
    contenders,
    dependencies_in_order,
    settled_dependencies,
)


def _hop_limit(cutoff: Any) -> float:
    """A cutoff on unweighted paths, as networkx reads it: none if false, and at least one hop."""
    if not cutoff:
        return math.inf
    return 1.0 if cutoff <= 1 else float(cutoff) if cutoff < math.inf else math.inf


def _load_of_unordered(demand: Demand, nodes: list[Any]) -> Floats:
    """networkx sorts the nodes that are equally far from a source, and fails if it cannot."""
    demand.rank = rank = np.zeros(len(nodes), np.int32)
    kernel, totals = demand.scalar_kernel(), np.zeros(len(nodes))
    with Progress("shortest paths", len(nodes)) as progress:
        for source in range(len(nodes)):
            reached = sorted((length, nodes[v], v) for length, v in kernel.distances(source))
            rank[[v for _, _, v in reached]] = range(len(reached))
            totals += kernel.accumulate(np.array([source], np.int32))
            progress.advance()
    return totals


@implements(declines=PATH_LENGTH.declines())
def load_centrality(
    G: nx.Graph,
    v: Node | None = None,
    cutoff: float | None = None,
    normalized: bool = True,
    weight: Hashable = None,
) -> dict[Node, float] | float:
    graph = weighted_adjacency(G, weight)
    n = graph.csr.n
    everyone = np.ones(n)
    demand = Demand(graph.csr, Rule.NODE_LOAD, everyone, everyone, rank=sorted_ranks(graph.nodes))
    if weight is None and n:
        demand.cutoff = _hop_limit(cutoff)
    elif cutoff is not None and graph.csr.arcs:
        demand.cutoff = cutoff

    if demand.rank is None:
        totals = _load_of_unordered(demand, graph.nodes)
    else:
        totals = settled_dependencies(demand, graph.directed, demand.sources())
    if normalized and n > 2:
        totals *= 1 / ((n - 1) * (n - 2))
    loads = graph.by_node(totals)
    return loads if v is None else loads.get(v, 0.0)


@implements(declines=(TWO_ORDERS,))
def edge_load_centrality(G: nx.Graph, cutoff: Any = False) -> dict[tuple[Node, Node], float]:
    graph = adjacency(G)
    n, edges = graph.csr.n, EdgeTable(graph, parallel=False)
    everyone = np.ones(n)
    demand = Demand(graph.csr, Rule.EDGE_LOAD, everyone, everyone, edges.edge_of_arc, len(edges))
    demand.cutoff = _hop_limit(n and cutoff)
    of_edge: Indices | slice = slice(None)
    if graph.directed:  # Opposite arcs share one load.
        low, high = np.sort([graph.csr.sources(), graph.csr.target], axis=0).astype(np.int64)
        pairs, numbers = np.unique(low * n + high, return_inverse=True)
        demand.edge_of_arc = of_edge = numbers.astype(np.int32)
        demand.edge_count = len(pairs)
    # Every source starts one unit on every edge.
    totals = total_dependencies(demand, graph.directed) + n
    if (tied := contenders(demand, totals, n)) is not None:
        totals[tied] = dependencies_in_order(demand, demand.sources(), tied)
    loads: dict[tuple[Node, Node], float] = {}
    for (u, w), total in zip(edges.labels(), totals[of_edge].tolist(), strict=True):
        loads[u, w] = loads[w, u] = total
    return loads
