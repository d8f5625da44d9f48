"""The stress that ``nx.kamada_kawai_layout`` minimizes."""

from functools import partial
from typing import Any

import numpy as np

from _nx_spatial.layout.all_pairs import stress_gradient
from nx_spatial.core.types import Floats
from nx_spatial.engines.layout.all_pairs import Points, axes_of, forces_on

_CENTERING = 1e-3  # the stiffness of a spring that holds the layout at the origin


class Stress:
    """The stress of a layout and its gradient. The matrix of wanted distances is overwritten."""

    def __init__(self, distances: Floats) -> None:
        self.inverse = np.divide(1, distances, out=distances)
        symmetric = np.array_equal(self.inverse, self.inverse.T)
        self.transposed = None if symmetric else self.inverse.T.copy()
        self.by_pair = np.empty_like(self.inverse)

    def __call__(self, flat: Points) -> tuple[Any, Floats]:
        points = flat.reshape(len(self.inverse), -1)
        axes = axes_of(points)
        inward = outward = forces_on(axes, partial(stress_gradient, self.inverse, self.by_pair))
        if self.transposed is not None:
            outward = forces_on(axes, partial(stress_gradient, self.transposed, None))
        drift = points.sum(axis=0)
        stress = 0.5 * self.by_pair.sum() + 0.5 * _CENTERING * (drift**2).sum()
        return stress, ((outward + inward).T + _CENTERING * drift).ravel()
