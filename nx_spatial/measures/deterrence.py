"""How the chance of an edge falls with distance."""

from dataclasses import dataclass
from math import inf, nan

import networkx as nx
import numpy as np

from nx_spatial.core.registry import exports, publishes
from nx_spatial.core.types import Counts, Floats
from nx_spatial.engines.communities.distance_bins import (
    BinsArgument,
    bins_of,
    limits_of,
    mass_products,
)
from nx_spatial.engines.spatial_edges import read_graph, underlying
from nx_spatial.geometry import MetricArgument, PosArgument, Positions
from nx_spatial.geometry.units import locate_checked


@exports
@dataclass(frozen=True, eq=False)
class Deterrence:
    """What `deterrence_function` finds: arrays with a value for each bin that holds any pair.

    ``pandas.DataFrame(vars(result))`` makes a table of it.

    Attributes
    ----------
    lower, upper : ndarray
        A bin holds the distances above `lower`, up to and including `upper`.
    distance : ndarray
        The geometric mean of those limits; for a bin that starts at 0, half of `upper`.
    pairs, edges : ndarray
        How many pairs of nodes are that far apart, and how many of them are neighbors.
    probability : ndarray
        ``edges / pairs``.
    fitted : ndarray
        The fitted chance of an edge at `distance`.
    beta, beta_error : float
        The fitted exponent, and its standard error if edges are independent. Where some distance
        parts all edges from all other pairs, `beta` is infinite. Where the bins show no trend at
        all (there is only one, or every pair is linked), it is NaN.
    """

    lower: Floats
    upper: Floats
    distance: Floats
    pairs: Counts
    edges: Counts
    probability: Floats
    fitted: Floats
    beta: float
    beta_error: float


@publishes
def deterrence_function(
    G: nx.Graph, *, pos: PosArgument = None, metric: MetricArgument = None, bins: BinsArgument = 30
) -> Deterrence:
    r"""The observed chance that two nodes are neighbors, by their distance, and its exponent.

    All pairs of nodes are counted in bins of distance. The exponent is the maximum-likelihood fit
    to those counts of

    .. math::

        p(r) = 1 - \exp(-c \, r^{-\beta}),

    the chance of at least one edge where they arise at the rate :math:`c \, r^{-\beta}`. That is
    the power law wherever :math:`p` is small, and it never exceeds 1.

    Directions are merged, parallel edges count once, and loops are ignored. Memory is linear, and
    time is at most quadratic; a `metric` function is called for every pair.

    Parameters
    ----------
    G : graph
    pos, metric
        As for `spatial_strength_centrality`.
    bins : int or sequence of float
        The number of bins, spaced evenly in the logarithm from the shortest edge to the greatest
        distance between two nodes; or their rising limits. Pairs outside them are left out, and so
        are nodes that coincide.

    Returns
    -------
    Deterrence

    Raises
    ------
    NetworkXPointlessConcept
        If no edge joins two different places.

    Examples
    --------
    >>> G = nx.grid_2d_graph(3, 3)
    >>> found = nx.deterrence_function(G, pos={node: node for node in G}, bins=[0, 1, 2, 3])
    >>> found.pairs.tolist(), found.probability.tolist(), found.beta
    ([12, 14, 10], [1.0, 0.0, 0.0], inf)
    """
    graph = read_graph(G)
    positions = locate_checked(G, pos, metric, graph.nodes)
    simple = underlying(graph)
    lengths = positions.arc_lengths(simple)
    if not lengths.any():
        raise nx.NetworkXPointlessConcept("deterrence needs an edge between two different places")
    limits = _limits(bins, positions, lengths)
    classes, ones = bins_of(positions, limits), np.ones(simple.n)
    # Both counts meet a pair from each end, and have a bin below the limits and one above.
    pairs = mass_products(classes, ones, ones)[1:-1].astype(np.int64) // 2
    arcs = classes.of_pairs(simple.sources(), simple.target)
    edges = np.bincount(arcs, minlength=classes.count)[1:-1] // 2

    held = pairs > 0
    lower, upper, pairs, edges = limits[:-1][held], limits[1:][held], pairs[held], edges[held]
    distance = np.where(lower > 0, np.sqrt(lower) * np.sqrt(upper), upper / 2)
    fit = _fit(np.log(distance), pairs, edges)
    return Deterrence(lower, upper, distance, pairs, edges, edges / pairs, *fit)


def _limits(bins: BinsArgument, positions: Positions, lengths: Floats) -> Floats:
    """The limits of the bins, from the lower one of the first."""
    limits = limits_of(bins, lengths)
    if isinstance(bins, int | np.integer):
        below_shortest = lengths[lengths > 0].min() * (1 - 1e-4)
        return np.geomspace(below_shortest, positions.diameter(), bins + 1)
    if len(limits) < 2 or limits[-1] == inf:
        raise ValueError(f"bins must be two or more finite limits, not {bins!r}")
    return limits


def _fit(logs: Floats, pairs: Counts, edges: Counts) -> tuple[Floats, float, float]:
    """The fitted chances, beta and its standard error."""
    from scipy.optimize import minimize

    others = pairs - edges
    linked, unlinked = logs[edges > 0], logs[others > 0]
    falls = linked.max(initial=-inf) <= unlinked.min(initial=inf)
    rises = unlinked.max(initial=-inf) <= linked.min(initial=inf)
    if falls or rises:
        return edges / pairs, nan if falls and rises else inf if falls else -inf, nan

    total = edges.sum()
    design = np.column_stack([np.ones(len(logs)), np.average(logs, weights=edges) - logs])

    def rates(parameters: Floats) -> tuple[Floats, Floats]:
        """Each bin's rate, and the derivative of the log of its chance by the log of that."""
        rate = np.exp(np.clip(design @ parameters, -300, 300))
        return rate, rate * np.exp(-rate) / -np.expm1(-rate)

    def cost(parameters: Floats) -> tuple[float, Floats]:
        rate, slope = rates(parameters)
        value = others @ rate - edges @ np.log(-np.expm1(-rate))
        return float(value / total), (others * rate - edges * slope) @ design / total

    def curvature(parameters: Floats) -> Floats:
        rate, slope = rates(parameters)
        return design.T * (others * rate + edges * slope * (rate + slope - 1)) @ design / total

    start = [np.log(total / pairs.sum()), 0]
    best = minimize(cost, start, jac=True, hess=curvature, method="trust-ncg", tol=1e-10).x
    variance = np.linalg.inv(curvature(best))[1, 1] / total
    return -np.expm1(-rates(best)[0]), float(best[1]), float(np.sqrt(variance))
