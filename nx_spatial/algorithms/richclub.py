"""The rich-club coefficient (Zhou and Mondragon, 2004; Colizza and others, 2006)."""

from typing import Any

import networkx as nx
import numpy as np

from nx_spatial.algorithms.swap import double_edge_swap
from nx_spatial.compat import versions
from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.core.registry import implements


def _coefficients(G: nx.Graph) -> dict[int, float]:
    """For each d, the density among the nodes of degree above d, while there are two of them."""
    csr = adjacency(G).csr
    degrees = np.diff(csr.start)
    if (csr.sources() == csr.target).any():
        raise Exception("rich_club_coefficient is not implemented for graphs with self loops.")
    lesser = np.minimum(degrees.repeat(degrees), degrees[csr.target])
    nodes_above = csr.n - np.bincount(degrees).cumsum()
    arcs_above = len(lesser) - np.bincount(lesser, minlength=len(nodes_above)).cumsum()
    clubs = zip(nodes_above[nodes_above > 1].tolist(), arcs_above.tolist(), strict=False)
    return {degree: arcs / (n * (n - 1)) for degree, (n, arcs) in enumerate(clubs)}


def _coefficients_after_swaps(G: nx.Graph, Q: float, seed: Any) -> dict[int, float]:
    swaps = Q * G.number_of_edges()
    return _coefficients(double_edge_swap(G.copy(), swaps, swaps * 10, seed))


@implements()
def rich_club_coefficient(
    G: nx.Graph, normalized: bool = True, Q: float = 100, seed: Any = None, *, n_samples: int = 1
) -> dict[int, float]:
    if normalized or versions.RICH_CLUB_AVERAGES_SAMPLES:
        seed = nx.utils.create_py_random_state(seed)
    observed = _coefficients(G)
    if not normalized:
        return observed
    if n_samples < 1:
        raise ValueError("n_samples must be >= 1 if 'normalized' = True")
    expected = dict.fromkeys(observed, 0.0)
    for _ in range(n_samples):
        for degree, value in _coefficients_after_swaps(G, Q, seed).items():
            expected[degree] += value / n_samples
    for degree, value in expected.items() if versions.RICH_CLUB_AVERAGES_SAMPLES else ():
        if value == 0:
            raise nx.NetworkXError(
                f"Rich-club coefficient normalization failed at degree {degree}: no random graph "
                "has an edge in that club. Try increasing n_samples."
            )
    return {degree: value / expected[degree] for degree, value in observed.items()}
