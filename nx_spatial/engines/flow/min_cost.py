"""A minimum-cost flow problem: its checks, its solution by the network simplex method, its result.

Sums that decide something, and the cost, are Python's own sums of the graph's own numbers.
"""

from collections.abc import Hashable, Mapping
from itertools import compress
from math import frexp, inf, ldexp
from operator import mul
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.bridge.batch_weights import Weights
from _nx_spatial.bridge.edges import column
from _nx_spatial.flow.network_simplex import NetworkSimplex
from nx_spatial.core.graph.adjacency import TWO_ORDERS, adjacency
from nx_spatial.core.graph.edge_table import EdgeTable
from nx_spatial.core.graph.weights import CAPACITY, WeightPolicy
from nx_spatial.core.registry import Declined, Limit
from nx_spatial.core.runtime.collector import collector_paused
from nx_spatial.core.types import Floats, Node
from nx_spatial.engines.flow.networks import EXACT_BELOW, HUGE

#: A node's demand, or the cost of a unit of flow on an edge.
_AMOUNT = WeightPolicy(default=0)

MIN_COST_LIMITS = (*_AMOUNT.declines(), Limit("unusual demands"), TWO_ORDERS, HUGE)


class MinCostFlow:
    """The cheapest flow that meets the demands. An undirected edge is one in each direction.

    `demands` replaces the attribute `demand` of some nodes.
    """

    def __init__(
        self,
        G: nx.Graph,
        demand: Hashable,
        capacity: Hashable,
        weight: Hashable,
        demands: Mapping[Node, Any] | None = None,
    ) -> None:
        if not len(G):
            raise nx.NetworkXError("The graph has no nodes.")
        self.graph = graph = adjacency(G)
        self.edges = edges = EdgeTable(graph, both_ways=True)
        records = [data for _, data in G.nodes(data=True)]
        if len(records) != len(graph.nodes):
            raise RuntimeError("the graph changed while it was being read")
        if demands:
            for v, amount in zip(graph.numbers(demands).tolist(), demands.values(), strict=True):
                records[v] = {demand: amount}
        self._demands = Weights(_AMOUNT.reader(demand, False), records)
        self._capacities = edges.weights(capacity, CAPACITY)
        self._costs = edges.weights(weight, _AMOUNT)
        self._loops = edges.tails == edges.heads
        self._open = ~self._loops & (self._capacities.values != 0)

        needs, chosen = column(records, demand, 0), self._open.tolist()
        limits, prices = edges.attribute(capacity, inf), edges.attribute(weight, 0)
        self._check(sum(needs))
        self._prices = list(compress(prices, chosen))
        finite = (self._open & (self._capacities.values < inf)).tolist()
        sums = sum(compress(limits, finite)), sum(map(abs, self._prices)), sum(map(abs, needs))
        self._flows = self._solve(3 * max(sums) or 1)
        # A loop that pays is filled, whatever the rest of the flow is.
        paying = np.flatnonzero(self._loops & (self._costs.values < 0)).tolist()
        self._filled = {e: limits[e] for e in paying}
        if inf in self._filled.values():
            raise nx.NetworkXUnbounded("A loop is a negative cycle with infinite capacity.")
        self.cost = sum(map(mul, self._prices, self._flows))
        for e in paying:
            self.cost += prices[e] * limits[e]

    def _edge(self, marked: Any) -> tuple[Any, ...]:
        """The first of the marked edges."""
        return next(compress(self.edges.labels(), marked))

    def _check(self, total_demand: Any) -> None:
        demands, costs, capacities = self._demands, self._costs, self._capacities
        if max(demands.largest, -demands.smallest) == inf:
            node = self.graph.nodes[np.isinf(demands.values).argmax()]
            raise nx.NetworkXError(f"node {node!r} has infinite demand")
        if max(costs.largest, -costs.smallest) == inf:
            infinite = np.isinf(costs.values) & (self._open | self._loops)
            if infinite.any():
                raise nx.NetworkXError(f"edge {self._edge(infinite)!r} has infinite weight")
        if total_demand != 0:
            raise nx.NetworkXUnfeasible(f"The total node demand is not zero but {total_demand}.")
        if capacities.smallest < 0:
            edge = self._edge(capacities.values < 0)
            raise nx.NetworkXUnfeasible(f"edge {edge!r} has negative capacity")

    def _solve(self, large: Any) -> list[Any]:
        """The flows on the open edges. `large` is the cost and capacity of an artificial edge."""
        if large > EXACT_BELOW / 2:
            raise Declined(HUGE.reason)
        costs = self._costs.values[self._open]
        numbers = np.concatenate([costs, self._capacities.values, self._demands.values])
        simplex, flows = self._start(large)
        solved = simplex.solve(costs, large, bool((numbers == np.floor(numbers)).all()))
        if not solved and not simplex.unbounded:
            # networkx would never end, or lose flow. With costs on a grid, their sums are exact.
            _, exponent = frexp(3 * np.abs(costs).sum())
            costs = np.ldexp(np.rint(np.ldexp(costs, 50 - exponent)), exponent - 50)
            simplex, flows = self._start(large)
            solved = simplex.solve(costs, ldexp(1, exponent), False)
        if not solved and not simplex.unbounded:
            raise nx.NetworkXError("Rounding keeps the flow from settling. Use whole numbers.")
        if solved and flows[len(costs) :].any():
            raise nx.NetworkXUnfeasible("There is no flow that satisfies all node demands.")
        if not solved or (flows[: len(costs)] >= large / 2).any():
            raise nx.NetworkXUnbounded("There is a negative cycle with infinite capacity.")
        return simplex.flows()

    def _start(self, large: Any) -> tuple[NetworkSimplex, Floats]:
        """The method at its start, where all flow passes through the root, and its flows."""
        n, kept, demands = len(self.graph.nodes), self._open, self._demands
        nodes, takes = np.arange(n, dtype=np.int32), demands.values > 0
        tails = np.concatenate([self.edges.tails[kept], np.where(takes, n, nodes)], dtype=np.int32)
        heads = np.concatenate([self.edges.heads[kept], np.where(takes, nodes, n)], dtype=np.int32)
        artificial = Weights(_AMOUNT.reader("large", False), [{"large": large}])
        capacities = np.concatenate([self._capacities.values[kept], artificial.values.repeat(n)])
        kinds = np.concatenate([self._capacities.kinds[kept], artificial.kinds.repeat(n)])
        flows, flow_kinds = np.zeros(len(tails)), np.zeros(len(tails), np.uint8)
        flows[-n:], flow_kinds[-n:] = np.abs(demands.values), demands.kinds
        return NetworkSimplex(n, tails, heads, capacities, kinds, flows, flow_kinds), flows

    def by_edge(self) -> dict[Node, dict[Node, Any]]:
        """``flow[u][v]``, or ``flow[u][v][key]``. A row ends with its loops and closed edges."""
        edges, nodes = self.edges, self.graph.nodes
        others = np.flatnonzero(~self._open)
        order = np.concatenate([np.flatnonzero(self._open), others])
        heads = list(map(nodes.__getitem__, edges.heads[self._open].tolist()))
        flows = self._flows.copy()
        for e in others.tolist():
            heads.append(edges.head_labels[e])
            flows.append(self._filled.get(e, 0))
        with collector_paused():
            rows: list[dict[Node, Any]] = [{} for _ in nodes]
            entries = zip(edges.tails[order].tolist(), heads, flows, strict=True)
            if edges.keys is None:
                for u, v, flow in entries:
                    rows[u][v] = flow
            else:
                for e, (u, v, flow) in zip(order.tolist(), entries, strict=True):
                    rows[u].setdefault(v, {})[edges.keys[e]] = flow
            return self.graph.by_node(rows)
