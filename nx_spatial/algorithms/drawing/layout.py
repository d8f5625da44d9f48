"""The force-directed layouts, by networkx's own methods and from its starting positions."""

from collections.abc import Collection, Hashable, Mapping
from contextlib import suppress
from typing import Any

import networkx as nx
import numpy as np

from nx_spatial.compat.versions import FORCEATLAS2_COPIES_EACH_POSITION
from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.core.graph.weights import BOOLEAN_WEIGHT, MATRIX_ENTRY
from nx_spatial.core.registry import Declined, Limit, implements, replaces
from nx_spatial.core.runtime.memory import require_memory
from nx_spatial.core.runtime.settings import thread_count
from nx_spatial.core.types import Floats, Indices, Node
from nx_spatial.engines.layout.all_pairs import Points
from nx_spatial.engines.layout.forceatlas2 import ForceAtlas2
from nx_spatial.engines.layout.fruchterman_reingold import (
    ENERGY_BATCH,
    SpringEnergy,
    follow_forces,
)
from nx_spatial.engines.layout.kamada_kawai import Stress
from nx_spatial.engines.layout.minimization import minimum

Layout = dict[Node, Points]

_SPARSE_FROM = 500  # nodes, from which networkx's spring layout has single precision
_UNREACHABLE = 1e6  # the distance that Kamada-Kawai wants between nodes without a path
_MOST_DIMENSIONS = 7  # Beyond it, NumPy adds the squares of a distance in another order.
_NUMBERS = (int, float, np.integer, np.float32, np.float64)

_UNUSUAL = Limit("an invalid argument, or one of an unusual type")
_NONE_FIXED = Limit("`fixed` without a node of the graph")
_NO_ITERATIONS = Limit("the energy method with no iterations")
_MANY_DIMENSIONS = Limit(f"more than {_MOST_DIMENSIONS} dimensions")
_MATRIX_LIMITS = (*MATRIX_ENTRY.declines(), BOOLEAN_WEIGHT, _MANY_DIMENSIONS, _UNUSUAL)


def _require(usual: bool) -> None:
    if not usual:
        raise Declined(_UNUSUAL.reason)


def _is_count(value: Any, least: int) -> bool:
    return isinstance(value, int | np.integer) and bool(value >= least)


def _require_dimensions(dim: int) -> None:
    _require(_is_count(dim, 1))
    if dim > _MOST_DIMENSIONS:
        raise Declined(_MANY_DIMENSIONS.reason)


def _center(center: Any, dim: int) -> Points:
    _require_dimensions(dim)
    middle = np.zeros(dim) if center is None else np.asarray(center)
    _require(middle.shape == (dim,))
    return middle


def _layout(G: nx.Graph, points: Any, store_pos_as: Hashable) -> Layout:
    layout = dict(zip(G, points, strict=False))
    if store_pos_as is not None:
        nx.set_node_attributes(G, layout, store_pos_as)
    return layout


def _fixed_indices(G: nx.Graph, fixed: Any, pos: Any) -> Indices:
    if fixed is None:
        return np.empty(0, np.int32)
    _require(pos is not None and isinstance(fixed, Collection) and all(v in pos for v in fixed))
    index = {node: i for i, node in enumerate(G)}
    if not (indices := [index[node] for node in fixed if node in index]):
        raise Declined(_NONE_FIXED.reason)
    return np.array(indices, np.int32)


def _single_precision_matrix(G: nx.Graph, weight: Hashable) -> Any:
    from nx_spatial.algorithms.convert_matrix import to_scipy_sparse_array

    try:
        return to_scipy_sparse_array(G, dtype=np.float32, weight=weight)
    except (TypeError, ValueError) as error:
        raise Declined("unusual weights") from error


@replaces(
    "networkx.spring_layout",
    declines=(*_MATRIX_LIMITS, _NONE_FIXED, _NO_ITERATIONS),
    note="A step takes quadratic time. For a huge graph, see `nx_spatial.spring_layout`.",
)
def spring_layout(
    G: nx.Graph,
    k: float | None = None,
    pos: Mapping[Node, Any] | None = None,
    fixed: Collection[Node] | None = None,
    iterations: int = 50,
    threshold: float = 1e-4,
    weight: Hashable = "weight",
    scale: float | None = 1,
    center: Any = None,
    dim: int = 2,
    seed: Any = None,
    store_pos_as: Hashable = None,
    *,
    method: str = "auto",
    gravity: float = 1.0,
) -> Layout:
    n, middle = len(G), _center(center, dim)
    _require(method in ("auto", "force", "energy") and _is_count(iterations, 0))
    _require(k is None or (isinstance(k, _NUMBERS) and k != 0))
    by_energy = method == "energy" or (method == "auto" and n >= _SPARSE_FROM)
    _require(isinstance(gravity, _NUMBERS) and gravity > 0 if by_energy else dim > 1)
    if by_energy and not iterations:
        raise Declined(_NO_ITERATIONS.reason)
    held = _fixed_indices(G, fixed, pos)
    width = 1 if pos is None else max(x for point in pos.values() for x in point) or 1
    _require(isinstance(width, _NUMBERS))
    if by_energy:
        batches = min(thread_count(), -(-n // ENERGY_BATCH))
        require_memory(4 * ENERGY_BATCH * n * batches, f"the layout of {n:,} nodes")

    # The graph is read first, as that may decline.
    single = by_energy or n >= _SPARSE_FROM
    if n > 1 and single:
        matrix = _single_precision_matrix(G, weight)
    elif n > 1:
        csr = adjacency(G, weight, MATRIX_ENTRY).csr
    if pos is not None:
        points = seed.rand(n, dim) * width + middle
        for i, node in enumerate(G):
            if node in pos:
                points[i] = np.asarray(pos[node])
    if n <= 1:
        return _layout(G, [middle], store_pos_as) if n else {}
    if pos is None:
        points = seed.rand(n, dim)
    points = points.astype(np.float32 if single else float)
    if k is None:
        k = np.sqrt(1 / n) if fixed is None else width / np.sqrt(n)

    with np.errstate(all="ignore"):
        if by_energy:
            energy = SpringEnergy(matrix, k, held, gravity)
            points = minimum(energy, points, maxiter=iterations, gtol=threshold).reshape(n, dim)
        else:
            if single:
                entries = matrix.tocoo()
                arcs = entries.row, entries.col, entries.data
            else:
                weights = np.ones(csr.arcs) if csr.weight is None else csr.weight
                arcs = csr.sources(), csr.target, weights
            points = follow_forces(*arcs, points, k, held, iterations, threshold)
    if fixed is None and scale is not None:
        points = nx.rescale_layout(points, scale) + middle
    return _layout(G, points, store_pos_as)


def _wanted_distances(G: nx.Graph, dist: Any, weight: Any) -> Floats:
    """The matrix of `dist`, or else of the lengths of the shortest paths."""
    from nx_spatial.engines.all_sources.matrix import searched_matrix

    if dist is None:
        with suppress(Declined):
            graph = adjacency(G, weight)
            csr, weights = graph.csr, graph.weights
            if weights is None or weights.smallest == weights.largest == 1:
                csr = csr.with_weight(None)
            if csr.weight is None or (csr.weight.min(initial=0) >= 0 and csr.weight.sum() < 2**53):
                matrix = searched_matrix(csr, graph.directed)
                matrix[matrix == np.inf] = _UNREACHABLE
                return matrix
        dist = dict(nx.shortest_path_length(G, weight=weight))  # The weights are unusual.
    nodes = list(G)
    matrix = np.full((len(nodes), len(nodes)), _UNREACHABLE)
    for row, node in zip(matrix, nodes, strict=True):
        if node in dist:
            known = dist[node]  # This may be a defaultdict or a Series, so `get` will not do.
            row[:] = [known[other] if other in known else _UNREACHABLE for other in nodes]  # noqa: SIM401
    return matrix


@replaces("networkx.kamada_kawai_layout", declines=(_MANY_DIMENSIONS, _UNUSUAL))
def kamada_kawai_layout(
    G: nx.Graph,
    dist: Mapping[Node, Mapping[Node, float]] | None = None,
    pos: Mapping[Node, Any] | None = None,
    weight: Hashable = "weight",
    scale: float = 1,
    center: Any = None,
    dim: int = 2,
    store_pos_as: Hashable = None,
) -> Layout:
    n, middle = len(G), _center(center, dim)
    if n == 0:
        return {}
    require_memory(24 * n * n, f"the distances between {n:,} nodes")
    distances = _wanted_distances(G, dist, weight)
    points: Points
    if pos is None and dim == 1:
        points = np.linspace(0, 1, n)
    else:
        if pos is None:
            pos = nx.circular_layout(G) if dim == 2 else nx.random_layout(G, dim=dim)
        points = np.array([pos[node] for node in G])
        _require(points.size == n * dim and points.dtype.char in "fdilq")
    with np.errstate(all="ignore"):
        points = minimum(Stress(distances), points).reshape(n, dim)
    return _layout(G, nx.rescale_layout(points, scale) + middle, store_pos_as)


def _forceatlas2_start(G: nx.Graph, pos: Any, dim: int, seed: Any) -> Points:
    """Nodes without a position start at random, within the box around those that have one."""
    if pos is None:
        return seed.rand(len(G), dim).astype(np.float32)
    complete = len(pos) == len(G)
    given = [pos[node] for node in G] if complete else list(pos.values())
    if FORCEATLAS2_COPIES_EACH_POSITION or not complete:
        _require(all(hasattr(point, "copy") for point in given))
    known = np.array(given)
    _require(known.ndim == 2)
    _require_dimensions(known.shape[1])
    _require(known.dtype.char in ("fd" if complete else "fdilq"))
    if complete:
        return known
    low, high = known.min(axis=0), known.max(axis=0)
    points = low + seed.rand(len(G), len(low)) * (high - low)
    for i, node in enumerate(G):
        if node in pos:
            points[i] = pos[node]
    return points


@implements(declines=_MATRIX_LIMITS)
def forceatlas2_layout(
    G: nx.Graph,
    pos: Mapping[Node, Any] | None = None,
    *,
    max_iter: int = 100,
    jitter_tolerance: float = 1.0,
    scaling_ratio: float = 2.0,
    gravity: float = 1.0,
    distributed_action: bool = False,
    strong_gravity: bool = False,
    node_mass: Mapping[Node, float] | None = None,
    node_size: Mapping[Node, float] | None = None,
    weight: Hashable = None,
    linlog: bool = False,
    seed: Any = None,
    dim: int = 2,
    store_pos_as: Hashable = None,
) -> Layout:
    if len(G) == 0:
        return {}
    _require_dimensions(dim)
    _require(_is_count(max_iter, 0))
    _require(all(isinstance(x, _NUMBERS) for x in (jitter_tolerance, scaling_ratio, gravity)))
    csr = adjacency(G, weight, MATRIX_ENTRY).csr
    points = _forceatlas2_start(G, pos, dim, seed)
    degrees, masses = dict(G.degree), {} if node_mass is None else node_mass
    mass = np.fromiter((masses.get(node, degrees[node] + 1) for node in G), float)
    size = None if node_size is None else np.fromiter((node_size.get(v, 1) for v in G), float)
    model = ForceAtlas2(
        csr, mass, size, scaling_ratio, gravity, strong_gravity, distributed_action, linlog
    )
    with np.errstate(all="ignore"):
        points = model.run(points, max_iter, jitter_tolerance)
    return _layout(G, points, store_pos_as)
