"""The classes of nodes that k edge-disjoint paths join.

In general they come from a tree of n - 1 minimum cuts (Wang, Zhang, Chin, Ting, Tsin and Poon,
2015). Each cut splits a set of nodes in two, and the order of those sets decides the next pairs and
the order of the result. So they are real sets, and a cut costs O(n) besides its flow.
"""

from collections.abc import Iterator
from math import inf

import networkx as nx
import numpy as np

from _nx_spatial.connectivity.edge_list_components import components_without
from _nx_spatial.structure.components import bridge_ends
from nx_spatial.algorithms.components.strongly_connected import strongly_connected_components
from nx_spatial.core.graph.adjacency import (
    TWO_ORDERS,
    Adjacency,
    adjacency,
    decline_one_sided_filter,
)
from nx_spatial.core.graph.edge_table import EdgeTable
from nx_spatial.core.graph.views import has_two_orders
from nx_spatial.core.registry import Declined, Limit, implements
from nx_spatial.core.runtime.collector import collector_paused
from nx_spatial.core.types import Node
from nx_spatial.engines.flow.unit_cuts import UnitCuts
from nx_spatial.engines.searches.components import connected_sets


def _between_bridges(G: nx.Graph) -> Iterator[set[Node]]:
    graph = adjacency(G)
    edges, bridges = EdgeTable(graph), bridge_ends(graph.csr)
    with collector_paused():
        found = components_without(
            graph.nodes, edges.tails, edges.heads, edges.head_labels, *bridges
        )
    yield from found


@implements(declines=(TWO_ORDERS,), trusts_symmetry=True)
def bridge_components(G: nx.Graph) -> Iterator[set[Node]]:
    decline_one_sided_filter(G)
    return _between_bridges(G)


class _Splitter:
    """Splits sets of nodes by minimum cuts."""

    def __init__(self, graph: Adjacency) -> None:
        self.directed, self.cuts = graph.directed, UnitCuts(graph)
        self.index = {node: v for v, node in enumerate(graph.nodes)}
        self.every, self.rest = set(graph.nodes), set(graph.nodes)

    def split(self, group: set[Node], old: Node, new: Node) -> tuple[int, set[Node], set[Node]]:
        """The size of the cut between two members, and the parts of `group` around each.

        In a digraph, the cut from `new` to `old` counts if it is the smaller.
        """
        u, v = self.index[old], self.index[new]
        back = self.cuts.size(v, u) if self.directed else inf
        size = self.cuts.size(u, v, back + 1)
        if size <= back:
            return size, *self._parts(group, new)
        size = self.cuts.size(v, u)
        around_new, around_old = self._parts(group, old)
        return size, around_old, around_new

    def _parts(self, group: set[Node], sink: Node) -> tuple[set[Node], set[Node]]:
        side = self.cuts.sink_side(sink)
        part = group & side
        # An intersection goes through the smaller set, or through the second if they are as large.
        if len(part) > 1 and len(side) <= len(group):
            part = group & self.cuts.ordered_sink_side(sink)
        if len(group) + len(side) >= len(self.every):
            return group & (self.every - side), part
        self.rest -= side  # Its order does not show, so it need not be made anew.
        others = group & self.rest
        self.rest |= side
        return others, part


def _by_cut_tree(graph: Adjacency, k: float) -> list[set[Node]]:
    if len(graph.nodes) < 2:  # networkx's tree has no edge then, and so no node.
        return []
    splitter = _Splitter(graph)
    joined = [graph.nodes[0]]
    parents: list[int] = []  # The edges of the tree whose cuts have k edges or more.
    children: list[int] = []
    pending = [(0, set(graph.nodes))]
    while pending:
        parent, group = pending.pop()
        if len(group) > 1:
            old, child = joined[parent], len(joined)
            joined.append(next(iter(group - {old})))
            size, around_old, around_new = splitter.split(group, old, joined[child])
            pending += (child, around_new), (parent, around_old)
            if size >= k:
                parents.append(parent)
                children.append(child)
    tails, heads = np.array(parents, np.int32), np.array(children, np.int32)
    return components_without(joined, tails, heads, [joined[v] for v in children], [], [])


@implements(declines=(Limit(TWO_ORDERS.reason),), trusts_symmetry=True)
def k_edge_components(G: nx.Graph, k: float) -> Iterator[set[Node]]:
    if k < 1:
        raise ValueError(f"k must be at least 1, not {k}.")
    if k == 1:
        return strongly_connected_components(G) if G.is_directed() else connected_sets(G)
    if has_two_orders(G):
        raise Declined(TWO_ORDERS.reason)
    if k == 2 and not G.is_directed():
        return bridge_components(G)
    return (members for members in _by_cut_tree(adjacency(G), k))
