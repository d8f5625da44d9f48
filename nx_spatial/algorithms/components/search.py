"""What the searches for components share: they read the graph's dicts, as far as needed."""

from collections.abc import Iterable, Iterator

import networkx as nx

from _nx_spatial.components import Search
from _nx_spatial.walk import Walk
from nx_spatial.algorithms.shown import sides_of
from nx_spatial.core.internals import induced_from, predecessor_dict, successor_dict
from nx_spatial.core.types import Node


def walk(G: nx.Graph, roots: Iterable[Node] | None = None, *, both_ways: bool = False) -> Walk:
    """A traversal of G from `roots`, by default from every node in turn."""
    # A multigraph's view may show a row in another order than the graph behind it has.
    induced = None if G.is_multigraph() else induced_from(successor_dict(G), predecessor_dict(G))
    shown, (forward, backward) = induced or (None, sides_of(G))
    starts = G if roots is None else roots
    return Walk.of_dicts(starts, len(G), forward, backward if both_ways else None, shown)


def node_sets(search: Search) -> Iterator[set[Node]]:
    """The components that a search finds."""
    while search.advance():
        yield search.members()


def is_whole(search: Search) -> bool:
    """Whether the first component is the whole graph."""
    if search.walk.n == 0:
        raise nx.NetworkXPointlessConcept("Connectivity is undefined for the null graph.")
    return search.advance() == search.walk.n
