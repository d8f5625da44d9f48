"""The value of a maximum flow."""

from collections.abc import Callable, Hashable
from typing import Any

import networkx as nx
import numpy as np
from networkx.algorithms.flow import maxflow, preflow_push

from _nx_spatial.bridge.weights import box
from _nx_spatial.flow.push_relabel import ResidualNetwork
from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.core.graph.edge_table import EdgeTable
from nx_spatial.core.graph.weights import CAPACITY
from nx_spatial.core.registry import Declined, Limit, implements
from nx_spatial.core.types import Node

_OTHER_METHOD = Limit("a `flow_func` other than `preflow_push`, or options for it")
# The type of networkx's value then depends on the order of its pushes.
_MIXED = Limit("finite capacities of several types")
# networkx starts by filling the edges out of the source, and rounds at the scale of their sum.
_ROUNDING = Limit("capacities so large beside the flow that rounding would show")


@implements(declines=(*CAPACITY.declines("capacity"), _OTHER_METHOD, _MIXED, _ROUNDING))
def maximum_flow_value(
    flowG: nx.Graph,
    _s: Node,
    _t: Node,
    capacity: Hashable = "capacity",
    flow_func: Callable[..., nx.DiGraph] | None = None,
    **kwargs: Any,
) -> Any:
    if flow_func is None and kwargs:
        raise nx.NetworkXError(f"Options such as {next(iter(kwargs))!r} need a flow_func.")
    if kwargs or (maxflow.default_flow_func if flow_func is None else flow_func) != preflow_push:
        raise Declined(_OTHER_METHOD.reason)
    for node in _s, _t:
        if node not in flowG:
            raise nx.NetworkXError(f"node {node} not in graph")
    if _s == _t:
        raise nx.NetworkXError("The source and the sink must be different nodes.")
    if flowG.is_multigraph():
        raise nx.NetworkXError("Flows are not supported on a MultiGraph or MultiDiGraph.")

    graph = adjacency(flowG, row_order=True)
    source, sink = graph.numbers([_s, _t]).tolist()
    edges = EdgeTable(graph, loops=False)
    weights = edges.weights(capacity, CAPACITY)
    usable = weights.values > 0
    tails, heads, capacities = edges.tails[usable], edges.heads[usable], weights.values[usable]
    finite = capacities < np.inf
    kinds, bounded = weights.kinds[usable][finite], capacities[finite]
    if (kinds != kinds[:1]).any():
        raise Declined(_MIXED.reason)
    if bounded.max(initial=0) > 1e290:  # Their sum could overflow.
        raise Declined(_ROUNDING.reason)

    network = ResidualNetwork(len(graph.nodes), tails, heads, capacities, graph.directed)
    if not finite.all() and network.is_unbounded(source, sink):
        raise nx.NetworkXUnbounded("A path of infinite capacity makes the flow unbounded.")
    leaving = (tails == source) if graph.directed else (tails == source) | (heads == source)
    total = bounded.sum()
    supply = capacities[leaving].clip(max=3 * total).sum()  # networkx's stand-in for infinity
    value = network.send(source, sink, supply)
    if not value:
        return 0
    if supply > min(1e6 * value, 2**52) and (supply + total > 2**52 or (bounded % 1).any()):
        raise Declined(_ROUNDING.reason)
    return box(value, int(kinds[0]))
