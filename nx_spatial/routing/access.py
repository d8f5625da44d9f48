"""Access to opportunities, and the nearest facilities."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from math import inf
from numbers import Real
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.bridge.results import by_key
from _nx_spatial.paths.nearest_sources import nearest_sources
from nx_spatial.core.arguments import whole_number
from nx_spatial.core.registry import publishes
from nx_spatial.core.runtime.memory import require_memory
from nx_spatial.core.runtime.progress import Progress
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.core.types import Floats, Indices
from nx_spatial.engines.routing.amounts import read_amounts
from nx_spatial.engines.routing.catchment_sums import catchment_sums
from nx_spatial.engines.routing.decay import Decay, decay_function
from nx_spatial.engines.routing.matrices import visit_pairs
from nx_spatial.engines.routing.network import read_network
from nx_spatial.engines.routing.places import Places, at_nodes
from nx_spatial.engines.routing.radius import checked_radius, limit_of, require_usable_unit
from nx_spatial.engines.routing.snapped import SnappedPoints, listed_places

_BYTES_PER_LABEL = 12


@publishes
def accessibility(
    G: nx.Graph,
    supply: Any,
    radius: float | Iterable[float],
    *,
    weight: Hashable,
    decay: Decay = None,
    demand: Any = None,
    origins: Iterable[Any] | None = None,
) -> dict[Any, Any]:
    """The supply, such as shops or jobs, that each origin can reach within a radius.

    Origin i scores the sum of ``S_j f(d_ij)`` over the places j within the radius, its own
    included. Distances run from the origin to the supply.

    Parameters
    ----------
    supply : values by node, DataFrame, snapped points, or (snapped points, amounts)
        Values by node, or the name of a node attribute; snapped points, which count 1 each; or
        those with their amounts, in order or by the points' index. A DataFrame of amounts gives
        a result for each column. A missing amount is 0.
    radius : float or list of floats
        In the unit of `weight`. A list costs one search.
    weight : str or None
        The edge attribute that holds lengths or times, as for `Router`. None counts edges.
    decay : float, "linear", "gaussian" or function, optional
        The factor f, by default 1. A rate b gives ``exp(-b d)``. With r the radius, "linear" is
        ``1 - d / r``, and "gaussian" is ``exp(-(d / r)**2 / 2)``, shifted and scaled to fall from 1
        to 0 at r. A function maps an array of distances to an array of factors.
    demand : as `supply`, but one column, optional
        Those who compete for the supply. Each ``S_j`` is first divided by the sum of
        ``P_k f(d_kj)`` within the radius: the two-step floating catchment area (Luo and Wang,
        2003). Supply that no demand reaches counts for nothing.
    origins : nodes or snapped points, optional
        By default all nodes. The result of `snap_points` is keyed by its index.

    Returns
    -------
    dict
        ``{origin: value}``. A DataFrame gives ``{column: that}``, and a list of radii
        ``{radius: either}``.

    Examples
    --------
    >>> G = nx.path_graph(4)
    >>> nx_spatial.accessibility(G, {0: 6, 3: 1}, 2, weight=None)
    {0: 6.0, 1: 7.0, 2: 7.0, 3: 1.0}
    >>> nx_spatial.accessibility(G, {0: 6}, 1, weight=None, demand={0: 1, 1: 2, 2: 9})
    {0: 2.0, 1: 2.0, 2: 0.0, 3: 0.0}
    """
    several = isinstance(radius, Iterable) and not isinstance(radius, str)
    given: list[Any] = list(radius) if several else [radius]  # type: ignore[arg-type]
    if not (radii := [checked_radius("radius", r) for r in given]):
        raise ValueError("radius must be a number, or a list of at least one")
    factors = [decay_function(decay, r) for r in radii]
    places = Places(read_network(G, weight))
    require_usable_unit(G, places.network, weight, max(radii))
    if origins is not None and not isinstance(origins, SnappedPoints):
        origins = listed_places("origins", origins)
    starts, keys = places.number("origins", origins), _keys(G, origins)
    offered = read_amounts(G, places, "supply", supply)
    wanted = None if demand is None else read_amounts(G, places, "demand", demand)
    if wanted is not None and wanted.columns is not None:
        raise TypeError("demand must be one column of the table")
    network = places.cut()

    def sums(sources: Indices, amounts: Floats, *, at_supply: bool) -> Floats:
        """For each radius and column, the amounts of one side summed at each place of the other."""
        shape = (*amounts.shape[:2], len(offered.numbers if at_supply else sources))
        require_memory(100 * np.prod(shape, dtype=float), "the accessibility of so many columns")
        totals = np.zeros(shape)
        sides = (offered.numbers, sources) if at_supply else (sources, offered.numbers)
        # Each column takes its own search from all places, which is quick if they lie close.
        dense = min(map(len, sides)) > tuning.access_catchment_share * shape[1] * network.csr.n
        if dense and isinstance(decay, Real | None) and (amounts == amounts[0]).all():
            csr = network.backward if at_supply else network.csr
            for i, values in enumerate(amounts[0]):
                totals[:, i] = catchment_sums(csr, *sides, values, radii, float(decay or 0))
            return totals

        def add(source: Indices, target: Indices, lengths: Floats) -> None:
            here, there = (target, source) if at_supply else (source, target)
            for r, factor, total, amount in zip(radii, factors, totals, amounts, strict=True):
                near = slice(None) if r == max(radii) else lengths <= limit_of(r)
                shares = factor(np.minimum(lengths[near], r))
                for column, values in zip(total, amount, strict=True):
                    np.add.at(column, here[near], shares * values.take(there[near]))

        ends = at_nodes(sources), at_nodes(offered.numbers)
        visit_pairs(network, *ends, limit_of(max(radii)), add, by_target=at_supply)
        return totals

    amounts = np.stack([offered.values] * len(radii))
    if wanted is not None:
        rivals = sums(wanted.numbers, np.stack([wanted.values] * len(radii)), at_supply=True)
        amounts = np.divide(amounts, rivals, out=np.zeros_like(amounts), where=rivals > 0)
    results: list[Any] = []
    for table in sums(starts, amounts, at_supply=False):
        found = [by_key(keys, row.tolist()) for row in table]
        names = offered.columns
        results.append(found[0] if names is None else dict(zip(names, found, strict=True)))
    labels = [r.item() if isinstance(r, np.generic) else r for r in given]
    return dict(zip(labels, results, strict=True)) if several else results[0]


def _keys(G: nx.Graph, origins: Any) -> list[Any]:
    if not isinstance(origins, SnappedPoints):
        return list(G if origins is None else origins)
    keys = list(origins.index)
    if len(set(keys)) < len(keys):
        raise ValueError(
            f"the index of origins has {Counter(keys).most_common(1)[0][0]!r} more than once, so "
            "it cannot key the result; snap points.reset_index()"
        )
    return keys


@dataclass(frozen=True, eq=False)
class NearestFacilities:
    """The result of `nearest_facilities`."""

    distance: Floats
    facility: Indices


@publishes
def nearest_facilities(
    G: nx.Graph,
    facilities: Iterable[Any],
    k: int = 1,
    *,
    weight: Hashable,
    cutoff: float = inf,
    origins: Iterable[Any] | None = None,
) -> NearestFacilities:
    """The k nearest facilities of each node, and the distances to them.

    It is one search from all facilities at once, however many there are.

    Parameters
    ----------
    facilities : nodes or snapped points
        Two at one place count as two. Of equally near ones, the earlier comes first.
    weight : str or None
        The edge attribute that holds lengths or times, as for `Router`. None counts edges.
    cutoff : float
        Facilities that are farther are left out.
    origins : nodes or snapped points, optional
        The rows of the result. By default they are all nodes, in the order of G.

    Returns
    -------
    NearestFacilities
        Its arrays ``distance`` and ``facility`` have k columns, nearest first. Distances run
        towards the facilities, and a facility is its position in `facilities`. Where there are
        fewer than k, rows end with ``inf`` and -1.

    Examples
    --------
    >>> nearest = nx_spatial.nearest_facilities(nx.path_graph(4), [3, 0], weight=None)
    >>> nearest.facility[:, 0].tolist(), nearest.distance[:, 0].tolist()
    ([1, 1, 0, 0], [0.0, 1.0, 1.0, 0.0])
    """
    k, cutoff = whole_number("k", k, 1), checked_radius("cutoff", cutoff)
    places = Places(read_network(G, weight))
    require_usable_unit(G, places.network, weight, cutoff)
    if not isinstance(facilities, SnappedPoints):
        facilities = listed_places("facilities", facilities)
    starts, rows = places.number("facilities", facilities), places.number("origins", origins)
    graph = places.cut().backward
    labels = max(1, min(k, len(starts)))
    require_memory(
        _BYTES_PER_LABEL * (graph.n * labels + len(rows) * (labels + k)),
        f"the {k:,} nearest facilities of {len(rows):,} places",
    )
    distance, facility = np.full((graph.n, labels), inf), np.full((graph.n, labels), -1, np.int32)
    with Progress("nearest facilities", distance.size) as progress:
        nearest_sources(graph, starts, limit_of(cutoff), distance, facility, progress.advance)
    padding = (0, 0), (0, k - labels)
    return NearestFacilities(
        np.pad(distance.take(rows, axis=0), padding, constant_values=inf),
        np.pad(facility.take(rows, axis=0), padding, constant_values=-1),
    )
