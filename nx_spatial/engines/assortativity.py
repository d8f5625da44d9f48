"""The mixing matrix and Pearson's coefficient, which measure assortativity (Newman, 2003)."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from _nx_spatial.graph.csr import Csr
from nx_spatial.core.types import Counts, Floats

#: This is no matter of tuning, since the two methods round differently.
MOST_VALUES_IN_A_MATRIX = 256


def mixing_matrix(first: Counts, second: Counts, size: int) -> Floats:
    """The share of the pairs that have each two values."""
    counts = np.bincount(first * size + second, minlength=size * size).reshape(size, size)
    shares = counts / len(first)
    return shares / shares.sum()


@np.errstate(all="ignore")
def pearson_coefficient(values: NDArray[Any], first: Counts, second: Counts) -> float:
    """Pearson's coefficient of ``values[first]`` and ``values[second]``."""
    if len(values) > MOST_VALUES_IN_A_MATRIX:
        x, y = (values[end] - values[end].sum() / np.float64(len(end)) for end in (first, second))
        return float((x * y).sum() / np.sqrt((x * x).sum() * (y * y).sum()))
    mixing = mixing_matrix(first, second, len(values))
    margins = mixing.sum(axis=0), mixing.sum(axis=1)
    variances = [(p * values**2).sum() - (p * values).sum() ** 2 for p in margins]
    covariance = (np.outer(values, values) * (mixing - np.outer(*margins))).sum()
    return float(covariance / np.sqrt(variances[0] * variances[1]))


def correlation_of_row_lengths(csr: Csr) -> float:
    """The degree assortativity of a simple undirected graph, from its arrays alone."""
    sources = csr.sources()
    degrees = np.diff(csr.start)
    degrees[sources[sources == csr.target].astype(np.intp)] += 1
    distinct = np.array(list(set(degrees.tolist())), np.int64)
    index = np.zeros(distinct.max(initial=0) + 1, np.int64)
    index[distinct] = np.arange(len(distinct))
    indices = index.take(degrees)
    return pearson_coefficient(distinct, indices.take(sources), indices.take(csr.target))
