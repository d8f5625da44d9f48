"""Current-flow (random-walk) betweenness of nodes and of edges."""

from collections.abc import Hashable

import networkx as nx
import numpy as np
from numpy.typing import DTypeLike

from _nx_spatial.bridge.edges import list_edges
from nx_spatial.compat.rcm import reverse_cuthill_mckee
from nx_spatial.core.graph.adjacency import TWO_ORDERS
from nx_spatial.core.registry import implements
from nx_spatial.core.types import Floats, Node
from nx_spatial.engines.linear.current_flow_ties import RoundedCurrents, contenders
from nx_spatial.engines.linear.laplacian import LIMITS, NOTE, Laplacian, require_connected


class _Flows:
    """The current `through` each edge, added up over all pairs of nodes.

    networkx's figures for loops, and for weighted parallel edges, are not those of a circuit. They
    depend on the `rank` that it gives each node, and are reproduced here: it takes a loop for an
    edge to the node of rank 0, and measures an edge of a multigraph as if its weight were 1.
    """

    def __init__(self, G: nx.Graph, weight: Hashable, solver: str) -> None:
        require_connected(G)
        self.circuit = circuit = Laplacian(G, weight, solver)
        graph = circuit.graph
        if graph.csr.n == graph.csr.arcs == 1:
            raise ZeroDivisionError("a lone node's loop has no current to measure")
        self.ranked = ranked = reverse_cuthill_mckee(G)
        order = graph.numbers(ranked)
        self.rank = order.argsort()
        self.nodes = [ranked[place] for place in self.rank.tolist()]  # As networkx names them.
        tails, heads, _, edges = list_edges(graph.topology.rows, graph.csr, False, True)
        self.tails, self.heads = tails, heads
        self.parallel = self.conductance = np.ones(len(edges))
        if G.is_multigraph():
            self.parallel = np.fromiter(map(len, edges), float)
        elif graph.csr.weight is not None:
            self.conductance = graph.csr.weight[graph.csr.sources() <= graph.csr.target]
        voltages = circuit.total_voltages(tails, np.where(tails == heads, order[0], heads))
        self.through = abs(self.conductance) * voltages

    def edges(self) -> list[tuple[Node, Node]]:
        """Each edge, with the end of lower rank first."""
        nodes, rank = self.nodes, self.rank.tolist()
        return [
            (nodes[u], nodes[v]) if rank[u] < rank[v] else (nodes[v], nodes[u])
            for u, v in zip(self.tails.tolist(), self.heads.tolist(), strict=True)
        ]

    def edge_scores(self, divisor: float) -> Floats:
        """The betweenness of each edge. networkx divides again for each parallel edge."""
        if divisor == 0 and len(self.through):
            raise ZeroDivisionError("fewer than three nodes cannot be normalized")
        scores = self.through / divisor
        for edge in (self.parallel > 1).nonzero()[0].tolist():
            for _ in range(1, int(self.parallel[edge])):
                scores[edge] = (scores[edge] + self.through[edge]) / divisor
        return scores


def _divisor(n: int, normalized: bool) -> float:
    return (n - 1.0) * (n - 2.0) if normalized else 2.0


@implements(declines=LIMITS, note=NOTE)
def current_flow_betweenness_centrality(
    G: nx.Graph,
    normalized: bool = True,
    weight: Hashable = None,
    dtype: DTypeLike = float,
    solver: str = "full",
) -> dict[Node, float]:
    flows = _Flows(G, weight, solver)
    n, tails, heads = len(flows.rank), flows.tails, flows.heads
    # Half of what a node's edges carry passes through it, but for the pairs that it is one of.
    half = flows.parallel * flows.through / 2
    totals = np.bincount(tails, half, n) + np.bincount(heads, half, n) - (n - 1) / 2
    if G.is_multigraph() and weight is not None:
        # networkx's sums also hold the net outflow under these currents, less the currents.
        currents = flows.rank - (n - 1) / 2
        potentials = flows.circuit.potentials(currents)
        onward = flows.parallel * (potentials.take(tails) - potentials.take(heads))
        totals += np.bincount(tails, onward, n) - np.bincount(heads, onward, n) - currents
    totals *= 2 / _divisor(n, normalized)
    tied = contenders(totals, n, flows.circuit.graph.csr.weight, dtype, solver)
    if tied is not None:
        rounded = RoundedCurrents(G, flows.ranked, weight, dtype, solver)
        sums = rounded.node_totals(flows.rank[tied].tolist())
        totals[tied] = [(sums[rank] - rank) * 2.0 / _divisor(n, normalized) for rank in sums]
    return dict(zip(flows.nodes, totals.tolist(), strict=True))


def edge_currents(G: nx.Graph, weight: Hashable) -> dict[tuple[Node, Node], float]:
    """Edge current-flow betweenness, not normalized, with ties left as they fall."""
    flows = _Flows(G, weight, "full")
    return dict(zip(flows.edges(), flows.edge_scores(2.0).tolist(), strict=True))


@implements(declines=(*LIMITS, TWO_ORDERS), note=NOTE)
def edge_current_flow_betweenness_centrality(
    G: nx.Graph,
    normalized: bool = True,
    weight: Hashable = None,
    dtype: DTypeLike = float,
    solver: str = "full",
) -> dict[tuple[Node, Node], float]:
    flows = _Flows(G, weight, solver)
    n = len(flows.nodes)
    divisor = _divisor(n, normalized)
    scores = flows.edge_scores(divisor)
    tied = contenders(scores, n, flows.circuit.graph.csr.weight, dtype, solver)
    if tied is not None:
        rounded = RoundedCurrents(G, flows.ranked, weight, dtype, solver)
        ends = np.sort([flows.rank[flows.tails[tied]], flows.rank[flows.heads[tied]]], axis=0)
        scores[tied] = [rounded.edge_score(u, v, divisor) for u, v in ends.T.tolist()]
    return dict(zip(flows.edges(), scores.tolist(), strict=True))
