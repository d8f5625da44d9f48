"""Bisection."""

from collections.abc import Hashable
from itertools import compress
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.bridge.batch_weights import Weights
from _nx_spatial.bridge.edges import count_parallel, items_at
from _nx_spatial.groups.bisection import improve_bisection
from nx_spatial.core.graph.adjacency import Adjacency, adjacency
from nx_spatial.core.graph.views import nodes_of
from nx_spatial.core.graph.weights import MATRIX_ENTRY
from nx_spatial.core.registry import Declined, implements
from nx_spatial.core.runtime.randomness import stream_of
from nx_spatial.core.types import Node
from nx_spatial.engines.communities.partitions import holds_each_node_once


@implements(declines=MATRIX_ENTRY.declines())
def kernighan_lin_bisection(
    G: nx.Graph,
    partition: Any = None,
    max_iter: int = 10,
    weight: Hashable = "weight",
    seed: Any = None,
) -> tuple[set[Node], set[Node]]:
    graph, nodes = adjacency(G, row_order=True), nodes_of(G)
    weights = _edge_weights(graph, weight)
    sides = np.zeros(len(nodes), bool)
    if partition is None:
        order = np.arange(len(nodes), dtype=np.int32)
        stream_of(seed).shuffle(order)
        nodes = [nodes[v] for v in order.tolist()]
        indices = graph.numbers(nodes)
        sides.put(indices[: len(nodes) // 2], True)
    else:
        try:
            one, other = partition
        except (TypeError, ValueError) as error:
            raise nx.NetworkXError("The partition must be two sets of nodes.") from error
        if not holds_each_node_once(G, [one, other]):
            raise nx.NetworkXError("partition invalid: it must hold each node of G once.")
        indices = graph.numbers(nodes)
        sides.put(graph.numbers(one), True)
    passes = len(range(min(max_iter, 2**62)))
    if passes and np.count_nonzero(sides) in (0, len(nodes)):
        raise ValueError("Each side of a bisection needs a node.")
    improve_bisection(graph.csr.with_weight(weights.values), weights.kinds, sides, passes)
    second = sides.take(indices)
    return set(compress(nodes, (~second).tolist())), set(compress(nodes, second.tolist()))


def _edge_weights(graph: Adjacency, name: Hashable) -> Weights:
    """The weight of each arc. Parallel edges are added as ``sum`` does, to the last bit."""
    rows, csr, multigraph = graph.topology.rows, graph.csr, graph.topology.multigraph
    weights = Weights(MATRIX_ENTRY.reader(name, multigraph), rows, csr)
    # The costs of a pass add up to at most three times all the weights.
    bound = 4 * max(weights.largest, -weights.smallest) * csr.arcs
    if csr.arcs and not bound < (1e300 if weights.kind & 1 and not weights.mixed else 2**53):
        raise Declined("the weights are too large to be added exactly")
    if multigraph and weights.kind & 1:
        bundles = items_at(rows, csr, np.arange(csr.arcs, dtype=np.int32), False)
        for arc in np.flatnonzero(count_parallel(bundles) > 2).tolist():
            weights.values[arc] = sum(data.get(name, 1) for data in bundles[arc].values())
    return weights
