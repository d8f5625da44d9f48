"""Where nodes and edges go on a flat picture of their space."""

import math
from functools import cached_property
from typing import Any

import numpy as np

from nx_spatial.core.types import Floats, Indices, Node
from nx_spatial.geometry import Positions, Sphere, Torus
from nx_spatial.geometry.shapes import Batch, traced

_ALONG_CURVE = np.linspace(0, 1, 33)[:, None]
#: In metres. Shorter great circles look straight.
_CURVED_FROM = 200_000


class Projection:
    """A picture of the space of some positions, which lines up with the picture `over`.

    Attributes
    ----------
    points
        Where the nodes go, of shape (n, 2).
    aspect
        How much longer a unit is drawn upwards than across.
    frame
        The lower and upper corner of a picture whose sides are joined, else None.
    """

    def __init__(self, positions: Positions, over: "Projection | None" = None) -> None:
        self._positions = positions
        self._on_a_line = positions.coordinates.shape[1] == 1
        self._periods: list[float] = []
        self._west: float | None = None
        self.points = positions.coordinates[:, :2]
        self.aspect = 1.0
        self.frame: Floats | None = None
        metric = positions.metric
        if self._on_a_line and isinstance(metric, Torus):
            angle = math.tau * self.points / metric.period
            self.points = np.hstack([np.cos(angle), np.sin(angle)])
            self._on_a_line = False
        elif self._on_a_line:
            self.points = np.pad(self.points, [(0, 0), (0, 1)])
        elif isinstance(metric, Torus):
            self.points, self._periods = positions.embedded[:, :2], metric.period[:2].tolist()
            self.frame = np.array([(0, 0), self._periods])
        elif isinstance(metric, Sphere) and positions.nodes:
            self._flatten_sphere(over)

    @cached_property
    def number(self) -> dict[Node, int]:
        """Each node's row of `points`."""
        return {node: i for i, node in enumerate(self._positions.nodes)}

    def place(self, coordinates: Floats) -> Floats:
        """Where other points of the same space go."""
        others = Positions([*range(len(coordinates))], coordinates, self._positions.metric)
        return Projection(others, self).points

    def _flatten_sphere(self, over: "Projection | None") -> None:
        """Plain longitude and latitude, with the seam away from the nodes if it can be."""
        longitude, latitude = self.points.T
        self.aspect = 1 / max(math.cos(math.radians((latitude.min() + latitude.max()) / 2)), 0.01)
        for west in (None, 0, -180) if over is None else (over._west,):
            self._west = west
            east = longitude if west is None else (longitude - west) % 360 + west
            if np.ptp(east) < 180:
                break
        else:
            self._periods, self.frame = [360], np.array([(-180, -90), (180, 90)])
        if over is not None:
            self.aspect, self._periods, self.frame = over.aspect, over._periods, over.frame
        self.points = np.column_stack([east, latitude])

    def edge_lines(self, edges: list[tuple[Any, ...]]) -> tuple[list[Floats], Indices]:
        """The lines that show edges, which end with their attributes, and the edge of each line.

        An edge with an end that is not in the picture has none.
        """
        row = self.number.get
        u, v = (np.array([row(edge[end], -1) for edge in edges], np.int32) for end in (0, 1))
        kept = np.flatnonzero((u >= 0) & (v >= 0)).astype(np.int32)
        shapes = [edges[i][-1].get("geometry") for i in kept.tolist()]
        lines, shown = self._lines(u[kept], v[kept], shapes)
        return lines, kept[shown]

    def _lines(self, u: Indices, v: Indices, shapes: list[Any]) -> tuple[list[Floats], Indices]:
        """The lines that show the edges from `u` to `v`, and the edge that each one shows.

        `shapes` holds each edge's ``geometry`` attribute. An edge that leaves the frame gets a
        further line where it comes back in.
        """
        lines: list[Floats] = []
        edges = []
        batches = traced(self.points, u, v, shapes)
        plain = np.ones(len(u), bool)
        for bent, _ in batches:
            plain[bent] = False
        for shown, batch in [*batches, *self._direct(u, v, np.flatnonzero(plain))]:
            shown, batch = self._wrapped(shown, batch)
            lines.extend(batch)
            edges.append(shown)
        return lines, np.concatenate(edges)

    def _direct(self, u: Indices, v: Indices, edges: Any) -> list[Batch]:
        """The shortest way between the ends of these edges; on a line, an arch."""
        u, v = u[edges], v[edges]
        ends = self.points[np.column_stack([u, v])]
        if self._on_a_line:
            start, gap = ends[:, :1], ends[:, 1:, :1] - ends[:, :1, :1]
            angle = math.pi * _ALONG_CURVE
            rise = np.concatenate([gap * (1 - np.cos(angle)), np.abs(gap) * np.sin(angle)], axis=2)
            return [(edges, start + rise / 2)]
        for axis, period in enumerate(self._periods):
            ends[..., axis] = np.unwrap(ends[..., axis], period=period)
        if not isinstance(self._positions.metric, Sphere):
            return [(edges, ends)]
        far = self._positions.distances(u, v) > _CURVED_FROM
        first, last = (self._positions.embedded[end[far], None] for end in (u, v))
        x, y, z = np.moveaxis(first + (last - first) * _ALONG_CURVE, 2, 0)
        arcs = np.degrees(np.stack([np.arctan2(y, x), np.arctan2(z, np.hypot(x, y))], axis=2))
        arcs[:, [0, -1]] = ends[far]
        arcs[..., 0] = np.unwrap(arcs[..., 0], period=360)
        return [(edges[~far], ends[~far]), (edges[far], arcs)]

    def _wrapped(self, edges: Any, batch: Floats) -> Batch:
        for axis, period in enumerate(self._periods):
            assert self.frame is not None
            low, high = self.frame[:, axis]
            way = (batch[..., axis] < low).any(axis=1) * 1 - (batch[..., axis] > high).any(axis=1)
            copies = batch[way != 0]
            copies[..., axis] += period * way[way != 0, None]
            edges, batch = np.concatenate([edges, edges[way != 0]]), np.concatenate([batch, copies])
        return edges, batch
