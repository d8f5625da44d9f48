"""Sums over all pairs of nodes by distance, without a matrix of the distances."""

from collections.abc import Callable

import numpy as np

from nx_spatial.core.progress import Progress
from nx_spatial.core.threads import run_chunks
from nx_spatial.core.types import Floats
from nx_spatial.geometry.positions import Positions


def pair_sums(positions: Positions, limits: Floats, weights: Floats | None = None) -> Floats:
    """For each of the rising `limits`, the pairs of nodes within it but not within the one before.

    With `weights`, a pair counts as the product of its two. A distance falls in the bin
    ``limits.searchsorted(distance)``, up to rounding. Whole boxes of a k-d tree are counted at
    once, so few bins take about n^1.5 steps on a surface. A `Custom` metric sees every pair.
    """
    n, totals = len(positions.nodes), np.zeros(len(limits))
    if positions.space is None or n < 2:
        with Progress("pairs", n * (n - 1) // 2) as progress:
            for v in range(1, n):
                bins = limits.searchsorted(positions.distances(v, np.arange(v)))
                products = None if weights is None else weights[:v] * weights[v]
                totals += np.bincount(bins, products, len(limits) + 1)[:-1]
                progress.advance(v)
        return totals

    from scipy.spatial import cKDTree

    tree, chords = positions.tree(), positions.metric.chord(limits)
    groups = np.array_split(tree.indices, -(-n // max(64, 20_000_000 // n)))

    def count(chunk: int) -> Floats:
        group = groups[chunk]
        part = cKDTree(positions.embedded[group], boxsize=positions.metric.period)
        both = None if weights is None else (weights[group], weights)
        return part.count_neighbors(tree, chords, weights=both, cumulative=False)

    add: Callable[[Floats], object] = totals.__iadd__
    run_chunks(len(groups), lambda: count, add, steps=n * n, label="pairs")
    totals[0] -= n if weights is None else weights @ weights
    return totals / 2
