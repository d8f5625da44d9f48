"""A maximum flow between two nodes, and the choice of its method.

With whole capacities the value is unique, and comes from the fastest method. All else shows the
steps that were taken: the flow, the order in the set of a cut's nodes, and the last bit of a float,
which decides whether a demand for that value can be met. There the kernels take the steps of
`preflow_push` or `edmonds_karp`. Only on a large graph does a float value give up its last bits.
"""

from collections.abc import Hashable
from math import inf
from typing import Any

import networkx as nx
from networkx.algorithms.flow import edmonds_karp, maxflow, preflow_push

from _nx_spatial.flow.edmonds_karp import Augmenter
from _nx_spatial.flow.highest_label import preflow_value
from _nx_spatial.flow.push_relabel import remaining_flow
from nx_spatial.core.graph.adjacency import TWO_ORDERS
from nx_spatial.core.graph.weights import CAPACITY
from nx_spatial.core.registry import Declined, Limit
from nx_spatial.core.runtime.collector import collector_paused
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.core.types import Node
from nx_spatial.engines.flow.networks import (
    EXACT_BELOW,
    FLOW_FUNCS,
    HUGE,
    UNBOUNDED,
    FlowFunc,
    is_exact,
    require_nodes,
    residual_network,
    rounds_as_doubles,
)

OTHER_STEPS = Limit("a `flow_func` other than `preflow_push` and `edmonds_karp`")
OTHER_VALUE = Limit(
    "a `flow_func` of your own; one other than `preflow_push` and `edmonds_karp`, unless the "
    "capacities are whole and of one type, and the flow is bounded"
)
_OPTIONS = Limit("options other than `global_relabel_freq`, and `cutoff` for `edmonds_karp`")
MAX_FLOW_LIMITS = (
    *CAPACITY.declines("capacity"),
    Limit(TWO_ORDERS.reason, "flowG", TWO_ORDERS.applies),
    HUGE,
    _OPTIONS,
)


class MaxFlow:
    """The checked arguments of a call, and their residual network. It is solved once."""

    def __init__(
        self,
        G: nx.Graph,
        s: Node,
        t: Node,
        capacity: Hashable,
        flow_func: FlowFunc,
        options: dict[str, Any],
        *,
        value_only: bool = False,
    ) -> None:
        if flow_func is None and options:
            raise nx.NetworkXError(f"Options such as {next(iter(options))!r} need a flow_func.")
        self.method = maxflow.default_flow_func if flow_func is None else flow_func
        if self.method not in (FLOW_FUNCS if value_only else (preflow_push, edmonds_karp)):
            raise Declined((OTHER_VALUE if value_only else OTHER_STEPS).reason)
        self.cutoff, self.frequency = inf, 1.0
        for name, value in options.items():
            if value is not None and not (type(value) in (int, float) and 0 <= value < EXACT_BELOW):
                raise Declined(_OPTIONS.reason)
            if name == "cutoff" and self.method is edmonds_karp:
                self.cutoff = inf if value is None else value
            elif name == "global_relabel_freq" and self.method is preflow_push:
                self.frequency = value or 0
            else:
                raise Declined(_OPTIONS.reason)
        require_nodes(G, s, t)
        if s == t:
            raise nx.NetworkXError("The source and the sink must be different nodes.")
        self.graph, self.network = residual_network(G, capacity)
        self.source, self.sink = self.graph.numbers([s, t]).tolist()

    def _overflows(self) -> bool:
        """Whether a node's excess in `preflow_push` could be too large for exact doubles."""
        return (
            self.method is preflow_push
            and not self.network.bounded
            and self.network.greatest_inflow(self.source, self.sink) > 4 * EXACT_BELOW
        )

    def follow(self, *, complete: bool = False) -> Any:
        """Take the method's steps, and return the value. Unless `complete`, a preflow will do."""
        network, source, sink = self.network, self.source, self.sink
        if self.method is edmonds_karp:
            value = Augmenter(network).send(source, sink, self.cutoff, inf)
        elif self.method is not preflow_push:
            raise Declined(OTHER_VALUE.reason)
        elif network.supply(source, sink) == inf:
            value = None
        elif not rounds_as_doubles(network) and self._overflows():
            raise Declined(HUGE.reason)
        else:
            period = (network.n + network.size) / self.frequency if self.frequency else inf
            with collector_paused():
                value = preflow_value(network, self.graph.nodes, source, sink, period, complete)
        if value is None:
            raise nx.NetworkXUnbounded(UNBOUNDED)
        return value

    def value(self, *, every_bit: bool = False) -> Any:
        """The value of a maximum flow. With `every_bit`, a float is networkx's at any size."""
        network, source, sink = self.network, self.source, self.sink
        floats = rounds_as_doubles(network)
        exact = is_exact(network) and not (floats and self._overflows())
        close = (
            floats
            and not every_bit
            and network.n > tuning.flow_value_every_bit_nodes
            and self.method in (preflow_push, edmonds_karp)
        )
        supply = network.supply(source, sink)
        if not (exact or close) or supply == inf or self.cutoff < inf:
            return self.follow()
        # A few paths often fill the edges of the source or the sink, and visit little of the graph.
        paths, budget = Augmenter(network), tuning.flow_augmenting_share * network.size
        value = sent = paths.send(source, sink, inf, budget)
        while sent and not paths.finished and supply - value <= 8 * sent:  # The end is near.
            sent = paths.send(source, sink, inf, budget)
            value += sent
        if not paths.finished:
            value += remaining_flow(network, source, sink)
        # Push-relabel rounds at the scale of the supply, which shows in a far smaller value.
        if exact or supply <= 1e4 * value:
            return value
        network.clear()
        return self.follow()
