"""The flows that trips put on edges, and what the loss of each edge would cost them."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from math import inf
from typing import Any, TypeAlias

import networkx as nx

from nx_spatial.core.arguments import warn
from nx_spatial.core.registry import publishes
from nx_spatial.core.types import Node
from nx_spatial.engines.assignment.demand import Unrouted, read_demand
from nx_spatial.engines.assignment.links import Links
from nx_spatial.engines.assignment.loading import link_flows, link_losses
from nx_spatial.engines.routing.decay import Decay

ByPair: TypeAlias = dict[tuple[Node, Node | None], float]


class Flows(dict[Any, float]):
    """The result of `assign_flows`."""

    unrouted: ByPair


@dataclass(frozen=True)
class EdgeCriticality:
    """The result of `edge_criticality`."""

    added_cost: dict[Any, float] = field(repr=False)
    cut_off: dict[Any, float] = field(repr=False)
    unrouted: ByPair = field(repr=False)


@publishes
def assign_flows(
    G: nx.Graph,
    trips: Any = None,
    *,
    weight: Hashable,
    no_through: Iterable[Node] = (),
    origins: Any = None,
    destinations: Any = None,
    decay: Decay = None,
    radius: float = inf,
) -> Flows:
    """The flow on each edge when every trip takes a shortest route.

    An edge carries the sum of ``T_st sigma_st(e) / sigma_st``, so tied routes share a trip
    equally. This is all-or-nothing assignment: flow does not slow an edge down. Parallel edges are
    one step, whose flow the shortest of them share. An undirected edge counts both directions.

    Parameters
    ----------
    trips : mapping, Series, DataFrame or rows
        ``{(origin, destination): amount}``; rows or three columns of origin, destination and
        amount; or a DataFrame with a row for each origin and a column for each destination.
        Amounts for one pair add up. A trip from a node to itself uses no edge.
    weight : str or None
        The edge attribute that holds lengths or times. None counts edges.
    no_through : nodes
        Routes may begin or end at these, but not pass through, as with the centroids of zones.
    origins, destinations : values by node, or (points snapped to nodes, amounts)
        In place of `trips`, the amounts O and attractions D of Huff's rule:
        ``T_st = O_s D_t f(d_st) / sum_k D_k f(d_sk)``. The sum is over the destinations that s
        reaches within the radius, its own node included.
    decay : float, "linear", "gaussian" or function, optional
        The factor f of Huff's rule, as for `accessibility`. A rate b gives ``exp(-b d)``.
    radius : float
        The longest trip under Huff's rule, in the unit of `weight`.

    Returns
    -------
    dict
        ``{edge: flow}``, keyed as ``G.edges``. Its attribute ``unrouted`` is
        ``{(origin, destination): amount}`` for the trips that have no route, which a warning
        counts. Under Huff's rule, an origin with nowhere to go has the destination None.

    Examples
    --------
    >>> nx_spatial.assign_flows(nx.cycle_graph(4), {(0, 2): 10, (0, 1): 1}, weight=None)
    {(0, 1): 6.0, (0, 3): 5.0, (1, 2): 5.0, (2, 3): 5.0}
    >>> G = nx.path_graph(3)
    >>> nx_spatial.assign_flows(G, origins={1: 8}, destinations={0: 3, 2: 1}, weight=None)
    {(0, 1): 6.0, (1, 2): 2.0}
    """
    if trips is None and origins is None and destinations is None:
        raise TypeError("pass either trips, or both origins and destinations")
    links = Links(G, weight)
    demand = read_demand(G, links, trips, origins, destinations, decay, radius)
    flows, unrouted = link_flows(links, demand, links.indices("no_through", no_through))
    result = Flows(links.by_edge(flows))
    result.unrouted = _reported(links, unrouted)
    return result


@publishes
def edge_criticality(
    G: nx.Graph,
    *,
    weight: Hashable,
    trips: Any = None,
    no_through: Iterable[Node] = (),
    origins: Any = None,
    destinations: Any = None,
    decay: Decay = None,
    radius: float = inf,
) -> EdgeCriticality:
    """For each edge, the growth in total travel cost without it, and the trips that it cuts off.

    Trips keep their destinations, and take the shortest route that is left, however long. An edge
    that has an equally short alternative costs nothing. In a directed graph, closing both
    directions of a street costs the sum of the two edges' values.

    Parameters
    ----------
    weight : str or None
        The edge attribute that holds lengths or times. None counts edges.
    trips, no_through, origins, destinations, decay, radius
        As for `assign_flows`. By default there is one trip from each node to every other that it
        reaches, so a pair of an undirected graph counts twice.

    Returns
    -------
    EdgeCriticality
        ``added_cost`` is ``{edge: sum of amount times added length}`` over the trips that still
        have a route, and ``cut_off`` is ``{edge: amount}`` of those that have none left. Both are
        keyed as ``G.edges``. ``unrouted`` has the trips that had no route to begin with, as for
        `assign_flows`.

    Examples
    --------
    >>> G = nx.Graph([(0, 1), (0, 2), (1, 2), (2, 3)])
    >>> loss = nx_spatial.edge_criticality(G, weight=None, trips={(0, 3): 10})
    >>> loss.added_cost
    {(0, 1): 0.0, (0, 2): 10.0, (1, 2): 0.0, (2, 3): 0.0}
    >>> loss.cut_off
    {(0, 1): 0.0, (0, 2): 0.0, (1, 2): 0.0, (2, 3): 10.0}
    """
    links = Links(G, weight)
    demand = read_demand(G, links, trips, origins, destinations, decay, radius)
    added, cut, unrouted = link_losses(links, demand, links.indices("no_through", no_through))
    return EdgeCriticality(links.by_edge(added), links.by_edge(cut), _reported(links, unrouted))


def _reported(links: Links, unrouted: Unrouted) -> ByPair:
    """The trips that have no route, by their nodes, after a warning if there are any."""
    by_pair: ByPair = {}
    for origin, destination, amount in sorted(unrouted):
        pair = links.nodes[origin], None if destination is None else links.nodes[destination]
        by_pair[pair] = by_pair.get(pair, 0.0) + amount
    if by_pair:
        start, end = next(iter(by_pair))
        where = "any destination" if end is None else repr(end)
        warn(
            f"{sum(by_pair.values()):,.10g} trips have no route and are left out, such as those "
            f"from {start!r} to {where}; the result's attribute unrouted lists them"
        )
    return by_pair
