"""Connected components."""

from collections.abc import Iterator

import networkx as nx

from _nx_spatial.structure.components import Connected
from nx_spatial.core.graph.internals import successor_dict
from nx_spatial.core.registry import implements
from nx_spatial.core.types import Node
from nx_spatial.engines.searches.components import connected_sets, is_whole, walk


@implements(trusts_symmetry=True)
def connected_components(G: nx.Graph) -> Iterator[set[Node]]:
    return connected_sets(G)


@implements(trusts_symmetry=True)
def number_connected_components(G: nx.Graph) -> int:
    return Connected(walk(G)).count()


@implements(trusts_symmetry=True)
def is_connected(G: nx.Graph) -> bool:
    return is_whole(Connected(walk(G)))


@implements(trusts_symmetry=True)
def node_connected_component(G: nx.Graph, n: Node) -> set[Node]:
    if n not in successor_dict(G):
        raise KeyError(n)
    search = Connected(walk(G, [n]))
    search.advance()
    return search.members()
