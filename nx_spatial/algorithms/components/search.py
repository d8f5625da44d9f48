"""What the searches for components share: they read the graph's dicts, as far as needed."""

from collections.abc import Iterable, Iterator

import networkx as nx

from _nx_spatial.arcs import Arcs
from _nx_spatial.components import Search
from _nx_spatial.walk import Walk
from nx_spatial.core.types import Node
from nx_spatial.core.views import sides_of


def walk(G: nx.Graph, roots: Iterable[Node] | None = None, *, both_ways: bool = False) -> Walk:
    """A traversal of G from `roots`, by default from every node in turn."""
    arcs = Arcs.from_dicts(sides_of(G, with_edges=False), G.is_directed(), None)
    return Walk.of_dicts(G if roots is None else roots, len(G), arcs, both_ways)


def node_sets(search: Search) -> Iterator[set[Node]]:
    """The components that a search finds."""
    while search.advance():
        yield search.members()


def is_whole(search: Search) -> bool:
    """Whether the first component is the whole graph."""
    if search.walk.n == 0:
        raise nx.NetworkXPointlessConcept("Connectivity is undefined for the null graph.")
    return search.advance() == search.walk.n
