"""Takes a graph apart by removing, again and again, the edge of highest betweenness.

Only the component that lost an edge is scored again, and without weights only its pairs of nodes
that could have used the edge. networkx removes the first maximum of its own rounded sums, so where
the fast scores leave any doubt, the component is scored once more in networkx's order.
"""

import math
from collections.abc import Hashable
from heapq import heappop, heappush
from typing import NamedTuple

import networkx as nx
import numpy as np

from _nx_spatial.centrality.brandes import Rule
from _nx_spatial.community.edge_components import Piece
from nx_spatial.algorithms.centrality.betweenness import scale
from nx_spatial.core.runtime.progress import Progress
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.core.types import Floats, Node
from nx_spatial.engines.betweenness.dependencies import (
    Demand,
    traffic,
    weighted_adjacency,
)
from nx_spatial.engines.betweenness.edge_scores import Edges, lightest_keys
from nx_spatial.engines.betweenness.ties import traffic_in_order


class _Candidate(NamedTuple):
    """A component's best edge. The least candidate is the one to remove."""

    order: float  # minus the most that networkx's score for it can be
    edge: int
    at_least: float
    rival: float  # the most that the score of another edge of the component can be
    place: int  # of the edge, in the piece
    doubt: float  # of any total in the piece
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
            self._lengths.put(edges.of_arc, graph.weights.values)
        if G.is_multigraph():
            self._parallel = [dict(parallel) for parallel in edges.data()]
            self._shares = np.array([len(lightest_keys(p, weight)) for p in self._parallel], float)

        self._members: list[list[Node] | None] = [None] * n  # of a component, at its first node
        self._count = 0
        self._candidates: list[_Candidate] = []
        self._totals = np.zeros(edges.count)
        # The pieces that changed, each with the doubt in its totals, or None if those are outdated.
        self._changed: list[tuple[Piece, float | None]] = []
        numbers = np.arange(max(n, edges.count), dtype=np.int32)
        whole = Piece(graph.csr, edges.of_arc, numbers[:n], numbers[: edges.count], [])
        self._add(whole.split(-1), None)

    def __len__(self) -> int:
        return self._count

    def components(self) -> list[set[Node]]:
        """New sets, filled and listed in the order of `networkx.connected_components`."""
        return list(map(set, filter(None, self._members)))

    def divide(self, count: float) -> None:
        """Remove edges until there are `count` components."""
        with Progress("removing edges", self.edges_left) as progress:
            while self._count < count:
                self._remove(self._best())
                progress.advance()

    def _add(self, pieces: list[Piece], doubt: float | None) -> None:
        for piece in pieces:
            self._count += self._members[piece.visited[0]] is None
            self._members[piece.visited[0]] = list(map(self._nodes.__getitem__, piece.visited))
            if piece.csr.arcs:
                self._changed.append((piece, doubt))

    def _best(self) -> _Candidate:
        candidates = self._candidates
        while self._changed:
            piece, doubt = self._changed.pop()
            if doubt is None:
                doubt = self._score(piece, exactly=False)
            heappush(candidates, self._candidate(piece, doubt))
        while True:
            best = heappop(candidates)
            rival = max(best.rival, -candidates[0].order) if candidates else best.rival
            if best.doubt == 0 or best.at_least > rival:
                return best
            heappush(candidates, self._candidate(best.piece, self._score(best.piece, exactly=True)))

    def _demand(self, piece: Piece, sent: Floats, received: Floats) -> Demand:
        csr = piece.csr
        if self._lengths is not None:
            csr = csr.with_weight(self._lengths.take(piece.edges).take(piece.edge_of_arc))
        return Demand(csr, Rule.EDGES, sent, received, piece.edge_of_arc, len(piece.edges))

    def _score(self, piece: Piece, exactly: bool) -> float:
        """Compute the piece's totals afresh, and return the doubt in them."""
        everyone = self._everyone[: piece.csr.n]
        demand = self._demand(piece, everyone, everyone)
        if _is_small(piece):
            totals, doubt = demand.one_by_one().traffic(demand.sources()), 0.0
        elif exactly:
            every_edge = np.ones(demand.size, bool)
            totals, doubt = traffic_in_order(demand, demand.sources(), every_edge), 0.0
        else:
            totals, doubt = traffic(demand, False), _doubt(piece)
        self._totals.put(piece.edges, totals)
        return doubt

    def _candidate(self, piece: Piece, doubt: float) -> _Candidate:
        scores = self._totals.take(piece.edges)
        scores *= self._scale
        if self._shares is not None:
            scores /= self._shares.take(piece.edges)
        place = int(scores.argmax())
        top, edge = scores.item(place), piece.edges.item(place)
        if not math.isfinite(top):  # There are more paths than a double can count.
            top, doubt = math.inf, 0.0
        if doubt == 0:
            return _Candidate(-top, edge, top, top, place, doubt, piece)
        scores[place], margin = 0, doubt * self._scale
        rival = scores.item(scores.argmax()) + margin
        return _Candidate(-top - margin, edge, top - margin, rival, place, doubt, piece)

    def _remove(self, best: _Candidate) -> None:
        self.edges_left -= 1
        if self._shares is None or len(parallel := self._parallel[best.edge]) == 1:
            pieces = best.piece.split(best.place)
            self._add(pieces, self._reroute(best, pieces))
            return
        del parallel[lightest_keys(parallel, self._weight)[0]]
        used = lightest_keys(parallel, self._weight)
        self._shares[best.edge] = len(used)
        if self._lengths is None:
            self._changed.append((best.piece, best.doubt))
        else:
            self._lengths[best.edge] = parallel[used[0]].get(self._weight, 1)
            self._changed.append((best.piece, None))

    def _reroute(self, best: _Candidate, pieces: list[Piece]) -> float | None:
        """Correct the totals for the loss of an edge, where that is less work than new ones."""
        before = best.piece
        if self._lengths is not None or _is_small(before):
            return None
        near, far = before.sides(best.place)
        if 3 * np.count_nonzero(near) > before.csr.n:
            return None
        # Every path is counted in both directions.
        near *= 2
        self._totals[before.edges.astype(np.intp)] -= traffic(
            self._demand(before, near, far), False
        )
        if len(pieces) == 1:
            self._totals[pieces[0].edges.astype(np.intp)] += traffic(
                self._demand(pieces[0], near, far), False
            )
        return best.doubt + _doubt(before)


def _doubt(piece: Piece) -> float:
    """A bound on rounding in a total: at most n * n, each part of it through some n additions."""
    return piece.csr.n**3 * 2.0**-48


def _is_small(piece: Piece) -> bool:
    return piece.csr.n * piece.csr.arcs <= tuning.betweenness_plain_work
