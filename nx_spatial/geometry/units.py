"""Units: what the lengths on edges are measured in, and what the distances between nodes are.

An edge is never shorter than the straight line between its ends, and in a real network many are
hardly longer. So a sample of edges shows whether lengths and distances can be in one unit.
"""

from collections.abc import Hashable
from enum import Enum
from functools import cache, lru_cache
from itertools import islice
from math import degrees, inf
from typing import Any, TypeAlias

import networkx as nx
import numpy as np

from nx_spatial.core.arguments import real_number
from nx_spatial.core.types import Floats, Indices, Node
from nx_spatial.geometry.crs import is_unset, outside_degrees, read_crs
from nx_spatial.geometry.metrics import MetricArgument, Plane, Sphere
from nx_spatial.geometry.names import kinds_of
from nx_spatial.geometry.positions import Positions
from nx_spatial.geometry.reading import numbers_in
from nx_spatial.geometry.resolve import (
    PosArgument,
    attribute_names,
    locate,
    refuse_unmarked_degrees,
)

LengthUnit: TypeAlias = str | float | None

#: Where OSMnx keeps lengths, in metres on the ground, and momepy, in the unit of the coordinates.
LENGTH_NAMES = ("length", "mm_len")

_SAMPLE = 256
#: In one unit, the median of length over distance is at least the first of these, which allows for
#: rounding, and its lower quartile is at most the second, which is less than the feet in a metre.
_SHORTEST, _LONGEST = 0.9, 3.0
#: A map is true to scale if it errs by less than this, as UTM and national grids do. The sphere on
#: which OSMnx measures errs by more.
_TRUE_TO_SCALE = 0.002
_LONGEST_IN_DEGREES = 20
#: The share of edges that must match a distance for that to be no chance.
_SOME = 0.1
_FIRST_EDGES = 16
#: A graph is often a small part of a planar one, so it must be further out than a table of points.
_REMOTENESS = 5


class _Default(Enum):
    UNSTATED = "<unstated>"

    def __repr__(self) -> str:
        return str(self.value)


#: The default `weight` of a function with a radius, which tells an omitted one from None.
UNSTATED = _Default.UNSTATED


def locate_checked(
    G: nx.Graph, pos: PosArgument, metric: MetricArgument, nodes: list[Node]
) -> Positions:
    """`locate`, but an error if a plane seems to be in degrees.

    The first edges' ``length`` shows that. Without one, it is judged by where x and y lie.
    """
    positions = locate(G, pos, metric, nodes=nodes)
    if metric is not None or not isinstance(positions.metric, Plane) or not is_unset(positions.crs):
        return positions
    first = islice(G.edges(data="length"), _FIRST_EDGES)
    edges = [(u, v, *length) for u, v, text in first if len(length := numbers_in(text)) == 1]
    points = positions.coordinates
    if edges and points.shape[1] in (2, 3) and not outside_degrees(points).any():
        tails, heads, lengths = zip(*edges, strict=True)
        sphere = locate(G, pos, "great_circle", nodes=[*tails, *heads])
        ends = np.arange(2 * len(edges), dtype=np.int32).reshape(2, -1)
        if _fits(_ratios(sphere, ends[0], ends[1], np.array(lengths))):
            raise nx.NetworkXError(
                "the positions seem to be degrees, since the edges' 'length' fits their distances "
                "on the Earth in metres; set G.graph['crs'] = 'EPSG:4326', or pass "
                "metric='great_circle', or metric='euclidean' if they are planar"
            )
    elif nodes and not edges:
        names = attribute_names(pos) or getattr(pos, "columns", ())
        if pos is None and "pos" not in G.nodes[nodes[0]]:
            names = tuple(G.nodes[nodes[0]])
        if "x" in kinds_of(names):
            refuse_unmarked_degrees(points, _REMOTENESS)
    return positions


def default_length(records: list[dict[Any, Any]], positions: Positions | None = None) -> str | None:
    """The attribute in which OSMnx or momepy has put the lengths of these edges, if either has.

    Beside momepy's, ``length`` is a column of the user's file, in any unit. It is preferred only
    on the sphere, where momepy's is in degrees.
    """
    on_sphere = positions is not None and isinstance(positions.metric, Sphere)
    names = LENGTH_NAMES if on_sphere else LENGTH_NAMES[::-1]
    return next((name for name in names if records and name in records[0]), None)


def require_stated_weight(records: list[dict[Any, Any]], otherwise: str) -> None:
    """Refuse a radius without `weight` if edges have lengths, which the radius may well mean."""
    for name in LENGTH_NAMES[::-1]:
        if any(name in record for record in records):
            raise ValueError(
                f"a radius or decay needs weight= here, since edges have the attribute {name!r}: "
                f"pass weight={name!r} to measure along the edges, or weight=None to {otherwise}"
            )


def refuse_degrees(
    G: nx.Graph,
    nodes: list[Node],
    name: Hashable,
    edges: tuple[Indices, Indices, Floats],
    radius: float = 0,
) -> None:
    """Raise an error if lengths were measured on unprojected lines, in degrees.

    `edges` has the tails, heads and lengths. Only the ends of a few are located.
    """
    tails, heads, lengths = _sample(*edges)
    if not len(lengths) or (typical := np.median(lengths)) > _LONGEST_IN_DEGREES:
        return
    ends, numbers = np.unique([tails, heads], return_inverse=True)
    try:
        positions = locate(G, nodes=[nodes[v] for v in ends.tolist()])
    except (nx.NetworkXError, ValueError):  # Lengths alone need no positions.
        positions = None
    if positions is not None and isinstance(positions.metric, Sphere):
        tails, heads = numbers.astype(np.int32).reshape(2, -1)
        _refuse_degrees_on_sphere(name, positions, tails, heads, lengths)
    elif name == "mm_len" and typical < 0.1:
        crs = G.graph.get("crs")
        if 10 <= radius < inf if is_unset(crs) else getattr(read_crs(crs), "is_geographic", False):
            raise _in_degrees(name)


def comparable(
    positions: Positions, name: Hashable, edges: tuple[Indices, Indices, Floats], unit: LengthUnit
) -> tuple[Positions, float]:
    """Positions to set against the lengths `name`, and a factor from their distances to that unit.

    `edges` has the tails, heads and lengths. Unless `unit` states otherwise, lengths are in metres
    on the ground or in the unit of the coordinates, and it is an error if neither fits.
    """
    if unit is not None and not isinstance(unit, str):
        return positions, 1 / real_number("length_unit", unit, positive=True)
    tails, heads, _ = sample = _sample(*edges)
    if unit is not None:
        metres = _metres_in(unit)
        if (ground := _on_ground(positions, tails, heads)) is None:
            raise ValueError(
                f"length_unit={unit!r} needs the unit of the positions too: set G.graph['crs'], or "
                "give length_unit as a number, that of the positions' units in one of the lengths'"
            )
        return ground[0], ground[1] / metres

    ratios = _ratios(positions, *sample)
    if not len(ratios):
        return positions, 1.0
    if isinstance(positions.metric, Sphere):
        _refuse_degrees_on_sphere(name, positions, *sample)
    if _fits(ratios) and (name == "mm_len" or _share_straight(ratios, 1e-6) >= _SOME):
        return positions, 1.0
    ground = _on_ground(positions, tails, heads)
    if ground and _fits(true := _ratios(ground[0], *sample) / ground[1]):
        # Where both fit, straight edges show on which of the two they were measured.
        on_map = _fits(ratios) and _share_straight(ratios) >= _share_straight(true) + _SOME
        return (positions, 1.0) if on_map else ground
    if _fits(ratios):
        return positions, 1.0
    raise nx.NetworkXError(
        f"the edge attribute {name!r} is typically {np.median(ratios):.3g} times the straight "
        "distance between an edge's ends, so the two are not in one unit. State that of the "
        "lengths, as in length_unit='km', or length_unit=1 if it is that of the positions"
        + ("" if ground else "; and set G.graph['crs'] if these are degrees or lie on a map")
    )


def _sample(tails: Indices, heads: Indices, lengths: Floats) -> tuple[Indices, Indices, Floats]:
    """Evenly spaced edges, among those that are no loops and have a length."""
    chosen = np.flatnonzero((lengths > 0) & (tails != heads))
    if len(chosen) > _SAMPLE:
        chosen = chosen[np.linspace(0, len(chosen) - 1, _SAMPLE).astype(np.intp)]
    return tails[chosen], heads[chosen], lengths[chosen]


def _ratios(positions: Positions, tails: Indices, heads: Indices, lengths: Floats) -> Floats:
    """Length over distance, for the edges whose ends are apart."""
    straight = positions.distances(tails, heads)
    with np.errstate(over="ignore"):
        return np.minimum(lengths[straight > 0] / straight[straight > 0], 1e300)


def _fits(ratios: Floats) -> bool:
    ordered, count = np.sort(ratios), len(ratios)
    return bool(count and ordered[count // 2] >= _SHORTEST and ordered[count // 4] <= _LONGEST)


def _share_straight(ratios: Floats, tolerance: float = 0.005) -> float:
    return float(np.mean(np.abs(ratios - 1) < tolerance))


def _refuse_degrees_on_sphere(
    name: Hashable, positions: Positions, tails: Indices, heads: Indices, lengths: Floats
) -> None:
    flat = np.linalg.norm(positions.coordinates[tails] - positions.coordinates[heads], axis=1)
    ratios = lengths[flat > 0] / flat[flat > 0]
    # Any other attribute may be of this size by chance, as hours of travel are.
    if _fits(ratios) and (name in LENGTH_NAMES or _share_straight(ratios, 1e-9) >= _SOME):
        raise _in_degrees(name)


def _in_degrees(name: Hashable) -> nx.NetworkXError:
    return nx.NetworkXError(
        f"the edge attribute {name!r} seems to be in degrees, which are no unit of length; project "
        "the lines before measuring them, as with lines.to_crs(lines.estimate_utm_crs())"
    )


def _on_ground(
    positions: Positions, tails: Indices, heads: Indices
) -> tuple[Positions, float] | None:
    """Positions whose distances, times a factor, are metres on the ground; None if unknown.

    A map that is not true to scale along these edges is taken back to the sphere.
    """
    if isinstance(positions.metric, Sphere):
        return positions, 1.0
    system = read_crs(positions.crs) if isinstance(positions.metric, Plane) else None
    if system is None or system.is_geographic:
        return None
    metres, points = system.axis_info[0].unit_conversion_factor, positions.coordinates
    if not system.is_projected or points.shape[1] < 2:
        return positions, metres
    starts, ends = points[tails, :2], points[heads, :2]
    angles = np.hstack([_unprojected(system, starts), _unprojected(system, ends)])
    true = system.get_geod().inv(*_columns(angles))[2]
    drawn = metres * np.linalg.norm(ends - starts, axis=1)
    if np.allclose(drawn, true, rtol=_TRUE_TO_SCALE, atol=1e-3):
        return positions, metres
    places = _unprojected(system, points)
    if not np.isfinite(places).all():
        return None
    return Positions(positions.nodes, places, Sphere(), "epsg:4326"), 1.0


def _columns(rows: Floats) -> Floats:
    """Arguments for pyproj. It makes a float of an array of one, of which older NumPy warns."""
    return rows[0] if len(rows) == 1 else rows.T


def _unprojected(system: Any, points: Floats) -> Floats:
    """Longitudes and latitudes in degrees, on the datum of the projection."""
    angles = np.column_stack(_inverse(system).transform(*_columns(points[:, :2])))
    return angles * degrees(system.geodetic_crs.axis_info[0].unit_conversion_factor)


@lru_cache(maxsize=32)
def _inverse(system: Any) -> Any:
    from pyproj import Transformer

    return Transformer.from_crs(system, system.geodetic_crs, always_xy=True)


def _metres_in(unit: str) -> float:
    if unit.lower() not in (units := _linear_units()):
        raise ValueError(
            "length_unit must be a unit that PROJ knows, such as 'm', 'km', 'ft', 'us-ft' or 'mi', "
            f"or a number, not {unit!r}"
        )
    return units[unit.lower()]


@cache
def _linear_units() -> dict[str, float]:
    """The metres in each unit, by its short name and its full one."""
    from pyproj.database import get_units_map

    return {
        name.lower(): unit.conv_factor
        for unit in get_units_map(category="linear").values()
        for name in (unit.name, unit.proj_short_name)
        if name
    }
