"""Graphs from nodes and edges that are Python's objects, and the edges of a graph as lists.

Nothing here imports NumPy. For edges that are already arrays of indices, see `building`.
"""

from collections.abc import Hashable, Iterator, Mapping
from typing import Any

import networkx as nx

from _nx_spatial.base.errors import Declined
from _nx_spatial.bridge.draft import Draft, EdgeColumns
from nx_spatial.core.graph.copying import filtered_rows
from nx_spatial.core.graph.internals import (
    can_be_filled,
    graph_behind,
    has_standard_readers,
    is_plainly_made,
    is_view,
    node_dict,
    predecessor_dict,
    shows_each_end_apart,
    successor_dict,
    writable_dicts,
)
from nx_spatial.core.registry import Limit

CUSTOM_STORAGE = Limit("a result whose class has its own constructor or storage")
REUSED_INPUT = Limit("the input graph as `create_using`")
TWO_SIDED_VIEW = Limit(
    "an undirected view that filters edges or merges directions", "G", shows_each_end_apart
)


def blank_graph(create_using: Any, default: type[nx.Graph] = nx.Graph) -> nx.Graph:
    """A new graph of the class `create_using`; or that graph itself, cleared."""
    if create_using is None:
        return default()
    if isinstance(create_using, type):
        return create_using()
    if not hasattr(create_using, "adj"):
        raise TypeError(f"create_using must be a graph or a graph class, not {create_using!r}")
    create_using.clear()
    return create_using


def fillable_graph(create_using: Any, default: type[nx.Graph] = nx.Graph) -> nx.Graph:
    """The `blank_graph`, if its dicts can be filled directly. Otherwise the call is declined."""
    given = default if create_using is None else create_using
    if isinstance(given, type):
        fits = is_plainly_made(given)
    elif isinstance(given, nx.Graph):
        fits = has_standard_readers(given.__class__) and writable_dicts(given) is not None
    else:
        fits = not hasattr(given, "adj")  # It is no graph at all, which `blank_graph` reports.
    if fits and can_be_filled(G := blank_graph(given)):
        return G
    raise Declined(CUSTOM_STORAGE.reason)


def draft_of(G: nx.Graph, *, kept: bool = False, rekey: bool = False) -> Draft:
    """A context that takes nodes and edges, and writes them to a `fillable_graph` as it ends.

    With `kept` the user holds G, so after an error it has all that was added before. With `rekey`
    a parallel edge whose key is taken gets another, where it would update the earlier edge.
    """
    dicts = node_dict(G), successor_dict(G), predecessor_dict(G)
    return Draft(*dicts, G.is_multigraph(), kept, rekey)


def edge_columns(G: nx.Graph, rows: Mapping[Hashable, Any] | None = None) -> EdgeColumns:
    """The edges in the order of ``G.edges``; or those in some `rows` of its adjacency."""
    adj = (filtered_rows(G) or successor_dict(G)) if rows is None else rows
    return EdgeColumns(adj, G.is_directed(), G.is_multigraph())


def edge_labels(edges: EdgeColumns) -> Iterator[tuple[Any, ...]]:
    """Each edge as networkx names it: ``(u, v)``, or ``(u, v, key)`` in a multigraph."""
    return zip(edges.tails, edges.heads, *(() if edges.keys is None else [edges.keys]), strict=True)


def decline_reused_input(G: nx.Graph, create_using: Any) -> None:
    """Decline if clearing `create_using` would empty G, the input."""
    while G is not create_using and is_view(G):
        G = graph_behind(G)
    if G is create_using:
        raise Declined(REUSED_INPUT.reason)
