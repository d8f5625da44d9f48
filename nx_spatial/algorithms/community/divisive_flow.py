"""A given number of communities, by removing the edges that carry the most current.

Where the best edges tie, networkx removes the one that the rounding of its solver favors. Nothing
but that solver can tell which, so the components that hold those edges are scored again by it.
Where the weights are not positive, or far apart, its rounding can decide any choice.
"""

from collections.abc import Callable, Hashable
from math import inf

import networkx as nx

from nx_spatial.algorithms.community.divisive import edge_betweenness_partition
from nx_spatial.algorithms.components.connected import connected_components
from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.core.graph.copying import graph_copy, subgraph_copy
from nx_spatial.core.graph.internals import dispatcher_of
from nx_spatial.core.graph.weights import MATRIX_ENTRY
from nx_spatial.core.registry import implements
from nx_spatial.core.types import Node
from nx_spatial.engines.linear.current_flow import edge_currents

Edge = tuple[Node, Node]

_TIE = 1e-6  # The rounding of neither solver explains a relative lead of this size.
_WIDEST_RANGE = 1e6  # That holds while the weights are within this ratio.


def _rounded_currents(G: nx.Graph, weight: Hashable) -> dict[Edge, float]:
    theirs = dispatcher_of("edge_current_flow_betweenness_centrality").orig_func
    return theirs(G, normalized=False, weight=weight)


class _FlowComponents:
    """The components of a copy of a graph, and the current on each edge that is left."""

    def __init__(self, G: nx.Graph, weight: Hashable, well_conditioned: bool) -> None:
        self.measure = edge_currents if well_conditioned else _rounded_currents
        self.weight, whole = weight, graph_copy(G)
        self.members = list(connected_components(whole))
        self.graphs = [whole]
        if len(self.members) > 1:
            self.graphs = [subgraph_copy(whole, nodes) for nodes in self.members]
        self.current: dict[Edge, float] = {}
        self.inexact = set(range(len(self.graphs)))
        for graph in self.graphs:
            self.current |= self.measure(graph, weight)

    def _score(self, part: int, measure: Callable[..., dict[Edge, float]]) -> None:
        for (u, v), value in measure(self.graphs[part], weight=self.weight).items():
            self.current[(u, v) if (u, v) in self.current else (v, u)] = value

    def _part_of(self, node: Node) -> int:
        return next(part for part, nodes in enumerate(self.members) if node in nodes)

    def _busiest(self) -> Edge:
        if self.measure is _rounded_currents:
            return max(self.current, key=self.current.__getitem__)
        least = max(self.current.values(), default=inf) * (1 - _TIE)
        close = [edge for edge, value in self.current.items() if value >= least]
        if len(close) > 1:
            for part in self.inexact & {self._part_of(u) for u, _ in close}:
                self._score(part, _rounded_currents)
                self.inexact.remove(part)
        return max(close, key=self.current.__getitem__)

    def cut(self) -> None:
        """Remove the edge that carries the most."""
        edge = self._busiest()
        changed = [part := self._part_of(edge[0])]
        graph = self.graphs[part]
        graph.remove_edge(*edge)
        del self.current[edge]
        if len(sides := list(connected_components(graph))) > 1:
            smaller = min(sides, key=len)
            changed.insert(0, len(self.graphs))
            self.members.append(smaller)
            self.graphs.append(subgraph_copy(graph, smaller))
            self.members[part] -= smaller
            graph.remove_nodes_from(smaller)
        for part in changed:
            self._score(part, self.measure)
        self.inexact.update(changed)


@implements(
    declines=MATRIX_ENTRY.declines(),
    note="networkx's solver scores the components where its rounding decides the split: where the "
    "best edges tie, and where weights are not positive or a million times apart.",
    trusts_symmetry=True,
)
def edge_current_flow_betweenness_partition(
    G: nx.Graph, number_of_sets: int, *, weight: Hashable = None
) -> list[set[Node]]:
    if G.is_directed() or number_of_sets == 1 or not 0 < number_of_sets < len(G):
        return edge_betweenness_partition(G, number_of_sets)  # No edge is removed.
    weights = adjacency(G, weight, MATRIX_ENTRY).weights
    well_conditioned = (
        not weights
        or not len(weights.values)
        or 0 < weights.largest / _WIDEST_RANGE <= weights.smallest
    )
    components = _FlowComponents(G, weight, well_conditioned)
    while len(components.members) < number_of_sets:
        components.cut()
    return components.members
