"""Street segments, and the routes that turn least between their midpoints.

Segment s has two *halves*, 2s and 2s + 1, each from a junction to the midpoint. A route has one
state for each segment that it may start on, and one for each half by which it may reach a midpoint.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from _nx_spatial.centrality.catchment import BATCH, TOLERANCE, Catchments
from _nx_spatial.centrality.local_betweenness import LocalBetweenness
from _nx_spatial.graph.locality import ball_order
from _nx_spatial.structure.components import weak_labels
from nx_spatial.core.graph.arcs import from_sorted_arcs
from nx_spatial.core.runtime.memory import require_memory
from nx_spatial.core.runtime.threads import run_in_chunks
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.core.types import Counts, Floats, Indices, Node
from nx_spatial.engines.catchments.analysis import COST, COUNT, NEGLIGIBLE_TURN, UNLIMITED
from nx_spatial.engines.catchments.routes import (
    Routes,
    directions,
    directions_along,
    right_angles,
    runs,
    without_free_cycles,
)
from nx_spatial.engines.spatial_edges import SpatialEdges
from nx_spatial.geometry import Custom, Positions
from nx_spatial.geometry.shapes import Batch, traced

_BYTES_FOR_EACH_TURN = 400


def _halves(positions: Positions, ends: Indices, batches: list[Batch]) -> tuple[Floats, Floats]:
    """For each edge and end, the direction away from that end, and the bends up to the midpoint."""
    metric = positions.metric
    forward = directions(metric, *positions.embedded[ends.T])
    headings, bends = np.stack([forward, -forward], axis=1), np.zeros(ends.shape)
    for edges, lines in batches:
        points, steps = directions_along(metric, lines)
        headings[edges, 0], headings[edges, 1] = steps[:, 0], -steps[:, -1]
        along = np.linalg.norm(metric.steps(points[:, :-1], points[:, 1:]), axis=2).cumsum(axis=1)
        past, near = along[:, :-1] - along[:, -1:] / 2, 1e-6 * along[:, -1:]
        second = np.where(np.abs(past) <= near, 0.5, past > 0)  # A bend at the midpoint is shared.
        turns = right_angles(steps[:, :-1], steps[:, 1:])
        bends[edges, 0], bends[edges, 1] = ((turns * x).sum(axis=1) for x in (1 - second, second))
    return headings, bends


def _streets(ends: Indices, batches: list[Batch], lengths: Floats) -> Counts:
    """A label for each directed edge, which it shares with at most one that runs back along it."""
    backward, line_of = ends[:, 0] > ends[:, 1], np.zeros(len(ends), np.int64)
    numbers: dict[bytes, int] = {}
    for edges, lines in batches:
        for edge, line in zip(edges.tolist(), lines + 0.0, strict=True):  # The sum has no -0.0.
            there, back = line.tobytes(), line[::-1].tobytes()
            line_of[edge] = numbers.setdefault(min(there, back), len(numbers) + 1)
            backward[edge] = back < there
    low, high = ends.min(axis=1), ends.max(axis=1)
    order = np.lexsort((lengths, backward, line_of, high, low))
    rows = np.column_stack([low, high, line_of, backward])[order]
    changes = np.diff(rows, axis=0, prepend=-1) != 0
    index = np.arange(len(ends))
    first_of_line, first_of_way = (
        np.maximum.accumulate(index * changes[:, :columns].any(axis=1)) for columns in (3, 4)
    )
    labels = np.empty(len(ends), np.int64)
    labels[order] = first_of_line + index - first_of_way  # The shortest each way make a pair.
    return labels


def _turns(junction: Indices) -> tuple[Counts, Counts]:
    """The pairs of halves of different segments that meet, sorted by the first."""
    sizes = np.bincount(junction)
    count = np.square(sizes, dtype=float).sum()
    require_memory(count * _BYTES_FOR_EACH_TURN, f"segment analysis of {count:,.0f} turns")
    if 2 * count >= np.iinfo(np.int32).max:
        raise OverflowError(f"segment analysis cannot number {count:,.0f} turns")
    slots, out_of = runs((sizes.cumsum() - sizes)[junction], sizes[junction])
    into = junction.argsort(kind="stable")[slots]
    differ = out_of // 2 != into // 2
    return out_of[differ], into[differ]


class Segments:
    """The streets of a graph, whatever their directions, ready for searches from each.

    Attributes
    ----------
    of_edge
        Each edge's segment, or -1 for an edge of no extent, whose ends are one junction.
    """

    def __init__(self, edges: SpatialEdges, lengths: Floats, positions: Positions) -> None:
        if isinstance(positions.metric, Custom):
            raise ValueError("turns need directions, which a metric function does not give")
        ends, points = np.column_stack([edges.tails, edges.heads]), positions.coordinates
        shapes = edges.attribute("geometry") if points.shape[1] == 2 else []
        batches = traced(points, edges.tails, edges.heads, shapes)
        headings, bends = _halves(positions, ends, batches)
        extended = headings[:, 0].any(axis=1)
        tails, heads = ends[~extended].T
        junction = weak_labels(from_sorted_arcs(len(points), tails, heads, None))[1]

        street = _streets(ends, batches, lengths) if edges.graph.directed else np.arange(len(ends))
        by_length = np.flatnonzero(extended)[lengths[extended].argsort(kind="stable")]
        chosen = by_length[np.unique(street[by_length], return_index=True)[1]]
        self.count = n = len(chosen)
        out_of, into = _turns(junction[ends[chosen]].ravel())
        chosen = chosen[ball_order(from_sorted_arcs(n, out_of // 2, into // 2, None), BATCH)]
        segment_of_street = np.full(len(ends), -1)
        segment_of_street[street[chosen]] = np.arange(n)
        self.of_edge = segment_of_street[street]

        out_of, into = _turns(junction[ends[chosen]].ravel())
        tails, heads, half = out_of // 2, into // 2, lengths[chosen] / 2
        self._midpoints = from_sorted_arcs(n, tails, heads, half[tails] + half[heads])
        heading, bend = headings[chosen].reshape(2 * n, headings.shape[2]), bends[chosen].ravel()
        costs = bend[out_of] + right_angles(-heading[out_of], heading[into]) + bend[into]
        # A route leaves its first segment by either half, and any other by the half ahead.
        states = np.concatenate([tails, n + (out_of ^ 1)])
        order = states.argsort(kind="stable")
        turn = np.tile(np.arange(len(into), dtype=np.int32), 2)[order]
        segment_of = np.concatenate([np.arange(n), np.arange(2 * n) // 2]).astype(np.int32)
        arcs = from_sorted_arcs(3 * n, states[order], n + into[turn], costs[turn])

        def node_near(segment: int) -> Node:
            return edges.nodes[ends[chosen[segment], 0]]

        self._routes = without_free_cycles(
            Routes(arcs, segment_of, turn), NEGLIGIBLE_TURN, node_near
        )

    def analyze(self, radius: float) -> tuple[Floats, Floats, Floats]:
        """Each segment's node count, total depth and choice, from one search for all three."""
        n, routes = self.count, self._routes
        radii, masses = np.array([min(radius, UNLIMITED)], float), np.ones(n)
        graphs = self._midpoints, routes.csr, routes.node_of
        sums, choice = np.empty((n, 4)), np.zeros(n)

        def new_worker() -> Callable[[Indices], list[Any]]:
            search = Catchments(*graphs, True, radii, masses, 0, tuning.angular_most_scans)
            passing = LocalBetweenness(search, n, None).accumulate

            def work(sources: Indices) -> list[Any]:
                batches = (sources[i : i + BATCH] for i in range(0, len(sources), BATCH))
                return [(some, *passing(some), search.totals(some, None, True)) for some in batches]

            return work

        def merge(parts: list[Any]) -> None:
            for sources, passed, amounts, totals in parts:
                choice[passed] += amounts[:, 0]
                sums[sources] = totals[:, 0]

        size = BATCH * min(1 + n // (64 * BATCH), 16)
        steps = n * min(n + routes.csr.arcs, 10_000)
        sources = np.arange(n, dtype=np.int32)
        run_in_chunks(sources, size, new_worker, merge, steps=steps, label="segments")
        if not np.isfinite(choice).all():
            raise OverflowError("some pair of segments has more equally good routes than 1e308")
        others = sums[:, COUNT]
        depth = sums[:, COST] - others  # The kernel's costs start at 1.
        return others + 1, np.where(depth > TOLERANCE * others, depth, 0), choice
