"""The stress that ``nx.kamada_kawai_layout`` minimizes."""

from functools import partial
from typing import Any

import numpy as np

from _nx_spatial.layout.all_pairs import stress_gradient
from _nx_spatial.layout.centering import centered_gradient
from nx_spatial.core.types import Floats
from nx_spatial.engines.layout.all_pairs import Points, axes_of, forces_on

_CENTERING = 1e-3  # the stiffness of a spring that holds the layout at the origin


class Stress:
    """The stress of a layout and its gradient. The matrix of wanted distances is overwritten."""

    def __init__(self, distances: Floats) -> None:
        self.inverse = np.divide(1, distances, out=distances)
        self.by_pair = np.empty_like(self.inverse)
        self.add_inward = partial(stress_gradient, self.inverse, self.by_pair)
        self.add_outward = None
        if not np.array_equal(self.inverse, self.inverse.T):
            self.add_outward = partial(stress_gradient, self.inverse.T.copy(), None)

    def __call__(self, flat: Points) -> tuple[Any, Floats]:
        points = flat.reshape(len(self.inverse), -1)
        axes = axes_of(points)
        inward = forces_on(axes, self.add_inward)
        outward = inward if self.add_outward is None else forces_on(axes, self.add_outward)
        if len(axes) > 1 and axes.itemsize == 8:
            gradient, square = centered_gradient(axes, outward, inward, _CENTERING)
        else:  # NumPy adds these up pairwise, or in single precision.
            drift = points.sum(axis=0)
            gradient, square = ((outward + inward).T + _CENTERING * drift).ravel(), (drift**2).sum()
        return 0.5 * np.add.reduce(self.by_pair, None) + 0.5 * _CENTERING * square, gradient
