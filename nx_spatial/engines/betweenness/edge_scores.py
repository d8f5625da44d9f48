"""Traffic on edges, under the keys that networkx gives it."""

from collections.abc import Hashable
from itertools import chain, compress, count
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.bridge.edges import edge_numbers
from _nx_spatial.centrality.brandes import Rule
from nx_spatial.core.graph.adjacency import Adjacency
from nx_spatial.core.registry import Declined, Limit
from nx_spatial.core.types import Floats, Indices, Node, Row
from nx_spatial.engines.betweenness.dependencies import Demand
from nx_spatial.engines.betweenness.ties import settled_traffic

#: networkx keeps nodes and edges in one dict, and mixes such a node's score up with the edge's.
NODE_LIKE_AN_EDGE = Limit("a node that is also an edge")


def decline_node_like_an_edge(G: nx.Graph) -> None:
    """Raise `Declined` if some node is the pair of ends of an edge, in either order."""
    for node in G:
        pair = isinstance(node, tuple) and len(node) == 2 and node[0] in G
        if pair and (G.has_edge(*node) or G.has_edge(*node[::-1])):
            raise Declined(NODE_LIKE_AN_EDGE.reason)


def lightest_keys(parallel: Row, weight: Hashable) -> list[Hashable]:
    """The keys of the parallel edges that shortest paths use."""
    weights = [data.get(weight, 1) for data in parallel.values()]
    least = min(weights)
    return [key for key, value in zip(parallel, weights, strict=True) if value == least]


class Edges:
    """The pairs of adjacent nodes, in the order of ``G.edges``."""

    def __init__(self, graph: Adjacency) -> None:
        self.graph = graph
        self._tails = graph.csr.sources()
        self._listed: list[bool] | None = None
        if graph.directed:
            self.of_arc = np.arange(graph.csr.arcs, dtype=np.int32)
        else:
            self.of_arc = graph.topology.derived(edge_numbers)
            forward = graph.csr.target >= self._tails
            self._tails, self._listed = self._tails[forward], forward.tolist()
        self.count = len(self._tails)

    def _each(self, rows: Any) -> Any:
        by_arc = chain.from_iterable(rows)
        return by_arc if self._listed is None else compress(by_arc, self._listed)

    def pairs(self) -> "zip[tuple[Node, Node]]":
        """The ends of each edge."""
        tails = map(self.graph.nodes.__getitem__, self._tails.tolist())
        return zip(tails, self._each(self.graph.topology.rows), strict=True)

    def data(self) -> list[Row]:
        """Each edge's attributes or, in a multigraph, its parallel edges by key."""
        return list(self._each(map(dict.values, self.graph.topology.rows)))

    def demand(self, rule: Rule, sent: Floats, received: Floats, cutoff: float = np.inf) -> Demand:
        """The demand whose result is the total on each edge."""
        return Demand(self.graph.csr, rule, sent, received, self.of_arc, self.count, None, cutoff)

    def scores(
        self, demand: Demand, sources: Indices, factor: float, multigraph: bool, weight: Hashable
    ) -> dict[Any, float]:
        """``{edge: total * factor}``. The lightest of parallel edges share their pair's score."""
        directed = self.graph.directed
        if not multigraph:
            totals = settled_traffic(demand, directed, sources)
            return dict(zip(self.pairs(), (totals * factor).tolist(), strict=True))
        rows, shares = self.data(), np.ones(self.count)
        used = {i: lightest_keys(row, weight) for i, row in enumerate(rows) if len(row) > 1}
        for i, keys in used.items():
            shares[i] = len(keys)
        scores = settled_traffic(demand, directed, sources, 1 / shares) * factor / shares
        result = {}
        for i, (u, v), row, score in zip(count(), self.pairs(), rows, scores.tolist()):
            if len(row) == 1:
                result[u, v, next(iter(row))] = score
            else:
                result.update({(u, v, key): 0.0 for key in row})
                result.update({(u, v, key): score for key in used[i]})
        return result
