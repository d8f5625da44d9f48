"""Finds the nodes of extreme eccentricity with few searches.

A search from s bounds the eccentricity of every node v: at least d(v, s) and e(s) - d(s, v), at
most d(v, s) + e(s) (Takes and Kosters). Both functions need a graph in one piece.
"""

from collections.abc import Hashable
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from _nx_spatial.search import Search
from _nx_spatial.weights import box
from nx_spatial.algorithms.distance_totals import is_whole_numbered
from nx_spatial.algorithms.shortest_paths.searching import search_on_arrays
from nx_spatial.algorithms.sweep import FARTHEST, sweep
from nx_spatial.core.adjacency import Adjacency, adjacency
from nx_spatial.core.types import Floats, Node

# How many nodes the sweep settles in the time of one search.
_SWEPT_BY_HOPS, _SWEPT_BY_LENGTHS = 24, 8
# In that time the bit-parallel sweep of all nodes moves this many of them one level on.
_LEVELS_SWEPT = 1500


def _by_number(search: Search) -> Floats:
    numbers, distances = search.arrays()
    result = np.empty(len(numbers))
    result[numbers] = distances
    return result


def extreme_nodes(
    G: nx.Graph, graph: Adjacency, weight: Hashable, largest: bool, all_of_them: bool
) -> list[Node]:
    """The nodes of the largest or least eccentricity, in order; perhaps not `all_of_them`.

    Rounding blurs the bounds, so with float weights they only prune, and each node that remains
    gets an exact search. Not for irregular graphs.
    """
    n, whole = graph.csr.n, is_whole_numbered(graph)
    sides = (graph, adjacency(G, weight, reverse=True)) if graph.directed else (graph,)
    search = search_on_arrays(*sides)
    lower, upper = np.zeros(n), np.full(n, np.inf)
    unsearched = np.ones(n, bool)
    source = int(np.diff(graph.csr.start).argmax())
    worth = _SWEPT_BY_HOPS if graph.weights is None else _SWEPT_BY_LENGTHS

    for searches in range(1, n + 1):
        start = [graph.nodes[source]]
        inward = outward = _by_number(search.run(start))
        if graph.directed:
            inward = _by_number(search.run(start, backward=True))
        radius = outward.max()
        np.maximum(lower, np.maximum(inward, radius - outward), out=lower)
        np.minimum(upper, inward + radius, out=upper)
        unsearched[source] = False

        lead = upper - lower.max() if largest else upper.min() - lower
        if whole:
            undecided = ((lead >= 0) if all_of_them else (lead > 0)) & (lower < upper)
        else:
            undecided = lead >= -4 * n * np.finfo(float).eps * upper.max()
        # Stop once the searches have cost as much as sweeping the rest would.
        remaining = np.count_nonzero(undecided) / worth
        if graph.weights is None:
            remaining = min(remaining, n * radius / _LEVELS_SWEPT)
        if remaining <= len(sides) * searches:
            break
        promise = upper if searches % 2 else -lower
        source = int(np.where(unsearched, promise, -np.inf).argmax())

    rest = np.flatnonzero(undecided).astype(np.int32)
    found = sweep(graph.csr, graph.directed, rest, exact=not whole)[:, FARTHEST]
    scores = (lower if largest else -upper) if whole else np.full(n, -np.inf)
    scores[rest] = found if largest else -found
    return [graph.nodes[v] for v in np.flatnonzero(scores == scores.max()).tolist()]


def _first_best(values: NDArray[Any], best: Any, degrees: NDArray[Any]) -> int:
    return int(np.where(values == best, degrees, -1).argmax())


def _greater(first: NDArray[Any], second: NDArray[Any]) -> NDArray[Any]:
    """As the built-in `max`, which keeps the first on a tie or a NaN."""
    return np.where(second > first, second, first)


@np.errstate(over="ignore", invalid="ignore")
def as_networkx_bounds(G: nx.Graph, graph: Adjacency, measure: str) -> Any:
    """The diameter, radius, periphery or center that networkx's ``usebounds`` gives.

    With float weights its answer is decided by the rounding of its bounds, so by which nodes it
    searches from; this takes the same steps. Where rounding would keep networkx going round for
    ever, the result is None.
    """
    assert graph.weights is not None
    # Arrays of Python objects keep the type of each number, where that can differ.
    plain = graph.weights.smallest > 0 and not graph.weights.mixed and len(graph.nodes) > 1
    dtype = float if plain else object
    n, search = graph.csr.n, search_on_arrays(graph)
    degrees = np.array([degree for _, degree in G.degree])
    lower, upper = np.zeros(n, dtype), np.full(n, np.inf, dtype)
    least_lower = least_upper = np.inf
    most_lower: Any = 0
    most_upper: Any = 0

    undecided = set(graph.nodes)
    rest = graph.numbers(undecided)
    source, searched, idle, high = int(degrees.argmax()), set(), 0, False
    while len(rest):
        numbers, found = search.run([graph.nodes[source]]).arrays()
        if len(numbers) < n:
            raise nx.NetworkXError("Cannot compute metric because graph is not connected.")
        distances = np.empty(n, dtype)
        distances[numbers] = found if plain else search.values()
        radius = distances[numbers].max(keepdims=True)  # A bare NumPy number would lose its type.
        near = distances[rest]
        low = lower[rest] = _greater(lower[rest], _greater(near, radius - near))
        top = upper[rest] = np.minimum(upper[rest], radius + near)
        least_lower, most_lower = (
            min(low[::-1].min(), least_lower),
            max(low[::-1].max(), most_lower),
        )
        least_upper, most_upper = (
            min(top[::-1].min(), least_upper),
            max(top[::-1].max(), most_upper),
        )

        if measure == "diameter":
            out = (top <= most_lower) & (2 * low >= most_upper)
        elif measure == "radius":
            out = (low >= least_upper) & (top + 1 <= 2 * least_lower)
        elif measure == "periphery":
            out = (top < most_lower) & ((low > most_upper) | (most_lower == most_upper))
        else:
            out = (low > least_upper) & ((top + 1 < 2 * least_lower) | (least_lower == least_upper))
        decided = {graph.nodes[v] for v in rest[out | (low == top)].tolist()}
        idle = idle + 1 if source in searched and not decided else 0
        if idle > 3:
            return None
        searched.add(source)
        undecided -= decided
        rest, high = graph.numbers(undecided), not high
        if len(rest):
            bound = upper[rest] if high else lower[rest]
            source = int(
                rest[_first_best(bound, bound.max() if high else bound.min(), degrees[rest])]
            )

    extreme = most_lower if measure in ("diameter", "periphery") else least_upper
    if measure in ("diameter", "radius"):
        return box(extreme, graph.weights.kind) if plain else extreme
    bounds = lower if measure == "periphery" else upper
    return [graph.nodes[v] for v in np.flatnonzero(bounds == extreme).tolist()]
