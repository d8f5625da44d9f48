"""Puts trips on their shortest routes, or finds what they lose without each link."""

from collections.abc import Callable
from functools import cache
from math import inf
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.centrality.trip_loading import BATCH, TripLoader
from _nx_spatial.graph.locality import ball_order
from _nx_spatial.paths.nearest_sources import nearest_sources
from _nx_spatial.paths.replacement_paths import ReplacementPaths
from _nx_spatial.structure.components import weak_labels
from nx_spatial.core.graph.arcs import from_sorted_arcs, only_arcs
from nx_spatial.core.runtime.threads import run_in_chunks
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.core.types import Floats, Indices
from nx_spatial.engines.assignment.demand import Demand, TableDemand, Trips, Unrouted
from nx_spatial.engines.assignment.links import Arcs, Links
from nx_spatial.engines.assignment.zones import zone_flows
from nx_spatial.engines.catchments.routes import Routes, without_free_cycles
from nx_spatial.engines.routing.radius import ROUNDING, limit_of

#: An arc of less than this share of the median length might lie on a cycle of tied routes.
_NEGLIGIBLE = 1e-7
#: Cutoffs start at so many median arcs, and double while a search reaches a small share of all.
_FIRST_CUTOFF, _LOCAL_SHARE = 8, 1 / 32
_NANOSECONDS_PER_ARC = 10
_SAMPLED_ORIGINS = 8


class _States:
    """The arcs, with cycles of no length unrolled, so that the tied routes can be counted."""

    def __init__(self, links: Links, arcs: Arcs) -> None:
        positive = arcs.lengths[arcs.lengths > 0]
        self.typical = float(np.quantile(positive, 0.5, method="lower")) if len(positive) else 1.0
        free = arcs.lengths <= (negligible := _NEGLIGIBLE * self.typical)
        self.arcs = arcs
        self.routes = routes = without_free_cycles(
            Routes.along(arcs.csr), negligible, lambda vertex: links.nodes[arcs.node_of[vertex]]
        )
        # What cycles are left have an arc that is not free after each run of free ones.
        self.lightest = float(arcs.lengths[~free].min(initial=self.typical))
        if free.any():
            self.lightest /= int(np.bincount(weak_labels(only_arcs(arcs.csr, free))[1]).max())
        self.node_of = arcs.node_of[routes.node_of]
        ends = np.flatnonzero(arcs.end[self.node_of] == routes.node_of)
        ends = ends[self.node_of[ends].argsort(kind="stable")]
        self.arrivals = from_sorted_arcs(len(links.nodes), self.node_of[ends], ends, None)


class _FlowSearch:
    def __init__(self, states: _States) -> None:
        self._states = states
        self.reached = 0  # The states that the last search `towards` some trips reached.
        self._kernel = TripLoader(states.routes.csr, states.arrivals, states.lightest, ROUNDING)

    def within(self, origins: Indices, limit: float) -> Indices:
        states = self._states
        nodes = states.node_of[self._kernel.search(states.arcs.start[origins], limit_of(limit))]
        return np.unique(nodes) if len(states.node_of) > states.arrivals.n else nodes

    def lengths(self, lanes: Indices, nodes: Indices) -> Floats:
        return self._kernel.lengths(lanes, nodes)

    def towards(self, origins: Indices, lanes: Indices, nodes: Indices) -> Floats:
        starts, few = self._states.arcs.start[origins], _LOCAL_SHARE * len(self._states.node_of)
        cutoff, before = (
            _FIRST_CUTOFF * self._states.typical if len(nodes) < few * BATCH else inf,
            0,
        )
        while True:
            self.reached = count = len(self._kernel.search(starts, cutoff))
            lengths = self.lengths(lanes, nodes)
            if limit_of(float(lengths.max())) <= cutoff:
                return lengths
            cutoff, before = 2 * cutoff if before < count < few else inf, count

    def load(self, trips: Trips) -> tuple[Indices, Floats]:
        if (found := self._kernel.load(*trips)) is None:
            raise nx.NetworkXError(
                "some routes are so long that the shortest edges are lost in rounding; to close an "
                "edge, remove it rather than give it a huge length"
            )
        return found


class _LossSearch:
    """It takes one origin at a time, and searches the whole graph, since detours may go far."""

    def __init__(self, arcs: Arcs, kernel: ReplacementPaths) -> None:
        self._arcs, self._kernel, self._distance = arcs, kernel, np.empty(0)

    def within(self, origins: Indices, limit: float) -> Indices:
        self._distance = self._kernel.search(self._arcs.start[origins[0]])[self._arcs.end]
        self._distance[origins] = 0
        return np.flatnonzero(self._distance <= limit).astype(np.int32)

    def lengths(self, lanes: Indices, nodes: Indices) -> Floats:
        return self._distance[nodes]

    def towards(self, origins: Indices, lanes: Indices, nodes: Indices) -> Floats:
        self.within(origins, 0)
        return self.lengths(lanes, nodes)

    def load(self, trips: Trips) -> tuple[Indices, Floats]:
        return self._kernel.losses(self._arcs.end[trips.nodes], trips.amounts)


def link_flows(links: Links, demand: Demand, no_through: Indices) -> tuple[Floats, Unrouted]:
    """The flow on each link, and the trips that have no route."""
    arcs = Arcs(links, no_through, reverse=demand.reverse)
    flows, origins = np.zeros(arcs.csr.arcs), demand.origins
    unrouted: Unrouted = []
    new_states = cache(lambda: _States(links, arcs))
    if isinstance(demand, TableDemand):
        directed = links.directed or len(no_through) > 0
        flows, unrouted, origins = zone_flows(
            arcs, demand, lambda: _are_long(new_states(), demand), directed=directed
        )
    if len(origins):
        states = new_states()
        totals = np.zeros((1, states.routes.csr.arcs))
        origins = _in_neighborhoods(arcs, origins)
        unrouted += _run(
            demand, origins, BATCH, lambda: _FlowSearch(states), totals, "assigning trips"
        )
        flows += np.bincount(states.routes.arc_of, totals[0], len(flows))
    if not np.isfinite(flows).all():
        raise OverflowError(
            "a flow, or the number of tied routes of a trip, is too large for a float"
        )
    return np.bincount(arcs.link_of, flows, len(links.lengths)), unrouted


def _are_long(states: _States, demand: TableDemand) -> bool:
    """Whether plain searches for the trips reach far, as a few origins show."""
    search, sample = (
        _FlowSearch(states),
        demand.origins[:: -(-len(demand.origins) // _SAMPLED_ORIGINS)],
    )
    left = len(sample) * tuning.trips_hierarchy_reach
    for origin in sample[:, None]:
        demand.trips(search, origin.copy())
        if (left := left - search.reached) <= 0:
            return True
    return False


def link_losses(
    links: Links, demand: Demand, no_through: Indices
) -> tuple[Floats, Floats, Unrouted]:
    """Each link's added cost and trips cut off, without its shortest edge; and the unrouted."""
    arcs = Arcs(links, no_through, reverse=demand.reverse)
    backward, spares = arcs.csr.transposed(), links.spares[arcs.link_of]

    def new_search() -> _LossSearch:
        return _LossSearch(arcs, ReplacementPaths(arcs.csr, backward, spares, ROUNDING))

    totals = np.zeros((2, arcs.csr.arcs))
    unrouted = _run(demand, demand.origins, 1, new_search, totals, "rerouting trips")
    added, cut = (np.bincount(arcs.link_of, row, len(links.lengths)) for row in totals)
    return added, cut, unrouted


def _run(
    demand: Demand,
    origins: Indices,
    batch_size: int,
    new_search: Callable[[], _FlowSearch | _LossSearch],
    totals: Floats,
    label: str,
) -> Unrouted:
    """Add what each batch of origins puts on the arcs to the rows of `totals`."""
    unrouted: Unrouted = []

    def new_worker() -> Callable[[Indices], Any]:
        search = new_search()

        def work(batch: Indices) -> tuple[Indices, Floats, Unrouted]:
            trips, lost = demand.trips(search, batch)
            return *search.load(trips), lost

        return work

    def merge(part: tuple[Indices, Floats, Unrouted]) -> None:
        for total, values in zip(totals, part[1], strict=True):
            np.add.at(total, part[0], values)
        unrouted.extend(part[2])

    steps = _NANOSECONDS_PER_ARC * totals.size * len(origins)
    run_in_chunks(origins, batch_size, new_worker, merge, steps=steps, label=label)
    return unrouted


def _in_neighborhoods(arcs: Arcs, origins: Indices) -> Indices:
    """The origins in an order whose batches lie close together: balls of their Voronoi cells."""
    graph, count = arcs.neighbors, len(origins)
    if count <= BATCH:
        return origins
    hops, cell = np.full((graph.n, 1), inf), np.full((graph.n, 1), -1, np.int32)
    nearest_sources(graph.with_weight(np.ones(graph.arcs)), origins, graph.n, hops, cell)
    here, there = cell[graph.sources(), 0].astype(np.int64), cell[graph.target, 0]
    tails, heads = np.divmod(np.unique((here * count + there)[here != there]), count)
    return origins[ball_order(from_sorted_arcs(count, tails, heads, None), BATCH)]
