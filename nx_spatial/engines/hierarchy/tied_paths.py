"""The shortest paths that each arc of a hierarchy stands for, and the flows along them."""

import numpy as np

from _nx_spatial.graph.csr import Csr
from _nx_spatial.separators.shortcut_paths import count_paths, unpack_flows
from nx_spatial.core.types import Floats
from nx_spatial.engines.hierarchy.contraction import Hierarchy, arcs_of

#: A route ties with the best if it is at most ``best * factor + margin`` long.
Tolerance = tuple[float, float]


class TiedPaths:
    """`paths` counts them. Like `lengths`, it is one array, or the upward and the downward one.

    The count is NaN where some path misses a tie by at most `doubt`.
    """

    def __init__(
        self,
        hierarchy: Hierarchy,
        csr: Csr,
        weights: Floats,
        lengths: list[Floats],
        tolerance: Tolerance,
        doubt: float = 0,
    ) -> None:
        self._upward, self._lengths, self._tolerance = hierarchy.upward, lengths, tolerance
        self._shortcut = shortcut = arcs_of(hierarchy, csr)
        descends = hierarchy.rank.take(csr.sources()) > hierarchy.rank.take(csr.target)
        self._used, self.paths = [], []
        # An arc of the graph that is as short as its arc of the hierarchy is one of its paths.
        for way, side in enumerate(lengths):
            arcs = np.flatnonzero((shortcut >= 0) & (descends == way)).astype(np.int32)
            limits = side.take(shortcut.take(arcs)) * tolerance[0] + tolerance[1]
            offers = weights.take(arcs)
            self._used.append(used := arcs[offers <= limits])
            self.paths.append(np.bincount(shortcut.take(used), minlength=len(side)).astype(float))
            doubtful = arcs[(limits < offers) & (offers <= limits + doubt)]
            self.paths[way].put(shortcut.take(doubtful), np.nan)
        count_paths(self._upward, lengths, self.paths, tolerance, doubt)

    def unpacked(self, flows: list[Floats]) -> Floats:
        """The flow on each arc of the graph. `flows`, on each path of each arc, is overwritten."""
        unpack_flows(self._upward, self._lengths, self.paths, flows, self._tolerance)
        on_arcs = np.zeros(len(self._shortcut))
        for arcs, flow in zip(self._used, flows, strict=True):
            on_arcs.put(arcs, flow.take(self._shortcut.take(arcs)))
        return on_arcs
