"""Maximum flows and minimum cuts between two nodes."""

from collections.abc import Hashable
from typing import Any

import networkx as nx

from nx_spatial.core.registry import implements
from nx_spatial.core.runtime.collector import collector_paused
from nx_spatial.core.types import Node
from nx_spatial.engines.flow.max_flow import (
    MAX_FLOW_LIMITS,
    OTHER_STEPS,
    OTHER_VALUE,
    MaxFlow,
)
from nx_spatial.engines.flow.networks import FlowFunc, sink_set


@implements(declines=(*MAX_FLOW_LIMITS, OTHER_VALUE))
def maximum_flow_value(
    flowG: nx.Graph,
    _s: Node,
    _t: Node,
    capacity: Hashable = "capacity",
    flow_func: FlowFunc = None,
    **kwargs: Any,
) -> Any:
    return MaxFlow(flowG, _s, _t, capacity, flow_func, kwargs, value_only=True).value()


@implements(declines=(*MAX_FLOW_LIMITS, OTHER_VALUE))
def minimum_cut_value(
    flowG: nx.Graph,
    _s: Node,
    _t: Node,
    capacity: Hashable = "capacity",
    flow_func: FlowFunc = None,
    **kwargs: Any,
) -> Any:
    return MaxFlow(flowG, _s, _t, capacity, flow_func, kwargs, value_only=True).value()


@implements(declines=(*MAX_FLOW_LIMITS, OTHER_STEPS))
def maximum_flow(
    flowG: nx.Graph,
    _s: Node,
    _t: Node,
    capacity: Hashable = "capacity",
    flow_func: FlowFunc = None,
    **kwargs: Any,
) -> tuple[Any, dict[Node, dict[Node, Any]]]:
    problem = MaxFlow(flowG, _s, _t, capacity, flow_func, kwargs)
    value, graph = problem.follow(complete=True), problem.graph
    with collector_paused():
        rows = [dict.fromkeys(row, 0) for row in graph.topology.rows]
        problem.network.write_flows(graph.nodes, rows)
        return value, graph.by_node(rows)


@implements(declines=(*MAX_FLOW_LIMITS, OTHER_STEPS))
def minimum_cut(
    flowG: nx.Graph,
    _s: Node,
    _t: Node,
    capacity: Hashable = "capacity",
    flow_func: FlowFunc = None,
    **kwargs: Any,
) -> tuple[Any, tuple[set[Node], set[Node]]]:
    problem = MaxFlow(flowG, _s, _t, capacity, flow_func, kwargs)
    value, graph = problem.follow(), problem.graph
    sink_side = sink_set(graph, problem.network, problem.sink, _t)
    return value, (set(graph.nodes) - sink_side, sink_side)
