"""Force-directed layout, with the signature of networkx's."""

import math
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, Literal

import networkx as nx
import numpy as np
from numpy.typing import ArrayLike

from nx_spatial.core.arguments import refuse_function, whole_number
from nx_spatial.core.graph.adjacency import Adjacency, adjacency
from nx_spatial.core.graph.weights import SPRING_STRENGTH
from nx_spatial.core.registry import exports
from nx_spatial.core.runtime.memory import require_memory
from nx_spatial.core.types import Floats, Node
from nx_spatial.engines.layout.forces import LARGE, anneal

_NO_ATTRIBUTE = object()


@exports
def spring_layout(
    G: nx.Graph | Iterable[Node],
    k: float | None = None,
    pos: Mapping[Node, ArrayLike] | None = None,
    fixed: Iterable[Node] | None = None,
    iterations: int = 50,
    threshold: float = 1e-4,
    weight: Hashable = "weight",
    scale: float | None = 1,
    center: ArrayLike | None = None,
    dim: int = 2,
    seed: Any = None,
    store_pos_as: Hashable = None,
    *,
    method: Literal["auto", "force", "energy"] = "auto",
    gravity: float = 1.0,
) -> dict[Node, Floats]:
    r"""Place the nodes so that neighbors are close and all others apart.

    A compiled stand-in for `networkx.spring_layout`, which networkx does not hand to backends.
    Two nodes at distance :math:`d` repel with the force :math:`k^2 / d`, and an edge of weight
    :math:`w` pulls its ends together with :math:`w d^2 / k` [1]_. From 500 nodes on, the repulsion
    of far groups is approximated (Barnes-Hut), so a step takes :math:`O(n \log n + m)` time.

    Parameters
    ----------
    G : graph or iterable of nodes
    k : float, optional
        The natural length of an edge; by default :math:`1 / \sqrt{n}`.
    pos : mapping, optional
        Where some or all of the nodes start. The others start at random.
    fixed : iterable of nodes, optional
        Nodes that stay where `pos` puts them. The result is then not scaled or centered.
    iterations : int
        The most steps to take, on each level if there are several.
    threshold : float
        Stop early once the moves (``"force"``) or the energy's gradient (``"energy"``) fall below.
    weight : hashable or None
        The edge attribute that says how hard an edge pulls; 1 where missing. Parallel edges add.
    scale : float or None
        The result's greatest distance from `center` along an axis. None leaves it as it comes.
    center : array_like, optional
        The middle of the result; by default the origin.
    dim : int
        The number of coordinates.
    seed : int, numpy.random.RandomState, numpy.random.Generator or None
        The same seed gives the same layout, whatever the number of threads.
    store_pos_as : hashable, optional
        Also keep the positions in this node attribute.
    method : {"auto", "force", "energy"}
        ``"force"`` takes networkx's steps from networkx's starting points. ``"energy"`` seeks a
        minimum of the energy that networkx minimizes, in its own way: unless `pos` is given, it
        lays out coarser versions of the graph first, which untangles large ones. It ignores the
        directions of edges and the signs of weights. ``"auto"`` is ``"force"`` below 500 nodes.
    gravity : float
        How hard ``"energy"`` draws the components together. Unlike in networkx, it is scaled down
        for a wide component, so that at 1 the others lie around that one and not on it.

    Returns
    -------
    dict
        ``{node: array of coordinates}``, in node order.

    Raises
    ------
    ValueError
        If an argument is out of range, a fixed node has no position, or a position or weight is
        not a finite number.

    Examples
    --------
    >>> import networkx as nx, nx_spatial
    >>> pos = nx_spatial.spring_layout(nx.path_graph(4), seed=123)
    >>> pos[0].round(2).tolist(), pos[3].round(2).tolist()
    ([-0.61, -1.0], [0.61, 1.0])

    References
    ----------
    .. [1] T. M. J. Fruchterman and E. M. Reingold, "Graph drawing by force-directed placement",
       Software: Practice and Experience 21, 1129 (1991).
    """
    graph = G if isinstance(G, nx.Graph) else nx.empty_graph(list(G))
    n = len(graph)
    if method not in ("auto", "force", "energy"):
        raise ValueError(f"method must be 'auto', 'force' or 'energy', not {method!r}")
    by_energy = method == "energy" or (method == "auto" and n >= LARGE)
    for name, value in (("k", k), ("gravity", gravity if by_energy else None)):
        if value is not None and not 0 < value < math.inf:
            raise ValueError(f"{name} must be positive and finite, not {value!r}")
    dim, iterations = whole_number("dim", dim, 1), whole_number("iterations", iterations)
    require_memory(200 * n * dim, "the layout")
    middle = np.zeros(dim) if center is None else _point(center, dim, "center")
    held = [] if fixed is None else list(fixed)
    if fixed is not None and pos is None:
        raise ValueError("fixed nodes need their positions in pos")
    for node in held:
        if pos is not None and node not in pos:
            raise ValueError(f"the fixed node {node!r} has no position in pos")

    rng = nx.utils.create_random_state(seed)
    given = {node: _point(at, dim, f"the position of {node!r}") for node, at in (pos or {}).items()}
    width = max((at.max() for at in given.values()), default=0) or 1
    points = rng.random((n, dim))
    if given:
        points = points * width + middle
        for i, node in enumerate(graph):
            points[i] = given.get(node, points[i])

    if n > 1:
        springs = _springs(graph, weight)
        stay = springs.numbers([node for node in held if node in graph])
        if k is None:
            k = (1 if fixed is None else abs(width)) / math.sqrt(n)
        arguments = (springs.csr, points.T.copy(), stay, k, iterations, threshold)
        with np.errstate(all="ignore"):
            if by_energy and iterations:
                from nx_spatial.engines.layout.energy import minimize_energy

                moved = minimize_energy(*arguments, gravity=gravity, rng=rng, afresh=not given)
            else:
                moved = anneal(*arguments)
        if not np.isfinite(moved).all():
            raise ValueError("the forces overflow: the weights, positions or k are too extreme")
        points = moved.T.copy()
        if fixed is None and scale is not None:
            points = nx.rescale_layout(points, scale) + middle
    elif not any(node in graph for node in held):
        points[:] = middle

    layout = dict(zip(graph, points, strict=True))
    if store_pos_as is not None:
        nx.set_node_attributes(graph, layout, store_pos_as)
    return layout


def _point(coordinates: Any, dim: int, what: str) -> Floats:
    try:
        point = np.asarray(coordinates, float)
    except (TypeError, ValueError):
        point = np.empty(0)
    if point.shape != (dim,) or not np.isfinite(point).all():
        raise ValueError(f"{what} must be {dim} finite numbers, not {coordinates!r}")
    return point


def _springs(G: nx.Graph, weight: Hashable) -> Adjacency:
    """The arcs, and how hard each pulls."""
    refuse_function("weight", weight)
    name = _NO_ATTRIBUTE if weight is None else weight
    graph = adjacency(G, name, SPRING_STRENGTH)
    assert graph.weights is not None
    finite = np.isfinite(graph.weights.values)
    if not finite.all():
        arc = finite.argmin()
        edge = graph.nodes[graph.csr.sources()[arc]], graph.nodes[graph.csr.target[arc]]
        raise ValueError(f"the {weight!r} of edge {edge!r} is not a finite number")
    return graph
