"""The numbers by which Liu and Porter describe a spatial network."""

from collections.abc import Hashable
from math import nan

import networkx as nx
import numpy as np

from _nx_spatial.graph.csr import Csr
from nx_spatial.core.arguments import whole_number
from nx_spatial.core.registry import exports
from nx_spatial.core.runtime.seeds import Seed, generator_of
from nx_spatial.core.types import Indices
from nx_spatial.engines.all_sources.totals import REACHED, SUM, all_sources_totals
from nx_spatial.engines.assortativity import correlation_of_row_lengths
from nx_spatial.engines.spatial_edges import read_graph, underlying
from nx_spatial.engines.triangles.whole import Undirected
from nx_spatial.geometry import MetricArgument, PosArgument
from nx_spatial.measures.strength import mean_edge_length, mean_spatial_strength


@exports
def characteristics(
    G: nx.Graph,
    *,
    pos: PosArgument = None,
    metric: MetricArgument = None,
    length: Hashable = None,
    sources: int | None = None,
    seed: Seed = None,
) -> dict[str, float]:
    """The four characteristics of a spatial network in [1]_, and its mean spatial strength.

    All but the edge length are those of the underlying simple graph: directions are merged,
    parallel edges count once, and loops are ignored.

    Parameters
    ----------
    G : graph
    pos, metric, length
        As for `spatial_strength_centrality`.
    sources : int, optional
        Estimate the geodesic distance from at most this many random nodes. From all n of them it
        takes O(n m) time for m edges, which is the only part that is not close to linear.
    seed : int, random state or None
        For choosing those nodes.

    Returns
    -------
    dict
        ``clustering``, the mean local clustering coefficient; ``geodesic``, the mean number of
        edges on a shortest path, over the pairs that are connected; ``edge_length``, as
        `mean_edge_length`; ``assortativity``, the correlation of the degrees at an edge's ends; and
        ``strength``, as `mean_spatial_strength`. One that is undefined, such as the assortativity
        of a regular graph, is NaN.

    Raises
    ------
    NetworkXPointlessConcept
        If G has no nodes.

    References
    ----------
    .. [1] A. Liu and M. A. Porter, "Spatial strength centrality and the effect of spatial
       embeddings on network architecture", Phys. Rev. E 101, 062305 (2020).

    Examples
    --------
    >>> values = nx_spatial.characteristics(nx.spatial_lattice_graph(5, 5))
    >>> list(values)
    ['clustering', 'geodesic', 'edge_length', 'assortativity', 'strength']
    >>> [round(value, 3) for value in values.values()]
    [0.0, 3.333, 0.25, 0.415, 0.98]
    """
    strength = mean_spatial_strength(G, pos=pos, metric=metric, length=length)
    simple, origins = underlying(read_graph(G)), None
    if sources is not None and whole_number("sources", sources, 1) < simple.n:
        origins = generator_of(seed).choice(simple.n, sources, replace=False).astype(np.int32)
    edge_length = mean_edge_length(G, pos=pos, metric=metric, length=length) if simple.arcs else nan
    return {
        "clustering": _mean_clustering(simple),
        "geodesic": _mean_geodesic(simple, origins),
        "edge_length": edge_length,
        "assortativity": _assortativity(simple),
        "strength": strength,
    }


def _mean_clustering(simple: Csr) -> float:
    graph = Undirected(simple)
    return float((graph.closed_walks() / np.maximum(graph.possible, 1)).mean())


def _mean_geodesic(simple: Csr, origins: Indices | None) -> float:
    totals = all_sources_totals(simple, False, origins)
    pairs = totals[:, REACHED].sum() - len(totals)
    return float(totals[:, SUM].sum() / pairs) if pairs else nan


def _assortativity(simple: Csr) -> float:
    varies = np.count_nonzero(np.unique(np.diff(simple.start))) > 1
    return correlation_of_row_lengths(simple) if varies else nan
