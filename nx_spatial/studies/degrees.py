"""Reads a degree sequence in any of the forms that users have it in."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import networkx as nx
import numpy as np
from networkx.classes.reportviews import DiDegreeView

from nx_spatial.core.types import Counts, Floats

Degrees: TypeAlias = nx.Graph | Mapping[Any, float] | Iterable[Any]


def degree_histogram(data: Degrees) -> tuple[Floats, Counts]:
    """The distinct degrees in rising order, and how often each occurs."""
    if isinstance(data, nx.Graph):
        data = data.degree
    if isinstance(data, DiDegreeView):  # The base of every degree view.
        data = [degree for _, degree in data]
    elif isinstance(data, Mapping):
        data = data.values()
    elif isinstance(data, str | bytes):
        raise TypeError(f"expected a graph or its degrees, not the text {data[:40]!r}")
    try:
        degrees = np.asarray(data if hasattr(data, "__array__") else list(data), float)
    except (TypeError, ValueError, OverflowError) as error:
        raise TypeError(f"expected a graph or its degrees: {error}") from None
    if degrees.ndim != 1:
        raise ValueError(f"expected one degree for each node, not the shape {degrees.shape}")
    values, counts = np.unique(degrees, return_counts=True)
    whole = (values >= 0) & (values < 2**53) & (values == np.floor(values))
    if not whole.all():
        raise ValueError(f"degrees must be whole numbers from 0 to 2^53, not {values[~whole][0]}")
    return values, counts
