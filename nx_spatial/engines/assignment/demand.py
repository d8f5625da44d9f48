"""Who travels where: a table of trips, or Huff's rule. Both give the trips of a few origins."""

from collections.abc import Callable
from math import inf
from numbers import Real
from typing import Any, NamedTuple, Protocol, TypeAlias

import networkx as nx
import numpy as np

from nx_spatial.core.types import Floats, Indices
from nx_spatial.engines.assignment.links import Links
from nx_spatial.engines.assignment.trip_tables import read_trips
from nx_spatial.engines.routing.amounts import read_amounts
from nx_spatial.engines.routing.decay import Decay, decay_function
from nx_spatial.engines.routing.radius import checked_radius, limit_of

#: The amounts that have no route, by the indices of origin and destination. Huff's have none.
Unrouted: TypeAlias = list[tuple[int, int | None, float]]


class Trips(NamedTuple):
    """Trips that have a route between two different nodes. A lane is an origin of the batch."""

    lanes: Indices
    nodes: Indices
    amounts: Floats


class TripSearch(Protocol):
    """Searches for given trips from a batch of origins."""

    def towards(self, origins: Indices, lanes: Indices, nodes: Indices) -> Floats:
        """Search as far as some trips need, and return their lengths."""


class Search(TripSearch, Protocol):
    """Searches from a batch of origins."""

    def within(self, origins: Indices, limit: float) -> Indices:
        """Search, and return different nodes, among which are all within the limit of an origin."""

    def lengths(self, lanes: Indices, nodes: Indices) -> Floats:
        """The lengths of some trips. Those beyond the limit may be too great."""


class TableDemand:
    """Given trips. If fewer nodes receive than send, they run in `reverse`, for fewer searches."""

    def __init__(self, n: int, origins: Indices, destinations: Indices, amounts: Floats) -> None:
        kept = (amounts > 0) & (origins != destinations)
        ends = origins[kept], destinations[kept]
        counts = [np.bincount(end, minlength=n) for end in ends]
        self.reverse = bool(np.count_nonzero(counts[1]) < np.count_nonzero(counts[0]))
        self.origins = np.flatnonzero(counts[self.reverse]).astype(np.int32)
        self.destinations = np.flatnonzero(counts[not self.reverse])
        order = ends[self.reverse].argsort(kind="stable")
        self._nodes, self._amounts = ends[not self.reverse][order], amounts[kept][order]
        self._counts = counts[self.reverse]
        self._firsts = self._counts.cumsum() - self._counts

    def __len__(self) -> int:
        return len(self._nodes)

    def trips(self, search: TripSearch, origins: Indices) -> tuple[Trips, Unrouted]:
        """Search from some origins, and return their trips."""
        counts = self._counts[origins]
        lanes = np.arange(len(origins), dtype=np.int32).repeat(counts)
        rows = np.arange(len(lanes)) + (self._firsts[origins] - counts.cumsum() + counts)[lanes]
        nodes, amounts = self._nodes[rows], self._amounts[rows]
        lost = search.towards(origins, lanes, nodes) == inf
        ends = origins[lanes[lost]].tolist(), nodes[lost].tolist()
        unrouted = zip(
            ends[self.reverse], ends[not self.reverse], amounts[lost].tolist(), strict=True
        )
        return Trips(lanes[~lost], nodes[~lost], amounts[~lost]), list(unrouted)


class AllPairs:
    """One trip from every node to every other. Pairs without a route are no trips."""

    reverse = False

    def __init__(self, n: int) -> None:
        self.origins = np.arange(n, dtype=np.int32)

    def trips(self, search: Search, origins: Indices) -> tuple[Trips, Unrouted]:
        """Search from some origins, and return their trips."""
        lanes, nodes = _all_trips(origins, search.within(origins, inf))
        kept = (search.lengths(lanes, nodes) < inf) & (nodes != origins[lanes])
        return Trips(lanes[kept], nodes[kept], np.ones(np.count_nonzero(kept))), []


class HuffDemand:
    """Each origin shares its amount among the destinations, by their pull (Huff, 1963)."""

    reverse = False

    def __init__(self, sent: Floats, attraction: Floats, decay: Decay, radius: float) -> None:
        self.origins = np.flatnonzero(sent).astype(np.int32)
        self._sent, self._attraction, self._radius = sent, attraction, radius
        self._factors: Callable[[Floats], Any] = decay_function(decay, radius)
        self._is_exponential = isinstance(decay, Real)

    def trips(self, search: Search, origins: Indices) -> tuple[Trips, Unrouted]:
        """Search from some origins, and return their trips."""
        reached = search.within(origins, limit := limit_of(self._radius))
        lanes, nodes = _all_trips(origins, reached[self._attraction[reached] > 0])
        stays = nodes == origins[lanes]
        lengths = np.where(stays, 0.0, search.lengths(lanes, nodes))
        near = lengths <= limit
        if self._is_exponential:
            # Only differences matter, and from the nearest destination no factor underflows.
            table = lengths.reshape(len(origins), -1)
            table -= table.min(axis=1, keepdims=True, initial=limit)
        lanes, nodes, stays, lengths = lanes[near], nodes[near], stays[near], lengths[near]
        pull = self._attraction[nodes]
        if len(pull):
            pull *= self._factors(np.minimum(lengths, self._radius))
        totals = np.bincount(lanes, pull, len(origins))
        kept = (pull > 0) & ~stays
        lanes = lanes[kept]
        amounts = pull[kept] / totals[lanes] * self._sent[origins][lanes]
        lost: Unrouted = [(s, None, float(self._sent[s])) for s in origins[totals == 0].tolist()]
        return Trips(lanes, nodes[kept], amounts), lost


Demand: TypeAlias = TableDemand | AllPairs | HuffDemand


def _all_trips(origins: Indices, nodes: Indices) -> tuple[Indices, Indices]:
    return np.arange(len(origins), dtype=np.int32).repeat(len(nodes)), np.tile(nodes, len(origins))


def read_demand(
    G: nx.Graph,
    links: Links,
    trips: Any,
    origins: Any,
    destinations: Any,
    decay: Decay,
    radius: Any,
) -> Demand:
    """The demand that the arguments of `assign_flows` describe; with none of them, all pairs."""
    n, radius = len(links.nodes), checked_radius("radius", radius)
    if origins is None and destinations is None:
        if decay is not None or radius < inf:
            raise TypeError("decay and radius belong to Huff's rule; pass origins and destinations")
        return AllPairs(n) if trips is None else TableDemand(n, *read_trips(G, links, trips))
    if trips is not None or origins is None or destinations is None:
        raise TypeError("pass either trips, or both origins and destinations")

    def by_node(name: str, given: Any) -> Floats:
        amounts = read_amounts(G, links.places, name, given)
        if amounts.columns is not None:
            raise TypeError(f"{name} must be one column of the table")
        nodes = links.at_nodes(name, amounts.numbers)
        return np.bincount(nodes, amounts.values[0], n).astype(float)

    return HuffDemand(
        by_node("origins", origins), by_node("destinations", destinations), decay, radius
    )
