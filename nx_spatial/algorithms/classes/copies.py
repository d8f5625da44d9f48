"""The methods that copy a graph, or a view of one, into a new one."""

from typing import Any

import networkx as nx

from nx_spatial.core.graph.copying import copy_as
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
