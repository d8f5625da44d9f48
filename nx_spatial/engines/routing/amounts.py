"""Supply and demand: amounts at nodes or at snapped points, in one column or several."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import networkx as nx
import numpy as np

from nx_spatial.core.graph.node_values import labelled_items, node_amounts, refuse_strays
from nx_spatial.core.types import Floats, Indices
from nx_spatial.engines.routing.places import Places
from nx_spatial.engines.routing.snapped import SnappedPoint, SnappedPoints
from nx_spatial.engines.spatial_edges import amounts_in


class Amounts(NamedTuple):
    """The places that have any amount, and a row of `values` for each of a table's `columns`."""

    numbers: Indices
    values: Floats
    columns: list[Any] | None


def read_amounts(G: nx.Graph, places: Places, name: str, given: Any) -> Amounts:
    """The argument `name`, in any form that `accessibility` takes."""
    points: Any = None
    if isinstance(given, SnappedPoints):
        points, given = given, [1] * len(given)
    elif isinstance(given, tuple) and len(given) == 2 and isinstance(given[0], SnappedPoints):
        points, given = given
    elif isinstance(given, Mapping) or hasattr(given, "iloc"):
        keys = given.keys() if isinstance(given, Mapping) else given.index
        if SnappedPoint in set(map(type, keys)):
            points = list(keys)
    if hasattr(type(given), "crs"):
        raise TypeError(
            f"{name} has geometries; pass snap_points(G, points), or that and columns of numbers, "
            "as in (snapped, points[['jobs']])"
        )
    columns = given.columns.tolist() if hasattr(type(given), "columns") else None
    if columns is not None and not 0 < len(columns) == len(set(columns)):
        raise ValueError(f"{name} needs columns with different names, not {columns}")
    parts = [(name, given)] if columns is None else [(f"{name}[{c!r}]", given[c]) for c in columns]
    if points is None:
        values = np.array([node_amounts(G, *part) for part in parts])
    else:
        labels = list(points.index) if isinstance(points, SnappedPoints) else points
        values = np.array([_point_amounts(labels, *part) for part in parts])
    present = values.any(axis=0)
    return Amounts(places.number(name, points)[present], values[:, present], columns)


def _point_amounts(labels: list[Any], name: str, given: Any) -> Floats:
    """An amount for each point, from a list in their order, or by their labels."""
    if isinstance(given, str) or not hasattr(given, "__len__"):
        raise TypeError(f"{name} needs an amount for each point, such as a column, not {given!r}")
    is_labelled = hasattr(given, "items")
    if not is_labelled and len(given) != len(labels):
        raise ValueError(f"{name} has {len(given):,} amounts for {len(labels):,} points")
    items = labelled_items(name, given if is_labelled else zip(labels, given, strict=True))
    if items and all(value is None for _, value in items):
        raise nx.NetworkXError(f"no point has a value in {name}")
    amounts, bad = amounts_in([0 if value is None else value for _, value in items])
    if bad >= 0:
        raise nx.NetworkXError(
            f"point {items[bad][0]!r} has the {name} {items[bad][1]!r}; it must be a finite "
            "number, not negative"
        )
    keys = [key for key, _ in items]
    if keys == labels:
        return amounts
    rows = {label: row for row, label in enumerate(labels)}
    if len(rows) < len(labels):
        raise ValueError(
            f"the points' index repeats labels and differs from that of {name}; pass the amounts "
            "as an array, in the points' order"
        )
    refuse_strays(name, keys, rows, "point")
    totals = np.zeros(len(labels))
    np.add.at(totals, [rows[key] for key in keys], amounts)
    return totals
