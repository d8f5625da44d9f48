"""Burt's constraint and effective size of all nodes, in O(arboricity x m) time.

Both need the square of the matrix of ties only where there is a tie. Once each column is scaled by
the root of its divisor, such an entry is the dot product of two rows.
"""

from collections.abc import Hashable
from functools import cache

import networkx as nx
import numpy as np

from _nx_spatial.graph.simple_graph import oriented_by_degree, symmetrized, without_loops
from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.core.graph.arcs import from_sorted_arcs
from nx_spatial.core.graph.weights import MATRIX_ENTRY
from nx_spatial.core.registry import Declined, Limit
from nx_spatial.core.types import Floats, Indices, Node
from nx_spatial.engines.triangles.whole import intersect

SIGNED_TIES = Limit("negative, infinite or boolean weights, without `nodes`")
_NO_ATTRIBUTE = object()


@cache
def _maxima_scale_columns() -> bool:
    """Whether SciPy's row maxima are flat, so that networkx's division by them scales columns."""
    from scipy.sparse import csr_array

    return bool(csr_array((2, 2)).max(axis=1).ndim == 1)


def _inverse(values: Floats) -> Floats:
    return np.divide(1, values, out=np.zeros(len(values)), where=values > 0)


class TieMatrix:
    """The mean of the adjacency matrix and its transpose, as its diagonal and the other ties."""

    def __init__(self, G: nx.Graph, weight: Hashable) -> None:
        counts_edges = weight is None and G.is_multigraph()
        self.graph = graph = adjacency(G, _NO_ATTRIBUTE if counts_edges else weight, MATRIX_ENTRY)
        if not graph.nodes:
            raise nx.NetworkXError("Graph has no nodes or edges")
        n, tails, heads = graph.csr.n, graph.csr.sources(), graph.csr.target
        values = np.ones(len(tails)) if graph.weights is None else graph.weights.values
        if graph.weights is not None and len(values):
            if graph.weights.smallest < 0 or graph.weights.largest == np.inf:
                raise Declined(SIGNED_TIES.reason)
            # A matrix of bools adds by "or".
            if all(type(value) is bool for *_, value in G.edges(data=weight, default=1)):
                raise Declined(SIGNED_TIES.reason)
        csr = graph.csr.with_weight(values)
        if not values.all():
            tied = values > 0
            csr = from_sorted_arcs(n, tails[tied], heads[tied], values[tied])
        self.loops = np.zeros(n)
        looped = tails == heads
        self.loops[tails[looped]] = values[looped]
        self.csr = symmetrized(csr, add=True) if graph.directed else without_loops(csr)
        assert self.csr.weight is not None
        self.ties = self.csr.weight / 2 if graph.directed else self.csr.weight
        self.tails = self.csr.sources()
        self.others = self._sum_at(self.tails, self.ties)
        self.totals = self.others + self.loops
        self.scale = _inverse(self.totals)

    def _sum_at(self, nodes: Indices, values: Floats) -> Floats:
        return np.bincount(nodes, values, self.csr.n).astype(float, copy=False)

    def _square(self, scale: Floats) -> tuple[Indices, Indices, Floats, Floats, Floats]:
        """The product of the matrix, the diagonal `scale` and the matrix again.

        Returns the two ends of each tie, its strength, the product there, and the diagonal.
        """
        edges = oriented_by_degree(self.csr.with_weight(self.ties))
        assert edges.weight is not None
        u, v, looped = edges.sources(), edges.target, self.loops * scale
        entries = self.ties * np.sqrt(scale).take(self.csr.target)
        product = intersect(edges, self.csr.with_weight(entries))
        product += edges.weight * (looped.take(u) + looped.take(v))
        diagonal = self._sum_at(self.tails, entries * entries) + self.loops * looped
        return u, v, edges.weight, product, diagonal

    def constraints(self) -> dict[Node, float]:
        u, v, ties, indirect, diagonal = self._square(self.scale)
        invested = ties + indirect
        values = np.where(self.loops > 0, np.square((self.loops + diagonal) * self.scale), 0.0)
        for ends in u, v:
            values += self._sum_at(ends, np.square(invested * self.scale.take(ends)))
        # This is networkx's test for an isolated node, which sets a total against a proportion.
        values[self.totals == self.loops * self.scale] = np.nan
        return self.graph.by_node(values)

    def effective_sizes(self) -> dict[Node, float]:
        strongest = self.loops.copy()
        np.maximum.at(strongest, self.tails, self.ties)
        relative, ones = _inverse(strongest), np.ones(self.csr.n)
        by_middle, by_contact = (relative, ones) if _maxima_scale_columns() else (ones, relative)
        u, v, _, shared, diagonal = self._square(by_middle)
        redundant = np.where(self.loops > 0, diagonal * by_contact, 0.0)
        for ends, contacts in (u, v), (v, u):
            redundant += self._sum_at(ends, shared * by_contact.take(contacts))
        values = np.diff(self.csr.start) + (self.loops > 0) - redundant * self.scale
        values[self.others == 0] = np.nan
        return self.graph.by_node(values)
