"""The configuration model, deterred by distance."""

from collections.abc import Iterable, Mapping
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.generators.spatial_models import match_stubs
from nx_spatial.core.arguments import is_labelled
from nx_spatial.core.graph.building import build_graph, require_graph_memory
from nx_spatial.core.graph.node_values import unique_values
from nx_spatial.core.registry import publishes
from nx_spatial.core.runtime.seeds import Seed, generator_of
from nx_spatial.core.types import Indices
from nx_spatial.engines.random_graphs.arguments import deterrence_exponent
from nx_spatial.engines.random_graphs.placement import place, record_positions, spatial_graph
from nx_spatial.engines.random_graphs.sampling import sampler_for
from nx_spatial.geometry import MetricArgument, Positions
from nx_spatial.geometry.units import locate_checked


@publishes
def spatial_configuration_model(
    degrees: Iterable[int] | Mapping[Any, int] | nx.Graph,
    beta: float,
    *,
    pos: Any = None,
    metric: MetricArgument = None,
    dim: int | None = None,
    periodic: bool | None = None,
    seed: Seed = None,
) -> nx.MultiGraph:
    r"""Make a random multigraph with given degrees, in which near nodes are more often linked.

    Each node has as many stubs as its degree. A free stub is drawn uniformly, and joined to a stub
    of another node :math:`j`, drawn with probability proportional to

    .. math:: u_j \, r^{-\beta},

    where :math:`u_j` is the number of free stubs at :math:`j` and :math:`r` its distance [1]_.

    Parameters
    ----------
    degrees : sequence, mapping or graph
        The degree of each node. A mapping, a degree view or a pandas Series also names the nodes.
        A graph gives its degrees (in plus out, if it is directed), and its nodes, their attributes,
        its positions and its metric are kept.
    beta : float
        How strongly distance deters, from 0 up.
    pos, metric, dim, periodic, seed
        As for `spatial_preferential_attachment_graph`. With a graph, `pos` and `metric` are as for
        `spatial_strength_centrality`.

    Returns
    -------
    MultiGraph
        Without self-loops, and with exactly these degrees.

    Raises
    ------
    NetworkXError
        If the degrees have an odd sum, or one exceeds all the others together.

    Notes
    -----
    If in the end only one node :math:`i` has stubs left, then for each two of them an edge
    :math:`ab` elsewhere is replaced by :math:`ia` and :math:`ib`. These edges are drawn with
    probability proportional to :math:`(r_{ia} r_{ib} / r_{ab})^{-\beta}`, so the repair is local.

    Sampling is exact, in time close to :math:`O(m \log n)` for :math:`m` edges; with a callable
    metric, :math:`O(m n)`. For ``beta > 0``, nodes at the same position come before all others.

    References
    ----------
    .. [1] A. Liu and M. A. Porter, "Spatial strength centrality and the effect of spatial
       embeddings on network architecture", Phys. Rev. E 101, 062305 (2020).

    Examples
    --------
    >>> G = nx.spatial_configuration_model([3, 3, 2, 1, 1], beta=2, seed=1)
    >>> [degree for _, degree in G.degree]
    [3, 3, 2, 1, 1]
    """
    beta, rng, G = deterrence_exponent(beta), generator_of(seed), nx.MultiGraph()
    if isinstance(degrees, nx.Graph):
        if dim is not None or periodic is not None:
            raise ValueError("a graph brings its own space: pass metric, not dim or periodic")
        positions = locate_checked(degrees, pos, metric, list(degrees))
        edges = spatial_matching(positions, stub_counts(degrees.degree), beta, rng)
        G.graph.update(degrees.graph)
        node_data = [data for _, data in degrees.nodes(data=True)]
        build_graph(G, degrees, edges[:, 0], edges[:, 1], node_data=node_data)
        if pos is not None or metric is not None:
            record_positions(G, positions)
        return G

    counts = stub_counts(degrees)
    labels = list(dict(degrees)) if is_labelled(degrees) else None  # type: ignore[arg-type]
    positions = place(len(counts), pos, metric, dim, periodic, rng, labels)
    return spatial_graph(G, positions, spatial_matching(positions, counts, beta, rng))


def stub_counts(degrees: Any) -> Indices:
    """The degrees in a sequence, a mapping or a degree view, if a multigraph can have them."""
    if is_labelled(degrees):
        degrees = unique_values("degrees", degrees).values()
    as_it_is = isinstance(degrees, np.ndarray) or not isinstance(degrees, Iterable)
    counts = np.asarray(degrees if as_it_is else list(degrees))
    if counts.ndim != 1 or counts.dtype.kind not in "iuf":
        raise TypeError("degrees must be a sequence or a mapping of integers, or a graph")
    if (bad := ~np.isfinite(counts) | (counts < 0) | (counts != np.floor(counts))).any():
        raise ValueError(f"degrees must be whole and not negative, but one is {counts[bad][0]}")
    total = counts.sum(dtype=np.float64)
    require_graph_memory(nx.MultiGraph(), len(counts), total / 2, node_data=True)
    if total % 2:
        raise nx.NetworkXError(f"the degrees must have an even sum, but it is odd: {total:.0f}")
    return counts.astype(np.int32)


def shuffled_stubs(counts: Indices, rng: np.random.Generator) -> Indices:
    """Each node as often as it has stubs, in random order."""
    stubs = np.arange(len(counts), dtype=np.int32).repeat(counts)
    rng.shuffle(stubs)
    return stubs


def spatial_matching(
    positions: Positions, counts: Indices, beta: float, rng: np.random.Generator
) -> Indices:
    """The model's edges, as pairs of node numbers."""
    largest, total = int(counts.max(initial=0)), int(counts.sum())
    if 2 * largest > total:
        raise nx.NetworkXError(
            f"the degrees are impossible without self-loops: node "
            f"{positions.nodes[counts.argmax()]!r} has {largest} stubs, and all the others "
            f"together only {total - largest}"
        )
    free = counts.copy()
    edges = match_stubs(sampler_for(positions, beta, rng), free, shuffled_stubs(counts, rng))
    if not free.any():
        return edges
    return _reroute(edges, int(free.argmax()), int(free.max()) // 2, positions, beta, rng)


def _reroute(
    edges: Indices,
    node: int,
    count: int,
    positions: Positions,
    beta: float,
    rng: np.random.Generator,
) -> Indices:
    """Lead `count` of the edges that avoid a node through it."""

    def logarithm(distances: Any) -> Any:
        return np.log(np.maximum(distances, np.finfo(float).tiny))

    a, b = edges.T
    away = logarithm(positions.distances_from(node))
    detour = away[a] + away[b] - logarithm(positions.distances(a, b))
    # The least of these are a weighted sample without replacement.
    turn = beta * detour + logarithm(rng.standard_exponential(len(edges)))
    turn[(a == node) | (b == node)] = np.inf
    chosen = np.flatnonzero(turn <= np.partition(turn, count - 1)[count - 1])[:count]
    added = np.column_stack((np.full(count, node, np.int32), b[chosen]))
    b[chosen] = node
    return np.concatenate((edges, added))
