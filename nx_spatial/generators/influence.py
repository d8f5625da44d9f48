"""Growth by regions of influence."""

from collections.abc import Iterator
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.generators.influence import InfluenceRegions
from _nx_spatial.geometry.space import Space
from nx_spatial.core.arguments import real_number, whole_number
from nx_spatial.core.graph.building import require_graph_memory
from nx_spatial.core.registry import publishes
from nx_spatial.core.runtime.seeds import Seed, generator_of, private_stream
from nx_spatial.core.types import Indices
from nx_spatial.engines.random_graphs.placement import in_unit_box, place, spatial_graph
from nx_spatial.geometry import MetricArgument, Plane, Positions

_BATCH = 1 << 18


@publishes
def influence_region_graph(
    n: int,
    p: float,
    a1: float,
    a2: float,
    *,
    pos: Any = None,
    metric: MetricArgument = None,
    dim: int | None = None,
    periodic: bool | None = None,
    seed: Seed = None,
) -> nx.DiGraph:
    r"""Grow a directed graph whose new nodes link to those whose region of influence they are in.

    When there are :math:`t` nodes, one of in-degree :math:`k` has a region around it that takes up

    .. math:: (a_1 k + a_2) / t

    of the space. The next node links to each node whose region it falls in, with probability
    :math:`p` [1]_. For :math:`p a_1 < 1` the in-degrees have a power-law tail with exponent
    :math:`1 + 1 / (p a_1)`, and the mean out-degree tends to :math:`p a_2 / (1 - p a_1)`.

    Parameters
    ----------
    n : int
        The number of nodes.
    p : float
        The probability of each possible link.
    a1, a2 : float
        What each link adds to a region, and what a region starts with.
    pos, metric, dim, periodic, seed
        As for `spatial_preferential_attachment_graph`.

    Returns
    -------
    DiGraph
        With the node attribute ``pos``. Edges point from the newer node to the older.

    Notes
    -----
    A region is a cube, whose volume is right at every size on the torus; on the sphere, a cap. In
    the plane the space is the unit box, or else the bounding box of `pos`, and regions have its
    shape. Under a callable metric a region reaches as far as half the side of that cube in the
    unit box, and the time is :math:`O(n^2)`. Otherwise it is close to :math:`O((n + m / p) \log n)`
    for :math:`m` edges.

    Of [1]_ only the abstract was consulted, so details such as the shape of a region may differ
    from it. The degree laws above are those of the rule as stated here.

    References
    ----------
    .. [1] W. Aiello, A. Bonato, C. Cooper, J. Janssen and P. Pralat, "A spatial web graph model
       with local influence regions", Internet Mathematics 5 (2008).

    Examples
    --------
    >>> G = nx.influence_region_graph(1000, p=0.5, a1=1, a2=3, seed=1)
    >>> all(newer > older for newer, older in G.edges)
    True
    """
    G, n, p = nx.DiGraph(), whole_number("n", n), real_number("p", p, most=1)
    a1, a2 = real_number("a1", a1), real_number("a2", a2)
    require_graph_memory(G, n, 0, node_data=True)
    rng = generator_of(seed)
    positions = place(n, pos, metric, dim, periodic, rng)
    grow = _grow_by_metric_function if positions.space is None else _grow
    batches, count = [np.empty((0, 2), np.int32)], 0
    for edges, arrived in grow(positions, p, a1, a2, rng):
        count += len(edges)
        # Later nodes bring no fewer edges than earlier ones.
        require_graph_memory(G, n, count * n / arrived, node_data=True)
        batches.append(edges)
    return spatial_graph(G, positions, np.concatenate(batches))


def _grow(
    positions: Positions, p: float, a1: float, a2: float, rng: np.random.Generator
) -> Iterator[tuple[Indices, int]]:
    space, points, n = positions.space, positions.coordinates, len(positions.nodes)
    if isinstance(positions.metric, Plane) and not in_unit_box(points):
        # An axis along which nothing varies, such as a height of 0, is no part of the space.
        sides = np.ptp(points, axis=0)
        scaled = (points - points.min(axis=0)) / np.where(sides, sides, 1)
        space = Space(np.ascontiguousarray(scaled[:, sides > 0] if sides.any() else scaled))
    assert space is not None
    model, arrived = InfluenceRegions(space, p, a1, a2, private_stream(rng)), 0
    while arrived < n:
        edges, arrived = model.grow(arrived, min(_BATCH, n * n))
        yield edges, arrived


def _grow_by_metric_function(
    positions: Positions, p: float, a1: float, a2: float, rng: np.random.Generator
) -> Iterator[tuple[Indices, int]]:
    n, dim = positions.coordinates.shape
    volume = np.full(n, a2)
    for t in range(1, n if a2 else 0):
        older = np.arange(t, dtype=np.int32)
        inside = positions.distances(t, older) <= (volume[:t] / t) ** (1 / dim) / 2
        linked = older[inside & (rng.random(t) < p)]
        volume[linked] += a1
        yield np.column_stack((np.full_like(linked, t), linked)), t + 1
