"""A graph's nodes, arcs and lengths at one moment.

The kernels take places as a `Csr`. Each row is one place, given as the nodes by which it is left or
reached, with the length of that last piece as the weight.
"""

from collections.abc import Hashable, Mapping
from functools import cached_property
from numbers import Real
from typing import Any, TypeAlias

import networkx as nx
import numpy as np

from _nx_spatial.bridge.node_index import NodeIndex
from _nx_spatial.graph.csr import Csr
from nx_spatial.core.arguments import refuse_function
from nx_spatial.core.graph.adjacency import Adjacency
from nx_spatial.core.graph.edge_table import EdgeTable
from nx_spatial.core.types import Floats, Indices, Node
from nx_spatial.engines.spatial_edges import read_graph
from nx_spatial.geometry.reading import numbers_in

#: In a multigraph, the length of each edge by its key, for the arcs that are not just key 0.
Keyed: TypeAlias = dict[tuple[int, int], dict[Hashable, float]]


class Network:
    """A snapshot. It holds nothing of the graph but the node objects, and it never changes."""

    def __init__(
        self, node_index: NodeIndex, csr: Csr, directed: bool, keyed: Keyed | None = None
    ) -> None:
        self.node_index, self.csr, self.directed, self.keyed = node_index, csr, directed, keyed

    @property
    def lengths(self) -> Floats:
        """The length of each arc."""
        assert self.csr.weight is not None
        return self.csr.weight

    @cached_property
    def backward(self) -> Csr:
        """The arcs into each node."""
        return self.csr.transposed() if self.directed else self.csr

    def index(self, node: Node) -> int:
        """The node's index, or NodeNotFound."""
        try:
            return self.node_index.number(node)
        except (KeyError, TypeError):
            raise nx.NodeNotFound(f"node {node!r} is not in the graph") from None

    def edge_lengths(self, edges: list[tuple[Any, ...]]) -> Floats:
        """The length of each edge, even beside a shorter one, or NaN. Its nodes must exist."""
        if not self.csr.arcs:
            return np.full(len(edges), np.nan)
        tails, heads = (self.node_index.numbers([edge[end] for edge in edges]) for end in (0, 1))
        pairs, lengths = self._lengths_by_pair
        wanted = tails.astype(np.int64) * self.csr.n + heads
        at = np.minimum(pairs.searchsorted(wanted), len(pairs) - 1)
        found = np.where(pairs[at] == wanted, lengths[at], np.nan)
        if self.keyed is not None:
            for i, pair in enumerate(zip(tails.tolist(), heads.tolist(), strict=True)):
                if (bundle := self.keyed.get(pair)) is not None:
                    found[i] = bundle.get(edges[i][2], np.nan)
                elif edges[i][2] != 0:
                    found[i] = np.nan
        return found

    @cached_property
    def _lengths_by_pair(self) -> tuple[Any, Floats]:
        pairs = self.csr.sources().astype(np.int64) * self.csr.n + self.csr.target
        order = pairs.argsort(kind="stable")
        return pairs[order], self.lengths[order]

    def with_lengths(self, changes: Mapping[Any, Any]) -> "Network":
        """A copy in which the edges ``(u, v)`` of the mapping have new lengths."""
        lengths, keyed = self.lengths.copy(), None if self.keyed is None else self.keyed.copy()
        for edge, length in changes.items():
            if not isinstance(edge, tuple) or len(edge) != 2:
                raise ValueError(
                    f"a new length belongs to a pair of nodes (u, v), not to {edge!r}; to change "
                    "one of several parallel edges, set its attribute and pass the name"
                )
            if not isinstance(length, Real) or not float(length) >= 0:
                raise ValueError(_unusable(edge, "length", length))
            if not self.directed and changes.get(edge[::-1], length) != length:
                raise ValueError(f"the undirected edge {edge!r} is given two different lengths")
            for u, v in [edge] if self.directed else [edge, edge[::-1]]:
                lengths[self._arc(u, v)] = length
                if keyed and (pair := (self.index(u), self.index(v))) in keyed:
                    keyed[pair] = dict.fromkeys(keyed[pair], float(length))
        return Network(self.node_index, self.csr.with_weight(lengths), self.directed, keyed)

    def has_arcs_of(self, other: "Network") -> bool:
        """Whether the two have the same nodes in order, and the same arcs in any order."""
        ours, theirs = self.csr, other.csr
        if (self.directed, self.node_index.nodes) != (other.directed, other.node_index.nodes):
            return False
        return np.array_equal(ours.start, theirs.start) and (
            np.array_equal(ours.target, theirs.target)
            or np.array_equal(_sorted_heads(ours), _sorted_heads(theirs))
        )

    def _arc(self, u: Node, v: Node) -> int:
        tail = self.index(u)
        first, stop = self.csr.start[tail : tail + 2]
        found = np.flatnonzero(self.csr.target[first:stop] == self.index(v))
        if not len(found):
            raise nx.NetworkXError(f"the edge {(u, v)!r} is not in the graph")
        return int(first + found[0])


def read_network(G: nx.Graph, weight: Hashable) -> Network:
    """G with the shortest of parallel edges. Without a `weight`, each edge has the length 1."""
    refuse_function("weight", weight)
    if not isinstance(weight, Hashable):
        kind = type(weight).__name__
        raise TypeError(f"weight must be the name of an edge attribute, not a {kind}")
    graph = read_graph(G, weight)
    csr = graph.csr if weight is not None else graph.csr.with_weight(np.ones(graph.csr.arcs))
    network = Network(graph.topology.node_index, csr, graph.directed)
    if not (usable := network.lengths >= 0).all():
        arc = usable.argmin()
        edge = graph.nodes[csr.sources()[arc]], graph.nodes[csr.target[arc]]
        raise ValueError(fault_of(G, edge, weight))
    if graph.topology.multigraph:
        network.keyed = _keyed_lengths(graph, weight)
    return network


def _keyed_lengths(graph: Adjacency, weight: Hashable) -> Keyed:
    edges = EdgeTable(graph, both_ways=True)
    keys = edges.keys or []
    arcs = edges.arcs[np.fromiter(keys, object, len(keys)) != 0]
    keyed: Keyed = {}
    if len(rows := np.flatnonzero(np.isin(edges.arcs, arcs))):
        ends = zip(edges.tails[rows].tolist(), edges.heads[rows].tolist(), strict=True)
        for row, pair in zip(rows.tolist(), ends, strict=True):
            length = 1.0 if weight is None else numbers_in(edges.data[row][weight])[0]
            keyed.setdefault(pair, {})[keys[row]] = length
    return keyed


def _sorted_heads(csr: Csr) -> Indices:
    return csr.transposed().transposed().target


def fault_of(G: nx.Graph, edge: tuple[Node, Node], weight: Hashable) -> str:
    """What is wrong with the length of an edge, or of one that is parallel to it."""
    found = G.get_edge_data(*edge)
    parallel = list(found.values()) if G.is_multigraph() else [found]
    if any(weight not in data for data in parallel):
        return f"the edge {edge!r} has no attribute {weight!r}; weight=None counts edges instead"
    values = [data[weight] for data in parallel]
    return _unusable(edge, repr(weight), values if len(values) > 1 else values[0])


def _unusable(edge: object, name: str, value: object) -> str:
    return (
        f"the {name} of the edge {edge!r} is {value!r}, but must be a number that is not negative"
    )
