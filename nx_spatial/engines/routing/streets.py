"""The distinct lines that a graph's edges follow, and the nearest place on them."""

from typing import Any

import numpy as np

from _nx_spatial.geometry.segment_tree import SegmentTree
from nx_spatial.core.graph.edge_table import EdgeTable
from nx_spatial.core.runtime.threads import run_in_chunks
from nx_spatial.core.types import Floats, Indices
from nx_spatial.engines.routing.snapped import Street
from nx_spatial.geometry.metrics import Sphere
from nx_spatial.geometry.positions import Positions
from nx_spatial.geometry.shapes import traced
from nx_spatial.geometry.stereographic import Stereographic

_ROUNDING = 1e-9
_NANOSECONDS_PER_POINT = 1000
_POINTS_PER_CHUNK = 2000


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
        leaders, segments, spans = self._segments()
        tree, flat = SegmentTree(segments), np.ascontiguousarray(self._flat(points), float)
        chosen, along = np.empty(len(points), np.int32), np.empty(len(points))

        def snap(rows: range) -> None:
            part = slice(rows.start, rows.stop)
            tree.find_nearest(flat[part], chosen[part], along[part])

        everyone, steps = range(len(points)), _NANOSECONDS_PER_POINT * len(points)
        run_in_chunks(everyone, _POINTS_PER_CHUNK, lambda: snap, steps=steps, label="snapping")
        fraction = _interpolated(spans[chosen], along)
        places = _interpolated(segments[chosen], along[:, None])
        # On a one-way street, being at a corner is not the same as being a hair away from it.
        fraction[fraction < _ROUNDING] = 0
        fraction[fraction > 1 - _ROUNDING] = 1
        return leaders[chosen], fraction, self._map.unproject(places) if self._map else places

    def _segments(self) -> tuple[Indices, Floats, Floats]:
        """Each straight piece's leader, its two ends, and the fractions of its line at those.

        They come in the order of the leaders, which settles ties.
        """
        leaders, segments, spans = [], [], []
        for edges, batch in self._batches:
            lines, pieces = self._flat(batch), batch.shape[1] - 1
            reached = np.zeros(lines.shape[:2])
            reached[:, 1:] = np.hypot(*np.diff(lines, axis=1).T).T.cumsum(axis=1)
            reached /= np.where(reached[:, -1:] > 0, reached[:, -1:], 1)
            leaders.append(edges.repeat(pieces))
            segments.append(np.stack([lines[:, :-1], lines[:, 1:]], axis=2).reshape(-1, 2, 2))
            spans.append(np.stack([reached[:, :-1], reached[:, 1:]], axis=2).reshape(-1, 2))
        leader = np.concatenate(leaders)
        order = leader.argsort(kind="stable")
        return leader[order], np.concatenate(segments)[order], np.concatenate(spans)[order]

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


def _interpolated(ends: Floats, fraction: Floats) -> Floats:
    """What lies so far from the first to the second of each pair of ends, and is exact at both."""
    first, second = ends[:, 0], ends[:, 1]
    return np.where(fraction < 1, first + fraction * (second - first), second)
