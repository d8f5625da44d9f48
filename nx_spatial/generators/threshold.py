"""The models in which positions and fitness decide every edge."""

from collections.abc import Iterable, Mapping
from math import exp, inf, log
from typing import Any

import networkx as nx
import numpy as np

from nx_spatial.core.arguments import is_labelled, real_number, whole_number
from nx_spatial.core.graph.building import build_graph, require_graph_memory
from nx_spatial.core.graph.node_values import node_values
from nx_spatial.core.registry import publishes
from nx_spatial.core.runtime.seeds import Seed, generator_of
from nx_spatial.core.types import Floats, Node
from nx_spatial.engines.random_graphs.arguments import deterrence_exponent
from nx_spatial.engines.random_graphs.pairs import DIFFERENCE, NEARNESS, SUM, Pairs
from nx_spatial.engines.random_graphs.placement import place, spatial_graph
from nx_spatial.geometry import MetricArgument, Plane, Positions

_RULES = {"difference": DIFFERENCE, "sum": SUM}
#: Beyond this, the exponential is not a normal float.
_LARGEST_LOG = 708


@publishes
def threshold_fitness_graph(
    n: int, theta: float, *, rate: float = 1, seed: Seed = None
) -> nx.Graph:
    r"""Link the nodes whose fitness adds up to a threshold.

    Each node has an exponentially distributed fitness :math:`w`, and an edge joins every pair with
    :math:`w_i + w_j \ge \theta`. There is no space. The degree distribution falls as
    :math:`k^{-2}` [1]_.

    Parameters
    ----------
    n : int
        The number of nodes.
    theta : float
        The threshold.
    rate : float
        The rate of the exponential distribution, whose mean is ``1 / rate``.
    seed : int, random state or None
        As in networkx.

    Returns
    -------
    Graph
        With the node attribute ``fitness``, and ``G.graph["theta"]``.

    References
    ----------
    .. [1] A. Liu and M. A. Porter, "Spatial strength centrality and the effect of spatial
       embeddings on network architecture", Phys. Rev. E 101, 062305 (2020).

    Examples
    --------
    >>> G = nx.threshold_fitness_graph(200, theta=5, seed=1)
    >>> fitness = G.nodes(data="fitness")
    >>> min(fitness[u] + fitness[v] for u, v in G.edges) >= 5
    True
    """
    G, n = _empty_for(n)
    G.graph["theta"] = theta = real_number("theta", theta)
    rate = real_number("rate", rate, positive=True)
    fitness = generator_of(seed).exponential(1 / rate, n)
    line = Positions(list(range(n)), fitness[:, None], Plane())
    edges = Pairs(line, fitness, SUM, 0).passing(_log(theta), theta)
    return build_graph(G, n, edges[:, 0], edges[:, 1], node_data={"fitness": fitness})


@publishes
def geographical_fitness_graph(
    n: int,
    beta: float,
    *,
    theta: float | None = None,
    mean_degree: float | None = None,
    rule: str = "difference",
    fitness: Iterable[float] | Mapping[Any, float] | None = None,
    pos: Any = None,
    metric: MetricArgument = None,
    dim: int | None = None,
    periodic: bool | None = None,
    seed: Seed = None,
) -> nx.Graph:
    r"""Link the nodes whose fitness is different enough for their distance.

    Each node has a standard normal fitness :math:`w`, and an edge joins every pair with

    .. math:: |w_i - w_j| \, r^{-\beta} \ge \theta,

    where :math:`r` is their distance [1]_.

    Parameters
    ----------
    n : int
        The number of nodes.
    beta : float
        How strongly distance deters, from 0 up.
    theta : float, optional
        The threshold. Give either this or `mean_degree`.
    mean_degree : float, optional
        Solve for the threshold at which this very graph has ``round(n * mean_degree / 2)`` edges.
        Pairs that tie with the weakest of those are linked too.
    rule : {"difference", "sum"}
        ``"sum"`` is Masuda's model: fitness is exponential with mean 1, and :math:`w_i + w_j`
        takes the place of the difference.
    fitness : sequence, mapping or pandas Series, optional
        The fitness of each node, instead of a random one.
    pos, metric, dim, periodic, seed
        As for `spatial_preferential_attachment_graph`.

    Returns
    -------
    Graph
        With the node attributes ``pos`` and ``fitness``, and ``G.graph["theta"]``. Where a solved
        threshold is beyond the range of floats, that is 0 or infinite, and the graph also has
        ``log_theta``.

    Notes
    -----
    The time is close to :math:`O((n + m) \log n)` for :math:`m` edges; with a callable metric,
    :math:`O(n^2)`. For ``beta > 0``, nodes at the same position are linked unless their difference
    (or sum) is 0.

    References
    ----------
    .. [1] A. Liu and M. A. Porter, "Spatial strength centrality and the effect of spatial
       embeddings on network architecture", Phys. Rev. E 101, 062305 (2020).

    Examples
    --------
    >>> G = nx.geographical_fitness_graph(500, beta=2, mean_degree=20, seed=1)
    >>> G.number_of_edges()
    5000
    >>> H = nx.geographical_fitness_graph(500, beta=2, theta=G.graph["theta"], seed=1)
    >>> H.edges == G.edges
    True
    """
    G, n = _empty_for(n)
    beta = deterrence_exponent(beta)
    if rule not in _RULES:
        raise ValueError(f"rule must be 'difference' or 'sum', not {rule!r}")
    if (theta is None) == (mean_degree is None):
        raise ValueError("give either theta or mean_degree")
    if theta is None:
        count = round(n * real_number("mean_degree", mean_degree, most=max(n - 1, 0)) / 2)
        require_graph_memory(G, n, count, node_data=True)
    else:
        theta = real_number("theta", theta)

    rng = generator_of(seed)
    positions = place(n, pos, metric, dim, periodic, rng)
    if fitness is not None:
        values = _given_fitness(fitness, positions.nodes)
    else:
        values = rng.standard_exponential(n) if rule == "sum" else rng.standard_normal(n)
    pairs = Pairs(positions, values, _RULES[rule], beta)
    if theta is None and abs(least := pairs.strength_for(count)) > _LARGEST_LOG:
        G.graph.update(theta=inf if least > 0 else 0.0, log_theta=least)
        edges = pairs.passing(least)
    else:
        G.graph["theta"] = theta = exp(least) if theta is None else theta
        edges = pairs.passing(_log(theta), theta)
    return spatial_graph(G, positions, edges, fitness=values)


@publishes
def periodic_geometric_graph(
    n: int,
    radius: float,
    *,
    pos: Any = None,
    metric: MetricArgument = None,
    dim: int | None = None,
    periodic: bool | None = None,
    seed: Seed = None,
) -> nx.Graph:
    r"""Link the nodes that are within a radius of each other, on a torus.

    An edge joins every pair at a distance :math:`r \le` `radius`. Unlike that of
    `networkx.random_geometric_graph`, the space has no border at which degrees fall.

    Parameters
    ----------
    n : int
        The number of nodes.
    radius : float
        The greatest length of an edge.
    pos, metric, dim, periodic, seed
        As for `spatial_preferential_attachment_graph`, but positions inside the unit box lie on
        the unit torus by default.

    Returns
    -------
    Graph
        With the node attribute ``pos``.

    Examples
    --------
    >>> list(nx.periodic_geometric_graph(2, 0.2, pos=[(0.05, 0.5), (0.95, 0.5)]).edges)
    [(0, 1)]
    """
    G, n = _empty_for(n)
    radius = real_number("radius", radius)
    positions = place(n, pos, metric, dim, periodic, generator_of(seed), periodic_by_name=True)
    pairs = Pairs(positions, np.arange(n, dtype=np.float64), NEARNESS, 1)
    return spatial_graph(G, positions, pairs.passing(-_log(radius), radius))


def _empty_for(n: Any) -> tuple[nx.Graph, int]:
    G, n = nx.Graph(), whole_number("n", n)
    require_graph_memory(G, n, 0, node_data=True)
    return G, n


def _log(value: float) -> float:
    return log(value) if value else -inf


def _given_fitness(fitness: Any, nodes: list[Node]) -> Floats:
    if isinstance(fitness, str) or not isinstance(fitness, Iterable):
        raise TypeError(f"fitness must be a sequence or a mapping of numbers, not {fitness!r}")
    listed = node_values(nodes, "fitness", fitness) if is_labelled(fitness) else list(fitness)
    values = np.array(listed, np.float64)
    if values.shape != (len(nodes),):
        raise ValueError(f"fitness must be one number for each of the {len(nodes)} nodes")
    if not (finite := np.isfinite(values)).all():
        bad = int(finite.argmin())
        raise ValueError(f"node {nodes[bad]!r} has the fitness {listed[bad]}; it must be finite")
    return values
