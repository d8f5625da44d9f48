"""PageRank."""

from collections.abc import Hashable, Mapping

import networkx as nx
import numpy as np

from nx_spatial.core.graph.weights import MATRIX_ENTRY
from nx_spatial.core.registry import implements
from nx_spatial.core.types import Floats, Node
from nx_spatial.engines.linear.power_iteration import as_float_matrix, converged, iteration


def _distribution(nodes: list[Node], given: Mapping[Node, float], strict: bool = False) -> Floats:
    values = np.array([given.get(node, 0) for node in nodes], float)
    total = values.sum()
    if strict and total == 0:
        raise ZeroDivisionError("the personalization sums to zero over the graph's nodes")
    with np.errstate(all="ignore"):
        return values / total


@implements(declines=MATRIX_ENTRY.declines())
def pagerank(
    G: nx.Graph,
    alpha: float = 0.85,
    personalization: Mapping[Node, float] | None = None,
    max_iter: int = 100,
    tol: float = 1e-06,
    nstart: Mapping[Node, float] | None = None,
    weight: Hashable = "weight",
    dangling: Mapping[Node, float] | None = None,
) -> dict[Node, float]:
    graph = as_float_matrix(G, weight)
    nodes = graph.nodes
    if not nodes:
        return {}
    even = np.full(len(nodes), 1 / len(nodes))
    x = even.copy() if nstart is None else _distribution(nodes, nstart)
    restart = even if personalization is None else _distribution(nodes, personalization, True)
    onward = restart if dangling is None else _distribution(nodes, dangling)
    steps = iteration(graph, max_iter, len(nodes) * tol).pagerank(x, alpha, restart, onward)
    converged(steps, max_iter)
    return graph.by_node(x)
