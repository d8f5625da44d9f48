"""Connected components, by searches that read the graph's dicts only as far as needed."""

from collections.abc import Iterable, Iterator
from itertools import chain, filterfalse

import networkx as nx

from _nx_spatial.paths.small_bfs import reached
from _nx_spatial.structure.components import ComponentSearch, Connected, StronglyConnected
from _nx_spatial.structure.traversal import Traversal
from nx_spatial.core.graph.internals import predecessor_dict, successor_dict
from nx_spatial.core.types import Node
from nx_spatial.engines.searches.setup import arcs_of, is_small


def traversal_of(
    G: nx.Graph, roots: Iterable[Node] | None = None, *, both_ways: bool = False, n: int = 0
) -> Traversal:
    """A traversal of G from `roots`, by default from every node. `n` is G's size, if known."""
    return Traversal.of_dicts(G if roots is None else roots, n or len(G), arcs_of(G), both_ways)


def connected_sets(G: nx.Graph, *, both_ways: bool = False) -> Iterator[set[Node]]:
    """The nodes of each component, by breadth-first search."""
    roots = iter(G)
    if is_small(G):
        n = len(G)
        given: set[Node] = set()
        forward, backward = successor_dict(G), predecessor_dict(G) if both_ways else None
        for root in roots:
            if root not in given:
                given |= (members := reached(forward, backward, root, n - len(given)))
                yield members
        return

    search = Connected(traversal_of(G, roots, both_ways=both_ways))
    while search.advance() and not search.reached_earlier:
        yield search.members()
    if not search.reached_earlier:
        return

    # The caller has linked an earlier component to this one, and networkx goes through it again.
    n, (given, first) = search.traversal.n, search.earlier()
    for root in filterfalse(given.__contains__, chain([first], roots)):
        search = Connected(traversal_of(G, [root], both_ways=both_ways, n=n), n - len(given))
        search.advance()
        given.update(members := search.members())
        yield members


def _spans_graph(search: ComponentSearch) -> bool:
    """Whether the first component is the whole graph."""
    if search.traversal.n == 0:
        raise nx.NetworkXPointlessConcept("Connectivity is undefined for the null graph.")
    return search.advance() == search.traversal.n


def is_connected(G: nx.Graph, *, both_ways: bool = False) -> bool:
    """Whether G is connected, or with `both_ways` weakly connected. The null graph raises."""
    if is_small(G) and (n := len(G)):
        backward = predecessor_dict(G) if both_ways else None
        return len(reached(successor_dict(G), backward, next(iter(G)), n)) == n
    return _spans_graph(Connected(traversal_of(G, both_ways=both_ways)))


def is_strongly_connected(G: nx.DiGraph) -> bool:
    """Whether every node reaches every other. The null graph raises, as in networkx."""
    return _spans_graph(StronglyConnected(traversal_of(G), True))


def count_components(G: nx.Graph, *, both_ways: bool = False) -> int:
    """The number of connected components, or with `both_ways` of weakly connected ones."""
    if is_small(G):
        return len(list(connected_sets(G, both_ways=both_ways)))
    return Connected(traversal_of(G, both_ways=both_ways)).count()


def component_of(G: nx.Graph, node: Node) -> set[Node]:
    """The connected component of a node of G."""
    if is_small(G):
        return reached(successor_dict(G), None, node, len(G))
    search = Connected(traversal_of(G, [node]))
    search.advance()
    return search.members()
