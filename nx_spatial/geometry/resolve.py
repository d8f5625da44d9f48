"""What the ``pos`` and ``metric`` arguments mean, for every spatial function."""

import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import chain
from math import inf
from numbers import Integral
from typing import Any, TypeAlias

import networkx as nx
import numpy as np
from networkx.classes.reportviews import NodeDataView

from _nx_spatial.bridge.convert import rows_of
from nx_spatial.core.arguments import require_graph
from nx_spatial.core.graph.internals import node_dict
from nx_spatial.core.types import Floats, Node
from nx_spatial.geometry.crs import is_geographic, is_unset, outside_degrees, resembles_degrees
from nx_spatial.geometry.metrics import Custom, MetricArgument, Plane, Sphere, Torus
from nx_spatial.geometry.names import (
    Names,
    are_plain_axes,
    coordinate_names,
    degree_names,
    is_height,
    kinds_of,
)
from nx_spatial.geometry.positions import Positions
from nx_spatial.geometry.reading import from_attributes, from_points, from_values, numbers_in

PosArgument: TypeAlias = Mapping[Any, Any] | str | Sequence[Any] | Floats | None

_NAME_THEM = "name the attributes with pos="
_SELECT_THEM = "select the columns that are coordinates"
#: A ``period`` that is one of these may be a date, and no length.
_YEARS = range(1000, 3000)
#: A mapping with more keys than this holds nodes, not the columns of a table.
_MOST_COLUMNS = 64
_TOTAL = re.compile(r"\b(totals?|sum)\b", re.IGNORECASE)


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
        or one name for each axis. By default ``pos``, else the attributes that are named as
        coordinates (see `nx_spatial.geometry.names`).
    metric
        ``"euclidean"``, ``"periodic"``, ``"great_circle"`` or a function of two tuples. By default
        great-circle if the graph has a geographic ``crs`` or the attributes are named as longitude
        and latitude, else periodic if it has a ``period``.
    """
    require_graph(G)
    if nodes is None:
        nodes = list(G)
    crs, period = G.graph.get("crs"), G.graph.get("period")
    names = attribute_names(pos)
    if pos is None or names:
        records = rows_of(nodes, node_dict(G))
        if names:
            coordinates = from_attributes(nodes, records, names)
        else:
            # Beside longitude and latitude, x and y may be a layout, unless something says not.
            stated = metric is not None or not is_unset(crs) or not _is_date_or_none(period)
            planar = stated and metric != "great_circle"
            names, coordinates = _from_default_attributes(nodes, records, planar)
            if metric is None and records:
                _refuse_a_doubtful_space(G.graph, records[0], names, coordinates)
                if names == ("pos",) and _repeats_degrees(records[0], coordinates, crs, stated):
                    crs = "epsg:4326"
        coordinates, crs = _oriented(coordinates, names, metric, crs)
    else:
        pos, crs = _with_crs(pos, metric, crs)
        if isinstance(pos, NodeDataView):
            pos = dict(pos)
        elif not isinstance(pos, Mapping):
            labels, table = from_points(pos)
            pos = dict(zip(labels, table.tolist(), strict=True))
        coordinates = from_values(nodes, list(map(pos.get, nodes)))
    if metric is None and period is not None:
        if is_geographic(crs, coordinates):
            period = None
        else:
            _refuse_a_date(period, coordinates, crs, recorded=names == ("pos",))
    return _with_metric(nodes, coordinates, metric, period, crs)


def locate_points(
    points: Any, metric: MetricArgument = None, *, period: Any = None, on_graph: bool = False
) -> Positions:
    """The positions of bare points.

    A mapping's keys, or a pandas object's index, are the nodes; the points of a sequence or an
    array are numbered from 0. `period` stands for a graph's attribute of that name. Points
    that are `on_graph` share its space, so they need not state their own.
    """
    _refuse_columns(points)
    given, (points, crs) = points, _with_crs(points, metric)
    positions = _with_metric(*from_points(points), metric, period, crs)
    unstated = metric is None and period is None and crs is None and not on_graph
    if unstated and "x" in kinds_of(_field_names(given)):
        refuse_unmarked_degrees(positions.coordinates)
    return positions


def refuse_unmarked_degrees(coordinates: Floats, remoteness: float = 1) -> None:
    """Raise if an x and a y whose space is not stated lie as longitudes and latitudes do."""
    if resembles_degrees(coordinates, remoteness):
        raise ValueError(
            f"x and y, such as {tuple(coordinates[0, :2].tolist())}, may be longitude and latitude "
            "or lie on a plane; pass metric='great_circle' for degrees, or metric='euclidean'"
        )


def attribute_names(pos: PosArgument) -> tuple[Hashable, ...]:
    """The attribute names that `pos` gives, if that is what it gives."""
    if isinstance(pos, str):
        return (pos,)
    if isinstance(pos, tuple | list) and all(isinstance(name, str) for name in pos):
        return tuple(pos)
    return ()


def place_attributes(records: Iterable[Mapping[Any, Any]]) -> Names:
    """All the attributes in these nodes' data that say where a node is."""
    keys = list(dict.fromkeys(chain.from_iterable(records)))
    kinds = kinds_of(keys)
    paired = {"lon", "lat"} if {"lon", "lat"} <= set(kinds) else set()
    paired |= {"x", "y", "z"} if {"x", "y"} <= set(kinds) else set()
    return tuple(
        key for key, kind in zip(keys, kinds, strict=True) if key == "pos" or kind in paired
    )


def _from_default_attributes(
    nodes: list[Node], records: list[dict[Any, Any]], prefer_planar: bool
) -> tuple[Names, Floats]:
    """The attributes that hold positions when `pos` names none, and their coordinates."""
    names: Names = ("pos",)
    if records and "pos" not in records[0]:
        keys = set().union(*records)
        if found := coordinate_names(keys, prefer_planar=prefer_planar, remedy=_NAME_THEM):
            names = found
        elif "pos" not in keys:
            raise nx.NetworkXError(
                f"node {nodes[0]!r} has no position: give nodes the attribute 'pos', or 'x' and "
                "'y', or 'lon' and 'lat', or pass pos="
            )
    try:
        return names, from_attributes(nodes, records, names)
    except nx.NetworkXError as error:
        if len(names) == 1:
            raise
        raise nx.NetworkXError(
            f"{error}; positions are read from {names}, unless pos= names other attributes"
        ) from None


def _refuse_a_doubtful_space(
    graph: dict[Any, Any], first: dict[Any, Any], names: Names, coordinates: Floats
) -> None:
    """Raise where a saved graph has lost its space, or its ``crs`` may not be that of x and y."""
    crs = graph.get("crs")
    if names == ("pos",):
        # `read_gexf` sets these two attributes, and `write_gexf` keeps none of the user's.
        lost = graph.keys() >= {"mode", "edge_default"} and crs is graph.get("period") is None
        in_unit_box = ((coordinates >= 0) & (coordinates <= 1)).all()
        could_be_degrees = coordinates.shape[1] == 2 and not outside_degrees(coordinates).any()
        if lost and (in_unit_box or could_be_degrees):
            raise ValueError(
                "a GEXF file does not say whether 'pos' lies on a plane, a torus or the sphere; "
                "pass metric='euclidean', or set G.graph['period'] or G.graph['crs'] again"
            )
        if not is_unset(crs) and not is_geographic(crs, coordinates):
            _refuse_a_layout_on_a_map(first, coordinates[0])
    elif "x" in kinds_of(names) and is_geographic(crs, coordinates):
        degrees = degree_names(first, _NAME_THEM)
        named = numbers_in([first[name] for name in degrees])
        if named and _degree_apart(coordinates[0, :2], named):
            raise ValueError(
                f"the node attributes {names} and {degrees} give different places; {_NAME_THEM}"
            )


def _repeats_degrees(first: dict[Any, Any], coordinates: Floats, crs: Any, stated: bool) -> bool:
    """Whether ``pos`` is the longitude and latitude that the first node also has by name.

    It is an error if it has them in the other order, or is elsewhere under a geographic ``crs``,
    or may be a layout in a graph whose space is not `stated`.
    """
    if len(first) < 3 or coordinates.shape[1] < 2:
        return False
    try:
        names = coordinate_names(first, prefer_planar=False, remedy="")[:2]
    except nx.NetworkXError:  # Other pairs are no concern where there is ``pos``.
        return False
    place, point = numbers_in([first[name] for name in names]), coordinates[0, :2]
    if len(place) != 2 or outside_degrees(np.array([place])).any():
        return False
    if is_geographic(crs, coordinates):
        differs = _degree_apart(point, place)
    elif kinds_of(names)[0] != "lon" or not is_unset(crs):
        return False
    elif np.allclose(point, place):
        return True
    else:
        is_layout = not stated and _may_be_a_layout(first["pos"])
        differs = is_layout or np.allclose(point[::-1], place)
    if differs:
        raise ValueError(
            f"the node attributes 'pos' and {names} give different places; {_NAME_THEM}"
        )
    return False


def _may_be_a_layout(position: Any) -> bool:
    """Whether it has NumPy's numbers, as a layout has even after ``tuple()``, or whole pixels.

    Python's floats, and what a file makes of them, stand: our generators record positions so.
    """
    if isinstance(position, str):
        return "np." in position or (position.startswith("[") and "," not in position)
    if isinstance(position, tuple | list):
        return any(type(x) is not float for x in position)
    return isinstance(position, np.ndarray)


def _refuse_a_layout_on_a_map(first: dict[Any, Any], point: Floats) -> None:
    """Raise if ``pos`` may be a layout, beside an x and a y that the graph's ``crs`` describes."""
    place = numbers_in([first.get("x"), first.get("y")])
    if len(place) != 2 or len(point) < 2 or not _may_be_a_layout(first["pos"]):
        return
    if not np.allclose(point[:2], place):
        raise ValueError(
            f"the node attributes 'pos' and ('x', 'y') give different places; {_NAME_THEM}"
        )


def _degree_apart(a: Floats, b: tuple[float, ...]) -> bool:
    return bool((np.abs((a - b + 180) % 360 - 180) > 1).any())


def _is_date_or_none(period: Any) -> bool:
    """Whether a graph's ``period`` is missing, or may be a year."""
    return period is None or any(
        side in _YEARS for side in numbers_in(period)[:1] if np.isscalar(period)
    )


def _oriented(
    coordinates: Floats, names: Names, metric: MetricArgument, crs: Any
) -> tuple[Floats, Any]:
    """Named coordinates with longitude first, and the crs that their names imply, or else `crs`."""
    kinds = kinds_of(names)
    if "lon" in kinds and "lat" in kinds:
        east, north, crs = kinds.index("lon"), kinds.index("lat"), "epsg:4326"
    elif kinds[:2] == ("y", "x") and (
        metric == "great_circle" or (metric is None and is_geographic(crs, coordinates[:, ::-1]))
    ):
        east, north = 1, 0
    else:
        return coordinates, crs
    if callable(metric):  # A function gets the axes as they were named.
        return coordinates, crs
    others = [axis for axis in range(len(names)) if axis not in (east, north)]
    return coordinates[:, [east, north, *others]], crs


def _with_crs(points: Any, metric: MetricArgument, crs: Any = None) -> tuple[Any, Any]:
    """The columns of a table that hold positions, and the crs that it tells of, or else `crs`."""
    if not hasattr(points, "iloc"):
        return _named_fields(points, metric, crs)
    # On the class, because pandas also shows columns and rows as attributes.
    own = points.crs if hasattr(type(points), "crs") and hasattr(points, "geometry") else None
    if own is not None:
        return points.geometry, own
    if not hasattr(type(points), "columns"):
        return points, crs
    columns = points.columns.tolist()
    if "pos" in columns and len(points) and len(numbers_in(points["pos"].iloc[0])) > 1:
        return points["pos"], crs
    planar = metric not in (None, "great_circle")
    if hasattr(points, "geometry") and (planar or not degree_names(columns, _SELECT_THEM)):
        return points.geometry, crs
    names = coordinate_names(columns, prefer_planar=planar, remedy=_SELECT_THEM)
    if not names and sorted(kinds_of(columns)) == ["lat", "lon"]:
        names = tuple(columns if kinds_of(columns)[0] == "lon" else columns[::-1])
    if not names:
        if are_plain_axes(columns):
            return points, crs
        raise nx.NetworkXError(
            f"cannot tell which of the columns {columns} are coordinates; name them x and y, or "
            "lon and lat, or pass an array (table.to_numpy()) if every one is an axis"
        )
    _refuse_a_total(points, names)
    others = [column for column in columns if column not in names]
    if planar and len(names) == 2 and len(others) == 1 and is_height(others[0]):
        names = (*names, *others)
    if kinds_of(names)[0] == "lon":
        crs = "epsg:4326"
    return points[sorted(names, key=columns.index) if callable(metric) else list(names)], crs


def _field_names(points: Any) -> Names:
    """The columns of a table, or the fields of a structured array or of named tuples."""
    if hasattr(type(points), "columns"):
        return tuple(points.columns)
    if isinstance(points, np.ndarray):
        return points.dtype.names or ()
    if isinstance(points, Mapping | list | tuple):
        rows = points.values() if isinstance(points, Mapping) else points
        return getattr(next(iter(rows), None), "_fields", ())
    return ()


def _named_fields(points: Any, metric: MetricArgument, crs: Any) -> tuple[Any, Any]:
    """As `_with_crs`, for a structured array, and for named tuples in a list or a dict."""
    rows = points.values() if isinstance(points, Mapping) else points
    fields = _field_names(points)
    if not fields or callable(metric):
        return points, crs
    planar = metric not in (None, "great_circle")
    names = coordinate_names(fields, prefer_planar=planar, remedy=_SELECT_THEM)
    kind = type(next(iter(rows), None))
    if not names or any(type(row) is not kind for row in rows):
        return points, crs
    axes = [fields.index(name) for name in names]
    chosen = [[row[axis] for axis in axes] for row in rows]
    if kinds_of(names)[0] == "lon":
        crs = "epsg:4326"
    return dict(zip(points, chosen, strict=True)) if isinstance(points, Mapping) else chosen, crs


def _refuse_columns(points: Any) -> None:
    """Raise if a mapping's keys may be the columns of a table, as in ``{"lat": [...], ...}``."""
    if not isinstance(points, Mapping) or len(points) > _MOST_COLUMNS:
        return
    remedy = "pass pandas.DataFrame(points) for columns, or pandas.Series(points) for nodes"
    keys = [key for key, kind in zip(points, kinds_of(points), strict=True) if kind]
    try:
        names = coordinate_names(keys, prefer_planar=False, remedy="")
    except nx.NetworkXError:  # There are several pairs, such as x, y and X, Y.
        names = tuple(keys)
    # Nodes are often called x and y, but seldom have more than three axes.
    if names and ("lon" in kinds_of(names) or len(numbers_in(points[names[0]])) > 3):
        raise ValueError(f"the keys {names} may be columns of coordinates, or nodes; {remedy}")


def _refuse_a_total(table: Any, names: Names) -> None:
    """Raise if the last row is a spreadsheet's total: it says so, and it sums the others."""
    if len(table) < 3:
        return
    cells = [table.index[-1], *table.iloc[-1]]
    if any(isinstance(cell, str) and _TOTAL.search(cell) for cell in cells):
        coordinates = from_points(table[list(names)])[1]
        if np.allclose(coordinates[:-1].sum(axis=0), coordinates[-1]):
            raise nx.NetworkXError(
                f"row {cells[0]!r} is the total of the others, and no place; pass table[:-1]"
            )


def _refuse_a_date(period: Any, coordinates: Floats, crs: Any, *, recorded: bool) -> None:
    """Raise if a graph's ``period`` may be a time, and its nodes do not lie on such a torus.

    Generators store a torus as a float beside ``pos``, so a float stands where positions may have
    been `recorded` by one.
    """
    whole = isinstance(period, Integral) or (isinstance(period, str) and period.isdecimal())
    sides = numbers_in(period)
    if len(sides) != 1 or not 0 < sides[0] < inf or (recorded and not whole):
        return
    outside = (coordinates < 0) | (coordinates > sides[0])
    if (crs is not None or sides[0] in _YEARS) and outside.any():
        raise ValueError(
            f"G.graph['period'] is {period!r}, but nodes lie outside a torus of that side; pass "
            "metric='euclidean' if it is a time, or metric='periodic' if space wraps around"
        )


def _with_metric(
    nodes: list[Node], coordinates: Floats, metric: MetricArgument, period: Any, crs: Any
) -> Positions:
    if callable(metric):
        return Positions(nodes, coordinates, Custom(metric), crs)
    if metric == "periodic" or (metric is None and period is not None):
        return Positions(nodes, coordinates, _torus(nodes, coordinates, period), crs)
    if metric == "great_circle" or (metric is None and is_geographic(crs, coordinates)):
        if coordinates.shape[1] == 3:  # Distance is along the ground, so height is left out.
            coordinates = coordinates[:, :2]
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
