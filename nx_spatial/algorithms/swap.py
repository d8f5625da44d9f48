"""Swaps of edges that keep every degree."""

from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.bridge.convert import rows_of
from _nx_spatial.generators.edge_swaps import row_degrees, swap_arcs, swap_edges
from _nx_spatial.generators.rewiring import Rewiring
from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.core.graph.internals import (
    can_be_edited,
    clear_cache,
    predecessor_dict,
    successor_dict,
)
from nx_spatial.core.registry import Declined, Limit, implements
from nx_spatial.core.runtime.randomness import stream_of
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.engines.random_graphs.arguments import require_swappable

_EDITS = 'Edits its graph, so it is reached by the patches or backend="spatial", not by priority.'
_UNUSUAL = "loops, parallel edges, or a graph that is frozen or has its own way to add edges"


def _gave_up(attempts: int, nswap: int) -> Exception:
    return nx.NetworkXAlgorithmError(
        f"Maximum number of swap attempts ({attempts}) exceeded "
        f"before desired swaps achieved ({nswap})."
    )


@implements(note=_EDITS)
def double_edge_swap(
    G: nx.Graph, nswap: int = 1, max_tries: int = 100, seed: Any = None
) -> nx.Graph:
    """Edges that are all loops at one node, where networkx would never return, are an error."""
    if G.is_directed():
        raise nx.NetworkXError(
            "double_edge_swap() not defined for directed graphs. Use directed_edge_swap instead."
        )
    if nswap > max_tries:
        raise nx.NetworkXError("Number of swaps > number of tries allowed.")
    nodes, adj, multigraph = list(successor_dict(G)), successor_dict(G), G.is_multigraph()
    degrees = row_degrees(nodes, rows_of(nodes, adj), multigraph)
    edges = int(degrees.sum()) // 2
    require_swappable(len(nodes), edges)
    if nswap > 0 and np.count_nonzero(degrees) < 2:
        raise nx.NetworkXError("No edges can be swapped: they are all loops at one node.")

    stream, editor = stream_of(seed), None if can_be_edited(G) else G
    many = nswap > tuning.edge_swap_arrays_share * (edges + 100)
    worth_copying = many and editor is None and not multigraph
    graph = adjacency(G, row_order=True) if worth_copying else None
    try:
        if graph is None or (copy := Rewiring(graph.csr, reorder=False)).loops:
            attempts = swap_edges(stream, nodes, adj, degrees, multigraph, nswap, max_tries, editor)
        else:
            attempts = copy.double_swap(stream, nswap, max_tries)
            copy.overwrite(nodes, graph.topology.rows)
    finally:
        clear_cache(G)
    if attempts >= 0:
        raise _gave_up(attempts, nswap)
    return G


@implements(note=_EDITS)
def directed_edge_swap(
    G: nx.DiGraph, *, nswap: int = 1, max_tries: int = 100, seed: Any = None
) -> nx.DiGraph:
    if nswap > max_tries:
        raise nx.NetworkXError("Number of swaps > number of tries allowed.")
    if len(G) < 4:
        raise nx.NetworkXError("DiGraph has fewer than four nodes.")
    succ, pred, multigraph = successor_dict(G), predecessor_dict(G), G.is_multigraph()
    by_node = dict(G.degree)
    nodes, degrees = list(by_node), np.fromiter(by_node.values(), np.int64)
    if degrees.sum() < 2 * 3:
        raise nx.NetworkXError("DiGraph has fewer than 3 edges")

    stream, editor = stream_of(seed), None if can_be_edited(G) else G
    try:
        attempts = swap_arcs(
            stream, nodes, succ, pred, degrees, multigraph, nswap, max_tries, editor
        )
    finally:
        clear_cache(G)
    if attempts >= 0:
        raise _gave_up(attempts, nswap)
    return G


def _few_swaps_in_a_dense_graph(G: nx.Graph, nswap: int = 1, *_: Any, **__: Any) -> str | None:
    """There networkx's search ends after a few rows, where we would convert them all."""
    adj = successor_dict(G)
    if type(adj) is not dict or not isinstance(nswap, int):
        return None
    arcs = len(adj) * len(next(iter(adj.values()), ()))
    return "few swaps in a dense graph" if arcs > 25 * len(adj) + 120 * nswap else None


@implements(declines=(Limit(_UNUSUAL),), prefer_networkx=_few_swaps_in_a_dense_graph, note=_EDITS)
def connected_double_edge_swap(
    G: nx.Graph, nswap: int = 1, _window_threshold: int = 3, seed: Any = None
) -> int:
    if G.is_directed():
        raise nx.NetworkXNotImplemented("not implemented for directed type")
    if not G:
        raise nx.NetworkXPointlessConcept("Connectivity is undefined for the null graph.")
    if G.is_multigraph() or not can_be_edited(G):
        raise Declined(_UNUSUAL)
    graph = adjacency(G, row_order=True)
    copy = Rewiring(graph.csr, reorder=False)
    if not copy.is_connected():
        raise nx.NetworkXError("Graph not connected")
    if len(G) < 4:
        raise nx.NetworkXError("Graph has fewer than four nodes.")
    if copy.loops:
        raise Declined(_UNUSUAL)
    try:
        kept = copy.connected_double_swap(stream_of(seed), nswap, _window_threshold)
        copy.overwrite(list(successor_dict(G)), graph.topology.rows)
    finally:
        clear_cache(G)
    return kept
