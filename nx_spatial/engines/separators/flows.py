"""What the shortest paths between all pairs of nodes carry along each arc, across separators."""

from dataclasses import dataclass, replace

import numpy as np

from _nx_spatial.separators.region_sums import SeparatorTooLarge
from nx_spatial.core.types import Floats, Indices
from nx_spatial.engines.hierarchy.tied_paths import TiedPaths, Tolerance
from nx_spatial.engines.separators.choice import Probe
from nx_spatial.engines.separators.levels import Counting, Dissection, Job

_CANCELLATION = 1e-13


@dataclass(frozen=True, slots=True)
class Flows:
    """The sums over ordered pairs. Of an undirected edge, only both arcs together mean anything."""

    probe: Probe
    on_arcs: Floats
    #: The amount that starts or ends at each node.
    ends: Floats
    #: The most shortest paths between each node and another, if ties were to be reported.
    most_paths: Floats | None

    def on_edges(self, edge_of_arc: Indices, count: int) -> Floats:
        """What runs along each of `count` edges."""
        return np.bincount(edge_of_arc, self.on_arcs, count).astype(float, copy=False)

    def through_nodes(self) -> Floats:
        """What passes through each node. It is good to about 1e-13 of the node's `ends`."""
        csr = self.probe.csr
        around = np.bincount(csr.sources(), self.on_arcs, csr.n)
        around += np.bincount(csr.target, self.on_arcs, csr.n)
        through = (around - self.ends) / 2
        return np.where(through > _CANCELLATION * self.ends, through, 0)


def separator_flows(
    dissection: Dissection,
    sent: Floats,
    received: Floats,
    tolerance: Tolerance,
    *,
    report_ties: bool = False,
) -> Flows | None:
    """Node s sends ``sent[s] * received[t]`` to node t, shared equally by the shortest paths.

    The result is None if a separator is too large, or if a count of paths overflows.
    """
    probe, hierarchy = dissection.probe, dissection.hierarchy
    csr, upward = probe.csr, hierarchy.upward
    if not (probe.directed or np.array_equal(sent, received)):
        up = dissection.lengths[0]
        dissection = replace(dissection, lengths=[up, up.copy()])
    lengths, ways = dissection.lengths, len(dissection.lengths)

    tied = TiedPaths(hierarchy, csr, probe.rounded_weights(), lengths, tolerance)
    paths = tied.paths

    flows, cells = [np.zeros(upward.arcs) for _ in lengths], dissection.regions.matrix_cells
    ends, most_paths = np.zeros(csr.n), np.zeros(csr.n) if report_ties else None
    counting = Counting(tolerance, paths, flows, np.empty(cells), np.zeros(cells), ends, most_paths)
    job = Job(
        dissection, [sent.take(hierarchy.order), received.take(hierarchy.order)], None, counting
    )
    try:
        job.descend()
        job.ascend()
    except SeparatorTooLarge:
        return None
    del job, counting
    both_orders = 2 / ways
    on_arcs = tied.unpacked(flows) * both_orders
    if not (np.isfinite(on_arcs).all() and np.isfinite(ends).all()):
        return None
    if most_paths is not None:
        most_paths = most_paths.take(hierarchy.rank)
    return Flows(probe, on_arcs, ends.take(hierarchy.rank) * both_orders, most_paths)
