"""Greedy maximisation of modularity, after Clauset, Newman and Moore."""

from collections.abc import Hashable
from operator import lt
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.agglomeration import Agglomeration
from nx_spatial.algorithms.community.reading import LIMITS, quotient, read_network
from nx_spatial.core.registry import Declined, Limit, implements
from nx_spatial.core.types import Indices

_UNORDERED = "nodes that cannot be put in order"


@implements(declines=(*LIMITS, Limit(_UNORDERED)))
def greedy_modularity_communities(
    G: nx.Graph,
    weight: Hashable = None,
    resolution: float = 1,
    cutoff: int = 1,
    best_n: int | None = None,
) -> list[Any]:
    numbering, network = read_network(G, weight)
    nodes = numbering.nodes
    if not network.arcs:
        return [{node} for node in nodes]
    most = len(nodes) if best_n is None else best_n
    if cutoff < 1 or most < cutoff or most > len(nodes):
        raise ValueError(
            f"expected 1 <= cutoff <= best_n <= {len(nodes)}, not {cutoff=} and {best_n=}"
        )
    if best_n == 1:
        return [set(G)]

    scale = quotient(1, network.size())
    ordered = _in_order(nodes)
    ranks: Indices = numbering.numbers(ordered).argsort().astype(np.int32)
    members: list[Any] = [frozenset([node]) for node in ordered]
    disconnected = Agglomeration(network, ranks, scale, resolution).run(members, cutoff, most)
    communities = sorted(
        filter(None, map(members.__getitem__, ranks.tolist())), key=len, reverse=True
    )
    joined = 0
    while disconnected and len(communities) - joined > most:
        communities[joined + 1] = communities[joined] ^ communities[joined + 1]
        communities[joined] = None
        joined += 1
    return communities[joined:]


def _in_order(nodes: list[Any]) -> list[Any]:
    """The nodes sorted, for networkx settles equal gains by comparing them."""
    try:
        ordered = sorted(nodes)
        if all(map(lt, ordered, ordered[1:])):
            return ordered
    except TypeError:
        pass
    raise Declined(_UNORDERED)
