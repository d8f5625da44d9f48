"""A minimum-cost flow problem: its checks, its solution and its result."""

from collections.abc import Hashable, Mapping
from itertools import compress
from math import inf
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.bridge.batch_weights import Weights
from _nx_spatial.flow.network_simplex import NetworkSimplex
from nx_spatial.core.graph.adjacency import TWO_ORDERS, adjacency
from nx_spatial.core.graph.edge_table import EdgeTable
from nx_spatial.core.graph.weights import CAPACITY, WeightPolicy
from nx_spatial.core.registry import Declined, Limit
from nx_spatial.core.runtime.collector import collector_paused
from nx_spatial.core.types import Node
from nx_spatial.engines.flow.networks import EXACT_BELOW, HUGE, edge_weights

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
        self._capacities = edge_weights(edges, capacity, CAPACITY)
        self._costs = edge_weights(edges, weight, _AMOUNT)
        self._weight = weight
        self._simplex = simplex = self._solve()
        # A loop that pays is filled, whatever the rest of the flow is.
        self._filled = {
            e: edges.data[e].get(capacity, inf)
            for e in (simplex.other_edges if self._costs.smallest < 0 else ())
            if edges.tails[e] == edges.heads[e] and self._costs.values[e] < 0
        }
        if simplex.unbounded or inf in self._filled.values():
            raise nx.NetworkXUnbounded("Unbounded: negative cycle with infinite capacity found.")

    def _edge(self, marked: Any) -> tuple[Any, ...]:
        """The first of the marked edges."""
        return next(compress(self.edges.labels(), marked))

    def _check(self, total_demand: float) -> None:
        demands, costs, capacities = self._demands, self._costs, self._capacities
        if max(demands.largest, -demands.smallest) == inf:
            node = self.graph.nodes[np.isinf(demands.values).argmax()]
            raise nx.NetworkXError(f"node {node!r} has infinite demand")
        if max(costs.largest, -costs.smallest) == inf:
            used = (capacities.values != 0) | (self.edges.tails == self.edges.heads)
            infinite = np.isinf(costs.values) & used
            if infinite.any():
                raise nx.NetworkXError(f"edge {self._edge(infinite)!r} has infinite weight")
        if total_demand != 0:
            raise nx.NetworkXUnfeasible(f"The total node demand is not zero but {total_demand:g}.")
        if capacities.smallest < 0:
            edge = self._edge(capacities.values < 0)
            raise nx.NetworkXUnfeasible(f"edge {edge!r} has negative capacity")

    def _solve(self) -> NetworkSimplex:
        problem = self.edges.tails, self.edges.heads, self._capacities, self._costs, self._demands
        simplex = NetworkSimplex(*problem)
        self._check(simplex.total_demand)
        if simplex.large > EXACT_BELOW / 2:
            raise Declined(HUGE.reason)
        if not simplex.solve(rounded_costs=False):  # networkx would never end, or would lose flow.
            simplex = NetworkSimplex(*problem)
            if not simplex.solve(rounded_costs=True):
                raise nx.NetworkXError("Rounding keeps the flow from settling. Use whole numbers.")
        if not simplex.feasible:
            raise nx.NetworkXUnfeasible("Infeasible: no flow satisfies all node demands.")
        return simplex

    def cost(self) -> Any:
        """The cost of the flow, in Python's arithmetic."""
        total = sum(self._simplex.cost_terms(self._costs))
        for e, flow in self._filled.items():
            total += self.edges.data[e][self._weight] * flow
        return total

    def by_edge(self) -> dict[Node, dict[Node, Any]]:
        """``flow[u][v]``, or ``flow[u][v][key]``. A row ends with its loops and closed edges."""
        edges, nodes = self.edges, self.graph.nodes
        with collector_paused():
            rows: list[dict[Node, Any]] = [{} for _ in nodes]
            self._simplex.write_flows(nodes, rows, edges.keys)
            for e in self._simplex.other_edges:
                row, label = rows[edges.tails[e]], edges.head_labels[e]
                if edges.keys is not None:
                    row, label = row.setdefault(label, {}), edges.keys[e]
                row[label] = self._filled.get(e, 0)
            return self.graph.by_node(rows)
