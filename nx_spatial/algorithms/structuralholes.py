"""Burt's measures of structural holes.

networkx has two definitions, which differ on loops, parallel edges and zero weights: one in
matrices for all nodes, and one in sums for the nodes that are listed.
"""

from collections.abc import Hashable, Iterable
from typing import Any

import networkx as nx

from nx_spatial.core.graph.weights import BOOLEAN_WEIGHT, MATRIX_ENTRY
from nx_spatial.core.registry import MERGED_DIRECTIONS, implements
from nx_spatial.core.types import Node
from nx_spatial.engines.triangles.brokerage import SIGNED_TIES, TieMatrix
from nx_spatial.engines.triangles.local_brokerage import LocalTies

_LIMITS = (*MATRIX_ENTRY.declines(), BOOLEAN_WEIGHT, SIGNED_TIES, MERGED_DIRECTIONS)


@implements(declines=_LIMITS, trusts_symmetry=True)
def constraint(
    G: nx.Graph, nodes: Iterable[Node] | None = None, weight: Hashable = None
) -> dict[Node, Any]:
    if nodes is None:
        return TieMatrix(G, weight).constraints()
    return LocalTies(G, weight).constraints(nodes)


@implements(declines=_LIMITS, trusts_symmetry=True)
def effective_size(
    G: nx.Graph, nodes: Iterable[Node] | None = None, weight: Hashable = None
) -> dict[Node, Any]:
    if nodes is None:
        return TieMatrix(G, weight).effective_sizes()
    return LocalTies(G, weight).effective_sizes(nodes)


@implements(declines=(MERGED_DIRECTIONS,), trusts_symmetry=True)
def local_constraint(G: nx.Graph, u: Node, v: Node, weight: Hashable = None) -> Any:
    if u not in G:
        hash(u)
        raise nx.NetworkXError(f"The node {u} is not in the graph.")
    return LocalTies(G, weight).local_constraint(u, v)
