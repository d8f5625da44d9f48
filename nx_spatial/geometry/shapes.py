"""The lines that edges follow, from the attribute ``geometry`` of OSMnx and momepy."""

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
    distinct = {id(shape): shape for shape in shapes}
    lines = {key: _vertices(shape) for key, shape in distinct.items()}
    by_length: dict[int, dict[int, Floats]] = {}
    for edge, shape in enumerate(shapes):
        if shape is not None and len(line := lines[id(shape)]) > 2:
            by_length.setdefault(len(line), {})[edge] = line
    batches = []
    for found in by_length.values():
        edges, batch = np.array(list(found)), np.array(list(found.values()))
        ends = points[np.column_stack([u[edges], v[edges]])]
        forward, backward = (
            np.abs(batch[:, tips] - ends).max(axis=(1, 2)) for tips in ([0, -1], [-1, 0])
        )
        batch[backward < forward] = batch[backward < forward, ::-1]
        fits = np.minimum(forward, backward) <= 0.01 * np.ptp(batch, axis=1).max(axis=1)
        if fits.any():
            batches.append((edges[fits], batch[fits]))
    return batches


def _vertices(shape: Any) -> Floats:
    """The points of a shapely line, or of its text as GraphML keeps it. Of anything else, none."""
    if getattr(shape, "geom_type", None) == "LineString" and not shape.is_empty:
        return np.asarray(shape.coords)[:, :2]
    if isinstance(shape, str) and shape.startswith("LINESTRING"):
        numbers = numbers_in(shape.removeprefix("LINESTRING").removeprefix(" Z"))
        count = shape.count(",") + 1
        if len(numbers) in (2 * count, 3 * count):
            return np.reshape(numbers, (count, -1))[:, :2]
    return np.empty((0, 2))
