"""Cuts of the fewest edges between many pairs of nodes, on one residual network."""

from math import inf

import numpy as np

from _nx_spatial.flow.edmonds_karp import Augmenter
from _nx_spatial.flow.highest_label import preflow_value
from nx_spatial.core.graph.adjacency import Adjacency
from nx_spatial.core.graph.edge_table import EdgeTable
from nx_spatial.core.types import Node
from nx_spatial.engines.flow.networks import network_of, sink_set


class UnitCuts:
    """A graph whose edges all have the capacity 1, and the flow between the last pair."""

    def __init__(self, graph: Adjacency) -> None:
        edges = EdgeTable(graph)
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
