"""Minimum-cost flows."""

from collections.abc import Hashable
from typing import Any

import networkx as nx

from nx_spatial.core.registry import MERGED_DIRECTIONS, implements
from nx_spatial.core.types import Node
from nx_spatial.engines.flow.max_flow import MaxFlow
from nx_spatial.engines.flow.min_cost import MIN_COST_LIMITS, MinCostFlow


def _solved(G: nx.Graph, demand: Hashable, capacity: Hashable, weight: Hashable) -> MinCostFlow:
    if not G.is_directed():
        raise nx.NetworkXNotImplemented("not implemented for undirected type")
    return MinCostFlow(G, demand, capacity, weight)


@implements(declines=MIN_COST_LIMITS)
def network_simplex(
    G: nx.Graph,
    demand: Hashable = "demand",
    capacity: Hashable = "capacity",
    weight: Hashable = "weight",
) -> tuple[Any, dict[Node, dict[Node, Any]]]:
    flow = _solved(G, demand, capacity, weight)
    return flow.cost(), flow.by_edge()


@implements(declines=MIN_COST_LIMITS)
def min_cost_flow(
    G: nx.Graph,
    demand: Hashable = "demand",
    capacity: Hashable = "capacity",
    weight: Hashable = "weight",
) -> dict[Node, dict[Node, Any]]:
    return _solved(G, demand, capacity, weight).by_edge()


@implements(declines=MIN_COST_LIMITS)
def min_cost_flow_cost(
    G: nx.Graph,
    demand: Hashable = "demand",
    capacity: Hashable = "capacity",
    weight: Hashable = "weight",
) -> Any:
    return _solved(G, demand, capacity, weight).cost()


@implements(declines=(*MIN_COST_LIMITS, MERGED_DIRECTIONS))
def max_flow_min_cost(
    G: nx.Graph, s: Node, t: Node, capacity: Hashable = "capacity", weight: Hashable = "weight"
) -> dict[Node, dict[Node, Any]]:
    value = MaxFlow(G, s, t, capacity, None, {}, value_only=True).value(every_bit=True)
    return MinCostFlow(G, "demand", capacity, weight, {s: -value, t: value}).by_edge()
