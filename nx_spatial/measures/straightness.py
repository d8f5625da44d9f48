"""How nearly the routes of a network follow straight lines."""

from collections.abc import Hashable
from math import inf
from typing import Any

import networkx as nx
import numpy as np

from nx_spatial.core.registry import publishes
from nx_spatial.engines.catchments.analysis import (
    COUNT,
    RECIPROCAL,
    STRAIGHTNESS,
    CatchmentAnalysis,
    NodeWeight,
    Radius,
)
from nx_spatial.geometry import MetricArgument, PosArgument
from nx_spatial.geometry.units import UNSTATED, LengthUnit


@publishes
def straightness_centrality(
    G: nx.Graph,
    radius: Radius | None = None,
    *,
    weight: Hashable = UNSTATED,
    length_unit: LengthUnit = None,
    node_weight: NodeWeight = None,
    pos: PosArgument = None,
    metric: MetricArgument = None,
) -> dict[Any, Any]:
    r"""The mean ratio of straight distance to network distance, from each node.

    .. math:: S(v) = \sum_u m_u \frac{r(v,u)}{d(v,u)} \Big/ \sum_u m_u

    over the other nodes u that v reaches within the radius; 0 if there is none, or they weigh
    nothing. A node at no network distance has the ratio 1.

    Parameters
    ----------
    radius : number or list of numbers, optional
        The greatest network distance, in the unit of `weight`. By default there is no limit.
    weight : str, optional
        The edge attribute that holds lengths. With None, edges are straight. That is the default,
        except with a radius where edges have ``length`` or ``mm_len``.
    length_unit : str or float, optional
        The unit of those lengths, as for `circuity`.
    node_weight : str or mapping, optional
        The weights m, as for `local_betweenness_centrality`. By default all are 1.
    pos, metric
        Where the nodes are.

    Returns
    -------
    dict
        ``{node: value}``; for a list of radii, ``{radius: {node: value}}``.

    Examples
    --------
    >>> pos = {0: (0, 0), 1: (3, 0), 2: (3, 4)}
    >>> round(nx.straightness_centrality(nx.path_graph(3), pos=pos)[0], 4)  # (1 + 5/7) / 2
    0.8571
    """
    radius = inf if radius is None else radius
    analysis = CatchmentAnalysis(
        G,
        radius,
        weight,
        node_weight,
        pos=pos,
        metric=metric,
        spatial=True,
        length_unit=length_unit,
    )
    totals = analysis.totals(straightness=True)
    ratios, count = totals[..., STRAIGHTNESS], totals[..., COUNT]
    return analysis.by_radius(np.divide(ratios, count, out=np.zeros_like(count), where=count > 0))


@publishes
def spatial_efficiency(
    G: nx.Graph,
    *,
    weight: Hashable = None,
    length_unit: LengthUnit = None,
    normalized: bool = True,
    pos: PosArgument = None,
    metric: MetricArgument = None,
) -> float:
    r"""The weighted efficiency of a network, against that of straight lines between all its nodes.

    .. math:: E = \frac{1}{n (n - 1)} \sum_{u \ne v} \frac{r(u,v)}{d(u,v)}

    Pairs without a route add 0, and those at no network distance add 1. With ``normalized=False``
    it is the mean of 1 / d instead, the weighted form of ``nx.global_efficiency``, to which pairs
    at no distance add 0; d is then in the unit of `weight`. The other arguments are those of
    `straightness_centrality`.

    Examples
    --------
    >>> pos = {0: (0, 0), 1: (3, 0), 2: (3, 4)}
    >>> round(nx.spatial_efficiency(nx.path_graph(3), pos=pos), 4)  # (1 + 1 + 5/7) / 3
    0.9048
    """
    spatial = normalized or weight is None
    analysis = CatchmentAnalysis(
        G, inf, weight, pos=pos, metric=metric, spatial=spatial, length_unit=length_unit
    )
    total = analysis.totals(normalized)[..., STRAIGHTNESS if normalized else RECIPROCAL].sum()
    return float(total / max(len(G) * (len(G) - 1), 1))
