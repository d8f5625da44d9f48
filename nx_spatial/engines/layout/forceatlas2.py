"""The steps of ``nx.forceatlas2_layout`` (Jacomy, Venturini, Heymann and Bastian, 2014)."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from _nx_spatial.graph.csr import Csr
from _nx_spatial.layout.all_pairs import TiledArcs, repel_masses
from nx_spatial.core.runtime.progress import Progress
from nx_spatial.core.types import Floats
from nx_spatial.engines.layout.all_pairs import Points, axes_of, forces_on, lengths


class _Speed:
    """The global speed, which falls while the nodes swing and rises while they make headway."""

    def __init__(self, n: int, tolerance: float) -> None:
        self.n, self.tolerance = n, tolerance
        self.value = self.efficiency = self.swing = self.traction = 1.0

    def adapt(self, more_swing: Any, more_traction: Any) -> float:
        swing = self.swing = self.swing + more_swing
        traction = self.traction = self.traction + more_traction
        ideal = 0.05 * np.sqrt(self.n)
        jitter = self.tolerance * max(np.sqrt(ideal), min(10, ideal * traction / self.n**2))
        if swing / traction > 2:
            self._slow_down(0.5)
            jitter = max(jitter, self.tolerance)
        target = jitter * self.efficiency * traction / swing if swing else math.inf
        if swing > jitter * traction:
            self._slow_down(0.7)
        elif self.value < 1000:
            self.efficiency *= 1.3
        self.value += min(target - self.value, 0.5 * self.value)
        return self.value

    def _slow_down(self, factor: float) -> None:
        if self.efficiency > 0.05:
            self.efficiency *= factor


@dataclass
class ForceAtlas2:
    """The model, with networkx's names for its settings. `size` is None if nodes are points."""

    csr: Csr
    mass: Floats
    size: Floats | None
    scaling_ratio: float
    gravity: float
    strong_gravity: bool
    distributed_action: bool
    linlog: bool

    def __post_init__(self) -> None:
        csr = self.csr
        self.arcs = TiledArcs(csr.n, csr.sources(), csr.target)
        self.weights = np.ones(csr.arcs) if csr.weight is None else csr.weight.take(self.arcs.order)

    def run(self, points: Points, iterations: int, jitter_tolerance: float) -> Points:
        """The positions after so many steps, or once they no longer move."""
        mass, axes = self.mass, axes_of(points)
        speeds = _Speed(len(points), jitter_tolerance)
        with Progress("layout", iterations) as progress:
            for _ in range(iterations):
                forces = self.forces(axes)
                swing = (mass * lengths(axes - forces)).sum()
                speed = speeds.adapt(swing, (0.5 * mass * lengths(axes + forces)).sum())
                strength = lengths(forces)
                damping = 1 + np.sqrt(speed * (mass * strength))
                if self.size is None:
                    moves = forces * (speed / damping)
                else:
                    moves = forces * (np.minimum(0.1 * speed / damping * strength, 10) / strength)
                axes += moves
                if abs(moves).sum() < 1e-10:
                    break
                progress.advance()
        return axes_of(axes)

    def forces(self, axes: Points) -> Floats:
        """The sum of attraction, repulsion and gravity, with one row for each axis."""
        offsets = axes - axes_of(axes).mean(axis=0)[:, None]
        if not self.strong_gravity:
            offsets = offsets / lengths(offsets)
            if not np.isfinite(offsets).all():  # A node at the very middle has no direction.
                offsets = np.nan_to_num(offsets)
        repulsion = forces_on(axes, self._repel)
        return self._attraction(axes) + repulsion + -self.gravity * self.mass * offsets

    def _repel(self, axes: Points, forces: Floats, first: int, last: int) -> None:
        ratio = self.scaling_ratio
        repel_masses(self.mass, self.size, ratio, self.linlog, axes, forces, first, last)

    def _attraction(self, axes: Points) -> Floats:
        arcs, pulls = self.arcs, self.weights
        if self.linlog:
            spans = lengths(axes.take(arcs.tails, axis=1) - axes.take(arcs.heads, axis=1))
            pulls = np.where(arcs.tails == arcs.heads, 0, np.log(1 + spans) / spans) * pulls
        forces = np.zeros(axes.shape)
        arcs.attract(pulls, axes, forces, 0, self.csr.n)
        return forces / self.mass if self.distributed_action else forces
