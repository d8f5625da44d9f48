"""Loops over the edges and degrees of a graph or a view, and counts of its edges.

An induced subgraph is read from the dicts behind it. Any other view is read through its filters.
"""

from collections.abc import Hashable, Iterator
from operator import itemgetter
from typing import Any

import networkx as nx
from networkx.classes import reportviews as views

from _nx_spatial.bridge.reporting import (
    count_edges,
    iter_degrees,
    iter_edges,
    iter_pairs,
    rows_for,
    shown_rows,
)
from nx_spatial.core.graph.internals import (
    degree_view_parts,
    edge_view_options,
    edge_view_sources,
    induced_over_dicts,
    successor_dict,
)
from nx_spatial.core.registry import replaces

#: For each view: whether it is undirected, lists incoming edges, and is of a multigraph.
_EDGE_VIEWS = {
    views.EdgeView: (True, False, False),
    views.OutEdgeView: (False, False, False),
    views.InEdgeView: (False, True, False),
    views.MultiEdgeView: (True, False, True),
    views.OutMultiEdgeView: (False, False, True),
    views.InMultiEdgeView: (False, True, True),
}
_DATA_VIEWS = {view.dataview: kind for view, kind in _EDGE_VIEWS.items()}
#: For each view: whether it counts successors, predecessors and parallel edges, and is undirected.
_DEGREE_VIEWS = {
    views.DegreeView: (True, False, False, True),
    views.DiDegreeView: (True, True, False, False),
    views.OutDegreeView: (True, False, False, False),
    views.InDegreeView: (False, True, False, False),
    views.MultiDegreeView: (True, False, True, True),
    views.DiMultiDegreeView: (True, True, True, False),
    views.OutMultiDegreeView: (True, False, True, False),
    views.InMultiDegreeView: (False, True, True, False),
}
_first, _second = itemgetter(0), itemgetter(1)


def _methods(name: str, *classes: type) -> list[str]:
    return [f"{views.__name__}.{cls.__name__}.{name}" for cls in classes]


def _rows(adj: Any, items: Any, nbunch: Any = None) -> tuple[Any, set[Any] | None]:
    """Nodes with their rows, and the set that still has to filter those rows, if any."""
    if type(adj) is dict or not (induced := induced_over_dicts(adj, adj)):
        return items(), None
    shown, behind, _ = induced
    return shown_rows(behind, shown) if nbunch is None else list(rows_for(behind, nbunch)), shown


@replaces(*_methods("__iter__", *_EDGE_VIEWS))
def edges(view: Any) -> Iterator[Any]:
    undirected, incoming, multigraph = _EDGE_VIEWS[type(view)]
    rows, shown = _rows(*edge_view_sources(view))
    if multigraph:
        return iter_edges(rows, shown, undirected, incoming, True, True, False, None)
    return iter_pairs(rows, shown, undirected, incoming, undirected)


@replaces(*_methods("__iter__", *_DATA_VIEWS))
def edges_with_data(view: Any) -> Iterator[Any]:
    undirected, incoming, multigraph = _DATA_VIEWS[type(view)]
    nbunch, data, default = edge_view_options(view)
    adj, items = edge_view_sources(view)
    rows, shown = _rows(adj, items, nbunch)
    if not undirected:  # networkx takes the iterator at once, so an edit from now on is an error.
        rows = iter(rows)
    if data is False and not multigraph:
        return iter_pairs(rows, shown, undirected, incoming, False)
    keys = multigraph and view.keys is True
    return iter_edges(rows, shown, undirected, incoming, multigraph, keys, data, default)


@replaces(
    *_methods(
        "__len__", views.EdgeView, views.OutEdgeView, views.MultiEdgeView, views.OutMultiEdgeView
    )
)
def edge_count(view: Any) -> int:
    undirected, _, multigraph = _EDGE_VIEWS[type(view)]
    rows, shown = _rows(*edge_view_sources(view))
    if undirected and multigraph and shown is None and type(edge_view_sources(view)[0]) is not dict:
        return sum(1 for _ in edges(view))  # A filter may show an edge from one end alone.
    return count_edges(rows, shown, undirected, multigraph)


@replaces(
    *_methods("__len__", views.EdgeDataView, views.OutEdgeDataView, views.OutMultiEdgeDataView)
)
def edge_count_with_data(view: Any) -> int:
    """``list`` asks for this before it loops."""
    undirected, _, multigraph = _DATA_VIEWS[type(view)]
    adj, items = edge_view_sources(view)
    nbunch = edge_view_options(view)[0]
    rows, shown = _rows(adj, items, nbunch)
    if not undirected or (nbunch is None and (shown is not None or type(adj) is dict)):
        return count_edges(rows, shown, undirected, multigraph)
    if multigraph:
        return len(list(iter_edges(rows, shown, True, False, True, False, False, None)))
    return len(list(iter_pairs(rows, shown, True, False, False)))


@replaces(*_methods("__iter__", *_DEGREE_VIEWS))
def degrees(view: Any) -> Iterator[tuple[Any, Any]]:
    outgoing, incoming, multigraph, undirected = _DEGREE_VIEWS[type(view)]
    nodes, succ, pred, weight = degree_view_parts(view)
    shown = None
    if type(succ) is not dict and (induced := induced_over_dicts(succ, pred)):
        whole = nodes is succ
        shown, succ, pred = induced
        nodes = map(_first, shown_rows(succ, shown)) if whole else nodes
    side = succ if outgoing else pred
    rows = side.items() if nodes is side else rows_for(side, nodes)
    opposite = pred if outgoing and incoming else None
    return iter_degrees(rows, opposite, shown, undirected, multigraph, weight)


@replaces("networkx.Graph.size", note="`number_of_edges()` calls it.")
def size(G: nx.Graph, weight: Hashable = None) -> Any:
    if weight is not None:
        return sum(map(_second, G.degree(weight=weight))) / 2
    adj = successor_dict(G)
    rows, shown = _rows(adj, adj.items)
    return count_edges(rows, shown, not G.is_directed(), G.is_multigraph())
