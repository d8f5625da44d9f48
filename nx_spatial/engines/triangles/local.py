"""Triangles, squares and clustering of one node, from the rows of its neighbors alone."""

from collections import Counter
from collections.abc import Hashable, Iterable
from itertools import product
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.bridge.weights import box
from _nx_spatial.structure.local_counts import shared_counts, two_step_paths
from nx_spatial.core.graph.adjacency import Adjacency
from nx_spatial.core.graph.views import sides_of
from nx_spatial.core.types import AdjacencyDict, Node


def neighbor_set(row: Iterable[Node], node: Node) -> set[Node]:
    """The row without the node itself, in the order that networkx's set has."""
    # A set made from a dict is sized in advance, and so ordered otherwise.
    return set(iter(row)) - {node}


def _triangles_by_edge(G: nx.Graph, node: Node) -> list[int]:
    adj = sides_of(G, with_edges=False)[0]
    neighbors = neighbor_set(adj[node], node)
    return shared_counts(neighbors, adj, neighbors)


def triangles(G: nx.Graph, node: Node) -> int:
    return sum(_triangles_by_edge(G, node)) // 2


def generalized_degree(G: nx.Graph, node: Node) -> Counter[int]:
    return Counter(_triangles_by_edge(G, node))


def _sides(G: nx.Graph) -> tuple[AdjacencyDict, ...]:
    forward, backward = sides_of(G)
    return (backward, forward) if G.is_directed() else (forward,)


def _possible(sides: list[set[Node]]) -> int:
    """The most closed walks of three steps that a node with these neighbors could start."""
    degree = sum(map(len, sides))
    if len(sides) == 1:
        return degree * (degree - 1)
    return 2 * (degree * (degree - 1) - 2 * len(sides[0] & sides[1]))


def clustering(G: nx.Graph, node: Node) -> float:
    sides = [neighbor_set(adj[node], node) for adj in _sides(G)]
    adj = sides_of(G, with_edges=False)[0]
    walks = sum([sum(shared_counts(ends, adj, starts)) for ends in sides for starts in sides])
    return walks and len(sides) * walks / _possible(sides)


class WeightedClustering:
    """Adds a node's triangles in networkx's order, so that negative weights cancel as they do
    there: whether a sum is exactly zero decides its type, and whether an average counts it."""

    def __init__(self, weight: Hashable, graph: Adjacency) -> None:
        weights = graph.weights
        assert weights is not None
        self.weight, self.largest, self.is_degenerate = weight, 1, False
        if graph.csr.arcs:
            kind = weights.kinds[weights.values.argmax()] if weights.mixed else weights.kind
            self.largest = box(weights.largest, int(kind))
            least = weights.smallest
            if least <= 0:
                least = np.abs(weights.values).min(where=weights.values != 0, initial=np.inf)
            # Where a product of three scaled weights could underflow, overflow or divide by zero.
            most = max(weights.largest, -weights.smallest)
            self.is_degenerate = not most * 1e-100 < abs(weights.largest) < float(least) * 1e100

    def __call__(self, G: nx.Graph, node: Node) -> float:
        sides = [neighbor_set(adj[node], node) for adj in _sides(G)]
        groups = self._directed if G.is_directed() else self._undirected
        walks: Any = 0
        for products in groups(G, node, sides):
            if products:
                walks += np.cbrt(products).sum()
        return 0 if walks == 0 else 2 // len(sides) * float(walks) / _possible(sides)

    def _scaled(self, edge: Any) -> Any:
        return edge.get(self.weight, 1) / self.largest

    def _undirected(self, G: nx.Graph, node: Node, sides: list[set[Node]]) -> Iterable[list[Any]]:
        adj, scaled, done = sides_of(G)[0], self._scaled, set()
        spokes = adj[node]
        for second in sides[0]:
            done.add(second)
            row, first_step = adj[second], scaled(spokes[second])
            thirds = sides[0] & (set(iter(row)) - done)
            yield [first_step * scaled(row[third]) * scaled(spokes[third]) for third in thirds]

    def _directed(self, G: nx.Graph, node: Node, sides: list[set[Node]]) -> Iterable[list[Any]]:
        scaled, directions = self._scaled, _sides(G)
        around = [(side, adj[node]) for side, adj in zip(sides, directions, strict=True)]
        for seconds, spokes in around:
            for second in seconds:
                onward = [(neighbor_set(adj[second], second), adj[second]) for adj in directions]
                for (ours, closing), (theirs, row) in product(around, onward):
                    yield [
                        scaled(spokes[second]) * scaled(closing[third]) * scaled(row[third])
                        for third in ours & theirs
                    ]


def square_clustering(G: nx.Graph, node: Node) -> float:
    adj = sides_of(G, with_edges=False)[0]
    neighbors = neighbor_set(adj[node], node)
    if len(neighbors) < 2:
        return 0
    paths = two_step_paths(adj, neighbors)
    potential = (sum(paths.values()) - len(neighbors)) * (len(neighbors) - 1)
    if G.is_directed():
        reached = neighbors.union(paths)
        paths = dict(zip(reached, shared_counts(neighbors, adj, reached), strict=True))
    paths.pop(node, None)
    squares = sum([count * (count - 1) for count in paths.values()]) // 2
    possible = potential - sum([paths.get(neighbor, 0) for neighbor in neighbors]) - squares
    return squares / possible if possible > 0 else 0
