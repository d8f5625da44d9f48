"""Graphs of states, on which best routes can be counted.

Counting needs the arcs of best routes to form no cycle, and the cost of a step to depend on nothing
but where it starts. Edges of no length break the first, and turning costs the second. Both are
mended by giving a node several states: one for each way of having come there.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from _nx_spatial.graph.csr import Csr
from _nx_spatial.structure.components import strong_labels, weak_labels
from nx_spatial.core.graph.arcs import from_sorted_arcs, only_arcs
from nx_spatial.core.runtime.memory import require_memory
from nx_spatial.core.types import Floats, Indices, Node
from nx_spatial.geometry import Custom, Metric, Positions, Sphere
from nx_spatial.geometry.shapes import traced

MOST_EXTRA_STATES = 1_000_000
_BYTES_FOR_EACH_TURN = 300
_LARGEST_INDEX = np.iinfo(np.int32).max


@dataclass(frozen=True)
class Routes:
    """States and the costs of the arcs between them. Routes from node v start in state v."""

    csr: Csr
    node_of: Indices
    #: The arc of the graph that each arc between states runs along.
    arc_of: Indices

    @classmethod
    def along(cls, csr: Csr) -> "Routes":
        """The graph itself: one state for each node."""
        return cls(csr, np.arange(csr.n, dtype=np.int32), np.arange(csr.arcs, dtype=np.int32))


def runs(firsts: NDArray[Any], sizes: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """The concatenated ranges that start at `firsts`, and the index of each item's range."""
    owner = np.arange(len(sizes)).repeat(sizes)
    return np.arange(len(owner)) + (firsts - sizes.cumsum() + sizes)[owner], owner


def without_free_cycles(
    routes: Routes, free_up_to: float, node_named: Callable[[int], Node]
) -> Routes:
    """Unroll each cycle of arcs that cost next to nothing into the simple paths along it."""
    csr, costs = routes.csr, routes.csr.weight
    assert costs is not None
    free = costs <= free_up_to
    if not free.any():
        return routes
    tails, component = csr.sources(), strong_labels(only_arcs(csr, free))[1]
    cyclic = free & (component.take(tails) == component.take(csr.target))
    if not cyclic.any():
        return routes

    onward: dict[int, list[tuple[int, int]]] = {}
    for arc in np.flatnonzero(cyclic).tolist():
        onward.setdefault(int(tails[arc]), []).append((arc, int(csr.target[arc])))
    parents: list[int] = []
    arcs: list[int] = []
    for root in onward:
        on_path, stack = {root: root}, [(root, iter(onward[root]))]
        while stack:
            here, choices = stack[-1]
            arc, head = next((pair for pair in choices if pair[1] not in on_path), (-1, -1))
            if arc < 0:
                del on_path[stack.pop()[0]]
                continue
            if len(arcs) == MOST_EXTRA_STATES:
                raise nx.NetworkXError(
                    f"too many routes of no length to count, around node "
                    f"{node_named(routes.node_of[root])!r}: merge the nodes that edges of zero or "
                    "negligible length join"
                )
            on_path[head] = csr.n + len(arcs)
            parents.append(on_path[here])
            arcs.append(arc)
            stack.append((head, iter(onward[head])))

    added = np.array(arcs, np.intp)
    original = np.concatenate([np.arange(csr.n), csr.target[added]])
    leaving, state = runs(csr.start[original], np.diff(csr.start)[original])
    state, leaving = state[~cyclic[leaving]], leaving[~cyclic[leaving]]
    tails = np.concatenate([state, np.array(parents, np.intp)])
    heads = np.concatenate([csr.target[leaving], np.arange(csr.n, len(original))])
    order = np.argsort(tails, kind="stable")
    along = np.concatenate([leaving, added])[order]
    unrolled = from_sorted_arcs(len(original), tails[order], heads[order], costs[along])
    return Routes(unrolled, routes.node_of[original], routes.arc_of[along])


def directions(metric: Metric, tails: Floats, heads: Floats) -> Floats:
    """For embedded points, unit vectors such that a turn is the angle between two; or zero."""
    vectors = metric.steps(tails, heads)
    if isinstance(metric, Sphere):
        vectors = np.cross(tails, vectors)  # The axis of the great circle.
    sizes = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.divide(vectors, sizes, out=np.zeros_like(vectors), where=sizes > 0)


def right_angles(before: Floats, after: Floats) -> Floats:
    """The turns between directions, where a right angle is 1."""
    apart, together = (np.linalg.norm(x, axis=-1) for x in (before - after, before + after))
    return np.arctan2(apart, together) * (4 / np.pi)


def directions_along(metric: Metric, lines: Floats) -> tuple[Floats, Floats]:
    """The embedded points of lines of one size, and the direction of each step between them."""
    points = metric.embed(lines.reshape(-1, 2)).reshape(*lines.shape[:2], -1)
    steps = directions(metric, points[:, :-1], points[:, 1:])
    # A repeated point makes a step with no direction. It takes that of its neighbor.
    moves = steps.any(axis=2)
    own = np.where(moves, np.arange(moves.shape[1]), moves.argmax(axis=1, keepdims=True))
    return points, np.take_along_axis(steps, np.maximum.accumulate(own, axis=1)[..., None], axis=1)


def _headings(csr: Csr, positions: Positions, shapes: list[Any]) -> tuple[Floats, Floats, Floats]:
    """For each arc, its direction at the start and at the end, and how much it turns between."""
    metric, tails = positions.metric, csr.sources()
    if isinstance(metric, Custom):
        raise ValueError("angular cost needs directions, which a metric function does not give")
    ends = (positions.embedded.take(end, axis=0) for end in (tails, csr.target))
    leaving = directions(metric, *ends)
    arriving, bends = leaving.copy(), np.zeros(csr.arcs)
    if positions.coordinates.shape[1] != 2:
        return leaving, arriving, bends
    for arcs, lines in traced(positions.coordinates, tails, csr.target, shapes):
        steps = directions_along(metric, lines)[1]
        leaving[arcs], arriving[arcs] = steps[:, 0], steps[:, -1]
        bends[arcs] = right_angles(steps[:, :-1], steps[:, 1:]).sum(axis=1)
    return leaving, arriving, bends


def by_turning(csr: Csr, positions: Positions, shapes: list[Any]) -> Routes:
    """States that remember the heading on arrival. A right angle costs 1; U-turns are left out.

    `shapes` has each arc's ``geometry``, or is empty.

    An edge between two nodes at one position has no heading, so the last one holds across it. There
    is therefore a state for each start or arc, and each node at the position that it leads to.
    """
    n, degrees, tails = csr.n, np.diff(csr.start), csr.sources()
    leaving, arriving, bends = _headings(csr, positions, shapes)
    zero_length = ~leaving.any(axis=1)
    site = weak_labels(only_arcs(csr, zero_length))[1]
    members, sizes = np.argsort(site, kind="stable"), np.bincount(site)
    firsts = sizes.cumsum() - sizes
    rank = np.empty(n, np.intp)
    rank[members] = np.arange(n) - firsts[site[members]]

    end = np.concatenate([np.arange(n), csr.target])  # of each start, then of each arc
    turns = np.bincount(site, degrees)[site[end]].sum()
    require_memory(turns * _BYTES_FOR_EACH_TURN, f"angular cost on {turns:,.0f} turns")
    if turns >= _LARGEST_INDEX:
        raise OverflowError(f"angular cost allows at most {_LARGEST_INDEX - 1:,} turns")

    # State i is start or arc i at its own end; its states at the other nodes there come later.
    others = sizes[site[end]] - 1
    later = len(end) + others.cumsum() - others
    slot, owner = runs(np.zeros_like(others), others)
    slot += slot >= rank[end[owner]]
    came_by = np.concatenate([np.arange(len(end)), owner])
    first_at_site = firsts.take(site.take(end.take(owner)))
    aside_nodes = members.take(first_at_site + slot)
    node_of = np.concatenate([end, aside_nodes])

    arc, state = runs(csr.start[node_of], degrees[node_of])
    came, head = came_by[state], csr.target[arc]
    moving = (came >= n) & ~zero_length[arc]
    last = np.maximum(came - n, 0)
    kept = ~(moving & (head == tails[last]))
    arc, state, came, head, moving, last = (x[kept] for x in (arc, state, came, head, moving, last))

    aside = later[came] + rank.take(head) - (rank.take(head) > rank.take(end.take(came)))
    in_place = np.where(head == end.take(came), came, aside)
    heads = np.where(zero_length.take(arc), in_place, n + arc)
    costs = np.where(moving, right_angles(arriving[last], leaving[arc]), 0.0) + bends[arc]
    states = from_sorted_arcs(len(node_of), state, heads, costs)
    return Routes(states, node_of.astype(np.int32), arc.astype(np.int32))
