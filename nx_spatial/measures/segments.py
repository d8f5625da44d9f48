"""Angular segment analysis, as in space syntax."""

from collections.abc import Hashable, Iterable
from math import inf
from typing import Any

import networkx as nx
import numpy as np

from nx_spatial.core.arguments import refuse_function
from nx_spatial.core.registry import publishes
from nx_spatial.core.runtime.memory import require_memory
from nx_spatial.engines.catchments.analysis import Radius, read_radii
from nx_spatial.engines.catchments.segments import Segments
from nx_spatial.engines.spatial_edges import SpatialEdges
from nx_spatial.geometry import MetricArgument, PosArgument
from nx_spatial.geometry.units import UNSTATED, locate_checked, require_stated_weight

_BYTES_FOR_EACH_EDGE = 600


@publishes
def segment_centrality(
    G: nx.Graph,
    radius: Radius,
    *,
    weight: Hashable = UNSTATED,
    pos: PosArgument = None,
    metric: MetricArgument = None,
) -> dict[Any, Any]:
    """Angular segment analysis: the integration and choice of each street, as in space syntax.

    Each edge is a segment. Routes run from midpoint to midpoint, keep to the segments whose
    midpoints are within `radius` of their start, and turn as little as they can. A route's depth is
    the sum of its turns, with the bends of each ``geometry``, where a right angle counts 1.

    Directions are ignored. Two opposite edges along one line are one segment, of the lesser length,
    and both get its values. An edge that has no extent on the map joins its ends into one junction,
    whatever its length, and its values are NaN.

    Parameters
    ----------
    radius : number or list of numbers
        The greatest network distance, in the units of `weight`; ``math.inf`` for "radius n".
    weight : str, optional
        The edge attribute that holds lengths: ``"length"`` in OSMnx, ``"mm_len"`` in momepy. With
        None each edge has length 1. That is the default only where no edge has either attribute.
    pos, metric
        Where the nodes are, as for `spatial_strength_centrality`.

    Returns
    -------
    dict
        ``{measure: {edge: value}}``, keyed as ``G.edges``; for a list of radii, one for each.

        - ``"node_count"``: NC, the segments within the radius, this one included.
        - ``"total_depth"``: TD, the sum of the depths to them.
        - ``"choice"``: CH, the routes through this segment, over ordered pairs of others. Routes
          that tie share their pair equally.
        - ``"integration"``: NC ** 2 / TD; NaN where TD is 0.
        - ``"nain"``: NC ** 1.2 / TD; NaN where TD is 0.
        - ``"nach"``: log(CH + 1) / log(TD + 3).

    References
    ----------
    Hillier, Yang and Turner (2012), Normalising least angle choice in Depthmap. Journal of Space
    Syntax 3(2).

    Examples
    --------
    >>> corners = [(0, 0), (1, 0), (2, 0), (2, 1)]
    >>> found = nx.segment_centrality(nx.path_graph(4), 5, pos=corners)
    >>> found["total_depth"], found["choice"]
    ({(0, 1): 1.0, (1, 2): 1.0, (2, 3): 2.0}, {(0, 1): 0.0, (1, 2): 2.0, (2, 3): 0.0})
    """
    refuse_function("weight", weight)
    edges, radii = SpatialEdges(G, loops=True), read_radii(radius)
    if weight is UNSTATED and min(radii) < inf:
        require_stated_weight(edges.data, "count them")
    require_memory(
        len(radii) * len(edges) * _BYTES_FOR_EACH_EDGE, f"results for {len(radii):,} radii"
    )
    counted = weight is UNSTATED or weight is None
    lengths = np.ones(len(edges)) if counted else edges.lengths(G, weight)
    labels = list(edges.labels())
    segments = Segments(edges, lengths, locate_checked(G, pos, metric, edges.nodes))

    def within(limit: float) -> dict[str, dict[Any, float]]:
        count, depth, choice = segments.analyze(limit)
        divisor = np.where(depth > 0, depth, np.nan)
        measures = {
            "node_count": count,
            "total_depth": depth,
            "choice": choice,
            "integration": count**2 / divisor,
            "nain": count**1.2 / divisor,
            "nach": np.log1p(choice) / np.log(depth + 3),
        }
        return {
            name: dict(
                zip(labels, np.append(values, np.nan)[segments.of_edge].tolist(), strict=True)
            )
            for name, values in measures.items()
        }

    return {r: within(r) for r in radii} if isinstance(radius, Iterable) else within(radii[0])
