"""The part of a network that is within reach, with its edges cut at the limit.

The search reads the graph itself, and no arrays, so that its time follows the size of the area.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from heapq import heapify, heappop, heappush
from itertools import count, pairwise
from math import inf, nan
from operator import itemgetter
from typing import Any, NamedTuple

import networkx as nx
import numpy as np

from nx_spatial.core.arguments import refuse_function, require_graph
from nx_spatial.core.graph.building import build_graph
from nx_spatial.core.graph.internals import node_dict, successor_dict
from nx_spatial.core.registry import publishes
from nx_spatial.core.runtime.collector import collector_paused
from nx_spatial.core.types import Node
from nx_spatial.engines.routing.network import fault_of
from nx_spatial.engines.routing.pieces import EdgeLines
from nx_spatial.engines.routing.radius import ROUNDING, checked_radius, limit_of
from nx_spatial.engines.routing.snapped import (
    Edge,
    SnappedPoint,
    listed_places,
    missing_street,
    require_kind,
)
from nx_spatial.geometry.metrics import MetricArgument
from nx_spatial.geometry.reading import numbers_in
from nx_spatial.geometry.resolve import PosArgument
from nx_spatial.geometry.units import refuse_degrees

#: The attributes of OSMnx and momepy that a piece of an edge has its share of.
_ADDITIVE = ("length", "mm_len", "travel_time")
_SAMPLED_EDGES = 32


@publishes
@collector_paused()
def service_area(
    G: nx.Graph,
    sources: Any,
    radius: float,
    *,
    weight: Hashable,
    pos: PosArgument = None,
    metric: MetricArgument = None,
) -> nx.Graph:
    """The graph of all that is within a radius of any source, with its edges cut at the limit.

    Distances run away from the sources; for the other direction, pass ``G.reverse(copy=False)``,
    and snap any points to that view.

    Parameters
    ----------
    sources : a node or a snapped point, or several
    radius : float
        In the unit of `weight`.
    weight : str or None
        The edge attribute that holds lengths or times, as for `Router`. None counts edges.
    pos, metric : optional
        Where the nodes are, and how the lines of edges are measured. A graph needs no positions.

    Returns
    -------
    graph
        A new graph of G's kind, with shallow copies of its attributes. Each node has its
        ``distance``. A cut, or a source inside an edge, is a new node with a position, named by a
        negative integer that is not in G. A piece of an edge has its part of the ``geometry``, and
        its share of `weight`, ``length``, ``mm_len`` and ``travel_time``.

    Examples
    --------
    >>> G = nx.Graph()
    >>> nx.add_path(G, "abc", length=100)
    >>> area = nx_spatial.service_area(G, ["a"], 130, weight="length")
    >>> dict(area.nodes("distance")), area.size("length")
    ({'a': 0.0, 'b': 100.0, -1: 130.0}, 130.0)
    """
    require_graph(G)
    refuse_function("weight", weight)
    area = _Area(G, weight, checked_radius("radius", radius))
    is_one = isinstance(sources, SnappedPoint) or sources in G
    for source in [sources] if is_one else listed_places("sources", sources):
        area.add_source(source)
    area.search()
    return area.as_graph(pos, metric)


class _Stop(NamedTuple):
    """A node on an edge."""

    fraction: float
    node: Node


class _Area:
    """The search for one service area. Its `distance` has the nodes in reach, new ones too."""

    def __init__(self, G: nx.Graph, weight: Hashable, radius: float) -> None:
        self.G, self.weight, self.radius, self.limit = G, weight, radius, limit_of(radius)
        self.directed, self.multigraph = G.is_directed(), G.is_multigraph()
        self.distance: dict[Node, float] = {}
        self.seeds: list[tuple[float, Node]] = []
        self.edges: dict[Edge, tuple[dict[Any, Any], float]] = {}
        self.inner_sources: dict[Edge, dict[float, Node]] = {}
        self.new_nodes: dict[Node, tuple[Edge, float]] = {}
        self.names = (name for name in count(-1, -1) if name not in G)

    def add_source(self, source: Any) -> None:
        if isinstance(source, SnappedPoint):
            if source.edge is not None and 0 < source.fraction < 1:
                return self._add_inner_source(source)
            source = source.node if source.edge is None else source.edge[int(source.fraction)]
            if source is None:
                return None
        if source not in self.G:
            raise nx.NodeNotFound(f"node {source!r} is not in the graph")
        return self.seeds.append((0.0, source))

    def _add_inner_source(self, point: SnappedPoint) -> None:
        street, node = point.street, None
        assert street is not None
        require_kind(street, self.directed, self.multigraph)
        for side, fraction in (street.along, point.fraction), (street.against, 1 - point.fraction):
            for edge in filter(lambda edge: self.G.has_edge(*edge), side):
                turned = (edge[1], edge[0], *edge[2:])
                is_turned = not self.directed and edge not in self.edges and turned in self.edges
                known, at = (turned, 1 - fraction) if is_turned else (edge, fraction)
                length = self._read(known, self.G.edges[known])
                stops = self.inner_sources.setdefault(known, {})
                if node is None:
                    node = stops[at] if at in stops else self._new_stop(known, at, 0.0).node
                stops[at] = node
                self.seeds.append(((1 - at) * length, known[1]))
                if not self.directed:
                    self.seeds.append((at * length, known[0]))
        if node is None:
            raise missing_street(street)

    def _read(self, edge: Edge, data: dict[Any, Any]) -> float:
        """Note an edge that the area touches, and return its length."""
        length = 1.0 if self.weight is None else data.get(self.weight)
        if type(length) is not float:
            numbers = numbers_in(length)
            length = numbers[0] if len(numbers) == 1 else nan
        if not length >= 0:
            raise ValueError(fault_of(self.G, edge[:2], self.weight))
        self.edges[edge] = data, length
        return length

    def _new_stop(self, edge: Edge, fraction: float, distance: float) -> _Stop:
        node = next(self.names)
        self.distance[node], self.new_nodes[node] = distance, (edge, fraction)
        return _Stop(fraction, node)

    def search(self) -> None:
        """Dijkstra's search from the seeds, which notes each edge once."""
        order, distance, rows = count(), self.distance, successor_dict(self.G)
        heap = [(d, next(order), node) for d, node in self.seeds if d <= self.limit]
        heapify(heap)
        while heap:
            d, _, u = heappop(heap)
            if u in distance:
                continue
            distance[u] = d
            for v, found in rows[u].items():
                for key, data in found.items() if self.multigraph else ((None, found),):
                    edge = (u, v, key) if self.multigraph else (u, v)
                    known = None if self.directed else self.edges.get((v, u, *edge[2:]))
                    farther = d + (known[1] if known else self._read(edge, data))
                    if farther <= self.limit and v not in distance:
                        heappush(heap, (farther, next(order), v))

    def _pieces(self, edge: Edge, length: float) -> Iterator[tuple[_Stop, _Stop]]:
        """The parts of an edge that are in reach."""
        inner = sorted(self.inner_sources.get(edge, {}).items())
        stops = [_Stop(0.0, edge[0]), *map(_Stop._make, inner), _Stop(1.0, edge[1])]
        for a, b in pairwise(stops):
            span = (b.fraction - a.fraction) * length
            from_a = self.distance.get(a.node, inf)
            from_b = inf if self.directed else self.distance.get(b.node, inf)
            if min(from_a + span, (from_a + from_b + span) / 2) > self.limit:
                if self.radius - from_a > ROUNDING * self.radius:
                    at = a.fraction + (self.radius - from_a) / length
                    yield a, self._new_stop(edge, at, self.radius)
                if self.radius - from_b > ROUNDING * self.radius:
                    at = b.fraction - (self.radius - from_b) / length
                    yield self._new_stop(edge, at, self.radius), b
            elif edge[0] == edge[1] and len(inner) == 1 and b is stops[1] and not self.directed:
                # The two parts of a loop would be parallel, which a simple graph cannot hold.
                distance = min(from_a, from_b) + span / 2
                middle = self._new_stop(edge, b.fraction / 2, distance)
                yield from ((a, middle), (middle, b))
            else:
                yield a, b

    def as_graph(self, pos: PosArgument, metric: MetricArgument) -> nx.Graph:
        """The area, after the `search`."""
        self._refuse_degrees()
        edges: list[Edge] = []
        edge_data, parts = [], []
        for edge, (data, length) in self.edges.items():
            inner = edge in self.inner_sources
            if not inner and self.distance[edge[0]] + length <= self.limit:
                edges.append(edge)
                edge_data.append(data)
            elif length < inf:
                for a, b in self._pieces(edge, length):
                    if (a.fraction, b.fraction) == (0, 1):
                        edges.append(edge)
                        edge_data.append(data)
                    else:
                        parts.append((edge, a, b))
        cut = [*(edge for edge, _, _ in parts), *self.inner_sources]
        lines = EdgeLines(self.G, list(dict.fromkeys(cut)), pos, metric)

        kinds = (nx.MultiGraph, nx.MultiDiGraph) if self.multigraph else (nx.Graph, nx.DiGraph)
        area = kinds[self.directed]()
        area.graph.update(self.G.graph)
        records, node_data = node_dict(self.G), []
        for node, distance in self.distance.items():
            new = self.new_nodes.get(node)
            data = lines.position(*new) if new else records[node]
            node_data.append({**data, "distance": distance})
        for edge, a, b in parts:
            edges.append((a.node, b.node, *edge[2:]))
            edge_data.append(self._share(lines, edge, a.fraction, b.fraction))
        number = defaultdict(count(len(self.distance)).__next__, zip(self.distance, count()))
        tails, heads = (list(map(number.__getitem__, map(itemgetter(i), edges))) for i in (0, 1))
        return build_graph(
            area,
            number,
            tails,
            heads,
            node_data=node_data + [{}] * (len(number) - len(node_data)),
            edge_data=edge_data,
            keys=map(itemgetter(2), edges) if self.multigraph else None,
        )

    def _share(self, lines: EdgeLines, edge: Edge, start: float, stop: float) -> dict[Any, Any]:
        """The attributes of a piece of an edge."""
        data = dict(self.edges[edge][0])
        for name in {self.weight, *_ADDITIVE}:
            if len(numbers := numbers_in(data.get(name))) == 1:
                data[name] = numbers[0] * (stop - start)
        if (whole := data.pop("geometry", None)) is not None:
            piece = lines.geometry(edge, start, stop, whole)
            data.update({} if piece is None else {"geometry": piece})
        return data

    def _refuse_degrees(self) -> None:
        if self.weight is not None:
            sample = [*self.edges][:_SAMPLED_EDGES]
            tails = np.arange(0, 2 * len(sample), 2, dtype=np.int32)
            lengths = np.array([self.edges[edge][1] for edge in sample])
            sampled = tails, tails + 1, lengths
            nodes = [node for edge in sample for node in edge[:2]]
            refuse_degrees(self.G, nodes, self.weight, sampled, self.radius)
