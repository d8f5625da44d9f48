"""A graph as a network of resistors, whose conductances are its weights.

The Laplacian is factorized once, whichever solver is named. The work is that of Brandes and
Fleischer, "Centrality measures based on current flow" (2005), with only a few rows of the inverse
in memory at a time.
"""

from collections.abc import Callable, Hashable
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.centrality.laplacian import LaplacianFactors, subtract_rows
from _nx_spatial.graph.locality import ball_order
from _nx_spatial.structure.components import connected_labels
from nx_spatial.core.graph.arcs import only_arcs
from nx_spatial.core.graph.weights import MATRIX_ENTRY
from nx_spatial.core.registry import Limit
from nx_spatial.core.runtime.memory import require_memory
from nx_spatial.core.runtime.progress import Progress
from nx_spatial.core.runtime.threads import run_chunks
from nx_spatial.core.types import Counts, Floats, Indices
from nx_spatial.engines.linear.power_iteration import as_float_matrix
from nx_spatial.engines.searches.components import is_connected

LIMITS = (
    *MATRIX_ENTRY.declines(),
    Limit("a dtype that is not a float", "dtype", lambda dtype: np.dtype(dtype).kind != "f"),
)
NOTE = (
    "Every solver and dtype gives one exact factorization, in double precision. Memory is near "
    "linear on planar and tree-like graphs; a densely knit core of k nodes takes 8 k^2 bytes."
)

#: What each of networkx's solvers raises for a singular matrix.
_SINGULAR = {"full": np.linalg.LinAlgError, "lu": RuntimeError, "cg": RuntimeError}
_PANEL = 256
_BLOCK = 32
_CACHED_DOUBLES = 2**16


def _invert_in_place(matrix: Floats, panel: int) -> None:
    """Gauss-Jordan elimination by blocks, each quick enough to let Ctrl-C through."""
    starts = range(0, len(matrix), panel)
    if len(starts) == 1:
        matrix[:] = np.linalg.inv(matrix)
        return
    with Progress("inverting", len(starts)) as progress:
        for start in starts:
            pivots = slice(start, start + panel)
            inverse = np.linalg.inv(matrix[pivots, pivots])
            leading = inverse @ matrix[pivots]
            leading[:, pivots] = inverse
            for other in starts:
                if other != start:
                    strip = matrix[other : other + panel]
                    change = strip[:, pivots] @ leading
                    strip[:, pivots] = 0
                    strip -= change
            matrix[pivots] = leading
            progress.advance()


def require_connected(G: nx.Graph) -> None:
    """Raise unless current can flow between any two nodes."""
    if not is_connected(G):
        raise nx.NetworkXError("Graph not connected.")


class Laplacian:
    """The factorized Laplacian of a connected graph, grounded at a node of its own choice."""

    def __init__(self, G: nx.Graph, weight: Hashable, solver: str) -> None:
        singular = _SINGULAR[solver]
        self.graph = graph = as_float_matrix(G, weight, lenient=False)
        weights = graph.weights
        least = 1.0 if weights is None else weights.smallest
        if (
            weights
            and least <= 0
            and connected_labels(only_arcs(graph.csr, weights.values != 0))[0] != 1
        ):
            raise singular("the Laplacian is singular: edges of zero weight split the graph")

        what = "the factors of this graph's Laplacian"
        self._factors = factors = LaplacianFactors(graph.csr)
        # Negative weights need pivoting, which only the inversion of a single panel does.
        if least >= 0:
            with Progress("factorizing", graph.csr.n) as progress:
                while eliminated := factors.advance():
                    require_memory(factors.size, what)
                    progress.advance(eliminated)
        left = graph.csr.n - factors.eliminated
        require_memory(8 * left * (left + 3 * _PANEL if least >= 0 else 4 * left), what)
        self._inverse = inverse = factors.core()
        inverse[-1] = inverse[:, -1] = 0
        try:
            with np.errstate(all="ignore"):
                _invert_in_place(inverse[:-1, :-1], _PANEL if least >= 0 else left)
        except np.linalg.LinAlgError:
            raise singular("the Laplacian is singular") from None

    def potentials(self, currents: Floats) -> Floats:
        """Each node's potential when these currents enter the nodes and leave by the ground."""
        row = np.empty((1, len(currents)))
        row.put(self._factors.index, currents)
        self._factors.solve(self._inverse, row)
        return row.take(self._factors.index)

    def resistances(self) -> Floats:
        """The resistance between each node and the ground."""
        return self._factors.diagonal(self._inverse).take(self._factors.index)

    def _unit_potentials(self, indices: Counts, buffer: Floats) -> Floats:
        rows = buffer[: len(indices)]
        rows.fill(0)
        rows[np.arange(len(indices)), indices] = 1
        self._factors.solve(self._inverse, rows)
        return rows

    def total_voltages(self, tails: Indices, heads: Indices) -> Floats:
        """The absolute voltage across each edge, summed over unit currents between all node pairs.

        That voltage is a difference of two entries of one vector, so sorting it gives the sum.
        """
        n = self.graph.csr.n
        # A chunk takes the edges of a block of nearby nodes, which share most of their other ends.
        order = ball_order(self.graph.csr, _BLOCK)
        rank, indices = order.argsort(), self._factors.index.take(order).astype(np.intp)
        near, far = np.sort([rank.take(tails), rank.take(heads)], axis=0)
        edges = (near // _BLOCK * n + far).argsort()
        near, far = near[edges], far[edges]
        bounds = (near // _BLOCK).searchsorted(np.arange(0, n + _BLOCK, _BLOCK) // _BLOCK).tolist()
        # In a sorted vector, an entry is added for each one before it and taken for each after.
        times = np.arange(1.0 - n, n, 2)
        totals = np.empty(len(edges))
        batch = max(1, min(_CACHED_DOUBLES // n, len(edges)))

        def new_worker() -> Callable[[int], None]:
            own_buffer, other_buffer = np.empty((2, min(_BLOCK, n), n))
            buffer = np.empty((batch, n))

            def add_up(own: Floats, mine: Counts, other: Floats, theirs: Counts, at: Any) -> None:
                for start in range(0, len(at), batch):
                    part = slice(start, start + batch)
                    voltages = buffer[: len(at[part])]
                    subtract_rows(own, mine[part], other, theirs[part], voltages)
                    voltages.sort()
                    totals[at[part]] = np.einsum("ij,j->i", voltages, times)

            def work(block: int) -> None:
                span, first = slice(bounds[block], bounds[block + 1]), block * _BLOCK
                if span.start == span.stop:
                    return
                mine, at = near[span] - first, edges[span]
                needed = np.union1d(np.arange(first, min(first + _BLOCK, n)), far[span])
                theirs = needed.searchsorted(far[span])
                own = self._unit_potentials(indices[needed[:_BLOCK]], own_buffer)
                for start in range(0, len(needed), _BLOCK):
                    group = indices[needed[start : start + _BLOCK]]
                    other = self._unit_potentials(group, other_buffer) if start else own
                    part = slice(*theirs.searchsorted((start, start + _BLOCK)))
                    add_up(own, mine[part], other, theirs[part] - start, at[part])

            return work

        run_chunks(len(bounds) - 1, new_worker, steps=len(edges) * n, label="current flow")
        return totals
