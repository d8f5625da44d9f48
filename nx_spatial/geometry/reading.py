"""Positions in the forms that users have, as an array of coordinates."""

import re
from collections.abc import Hashable, Iterable, Mapping, Set
from typing import Any

import networkx as nx
import numpy as np
from networkx.classes.reportviews import NodeDataView

from _nx_spatial.bridge.coordinates import LARGEST, read_coordinates
from _nx_spatial.bridge.edges import column
from nx_spatial.core.types import Floats, Node

_PUNCTUATION = re.compile(r"np\.\w+|^array|^POINT( Z)?|[][(),;!\"]")
#: Text such as "60,2; 24,9" or "60,2 24,9", in which a comma cannot be what separates the axes.
_DECIMAL_COMMA = re.compile(r"\d,\d+\s*[;,\s]\s+[-+]?\d|\d,\d+[;\s][-+]?\d|\d[;\s]+[-+]?\d+,\d")


def numbers_in(value: Any) -> tuple[float, ...]:
    """The numbers in a sequence, a lone number, a shapely point or text such as ``"(1, 2)"``.

    Empty if it is none of these.
    """
    if type(value) is float:
        return (value,)
    if value is None:
        return ()
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    elif getattr(value, "geom_type", None) == "Point":
        value = next(iter(value.coords), ())
    if isinstance(value, str):
        value = _PUNCTUATION.sub(" ", value).split()
    elif isinstance(value, Mapping | Set | bytes):
        return ()
    try:
        return tuple(map(float, value)) if isinstance(value, Iterable) else (float(value),)
    except (TypeError, ValueError, OverflowError):
        return ()


def from_values(nodes: list[Node], values: list[Any], source: str = "position") -> Floats:
    """Coordinates from one position for each node. `source` says, in an error, what they are."""
    if values and isinstance(values[0], str) and _DECIMAL_COMMA.search(values[0]):
        raise nx.NetworkXError(
            f"node {nodes[0]!r} has the {source} {values[0]!r}; write decimals with a point"
        )
    dimension = max(len(numbers_in(values[0])), 1) if values else 2
    table = np.empty((len(nodes), dimension))
    bad = read_coordinates(values, table, 0, dimension, numbers_in)
    if bad >= 0:
        if len(numbers_in(values[bad])) not in (0, dimension):
            raise nx.NetworkXError(
                f"positions differ in dimension: node {nodes[0]!r} is at {values[0]!r} "
                f"and node {nodes[bad]!r} at {values[bad]!r}"
            )
        raise _unusable(nodes[bad], values[bad], source)
    return table


def from_attributes(
    nodes: list[Node], records: list[dict[Any, Any]], names: tuple[Hashable, ...]
) -> Floats:
    """Coordinates from one attribute that holds a position, or from one for each axis."""
    if len(names) == 1:
        return from_values(nodes, column(records, names[0]), f"position attribute {names[0]!r}")
    table = np.empty((len(nodes), len(names)))
    for axis, name in enumerate(names):
        values = column(records, name)
        if (bad := read_coordinates(values, table, axis, 1, numbers_in)) >= 0:
            raise _unusable(nodes[bad], values[bad], f"position attribute {name!r}")
    return table


def from_points(points: Any) -> tuple[list[Node], Floats]:
    """Nodes and coordinates from a mapping, a pandas object, or points to be numbered from 0."""
    if hasattr(points, "iloc"):
        if not points.index.is_unique:
            raise ValueError("the index of the points names the nodes, so it must be unique")
        nodes = points.index.tolist()
        return nodes, from_values(nodes, points.to_numpy().tolist())
    if isinstance(points, nx.Graph):
        raise TypeError("positions must not be a graph: pass its own, such as G.nodes('pos')")
    if isinstance(points, NodeDataView):
        points = dict(points)
    if isinstance(points, Mapping):
        nodes = list(points)
        return nodes, from_values(nodes, list(points.values()))
    if isinstance(points, str) or not isinstance(points, Iterable):
        raise TypeError(f"positions must be a mapping, a sequence or an array, not {points!r}")
    if type(points) is np.ndarray and points.ndim == 2 and points.dtype.kind in "fiu":
        table = np.array(points, np.float64, order="C")
        if table.size and np.abs(table).max() < LARGEST:
            return list(range(len(table))), table
    values = points.tolist() if isinstance(points, np.ndarray) else list(points)
    nodes = list(range(len(values)))
    return nodes, from_values(nodes, values)


def _unusable(node: Node, value: Any, source: str) -> nx.NetworkXError:
    if value is None:
        return nx.NetworkXError(f"node {node!r} has no {source}")
    return nx.NetworkXError(
        f"node {node!r} has the {source} {value!r}; coordinates must be finite numbers"
    )
