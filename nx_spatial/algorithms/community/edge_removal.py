"""Takes a graph apart by removing, again and again, the edge of highest betweenness.

Only the component that lost an edge is scored again. networkx removes the first maximum of its
own rounded sums, so where the fast scores leave any doubt, the component is scored once more in
networkx's order.
"""

from collections.abc import Hashable
from heapq import heappop, heappush
from typing import NamedTuple

import networkx as nx
import numpy as np

from _nx_spatial.brandes import Rule
from _nx_spatial.edge_pieces import Piece
from nx_spatial.algorithms.centrality.betweenness import scale
from nx_spatial.algorithms.centrality.edge_scores import Edges, lightest_keys
from nx_spatial.algorithms.centrality.traffic import (
    SMALL_WORK,
    Demand,
    traffic,
    weighted_adjacency,
)
from nx_spatial.core.progress import Progress
from nx_spatial.core.types import Node

#: Far more than the relative error between two orders of summing a score.
_DOUBT = 1e-9


class _Candidate(NamedTuple):
    """A component's best edge. The least candidate is the one to remove."""

    order: float  # minus the most that networkx's score for it can be
    edge: int
    at_least: float
    rival: float  # the most that the score of another edge of the component can be
    place: int  # of the edge, in the piece
    piece: Piece


def _undirected_copy(G: nx.Graph, weight: Hashable, loops: bool) -> nx.Graph:
    """networkx works on a copy, whose rows are in another order. This one shares no dict with G."""
    copy = nx.MultiGraph() if G.is_multigraph() else nx.Graph()
    copy.add_nodes_from(G)
    edges = G.edges(keys=True, data=True) if G.is_multigraph() else G.edges(data=True)
    copy.add_edges_from(
        (*edge[:-1], {} if weight is None else edge[-1])
        for edge in edges
        if loops or edge[0] != edge[1]
    )
    return copy


class EdgeRemoval:
    """The components of a graph taken as undirected, with or without its `loops`."""

    def __init__(self, G: nx.Graph, weight: Hashable = None, *, loops: bool) -> None:
        G = _undirected_copy(G, weight, loops)
        graph = weighted_adjacency(G, weight)
        n, edges = graph.csr.n, Edges(graph)
        self.edges_left = G.number_of_edges()
        self._nodes, self._weight = graph.nodes, weight
        self._scale, self._everyone = scale(n, n, True, False), np.ones(n)
        self._lengths = self._shares = None
        if graph.weights is not None:
            self._lengths = np.empty(edges.count)
            self._lengths[edges.of_arc] = graph.weights.values
        if G.is_multigraph():
            self._parallel = [dict(parallel) for parallel in edges.data()]
            self._shares = np.array([len(lightest_keys(p, weight)) for p in self._parallel], float)

        self._members: dict[int, list[Node]] = {}
        self._candidates: list[_Candidate] = []
        self._unscored: list[Piece] = []
        numbers = np.arange(max(n, edges.count), dtype=np.int32)
        whole = Piece(graph.csr, edges.of_arc, numbers[:n], numbers[: edges.count], [])
        self._add(whole.split(-1))

    def __len__(self) -> int:
        return len(self._members)

    def components(self) -> list[set[Node]]:
        """New sets, filled and listed in the order of `networkx.connected_components`."""
        return list(map(set, map(self._members.__getitem__, sorted(self._members))))

    def divide(self, count: float) -> None:
        """Remove edges until there are `count` components."""
        with Progress("removing edges", self.edges_left) as progress:
            while len(self._members) < count:
                self._remove(self._best())
                progress.advance()

    def _add(self, pieces: list[Piece]) -> None:
        for piece in pieces:
            self._members[piece.visited[0]] = list(map(self._nodes.__getitem__, piece.visited))
            if piece.csr.arcs:
                self._unscored.append(piece)

    def _best(self) -> _Candidate:
        candidates = self._candidates
        while self._unscored:
            piece = self._unscored.pop()
            heappush(candidates, self._score(piece, piece.csr.n * piece.csr.arcs <= SMALL_WORK))
        while True:
            best = heappop(candidates)
            rival = max(best.rival, -candidates[0].order) if candidates else best.rival
            if best.at_least == -best.order or best.at_least > rival:
                return best
            heappush(candidates, self._score(best.piece, True))

    def _score(self, piece: Piece, exactly: bool) -> _Candidate:
        csr, edges, everyone = piece.csr, piece.edges, self._everyone[: piece.csr.n]
        if self._lengths is not None:
            csr = csr.with_weight(self._lengths[edges][piece.edge_of_arc])
        demand = Demand(csr, Rule.EDGES, everyone, everyone, piece.edge_of_arc, len(edges))
        scores = (
            demand.one_by_one().traffic(demand.sources()) if exactly else traffic(demand, False)
        )
        scores *= self._scale
        if self._shares is not None:
            scores /= self._shares[edges]
        place = int(scores.argmax())
        top, edge = scores.item(place), edges.item(place)
        if exactly or top != top:
            top = top if top == top else np.inf
            return _Candidate(-top, edge, top, top, place, piece)
        scores[place] = 0
        most, least = 1 + _DOUBT, 1 - _DOUBT
        return _Candidate(-top * most, edge, top * least, scores.max() * most, place, piece)

    def _remove(self, best: _Candidate) -> None:
        self.edges_left -= 1
        if self._shares is None or len(parallel := self._parallel[best.edge]) == 1:
            self._add(best.piece.split(best.place))
            return
        del parallel[lightest_keys(parallel, self._weight)[0]]
        used = lightest_keys(parallel, self._weight)
        self._shares[best.edge] = len(used)
        if self._lengths is not None:
            self._lengths[best.edge] = parallel[used[0]].get(self._weight, 1)
        self._unscored.append(best.piece)
