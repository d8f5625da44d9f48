"""Cuts of the fewest edges between many pairs of nodes, on one residual network."""

from collections import defaultdict
from math import inf

import numpy as np

from _nx_spatial.flow.edmonds_karp import Augmenter
from _nx_spatial.flow.highest_label import preflow_value
from nx_spatial.core.graph.adjacency import Adjacency
from nx_spatial.core.graph.edge_table import EdgeTable
from nx_spatial.core.types import Node
from nx_spatial.engines.flow.networks import network_of, sink_set


class UnitCuts:
    """A graph with the capacity 1 between neighbors, and the flow between the last pair."""

    def __init__(self, graph: Adjacency) -> None:
        self._edges = edges = EdgeTable(graph, parallel=False)
        self._arrays = graph
        self._network = network_of(edges, np.ones(len(edges)), np.zeros(len(edges), np.uint8))
        self._paths = Augmenter(self._network)
        self._source = self._sink = 0

    def size(self, source: int, sink: int, most: float = inf) -> int:
        """The number of edges in a minimum cut, up to `most`."""
        self._source, self._sink = source, sink
        self._network.clear()
        return int(self._paths.send(source, sink, most, inf))

    def sink_side(self, sink: Node) -> set[Node]:
        """The smallest side of the sink, if the last size was below its `most`. It is unique."""
        side = set(
            map(self._arrays.nodes.__getitem__, self._network.sink_side(self._sink, False)[1])
        )
        side.add(sink)
        return side

    def ordered_sink_side(self, sink: Node) -> set[Node]:
        """The same set in the order of `minimum_cut`, which takes the steps of `preflow_push`."""
        network, graph = self._network, self._arrays
        network.clear()
        period = network.n + network.size
        preflow_value(network, graph.nodes, self._source, self._sink, period, False)
        return sink_set(graph, network, self._sink, sink)

    def edges(self) -> set[tuple[Node, Node]]:
        """The edges that enter the smallest side of the sink, in networkx's order."""
        graph, edges, nodes = self._arrays, self._edges, self._arrays.nodes
        side = [self._sink, *self._network.sink_side(self._sink, False)[1]]
        inside = np.zeros(len(nodes), bool)
        inside.put(side, True)
        entered: defaultdict[Node, list[Node]] = defaultdict(list)
        for e in np.flatnonzero(inside.take(edges.tails) != inside.take(edges.heads)).tolist():
            tail, head = edges.tails[e], edges.heads[e]
            if inside[head]:
                entered[nodes[tail]].append(edges.head_labels[e])
            elif not graph.directed:
                entered[nodes[head]].append(nodes[tail])
        outside = set(nodes) - {nodes[v] for v in side}
        return {(u, v) for u in filter(entered.__contains__, outside) for v in entered[u]}
