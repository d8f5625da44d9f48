"""Where a generator puts its nodes, and how the new graph records it."""

from typing import Any

import networkx as nx
import numpy as np

from nx_spatial.core.arguments import is_labelled, whole_number
from nx_spatial.core.graph.building import build_graph
from nx_spatial.core.runtime.memory import require_memory
from nx_spatial.core.types import Floats, Graph, Indices, Node
from nx_spatial.geometry import (
    Custom,
    MetricArgument,
    Plane,
    PosArgument,
    Positions,
    Sphere,
    Torus,
    attribute_names,
    locate_points,
    place_attributes,
)
from nx_spatial.geometry.crs import is_geographic

#: In the arrays, the tree and the tuples together.
_BYTES_PER_COORDINATE = 72


def place(
    n: int,
    pos: Any,
    metric: MetricArgument,
    dim: int | None,
    periodic: bool | None,
    rng: np.random.Generator,
    nodes: list[Node] | None = None,
    *,
    periodic_by_name: bool = False,
) -> Positions:
    """The positions that a generator's arguments ask for: those given, or n uniform ones.

    `nodes` are the n nodes, where another argument has named them. Positions inside the unit box
    could lie on a torus or a plane, and only a generator that is `periodic_by_name` knows which.
    """
    if periodic is not None:
        if metric is None:
            metric = "periodic" if periodic else "euclidean"
        elif periodic != (metric == "periodic"):
            raise ValueError(f"periodic={periodic} contradicts metric={metric!r}")
    if pos is None:
        dim = 2 if dim is None else whole_number("dim", dim, 1)
        require_memory(_BYTES_PER_COORDINATE * n * dim, f"{n:,} positions in {dim:,} dimensions")
        given = locate_points(_uniform(n, dim, metric, rng), metric or "periodic")
    else:
        given = locate_points(pos, metric)
        if n and dim not in (None, given.coordinates.shape[1]):
            raise ValueError(f"dim is {dim}, but pos has {given.coordinates.shape[1]} dimensions")
        unknown = metric is None and given.crs is None and len(given.nodes) == n
        if unknown and in_unit_box(given.coordinates):
            if n and not periodic_by_name:
                raise ValueError(
                    "pos lies inside the unit box, which may or may not wrap around; pass "
                    "periodic=True for the unit torus, or periodic=False for the plane"
                )
            torus = Torus(np.ones(given.coordinates.shape[1]))
            given = Positions(given.nodes, given.coordinates, torus)

    if nodes is not None and (is_labelled(pos) or set(nodes) == set(given.nodes)):
        return positions_of(nodes, given)
    if len(given.nodes) != n:
        raise nx.NetworkXError(f"pos has {len(given.nodes)} positions, but there are {n} nodes")
    if nodes is not None:
        return Positions(nodes, given.coordinates, given.metric, given.crs)
    if is_labelled(pos) and set(given.nodes) == set(range(n)):
        return positions_of(list(range(n)), given)
    return given


def positions_of(nodes: list[Node], known: Positions) -> Positions:
    """The positions of these nodes, in this order."""
    if nodes == known.nodes:
        return known
    number = {node: i for i, node in enumerate(known.nodes)}
    if missing := [node for node in nodes if node not in number]:
        raise nx.NetworkXError(f"node {missing[0]!r} has no position")
    coordinates = known.coordinates[[number[node] for node in nodes]]
    return Positions(nodes, coordinates, known.metric, known.crs)


def in_unit_box(coordinates: Floats) -> bool:
    """Whether every coordinate is from 0 to 1."""
    return bool(((coordinates >= 0) & (coordinates <= 1)).all())


def _uniform(n: int, dim: int, metric: MetricArgument, rng: np.random.Generator) -> Floats:
    points = rng.random((n, dim))
    if metric == "great_circle":
        if dim != 2:
            raise ValueError(f"the sphere has 2 dimensions, not {dim}")
        points[:, 0] = 360 * points[:, 0] - 180
        points[:, 1] = np.degrees(np.arcsin(2 * points[:, 1] - 1))
    return points


def space_attributes(positions: Positions) -> dict[str, Any]:
    """What a new graph records in ``G.graph``: its metric, or else the crs of its plane."""
    attributes = positions.metric.graph_attributes()
    if not attributes and positions.crs is not None and _agrees(positions.crs, positions):
        return {"crs": positions.crs}
    return attributes


def spatial_graph(G: Graph, positions: Positions, edges: Indices, **node_data: Floats) -> Graph:
    """Fill the empty G with placed nodes and with edges, given as pairs of node numbers."""
    G.graph.update(space_attributes(positions))
    columns = {"pos": positions.coordinates, **node_data}
    return build_graph(G, positions.nodes, edges[:, 0], edges[:, 1], node_data=columns)


def record_positions(G: nx.Graph, positions: Positions) -> None:
    """Make these the positions and the metric that spatial functions find in G by default."""
    nx.set_node_attributes(G, dict(zip(positions.nodes, positions.tuples, strict=True)), "pos")
    if isinstance(positions.metric, Custom):
        return
    G.graph.pop("period", None)
    # A crs says more than the metric does, so it stays unless it says something else.
    crs = G.graph.pop("crs", None)
    G.graph.update(space_attributes(positions))
    if crs is not None and _agrees(crs, positions) and not isinstance(positions.metric, Plane):
        G.graph["crs"] = crs


def take_places(records: list[dict[Any, Any]], pos: PosArgument) -> list[dict[Any, Any]]:
    """Remove from each node's attributes those that say where it is, and return them."""
    names = dict.fromkeys((*place_attributes(records), "geometry", *attribute_names(pos)))
    return [{name: data.pop(name) for name in names if name in data} for data in records]


def _agrees(crs: Any, positions: Positions) -> bool:
    try:
        return is_geographic(crs, positions.coordinates) == isinstance(positions.metric, Sphere)
    except ValueError:
        return False
