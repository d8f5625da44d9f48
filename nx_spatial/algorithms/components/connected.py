"""Connected components."""

from collections.abc import Iterator

import networkx as nx

from nx_spatial.core.graph.internals import successor_dict
from nx_spatial.core.registry import implements
from nx_spatial.core.types import Node
from nx_spatial.engines.searches import components


@implements(trusts_symmetry=True)
def connected_components(G: nx.Graph) -> Iterator[set[Node]]:
    return components.connected_sets(G)


@implements(trusts_symmetry=True)
def number_connected_components(G: nx.Graph) -> int:
    return components.count_components(G)


@implements(trusts_symmetry=True)
def is_connected(G: nx.Graph) -> bool:
    return components.is_connected(G)


@implements(trusts_symmetry=True)
def node_connected_component(G: nx.Graph, n: Node) -> set[Node]:
    if n not in successor_dict(G):
        raise KeyError(n)
    return components.component_of(G, n)
