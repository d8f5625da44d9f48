"""Chooses how nodes are drawn with probability proportional to weight x distance^-beta."""

import numpy as np

from _nx_spatial.generators.sampler import PlainSampler, Sampler, TreeSampler
from nx_spatial.core.runtime.seeds import private_stream
from nx_spatial.geometry import Positions


def sampler_for(positions: Positions, beta: float, rng: np.random.Generator) -> Sampler:
    """The fast sampler, unless the metric is a function, of which no bounds are known."""
    stream = private_stream(rng)
    if positions.space is None:
        return PlainSampler(positions.distances, len(positions.nodes), beta, stream)
    return TreeSampler(positions.space, beta, stream)
