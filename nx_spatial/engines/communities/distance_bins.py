"""Pairs of nodes sorted into classes by distance, and sums over them without an n x n matrix."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from _nx_spatial.geometry.pair_sums import BallForest, Bins
from nx_spatial.core.runtime.threads import run_chunks, run_in_chunks
from nx_spatial.core.types import Floats, Indices
from nx_spatial.geometry import Custom, Positions

BinsArgument: TypeAlias = int | Sequence[float] | Floats

#: A distance within this share of a limit is at that limit, whichever way it was rounded.
_TIE = 1e-9
_MOST_BINS = 100_000
_NODES_PER_CHUNK = 512
_MOST_CHUNKS = 64


def limits_of(bins: BinsArgument, lengths: Floats) -> Floats:
    """The upper limits of the bins: those given, or that many in geometric progression.

    These run from the first percentile of the positive `lengths` to the greatest.
    """
    if isinstance(bins, int | np.integer):
        if not 1 <= bins <= _MOST_BINS:
            raise ValueError(f"the number of bins must be from 1 to {_MOST_BINS:,}, not {bins}")
        positive = lengths[lengths > 0]
        if not len(positive):
            return np.zeros(1)
        shortest = np.partition(positive, len(positive) // 100)[len(positive) // 100]
        return np.unique(np.geomspace(positive.max(), shortest, bins))
    try:
        limits = np.array(bins, np.float64)
    except (TypeError, ValueError):
        limits = np.empty(0)
    if not (limits.ndim == 1 and limits.size and limits[0] >= 0 and all(limits[1:] > limits[:-1])):
        raise ValueError(
            f"bins must be an integer or an increasing sequence of distances, not {bins!r}"
        )
    return limits


def bins_of(positions: Positions, limits: Floats) -> Bins:
    """Bin b holds distances above ``limits[b - 1]`` up to ``limits[b]``; a last one, the rest."""
    metric = positions.metric
    chords = metric.chord(limits) * (1 + _TIE)
    if not isinstance(metric, Custom):
        return Bins(chords, positions.space)
    points = positions.tuples
    return Bins(chords, None, lambda u, v: metric.measure(points[u], points[v]))


def mass_products(bins: Bins, out: Floats, into: Floats, labels: Indices | None = None) -> Floats:
    """For each bin, the sum of ``out[u] * into[v]`` over its ordered pairs of distinct nodes.

    With `labels`, only over pairs that share a label.
    """
    n = len(out)
    if labels is None:
        labels = np.zeros(n, np.int32)
    forest = BallForest(bins, out, into, labels, int(labels.max(initial=-1)) + 1)
    chunks = min(1 + n // _NODES_PER_CHUNK, _MOST_CHUNKS)
    sums = np.zeros(bins.count)
    run_chunks(
        chunks,
        lambda: lambda chunk: forest.sums_within(chunk, chunks),
        sums.__iadd__,
        steps=50 * n**1.5,
        label="pairs by distance",
    )
    return sums


def potentials(bins: Bins, out: Floats, into: Floats, rates: Floats) -> Floats:
    """For each node, the sums over the others of their masses times the rate of their bin.

    The result has a row for the masses `out`, and one for `into`.
    """
    n = len(out)
    alone = np.arange(n, dtype=np.int32)
    forest = BallForest(bins, out, into, np.zeros_like(alone), 1)
    parts, steps = [np.empty((0, 2))], 50 * n**1.5

    def work(nodes: range) -> Floats:
        return forest.potentials(rates, nodes.start, nodes.stop)

    run_in_chunks(
        range(n), _NODES_PER_CHUNK, lambda: work, parts.append, steps=steps, label="potentials"
    )
    return np.concatenate(parts).T - np.array([out, into]) * rates[bins.of_pairs(alone, alone)]
