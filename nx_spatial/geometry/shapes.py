"""The lines that edges follow, from the attribute ``geometry`` of OSMnx and momepy."""

from collections.abc import Iterator
from sys import modules
from typing import Any, TypeAlias

import numpy as np

from nx_spatial.core.types import Floats, Indices
from nx_spatial.geometry.reading import numbers_in

#: Some edges, and their lines as an array of shape (edges, points, 2).
Batch: TypeAlias = tuple[Any, Floats]


def traced(points: Floats, u: Indices, v: Indices, shapes: list[Any]) -> list[Batch]:
    """The lines from `u` to `v`, of the edges whose shape has a bend and runs between their nodes.

    Under a new layout, none does. `points` has two columns.
    """
    batches = []
    for edges, batch in _bent_lines(shapes):
        ends = points[np.column_stack([u[edges], v[edges]])]
        forward, backward = (
            np.abs(batch[:, tips] - ends).max(axis=(1, 2)) for tips in ([0, -1], [-1, 0])
        )
        batch[backward < forward] = batch[backward < forward, ::-1]
        width = np.ptp(batch, axis=1).max(axis=1)
        fits = np.isfinite(width) & (np.minimum(forward, backward) <= 0.01 * width)
        if fits.any():
            batches.append((edges[fits], batch[fits]))
    return batches


def _bent_lines(shapes: list[Any]) -> Iterator[Batch]:
    """The lines with more than two points, by their number of points."""
    given = np.fromiter(shapes, object, len(shapes))
    sizes, firsts, parts = np.zeros(len(given), np.intp), np.zeros(len(given), np.intp), []
    others = np.array([shape is not None for shape in shapes], bool)
    if shapely := modules.get("shapely"):  # Without it, there are none of its objects.
        known = np.flatnonzero(shapely.is_geometry(given))
        others[known] = False
        lines = known[shapely.get_type_id(given[known]) == shapely.GeometryType.LINESTRING]
        sizes[lines] = shapely.get_num_coordinates(given[lines])
        firsts[lines] = sizes[lines].cumsum() - sizes[lines]
        parts.append(shapely.get_coordinates(given[lines]))
    rest = np.flatnonzero(others)
    read = list(map(_vertices, given[rest]))
    sizes[rest] = list(map(len, read))
    firsts[rest] = sum(map(len, parts)) + sizes[rest].cumsum() - sizes[rest]
    vertices = np.concatenate([np.empty((0, 2)), *parts, *read])
    for size in dict.fromkeys(sizes[sizes > 2].tolist()):
        edges = np.flatnonzero(sizes == size)
        yield edges, vertices[firsts[edges, None] + np.arange(size)]


def _vertices(shape: Any) -> Floats:
    """The points of a line like shapely's, or of its text as in GraphML. Of anything else, none."""
    if getattr(shape, "geom_type", None) == "LineString" and not shape.is_empty:
        return np.asarray(shape.coords)[:, :2]
    if isinstance(shape, str) and shape.startswith("LINESTRING"):
        numbers = numbers_in(shape.removeprefix("LINESTRING").removeprefix(" Z"))
        count = shape.count(",") + 1
        if len(numbers) in (2 * count, 3 * count):
            return np.reshape(numbers, (count, -1))[:, :2]
    return np.empty((0, 2))
