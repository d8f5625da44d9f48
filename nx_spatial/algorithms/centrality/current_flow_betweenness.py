"""Current-flow (random-walk) betweenness of nodes and of edges."""

from collections.abc import Hashable

import networkx as nx
import numpy as np
from numpy.typing import DTypeLike

from nx_spatial.algorithms.convert_matrix import to_scipy_sparse_array
from nx_spatial.core.graph.adjacency import TWO_ORDERS
from nx_spatial.core.registry import implements
from nx_spatial.core.types import Node
from nx_spatial.engines.linear.current_flow import EdgeFlows
from nx_spatial.engines.linear.current_flow_ties import RoundedCurrents, contenders
from nx_spatial.engines.linear.laplacian import LIMITS, NOTE


def _rounded(
    G: nx.Graph, ranked: list[Node], weight: Hashable, dtype: DTypeLike, solver: str
) -> RoundedCurrents:
    G = nx.relabel_nodes(G, {node: rank for rank, node in enumerate(ranked)})
    matrix = to_scipy_sparse_array(G, weight=weight, nodelist=range(len(G)))
    return RoundedCurrents(G, matrix, weight, dtype, solver)


def _divisor(n: int, normalized: bool) -> float:
    return (n - 1.0) * (n - 2.0) if normalized else 2.0


@implements(declines=LIMITS, note=NOTE)
def current_flow_betweenness_centrality(
    G: nx.Graph,
    normalized: bool = True,
    weight: Hashable = None,
    dtype: DTypeLike = float,
    solver: str = "full",
) -> dict[Node, float]:
    flows = EdgeFlows(G, weight, solver)
    n, tails, heads = len(flows.rank), flows.tails, flows.heads
    # Half of what a node's edges carry passes through it, but for the pairs that it is one of.
    half = flows.parallel * flows.through / 2
    totals = np.bincount(tails, half, n) + np.bincount(heads, half, n) - (n - 1) / 2
    if G.is_multigraph() and weight is not None:
        # networkx's sums also hold the net outflow under these currents, less the currents.
        currents = flows.rank.astype(float) - (n - 1) / 2
        potentials = flows.laplacian.potentials(currents)
        onward = flows.parallel * (potentials.take(tails) - potentials.take(heads))
        totals += np.bincount(tails, onward, n) - np.bincount(heads, onward, n) - currents
    totals *= 2 / _divisor(n, normalized)
    tied = contenders(totals, n, flows.laplacian.graph.csr.weight, dtype, solver)
    if tied is not None:
        rounded = _rounded(G, flows.ranked, weight, dtype, solver)
        sums = rounded.node_totals(flows.rank[tied].tolist())
        totals[tied] = [(sums[rank] - rank) * 2.0 / _divisor(n, normalized) for rank in sums]
    return dict(zip(flows.nodes, totals.tolist(), strict=True))


@implements(declines=(*LIMITS, TWO_ORDERS), note=NOTE)
def edge_current_flow_betweenness_centrality(
    G: nx.Graph,
    normalized: bool = True,
    weight: Hashable = None,
    dtype: DTypeLike = float,
    solver: str = "full",
) -> dict[tuple[Node, Node], float]:
    flows = EdgeFlows(G, weight, solver)
    n = len(flows.nodes)
    divisor = _divisor(n, normalized)
    scores = flows.edge_scores(divisor)
    tied = contenders(scores, n, flows.laplacian.graph.csr.weight, dtype, solver)
    if tied is not None:
        rounded = _rounded(G, flows.ranked, weight, dtype, solver)
        ends = np.sort([flows.rank[flows.tails[tied]], flows.rank[flows.heads[tied]]], axis=0)
        scores[tied] = [rounded.edge_score(u, v, divisor) for u, v in ends.T.tolist()]
    return dict(zip(flows.edges(), scores.tolist(), strict=True))
