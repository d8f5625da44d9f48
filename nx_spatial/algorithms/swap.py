"""Swaps of edges that keep every degree."""

from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.bridge.convert import rows_of
from _nx_spatial.generators.edge_swaps import row_degrees, swap_edges
from _nx_spatial.generators.rewiring import Rewiring
from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.core.graph.internals import can_be_edited, clear_cache, successor_dict
from nx_spatial.core.registry import implements
from nx_spatial.core.runtime.randomness import stream_of
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.engines.random_graphs.arguments import require_swappable


@implements(
    note='Edits the graph that it is given, so networkx hands it over only with backend="spatial".'
)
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
        raise nx.NetworkXAlgorithmError(
            f"Maximum number of swap attempts ({attempts}) exceeded "
            f"before desired swaps achieved ({nswap})."
        )
    return G
