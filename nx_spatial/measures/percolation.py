"""How a graph falls apart as its nodes or edges are removed."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from math import isnan
from typing import Any, Literal

import networkx as nx
import numpy as np
from networkx.classes.reportviews import NodeView, OutEdgeView

from _nx_spatial.structure.percolation import largest_components
from nx_spatial.core.arguments import is_labelled
from nx_spatial.core.graph.edge_table import EdgeTable
from nx_spatial.core.graph.node_values import refuse_strays, unique_values
from nx_spatial.core.registry import publishes
from nx_spatial.core.types import Indices
from nx_spatial.engines.spatial_edges import read_graph


@dataclass(frozen=True, eq=False)
class PercolationCurve:
    """The result of `percolation_curve`."""

    largest: Indices
    second_largest: Indices
    removed: list[Any] = field(repr=False)


@publishes
def percolation_curve(
    G: nx.Graph, order: Any, *, remove: Literal["nodes", "edges"] | None = None
) -> PercolationCurve:
    """The sizes of the two largest components after each removal of a node or an edge.

    The whole curve takes nearly linear time. A directed graph's components are its weak ones, so
    a two-way street holds until both its edges are gone.

    Parameters
    ----------
    order : list, or scores by node or by edge
        The nodes, or the edges, to remove in turn; the rest stay. Scores, such as a centrality or
        ``G.degree``, remove the highest first, and equal ones in the order given. They are not
        computed again after a removal. A multigraph's edges are ``(u, v, key)``.
    remove : "nodes" or "edges", optional
        What `order` names. It is needed only if every item is both a node and an edge.

    Returns
    -------
    PercolationCurve
        Entry k of its arrays ``largest`` and ``second_largest`` is the number of nodes in that
        component after k removals, or 0 if there is none. So entry 0 is of the whole graph.
        ``removed`` lists the nodes or edges in order.

    Examples
    --------
    >>> curve = nx_spatial.percolation_curve(nx.path_graph(6), [2, 4])
    >>> curve.largest.tolist(), curve.second_largest.tolist()
    ([6, 3, 2], [0, 2, 1])
    """
    edges, removed = EdgeTable(read_graph(G)), _in_order(order)
    n, count = len(edges.nodes), len(removed)
    if remove not in ("nodes", "edges", None):
        raise ValueError(f"remove must be 'nodes' or 'edges', not {remove!r}")
    node_turns, edge_turns = np.full(n, count), np.full(len(edges), count)
    if (remove or _kind_of(G, removed)) == "nodes":
        index = dict(zip(edges.nodes, range(n), strict=True))
        node_turns[_indices(removed, index, "node")] = np.arange(count)
        edge_turns = np.minimum(node_turns[edges.tails], node_turns[edges.heads])
    else:
        index = dict(zip(edges.labels(), range(len(edges)), strict=True))
        if not G.is_directed() and not all(map(index.__contains__, removed)):
            index |= {(v, u, *key): i for i, (u, v, *key) in enumerate(edges.labels())}
        edge_turns[_indices(removed, index, "edge")] = np.arange(count)
    by_turn = edge_turns.argsort()
    counts = (
        np.bincount(t, minlength=count + 1).astype(np.int32) for t in (edge_turns, node_turns)
    )
    sizes = largest_components(n, edges.tails[by_turn], edges.heads[by_turn], *counts)
    return PercolationCurve(sizes[0], sizes[1], removed)


def _in_order(order: Any) -> list[Any]:
    """The items of a list, or the keys of scores from the top."""
    if isinstance(order, NodeView | OutEdgeView):
        return list(order)
    if is_labelled(order):
        scores = unique_values("order", order)
        numbers = {key: _score(key, value) for key, value in scores.items()}
        return sorted(numbers, key=numbers.__getitem__, reverse=True)
    if isinstance(order, str | set | frozenset) or not isinstance(order, Iterable):
        raise TypeError(
            f"order must be a list of nodes or edges, or their scores, not {type(order).__name__}"
        )
    items = order.tolist() if isinstance(order, np.ndarray) else order
    return [tuple(item) if isinstance(item, list) else item for item in items]


def _score(key: Any, value: Any) -> float:
    try:
        if not isnan(score := float(value)):
            return score
    except (TypeError, ValueError):
        pass
    raise ValueError(f"the score of {key!r} in order is missing or not a number: {value!r}")


def _kind_of(G: nx.Graph, removed: list[Any]) -> str:
    width = 3 if G.is_multigraph() else 2

    def is_edge(item: Any) -> bool:
        return isinstance(item, tuple) and len(item) == width and G.has_edge(*item)

    if not all(map(G.__contains__, removed)):
        # The kind that fits the first item gives the clearer error, if there is one.
        first = removed[0]
        return (
            "edges" if is_edge(first) or (first not in G and isinstance(first, tuple)) else "nodes"
        )
    if removed and all(map(is_edge, removed)):
        raise ValueError(
            f"the items of order, such as {removed[0]!r}, are both nodes and edges; pass "
            "remove='nodes' or remove='edges'"
        )
    return "nodes"


def _indices(removed: list[Any], index: Mapping[Any, int], kind: str) -> Indices:
    refuse_strays("order", removed, index, kind)
    found = np.fromiter(map(index.__getitem__, removed), np.int32, len(removed))
    if (repeats := np.bincount(found)[found] > 1).any():
        raise ValueError(f"order names the {kind} {removed[repeats.argmax()]!r} more than once")
    return found
