"""Cuts of the fewest edges between many pairs of nodes, on one residual network."""

from collections import defaultdict
from itertools import pairwise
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

    def edges(self, *, as_in_rows: bool = False) -> set[tuple[Node, Node]]:
        """The edges that enter the smallest side of the sink, in networkx's order.

        A node's edges are added as ``G.edges`` lists them, or else as its own row does.
        """
        graph, nodes = self._arrays, self._arrays.nodes
        edges = EdgeTable(graph, parallel=False, both_ways=True) if as_in_rows else self._edges
        side = [self._sink, *self._network.sink_side(self._sink, False)[1]]
        inside = np.zeros(len(nodes), bool)
        inside.put(side, True)
        entered: defaultdict[Node, list[Node]] = defaultdict(list)
        for e in np.flatnonzero(inside.take(edges.tails) != inside.take(edges.heads)).tolist():
            tail, head = edges.tails[e], edges.heads[e]
            if inside[head]:
                entered[nodes[tail]].append(edges.head_labels[e])
            elif not (graph.directed or as_in_rows):
                entered[nodes[head]].append(nodes[tail])
        outside = set(nodes) - {nodes[v] for v in side}
        return {(u, v) for u in filter(entered.__contains__, outside) for v in entered[u]}

    def paths(self) -> list[list[Node]]:
        """The nodes after the source on each path that the flow takes."""
        graph, nodes, rows = self._arrays, self._arrays.nodes, self._arrays.topology.rows
        paths = self._network.unit_paths(self._source, self._sink)
        # networkx names a node as the row before it does, unless an edge back came first.
        arcs = [arc for path in paths for arc in pairwise(path)]
        listed = [(u, v) for u, v in arcs if u < v or nodes[u] not in rows[v]]
        labels = graph.heads([u for u, _ in listed], [v for _, v in listed])
        named = dict(zip(listed, labels, strict=True))
        return [[named.get((u, v), nodes[v]) for u, v in pairwise(path)] for path in paths]
