"""A networkx graph as arrays, and values in arrays as a dict by node.

`adjacency` reads the graph anew each time, since nothing reports an edit such as
``G[u][v]["weight"] = 9``.
"""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from _nx_spatial.bridge.batch_weights import Weights
from _nx_spatial.bridge.convert import rows_of, to_csr
from _nx_spatial.bridge.edges import heads_as_named, reverse_arcs
from _nx_spatial.bridge.node_index import NodeIndex
from _nx_spatial.bridge.results import by_key
from _nx_spatial.bridge.view_adjacency import ViewAdjacency
from _nx_spatial.bridge.weights import Declined
from _nx_spatial.graph.csr import Csr
from nx_spatial.core.graph.internals import (
    is_view,
    may_hide_one_end,
    predecessor_dict,
    shows_each_end_apart,
    successor_dict,
)
from nx_spatial.core.graph.views import has_two_orders, nodes_of, sides_of
from nx_spatial.core.graph.weights import PATH_LENGTH, WeightPolicy
from nx_spatial.core.registry import Limit
from nx_spatial.core.types import Indices, Node, Row

T = TypeVar("T")

#: For functions that read the whole graph, where networkx follows both of its orders.
TWO_ORDERS = Limit("nodes in another order than the adjacency", "G", has_two_orders)


class Topology:
    """A graph's nodes and arcs, in its own order. Parallel edges are one arc; loops are kept.

    `opposite` is each arc's reverse, in an undirected view where the two may not be the same edge.
    `adj` is the plain dict that the rows came from, if they did.
    """

    __slots__ = ("_derived", "adj", "csr", "multigraph", "node_index", "opposite", "rows")

    def __init__(self, node_index: NodeIndex, rows: list[Row], multigraph: bool = False) -> None:
        self.multigraph = multigraph
        self.node_index = node_index
        self.rows = rows
        self.csr = to_csr(node_index, rows)
        self.opposite: Indices | None = None
        self.adj: dict[Node, Row] | None = None
        self._derived: dict[Callable[[Csr], Any], Any] = {}

    def derived(self, build: Callable[[Csr], T]) -> T:
        """``build(csr)``, cached. This is for other forms of the topology, not for results."""
        if build not in self._derived:
            self._derived[build] = build(self.csr)
        return self._derived[build]


class Adjacency:
    """A graph as one call sees it: its topology, and its weights at this moment."""

    __slots__ = ("csr", "directed", "nodes", "topology", "weights")

    def __init__(self, topology: Topology, directed: bool, weights: Weights | None = None) -> None:
        self.topology = topology
        self.nodes = topology.node_index.nodes
        self.directed = directed
        self.weights = weights
        self.csr = topology.csr if weights is None else topology.csr.with_weight(weights.values)

    @property
    def symmetric(self) -> bool:
        """Whether the graph is undirected, and each edge weighs the same from both ends."""
        opposite, weights = self.topology.opposite, self.weights
        if opposite is None or weights is None:
            return not self.directed
        return np.array_equal(weights.values, weights.values.take(opposite), equal_nan=True) and (
            not weights.mixed or np.array_equal(weights.kinds, weights.kinds.take(opposite))
        )

    def numbers(self, nodes: Iterable[Node]) -> Indices:
        """The indices of some nodes in the arrays."""
        return self.topology.node_index.numbers(nodes)

    def heads(self, tails: list[int], heads: list[int]) -> list[Node]:
        """The heads of some distinct arcs, each as the row of its tail names it."""
        return heads_as_named(self.topology.rows, self.csr, self.nodes, tails, heads)

    def by_node(self, values: NDArray[Any] | list[Any]) -> dict[Node, Any]:
        """``{node: value}`` in node order; an array's values become Python numbers."""
        listed = values.tolist() if isinstance(values, np.ndarray) else values
        return by_key(self.nodes, listed)


def adjacency(
    G: nx.Graph,
    weight: Hashable = None,
    policy: WeightPolicy = PATH_LENGTH,
    *,
    reverse: bool = False,
    within: list[Node] | None = None,
    row_order: bool = False,
) -> Adjacency:
    """G as arrays.

    Parameters
    ----------
    weight
        The edge attribute to read, if any.
    policy
        How to read it.
    reverse
        Rows list predecessors, in networkx's order for them.
    within
        Only the subgraph on these distinct nodes, in this order. Reads no other row.
    row_order
        Nodes come in the order of ``G.adj``, as in ``G.edges`` and ``G.degree``, rather than of G.
    """
    directed = G.is_directed()
    topology = _topology(G, reverse and directed, within, row_order)
    if weight is None:
        return Adjacency(topology, directed)
    reader = policy.reader(weight, topology.multigraph)
    graph = Adjacency(topology, directed, Weights(reader, topology.rows, topology.csr))
    if not (policy.asymmetric or topology.opposite is None or graph.symmetric):
        raise Declined("an edge of an undirected view has a different weight from each end")
    return graph


def decline_one_sided_filter(G: nx.Graph) -> None:
    """Raise `Declined` if G is an undirected view that shows some edge from one end only.

    For functions with `trusts_symmetry`. They meet an edge filter of the user's only if the caller
    names the backend, and only then is the whole view read.
    """
    if may_hide_one_end(G):
        adjacency(G)


def _topology(G: nx.Graph, backward: bool, within: list[Node] | None, row_order: bool) -> Topology:
    if within is not None:
        adj = sides_of(G)[backward]
        return _read(G, within, ViewAdjacency.filtered(adj, set(within), None, None, False, True))
    if is_view(G):
        nodes = list(successor_dict(G)) if row_order and has_two_orders(G) else nodes_of(G)
        return _read(G, nodes, sides_of(G, shown=nodes)[backward])
    nodes = list(successor_dict(G) if row_order else G)
    return _read(G, nodes, predecessor_dict(G) if backward else successor_dict(G))


def _read(G: nx.Graph, nodes: list[Node], adj: Any) -> Topology:
    """Kernels rely on an undirected edge being in both of its rows, which a filter can undo."""
    topology = Topology(NodeIndex(nodes), rows_of(nodes, adj), G.is_multigraph())
    if type(adj) is dict:
        topology.adj = adj
    elif shows_each_end_apart(G):
        topology.opposite = topology.derived(reverse_arcs)
        if topology.opposite.min(initial=0) < 0:
            raise Declined(
                "the filter of an undirected view shows an edge from only one of its ends"
            )
    return topology
