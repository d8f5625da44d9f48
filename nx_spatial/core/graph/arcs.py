"""Adjacency arrays from lists of arcs."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from _nx_spatial.graph.csr import Csr
from nx_spatial.core.types import Flags, Floats


def from_sorted_arcs(
    n: int, tails: NDArray[Any], heads: NDArray[Any], weights: Floats | None
) -> Csr:
    """The graph on n nodes that has these arcs, which are sorted by tail."""
    start = tails.searchsorted(np.arange(n + 1)).astype(np.int32)
    return Csr(start, np.ascontiguousarray(heads, np.int32), weights)


def only_arcs(csr: Csr, kept: Flags) -> Csr:
    """The graph that has only the `kept` arcs, without weights."""
    start = np.concatenate(([0], kept.cumsum()), dtype=np.int32).take(csr.start)
    return Csr(start, csr.target[kept])
