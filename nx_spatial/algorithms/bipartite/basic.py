"""Two-colorings."""

from typing import Any

import networkx as nx

from _nx_spatial.structure.two_coloring import has_odd_cycle, two_coloring
from nx_spatial.core.graph.internals import predecessor_dict, successor_dict
from nx_spatial.core.graph.views import sides_of
from nx_spatial.core.registry import implements
from nx_spatial.core.types import Node
from nx_spatial.engines.searches.setup import arcs_of, is_small


def _sides(G: nx.Graph) -> tuple[Any, Any]:
    """The successors, and the predecessors or None."""
    # The length of a row in a multigraph's view may count hidden neighbors, and it picks the roots.
    if G.is_multigraph():
        forward, backward = successor_dict(G), predecessor_dict(G)
    else:
        forward, backward = sides_of(G, with_edges=False)
    return forward, backward if G.is_directed() else None


@implements()
def color(G: nx.Graph) -> dict[Node, int]:
    forward, backward = _sides(G)
    colors = two_coloring(G, forward, backward)
    if colors is None:
        raise nx.NetworkXError("Graph is not bipartite.")
    if type(forward) is not dict:
        colors.update((node, 0) for node, degree in G.degree if degree == 0)
    elif len(colors) < len(forward):
        colors.update((node, 0) for node in forward if node not in colors)
    return colors


@implements()
def is_bipartite(G: nx.Graph) -> bool:
    if type(successor_dict(G)) is dict and not is_small(G):
        return not has_odd_cycle(arcs_of(G), G, len(G))
    return two_coloring(G, *_sides(G)) is not None
