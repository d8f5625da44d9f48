"""A graph's edges as measures take them: one by one, or as the underlying simple graph."""

from collections.abc import Hashable
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.bridge.coordinates import read_coordinates
from _nx_spatial.graph.csr import Csr
from _nx_spatial.graph.simple_graph import symmetrized, without_loops
from nx_spatial.core.arguments import refuse_function, require_graph
from nx_spatial.core.graph.adjacency import Adjacency, adjacency
from nx_spatial.core.graph.edge_table import EdgeTable
from nx_spatial.core.graph.weights import SPATIAL_LENGTH
from nx_spatial.core.types import Floats, Node
from nx_spatial.geometry.reading import numbers_in
from nx_spatial.geometry.units import refuse_degrees


def read_graph(G: nx.Graph, length: Hashable = None) -> Adjacency:
    """G as arrays; with `length`, the shortest of parallel edges, and NaN where there is none."""
    require_graph(G)
    refuse_function("length", length)
    graph = adjacency(G, length, SPATIAL_LENGTH)
    if graph.weights is not None and (opposite := graph.topology.opposite) is not None:
        lengths = graph.weights.values
        np.minimum(lengths, lengths.take(opposite), out=lengths)
    return graph


def underlying(graph: Adjacency) -> Csr:
    """The simple undirected graph: directions merged, with the lesser weight, and no loops."""
    simplify: Any = symmetrized if graph.directed else without_loops
    return graph.topology.derived(simplify) if graph.weights is None else simplify(graph.csr)


def by_edge(graph: Adjacency, simple: Csr, values: Floats) -> dict[tuple[Node, Node], float]:
    """``{(u, v): value}`` for each edge of ``simple = underlying(graph)``, from a value per arc.

    Each key is an edge of the graph as it stands, so that ``G[u][v]`` finds it.
    """
    tails = simple.sources()
    once = np.flatnonzero(tails < simple.target)
    nodes = np.fromiter(graph.nodes, object, len(graph.nodes))
    first, second = tails[once], simple.target[once]
    if graph.directed:
        loopless = graph.topology.derived(without_loops)
        backward = once - simple.start.take(first) >= np.diff(loopless.start).take(first)
        first, second = np.where(backward, second, first), np.where(backward, first, second)
    edges = zip(nodes.take(first).tolist(), nodes.take(second).tolist(), strict=True)
    return dict(zip(edges, values[once].tolist(), strict=True))


def amounts_in(values: list[Any]) -> tuple[Floats, int]:
    """Numbers or numeric text as an array, and the index of a negative or unusable one, or -1."""
    table = np.empty((len(values), 1))
    bad = read_coordinates(values, table, 0, 1, numbers_in)
    return table.ravel(), int(table.argmin()) if bad < 0 and table.min(initial=0) < 0 else bad


def unusable_edge(u: Node, v: Node, name: Hashable) -> nx.NetworkXError:
    """The error for an edge whose length or weight cannot be used."""
    return nx.NetworkXError(
        f"the attribute {name!r} of edge ({u!r}, {v!r}) is missing, negative or not a finite number"
    )


class SpatialEdges(EdgeTable):
    """The table of all of G's edges, with attributes read as our own measures require them."""

    def __init__(self, G: nx.Graph, *, loops: bool, both_ways: bool = False) -> None:
        super().__init__(read_graph(G), loops=loops, both_ways=both_ways)

    def values(self, name: Hashable) -> Floats:
        """An attribute that every edge has as a number, or numeric text, and not negative."""
        values, bad = amounts_in(self.attribute(name))
        if bad >= 0:
            raise unusable_edge(self.nodes[self.tails[bad]], self.nodes[self.heads[bad]], name)
        return values

    def lengths(self, G: nx.Graph, name: Hashable) -> Floats:
        """The `values` of an attribute that holds lengths, which must not be in degrees."""
        lengths = self.values(name)
        refuse_degrees(G, self.nodes, name, (self.tails, self.heads, lengths))
        return lengths
