"""The mean degree of each node's neighbors."""

from collections.abc import Hashable, Iterable
from operator import add
from typing import Any

import networkx as nx

from _nx_spatial.bridge.degrees import neighbor_sums
from _nx_spatial.bridge.node_index import NodeIndex
from nx_spatial.compat.degrees import check_sides, degrees_on, rows_on
from nx_spatial.core.registry import implements
from nx_spatial.core.types import Node


@implements()
def average_neighbor_degree(
    G: nx.Graph,
    source: str = "out",
    target: str = "out",
    nodes: Iterable[Node] | None = None,
    weight: Hashable = None,
) -> dict[Node, Any]:
    check_sides(G, source, target, "out")
    if nodes in G:
        raise TypeError("nodes must be a container of nodes, not a node")
    everyone = list(G.nbunch_iter())
    chosen = everyone if nodes is None else list(G.nbunch_iter(nodes))
    node_index, degrees = NodeIndex(everyone), degrees_on(target, G, everyone)
    sums = [
        neighbor_sums(rows_on(side, G, chosen), node_index, degrees, weight)
        for side in source.split("+")
    ]
    totals = sums[0] if len(sums) == 1 else map(add, *sums)
    same = nodes is None and weight is None and source == target
    divisors = degrees if same else degrees_on(source, G, chosen, weight)
    return {
        node: 0.0 if divisor == 0 else total / divisor
        for node, total, divisor in zip(chosen, totals, divisors, strict=True)
    }
