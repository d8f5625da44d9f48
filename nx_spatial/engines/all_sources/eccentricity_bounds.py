"""The nodes of extreme eccentricity, by the bounds of Takes and Kosters (2011).

The nodes that the bounds leave undecided go to the all-sources engine.
"""

from collections.abc import Hashable
from itertools import count

import networkx as nx
import numpy as np

from _nx_spatial.multisource.eccentricity import EccentricityBounds, hops_from
from nx_spatial.core.graph.adjacency import Adjacency, adjacency
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.core.types import Floats, Indices, Node
from nx_spatial.engines.all_sources.totals import FARTHEST, all_sources_totals
from nx_spatial.engines.all_sources.typed_totals import has_int_distances
from nx_spatial.engines.searches.setup import search_on_arrays


class _BfsSearcher:
    """Searches without weights, on a copy whose node v is the graph's ``order[v]``."""

    def __init__(self, graph: Adjacency, hub: int) -> None:
        self.csr, self.start, self.order = graph.csr, hub, np.arange(graph.csr.n, dtype=np.int32)
        if (
            self.csr.n > tuning.eccentricity_renumber_above
            and len(order := hops_from(self.csr, hub)[0]) == self.csr.n
        ):
            self.csr, self.start, self.order = self.csr.renumbered(order), 0, order
        self._sides = [self.csr, self.csr.transposed()] if graph.directed else [self.csr]

    def search(self, source: int, backward: bool) -> tuple[Indices, Floats]:
        return hops_from(self._sides[backward], source)

    def cost_of_rest(self, bounds: EccentricityBounds) -> float:
        """The cost of MS-BFS from the undecided nodes, in units of one search."""
        left, levels = bounds.remaining, bounds.last_eccentricity
        of_those = 1.5 * min(left, levels * (1 + left // 512)) + left / 12
        return 8 + min(of_those, self.csr.n * levels / 600)


class _DijkstraSearcher:
    """Searches with weights."""

    def __init__(self, G: nx.Graph, graph: Adjacency, weight: Hashable, hub: int) -> None:
        self.csr, self.start, self.order = graph.csr, hub, np.arange(graph.csr.n, dtype=np.int32)
        sides = (graph, adjacency(G, weight, reverse=True)) if graph.directed else (graph,)
        self._search, self._nodes = search_on_arrays(*sides), graph.nodes

    def search(self, source: int, backward: bool) -> tuple[Indices, Floats]:
        reached, found = self._search.run([self._nodes[source]], backward=backward).arrays()
        distances = np.empty(self.csr.n)
        distances.put(reached, found)
        return reached, distances

    def cost_of_rest(self, bounds: EccentricityBounds) -> float:
        return bounds.remaining / 8


def extreme_nodes(
    G: nx.Graph, graph: Adjacency, weight: Hashable, largest: bool, all_ties: bool
) -> tuple[list[Node], float] | None:
    """The nodes of the largest or least eccentricity, in order, and that eccentricity.

    Without `all_ties`, some of the nodes may be missing. The result is None if the graph is not
    (strongly) connected. With float weights the bounds only prune, and each node that remains gets
    an exact search. The weights must not be order-dependent (see `is_order_dependent`).
    """
    n, integral = graph.csr.n, has_int_distances(graph)
    hub = int((graph.csr.start[1:] - graph.csr.start[:-1]).argmax())
    searcher = (
        _BfsSearcher(graph, hub)
        if graph.weights is None
        else _DijkstraSearcher(G, graph, weight, hub)
    )
    bounds, source = EccentricityBounds(n, largest, all_ties, integral), searcher.start
    directions = (False, True) if graph.directed else (False,)
    for turn in count(1):
        found = [searcher.search(source, backward) for backward in directions]
        if any(len(reached) < n for reached, _ in found):
            return None
        bounds.tighten(source, found[0][1], found[-1][1])
        # Stop once the searches have cost as much as the engine would for the rest.
        if not bounds.remaining or searcher.cost_of_rest(bounds) <= len(directions) * turn:
            break
        source = bounds.most_promising(by_upper=turn % 2 == 1)

    scores = (bounds.lower if largest else -bounds.upper) if integral else np.full(n, -np.inf)
    if bounds.remaining:
        rest = np.flatnonzero(bounds.undecided).astype(np.int32)
        totals = all_sources_totals(searcher.csr, graph.directed, rest, exact=not integral)
        scores.put(rest, totals[:, FARTHEST] if largest else -totals[:, FARTHEST])
    best = scores.max()
    indices = np.sort(searcher.order[scores == best])
    return [graph.nodes[v] for v in indices.tolist()], abs(float(best))
