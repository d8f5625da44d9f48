"""What networkx's three layouts share: the exact forces between all pairs of nodes, on threads.

A layout magnifies rounding errors, so the modules that use this one keep networkx's precision and
its order of operations. An expression that looks as if it could be simplified usually cannot.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from _nx_spatial.layout.all_pairs import TILE_NODES
from nx_spatial.core.runtime.threads import run_chunks
from nx_spatial.core.types import Floats

#: Coordinates, in single or double precision.
Points: TypeAlias = NDArray[Any]

_CHUNK_NODES = 4 * TILE_NODES


def axes_of(points: Points) -> Points:
    """One row for each axis, as the kernels take positions."""
    return np.ascontiguousarray(points.T)


def forces_on(axes: Points, add_forces: Callable[[Points, Floats, int, int], None]) -> Floats:
    """The forces, one row for each axis, from ``add_forces(axes, forces, first node, last)``."""
    n = axes.shape[1]
    forces = np.zeros(axes.shape)
    if n <= _CHUNK_NODES:
        add_forces(axes, forces, 0, n)
        return forces

    def add_chunk(chunk: int) -> None:
        add_forces(axes, forces, chunk * _CHUNK_NODES, (chunk + 1) * _CHUNK_NODES)

    run_chunks(-(-n // _CHUNK_NODES), lambda: add_chunk, steps=n * axes.size / 4, label="layout")
    return forces


def lengths(axes: Points) -> Points:
    """The length of each column."""
    return np.sqrt(np.add.reduce(axes * axes))
