"""Loops over the edges and degrees of a graph or a view, and counts of its edges.

An induced subgraph is read from the dicts behind it. Any other view is read through its filters.
"""

from collections.abc import Hashable, Iterable, Iterator
from operator import itemgetter
from typing import Any

import networkx as nx
from networkx.classes import reportviews as views

from _nx_spatial.bridge.reporting import Kind, ViewReader
from nx_spatial.core.graph.internals import (
    degree_view_parts,
    edge_view_options,
    edge_view_sources,
    induced_over_dicts,
    successor_dict,
)
from nx_spatial.core.registry import replaces

_EDGES = {
    views.EdgeView: Kind.UNDIRECTED,
    views.OutEdgeView: Kind.OUTGOING,
    views.InEdgeView: Kind.INCOMING,
    views.MultiEdgeView: Kind.UNDIRECTED | Kind.PARALLEL,
    views.OutMultiEdgeView: Kind.OUTGOING | Kind.PARALLEL,
    views.InMultiEdgeView: Kind.INCOMING | Kind.PARALLEL,
}
_EDGES |= {view.dataview: kind | Kind.OPTIONS for view, kind in _EDGES.items()}
_DEGREES = {
    views.DegreeView: Kind.UNDIRECTED,
    views.DiDegreeView: Kind.OUTGOING | Kind.INCOMING,
    views.OutDegreeView: Kind.OUTGOING,
    views.InDegreeView: Kind.INCOMING,
    views.MultiDegreeView: Kind.UNDIRECTED | Kind.PARALLEL,
    views.DiMultiDegreeView: Kind.OUTGOING | Kind.INCOMING | Kind.PARALLEL,
    views.OutMultiDegreeView: Kind.OUTGOING | Kind.PARALLEL,
    views.InMultiDegreeView: Kind.INCOMING | Kind.PARALLEL,
}
_reader = ViewReader(
    {view: int(kind) for view, kind in (_EDGES | _DEGREES).items()},
    edge_view_sources,
    edge_view_options,
    degree_view_parts,
    induced_over_dicts,
)
_degree = itemgetter(1)


def _methods(name: str, classes: Iterable[type]) -> list[str]:
    """The method's name in each of the classes that defines it."""
    return [f"{views.__name__}.{cls.__name__}.{name}" for cls in classes if name in vars(cls)]


@replaces(*_methods("__iter__", _EDGES))
def edges(view: Any) -> Iterator[tuple[Any, ...]]:
    return _reader.edges(view)


@replaces(*_methods("__len__", _EDGES))
def edge_count(view: Any) -> int:
    return _reader.edge_count(view)


@replaces(*_methods("__iter__", _DEGREES))
def degrees(view: Any) -> Iterator[tuple[Any, Any]]:
    return _reader.degrees(view)


@replaces("networkx.Graph.size", note="`number_of_edges()` calls it.")
def size(G: nx.Graph, weight: Hashable = None) -> Any:
    if weight is not None:
        return sum(map(_degree, G.degree(weight=weight))) / 2
    return _reader.size(successor_dict(G), G.is_directed(), G.is_multigraph())
