"""The forces of a spring layout, and Fruchterman and Reingold's way of following them.

Here and in `energy`, positions have the shape (dim, n).
"""

import math

import numpy as np

from _nx_spatial.graph.csr import Csr
from _nx_spatial.layout.forces import ForceField, ForceWorker
from nx_spatial.core.runtime.progress import Progress
from nx_spatial.core.runtime.threads import run_chunks
from nx_spatial.core.types import Floats, Indices
from nx_spatial.engines.layout.all_pairs import lengths

#: From this many nodes on, far groups of nodes repel as one body.
LARGE = 500
_OPENING = 0.9
_NODES_PER_CHUNK = 512
#: networkx's floor on distances and on the size of a force.
_FLOOR = 0.01


class Forces:
    """The forces in one weighted graph, as a function of the positions."""

    def __init__(self, csr: Csr, mass: Floats, dim: int, k: float, nearest: float) -> None:
        self._field = ForceField(csr, mass, dim, k, nearest, _OPENING if csr.n >= LARGE else 0)
        self._chunks = math.ceil(csr.n / _NODES_PER_CHUNK)
        self._steps = 100 * csr.n + 2 * csr.arcs

    def at(self, positions: Floats) -> tuple[Floats, Floats]:
        """The force on each node and its stiffness, in arrays that the next call overwrites."""
        field, chunks = self._field, self._chunks
        field.set_positions(positions)
        run_chunks(
            chunks, lambda: ForceWorker(field, chunks), steps=self._steps, label="spring_layout"
        )
        return field.force, field.stiffness


def anneal(
    csr: Csr, positions: Floats, fixed: Indices, k: float, iterations: int, threshold: float
) -> Floats:
    """Move every free node along its force, by a step that shrinks from a tenth of the width."""
    dim, n = positions.shape
    forces = Forces(csr, np.ones(n), dim, k, _FLOOR)
    first_step = 0.1 * np.ptp(positions[:2], axis=1).max()
    with Progress("spring_layout", iterations) as progress:
        for done in range(iterations):
            force, _ = forces.at(positions)
            step = first_step * (1 - done / (iterations + 1))
            move = force * (step / np.maximum(lengths(force), _FLOOR))
            move[:, fixed] = 0
            positions += move
            progress.advance()
            if math.sqrt((move * move).sum()) / n < threshold:
                break
    return positions
