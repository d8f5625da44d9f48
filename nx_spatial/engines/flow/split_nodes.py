"""Flows that pass each node once, on a network in which nodes are split (Even and Tarjan, 1975).

Node v becomes an entrance 2 v and an exit 2 v + 1, and one arc joins them.
"""

from itertools import product

import numpy as np

from _nx_spatial.bridge.edges import reverse_arcs
from _nx_spatial.flow.edmonds_karp import Augmenter
from _nx_spatial.flow.residual import ResidualNetwork
from nx_spatial.core.graph.adjacency import Adjacency
from nx_spatial.core.graph.arcs import from_sorted_arcs
from nx_spatial.core.graph.edge_table import EdgeTable
from nx_spatial.core.runtime.memory import require_indices
from nx_spatial.core.types import Indices, Node


class SplitFlow:
    """A flow of up to `most` units between two nodes, by the steps of `edmonds_karp`."""

    def __init__(self, graph: Adjacency, source: int, sink: int, most: float) -> None:
        require_indices(2 * (graph.csr.arcs + graph.csr.n), "arcs once its nodes are split")
        self._nodes, self._source, self._sink = graph.nodes, 2 * source + 1, 2 * sink
        self._tails, self._heads = tails, heads = _split_arcs(graph)
        n, m = 2 * len(graph.nodes), len(tails)
        opposites = reverse_arcs(from_sorted_arcs(n, tails, heads, None))
        units = np.ones(m), np.zeros(m, np.uint8)
        self._network = ResidualNetwork(n, tails, heads, *units, opposites)
        Augmenter(self._network).send(self._source, self._sink, most, np.inf)

    def paths(self) -> list[list[Node]]:
        """The paths that the units take."""
        return [
            [self._nodes[v] for v in dict.fromkeys(half // 2 for half in path)]
            for path in self._network.unit_paths(self._source, self._sink)
        ]

    def cut_ends(self) -> set[Node]:
        """The nodes at the arcs that enter the smallest side of the sink, in networkx's order.

        networkx names the halves of node 7 "7A" and "7B", and keeps those names in sets.
        """
        side = [self._sink, *self._network.sink_side(self._sink, False)[1]]
        inside = np.zeros(self._network.n, bool)
        inside.put(side, True)
        crossing = inside.take(self._heads) > inside.take(self._tails)
        tails, heads = self._tails[crossing].tolist(), self._heads[crossing].tolist()
        names = list(map("".join, product(map(str, range(len(self._nodes))), "AB")))
        # In a maximum flow, no two of these arcs have the same tail.
        entered = {names[u]: names[v] for u, v in zip(tails, heads, strict=True)}
        outside = set(names) - set(map(names.__getitem__, side))
        cut = {(name, entered[name]) for name in filter(entered.__contains__, outside)}
        return {self._nodes[int(name[:-1])] for arc in cut for name in arc}


def _split_arcs(graph: Adjacency) -> tuple[Indices, Indices]:
    """The arcs by tail. Those of an exit come in the order of ``G.edges``."""
    edges = EdgeTable(graph, parallel=False)
    ends = np.stack((edges.tails, edges.heads), axis=1)
    if not graph.directed:
        ends = np.concatenate((ends, ends[:, ::-1]), axis=1).reshape(-1, 2)
        ends = np.delete(ends, 2 * np.flatnonzero(edges.tails == edges.heads), axis=0)
    entrances = np.arange(0, 2 * len(graph.nodes), 2, dtype=np.int32)
    tails = np.concatenate((entrances, 2 * ends[:, 0] + 1))
    heads = np.concatenate((entrances + 1, 2 * ends[:, 1]))
    order = tails.argsort(kind="stable")
    return tails.take(order), heads.take(order)
