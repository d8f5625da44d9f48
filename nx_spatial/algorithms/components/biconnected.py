"""Biconnected components and the nodes that join them."""

from collections.abc import Iterator

import networkx as nx

from _nx_spatial.structure.components import Biconnected
from nx_spatial.core.graph.adjacency import decline_one_sided_filter
from nx_spatial.core.registry import implements
from nx_spatial.core.types import Node
from nx_spatial.engines.searches.components import traversal_of


def _blocks(G: nx.Graph, with_edges: bool = False) -> Biconnected:
    decline_one_sided_filter(G)
    return Biconnected(traversal_of(G), with_edges)


@implements(trusts_symmetry=True)
def biconnected_components(G: nx.Graph) -> Iterator[set[Node]]:
    blocks = _blocks(G)
    while blocks.advance():
        yield blocks.members()


@implements(trusts_symmetry=True)
def biconnected_component_edges(G: nx.Graph) -> Iterator[list[tuple[Node, Node]]]:
    blocks = _blocks(G, with_edges=True)
    while blocks.advance():
        yield blocks.edges()


@implements(trusts_symmetry=True)
def is_biconnected(G: nx.Graph) -> bool:
    blocks = _blocks(G)
    return 0 < blocks.advance() == blocks.traversal.n


@implements(trusts_symmetry=True)
def articulation_points(G: nx.Graph) -> Iterator[Node]:
    blocks = _blocks(G)
    while found := blocks.next_cut_vertex():
        yield found[0]
