"""The small planar networks with which Liu and Porter (2020) illustrate spatial strength."""

from typing import Any

import networkx as nx
import numpy as np

from nx_spatial.core.arguments import real_number, whole_number
from nx_spatial.core.graph.building import require_graph_memory
from nx_spatial.core.registry import publishes
from nx_spatial.core.types import Floats
from nx_spatial.engines.random_graphs.placement import spatial_graph
from nx_spatial.geometry import locate_points


@publishes
def spatial_lattice_graph(columns: int, rows: int) -> nx.Graph:
    """Make a square lattice that fills the unit square.

    Parameters
    ----------
    columns, rows : int
        The number of nodes along each side.

    Returns
    -------
    Graph
        Nodes are numbered row by row from (0, 0), and have the attribute ``pos``.

    Examples
    --------
    >>> round(nx.mean_spatial_strength(nx.spatial_lattice_graph(5, 5)), 5)
    0.98042
    """
    columns, rows = whole_number("columns", columns), whole_number("rows", rows)
    require_graph_memory(nx.Graph(), columns * rows, 2 * columns * rows, node_data=True)
    x, y = np.meshgrid(np.linspace(0, 1, columns), np.linspace(0, 1, rows))
    grid = np.arange(columns * rows).reshape(rows, columns)
    points = np.column_stack((x.ravel(), y.ravel()))
    return _planar(points, (grid[:, :-1], grid[:, 1:]), (grid[:-1], grid[1:]))


@publishes
def spatial_cayley_tree(branches: int, layers: int) -> nx.Graph:
    """Make a tree whose layers lie on circles around its root.

    Layer l is evenly spaced on the circle of radius l, and each node's children are centered on
    its own angle.

    Parameters
    ----------
    branches : int
        The number of children of each node but the leaves.
    layers : int
        The number of layers around the root.

    Returns
    -------
    Graph
        Nodes are numbered layer by layer from the root, and have the attribute ``pos``.

    Examples
    --------
    >>> G = nx.spatial_cayley_tree(3, 4)
    >>> len(G), round(nx.mean_spatial_strength(G), 5)
    (121, 0.65012)
    """
    branches, layers = whole_number("branches", branches, 1), whole_number("layers", layers)
    # Beyond 64 layers the count does not matter: it is far too large.
    n = layers + 1 if branches == 1 else (branches ** (min(layers, 64) + 1) - 1) // (branches - 1)
    require_graph_memory(nx.Graph(), min(n, 2**64), min(n, 2**64), node_data=True)
    sizes = branches ** np.arange(layers + 1)
    layer = np.arange(layers + 1).repeat(sizes)
    index_in_layer = np.arange(n) - (sizes.cumsum() - sizes)[layer]
    points = layer[:, None] * _on_circle((index_in_layer + 0.5) / sizes[layer])
    children = np.arange(1, n)
    return _planar(points, ((children - 1) // branches, children))


@publishes
def hub_and_spoke_graph(hubs: Any, spokes: int, spoke_length: float) -> nx.Graph:
    """Make mutually linked hubs, each with leaves evenly spaced on a circle around it.

    Parameters
    ----------
    hubs : sequence of pairs
        The position of each hub.
    spokes : int
        The number of leaves of each hub.
    spoke_length : float
        The distance from a hub to its leaves.

    Returns
    -------
    Graph
        The hubs come first, then the leaves of each in turn. Nodes have the attribute ``pos``.

    Examples
    --------
    >>> G = nx.hub_and_spoke_graph([(1, 2), (5, 7), (7, 4)], 10, 0.5)
    >>> round(nx.mean_spatial_strength(G), 5)
    0.33404
    """
    spokes, length = whole_number("spokes", spokes), real_number("spoke_length", spoke_length)
    centers = locate_points(hubs, "euclidean").coordinates
    count, dimension = centers.shape
    if dimension != 2:
        raise ValueError(f"a hub's position must have 2 coordinates, not {dimension}")
    n = count * (1 + spokes)
    require_graph_memory(nx.Graph(), n, n + count**2 / 2, node_data=True)
    leaves = centers[:, None] + length * _on_circle(np.linspace(0, 1, spokes, endpoint=False))
    points = np.concatenate((centers, leaves.reshape(-1, 2)))
    owners = np.arange(count).repeat(spokes)
    return _planar(points, np.triu_indices(count, 1), (owners, np.arange(count, n)))


@publishes
def two_scale_graph(long: float, short: float) -> nx.Graph:
    """Make two separate edges, which show how uneven lengths raise the mean spatial strength.

    Parameters
    ----------
    long, short : float
        The lengths of the edges (0, 1) and (2, 3).

    Returns
    -------
    Graph
        With the node attribute ``pos``.

    Examples
    --------
    >>> round(nx.mean_spatial_strength(nx.two_scale_graph(90, 3)), 5)
    8.00833
    """
    long = real_number("long", long, positive=True)
    short = real_number("short", short, positive=True)
    points = np.array([(0, 0), (long, 0), (0, long / 4), (short, long / 4)])
    return _planar(points, ([0, 2], [1, 3]))


def _on_circle(turns: Floats) -> Floats:
    return np.column_stack((np.cos(2 * np.pi * turns), np.sin(2 * np.pi * turns)))


def _planar(points: Floats, *links: tuple[Any, ...]) -> nx.Graph:
    """The graph on these points, with edges between the elements of each pair of arrays."""
    edges = np.concatenate([np.column_stack((np.ravel(u), np.ravel(v))) for u, v in links])
    return spatial_graph(nx.Graph(), locate_points(points, "euclidean"), edges)
