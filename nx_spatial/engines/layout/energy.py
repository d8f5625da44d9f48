"""Multilevel force-directed layout (Walshaw, 2003), on the Fruchterman-Reingold energy.

Moving nodes one by one cannot untangle a large graph, so neighbors are merged again and again
until each component is one heavy node. Each graph of that series is then laid out, starting from
the layout of the coarser one. A component leaves the series once it is one node, so small ones
cost nothing on the coarse levels, and join the layout around the larger ones.
"""

from typing import Any, Self

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from _nx_spatial.graph.csr import Csr
from nx_spatial.core.runtime.progress import Progress
from nx_spatial.core.types import Floats, Indices
from nx_spatial.engines.layout.all_pairs import lengths
from nx_spatial.engines.layout.forces import Forces

#: Where gravity pulls to, on every axis, as in networkx.
_MIDDLE = 0.5
# A step of force / stiffness with this rate and momentum is stable while rate < (1 + momentum) / 2.
_RATE = 0.7
_MOMENTUM = 0.85
_STEPS_BETWEEN_MEASURES = 5


class CoarseGraph:
    """An undirected graph without loops, whose nodes each stand for `mass` of the user's."""

    def __init__(self, sources: Indices, targets: Indices, weights: Floats, mass: Floats) -> None:
        n = len(mass)
        kept = (sources != targets) & (weights > 0)
        self.matrix = sparse.csr_array((weights[kept], (sources[kept], targets[kept])), (n, n))
        start, target = self.matrix.indptr.astype(np.int32), self.matrix.indices.astype(np.int32)
        self.csr = Csr(start, target, self.matrix.data)
        self.sources, self.targets, self.weights = self.csr.sources(), target, self.matrix.data
        self.strength = np.bincount(self.sources, self.weights, n)
        self.mass, self.linked = mass, np.diff(start) > 0
        self.component = connected_components(self.matrix, directed=False)[1].astype(np.intp)
        self.component_mass = np.bincount(self.component, mass)

    @classmethod
    def of(cls, csr: Csr) -> Self:
        """The finest level: two nodes attract by the mean size of their arcs' weights."""
        assert csr.weight is not None
        ends, halves = [csr.sources(), csr.target], np.tile(np.abs(csr.weight) / 2, 2)
        return cls(np.concatenate(ends), np.concatenate(ends[::-1]), halves, np.ones(csr.n))

    def coarsened(self, rng: Any) -> tuple["CoarseGraph", Indices]:
        """The level where each node has joined a neighbor, and the node that each has become.

        Nodes without neighbors are left out, and have no entry.
        """
        n = self.csr.n
        # Light, weakly connected neighbors are preferred, or hubs would swallow the graph.
        appeal = self.weights / (self.mass * self.strength)[self.targets]
        appeal *= 1 + 0.5 * rng.random(len(appeal))
        best = np.zeros(n)
        np.maximum.at(best, self.sources, appeal)
        chosen = ~(appeal < best[self.sources])  # After an overflow, NaN is chosen too.
        links = sparse.coo_array(
            (self.weights[chosen], (self.sources[chosen], self.targets[chosen])), (n, n)
        )
        group = connected_components(links, directed=False)[1]
        parent = np.unique(group[self.linked], return_inverse=True)[1].astype(np.int32)
        group[self.linked] = parent
        mass = np.bincount(parent, self.mass[self.linked])
        return CoarseGraph(group[self.sources], group[self.targets], self.weights, mass), parent

    def centers(self, positions: Floats) -> Floats:
        """For each node, the mean over its component of each row, weighted by mass."""
        moments = np.array([np.bincount(self.component, axis * self.mass) for axis in positions])
        return (moments / self.component_mass).take(self.component, axis=1)

    def prolonged(self, inherited: Floats, spread: float, rng: Any) -> Floats:
        """Separate nodes that share positions: move them halfway to their neighbors, and jitter."""
        positions = np.zeros((len(inherited), self.csr.n))
        positions[:, self.linked] = inherited
        pull = (self.matrix @ positions.T).T - self.strength * positions
        pull /= 2 * np.where(self.strength > 0, self.strength, 1)
        return positions + pull + spread * (rng.random(positions.shape) - 0.5)

    def resized(self, positions: Floats, fixed: Indices, k: float) -> Floats:
        """Scale each component without fixed nodes to the size at which its energy is least."""
        count = len(self.component_mass)
        spans = lengths(positions.take(self.sources, axis=1) - positions.take(self.targets, axis=1))
        pull = np.bincount(self.component[self.sources], self.weights * spans**3, count)
        push = self.component_mass**2 - np.bincount(self.component, self.mass**2)
        pull[self.component[fixed]] = 0
        factor = np.cbrt(np.divide(k**3 * push, pull, out=np.ones(count), where=pull > 0))
        return positions + (factor[self.component] - 1) * (positions - self.centers(positions))

    def gravity_divisor(self, positions: Floats, k: float) -> float:
        """By how much to divide gravity, so that the widest component has room among the others.

        Gravity g packs a mass m into a disc of squared radius 2 k^2 m / g. That should be twice
        the disc that the component fills.
        """
        if len(self.component_mass) == 1:
            return 1
        squares = self.mass * lengths(positions - self.centers(positions)) ** 2
        spread = np.bincount(self.component, squares) / self.component_mass
        widest = spread.argmax()
        return max(1, 2 * spread[widest] / (k * k * self.component_mass[widest]))

    def isolated_positions(self, dim: int, k: float, gravity: float, rng: Any) -> Floats:
        """Positions for the isolated nodes, where gravity balances the push from within."""
        mass = self.mass[~self.linked]
        order, within = np.argsort(-mass, kind="stable"), np.empty(len(mass))
        within[order] = self.mass[self.linked].sum() + mass[order].cumsum()
        directions = rng.normal(size=(dim, len(mass)))
        return directions * (k * np.sqrt(2 * within / gravity) / lengths(directions))


def minimize_energy(
    csr: Csr,
    positions: Floats,
    fixed: Indices,
    k: float,
    iterations: int,
    threshold: float,
    *,
    gravity: float,
    rng: Any,
    afresh: bool,
) -> Floats:
    """Lower the energy from `positions` or, if `afresh`, from the layouts of coarser graphs."""
    levels, parents = [CoarseGraph.of(csr)], []
    while afresh and levels[-1].csr.arcs:
        level, parent = levels[-1].coarsened(rng)
        levels.append(level)
        parents.append(parent)
    positions = positions[:, : levels[-1].csr.n]

    def relax(level: CoarseGraph, positions: Floats, slack: float) -> tuple[Floats, float]:
        forces = Forces(level.csr, level.mass, len(positions), k, nearest=1e-4 * k)
        velocity = np.zeros_like(positions)
        for left in range(iterations, 0, -1):
            if (iterations - left) % _STEPS_BETWEEN_MEASURES == 0:
                earlier, slack = slack, level.gravity_divisor(positions, k)
                weight = gravity / slack / 2 * level.mass
                # Components move apart as they grow, for one that is overrun may stay caught.
                if slack != earlier and not len(fixed):
                    positions += (np.sqrt(slack / earlier) - 1) * level.centers(positions)
            if not len(fixed):
                positions += _MIDDLE - np.average(positions, axis=1, weights=level.mass)[:, None]
            force, stiffness = forces.at(positions)
            force += weight * (_MIDDLE - level.centers(positions))
            force[:, fixed] = 0
            if 2 * np.abs(force).max() <= threshold:
                break
            # A node gives way by force / stiffness. Gravity resists only the shift of a whole
            # component, so that shift is solved for, and its part taken off the force.
            compliance = 1 / (stiffness + 1e-10 * weight)
            compliance[fixed] = 0
            means = level.centers(np.vstack([force, weight]) * compliance)
            step = compliance * (force - weight * means[:-1] / (1 + means[-1]))
            # Momentum fades over the last steps, so that the nodes come to rest.
            damping = min(1, 5 * left / iterations)
            velocity *= _MOMENTUM * damping
            velocity += _RATE * (1 + damping) / 2 * step
            positions += velocity
            progress.advance(level.csr.n)
        return positions, slack

    with Progress("spring_layout", iterations * sum(level.csr.n for level in levels)) as progress:
        level = levels.pop()
        positions = np.ascontiguousarray(level.resized(positions, fixed, k))
        positions, slack = relax(level, positions, level.gravity_divisor(positions, k))
        for level, parent in zip(reversed(levels), reversed(parents), strict=True):
            positions = level.prolonged(positions[:, parent] - _MIDDLE, k / 10, rng)
            positions = level.resized(positions, fixed, k)
            positions[:, ~level.linked] = level.isolated_positions(
                len(positions), k, gravity / slack, rng
            )
            positions, slack = relax(level, np.ascontiguousarray(positions), slack)
    return positions
