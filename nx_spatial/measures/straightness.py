"""How nearly the routes of a network follow straight lines."""

from collections.abc import Hashable
from math import inf
from typing import Any

import networkx as nx
import numpy as np

from nx_spatial.core.registry import publishes
from nx_spatial.geometry import MetricArgument, PosArgument
from nx_spatial.measures.catchments import COUNT, RECIPROCAL, STRAIGHTNESS, Radius, Survey


@publishes
def straightness_centrality(
    G: nx.Graph,
    radius: Radius | None = None,
    *,
    weight: Hashable = None,
    pos: PosArgument = None,
    metric: MetricArgument = None,
) -> dict[Any, Any]:
    r"""The mean ratio of straight distance to network distance, from each node.

    .. math:: S(v) = \frac{1}{k} \sum_{u \ne v,\; d(v,u) \le r} \frac{r(v,u)}{d(v,u)}

    over the k other nodes that v reaches; 0 if there is none. A node at no network distance has the
    ratio 1.

    Parameters
    ----------
    radius : number or list of numbers, optional
        The greatest network distance. By default there is no limit.
    weight : str, optional
        The edge attribute that holds lengths, in the units of the metric. By default edges are
        straight.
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
    survey = Survey(
        G, inf if radius is None else radius, weight, pos=pos, metric=metric, spatial=True
    )
    totals = survey.totals(straightness=True)
    return survey.by_radius(totals[..., STRAIGHTNESS] / np.maximum(totals[..., COUNT], 1))


@publishes
def spatial_efficiency(
    G: nx.Graph,
    *,
    weight: Hashable = None,
    normalized: bool = True,
    pos: PosArgument = None,
    metric: MetricArgument = None,
) -> float:
    r"""The weighted efficiency of a network, against that of straight lines between all its nodes.

    .. math:: E = \frac{1}{n (n - 1)} \sum_{u \ne v} \frac{r(u,v)}{d(u,v)}

    Pairs without a route add 0, and those at no network distance add 1. With ``normalized=False``
    it is the mean of 1 / d instead, the weighted form of ``nx.global_efficiency``, to which pairs
    at no distance add 0. The other arguments are those of `straightness_centrality`.

    Examples
    --------
    >>> pos = {0: (0, 0), 1: (3, 0), 2: (3, 4)}
    >>> round(nx.spatial_efficiency(nx.path_graph(3), pos=pos), 4)  # (1 + 1 + 5/7) / 3
    0.9048
    """
    survey = Survey(G, inf, weight, pos=pos, metric=metric, spatial=normalized or weight is None)
    total = survey.totals(normalized)[..., STRAIGHTNESS if normalized else RECIPROCAL].sum()
    return float(total / max(len(G) * (len(G) - 1), 1))
