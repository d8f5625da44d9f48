"""networkx's random graphs on points, and Kleinberg's on a lattice."""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import chain, combinations, product, starmap
from operator import index
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.generators.kleinberg import navigable_edges
from _nx_spatial.generators.pair_trials import WaxmanTrials
from _nx_spatial.geometry.minkowski import minkowski_lengths
from nx_spatial.core.graph.building import build_graph, require_graph_memory
from nx_spatial.core.registry import Declined, Limit, implements
from nx_spatial.core.runtime.randomness import stream_of
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.core.types import Floats, Indices
from nx_spatial.engines.random_graphs.classic import ODD_NUMBERS, require_doubles, try_every_pair
from nx_spatial.engines.random_graphs.geometric import Placement, sorted_pairs

#: A relative difference that rounding cannot explain, even in single precision.
_MARGIN = 1e-5
#: How many balls are searched between two checks for Ctrl-C.
_BALLS = 1024
_REAL = (float, int, np.floating, np.signedinteger)


@implements()
def random_geometric_graph(
    n: Any,
    radius: float,
    dim: int = 2,
    pos: Any = None,
    p: float = 2,
    seed: Any = None,
    *,
    pos_name: Hashable = "pos",
) -> nx.Graph:
    """The pairs come from the same k-d tree as networkx's, but stay in arrays."""
    nodes = Placement(n)
    return nodes.build(
        *nodes.pairs_within(nodes.set_positions(pos_name, pos, dim, seed), radius, p)
    )


@implements()
def soft_random_geometric_graph(
    n: Any,
    radius: float,
    dim: int = 2,
    pos: Any = None,
    p: float = 2,
    p_dist: Callable[[float], float] | None = None,
    seed: Any = None,
    *,
    pos_name: Hashable = "pos",
) -> nx.Graph:
    """`p_dist` is called as networkx calls it: with the same distances, in the same order."""
    nodes = Placement(n)
    nodes.graph.name = f"soft_random_geometric_graph({n}, {radius}, {dim})"
    positions = nodes.set_positions(pos_name, pos, dim, seed)
    tails, heads = nodes.pairs_within(positions, radius, p)
    lengths, draw = _lengths(positions, nodes.drawn, tails, heads, p), seed.random
    if p_dist is None:
        kept = [draw() < math.exp(-length) for length in lengths]
    else:
        kept = [bool(draw() < p_dist(length)) for length in lengths]
    return _build_kept(nodes, tails, heads, kept)


def _lengths(
    positions: list[Any], drawn: Floats | None, tails: Indices, heads: Indices, p: float
) -> Iterable[Any]:
    """Each pair's distance, with the type and the rounding that Python's arithmetic gives."""
    kinds = {float} if drawn is not None else set(map(type, chain.from_iterable(positions)))
    if kinds in ({float}, {np.float64}) and type(p) in (int, float) and p >= 1:
        points = np.array(positions) if drawn is None else drawn
        lengths = minkowski_lengths(points, tails, heads, p, float not in kinds)
        return lengths.tolist() if float in kinds else lengths
    return (
        sum([abs(a - b) ** p for a, b in zip(positions[u], positions[v], strict=True)]) ** (1 / p)
        for u, v in zip(tails.tolist(), heads.tolist(), strict=True)
    )


def _build_kept(nodes: Placement, tails: Indices, heads: Indices, kept: list[Any]) -> nx.Graph:
    mask = np.array(kept, bool)
    return nodes.build(tails[mask], heads[mask])


@implements()
def thresholded_random_geometric_graph(
    n: Any,
    radius: float,
    theta: float,
    dim: int = 2,
    pos: Any = None,
    weight: Any = None,
    p: float = 2,
    seed: Any = None,
    *,
    pos_name: Hashable = "pos",
    weight_name: Hashable = "weight",
) -> nx.Graph:
    """The weights are added and compared as the objects that they are."""
    nodes = Placement(n)
    nodes.graph.name = f"thresholded_random_geometric_graph({n}, {radius}, {theta}, {dim})"
    weights = nodes.look_up(weight, nodes.set_weights(weight_name, weight, seed))
    tails, heads = nodes.pairs_within(nodes.set_positions(pos_name, pos, dim, seed), radius, p)
    pairs = zip(tails.tolist(), heads.tolist(), strict=True)
    return _build_kept(nodes, tails, heads, [weights[u] + weights[v] >= theta for u, v in pairs])


@implements(note="With a `metric` or `p_dist` of your own, every pair is tried in Python.")
def geographical_threshold_graph(
    n: Any,
    theta: float,
    dim: int = 2,
    pos: Any = None,
    weight: Any = None,
    metric: Callable[[Any, Any], float] | None = None,
    p_dist: Callable[[float], float] | None = None,
    seed: Any = None,
    *,
    pos_name: Hashable = "pos",
    weight_name: Hashable = "weight",
) -> nx.Graph:
    """With the default `metric` and `p_dist`, only pairs that are near enough are tried."""
    nodes = Placement(n)
    weights = nodes.look_up(weight, nodes.set_weights(weight_name, weight, seed))
    positions = nodes.look_up(pos, nodes.set_positions(pos_name, pos, dim, seed))
    count, distance = len(nodes.nodes), metric or math.dist
    if count > 1:
        weights, positions = ([column[v] for v in range(count)] for column in (weights, positions))

    def linked(pairs: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
        w, at = weights, positions
        if p_dist is None:
            return [
                (u, v) for u, v in pairs if (w[u] + w[v]) * distance(at[u], at[v]) ** -2 >= theta
            ]
        return [(u, v) for u, v in pairs if (w[u] + w[v]) * p_dist(distance(at[u], at[v])) >= theta]

    if metric is None and p_dist is None and count > tuning.geometric_all_pairs_nodes:
        points = _as_points(positions) if nodes.drawn is None else nodes.drawn
        masses = _as_reals([*weights, theta])
        if points is not None and points.size and masses is not None and theta > 1e-30:
            return nodes.build(*_attracted_pairs(nodes, points, masses[:-1] / masses[-1], linked))
    if (
        p_dist is None
        and count > tuning.geometric_all_pairs_nodes
        and theta <= 0
        and min(weights) >= 0
    ):
        nodes.require_memory(count * (count - 1) / 2)
    return nodes.build_from(linked(combinations(range(count), 2)))


def _as_reals(values: list[Any]) -> Floats | None:
    """An array of ordinary numbers, none of them near the ends of a float's range; or None."""
    if not all(issubclass(kind, _REAL) for kind in set(map(type, values))):
        return None
    array = np.array(values, float)
    return array if (abs(array) < 1e30).all() else None


def _as_points(positions: Sequence[Any]) -> Floats | None:
    if len(set(map(len, positions))) != 1:
        return None
    flat = _as_reals(list(chain.from_iterable(positions)))
    return None if flat is None else flat.reshape(len(positions), -1)


def _attracted_pairs(
    nodes: Placement,
    points: Floats,
    masses: Floats,
    linked: Callable[[Iterable[tuple[int, int]]], list[tuple[int, int]]],
) -> tuple[Indices, Indices]:
    """The pairs whose masses add up to their squared distance; `linked` decides close calls.

    The heavier of the two finds the other in a ball whose squared radius is twice its own mass.
    """
    tree = nodes.tree(points)
    radii = np.sqrt(np.maximum(2 * masses, 0) + 1e-30) * (1 + _MARGIN)
    nodes.estimate_memory(tree, radii)
    found = []
    for first in range(0, tree.n, _BALLS):
        centers = tree.indices[first : first + _BALLS]
        balls = tree.query_ball_point(points[centers], radii[centers], return_sorted=False)
        heavy = centers.repeat(list(map(len, balls)))
        light = np.fromiter(chain.from_iterable(balls), np.int64, len(heavy))
        lead = masses[heavy] - masses[light]
        once = (lead > 0) | ((lead == 0) & (heavy < light))
        u, v = np.minimum(heavy, light)[once], np.maximum(heavy, light)[once]
        gaps = points[u] - points[v]
        squares = np.einsum("ij,ij->i", gaps, gaps)
        excess = masses[u] + masses[v] - squares
        doubt = _MARGIN * (abs(masses[u]) + abs(masses[v]) + squares)
        close = (abs(excess) <= doubt) | (squares < 1e-30)
        found.append(np.column_stack([u, v])[(excess > 0) & ~close])
        settled = linked(zip(u[close].tolist(), v[close].tolist(), strict=True))
        found.append(np.array(settled, np.int64).reshape(-1, 2))
    return sorted_pairs(*np.concatenate(found).T)


@implements(note="With a `metric` of your own, every pair is tried in Python.")
def waxman_graph(
    n: Any,
    beta: float = 0.4,
    alpha: float = 0.1,
    L: float | None = None,
    domain: Any = (0, 0, 1, 1),
    metric: Callable[[Any, Any], float] | None = None,
    seed: Any = None,
    *,
    pos_name: Hashable = "pos",
) -> nx.Graph:
    """Draws for each pair, as networkx does, so the time grows with the square of n."""
    nodes = Placement(n)
    left, bottom, right, top = domain
    uniform, draw = seed.uniform, seed.random
    at = nodes.set(pos_name, [(uniform(left, right), uniform(bottom, top)) for _ in nodes.nodes])
    count, distance = len(at), metric or math.dist
    points = np.array(at, float).T.copy() if L is None and metric is None else None
    longest = L
    if longest is None:
        outer = (
            at
            if points is None or count <= tuning.geometric_all_pairs_nodes
            else _outermost(points)
        )
        longest = max(starmap(distance, combinations(outer, 2)))

    doubles = all(isinstance(number, float | int) for number in (beta, alpha, longest))
    if doubles and (points is not None or L is not None) and _is_moderate(alpha, longest):
        scale = alpha * longest
        if count > 1000:
            nodes.require_memory(_expected_edges(count, beta, scale, longest, points))
        trials = WaxmanTrials(beta, scale, longest, points, lambda u, v: distance(at[u], at[v]))
        return nodes.build(*try_every_pair(trials, seed, count, directed=False))

    return nodes.build_from(
        (u, v)
        for u, v in combinations(range(count), 2)
        if draw()
        < beta
        * math.exp(-(distance(at[u], at[v]) if L is None else draw() * L) / (alpha * longest))
    )


def _is_moderate(*numbers: float) -> bool:
    """Whether all are positive, and far enough from zero and infinity for any fourth power."""
    return all(1e-50 < number < 1e50 for number in numbers)


def _outermost(points: Floats) -> list[Any]:
    """A few of the points, given as all x and all y, among which are the two farthest apart."""
    x, y = points
    if not np.isfinite(points).all():
        return points.T.tolist()
    known = max(math.dist(points[:, s.argmin()], points[:, s.argmax()]) for s in (x + y, x - y))
    to_far_corner = np.hypot(*(np.maximum(z - z.min(), z.max() - z) for z in points))
    outer = points.T[to_far_corner >= known * (1 - _MARGIN)]
    return outer.tolist() if known else outer[:2].tolist()


def _expected_edges(
    count: int, beta: float, scale: float, longest: float, points: Floats | None
) -> float:
    """A Waxman graph's size, judged by the pairs of consecutive nodes."""
    lengths = np.linspace(0, longest, count)[1:] if points is None else np.hypot(*np.diff(points))
    with np.errstate(all="ignore"):
        chances = np.nan_to_num(beta * np.exp(-lengths / scale)).clip(0, 1)
    return float(chances.mean()) * count * (count - 1) / 2


_NAN_EXPONENT = Limit("an `r` that is NaN")


@implements(declines=(ODD_NUMBERS, _NAN_EXPONENT))
def navigable_small_world_graph(
    n: Any, p: Any = 1, q: Any = 1, r: Any = 2, dim: Any = 2, seed: Any = None
) -> nx.Graph:
    """As in networkx, the nodes come in the order in which the edges name them."""
    for name, value, least in (("p", p, 1), ("q", q, 0), ("r", r, 0)):
        if value < least:
            raise nx.NetworkXException(f"{name} must be >= {least}")
    require_doubles([r])
    if r != r:
        raise Declined(_NAN_EXPONENT.reason)
    G, side, dim = nx.DiGraph(), len(range(n)), index(dim)
    if dim < 0:
        raise ValueError("dim must not be negative")
    side = side if dim else 1
    count = side ** min(dim, 100)  # With more axes it is 0, 1 or too large as well.
    if count == 0:
        return G
    contacts = index(q)
    require_graph_memory(G, min(count, 2**100), 0)
    distances = range(1, dim * (side - 1) + 1)
    weights = np.array([0, *(distance**-r for distance in distances)], float)
    reach = sum(1 for distance in distances if distance <= p)
    if count > 100:
        require_graph_memory(G, count, _near_pairs(side, dim, reach) + count * min(contacts, count))
    order, edges = navigable_edges(stream_of(seed), side, count // side, weights, reach, contacts)
    points = list(product(range(side), repeat=dim))
    return build_graph(G, map(points.__getitem__, order), *edges)


def _near_pairs(side: int, dim: int, reach: int) -> float:
    """How many ordered pairs of distinct points of a lattice are within `reach` of each other."""
    on_axis = 2.0 * (side - np.arange(min(side, reach + 1)))
    on_axis[0] = side
    by_distance = on_axis
    for _ in range(dim - 1):
        by_distance = np.convolve(by_distance, on_axis)[: reach + 1]
    return float(by_distance[1:].sum())
