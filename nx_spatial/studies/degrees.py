"""Reads a degree sequence in any of the forms that users have it in."""

from collections import Counter
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any, TypeAlias

import networkx as nx
import numpy as np
from networkx.classes.reportviews import DiDegreeView

from nx_spatial.core.types import Counts, Floats

Degrees: TypeAlias = nx.Graph | Mapping[Any, float] | Iterable[Any]


def degree_histogram(data: Degrees) -> tuple[Floats, Counts]:
    """The distinct degrees in rising order, and how often each occurs."""
    _refuse_a_tally(data)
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


def _refuse_a_tally(data: Any) -> None:
    """Raise for a `Counter` or pandas' ``value_counts()`` whose keys could be nodes or degrees."""
    if isinstance(data, Counter):
        if_degrees, if_nodes = "list(data.elements())", "dict(data)"
    elif hasattr(data, "iloc") and data.ndim == 1 and data.name == "count":
        if_degrees, if_nodes = "data.index.repeat(data)", "data.to_numpy()"
    else:
        return
    keys = list(data.keys())
    if keys and all(isinstance(key, Real) for key in keys):
        raise ValueError(
            f"these counts may be by degree or by node: pass {if_degrees} if the keys are degrees, "
            f"or {if_nodes} if they are nodes"
        )
