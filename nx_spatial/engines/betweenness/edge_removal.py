"""The method of Girvan and Newman (2002): repeated removal of the edge of highest betweenness.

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
from _nx_spatial.community.edge_components import EdgeComponent
from nx_spatial.core.graph.edge_table import EdgeTable
from nx_spatial.core.runtime.progress import Progress
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.core.types import Floats, Node
from nx_spatial.engines.betweenness.dependencies import (
    Demand,
    scale,
    total_dependencies,
    weighted_adjacency,
)
from nx_spatial.engines.betweenness.edge_scores import lightest_keys
from nx_spatial.engines.betweenness.ties import dependencies_in_order


class _Candidate(NamedTuple):
    """A component's best edge. The least candidate is the one to remove."""

    order: float  # minus the most that networkx's score for it can be
    edge: int
    at_least: float
    rival: float  # the most that the score of another edge of the component can be
    position: int  # the edge's index in the component
    error: float  # a bound on the rounding error of any total in the component
    part: EdgeComponent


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
        n, edges = graph.csr.n, EdgeTable(graph, parallel=False)
        self.edges_left = G.number_of_edges()
        self._nodes, self._weight = graph.nodes, weight
        self._scale, self._everyone = scale(n, n, True, False), np.ones(n)
        self._lengths = self._shares = None
        if graph.weights is not None:
            self._lengths = np.empty(len(edges))
            self._lengths.put(edges.edge_of_arc, graph.weights.values)
        if G.is_multigraph():
            self._parallel = [dict(parallel) for parallel in edges.data]
            self._shares = np.array([len(lightest_keys(p, weight)) for p in self._parallel], float)

        self._members: list[list[Node] | None] = [None] * n  # of a component, at its first node
        self._count = 0
        self._candidates: list[_Candidate] = []
        self._totals = np.zeros(len(edges))
        # The changed components, each with the error bound of its totals; None if they are stale.
        self._changed: list[tuple[EdgeComponent, float | None]] = []
        indices = np.arange(max(n, len(edges)), dtype=np.int32)
        whole = EdgeComponent(graph.csr, edges.edge_of_arc, indices[:n], indices[: len(edges)], [])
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

    def _add(self, parts: list[EdgeComponent], error: float | None) -> None:
        for part in parts:
            self._count += self._members[part.visited[0]] is None
            self._members[part.visited[0]] = list(map(self._nodes.__getitem__, part.visited))
            if part.csr.arcs:
                self._changed.append((part, error))

    def _best(self) -> _Candidate:
        candidates = self._candidates
        while self._changed:
            part, error = self._changed.pop()
            if error is None:
                error = self._score(part, exactly=False)
            heappush(candidates, self._candidate(part, error))
        while True:
            best = heappop(candidates)
            rival = max(best.rival, -candidates[0].order) if candidates else best.rival
            if best.error == 0 or best.at_least > rival:
                return best
            heappush(candidates, self._candidate(best.part, self._score(best.part, exactly=True)))

    def _demand(self, part: EdgeComponent, sent: Floats, received: Floats) -> Demand:
        csr = part.csr
        if self._lengths is not None:
            csr = csr.with_weight(self._lengths.take(part.edges).take(part.edge_of_arc))
        return Demand(csr, Rule.EDGES, sent, received, part.edge_of_arc, len(part.edges))

    def _score(self, part: EdgeComponent, exactly: bool) -> float:
        """Compute the component's totals afresh, and return a bound on their rounding error."""
        everyone = self._everyone[: part.csr.n]
        demand = self._demand(part, everyone, everyone)
        if _is_small(part):
            totals, error = demand.scalar_kernel().accumulate(demand.sources()), 0.0
        elif exactly:
            every_edge = np.ones(demand.size, bool)
            totals, error = dependencies_in_order(demand, demand.sources(), every_edge), 0.0
        else:
            totals, error = total_dependencies(demand, False), _error_bound(part)
        self._totals.put(part.edges, totals)
        return error

    def _candidate(self, part: EdgeComponent, error: float) -> _Candidate:
        scores = self._totals.take(part.edges)
        scores *= self._scale
        if self._shares is not None:
            scores /= self._shares.take(part.edges)
        index = int(scores.argmax())
        top, edge = scores.item(index), part.edges.item(index)
        if not math.isfinite(top):  # There are more paths than a double can count.
            top, error = math.inf, 0.0
        if error == 0:
            return _Candidate(-top, edge, top, top, index, error, part)
        scores[index], margin = 0, error * self._scale
        rival = scores.item(scores.argmax()) + margin
        return _Candidate(-top - margin, edge, top - margin, rival, index, error, part)

    def _remove(self, best: _Candidate) -> None:
        self.edges_left -= 1
        if self._shares is None or len(parallel := self._parallel[best.edge]) == 1:
            parts = best.part.split(best.position)
            self._add(parts, self._reroute(best, parts))
            return
        del parallel[lightest_keys(parallel, self._weight)[0]]
        used = lightest_keys(parallel, self._weight)
        self._shares[best.edge] = len(used)
        if self._lengths is None:
            self._changed.append((best.part, best.error))
        else:
            self._lengths[best.edge] = parallel[used[0]].get(self._weight, 1)
            self._changed.append((best.part, None))

    def _reroute(self, best: _Candidate, parts: list[EdgeComponent]) -> float | None:
        """Correct the totals for the loss of an edge, where that is less work than new ones."""
        before = best.part
        if self._lengths is not None or _is_small(before):
            return None
        near, far = before.sides(best.position)
        if 3 * np.count_nonzero(near) > before.csr.n:
            return None
        # Every path is counted in both directions.
        near *= 2
        self._totals[before.edges] -= total_dependencies(self._demand(before, near, far), False)
        if len(parts) == 1:
            self._totals[parts[0].edges] += total_dependencies(
                self._demand(parts[0], near, far), False
            )
        return best.error + _error_bound(before)


def _error_bound(part: EdgeComponent) -> float:
    """A bound on rounding in a total: at most n * n, each part of it through some n additions."""
    return part.csr.n**3 * 2.0**-48


def _is_small(part: EdgeComponent) -> bool:
    return part.csr.n * part.csr.arcs <= tuning.betweenness_plain_work
