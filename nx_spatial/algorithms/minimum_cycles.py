"""A minimum cycle basis by de Pina's method (Kavitha, Mehlhorn, Michail and Paluch, 2008).

Each cycle is the lightest with an odd number of edges in a set of chords, its witness. That is a
shortest path between a node and its twin in a double cover of the graph. Only the ends of the
witness's chords are searched from, and no farther than the lightest cycle so far.
"""

from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import pairwise
from math import inf
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.paths.path_search import PathSearch
from nx_spatial.algorithms.tree.mst import minimum_spanning_edges
from nx_spatial.core.graph.adjacency import TWO_ORDERS
from nx_spatial.core.graph.internals import successor_dict
from nx_spatial.core.registry import Declined, Limit, implements
from nx_spatial.core.runtime.memory import require_memory
from nx_spatial.core.types import Node
from nx_spatial.engines.auxiliary_graphs import UNUSUAL_LENGTHS, lengths_adjacency
from nx_spatial.engines.searches.components import connected_sets
from nx_spatial.engines.searches.setup import search_on

_TWINS = Limit("both a node `v` and a node `(v, 1)`")


class _DoubleCover:
    """Two copies of a graph, on the nodes v and (v, 1). The odd edges cross between them.

    Its rows are in networkx's order, which settles the ties between paths. Sums of weights that are
    not `exact` depend on where a cycle starts.
    """

    def __init__(self, nodes: list[Node], edges: list[tuple[Any, ...]], exact: bool) -> None:
        self.rank, self.exact = {v: i for i, v in enumerate(nodes)}, exact
        self.nodes, self.graph = nodes, nx.Graph()
        self.graph.add_nodes_from([*nodes, *((v, 1) for v in nodes)])
        self.incident: dict[Node, list[tuple[Any, ...]]] = {v: [] for v in nodes}
        for u, v, weight in edges:
            data = {"weight": weight}
            self.incident[u].append(((u, v), v, (v, 1), data))
            self.incident[v].append(((u, v), u, (u, 1), data))
        self.odd: set[tuple[Node, Node]] = set()
        self._write_rows(set(nodes))

    def _write_rows(self, nodes: set[Node]) -> None:
        rows, odd = successor_dict(self.graph), self.odd
        for u in nodes:
            arcs = self.incident[u]
            rows[u] = {twin if edge in odd else v: data for edge, v, twin, data in arcs}
            rows[u, 1] = {v if edge in odd else twin: data for edge, v, twin, data in arcs}

    def _search(self) -> PathSearch:
        return search_on(self.graph, "weight", True)

    def _to_twin(self, v: Node, limit: float) -> Any:
        length = self._search().run((v,), limit, (v, 1)).length_to((v, 1))
        return inf if length is None else length

    def _first_on_lightest(self) -> Node:
        """The first of the nodes that are nearest to their twins."""
        lengths, limit = {}, inf
        for u in {u for u, _ in self.odd}:
            lengths[u] = self._to_twin(u, limit)
            limit = min(limit, lengths[u] * (1 if self.exact else 1 + 1e-9))
        ranks: set[int] = set()
        for u in (u for u, length in lengths.items() if length <= limit):
            near = self._search().run((u,), limit).lengths()
            ranks.update(
                self.rank[v] for v, d in near.items() if d + near.get((v, 1), inf) <= limit
            )
        if self.exact:
            return self.nodes[min(ranks)]
        return min((self.nodes[i] for i in sorted(ranks)), key=lambda v: self._to_twin(v, limit))

    def lightest_odd_cycle(self, odd: set[tuple[Node, Node]]) -> list[tuple[Node, Node]]:
        """The edges, in order, of the lightest cycle that has an odd number of these."""
        changed, self.odd = self.odd ^ odd, odd
        self._write_rows({v for edge in changed for v in edge})
        start = self._first_on_lightest()
        route: Any = self._search().route(start, (start, 1))
        walk = list(pairwise(v if v in self.rank else v[0] for v in route[1]))
        # Edges without weight may lead to the cycle and back.
        uses = Counter(map(frozenset, walk))
        return [edge for edge in walk if uses[frozenset(edge)] == 1]


def _basis_of_connected(G: nx.Graph, weight: Any, exact: bool) -> Iterator[list[Node]]:
    edges = list(G.edges(data=weight, default=1))
    if len(edges) < len(nodes := list(G)):
        return
    tree = set(minimum_spanning_edges(G, weight=None, data=False))
    # This subtraction removes nothing, but may change the order.
    chords = list({(u, v) for u, v, _ in edges if (u, v) not in tree} - {e[::-1] for e in tree})
    require_memory(len(chords) ** 2, "the witnesses of a minimum cycle basis")
    number = {frozenset(chord): i for i, chord in enumerate(chords)}
    cover, witnesses = _DoubleCover(nodes, edges, exact), np.eye(len(chords), dtype=bool)
    for i in reversed(range(len(chords))):
        members = np.flatnonzero(witnesses[:, i])
        cycle = cover.lightest_odd_cycle({chords[j] for j in members.tolist()})
        yield [v for _, v in cycle]
        # Each witness to come must share an even number of edges with this cycle.
        used = [number[edge] for edge in map(frozenset, cycle) if edge in number]
        uneven = np.flatnonzero(np.logical_xor.reduce(witnesses[used, :i]))
        witnesses[members[:, None], uneven] ^= True


@implements(declines=(*UNUSUAL_LENGTHS, _TWINS, TWO_ORDERS))
def minimum_cycle_basis(G: nx.Graph, weight: Hashable = None) -> list[list[Node]]:
    graph = lengths_adjacency(G, weight)
    assert graph.weights is not None
    if not set(graph.nodes).isdisjoint((v, 1) for v in graph.nodes):
        raise Declined(_TWINS.reason)
    exact = not graph.weights.kind & 1
    parts = map(G.subgraph, connected_sets(G))
    return [cycle for part in parts for cycle in _basis_of_connected(part, weight, exact)]
