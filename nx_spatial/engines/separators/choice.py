"""The cheap test of whether separators are likely to pay, and what its searches find out.

It costs a few searches. A graph that passes may still turn out to have no small separators.
"""

import math
from dataclasses import dataclass

import numpy as np

from _nx_spatial.graph.csr import Csr
from _nx_spatial.multisource.eccentricity import hops_from
from _nx_spatial.separators.probes import search_components
from _nx_spatial.structure.components import connected_labels, strong_labels
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.core.types import Floats

_ROAD_DEGREE = 3  # Arcs for each node.
_NEAR_TIE = 1 + 1e-12
_WHOLE_UP_TO = 2.0**52  # Beyond this, the unit would round whole lengths.
_LIGHTEST, _HEAVIEST = 1e-100, 1e100  # Beyond these, products of lengths might leave the doubles.


@dataclass(frozen=True, slots=True)
class Probe:
    """A graph with weights, as seen by a search from one node of each strong component."""

    csr: Csr
    directed: bool
    #: No shortest path is longer.
    longest: float
    #: The distance and the number of shortest paths to each node. Near ties count as ties.
    distances: Floats
    paths: Floats
    #: The size of a node's component, on average.
    size: float

    @property
    def weights(self) -> Floats:
        """The length of each arc."""
        assert self.csr.weight is not None
        return self.csr.weight

    @property
    def unit(self) -> float:
        """A power of two whose multiples add up without rounding along every shortest path."""
        return math.ulp(1.25 * self.longest)

    def rounded_weights(self) -> Floats:
        """The weights as whole multiples of `unit`."""
        return np.rint(self.weights / self.unit) * self.unit


def probe_graph(csr: Csr, directed: bool, sources: int, sources_from: float) -> Probe | None:
    """Size up a graph, or return None if searches from this many `sources` are likely faster.

    Separators pay from `sources_from` on in a connected road network, and later in a denser mesh.
    Weights must not be negative.
    """
    if sources < sources_from or csr.arcs == 0:
        return None
    degree = csr.arcs / csr.n
    sources_from *= max(1, degree / _ROAD_DEGREE) ** 3
    if degree > tuning.separators_most_degree or sources < sources_from:
        return None
    _, labels = (strong_labels if directed else connected_labels)(csr)
    sizes = np.bincount(labels)
    size = float(sizes @ sizes) / csr.n
    if sources * size < sources_from * csr.n:
        return None
    starts = np.empty(len(sizes), np.int32)
    starts.put(labels, np.arange(csr.n))
    if not _is_deep(csr, int(starts[sizes.argmax()])):
        return None

    weights = np.ones(csr.arcs) if csr.weight is None else csr.weight
    if not _LIGHTEST < weights.max() < _HEAVIEST:
        return None
    csr = csr.with_weight(weights)
    outward, paths = search_components(csr, labels, starts, _NEAR_TIE)
    longest = 2 * outward.max()
    if directed:
        # A path crosses each component at most once, and leaves it by at most one arc.
        inward, _ = search_components(csr.transposed(), labels, starts, _NEAR_TIE)
        tails = labels.take(csr.sources())
        leaving = tails != labels.take(csr.target)
        parts = np.zeros((3, len(sizes)))
        np.maximum.at(parts[0], labels, outward)
        np.maximum.at(parts[1], labels, inward)
        np.maximum.at(parts[2], tails[leaving], weights[leaving])
        longest = parts.sum()
    if longest >= _WHOLE_UP_TO:
        return None
    return Probe(csr, directed, max(float(longest), _LIGHTEST), outward, paths, size)


def _is_deep(csr: Csr, source: int) -> bool:
    """Whether the levels of a breadth-first search, which are separators, are narrow."""
    reached, hops = hops_from(csr, source)
    widths = np.bincount(hops.take(reached).astype(np.intp))
    return bool(widths @ widths <= tuning.separators_level_width * len(reached) ** 1.5)
