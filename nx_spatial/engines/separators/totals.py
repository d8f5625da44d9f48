"""The totals of every node's distances, summed across separators."""

import numpy as np

from _nx_spatial.separators.region_sums import SeparatorTooLarge
from nx_spatial.core.types import Flags, Floats
from nx_spatial.engines.separators.choice import Probe
from nx_spatial.engines.separators.levels import Job, dissect

_PRECISION = 1e-10


def separator_totals(probe: Probe) -> tuple[Floats, Flags] | None:
    """A table as from `all_sources_totals`, without reciprocals, and the rows that are imprecise.

    Weights are rounded to the probe's unit, which a node notices only if all that it reaches is
    very near. The result is None if most would, or if the graph has no small separators.
    """
    weights = probe.rounded_weights()
    # A path's error is at most `_PRECISION` of its length, plus that of all the lightest arcs.
    errors = np.abs(weights - probe.weights)
    error = errors[errors > _PRECISION * probe.weights].sum()
    # By the triangle inequality, a node's mean distance is at least about this.
    typical = np.abs(probe.distances - np.median(probe.distances)).mean()
    if error > _PRECISION * typical or (dissection := dissect(probe, weights)) is None:
        return None
    table, masses = np.zeros((probe.csr.n, 4)), np.ones(probe.csr.n)
    try:
        Job(dissection, [masses, masses], totals=table).descend()
    except SeparatorTooLarge:
        return None
    table = table.take(dissection.hierarchy.rank, axis=0)
    reached, total = table[:, 0], table[:, 1]
    imprecise = error * reached > _PRECISION * total
    reached += 1  # A node reaches itself.
    return table, imprecise
