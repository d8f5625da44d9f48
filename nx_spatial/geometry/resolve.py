"""What the ``pos`` and ``metric`` arguments mean, for every spatial function."""

from collections.abc import Hashable, Mapping, Sequence
from math import inf
from typing import Any, TypeAlias

import networkx as nx
import numpy as np
from networkx.classes.reportviews import NodeDataView

from _nx_spatial.convert import rows_of
from nx_spatial.core.arguments import require_graph, warn
from nx_spatial.core.internals import node_dict
from nx_spatial.core.types import Floats, Node
from nx_spatial.geometry.crs import is_geographic, outside_degrees
from nx_spatial.geometry.metrics import Custom, MetricArgument, Plane, Sphere, Torus
from nx_spatial.geometry.positions import Positions
from nx_spatial.geometry.reading import from_attributes, from_points, from_values, numbers_in

PosArgument: TypeAlias = Mapping[Any, Any] | str | Sequence[Any] | Floats | None

DEFAULT_ATTRIBUTES = (("pos",), ("x", "y"), ("lon", "lat"))
_LONGITUDES = ("lon", "lng", "long", "longitude")
_LATITUDES = ("lat", "latitude")


def locate(
    G: nx.Graph,
    pos: PosArgument = None,
    metric: MetricArgument = None,
    *,
    nodes: list[Node] | None = None,
) -> Positions:
    """The positions of G's nodes in node order, or only those of `nodes`.

    Parameters
    ----------
    pos
        A mapping (or a sequence, array or pandas object that the nodes index), an attribute name,
        or one name for each axis. By default ``pos``, else ``x`` and ``y``, else ``lon`` and
        ``lat``.
    metric
        ``"euclidean"``, ``"periodic"``, ``"great_circle"`` or a function of two tuples. By default
        periodic if the graph has a ``period``, and great-circle if it has a geographic ``crs`` or
        the attributes are named as longitude and latitude.
    """
    require_graph(G)
    if nodes is None:
        nodes = list(G)
    crs = G.graph.get("crs")
    names = attribute_names(pos)
    if pos is None or names:
        records = rows_of(nodes, node_dict(G))
        names = names or _default_names(nodes, records)
        if _are_degrees(names[::-1]) and not callable(metric):  # A function gets them as named.
            names = names[::-1]
        if _are_degrees(names):
            crs = "epsg:4326"
        coordinates = from_attributes(nodes, records, names)
    else:
        pos, crs = _with_crs(pos, metric, crs)
        if isinstance(pos, NodeDataView):
            pos = dict(pos)
        elif not isinstance(pos, Mapping):
            labels, table = from_points(pos)
            pos = dict(zip(labels, table.tolist(), strict=True))
        coordinates = from_values(nodes, list(map(pos.get, nodes)))
    return _with_metric(nodes, coordinates, metric, G.graph.get("period"), crs)


def locate_points(points: Any, metric: MetricArgument = None, *, period: Any = None) -> Positions:
    """The positions of bare points.

    A mapping's keys, or a pandas object's index, are the nodes; the points of a sequence or an
    array are numbered from 0. `period` stands for a graph's attribute of that name.
    """
    points, crs = _with_crs(points, metric)
    return _with_metric(*from_points(points), metric, period, crs)


def attribute_names(pos: PosArgument) -> tuple[Hashable, ...]:
    """The attribute names that `pos` gives, if that is what it gives."""
    if isinstance(pos, str):
        return (pos,)
    if isinstance(pos, tuple | list) and all(isinstance(name, str) for name in pos):
        return tuple(pos)
    return ()


def _with_crs(points: Any, metric: MetricArgument, crs: Any = None) -> tuple[Any, Any]:
    """The columns of a table that hold positions, and the crs that it tells of, or else `crs`."""
    if hasattr(points, "geometry"):
        return points, getattr(points, "crs", None) or crs
    if callable(metric) or not hasattr(points, "columns"):
        return points, crs
    names = [str(name).lower() for name in points.columns]
    east, north = (
        [i for i, name in enumerate(names) if name in spellings]
        for spellings in (_LONGITUDES, _LATITUDES)
    )
    if len(east) == len(north) == 1 and (len(names) == 2 or metric in (None, "great_circle")):
        return points.iloc[:, east + north], "epsg:4326"
    if {"x", "y"} <= set(names) and not set(names) <= {"x", "y", "z"}:
        warn(
            f"each of the columns {points.columns.tolist()} is taken as an axis; select the "
            "coordinates, or pass an array if they all are",
            UserWarning,
        )
    return points, crs


def _default_names(nodes: list[Node], records: list[dict[Any, Any]]) -> tuple[Hashable, ...]:
    for record in records:
        for names in DEFAULT_ATTRIBUTES:
            if names[0] in record and names[-1] in record:
                return names
    if nodes:
        raise nx.NetworkXError(
            f"node {nodes[0]!r} has no position: give nodes the attribute 'pos', or 'x' and 'y', "
            "or 'lon' and 'lat', or pass pos="
        )
    return DEFAULT_ATTRIBUTES[0]


def _are_degrees(names: tuple[Any, ...]) -> bool:
    return len(names) == 2 and names[0].lower() in _LONGITUDES and names[1].lower() in _LATITUDES


def _with_metric(
    nodes: list[Node], coordinates: Floats, metric: MetricArgument, period: Any, crs: Any
) -> Positions:
    if callable(metric):
        return Positions(nodes, coordinates, Custom(metric), crs)
    if metric == "periodic" or (metric is None and period is not None):
        return Positions(nodes, coordinates, _torus(nodes, coordinates, period), crs)
    if metric == "great_circle" or (metric is None and is_geographic(crs, coordinates)):
        return Positions(nodes, coordinates, _sphere(nodes, coordinates), crs)
    if metric in (None, "euclidean"):
        return Positions(nodes, coordinates, Plane(), crs)
    raise ValueError(
        f"metric must be 'euclidean', 'periodic', 'great_circle' or a function, not {metric!r}"
    )


def _torus(nodes: list[Node], coordinates: Floats, period: Any) -> Torus:
    dimension = coordinates.shape[1]
    if period is None:
        if (outside := (coordinates < 0) | (coordinates > 1)).any():
            raise ValueError(
                f"node {nodes[outside.any(axis=1).argmax()]!r} lies outside the unit torus, and no "
                "period is given; scale the positions, or set G.graph['period'] to the box's side"
            )
        period = 1.0
    sides = numbers_in(period)
    if len(sides) == 1:
        sides *= dimension
    if not (sides and all(0 < side < inf for side in sides)) or (nodes and len(sides) != dimension):
        raise ValueError(
            f"the period must be a positive number, or one for each of the {dimension} axes, not "
            f"{period!r}; pass metric='euclidean' if space does not wrap around"
        )
    return Torus(np.array(sides if nodes else sides[:1] * dimension))


def _sphere(nodes: list[Node], coordinates: Floats) -> Sphere:
    if coordinates.shape[1] != 2:
        bad = 0
    elif (outside := outside_degrees(coordinates)).any():
        bad = int(outside.argmax())
    else:
        return Sphere()
    raise nx.NetworkXError(
        f"node {nodes[bad]!r} is at {tuple(coordinates[bad].tolist())}, which is not a longitude "
        "and a latitude in degrees; pass metric='euclidean' if the positions are planar"
    )
