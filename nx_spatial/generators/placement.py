"""Where a generator puts its nodes, and how the new graph records it."""

from typing import Any, TypeVar

import networkx as nx
import numpy as np

from nx_spatial.core.building import build_graph
from nx_spatial.core.types import Floats, Indices, Node
from nx_spatial.generators.arguments import whole_number
from nx_spatial.geometry import MetricArgument, Positions, locate_points

Graph = TypeVar("Graph", bound=nx.Graph)


def place(
    n: int,
    pos: Any,
    metric: MetricArgument,
    dim: int | None,
    periodic: bool | None,
    rng: np.random.Generator,
) -> Positions:
    """The positions that a generator's arguments ask for: those given, or n uniform ones."""
    if periodic is not None:
        if metric is None:
            metric = "periodic" if periodic else "euclidean"
        elif periodic != (metric == "periodic"):
            raise ValueError(f"periodic={periodic} contradicts metric={metric!r}")
    if pos is None:
        dim = 2 if dim is None else whole_number("dim", dim, 1)
        return locate_points(_uniform(n, dim, metric, rng), metric or "periodic")

    given = locate_points(pos, metric)
    if len(given.nodes) != n:
        raise nx.NetworkXError(f"pos has {len(given.nodes)} positions, but there are {n} nodes")
    if n and dim not in (None, given.coordinates.shape[1]):
        raise ValueError(f"dim is {dim}, but pos has {given.coordinates.shape[1]} dimensions")
    if metric is None and not given.metric.graph_attributes() and in_unit_box(given.coordinates):
        given = locate_points(pos, "periodic")
    numbers: list[Node] = list(range(n))
    if given.nodes != numbers and set(given.nodes) == set(numbers):
        return Positions(
            numbers, given.coordinates[np.argsort(np.array(given.nodes))], given.metric
        )
    return given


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


def spatial_graph(G: Graph, positions: Positions, edges: Indices, **node_data: Floats) -> Graph:
    """Fill the empty G with placed nodes and with edges, given as pairs of node numbers."""
    G.graph.update(positions.metric.graph_attributes())
    columns = {"pos": positions.coordinates, **node_data}
    return build_graph(G, positions.nodes, edges[:, 0], edges[:, 1], node_data=columns)


def record_positions(G: nx.Graph, positions: Positions) -> None:
    """Make these the positions and the metric that spatial functions find in G by default."""
    nx.set_node_attributes(G, dict(zip(positions.nodes, positions.tuples, strict=True)), "pos")
    for name in ("period", "crs"):
        G.graph.pop(name, None)
    G.graph.update(positions.metric.graph_attributes())
