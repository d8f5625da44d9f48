"""Every kind of generator that networkx accepts as a seed."""

import random

import networkx as nx
import numpy as np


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


def next_draws(seed):
    """Draws that tell two generators' states apart, half-used 64-bit words included."""
    return [(seed.randrange(1000), seed.random()) for _ in range(3)]
