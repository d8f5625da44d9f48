"""The two methods of ``nx.spring_layout``: steps along the forces, and minimizing their energy."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from _nx_spatial.layout.all_pairs import TiledArcs, fill_distances
from nx_spatial.core.runtime.progress import Progress
from nx_spatial.core.runtime.threads import run_chunks
from nx_spatial.core.types import Floats, Indices
from nx_spatial.engines.layout.all_pairs import Points, axes_of, forces_on, lengths

#: networkx adds up the energy of this many nodes at a time.
ENERGY_BATCH = 500

_LEAST_LENGTH = 0.01  # of a distance and of a force, in the steps
_LEAST_SQUARE = 1e-10  # of a distance, in the energy


def _is_single(points: Points, k: Any) -> bool:
    """Whether k^2 / d^2 has single precision. A Python number takes that of the positions."""
    return np.result_type(points, k) == np.float32


def follow_forces(
    tails: Indices,
    heads: Indices,
    weights: Points,
    points: Points,
    k: Any,
    fixed: Indices,
    iterations: int,
    threshold: float,
) -> Points:
    """Move each node along its force, by a step that shrinks to nothing."""
    n, axes = len(points), axes_of(points)
    arcs = TiledArcs(n, tails, heads)
    single = _is_single(points, k)
    strengths = weights.take(arcs.order).astype(float)
    springs = partial(
        arcs.fruchterman_reingold, strengths, k, k * k, _LEAST_LENGTH, False, single, single
    )
    step = np.ptp(axes[:2], axis=1).max() * 0.1
    cooling = step / (iterations + 1)
    with Progress("layout", iterations) as progress:
        for _ in range(iterations):
            forces = forces_on(axes, springs)
            sizes = np.maximum(lengths(forces), _LEAST_LENGTH)
            # networkx's sparse code, which has single precision, multiplies before it divides.
            moves = forces * step / sizes if axes.itemsize == 4 else forces * (step / sizes)
            if len(fixed):
                moves[:, fixed] = 0
            axes += moves
            step -= cooling
            if np.linalg.norm(moves) / n < threshold:
                break
            progress.advance()
    return axes_of(axes)


class SpringEnergy:
    """The energy of a layout and its gradient, given a sparse adjacency matrix.

    Edges lose their directions and signs. Gravity pulls the middle of each component to 0.5.
    """

    def __init__(self, matrix: Any, k: Any, fixed: Indices, gravity: float) -> None:
        from scipy.sparse.csgraph import connected_components

        self.n = n = matrix.shape[0]
        self.k, self.fixed, self.gravity = k, fixed, gravity
        matrix = abs(matrix)
        matrix = (matrix + matrix.T) / 2
        matrix.sum_duplicates()
        self.component = connected_components(matrix, directed=False)[1]
        self.sizes = np.bincount(self.component)
        self.tails, self.heads = np.arange(n).repeat(np.diff(matrix.indptr)), matrix.indices
        self.weights = matrix.data
        self.arcs = TiledArcs(n, self.tails, self.heads)
        self.batch_starts = matrix.indptr[ENERGY_BATCH:n:ENERGY_BATCH]
        # SciPy adds up each batch's stretches, in an order that depends on its version.
        self.batches = [matrix[i : i + ENERGY_BATCH] for i in range(0, n, ENERGY_BATCH)]

    def __call__(self, flat: Points) -> tuple[Any, Floats]:
        k, axes = self.k, axes_of(flat.reshape(self.n, -1))
        gaps = axes.take(self.tails, axis=1) - axes.take(self.heads, axis=1)
        squares = np.maximum(np.add.reduce(gaps * gaps), _LEAST_SQUARE)
        tensions = self.weights * np.sqrt(squares)
        pulls = tensions.take(self.arcs.order).astype(float) * (1 / k)
        settings = k, k**2, _LEAST_SQUARE, True, _is_single(axes, k), False
        gradient = -2 * forces_on(axes, partial(self.arcs.fruchterman_reingold, pulls, *settings))

        energy = 0.0
        stretches = np.split(tensions * squares, self.batch_starts)
        spreads = self._log_distances(axes)
        for batch, stretch, spread in zip(self.batches, stretches, spreads, strict=True):
            batch.data = stretch
            energy += batch.sum() / (3 * k)
            energy -= k**2 * spread

        offsets = np.array([np.bincount(self.component, axis) for axis in axes]) / self.sizes - 0.5
        gradient += self.gravity * offsets.take(self.component, axis=1)
        energy += self.gravity * 0.5 * (self.sizes * lengths(offsets) ** 2).sum()
        gradient[:, self.fixed] = 0
        return energy, gradient.T.ravel()

    def _log_distances(self, axes: Points) -> list[Any]:
        """For each batch, the sum of the logarithms of its distances to all nodes.

        NumPy takes the logarithms and adds them, as nothing else rounds in the same way.
        """
        n = self.n

        def new_worker() -> Callable[[int], Any]:
            rows = np.empty((min(n, ENERGY_BATCH), n), axes.dtype)

            def total(batch: int) -> Any:
                distances = rows[: n - batch * ENERGY_BATCH]
                fill_distances(axes, _LEAST_SQUARE, distances, batch * ENERGY_BATCH)
                return np.log(distances, out=distances).sum()

            return total

        totals: list[Any] = []
        run_chunks(-(-n // ENERGY_BATCH), new_worker, totals.append, steps=n * n, label="layout")
        return totals
