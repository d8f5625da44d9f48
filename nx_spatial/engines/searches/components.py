"""What the searches for components share: they read the graph's dicts, as far as needed."""

from collections.abc import Iterable, Iterator
from itertools import chain, filterfalse

import networkx as nx

from _nx_spatial.structure.components import Connected, Search, Strong
from _nx_spatial.structure.traversal import Traversal
from nx_spatial.core.types import Node
from nx_spatial.engines.searches.setup import arcs_of


def walk(
    G: nx.Graph, roots: Iterable[Node] | None = None, *, both_ways: bool = False, n: int = 0
) -> Traversal:
    """A traversal of G from `roots`, by default from every node. `n` is G's size, if known."""
    return Traversal.of_dicts(G if roots is None else roots, n or len(G), arcs_of(G), both_ways)


def connected_sets(G: nx.Graph, *, both_ways: bool = False) -> Iterator[set[Node]]:
    """The nodes of each component, by breadth-first search."""
    roots = iter(G)
    search = Connected(walk(G, roots, both_ways=both_ways))
    while search.advance() and not search.strayed:
        yield search.members()
        search.walk.allow_for_edits()
    if not search.strayed:
        return

    # The caller has linked an earlier component to this one, and networkx goes through it again.
    n, (given, first) = search.walk.n, search.earlier()
    for root in filterfalse(given.__contains__, chain([first], roots)):
        search = Connected(walk(G, [root], both_ways=both_ways, n=n), n - len(given))
        search.advance()
        given.update(members := search.members())
        yield members


def is_whole(search: Search) -> bool:
    """Whether the first component is the whole graph."""
    if search.walk.n == 0:
        raise nx.NetworkXPointlessConcept("Connectivity is undefined for the null graph.")
    return search.advance() == search.walk.n


def is_connected(G: nx.Graph) -> bool:
    """Whether an undirected graph is connected. The null graph raises, as in networkx."""
    return is_whole(Connected(walk(G)))


def is_strongly_connected(G: nx.DiGraph) -> bool:
    """Whether every node reaches every other. The null graph raises, as in networkx."""
    return is_whole(Strong(walk(G), True))


def count_components(G: nx.Graph, *, both_ways: bool = False) -> int:
    """The number of connected components, or with `both_ways` of weakly connected ones."""
    return Connected(walk(G, both_ways=both_ways)).count()


def component_of(G: nx.Graph, node: Node) -> set[Node]:
    """The connected component of a node of G."""
    search = Connected(walk(G, [node]))
    search.advance()
    return search.members()
