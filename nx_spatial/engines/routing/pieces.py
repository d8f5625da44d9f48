"""The positions and lines of pieces of edges."""

from bisect import bisect_left, bisect_right
from collections.abc import Hashable
from typing import Any

import networkx as nx
import numpy as np

from nx_spatial.core.types import Floats, Node
from nx_spatial.engines.routing.snapped import Edge
from nx_spatial.geometry.metrics import Metric, MetricArgument, Sphere
from nx_spatial.geometry.names import kinds_of
from nx_spatial.geometry.reading import numbers_in
from nx_spatial.geometry.resolve import PosArgument, attribute_names, locate, place_attributes
from nx_spatial.geometry.shapes import traced

_AXES = {"x": 0, "lon": 0, "y": 1, "lat": 1, "z": 2}


class EdgeLines:
    """The lines of a few edges, to be cut at fractions of their length.

    If the graph has no positions, pieces get neither positions nor a geometry.
    """

    def __init__(
        self, G: nx.Graph, edges: list[Edge], pos: PosArgument, metric: MetricArgument
    ) -> None:
        self._lines: dict[Edge, tuple[list[list[float]], list[float]]] = {}
        nodes = list(dict.fromkeys(node for edge in edges for node in edge[:2]))
        records = [G.nodes[node] for node in nodes]
        if not nodes or (pos is None and not place_attributes(records)):
            return
        positions = locate(G, pos, metric, nodes=nodes)
        points, number = positions.coordinates, {node: i for i, node in enumerate(nodes)}
        self._axes = _axes_by_attribute(records, points, pos)
        u, v = (np.array([number[edge[end]] for edge in edges], np.int32) for end in (0, 1))
        batches = [(np.arange(len(edges)), np.stack([points[u], points[v]], axis=1))]
        if points.shape[1] >= 2:
            shapes = [G.get_edge_data(*edge).get("geometry") for edge in edges]
            for bent, flat in traced(points[:, :2], u, v, shapes):
                # `linspace` would round all the lines differently if one of them were level.
                first, last = points[u[bent], None, 2:], points[v[bent], None, 2:]
                size = flat.shape[1]
                heights = np.arange(size)[:, None] * ((last - first) / (size - 1)) + first
                heights[:, -1:] = last
                batches.append((bent, np.concatenate([flat, heights], axis=2)))
        for rows, batch in batches:  # A bent line takes the place of the straight one.
            lines, fractions = _measured(batch, positions.metric)
            measured = zip(lines.tolist(), fractions.tolist(), strict=True)
            self._lines.update(zip(map(edges.__getitem__, rows.tolist()), measured, strict=True))

    def position(self, edge: Edge, fraction: float) -> dict[Hashable, Any]:
        """The attributes that place a new node at this fraction of an edge."""
        if edge not in self._lines:
            return {}
        point = self._point(edge, fraction)
        return {name: point if axis is None else point[axis] for name, axis in self._axes.items()}

    def geometry(self, edge: Edge, start: float, stop: float, whole: Any) -> Any:
        """A piece of an edge's line, of the type of its `whole` geometry; or None."""
        if edge not in self._lines:
            return None
        line, fractions = self._lines[edge]
        bends = line[bisect_right(fractions, start) : bisect_left(fractions, stop)]
        points = [p[:2] for p in (self._point(edge, start), *bends, self._point(edge, stop))]
        if isinstance(whole, str):
            return f"LINESTRING ({', '.join(' '.join(map(repr, point)) for point in points)})"
        return type(whole)(points) if getattr(whole, "geom_type", None) == "LineString" else None

    def _point(self, edge: Edge, fraction: float) -> tuple[float, ...]:
        line, fractions = self._lines[edge]
        i = max(bisect_right(fractions, fraction) - 1, 0)
        if i == len(line) - 1 or fraction <= fractions[i]:
            return tuple(line[i])
        span, way = fractions[i + 1] - fractions[i], fraction - fractions[i]
        return tuple([(b - a) / span * way + a for a, b in zip(line[i], line[i + 1], strict=True)])


def _measured(lines: Floats, metric: Metric) -> tuple[Floats, Floats]:
    """Lines of one size that do not jump at the seam of space, and the fraction at each vertex."""
    if isinstance(metric, Sphere):
        lines = np.stack([np.unwrap(lines[..., 0], period=360), lines[..., 1]], axis=2)
        steps = np.diff(metric.embed(lines.reshape(-1, 2)).reshape(len(lines), -1, 3), axis=1)
    else:
        steps = metric.steps(lines[:, :-1], lines[:, 1:])
        if metric.period is not None:
            lines = np.concatenate([lines[:, :1], lines[:, :1] + steps.cumsum(axis=1)], axis=1)
    run = np.pad(np.linalg.norm(steps, axis=2).cumsum(axis=1), ((0, 0), (1, 0)))
    return lines, run / np.where(run[:, -1:] > 0, run[:, -1:], 1)


def _axes_by_attribute(
    records: list[dict[Node, Any]], points: Floats, pos: PosArgument
) -> dict[Hashable, int | None]:
    """The node attributes that hold these coordinates: each one's axis, or None for all axes."""
    named = attribute_names(pos)
    found: dict[Hashable, int | None] = {}
    candidates = named or place_attributes(records)
    for i, (name, kind) in enumerate(zip(candidates, kinds_of(candidates), strict=True)):
        values = [numbers_in(record.get(name)) for record in records]
        if values == list(map(tuple, points.tolist())):
            found[name] = None
            continue
        for axis in (_AXES.get(kind or "", i), *range(points.shape[1])):
            if values == list(map(tuple, points[:, axis : axis + 1].tolist())):
                found[name] = axis
                break
    return found or {"pos": None}
