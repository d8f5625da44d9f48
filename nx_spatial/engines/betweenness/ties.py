"""Ties at the top: the greatest scores get networkx's rounding, so that `max` picks its item.

The fast methods add the same terms as networkx in another order. Where that leaves the greatest
score in doubt, the items that could hold it are summed again. Each source is searched as networkx
does it, on any thread, and lists its terms for those items; the lists are then added in the order
of the sources.
"""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from _nx_spatial.centrality.brandes import Rule
from _nx_spatial.structure.components import connected_labels
from nx_spatial.core.runtime.threads import run_in_chunks
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.core.types import Flags, Floats, Indices
from nx_spatial.engines.betweenness.dependencies import Demand, total_dependencies

_ROUNDING = 1e-9  # No order of summation changes a score by this share of the greatest.


def tied_at_the_top(scores: Floats, rounding: float) -> Flags | None:
    """The scores within `rounding` of the greatest, relatively, if there are several."""
    top = float(np.fmax.reduce(scores, initial=-math.inf))
    if top == 0 or not math.isfinite(top):
        return None
    tied = scores >= top - rounding * abs(top)
    return tied if np.count_nonzero(tied) > 1 else None


def contenders(demand: Demand, scores: Floats, sources: int) -> Flags | None:
    """The items whose order networkx's rounding decides, unless the demand is too large."""
    if not demand.settles_ties(sources):
        return None
    return tied_at_the_top(scores, _ROUNDING)


def settled_dependencies(
    demand: Demand, directed: bool, sources: Indices, factors: Floats | float = 1.0
) -> Floats:
    """`total_dependencies`, rounded as networkx does where ``totals * factors`` tie for the top.

    Each of the `sources`, which are in networkx's order and may repeat, sends one unit.
    """
    each_once = demand
    if len(sources) != np.count_nonzero(demand.sent):
        each_once = replace(demand, sent=np.sign(demand.sent))
    if len(sources) * (demand.csr.arcs + 1) <= tuning.betweenness_plain_work:
        return each_once.scalar_kernel().accumulate(sources)
    totals = total_dependencies(demand, directed)
    # Where ties are settled a total is below 2**31, so multiples of 2**-20 add up exactly.
    if demand.dyadic and all(demand.dyadic):
        return totals
    tied = contenders(demand, totals * factors, len(sources))
    if tied is not None:
        if not directed:
            sources = _connected_to(demand, sources, tied)
        totals[tied] = dependencies_in_order(each_once, sources, tied)
    return totals


def _connected_to(demand: Demand, sources: Indices, items: Flags) -> Indices:
    """The sources in the components that hold the items. No others add anything to them."""
    _, labels = connected_labels(demand.csr)
    nodes = items if demand.edge_of_arc is None else demand.csr.target[items[demand.edge_of_arc]]
    return sources[np.isin(labels.take(sources), labels[nodes])]


def dependencies_in_order(
    demand: Demand, sources: Indices, wanted: Flags, divisors: Floats | None = None
) -> Floats:
    """The totals of the `wanted` items, to the last bit as networkx adds them up."""
    most = int(np.count_nonzero(wanted))
    if demand.edge_of_arc is not None and demand.rule != Rule.EDGE_LOAD:
        most *= 2  # An edge of zero weight is used in both directions.
    steps = demand.csr.n + demand.csr.arcs + 1
    budget = tuning.betweenness_chunk_work // 2
    length = max(1, budget // steps, min(64, budget // max(1, most)))
    totals = np.zeros(demand.size)

    def new_worker() -> Callable[[Indices], tuple[Indices, Floats]]:
        kernel = demand.scalar_kernel(divisors)
        return lambda some: kernel.terms(some, wanted, most)

    run_in_chunks(
        sources,
        length,
        new_worker,
        lambda listed: np.add.at(totals, *listed),
        steps=2 * len(sources) * steps,
        label="settling ties",
    )
    return totals[wanted]
