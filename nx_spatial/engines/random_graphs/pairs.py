"""Finds the pairs of nodes that pass a threshold, and the threshold that enough pairs pass."""

from collections.abc import Iterator
from math import inf, nan, nextafter, sqrt
from sys import float_info

import networkx as nx
import numpy as np

from _nx_spatial.generators.threshold_pairs import ThresholdSearch
from nx_spatial.core.graph.building import require_graph_memory
from nx_spatial.core.types import Floats, Indices
from nx_spatial.geometry import Positions

#: What the less fit node's fitness counts for in a pair's score. NEARNESS has no score.
SUM, DIFFERENCE, NEARNESS = 1, -1, 0

_BATCH = 1 << 18
_PROBES = 100_000


class Pairs:
    """The pairs of some nodes, each with the strength log(score x distance^-beta)."""

    def __init__(self, positions: Positions, fitness: Floats, sign: int, beta: float) -> None:
        self.positions, self.n = positions, len(fitness)
        self.total = self.n * (self.n - 1) // 2
        self.rule = ThresholdSearch(positions.space, fitness, sign, beta)

    def passing(self, least: float, theta: float = nan) -> Indices:
        """The pairs of at least this strength, sorted. `theta` is the same limit, unrounded."""
        self.rule.least, self.rule.theta = least, theta
        self._require_memory(self._surely_passing())
        batches, count = [np.empty(0, np.int64)], 0
        for pairs, _ in self._batches():
            count += len(pairs)
            self._require_memory(count)
            batches.append(pairs[:, 0].astype(np.int64) << 32 | pairs[:, 1])
        packed = np.sort(np.concatenate(batches))
        return np.stack((packed >> 32, packed & 0xFFFFFFFF), axis=1, dtype=np.int32)

    def strength_for(self, count: int) -> float:
        """A strength that `count` pairs pass; more, if the weakest of them ties with others."""
        self._require_memory(count)
        wanted = min(count + 1, self.total)
        strongest = np.empty(0)
        # A sample of the nodes suggests where to start, so that few weak pairs are ever seen.
        stride, margin = min(self.n // 100, 101) | 1, 1.25
        while len(strongest) < wanted:
            floor = -float_info.max
            if stride > 1 and self.positions.space is not None:
                sample = self._strongest(size := int(margin * wanted / stride) + 20, floor, stride)
                floor = sample[0] if len(sample) == size else floor
            strongest, margin = self._strongest(wanted, floor), 2 * margin
            if floor == -float_info.max:
                break

        if len(strongest) < count:
            raise nx.NetworkXError(
                f"no theta gives that mean degree: only {len(strongest):,} pairs of nodes have a "
                "positive score"
            )
        failing = float(strongest[0]) if len(strongest) > count else -inf
        passing = float(strongest[-count]) if count else inf
        if failing == inf:
            raise nx.NetworkXError(
                "no theta gives that mean degree: too many nodes share a position, and such "
                "nodes are always linked"
            )
        if passing == inf:
            return 0.0 if failing == -inf else failing + 1
        return passing - 1 if failing == -inf else min((passing + failing) / 2, passing - 1e-12)

    def _strongest(self, count: int, floor: float, stride: int = 1) -> Floats:
        """Up to `count` of the greatest strengths from `floor` up, in rising order."""
        self.rule.least, self.rule.theta = floor, nan
        kept = np.empty(0)
        for _, strengths in self._batches(stride, max(count, 1000)):
            kept = np.concatenate((kept, strengths))
            if len(kept) > count:
                kept = np.partition(kept, -count)[-count:]
                if kept[0] == inf:
                    break
                self.rule.least = nextafter(kept[0], inf)
        return np.sort(kept)

    def _batches(self, stride: int = 1, size: int = _BATCH) -> Iterator[tuple[Indices, Floats]]:
        start = 0
        while start < self.n:
            if self.positions.space is not None:
                pairs, strengths, start = self.rule.search(start, stride, min(size, self.total + 1))
                yield pairs, strengths
            else:
                later = np.arange(start + 1, self.n, dtype=np.int32)
                yield self._tested(np.column_stack((np.full_like(later, start), later)))
                start += 1

    def _tested(self, pairs: Indices) -> tuple[Indices, Floats]:
        passed, strengths = self.rule.test_pairs(pairs, self.positions.distances(*pairs.T))
        return pairs[passed], strengths[passed]

    def _surely_passing(self) -> float:
        """A count that the passing pairs all but certainly reach, from a sample of pairs."""
        if self.total < 100 * _PROBES:
            return 0
        pairs = np.random.default_rng(0).integers(self.n, size=(_PROBES, 2), dtype=np.int32)
        hits = len(self._tested(pairs[pairs[:, 0] != pairs[:, 1]])[0])
        return max(sqrt(hits) - 3, 0) ** 2 / _PROBES * self.total

    def _require_memory(self, edges: float) -> None:
        require_graph_memory(nx.Graph(), self.n, edges, node_data=True)
