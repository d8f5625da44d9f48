"""Every kind of generator that networkx accepts as a seed."""

import copy
import random

import networkx as nx
import numpy as np
from hypothesis import strategies as st

from tests.differential.compare import assert_same, outcome


class OwnFloats(random.Random):
    """Python derives this generator's integers from its floats, not from its bits."""

    def random(self):
        return super().random() ** 2


#: Each makes, from an integer, what ``py_random_state`` would pass on.
SEEDS = {
    "Random": random.Random,
    "subclass": OwnFloats,
    "Generator": lambda n: nx.utils.create_py_random_state(np.random.default_rng(n)),
    "RandomState": lambda n: nx.utils.create_py_random_state(np.random.RandomState(n)),
    "np.random": lambda n: nx.utils.PythonRandomViaNumpyBits(np.random.RandomState(n)),
}

#: What users pass as `seed`.
seeds = st.builds(
    lambda make, n: make(n),
    st.sampled_from([random.Random, int, OwnFloats, np.random.default_rng, np.random.RandomState]),
    st.integers(0, 10**6),
)


def next_draws(seed):
    """Draws that tell two generators' states apart, half-used 64-bit words included."""
    return [(seed.randrange(1000), seed.random()) for _ in range(3)]


def assert_same_draws(name, *args, **kwargs):
    """For each kind of generator: the same outcome as networkx's, and the same state after it."""
    for make in SEEDS.values():
        states = []
        for backend in ("spatial", "networkx"):
            seed, own_args = make(7), copy.deepcopy(args)
            result = outcome(getattr(nx, name), own_args, dict(kwargs, seed=seed, backend=backend))
            states.append([result, own_args, next_draws(seed)])
        assert_same(*states)
