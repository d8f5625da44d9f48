"""A graph's nodes, arcs and lengths at one moment, and places in it.

The kernels take places as a `Csr`. Each row is one place, given as the nodes by which it is left or
reached, with the length of that last piece as the weight.
"""

from collections.abc import Hashable, Iterable, Mapping
from functools import cached_property
from numbers import Real
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.bridge.node_index import NodeIndex
from _nx_spatial.graph.csr import Csr
from nx_spatial.core.arguments import refuse_function
from nx_spatial.core.types import Floats, Indices, Node
from nx_spatial.engines.spatial_edges import read_graph


class Network:
    """A snapshot. It holds nothing of the graph but the node objects, and it never changes."""

    def __init__(self, node_index: NodeIndex, csr: Csr, directed: bool) -> None:
        self.node_index, self.csr, self.directed = node_index, csr, directed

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

    def places(self, name: str, nodes: Any) -> Csr:
        """The places at some nodes, which the user gave as the argument `name`."""
        if isinstance(nodes, str | bytes) or not isinstance(nodes, Iterable):
            raise TypeError(f"{name} must be a list of nodes, not {nodes!r}")
        listed = nodes.tolist() if isinstance(nodes, np.ndarray) else list(nodes)
        try:
            return _at(self.node_index.numbers(listed))
        except (KeyError, TypeError):
            return _at(np.array([self.index(node) for node in listed], np.int32))

    def places_or_all(self, name: str, nodes: Iterable[Node] | None) -> Csr:
        """As `places`, where None means all nodes."""
        if nodes is None:
            return _at(np.arange(self.csr.n, dtype=np.int32))
        return self.places(name, nodes)

    def with_lengths(self, changes: Mapping[Any, Any]) -> "Network":
        """A copy in which the edges ``(u, v)`` of the mapping have new lengths."""
        lengths = self.lengths.copy()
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
        return Network(self.node_index, self.csr.with_weight(lengths), self.directed)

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
    graph = read_graph(G, weight)
    csr = graph.csr if weight is not None else graph.csr.with_weight(np.ones(graph.csr.arcs))
    network = Network(graph.topology.node_index, csr, graph.directed)
    if not (usable := network.lengths >= 0).all():
        arc = usable.argmin()
        edge = graph.nodes[csr.sources()[arc]], graph.nodes[csr.target[arc]]
        raise ValueError(_fault_of(G, edge, weight))
    return network


def _at(indices: Indices) -> Csr:
    return Csr(np.arange(len(indices) + 1, dtype=np.int32), indices, np.zeros(len(indices)))


def _sorted_heads(csr: Csr) -> Indices:
    return csr.transposed().transposed().target


def _fault_of(G: nx.Graph, edge: tuple[Node, Node], weight: Hashable) -> str:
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
