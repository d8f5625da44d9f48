"""A networkx graph as arrays, and values in arrays as a dict by node.

Topology is cached and checked before each reuse. Weights are read on every call, since networkx
does not notice ``G[u][v]["weight"] = 9``.
"""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from _nx_spatial.convert import rows_of, rows_within, still_matches, to_csr
from _nx_spatial.csr import Csr
from _nx_spatial.numbering import Numbering
from _nx_spatial.weights import Declined, WeightReader, Weights
from nx_spatial.core.cache import slot_of
from nx_spatial.core.internals import is_view, predecessor_dict, successor_dict, unfiltered
from nx_spatial.core.types import Indices, Node, Row

T = TypeVar("T")


class Topology:
    """Who is next to whom, in the graph's own order. Parallel edges are one arc; loops are kept."""

    __slots__ = ("_derived", "csr", "numbering", "rows")

    def __init__(self, numbering: Numbering, rows: list[Row]) -> None:
        self.numbering = numbering
        self.rows = rows
        self.csr = to_csr(numbering, rows)
        self._derived: dict[Callable[[Csr], Any], Any] = {}

    def derived(self, build: Callable[[Csr], T]) -> T:
        """``build(csr)``, kept as long as the topology is. For other forms of it, not results."""
        if build not in self._derived:
            self._derived[build] = build(self.csr)
        return self._derived[build]


class Adjacency:
    """A graph as one call sees it: its topology, and its weights at this moment."""

    __slots__ = ("csr", "directed", "nodes", "topology", "weights")

    def __init__(self, topology: Topology, directed: bool, weights: Weights | None = None) -> None:
        self.topology = topology
        self.nodes = topology.numbering.nodes
        self.directed = directed
        self.weights = weights
        self.csr = topology.csr if weights is None else topology.csr.with_weight(weights.values)

    def number(self, node: Node) -> int:
        """A node's place in the arrays."""
        return self.topology.numbering.number(node)

    def numbers(self, nodes: Iterable[Node]) -> Indices:
        """The places of some nodes in the arrays."""
        return self.topology.numbering.numbers(nodes)

    def by_node(self, values: NDArray[Any] | list[Any]) -> dict[Node, Any]:
        """``{node: value}`` in node order; an array's values become Python numbers."""
        listed = values.tolist() if isinstance(values, np.ndarray) else values
        return dict(zip(self.nodes, listed, strict=True))


def adjacency(
    G: nx.Graph,
    weight: Hashable = None,
    *,
    reverse: bool = False,
    within: list[Node] | None = None,
    default: object = 1,
    add_parallel: bool = False,
    lenient: bool = False,
) -> Adjacency:
    """G as arrays.

    Parameters
    ----------
    weight
        The edge attribute to read, if any; `default` stands in where an edge lacks it.
    reverse
        Rows list predecessors, in networkx's order for them.
    within
        Only the subgraph on these distinct nodes, in this order. Reads no other row, and no cache.
    add_parallel, lenient
        As for `WeightReader`.
    """
    directed = G.is_directed()
    topology = _topology(G, reverse and directed, within)
    if weight is None:
        return Adjacency(topology, directed)
    if callable(weight):
        raise Declined("the weight is a function")
    reader = WeightReader(weight, default, G.is_multigraph(), add_parallel, lenient)
    return Adjacency(topology, directed, Weights(reader, topology.rows, topology.csr))


def _topology(G: nx.Graph, backward: bool, within: list[Node] | None) -> Topology:
    adj = predecessor_dict(G) if backward else successor_dict(G)
    if within is not None:
        numbering = Numbering(within)
        return Topology(numbering, rows_within(numbering, adj))

    slot = None if is_view(G) else slot_of(G)
    side = "backward" if backward else "forward"
    cached = getattr(slot, side, None)
    if cached is not None and still_matches(adj, cached.rows, cached.csr):
        return cached

    numbering = Numbering(list(G))
    behind = unfiltered(adj)
    rows = rows_of(numbering.nodes, adj) if behind is None else rows_within(numbering, behind)
    topology = Topology(numbering, rows)
    if slot is not None:
        setattr(slot, side, topology)
    return topology
