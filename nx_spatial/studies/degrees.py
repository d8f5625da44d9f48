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


def degree_histogram(data: Degrees, histogram: bool | None = None) -> tuple[Floats, Counts]:
    """The distinct degrees in rising order, and how often each occurs.

    `histogram` says whether `data` has a count for each degree, or a degree for each node.
    """
    if histogram:
        if isinstance(data, nx.Graph | DiDegreeView):
            raise TypeError("histogram=True takes the number of nodes of each degree, not a graph")
        counts = _whole_numbers(data, "counts").astype(np.int64)
        keys = data.keys() if hasattr(data, "keys") else range(len(counts))
        values, index = np.unique(_whole_numbers(keys, "degrees")[counts > 0], return_inverse=True)
        return values, np.bincount(index, counts[counts > 0]).astype(np.int64)
    degrees = _whole_numbers(data, "degrees")
    if histogram is None:
        _refuse_a_tally(data)
        if isinstance(data, list | tuple | np.ndarray) and _resembles_a_histogram(degrees):
            raise ValueError(
                "these numbers may be counts by degree, as nx.degree_histogram gives, or the "
                "degrees of nodes: pass histogram=True for counts, or histogram=False for degrees"
            )
    return np.unique(degrees, return_counts=True)


def _whole_numbers(data: Degrees, name: str) -> Floats:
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
    whole = (degrees >= 0) & (degrees < 2**53) & (degrees == np.floor(degrees))
    if not whole.all():
        raise ValueError(f"{name} must be whole numbers from 0 to 2^53, not {degrees[~whole][0]}")
    return degrees


def _resembles_a_histogram(numbers: Floats) -> bool:
    """Whether the numbers run as counts by degree do, and as degrees by node seldom do.

    Counts change smoothly, and end on a thin tail whose last entry is not 0. A long list of them
    has many gaps, and most of its sum in a quarter of its entries. Smoothness is von Neumann's
    ratio, which is 2 for numbers in random order.
    """
    size = len(numbers)
    is_long = size > 50
    if size < 4 or not numbers[-1] or (is_long and np.count_nonzero(numbers) > 0.9 * size):
        return False
    if numbers[-(size // 8 or 1) :].sum() > numbers.sum() / 14:
        return False
    if is_long and np.sort(numbers)[-size // 4 :].sum() < 0.7 * numbers.sum():
        return False
    logs = np.log1p(numbers)
    is_smooth = np.square(np.diff(logs)).mean() < (0.65 if is_long else 1.4) * logs.var()
    return bool(is_smooth and np.diff(numbers).max() > 0)  # Degrees are often sorted.


def _refuse_a_tally(data: Any) -> None:
    """Raise for a `Counter` or pandas' ``value_counts()`` whose keys could be nodes or degrees."""
    if not (isinstance(data, Counter) or (hasattr(data, "iloc") and data.name == "count")):
        return
    keys = list(data.keys())
    if keys and all(isinstance(key, Real) for key in keys):
        raise ValueError(
            "these counts may be by degree or by node: pass histogram=True if the keys are "
            "degrees, or histogram=False if they are nodes"
        )
