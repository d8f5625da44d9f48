"""Snapping points to the nearest edge or node."""

from math import inf, nan
from typing import Any, Literal

import networkx as nx
import numpy as np

from nx_spatial.core.arguments import real_number, warn
from nx_spatial.core.registry import publishes
from nx_spatial.core.types import Floats, Indices
from nx_spatial.engines.routing.snapped import SnappedPoints
from nx_spatial.engines.routing.streets import StreetLines
from nx_spatial.engines.spatial_edges import SpatialEdges
from nx_spatial.geometry.crs import is_unset, outside_degrees, read_crs
from nx_spatial.geometry.metrics import Custom, MetricArgument, Plane, Sphere
from nx_spatial.geometry.positions import Positions
from nx_spatial.geometry.resolve import PosArgument, locate, locate_points

#: A point this many times as far from the graph as the graph is wide is probably a mistake.
_SUSPICIOUS_WIDTHS = 10


@publishes
def snap_points(
    G: nx.Graph,
    points: Any,
    *,
    to: Literal["edge", "node"] = "edge",
    max_distance: float = inf,
    pos: PosArgument = None,
    metric: MetricArgument = None,
) -> SnappedPoints:
    """The nearest place on the graph to each point, such as a home or a shop.

    The result stands for a list of nodes in `accessibility`, `nearest_facilities`, `service_area`,
    `distance_matrix` and `Router`. They count the way along the edge, but not the offset. A point
    on a two-way street lies on both of its edges. The graph is not changed.

    Parameters
    ----------
    points : GeoDataFrame, GeoSeries, DataFrame, mapping, sequence or array
        Points with a ``crs``, or with columns named as longitude and latitude, are transformed to
        the graph's ``crs``. Others must be in the graph's coordinates, x or longitude first.
    to : "edge" or "node"
        An edge follows its ``geometry``, or else is straight. Edges need positions on a plane or
        the sphere.
    max_distance : float
        Points that are farther from the graph get no place, and a warning counts them. They stay
        in the result, and no route leads to or from them.
    pos, metric : optional
        Where the nodes are, and how distance is measured.

    Returns
    -------
    SnappedPoints
        Its attributes have an entry for each point: ``index``, the points' own labels; ``edges`` or
        ``nodes``; ``fraction``, from the edge's first node; ``offset``, the distance to the place,
        in meters on the sphere and else in the unit of the coordinates; the ``coordinates`` of the
        place and the ``original`` ones; and ``found``. ``to_frame()`` makes a table. A position
        in brackets gives one point, and a slice or a mask gives several.

    Raises
    ------
    ValueError
        If a geometry is missing or is no point, or if only the points have a ``crs``.

    Examples
    --------
    >>> G = nx.Graph([("a", "b")])
    >>> homes = nx_spatial.snap_points(G, [(25, 10)], pos={"a": (0, 0), "b": (100, 0)})
    >>> homes.edges, homes.fraction.tolist(), homes.offset.tolist()
    ([('a', 'b')], [0.25], [10.0])
    """
    if to not in ("edge", "node"):
        raise ValueError(f"to must be 'edge' or 'node', not {to!r}")
    if max_distance != inf:
        max_distance = real_number("max_distance", max_distance)
    positions = locate(G, pos, metric)
    if not G or (to == "edge" and nx.is_empty(G)):
        raise nx.NetworkXError(f"the graph has no {to} to snap to")
    index, original = _read_points(points, positions, metric)
    streets: list[Any] = [None] * len(original)
    nodes: list[Any] = [None] * len(original)
    if to == "node":
        nearest = _nearest_nodes(positions, original)
        nodes = [positions.nodes[v] for v in nearest.tolist()]
        fraction, places = np.zeros(len(original)), positions.coordinates[nearest]
    else:
        if not isinstance(positions.metric, Plane | Sphere) or original.shape[1] != 2:
            raise ValueError(
                "snapping to edges needs two coordinates, on a plane or the sphere; name them "
                "with pos= and metric=, or pass to='node'"
            )
        edges = SpatialEdges(G, loops=True)
        lines = StreetLines(edges, positions)
        leaders, fraction, places = lines.nearest(original)
        streets = lines.streets(leaders)
    offset = _between(positions, original, places)
    if len(far := np.flatnonzero(offset > max_distance)):
        warn(
            f"{len(far):,} of {len(offset):,} points, such as {index[far[0]]!r}, have no {to} "
            f"within {max_distance:g}, so no route reaches them; the result's `found` says which"
        )
        fraction[far], places[far], offset[far] = nan, nan, inf
        for row in far.tolist():
            streets[row] = nodes[row] = None
    elif max_distance == inf:
        _warn_of_strays(positions, index, offset)
    return SnappedPoints(index, streets, nodes, fraction, offset, places, original, positions.crs)


def _read_points(points: Any, graph: Positions, metric: MetricArgument) -> tuple[Any, Floats]:
    """The points' labels, and their coordinates in the graph's system."""
    if isinstance(getattr(points, "geom_type", None), str):
        points = [points]
    if hasattr(type(points), "crs") and hasattr(points, "geometry"):
        index, crs, coordinates = points.index, points.crs, _coordinates_of(points.geometry)
    else:
        is_table = hasattr(points, "iloc")
        repeats = is_table and not points.index.is_unique
        read = locate_points(
            points.reset_index(drop=True) if repeats else points,
            "euclidean" if metric == "euclidean" else None,
            on_graph=True,
        )
        index, coordinates = points.index if is_table else read.nodes, read.coordinates
        crs = read.crs
    dimension = graph.coordinates.shape[1]
    if not len(coordinates):
        return index, np.empty((0, dimension))
    on_sphere = isinstance(graph.metric, Sphere)
    if not is_unset(crs):
        target = read_crs("epsg:4326" if on_sphere and is_unset(graph.crs) else graph.crs)
        if target is not None:
            coordinates = _transformed(coordinates, read_crs(crs), target)
        elif metric is None:
            raise ValueError(
                "the points have a crs, or are longitudes and latitudes, but the graph has no "
                "known crs; set G.graph['crs'], or pass metric='euclidean' if both are on one plane"
            )
    if dimension == 2:
        coordinates = coordinates[:, :2]
    if coordinates.shape[1] != dimension:
        raise ValueError(
            f"the nodes have {dimension} coordinates and the points {coordinates.shape[1]}; pass "
            "a list of points, and name the nodes' coordinates with pos="
        )
    unusable = ~np.isfinite(coordinates).all(axis=1) | (on_sphere and outside_degrees(coordinates))
    if unusable.any():
        row = int(unusable.argmax())
        raise ValueError(
            f"point {index[row]!r} is at {tuple(coordinates[row].tolist())}, which is no place in "
            "the graph's coordinates; check the points' crs, and that x or longitude comes first"
        )
    return index, np.ascontiguousarray(coordinates)


def _coordinates_of(shapes: Any) -> Floats:
    kinds = shapes.geom_type.where(~shapes.is_empty)
    if len(bad := np.flatnonzero(kinds != "Point")):
        label, kind = shapes.index[bad[0]], kinds.iloc[bad[0]]
        fault, remedy = "has no geometry", "leave such rows out"
        if isinstance(kind, str):
            fault, remedy = f"is a {kind}", "pass points.representative_point()"
        raise ValueError(f"{len(bad):,} of the rows are no points: {label!r} {fault}; {remedy}")
    return shapes.get_coordinates(include_z=bool(shapes.has_z.all())).to_numpy()


def _transformed(coordinates: Floats, source: Any, target: Any) -> Floats:
    from pyproj import Transformer

    if source == target:
        return coordinates
    moved = coordinates.copy()
    transformer = Transformer.from_crs(source, target, always_xy=True)
    moved[:, 0], moved[:, 1] = transformer.transform(*coordinates[:, :2].T.tolist())
    return moved


def _nearest_nodes(graph: Positions, points: Floats) -> Indices:
    if isinstance(graph.metric, Custom):
        measure = graph.metric.measure
        rows = ([measure(tuple(point), at) for at in graph.tuples] for point in points.tolist())
        return np.array([np.argmin(row) for row in rows], np.int32)
    return graph.tree().query(graph.metric.embed(points))[1]


def _between(graph: Positions, first: Floats, second: Floats) -> Floats:
    """The distances between two arrays of points, pair by pair, in the graph's metric."""
    rows = np.arange(len(first))
    return Positions([], np.vstack([first, second]), graph.metric).distances(rows, rows + len(rows))


def _warn_of_strays(graph: Positions, index: Any, offset: Floats) -> None:
    corners = graph.coordinates.min(axis=0)[None], graph.coordinates.max(axis=0)[None]
    width = _between(graph, *corners)[0] if isinstance(graph.metric, Plane | Sphere) else inf
    if width and (count := np.count_nonzero(offset > _SUSPICIOUS_WIDTHS * width)):
        row = int(offset.argmax())
        warn(
            f"{count:,} of the points are far outside the graph, such as {index[row]!r} at a "
            f"distance of {offset[row]:,.0f}; check their crs and the order of their axes, or "
            "pass max_distance"
        )
