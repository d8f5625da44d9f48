"""The distinct lines that a graph's edges follow, and the nearest place on them."""

from typing import Any

import numpy as np

from nx_spatial.core.graph.edge_table import EdgeTable
from nx_spatial.core.runtime.threads import run_in_chunks
from nx_spatial.core.types import Floats, Indices
from nx_spatial.engines.routing.snapped import Street
from nx_spatial.geometry.metrics import Sphere
from nx_spatial.geometry.positions import Positions
from nx_spatial.geometry.shapes import traced
from nx_spatial.geometry.stereographic import Stereographic

_ROUNDING = 1e-9
_NANOSECONDS_PER_POINT = 15_000
_POINTS_PER_CHUNK = 500
#: Ctrl-C waits for a search, and a point inside a ring road may be compared with every line.
#: So many comparisons take about a tenth of a second.
_COMPARISONS_PER_SEARCH = 500_000
#: With fewer points, the call of shapely would cost more than its work.
_FEWEST_POINTS_PER_SEARCH = 4


class StreetLines:
    """The lines of a table of edges. Each is known by its leader, the first edge to follow it."""

    def __init__(self, edges: EdgeTable, positions: Positions) -> None:
        self.edges, points = edges, positions.coordinates
        self._map = Stereographic(points) if isinstance(positions.metric, Sphere) else None
        self._leader = np.empty(len(edges), np.intp)
        self._flipped = edges.tails > edges.heads  # Lines are compared from their lower node.
        self._batches: list[tuple[Any, Floats]] = []
        low, high = np.minimum(edges.tails, edges.heads), np.maximum(edges.tails, edges.heads)
        pair = low.astype(np.int64) * len(points) + high
        is_straight = np.ones(len(edges), bool)
        for bent, lines in traced(points, edges.tails, edges.heads, edges.attribute("geometry")):
            is_straight[bent] = False
            for row in np.flatnonzero(low[bent] == high[bent]):
                self._flipped[bent[row]] = lines[row].tolist() > lines[row, ::-1].tolist()
            upward = np.where(self._flipped[bent, None, None], lines[:, ::-1], lines)
            rows = np.column_stack([low[bent], high[bent], upward.reshape(len(bent), -1) + 0.0])
            first = self._group(bent, rows.view(f"V{8 * rows.shape[1]}").ravel())
            self._batches.append((bent[first], lines[first]))
        straight = np.flatnonzero(is_straight)
        leaders = straight[self._group(straight, pair[straight])]
        ends = np.column_stack([edges.tails[leaders], edges.heads[leaders]])
        self._batches.append((leaders, points[ends]))

    def _group(self, edges: Any, signatures: Any) -> Any:
        _, first, group = np.unique(signatures, return_index=True, return_inverse=True)
        self._leader[edges] = edges[first[group]]
        return first

    def nearest(self, points: Floats) -> tuple[Indices, Floats, Floats]:
        """For each point, the nearest line's leader, the fraction along it, and the place there."""
        try:
            import shapely
        except ImportError as error:
            raise ImportError("snapping to edges needs shapely: pip install shapely") from error

        leaders = np.concatenate([edges for edges, _ in self._batches])
        order = leaders.argsort()
        lines = np.concatenate([shapely.linestrings(self._flat(b)) for _, b in self._batches])
        leaders, lines = leaders[order], lines[order]
        tree, shapes = shapely.STRtree(lines), shapely.points(self._flat(points))
        chosen = np.full(len(points), len(lines))
        fraction, places = np.empty(len(points)), np.empty((len(points), 2))

        def search(rows: range) -> None:
            part = slice(rows.start, rows.stop)
            np.minimum.at(chosen[part], *tree.query_nearest(shapes[part]))  # The first of equals.

        def snap(rows: range) -> None:
            part = slice(rows.start, rows.stop)
            line = lines[chosen[part]]
            length = shapely.length(line)
            along = np.zeros(len(rows))
            shapely.line_locate_point(line, shapes[part], out=along, where=length > 0)
            places[part] = shapely.get_coordinates(shapely.line_interpolate_point(line, along))
            fraction[part] = along / np.where(length > 0, length, 1)

        everyone, steps = range(len(points)), _NANOSECONDS_PER_POINT * len(points)
        size = max(_COMPARISONS_PER_SEARCH // len(lines), _FEWEST_POINTS_PER_SEARCH)
        run_in_chunks(everyone, size, lambda: search, steps=steps, label="nearest streets")
        run_in_chunks(everyone, _POINTS_PER_CHUNK, lambda: snap, steps=steps, label="snapping")
        # On a one-way street, being at a corner is not the same as being a hair away from it.
        fraction[fraction < _ROUNDING] = 0
        fraction[fraction > 1 - _ROUNDING] = 1
        return leaders[chosen], fraction, self._map.unproject(places) if self._map else places

    def streets(self, leaders: Indices) -> list[Street]:
        """The street of each of these leaders."""
        edges, directed = self.edges, self.edges.graph.directed
        members = np.flatnonzero(np.isin(self._leader, leaders))
        leader = self._leader[members]
        against = self._flipped[members] != self._flipped[leader]
        columns = [
            map(edges.nodes.__getitem__, ends[members].tolist())
            for ends in (edges.tails, edges.heads)
        ]
        if edges.keys is not None:
            columns.append(map(edges.keys.__getitem__, members.tolist()))
        sides: dict[int, tuple[list[Any], list[Any]]] = {}
        labels = zip(*columns, strict=True)
        for first, side, edge in zip(leader.tolist(), against.tolist(), labels, strict=True):
            sides.setdefault(first, ([], []))[side].append(edge)
        found = {first: Street(tuple(a), tuple(b), directed) for first, (a, b) in sides.items()}
        return list(map(found.__getitem__, leaders.tolist()))

    def _flat(self, points: Floats) -> Floats:
        if self._map is None:
            return points
        return self._map.project(points.reshape(-1, 2)).reshape(points.shape)
