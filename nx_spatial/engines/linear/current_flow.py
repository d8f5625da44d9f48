"""The current through each edge, from which current-flow betweenness is computed."""

from collections.abc import Hashable

import networkx as nx
import numpy as np

from nx_spatial.compat.rcm import reverse_cuthill_mckee
from nx_spatial.core.graph.edge_table import EdgeTable
from nx_spatial.core.types import Floats, Node
from nx_spatial.engines.linear.laplacian import Laplacian, require_connected


class EdgeFlows:
    """The current `through` each edge, added up over all pairs of nodes.

    networkx's figures for loops, and for weighted parallel edges, are not those of a circuit. They
    depend on the `rank` that it gives each node, and are reproduced here: it takes a loop for an
    edge to the node of rank 0, and measures an edge of a multigraph as if its weight were 1.
    """

    def __init__(self, G: nx.Graph, weight: Hashable, solver: str) -> None:
        require_connected(G)
        self.laplacian = laplacian = Laplacian(G, weight, solver)
        graph = laplacian.graph
        if graph.csr.n == graph.csr.arcs == 1:
            raise ZeroDivisionError("a lone node's loop has no current to measure")
        self.ranked = ranked = reverse_cuthill_mckee(G)
        order = graph.numbers(ranked)
        self.rank = order.argsort()
        self.nodes = [ranked[rank] for rank in self.rank.tolist()]  # As networkx names them.
        edges = EdgeTable(graph, parallel=False)
        self.tails, self.heads = tails, heads = edges.tails, edges.heads
        self.parallel = self.conductance = np.ones(len(edges))
        if G.is_multigraph():
            self.parallel = np.fromiter(map(len, edges.data), float)
        elif graph.csr.weight is not None:
            self.conductance = graph.csr.weight.take(edges.arcs)
        voltages = laplacian.total_voltages(tails, np.where(tails == heads, order[0], heads))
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


def edge_currents(G: nx.Graph, weight: Hashable) -> dict[tuple[Node, Node], float]:
    """Edge current-flow betweenness, not normalized, with ties left as they fall."""
    flows = EdgeFlows(G, weight, "full")
    return dict(zip(flows.edges(), flows.edge_scores(2.0).tolist(), strict=True))
