"""Checks on the arguments of generators and edge swaps."""

from typing import Any

import networkx as nx

from nx_spatial.core.arguments import real_number


def deterrence_exponent(beta: Any) -> float:
    """`beta` as a float, if its product with the logarithm of any distance is one too."""
    return real_number("beta", beta, most=1e300)


def require_swappable(nodes: int, edges: int, than: str = "than") -> None:
    """Raise NetworkXError for a graph that is too small for any swap."""
    if nodes < 4:
        raise nx.NetworkXError("Graph has fewer than four nodes.")
    if edges < 2:
        raise nx.NetworkXError(f"Graph has fewer {than} 2 edges")
