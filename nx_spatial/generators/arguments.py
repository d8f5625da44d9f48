"""The numbers, the values by node and the seed that a generator is given."""

import random
from collections.abc import Mapping
from math import inf
from numbers import Integral, Real
from typing import Any, TypeAlias

import numpy as np
from networkx.classes.reportviews import DiDegreeView, NodeDataView
from networkx.utils import create_py_random_state

from _nx_spatial.stream import Stream
from nx_spatial.core.randomness import stream_of

Seed: TypeAlias = int | random.Random | np.random.Generator | np.random.RandomState | None


def whole_number(name: str, value: Any, least: int = 0) -> int:
    """`value` as an int, if it is an integer of at least `least`."""
    if not isinstance(value, Integral):
        error = TypeError if not isinstance(value, Real) or float(value) >= least else ValueError
        raise error(f"{name} must be an integer, not {value!r}")
    if int(value) < least:
        raise ValueError(f"{name} must be at least {least}, not {value}")
    return int(value)


def real_number(name: str, value: Any, *, most: float = inf, positive: bool = False) -> float:
    """`value` as a float, if it is finite and from 0 to `most`."""
    if not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {value!r}")
    number = float(value)
    if not 0 <= number < inf or (positive and number == 0):
        sign = "positive" if positive else "not negative"
        raise ValueError(f"{name} must be finite and {sign}, not {value}")
    if number > most:
        raise ValueError(f"{name} must be at most {most:g}, not {value}")
    return number


def deterrence_exponent(beta: Any) -> float:
    """`beta` as a float, if its product with the logarithm of any distance is one too."""
    return real_number("beta", beta, most=1e300)


def is_labelled(values: object) -> bool:
    """Whether values name their nodes, as a mapping, a graph's view or a pandas object does."""
    return isinstance(values, Mapping | DiDegreeView | NodeDataView) or hasattr(values, "iloc")


def generator_of(seed: Seed) -> np.random.Generator:
    """A private NumPy generator, started from any `seed` that networkx takes."""
    source = create_py_random_state(int(seed) if isinstance(seed, Integral) else seed)
    return np.random.default_rng([int(source.random() * 2**53) for _ in range(2)])


def private_stream(rng: np.random.Generator) -> Stream:
    """Random numbers for a kernel that runs without the GIL."""
    return stream_of(random.Random(int(rng.integers(2**63))))
