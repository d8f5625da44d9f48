"""A graph as trips see it."""

from collections.abc import Hashable, Iterable
from math import inf
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.graph.csr import Csr
from _nx_spatial.graph.locality import ball_order
from nx_spatial.core.arguments import refuse_function
from nx_spatial.core.graph.arcs import from_sorted_arcs
from nx_spatial.core.types import Floats, Indices
from nx_spatial.engines.routing.network import Network
from nx_spatial.engines.routing.places import Places
from nx_spatial.engines.routing.radius import ROUNDING
from nx_spatial.engines.spatial_edges import SpatialEdges, underlying

_BALL = 16


class Links:
    """The edges of a graph, with each bundle of parallel ones as one link of their least length.

    Attributes
    ----------
    spares
        For each link, how much longer it is without its shortest edge. It is inf for a lone edge.
    """

    def __init__(self, G: nx.Graph, weight: Hashable) -> None:
        refuse_function("weight", weight)
        self.edges = edges = SpatialEdges(G, loops=True)
        self.nodes, self.directed = edges.nodes, edges.graph.directed
        lengths = np.ones(len(edges)) if weight is None else edges.lengths(G, weight)
        is_first = np.diff(edges.arcs, prepend=-1) != 0
        firsts, self._link_of = np.flatnonzero(is_first), is_first.cumsum() - 1
        self.tails, self.heads = edges.tails[firsts], edges.heads[firsts]
        self.lengths = np.minimum.reduceat(lengths, firsts)
        shortest = lengths <= self.lengths[self._link_of] * (1 + ROUNDING)
        ties = np.bincount(self._link_of, shortest)
        self._shares = shortest / ties[self._link_of]
        next_best = np.minimum.reduceat(np.where(shortest, inf, lengths), firsts)
        self.spares = np.where(ties > 1, 0.0, next_best - self.lengths)
        keyed: Any = {} if G.is_multigraph() else None
        index = edges.graph.topology.node_index
        self.places = Places(Network(index, edges.graph.csr, self.directed, keyed))

    def indices(self, name: str, given: Iterable[Any]) -> Indices:
        """The indices of the nodes in the argument `name`."""
        try:
            return self.at_nodes(name, self.places.number(name, given))
        except nx.NodeNotFound as error:
            raise nx.NodeNotFound(f"in {name}, {error}") from None

    def at_nodes(self, name: str, numbers: Indices) -> Indices:
        """The numbers of some places, if they are all nodes."""
        if strays := np.count_nonzero(numbers >= len(self.nodes)):
            raise ValueError(
                f"{strays:,} of the points in {name} are not at a node, but trips use whole edges; "
                "snap them with to='node', and leave out those that could not be snapped"
            )
        return numbers

    def by_edge(self, values: Floats) -> dict[Any, float]:
        """``{edge: value}``, where the shortest edges of a link share its value equally."""
        return self.edges.by_edge(values[self._link_of] * self._shares)


class Arcs:
    """The links as arcs between vertices, which are numbered so that neighbors lie together.

    A node is one vertex. If no route may pass through it, it is two: one to leave, one to arrive.

    Attributes
    ----------
    start, end
        For each node, the vertex at which its trips begin, and that at which trips to it end.
    node_of, link_of
        The node of each vertex, and the link of each arc.
    """

    def __init__(self, links: Links, no_through: Indices, *, reverse: bool) -> None:
        n, closed = len(links.nodes), np.unique(no_through)
        self.neighbors: Csr = underlying(links.edges.graph)
        order = ball_order(self.neighbors, _BALL)
        self.start = np.empty(n, np.int32)
        self.start[order] = np.arange(n)
        self.end = self.start.copy()
        self.end[closed] = n + np.arange(len(closed))
        self.node_of = np.concatenate([order, closed])
        link = np.flatnonzero(links.tails != links.heads)
        ends = np.stack([links.tails[link], links.heads[link]])
        if not links.directed:
            link, ends = np.tile(link, 2), np.hstack([ends, ends[::-1]])
        tails, heads = ends[::-1] if reverse else ends
        tails, heads = self.start[tails], self.end[heads]
        by_tail = tails.argsort(kind="stable")
        self.link_of = link[by_tail]
        self.lengths = links.lengths[self.link_of]
        self.csr = from_sorted_arcs(len(self.node_of), tails[by_tail], heads[by_tail], self.lengths)
