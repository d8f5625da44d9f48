"""Eigenvector centrality."""

from collections.abc import Hashable, Mapping
from typing import Any

import networkx as nx

from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.core.graph.weights import PATH_LENGTH
from nx_spatial.core.registry import implements
from nx_spatial.core.types import Node
from nx_spatial.engines.linear.power_iteration import Support, converged, has_numpy, iteration


@implements(declines=PATH_LENGTH.declines())
def eigenvector_centrality(
    G: nx.Graph,
    max_iter: int = 100,
    tol: float = 1e-06,
    nstart: Mapping[Node, float] | None = None,
    weight: Hashable = None,
) -> dict[Node, Any]:
    graph = adjacency(G, weight or None)
    n = graph.csr.n
    if n == 0:
        raise nx.NetworkXPointlessConcept("cannot compute centrality for the null graph")
    first = None
    if nstart is not None:
        has_numpy(nstart.values())
        if not any(nstart.values()):
            raise nx.NetworkXError("initial vector cannot have all zero values")
        total = sum(nstart.values())
        first = [value / total for value in nstart.values()]
    converged(max_iter > 0, max_iter)
    support = Support(graph, nstart)
    x = support.vector(first or 1 / n)
    steps = converged(iteration(graph, max_iter, n * tol).eigenvector(x), max_iter)
    return support.result(x, steps, first, None)
