"""Which nodes of a map have a position, and in which space they lie."""

import math
from collections.abc import Mapping
from typing import Any

import networkx as nx
import numpy as np

from nx_spatial.core.arguments import is_labelled
from nx_spatial.core.types import Node
from nx_spatial.geometry import MetricArgument, PosArgument, Positions, Sphere, Torus, locate
from nx_spatial.geometry.crs import outside_degrees
from nx_spatial.geometry.names import kinds_of
from nx_spatial.geometry.reading import numbers_in
from nx_spatial.geometry.resolve import attribute_names, place_attributes

#: Positions within this many degrees of latitude of the graph's own, on average, are no layout.
_NEARBY = 5


def drawn_positions(G: nx.Graph, pos: PosArgument, metric: MetricArgument) -> Positions:
    """The positions of the nodes that have one, in node order. It is an error if none has."""
    try:
        return _in_their_space(G, pos, metric, None)
    except nx.NetworkXError:
        nodes, pos = _placed(G, pos)
        if len(nodes) in (0, len(G)):
            raise
    return _in_their_space(G, pos, metric, nodes)


def area_positions(area: nx.Graph, whole: Positions, pos: PosArgument) -> Positions:
    """The positions of a service area's nodes: those of the `whole` graph, and its cuts' own."""
    row = {node: i for i, node in enumerate(whole.nodes)}
    old = [node for node in area if node in row]
    names = attribute_names(pos) or (None if pos is None else "pos")
    cuts = area.subgraph(node for node in area if node not in row)
    coordinates = whole.coordinates[[row[node] for node in old]]
    if new := _placed(cuts, names)[0]:
        found = locate(area, names, nodes=new).coordinates[:, : coordinates.shape[1]]
        coordinates = np.concatenate([coordinates, found])
    return Positions(old + new, coordinates, whole.metric, whole.crs)


def _placed(G: nx.Graph, pos: Any) -> tuple[list[Node], Any]:
    """The nodes whose position is not missing, and `pos` without the others."""
    names = attribute_names(pos)
    if pos is None:
        names = place_attributes(G.nodes.values())
        names = ("pos",) if "pos" in names else names
    if pos is None or names:
        rows = G.nodes.items()
        return [v for v, data in rows if not any(_is_blank(data.get(name)) for name in names)], pos
    if hasattr(pos, "iloc"):
        cells = pos.geometry if hasattr(pos, "geometry") else pos
        if cells.ndim == 2 and any(kinds := kinds_of(cells.columns.tolist())):
            cells = cells.loc[:, [bool(kind) for kind in kinds]]
        pos = pos[[not _is_blank(row) for row in cells.to_numpy().tolist()]]
        return [node for node in G if node in pos.index], pos
    if not isinstance(pos, Mapping):
        pos = dict(pos if is_labelled(pos) else enumerate(pos))
    return [node for node in G if not _is_blank(pos.get(node))], pos


def _is_blank(value: Any) -> bool:
    """Whether a position or a coordinate is missing, as opposed to wrong."""
    if isinstance(value, list | tuple):
        return any(map(_is_blank, value))
    if numbers := numbers_in(value):
        return any(map(math.isnan, numbers))
    return str(value).strip() in ("", "None", "<NA>", "POINT EMPTY")


def _in_their_space(
    G: nx.Graph, pos: PosArgument, metric: MetricArgument, nodes: list[Node] | None
) -> Positions:
    """Positions that the caller gave are in the graph's space if they lie there, else planar."""
    if pos is None or metric is not None:
        return locate(G, pos, metric, nodes=nodes)
    try:
        own = locate(G, nodes=nodes)
    except (nx.NetworkXError, ValueError):  # The graph need have no positions of its own.
        own = None
    try:
        given = locate(G, pos, nodes=nodes)
    except (nx.NetworkXError, ValueError):
        flat = locate(G, pos, "euclidean", nodes=nodes)
        points = flat.coordinates
        if G.graph.get("period") is None and points.shape[1] > 1:
            is_on_globe = own is not None and isinstance(own.metric, Sphere)
            if not (is_on_globe and outside_degrees(points).any()):
                raise
        return flat
    points = given.coordinates
    if own is not None and np.array_equal(points, own.coordinates):
        return given
    if isinstance(given.metric, Torus):
        is_layout = ((points < 0) | (points > given.metric.period)).any()
        if own is not None and not is_layout:
            raise ValueError(
                "pos differs from the graph's own positions, and may be a layout or lie on its "
                "torus; pass metric='euclidean' or metric='periodic'"
            )
    elif own is not None and isinstance(own.metric, Sphere) and isinstance(given.metric, Sphere):
        is_layout = np.abs(points[:, 1] - own.coordinates[:, 1]).mean() > _NEARBY
    else:
        return given
    return locate(G, pos, "euclidean", nodes=nodes) if is_layout else given
