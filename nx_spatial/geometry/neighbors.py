"""Which points are neighbors, by each rule of the proximity graphs, as pairs of their numbers."""

from functools import partial
from typing import Any

import numpy as np

from _nx_spatial.geometry.empty_region import RegionSearch, pairs_in_matrix
from _nx_spatial.geometry.kd_tree import KdTree
from nx_spatial.core.runtime.memory import require_memory
from nx_spatial.core.runtime.threads import run_in_chunks
from nx_spatial.core.runtime.unstoppable import wait_for
from nx_spatial.core.types import Counts, Floats, Indices
from nx_spatial.geometry.positions import Positions
from nx_spatial.geometry.triangulation import triangulation_edges

_CHUNK = 512
_COORDINATES_PER_CHUNK = 10_000_000


def once_each(pairs: Any, n: int, *, directed: bool = False) -> tuple[Counts, Counts]:
    """The distinct pairs in order, without loops, and how many times each was there."""
    tails, heads = pairs[pairs[:, 0] != pairs[:, 1]].T.astype(np.int64)
    if not directed:
        tails, heads = np.minimum(tails, heads), np.maximum(tails, heads)
    codes, counts = np.unique(tails * n + heads, return_counts=True)
    return np.column_stack(np.divmod(codes, max(n, 1))), counts


def squared_distances(positions: Positions, order: Counts) -> Floats:
    """The matrix of squared distances between these nodes, for a metric function."""
    n = len(order)
    require_memory(8 * n * n, f"the distances between {n:,} nodes under a metric function")
    squared = np.zeros((n, n))
    for v in range(1, n):
        squared[v, :v] = squared[:v, v] = positions.distances(order[v], order[:v]) ** 2
    return squared


def empty_region_pairs(points: Positions, *, lune: bool) -> Indices:
    """The pairs of distinct points with no third in their lune, or else in their disc."""
    n = len(points.nodes)
    if points.space is None:
        return pairs_in_matrix(squared_distances(points, np.arange(n)), lune)
    found: list[Indices] = []
    search = partial(RegionSearch, KdTree(points.space), lune)
    run_in_chunks(range(n), _CHUNK, search, found.append, steps=2000 * n, label="neighbors")
    return np.concatenate(found)


def delaunay_pairs(points: Positions) -> Indices:
    """The edges of a Delaunay triangulation of distinct points, some more than once."""
    # Gabriel edges are in every Delaunay triangulation. They are all that there is along a line,
    # and they join points that differ by no more than rounding.
    return np.concatenate([triangulation_edges(points), empty_region_pairs(points, lune=False)])


def spanning_tree_pairs(points: Positions) -> Counts:
    """The edges of the shortest tree through distinct points."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import minimum_spanning_tree

    n = len(points.nodes)
    pairs = once_each(empty_region_pairs(points, lune=True), n)[0]
    # Ranks settle ties by node order, and are never 0, which SciPy would take for no edge.
    ranked = pairs[points.distances(*pairs.T).argsort(kind="stable")].astype(np.int32)
    ranks = csr_array((np.arange(1.0, len(ranked) + 1), tuple(ranked.T)), shape=(n, n))
    return np.column_stack(minimum_spanning_tree(ranks).nonzero())


def nearest_points(positions: Positions, k: int) -> Counts:
    """Row v holds the k other points nearest to v."""
    n = len(positions.nodes)
    found = np.empty((n, k + 1), np.int64)
    if positions.space is None:
        for v in range(n):
            found[v] = positions.distances_from(v).argsort(kind="stable")[: k + 1]
    else:
        # SciPy does not look for Ctrl-C, so a chunk must be short. In many dimensions, a query
        # reads every point.
        dimension = positions.embedded.shape[1]
        per_query = (dimension + 20) * min(n, (k + 8) << dimension)
        size = min(max(_COORDINATES_PER_CHUNK // per_query, 1), _CHUNK)
        large = positions.embedded.size > _COORDINATES_PER_CHUNK // 20
        tree = wait_for(positions.tree) if large else positions.tree()

        def query(nodes: Counts) -> None:
            found[nodes] = tree.query(positions.embedded[nodes], k + 1)[1]

        run_in_chunks(tree.indices, size, lambda: query, steps=n * per_query, label="neighbors")
    # Among many points at one place, a point's own row may lack it.
    surplus = found == np.arange(n)[:, None]
    surplus[:, -1] |= ~surplus.any(axis=1)
    return found[~surplus].reshape(n, k)
