"""The `seed` of our own functions, which need not draw as networkx does."""

import random
from numbers import Integral
from typing import TypeAlias

import numpy as np
from networkx.utils import create_py_random_state

from _nx_spatial.base.random_stream import RandomStream
from nx_spatial.core.runtime.randomness import stream_of

Seed: TypeAlias = int | random.Random | np.random.Generator | np.random.RandomState | None


def python_generator_of(seed: Seed) -> random.Random:
    """What ``py_random_state`` makes of a seed. NumPy's integers are taken too."""
    return create_py_random_state(int(seed) if isinstance(seed, Integral) else seed)


def generator_of(seed: Seed) -> np.random.Generator:
    """A private NumPy generator, started from any `seed` that networkx takes."""
    source = python_generator_of(seed)
    return np.random.default_rng([int(source.random() * 2**53) for _ in range(2)])


def private_stream(rng: np.random.Generator) -> RandomStream:
    """Random numbers for a kernel that runs without the GIL."""
    return stream_of(random.Random(int(rng.integers(2**63))))
