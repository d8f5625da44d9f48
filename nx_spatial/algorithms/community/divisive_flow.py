"""A given number of communities, by removing the edges that carry the most current.

Where the best edges tie, networkx removes the one that the rounding of its solver favours. Nothing
but that solver can tell which, so the components that hold those edges are scored again by it.
"""

from collections.abc import Callable, Hashable
from functools import partial
from math import inf

import networkx as nx

from nx_spatial.algorithms.centrality.current_flow_betweenness import edge_currents
from nx_spatial.algorithms.community.divisive import edge_betweenness_partition
from nx_spatial.algorithms.components.connected import connected_components
from nx_spatial.core.adjacency import adjacency
from nx_spatial.core.copying import graph_copy, subgraph_copy
from nx_spatial.core.internals import dispatcher_of
from nx_spatial.core.registry import Declined, Limit, implements, unusual_weights
from nx_spatial.core.types import Node

Edge = tuple[Node, Node]

_TIE = 1e-6  # A relative lead that the rounding of neither solver explains,
_WIDEST_RANGE = 1e6  # as long as the weights are within this ratio.
_FAR_APART = Limit("weights that are not positive, or a million times apart")


class _Circuits:
    """The components of a copy of a graph, and the current on each edge that is left."""

    def __init__(self, G: nx.Graph, weight: Hashable) -> None:
        self.weight, whole = weight, graph_copy(G)
        self.members = list(connected_components(whole))
        self.graphs = [whole]
        if len(self.members) > 1:
            self.graphs = [subgraph_copy(whole, nodes) for nodes in self.members]
        self.current: dict[Edge, float] = {}
        self.inexact: set[int] = set()
        for part in range(len(self.graphs)):
            self.current |= edge_currents(self.graphs[part], weight)
            self.inexact.add(part)

    def _score(self, part: int, measure: Callable[..., dict[Edge, float]]) -> None:
        for (u, v), value in measure(self.graphs[part], weight=self.weight).items():
            self.current[(u, v) if (u, v) in self.current else (v, u)] = value

    def _part_of(self, node: Node) -> int:
        return next(part for part, nodes in enumerate(self.members) if node in nodes)

    def _busiest(self) -> Edge:
        least = max(self.current.values(), default=inf) * (1 - _TIE)
        close = [edge for edge, value in self.current.items() if value >= least]
        if len(close) > 1:
            theirs = dispatcher_of("edge_current_flow_betweenness_centrality").orig_func
            for part in self.inexact & {self._part_of(u) for u, _ in close}:
                self._score(part, partial(theirs, normalized=False))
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
            self._score(part, edge_currents)
        self.inexact.update(changed)


@implements(
    declines=(*unusual_weights(), _FAR_APART),
    note="Where the best edges tie, networkx's solver scores their components, since its rounding "
    "decides the split.",
    trusts_symmetry=True,
)
def edge_current_flow_betweenness_partition(
    G: nx.Graph, number_of_sets: int, *, weight: Hashable = None
) -> list[set[Node]]:
    if G.is_directed() or number_of_sets == 1 or not 0 < number_of_sets < len(G):
        return edge_betweenness_partition(G, number_of_sets)  # No edge is removed.
    weights = adjacency(G, weight, add_parallel=True).weights
    if (
        weights
        and not 0 < weights.largest / _WIDEST_RANGE <= weights.smallest
        and len(weights.values)
    ):
        raise Declined(_FAR_APART.reason)
    circuits = _Circuits(G, weight)
    while len(circuits.members) < number_of_sets:
        circuits.cut()
    return circuits.members
