"""Trips on a contraction hierarchy, where each origin sends them to few of the nodes.

Whether two routes of nearly one length tie depends on where they meet, which a shortcut hides. So
an origin whose trips meet a near tie is left to the plain search, and both give the same flows.
"""

from collections.abc import Callable
from math import inf

import numpy as np

from _nx_spatial.hierarchy.trip_sweeps import TripSweeper
from nx_spatial.core.runtime.progress import Progress
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.core.types import Floats, Indices
from nx_spatial.engines.assignment.demand import TableDemand, Unrouted
from nx_spatial.engines.assignment.links import Arcs
from nx_spatial.engines.hierarchy.contraction import contract, customize
from nx_spatial.engines.hierarchy.tied_paths import TiedPaths
from nx_spatial.engines.routing.radius import ROUNDING

_TIE = 1 + 1e-13
#: In a sparser table each origin has its own destinations. Its trips may also be short, and plain
#: searches then stop early.
_FILLED_SHARE = 1 / 4


class _Sweep:
    def __init__(self, kernel: TripSweeper, start: Indices, end: Indices, sparse: bool) -> None:
        self._kernel, self._start, self._end, self._sparse = kernel, start, end, sparse
        self.longest = 0.0

    def towards(self, origins: Indices, lanes: Indices, nodes: Indices) -> Floats:
        if self._sparse:
            self._kernel.select(self._end[nodes])
        lengths = self._kernel.search(self._start[origins[0]], self._end[nodes])
        self.longest = _greatest_finite(lengths)
        return lengths


def _greatest_finite(lengths: Floats) -> float:
    return float(lengths.max(where=lengths < inf, initial=0))


def zone_flows(
    arcs: Arcs, demand: TableDemand, are_long: Callable[[], bool], *, directed: bool
) -> tuple[Floats, Unrouted, Indices]:
    """The flow on each arc, the trips that have no route, and the origins that are left to do.

    Unless the arcs are `directed`, only an arc and its reverse together mean anything.
    `are_long` is asked about the trips of a sparse table.
    """
    csr, origins, destinations = arcs.csr, demand.origins, demand.destinations
    nothing: tuple[Floats, Unrouted, Indices] = np.zeros(csr.arcs), [], origins
    sparse = len(demand) < _FILLED_SHARE * len(origins) * len(destinations)
    swept = len(demand) / len(origins) if sparse else len(destinations)
    if (
        len(origins) < tuning.trips_hierarchy_origins
        or swept > tuning.trips_hierarchy_zone_share * csr.n
        or not 0 < arcs.lengths.min(initial=inf) < inf
        or (sparse and not are_long())
        or (hierarchy := contract(csr)) is None
    ):
        return nothing
    lengths = customize(hierarchy, csr, directed=directed)
    # This guess at the longest trip is checked for each origin.
    longest = 2 * max(map(_greatest_finite, lengths))
    if arcs.lengths.min() <= 4 * (margin := ROUNDING * longest):
        return nothing
    tied = TiedPaths(hierarchy, csr, arcs.lengths, lengths, (_TIE, 0.0), margin)
    paths = tied.paths
    flows = [np.zeros(len(side)) for side in lengths]
    start, end = hierarchy.rank[arcs.start], hierarchy.rank[arcs.end]
    kernel = TripSweeper(hierarchy.upward, lengths, paths, flows, end[destinations], _TIE, margin)
    sweep, is_left = _Sweep(kernel, start, end, sparse), np.ones(len(origins), bool)
    unrouted: Unrouted = []
    with Progress("assigning trips", len(origins)) as progress:
        for i in range(len(origins)):
            trips, lost = demand.trips(sweep, origins[i : i + 1])
            if sweep.longest <= longest and kernel.load(end[trips.nodes], trips.amounts):
                is_left[i] = False
                unrouted += lost
            progress.advance(1)
    for counts in paths:
        counts[~np.isfinite(counts)] = 0  # No loaded trip uses these arcs.
    return tied.unpacked(flows), unrouted, origins[is_left]
