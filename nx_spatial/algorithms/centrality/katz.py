"""Katz centrality."""

import math
from collections.abc import Hashable, Mapping
from typing import Any

import networkx as nx
import numpy as np

from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.core.graph.weights import PATH_LENGTH
from nx_spatial.core.registry import Declined, Limit, implements
from nx_spatial.core.types import Node
from nx_spatial.engines.linear.power_iteration import Support, converged, has_numpy, iteration

_INTEGERS = "an integer alpha with a beta for each node"


@implements(declines=(*PATH_LENGTH.declines(), Limit(_INTEGERS)))
def katz_centrality(
    G: nx.Graph,
    alpha: float = 0.1,
    beta: Any = 1.0,
    max_iter: int = 1000,
    tol: float = 1e-06,
    nstart: Mapping[Node, float] | None = None,
    normalized: bool = True,
    weight: Hashable = None,
) -> dict[Node, Any]:
    graph = adjacency(G, weight)
    if not graph.nodes:
        return {}
    try:
        beta, by_node = float(beta), False
    except (TypeError, ValueError, AttributeError) as error:
        by_node = True
        if set(beta) != set(graph.nodes):
            raise nx.NetworkXError("beta dictionary must have a value for every node") from error
        if not isinstance(alpha, float):
            raise Declined(_INTEGERS) from None
    converged(max_iter > 0, max_iter)

    support = Support(graph, nstart)
    first = None if nstart is None else list(nstart.values())
    added = [beta[node] for node in support.nodes] if by_node else [beta]
    has_numpy([*added, *(first or ())])
    if has_numpy([alpha]):
        added = list(np.array(added, float))
    x = support.vector(first or 0)
    steps = iteration(graph, max_iter, len(x) * tol).katz(x, alpha, support.vector(added))
    converged(steps, max_iter)
    if normalized and (norm := math.hypot(*x.tolist())):
        x *= 1 / norm
    return support.result(x, steps, first, added)
