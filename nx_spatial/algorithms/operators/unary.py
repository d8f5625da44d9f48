"""The complement of a graph."""

import networkx as nx

from nx_spatial.core.graph.building import require_graph_memory
from nx_spatial.core.graph.drafting import CUSTOM_STORAGE, draft_of, fillable_graph
from nx_spatial.core.graph.internals import successor_dict
from nx_spatial.core.registry import implements


@implements(declines=(CUSTOM_STORAGE,))
def complement(G: nx.Graph) -> nx.Graph:
    H, adj, n = fillable_graph(G.__class__), successor_dict(G), len(G)
    arcs = n * (n - 1) - sum(map(len, adj.values()))
    # A pair is added from each of its ends, which gives an undirected multigraph two edges.
    require_graph_memory(H, n, arcs if H.is_directed() or H.is_multigraph() else arcs / 2)
    with draft_of(H) as draft:
        draft.add_nodes(G)
        draft.add_missing_edges(adj)
    return H
