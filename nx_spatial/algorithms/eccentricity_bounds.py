"""Finds the nodes of extreme eccentricity with few searches.

A search from s bounds the eccentricity of every node v: at least d(v, s) and e(s) - d(s, v), at
most d(v, s) + e(s) (Takes and Kosters). The graph must be in one piece.
"""

from collections.abc import Hashable

import networkx as nx
import numpy as np

from _nx_spatial.search import Search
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
    result.put(numbers, distances)
    return result


def extreme_nodes(
    G: nx.Graph, graph: Adjacency, weight: Hashable, largest: bool, all_of_them: bool
) -> tuple[list[Node], float]:
    """The nodes of the largest or least eccentricity, in order, perhaps not `all_of_them`; and it.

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
    scores[undecided] = found if largest else -found
    best = scores.max()
    return [graph.nodes[v] for v in np.flatnonzero(scores == best).tolist()], abs(float(best))
