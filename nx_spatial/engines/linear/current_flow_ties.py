"""Ties at the top of current-flow betweenness, which the rounding of networkx's solver decides.

To get that rounding, the Laplacian is inverted once more, by the same routine of NumPy or SciPy and
in the same order of nodes. Only the edges that decide the tied scores are then measured.
"""

from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import DTypeLike

from nx_spatial.core.runtime.memory import require_memory
from nx_spatial.core.runtime.unstoppable import wait_for
from nx_spatial.core.types import Flags, Floats
from nx_spatial.engines.betweenness.ties import tied_at_the_top

#: Ties are settled up to this size, since networkx's default solver takes cubic time.
MOST_NODES = 5_000
_COPIES = 4  # Of the dense Laplacian, while it is inverted.
_QUICK_NODES = 500


def contenders(
    scores: Floats, n: int, weights: Floats | None, dtype: Any, solver: str
) -> Flags | None:
    """The items whose order the solver's rounding decides, unless the graph is too large."""
    if n > MOST_NODES:
        return None
    rounding = 1e-3 if solver == "cg" else max(1e-8, 1e4 * float(np.finfo(np.dtype(dtype)).eps))
    if weights is not None and len(sizes := np.abs(weights[weights != 0])):
        # Both solvers lose digits as the weights move apart.
        rounding *= max(1.0, float(sizes.max()) / float(sizes.min()) / 1e4)
    return tied_at_the_top(scores, rounding)


def _unit_solver(grounded: Any, solver: str) -> Callable[[int], Floats]:
    """A function that gives a row of the inverse of a sparse matrix, as `solver` rounds it."""
    size = grounded.shape[0]
    if solver == "full":
        require_memory(_COPIES * 8 * size**2, "the inverse that settles ties in current flow")
        return np.linalg.inv(grounded.toarray()).__getitem__

    from scipy.sparse import linalg

    def unit(row: int) -> Any:
        return np.eye(1, size, row, grounded.dtype)[0]

    if solver == "lu":
        solve = linalg.factorized(grounded)
        return lambda row: solve(unit(row))
    preconditioner = linalg.LinearOperator(grounded.shape, linalg.spilu(grounded).solve)
    return lambda row: linalg.cg(grounded, unit(row), M=preconditioner, atol=0)[0]


class RoundedCurrents:
    """Currents with networkx's rounding. `G` has ranks for nodes, and `matrix` is its matrix."""

    def __init__(
        self, G: nx.Graph, matrix: Any, weight: Hashable, dtype: DTypeLike, solver: str
    ) -> None:
        from scipy.sparse import diags_array

        self.n = n = len(G)
        self._ranked, self._weight, self._dtype = G, weight, dtype
        degrees = diags_array(matrix.sum(axis=1), dtype=matrix.dtype, format="csr")
        laplacian = (degrees - matrix).tocsc().astype(dtype)
        rows, columns = laplacian.nonzero()
        first, last = np.full(n, n), np.full(n, -1)
        np.minimum.at(first, rows, columns)
        np.maximum.at(last, rows, columns)
        # networkx multiplies by a window of as many rows as the matrix's band is wide. Where in it
        # an edge's two rows lie decides how BLAS rounds.
        self._window = np.zeros((int((last - first).max()) + 1, n), dtype)
        invert = partial(_unit_solver, laplacian[1:, 1:], solver)
        self._potentials = invert() if n <= _QUICK_NODES else wait_for(invert)

    def _currents(self, u: int, v: int) -> tuple[Floats, Floats]:
        """The edge's current for each node as the source, and its position in descending order."""
        width = len(self._window)
        for node in (u, v):
            self._window[node % width, 1:] = self._potentials(node - 1) if node else 0
        conductance = self._ranked[u][v].get(self._weight, 1.0)
        ends = np.zeros(width, self._dtype)
        ends[u % width], ends[v % width] = conductance, -conductance
        currents = ends @ self._window
        positions = np.empty(self.n)
        positions[currents.argsort()[::-1]] = np.arange(self.n)
        return currents.astype(float), positions

    def _terms(self, u: int, v: int) -> Floats:
        """What the edge adds to the sums of u and of v, as two columns."""
        currents, positions = self._currents(u, v)
        ahead = np.arange(self.n)
        return np.column_stack(
            ((ahead - positions) * currents, (ahead[::-1] - positions) * currents)
        )

    def edge_score(self, u: int, v: int, divisor: float) -> float:
        """The betweenness of the edges from u to v, where u is not the greater."""
        terms, score = self._terms(u, v).ravel(), 0.0
        for _ in range(self._ranked.number_of_edges(u, v)):
            score = _added(score, terms) / divisor
        return score

    def node_totals(self, nodes: Iterable[int]) -> dict[int, float]:
        """The sums of some nodes, before they are shifted and scaled."""
        totals = dict.fromkeys(nodes, 0.0)
        for u, v in sorted((min(edge), max(edge)) for edge in self._ranked.edges(totals)):
            terms = self._terms(u, v)
            columns = {u: terms.ravel()} if u == v else {u: terms[:, 0], v: terms[:, 1]}
            for node, own in columns.items():
                if node in totals:
                    totals[node] = _added(totals[node], own)
        return totals


def _added(start: float, terms: Floats) -> float:
    """The sum from left to right, which `numpy.sum` is not."""
    return float(np.concatenate(([start], terms)).cumsum()[-1])
