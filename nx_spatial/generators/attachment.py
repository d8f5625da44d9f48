"""Preferential attachment, deterred by distance."""

from math import log2
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.generators.spatial_models import attach
from nx_spatial.core.arguments import is_labelled, real_number, whole_number
from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.core.graph.building import require_graph_memory
from nx_spatial.core.registry import publishes
from nx_spatial.core.runtime.seeds import Seed, generator_of
from nx_spatial.core.types import Indices, Node
from nx_spatial.engines.random_graphs.arguments import deterrence_exponent
from nx_spatial.engines.random_graphs.placement import (
    in_unit_box,
    place,
    positions_of,
    spatial_graph,
)
from nx_spatial.engines.random_graphs.sampling import sampler_for
from nx_spatial.geometry import MetricArgument, Plane, Positions, Sphere, Torus, locate
from nx_spatial.geometry.resolve import place_attributes

#: The sampler's weights, all together, stay below this power of two.
_WEIGHT_BITS = 600
_METRIC_NAMES = {Plane: "euclidean", Torus: "periodic", Sphere: "great_circle"}


@publishes
def spatial_preferential_attachment_graph(
    n: int,
    m: int,
    beta: float,
    *,
    alpha: float = 1,
    initial_graph: nx.Graph | None = None,
    pos: Any = None,
    metric: MetricArgument = None,
    dim: int | None = None,
    periodic: bool | None = None,
    seed: Seed = None,
) -> nx.Graph:
    r"""Grow a graph whose new nodes prefer neighbors that are well linked and near.

    Growth starts from a clique of `2 m` nodes. Each further node adds `m` edges, one at a time,
    to a node :math:`j` that is not yet its neighbor, with probability proportional to

    .. math:: k_j^\alpha \, r^{-\beta},

    where :math:`k_j` is the degree of :math:`j` and :math:`r` its distance [1]_. With ``beta=0``
    this is the Barabasi-Albert model; ``dim=1`` gives that of Xulvi-Brunet and Sokolov, ``m=1``
    that of Manna and Sen, and `alpha` with given `pos` that of Yook, Jeong and Barabasi.

    Parameters
    ----------
    n : int
        The number of nodes.
    m : int
        The number of edges that each new node brings.
    beta : float
        How strongly distance deters, from 0 up.
    alpha : float
        How strongly degree attracts, from 0 up.
    initial_graph : Graph, optional
        A simple undirected graph to start from instead, with at least `m` nodes that have an edge.
        Its nodes become the first ones, and keep their attributes. They keep their names if those
        are 0, 1, 2, ... or are all keys of `pos`, and are otherwise renamed in order. Without
        `pos`, they keep their positions, and `metric` and `dim` are by default those of this graph.
    pos : mapping, sequence or array, optional
        The positions of all nodes, in order of arrival. By default they are uniform.
    metric : {"periodic", "euclidean", "great_circle"} or callable, optional
        By default the unit torus. With `pos`, the sphere for longitude and latitude, else the
        plane; positions inside the unit box need `metric` or `periodic`.
    dim : int, optional
        The dimension of uniform positions, by default 2.
    periodic : bool, optional
        Short for ``metric="periodic"`` or ``metric="euclidean"``.
    seed : int, random state or None
        As in networkx.

    Returns
    -------
    Graph
        With the node attribute ``pos``.

    Notes
    -----
    Sampling is exact, in time close to :math:`O(n m \log n)`; with a callable metric,
    :math:`O(n^2 m)`. For ``beta > 0``, nodes at the newcomer's own position come before all others.

    References
    ----------
    .. [1] A. Liu and M. A. Porter, "Spatial strength centrality and the effect of spatial
       embeddings on network architecture", Phys. Rev. E 101, 062305 (2020).

    Examples
    --------
    >>> G = nx.spatial_preferential_attachment_graph(1010, 5, beta=3, seed=1)
    >>> G.number_of_edges(), G.graph
    (5045, {'period': 1.0})
    """
    n, m = whole_number("n", n), whole_number("m", m, 1)
    beta, alpha = deterrence_exponent(beta), real_number("alpha", alpha)
    if m >= n:
        raise nx.NetworkXError(f"m must be less than n, but m = {m} and n = {n}")
    real_number(f"with {n:,} nodes, alpha", alpha, most=_WEIGHT_BITS // log2(n) - 1)
    if initial_graph is not None and not isinstance(initial_graph, nx.Graph):
        raise TypeError(f"initial_graph must be a graph, not {type(initial_graph).__name__}")
    first = 2 * m if initial_graph is None else len(initial_graph)
    if first > n:
        start = "a clique of 2 m =" if initial_graph is None else "an initial_graph of"
        raise nx.NetworkXError(f"n is only {n}, but growth starts from {start} {first} nodes")
    G = nx.Graph()
    require_graph_memory(G, n, (n - m) * m, node_data=True)
    rng = generator_of(seed)
    if initial_graph is None:
        positions = place(n, pos, metric, dim, periodic, rng)
        initial = np.column_stack(np.triu_indices(first, 1)).astype(np.int32)
    else:
        positions, old = _place_after(initial_graph, n, pos, metric, dim, periodic, rng)
        initial = _edges_of(initial_graph, old)
    degree = np.bincount(initial.ravel(), minlength=n).astype(np.int32)
    if (eligible := np.count_nonzero(degree) if alpha else first) < m:
        raise nx.NetworkXError(
            f"initial_graph has only {eligible} nodes that can attract an edge, and m is {m}"
        )

    edges = np.empty((len(initial) + (n - first) * m, 2), np.int32)
    edges[: len(initial)] = initial
    grown = edges[len(initial) :]
    grown[:, 0] = np.arange(first, n, dtype=np.int32).repeat(m)
    grown[:, 1] = attach(sampler_for(positions, beta, rng), degree, first, m, alpha).ravel()
    spatial_graph(G, positions, edges)
    if initial_graph is not None:
        _copy_attributes(initial_graph, G, dict(zip(old, positions.nodes[:first], strict=True)))
    return G


def _edges_of(initial_graph: nx.Graph, order: list[Node]) -> Indices:
    if initial_graph.is_directed() or initial_graph.is_multigraph():
        raise nx.NetworkXError("initial_graph must be undirected, and not a multigraph")
    csr = adjacency(initial_graph, within=order).csr
    tails, heads = csr.sources(), csr.target
    if (tails == heads).any():
        raise nx.NetworkXError("initial_graph must have no self-loops")
    return np.column_stack((tails, heads)).compress(tails < heads, axis=0)


def _place_after(
    initial_graph: nx.Graph,
    n: int,
    pos: Any,
    metric: MetricArgument,
    dim: int | None,
    periodic: bool | None,
    rng: np.random.Generator,
) -> tuple[Positions, list[Node]]:
    """All positions, and the nodes of `initial_graph` that the first ones stand for."""
    known = None
    if pos is None and place_attributes(initial_graph.nodes.values()):
        known = locate(initial_graph, None, metric)
        dim = known.coordinates.shape[1] if dim is None else dim
        if metric is None and periodic is None:
            metric = _METRIC_NAMES[type(known.metric)]
    positions = place(n, pos, metric, dim, periodic, rng)
    if is_labelled(pos) and set(positions.nodes).issuperset(initial_graph):
        order = sorted(positions.nodes, key=lambda node: node not in initial_graph)
        positions = positions_of(order, positions)
    names = positions.nodes[: len(initial_graph)]
    old = names if set(names) == set(initial_graph) else list(initial_graph)
    return positions if known is None else _starting_with(positions_of(old, known), positions), old


def _starting_with(known: Positions, drawn: Positions) -> Positions:
    if isinstance(drawn.metric, Sphere):
        fits = isinstance(known.metric, Sphere)
    else:
        fits = in_unit_box(known.coordinates)
    if not fits or known.coordinates.shape[1] != drawn.coordinates.shape[1]:
        raise nx.NetworkXError(
            "initial_graph's positions lie outside the space where new nodes are placed; "
            "pass dim or metric to match, or pos for all nodes"
        )
    coordinates = np.concatenate((known.coordinates, drawn.coordinates[len(known.nodes) :]))
    return Positions(drawn.nodes, coordinates, drawn.metric)


def _copy_attributes(source: nx.Graph, G: nx.Graph, name: dict[Node, Node]) -> None:
    G.add_nodes_from((name[v], {**data, **G.nodes[name[v]]}) for v, data in source.nodes(data=True))
    G.add_edges_from((name[u], name[v], data) for u, v, data in source.edges(data=True) if data)
