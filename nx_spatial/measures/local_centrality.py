"""Centrality at the scale of a neighborhood: only pairs of nodes within a radius count."""

from collections.abc import Hashable
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.centrality.catchment import TOLERANCE
from nx_spatial.core.registry import publishes
from nx_spatial.core.types import Counts, Indices
from nx_spatial.engines.betweenness.dependencies import scale
from nx_spatial.engines.catchments.analysis import (
    COST,
    COUNT,
    RECIPROCAL,
    CatchmentAnalysis,
    NodeWeight,
    Radius,
)
from nx_spatial.engines.spatial_edges import SpatialEdges
from nx_spatial.geometry import MetricArgument, PosArgument
from nx_spatial.geometry.units import UNSTATED


def _scale(G: nx.Graph, normalized: bool, ends: int) -> float:
    """What makes a sum over ordered pairs networkx's, when `ends` nodes can be a pair's ends."""
    return scale(ends, ends, normalized, G.is_directed())


@publishes
def local_betweenness_centrality(
    G: nx.Graph,
    radius: Radius,
    *,
    weight: Hashable = UNSTATED,
    normalized: bool = False,
    node_weight: NodeWeight = None,
    decay: float | None = None,
    angular: bool = False,
    pos: PosArgument = None,
    metric: MetricArgument = None,
) -> dict[Any, Any]:
    r"""Betweenness within a radius: the shortest paths between nearby nodes, through each node.

    .. math:: B(v) = \sum_{d(s,t) \le r} m_s m_t e^{-\beta d(s,t)} \, \sigma_{st}(v) / \sigma_{st}

    over pairs of other nodes, where :math:`\sigma_{st}` counts the shortest simple paths from s to
    t. In an undirected graph each pair counts once. Lengths equal to 1e-9, relatively, tie; also
    at the radius. Parallel edges are one step, of the least length.

    Parameters
    ----------
    radius : number or list of numbers
        The greatest network distance r, in the units of `weight`.
    weight : str, optional
        The edge attribute that holds lengths: ``"length"`` in OSMnx, ``"mm_len"`` in momepy. With
        None each edge has length 1. That is the default only where no edge has either attribute.
    normalized : bool
        Divide by the number of all pairs of other nodes, as networkx does.
    node_weight : str or mapping, optional
        The weights m, such as residents or shops. Those for one node add up, and a node without
        one, or with NaN, has 0. By default all are 1.
    decay : float, optional
        The rate :math:`\beta`, for each unit of distance.
    angular : bool
        Take the routes that turn least, among those that keep within the radius of their start.
        Bends in an edge's ``geometry`` count.
    pos, metric
        Where the nodes are, for `angular`.

    Returns
    -------
    dict
        ``{node: value}``; for a list of radii, ``{radius: {node: value}}``.

    Examples
    --------
    >>> nx.local_betweenness_centrality(nx.path_graph(5), 2)
    {0: 0.0, 1: 1.0, 2: 1.0, 3: 1.0, 4: 0.0}
    """
    analysis = CatchmentAnalysis(G, radius, weight, node_weight, decay, angular, pos, metric)
    return analysis.by_radius(
        analysis.betweenness(None, len(G)) * _scale(G, normalized, len(G) - 1)
    )


@publishes
def local_edge_betweenness_centrality(
    G: nx.Graph,
    radius: Radius,
    *,
    weight: Hashable = UNSTATED,
    normalized: bool = False,
    node_weight: NodeWeight = None,
    decay: float | None = None,
    angular: bool = False,
    pos: PosArgument = None,
    metric: MetricArgument = None,
) -> dict[Any, Any]:
    """Edge betweenness within a radius: the shortest paths between nearby nodes, on each edge.

    The arguments are those of `local_betweenness_centrality`. The keys are those of ``G.edges``;
    the shortest of parallel edges share their value equally.

    Examples
    --------
    >>> nx.local_edge_betweenness_centrality(nx.path_graph(4), [1, 2])[2]
    {(0, 1): 2.0, (1, 2): 3.0, (2, 3): 2.0}
    """
    analysis = CatchmentAnalysis(G, radius, weight, node_weight, decay, angular, pos, metric)

    def pair_of(tails: Indices, heads: Indices) -> Counts:
        if not G.is_directed():
            tails, heads = np.minimum(tails, heads), np.maximum(tails, heads)
        return tails.astype(np.int64) * len(G) + heads

    edges = SpatialEdges(G, loops=False)
    pairs, pair = np.unique(pair_of(edges.tails, edges.heads), return_inverse=True)
    lengths = np.ones(len(pair)) if analysis.weight is None else edges.values(weight)
    least = np.full(len(pairs), np.inf)
    np.minimum.at(least, pair, lengths)
    used = lengths <= least[pair] * (1 + TOLERANCE)
    share = used / np.bincount(pair, used)[pair] * _scale(G, normalized, len(G))

    def index_of(tails: Indices, heads: Indices) -> Indices:
        return pairs.searchsorted(pair_of(tails, heads)).astype(np.int32)

    table = analysis.betweenness(index_of, len(pairs) + 1)[pair] * share[:, None]
    if not (edges.graph.csr.sources() == edges.graph.csr.target).any():
        return analysis.by_radius(table, edges.by_edge)
    zeros = dict.fromkeys(G.edges, 0.0)  # Loops carry nothing.
    return analysis.by_radius(table, lambda column: zeros | edges.by_edge(column))


@publishes
def local_closeness_centrality(
    G: nx.Graph,
    radius: Radius,
    *,
    weight: Hashable = UNSTATED,
    wf_improved: bool = True,
    node_weight: NodeWeight = None,
    decay: float | None = None,
    angular: bool = False,
    pos: PosArgument = None,
    metric: MetricArgument = None,
) -> dict[Any, Any]:
    r"""The reciprocal of the mean distance from the other nodes within a radius.

    .. math:: C(v) = \frac{k}{\sum_{d(u,v) \le r} d(u,v)} \cdot \frac{k}{n - 1}

    where k is their number; 0 if there is none. As in networkx, distances run towards the node, and
    an infinite radius gives ``nx.closeness_centrality``. The second factor, the part of the graph
    that is within the radius, is left out with ``wf_improved=False``.

    The other arguments are those of `local_betweenness_centrality`. Each node counts for its weight
    times its decay, and n - 1 is then the weight of all others. With `angular`, the distance that
    is summed is 1 plus the number of right angles turned.

    Examples
    --------
    >>> nx.local_closeness_centrality(nx.path_graph(5), 1)
    {0: 0.25, 1: 0.5, 2: 0.5, 3: 0.5, 4: 0.25}
    """
    analysis = CatchmentAnalysis(
        G, radius, weight, node_weight, decay, angular, pos, metric, inward=True
    )
    totals = analysis.totals()
    count, cost = totals[..., COUNT], totals[..., COST]
    if wf_improved:
        cost = cost * (analysis.masses.sum() - analysis.masses)[:, None]
        count = count * count
    return analysis.by_radius(np.divide(count, cost, out=np.zeros_like(cost), where=cost > 0))


@publishes
def local_harmonic_centrality(
    G: nx.Graph,
    radius: Radius,
    *,
    weight: Hashable = UNSTATED,
    node_weight: NodeWeight = None,
    decay: float | None = None,
    angular: bool = False,
    pos: PosArgument = None,
    metric: MetricArgument = None,
) -> dict[Any, Any]:
    r"""The sum of the reciprocal distances from the other nodes within a radius.

    .. math:: H(v) = \sum_{0 < d(u,v) \le r} m_u e^{-\beta d(u,v)} / d(u,v)

    As in networkx, distances run towards the node. The arguments are those of
    `local_betweenness_centrality`. With `angular`, the divisor is 1 plus the number of right angles
    turned.

    Examples
    --------
    >>> nx.local_harmonic_centrality(nx.path_graph(4), 2)
    {0: 1.5, 1: 2.5, 2: 2.5, 3: 1.5}
    """
    analysis = CatchmentAnalysis(
        G, radius, weight, node_weight, decay, angular, pos, metric, inward=True
    )
    return analysis.by_radius(analysis.totals()[..., RECIPROCAL])


@publishes
def reach_centrality(
    G: nx.Graph,
    radius: Radius,
    *,
    weight: Hashable = UNSTATED,
    node_weight: NodeWeight = None,
    decay: float | None = None,
) -> dict[Any, Any]:
    r"""How many other nodes, or how much of their weight, each node reaches within a radius.

    .. math:: R(v) = \sum_{u \ne v,\; d(v,u) \le r} m_u e^{-\beta d(v,u)}

    Distances run away from the node. A node's own weight is left out: for access to shops or
    jobs, add it. The arguments are those of `local_betweenness_centrality`; without `node_weight`
    and `decay` the values are ints.

    Examples
    --------
    >>> nx.reach_centrality(nx.path_graph(4), [1, 2])
    {1: {0: 1, 1: 2, 2: 2, 3: 1}, 2: {0: 2, 1: 3, 2: 3, 3: 2}}
    """
    analysis = CatchmentAnalysis(G, radius, weight, node_weight, decay)
    counts = analysis.totals()[..., COUNT]
    return analysis.by_radius(counts.astype(int) if node_weight is None and not decay else counts)
