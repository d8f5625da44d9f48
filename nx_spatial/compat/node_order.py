"""The order of the nodes themselves, by which networkx settles some ties."""

from operator import lt
from typing import Any

import numpy as np

from nx_spatial.core.types import Indices


def sorted_ranks(nodes: list[Any]) -> Indices | None:
    """Each node's index among the sorted nodes; None unless any two of them compare."""
    try:
        order = sorted(range(len(nodes)), key=nodes.__getitem__)
        rising = list(map(nodes.__getitem__, order))
        if not all(map(lt, rising, rising[1:])):
            return None
    except TypeError:
        return None
    return np.argsort(order).astype(np.int32)
