"""The methods and constructors that copy a graph, or a view of one, into a new one."""

from typing import Any

import networkx as nx

from _nx_spatial.bridge.copying import copy_induced
from nx_spatial.core.graph.copying import copy_as
from nx_spatial.core.graph.internals import (
    can_be_filled,
    has_standard_readers,
    node_dict,
    successor_dict,
    writable_dicts,
)
from nx_spatial.core.registry import Declined, Limit, replaces

_UNUSUAL = "a class that builds graphs its own way, or an unusual view"
_LIMITS = (Limit(_UNUSUAL),)


def _made(graph: nx.Graph | None) -> nx.Graph:
    if graph is None:
        raise Declined(_UNUSUAL)
    return graph


@replaces("networkx.Graph.copy", "networkx.MultiGraph.copy", declines=_LIMITS)
def copy(G: nx.Graph, as_view: bool = False) -> nx.Graph:
    if as_view is True:
        return nx.graphviews.generic_graph_view(G)
    return _made(copy_as(G.__class__, G))


def _converted(G: nx.Graph, cls: Any, as_view: bool, reciprocal: bool = False) -> nx.Graph:
    if as_view is True:
        return nx.graphviews.generic_graph_view(G, cls)
    return _made(copy_as(cls, G, deep=True, reciprocal=reciprocal))


@replaces("networkx.Graph.to_directed", "networkx.MultiGraph.to_directed", declines=_LIMITS)
def to_directed(G: nx.Graph, as_view: bool = False) -> nx.Graph:
    return _converted(G, G.to_directed_class(), as_view)


@replaces("networkx.Graph.to_undirected", "networkx.MultiGraph.to_undirected", declines=_LIMITS)
def to_undirected(G: nx.Graph, as_view: bool = False) -> nx.Graph:
    return _converted(G, G.to_undirected_class(), as_view)


@replaces("networkx.DiGraph.to_undirected", "networkx.MultiDiGraph.to_undirected", declines=_LIMITS)
def merge_directions(G: nx.DiGraph, reciprocal: bool = False, as_view: bool = False) -> nx.Graph:
    return _converted(G, G.to_undirected_class(), as_view, reciprocal is True)


@replaces("networkx.MultiDiGraph.reverse", declines=_LIMITS)
def reverse_with_keys(G: nx.DiGraph, copy: bool = True) -> nx.Graph:
    if not copy:
        return nx.reverse_view(G)
    return _made(copy_as(G.__class__, G, deep=True, reverse=True))


@replaces("networkx.DiGraph.reverse", declines=_LIMITS)
def reverse(G: nx.DiGraph, copy: bool = True) -> nx.Graph:
    if G.is_multigraph():  # Called on a multigraph, this method numbers the edges anew.
        raise Declined(_UNUSUAL)
    return reverse_with_keys(G, copy)


def _is_no_plain_graph(data: Any) -> bool:
    return not (
        isinstance(data, nx.Graph)
        and has_standard_readers(data.__class__)
        and type(successor_dict(data)) is type(node_dict(data)) is dict
    )


_NO_GRAPH = Limit("data other than a graph; its own converter runs", "data", _is_no_plain_graph)
_OTHER_KIND = Limit("a result that is not an empty graph of the same kind")


@replaces("networkx.to_networkx_graph", declines=(_NO_GRAPH, _OTHER_KIND))
def to_networkx_graph(
    data: nx.Graph, create_using: Any = None, multigraph_input: bool = False
) -> nx.Graph:
    """What a constructor calls with the graph that it is given, as in ``nx.DiGraph(G)``."""
    G = create_using
    if (
        _is_no_plain_graph(G)
        or G.is_multigraph() != data.is_multigraph()
        or G.is_directed() != data.is_directed()
        or not can_be_filled(G)
        or (dicts := writable_dicts(G)) is None
    ):
        raise Declined(_OTHER_KIND.reason)
    G.clear()
    adj = successor_dict(data)
    try:
        copy_induced(list(adj), node_dict(data), adj, G.is_multigraph(), *dicts)
        G.graph.update(data.graph)
    except Exception as error:
        raise nx.NetworkXError("The graph that was given cannot be copied.") from error
    return G
