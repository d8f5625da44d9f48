"""Hands the `seed` of a networkx function to a kernel."""

from typing import Any

from _nx_spatial.base.random_stream import RandomStream
from nx_spatial.core.graph.internals import bit_generator_of


def stream_of(seed: Any) -> RandomStream:
    """The draws of `seed`, a generator as ``py_random_state`` passes it on.

    The stream has no state of its own: draws from it and from `seed` may alternate freely.
    """
    return RandomStream(seed, bit_generator_of(seed))
