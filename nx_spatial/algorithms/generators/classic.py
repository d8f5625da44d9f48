"""Complete graphs. Nothing here imports NumPy."""

from itertools import combinations, permutations
from typing import Any

import networkx as nx

from _nx_spatial.generators.lattices import fill_complete
from nx_spatial.core.graph.drafting import blank_graph
from nx_spatial.core.graph.footprint import require_graph_memory
from nx_spatial.core.graph.internals import clear_cache, writable_dicts
from nx_spatial.core.registry import implements
from nx_spatial.engines.random_graphs.nodes import are_distinct, listed_nodes


@implements()
def complete_graph(n: Any, create_using: Any = None) -> nx.Graph:
    """A node that `n` names twice is its own neighbor."""
    nodes, G = listed_nodes(n), blank_graph(create_using)
    count, directed = len(nodes), G.is_directed()
    if count > 100:
        require_graph_memory(G, count, count * (count - 1) / (1 if directed else 2))
    dicts = writable_dicts(G)
    if (
        dicts is not None
        and not dicts[0]
        and are_distinct(nodes)
        and (type(nodes) is range or None not in set(nodes))
    ):
        fill_complete(dicts, G.is_multigraph(), nodes)
        clear_cache(G)
        return G
    G.add_nodes_from(nodes)
    if count > 1:
        G.add_edges_from(permutations(nodes, 2) if directed else combinations(nodes, 2))
    return G
