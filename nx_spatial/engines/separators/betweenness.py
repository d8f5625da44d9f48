"""Betweenness across separators, under networkx's rule for ties or under that of the catchments."""

from typing import NamedTuple

import numpy as np

from _nx_spatial.graph.csr import Csr
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.core.types import Flags, Floats
from nx_spatial.engines.hierarchy.tied_paths import Tolerance
from nx_spatial.engines.separators.choice import Probe, probe_graph
from nx_spatial.engines.separators.flows import Flows, separator_flows
from nx_spatial.engines.separators.levels import dissect

_EXACT: Tolerance = (1.0, 0.0)
_SHORT_ARCS = 512
_ROUNDED_ARCS = 8  # The margin of a tie covers the rounding of this many lengths.
_HEAVIEST_ENDS = 10
_HEAVIEST_SOURCE = 100  # Against all other sources together.
_SOURCES_PER_DOUBLING = 6
_SOURCES_FOR_DECIMALS = 5


class NetworkxFlows(NamedTuple):
    """The flows from all sources but those `left_out`, and whether no amount was rounded."""

    flows: Flows
    left_out: Flags | None
    dyadic: bool


def networkx_flows(
    csr: Csr, directed: bool, sent: Floats, received: Floats, settles_ties: bool
) -> NetworkxFlows | None:
    """The flows along the very paths that networkx takes, or None if searches are to find them.

    Where sums of lengths are exact, ties are shared. Otherwise rounding decides near ties in
    networkx, so each source that meets one is left out, to be searched as networkx does it. With
    `settles_ties`, the caller has much more to do unless it knows that no amount was rounded.
    """
    sources = int(np.count_nonzero(sent))
    probe = _probe(csr, directed, sources)
    if probe is None or min(sent.min(), received.min()) < 0:
        return None
    if sources > 1 and sent.max() > _HEAVIEST_SOURCE * (sent.sum() - sent.max()):
        return None  # What passes through that node would be lost beside what starts there.
    weights, has_ties = probe.rounded_weights(), probe.paths.max() > 1
    exact = np.array_equal(weights, probe.weights)
    tolerance = _EXACT if exact else _rounding_tolerance(probe)
    if has_ties and (not exact or (settles_ties and _are_powers_of_two(probe.paths))):
        return None
    few = sources < _SOURCES_FOR_DECIMALS * tuning.separators_betweenness_from
    if not exact and few and _are_short_decimals(probe.weights):
        return None  # Some routes are likely to tie, and a second pass would not pay.
    if weights.min() <= tolerance[1] or (dissection := dissect(probe, weights)) is None:
        return None
    del weights
    watches = not exact or (settles_ties and not has_ties)
    flows = separator_flows(dissection, sent, received, tolerance, report_ties=watches)
    if flows is None:
        return None
    if flows.most_paths is None:
        return NetworkxFlows(flows, None, False)
    if exact or not (tied := flows.most_paths > 1).any():
        return NetworkxFlows(flows, None, bool(flows.most_paths.max() <= 2))
    if np.count_nonzero(sent[tied]) > tuning.separators_tied_share * sources:
        return None
    flows = separator_flows(dissection, sent * ~tied, received, tolerance)
    return None if flows is None else NetworkxFlows(flows, tied, True)


def near_tie_flows(csr: Csr, directed: bool, masses: Floats, share: float) -> Flows | None:
    """The flows where lengths within this `share` of each other tie, or None as above."""
    if (probe := _probe(csr, directed, csr.n)) is None:
        return None
    tolerance = 1 + share, _ROUNDED_ARCS * probe.unit
    if probe.weights.min() <= 2 * (share * probe.longest + tolerance[1]):
        return None  # A route could tie with itself plus a detour.
    dissection = dissect(probe, probe.rounded_weights())
    return None if dissection is None else separator_flows(dissection, masses, masses, tolerance)


def keeps_precision(flows: Flows, through_nodes: Floats) -> bool:
    """Whether the amounts that end at the nodes leave the digits of those that pass through."""
    return bool(flows.ends.max() <= _HEAVIEST_ENDS * through_nodes.max())


def _probe(csr: Csr, directed: bool, sources: int) -> Probe | None:
    """Ties keep columns in play, so a graph with many must be larger, and a lattice never pays."""
    sources_from = tuning.separators_betweenness_from
    if (probe := probe_graph(csr, directed, sources, sources_from)) is None:
        return None
    doublings = np.log2(probe.paths).mean() / probe.size**0.5
    pays = sources >= sources_from * (1 + _SOURCES_PER_DOUBLING * doublings)
    return probe if pays and doublings <= tuning.separators_tie_doublings else None


def _are_powers_of_two(counts: Floats) -> bool:
    return bool((np.frexp(counts)[0] == 0.5).all())


def _are_short_decimals(lengths: Floats) -> bool:
    return bool(np.allclose(lengths, lengths.round(5), rtol=1e-12, atol=0))


def _rounding_tolerance(probe: Probe) -> Tolerance:
    """A tolerance beyond which the shorter of two routes is also shorter in networkx's sums.

    Each arc of a route adds an error of at most half a unit here, and as much in networkx. A route
    has at most all of the shortest arcs, and as many of the others as fit in its length.
    """
    short = min(_SHORT_ARCS, probe.csr.arcs - 1)
    others = max(float(np.partition(probe.weights, short)[short]), probe.unit)
    return 1 + 2 * probe.unit / others + 2**-50, 2 * (short + 2) * probe.unit
