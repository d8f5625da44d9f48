"""Hubs and authorities."""

from collections.abc import Mapping

import networkx as nx
import numpy as np

from nx_spatial.compat.versions import HITS_HAS_POWER_ITERATION
from nx_spatial.core.registry import Limit, implements
from nx_spatial.core.types import Floats, Node
from nx_spatial.engines.linear.power_iteration import as_float_matrix, converged, iteration

_Start = Mapping[Node, float] | None


def _by_iteration(G: nx.Graph, max_iter: int, tol: float, nstart: _Start) -> tuple[Floats, Floats]:
    graph = as_float_matrix(G, "weight")
    hubs = np.ones(graph.csr.n)
    if nstart is not None:
        if missing := set(graph.nodes) - nstart.keys():
            raise nx.NetworkXError(f"nstart must have a value for every node; missing: {missing}")
        hubs = np.array([nstart[node] for node in graph.nodes], float)
        if hubs.sum() == 0:
            raise nx.NetworkXError("nstart values must not sum to zero")
    hubs /= hubs.sum()
    authorities = np.empty_like(hubs)
    converged(iteration(graph, max_iter, tol).hits(hubs, authorities), max_iter)
    return hubs, authorities


def _by_svd(G: nx.Graph, max_iter: int, tol: float, nstart: _Start) -> tuple[Floats, Floats]:
    from scipy.sparse.linalg import ArpackNoConvergence, svds

    from nx_spatial.algorithms.convert_matrix import to_scipy_sparse_array

    matrix = to_scipy_sparse_array(G, dtype=float)
    start = None if nstart is None else np.array(list(nstart.values()))
    if max_iter <= 0:
        raise nx.PowerIterationFailedConvergence(max_iter)
    try:
        authorities = svds(matrix, k=1, v0=start, maxiter=max_iter, tol=tol)[2][0]
    except ArpackNoConvergence as error:
        raise nx.PowerIterationFailedConvergence(max_iter) from error
    return matrix @ authorities, authorities


@implements(declines=(Limit("unusual weights"),), note="With an SVD, only the matrix is compiled.")
def hits(
    G: nx.Graph,
    max_iter: int = 100,
    tol: float = 1e-08,
    nstart: _Start = None,
    normalized: bool = True,
    *,
    method: str = "power_iteration",
) -> tuple[dict[Node, float], dict[Node, float]]:
    if method not in ("power_iteration", "svd"):
        raise ValueError(f"method not supported: {method}")
    if len(G) == 0:
        return {}, {}
    iterate = method == "power_iteration" and HITS_HAS_POWER_ITERATION
    hubs, authorities = (_by_iteration if iterate else _by_svd)(G, max_iter, tol, nstart)
    with np.errstate(all="ignore"):
        if normalized:
            hubs, authorities = hubs / hubs.sum(), authorities / authorities.sum()
        elif iterate:
            authorities = authorities / authorities.max()
    return dict(zip(G, hubs.tolist(), strict=True)), dict(zip(G, authorities.tolist(), strict=True))
