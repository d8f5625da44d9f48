"""The fewest repeated edges that make a graph Eulerian (Edmonds and Johnson, 1973)."""

from itertools import pairwise
from math import inf

import networkx as nx
import numpy as np

from nx_spatial.core.graph.adjacency import adjacency, decline_one_sided_filter
from nx_spatial.core.graph.building import build_graph
from nx_spatial.core.graph.edge_table import EdgeTable
from nx_spatial.core.graph.internals import node_dict
from nx_spatial.core.registry import MERGED_DIRECTIONS, implements
from nx_spatial.core.runtime.memory import require_memory
from nx_spatial.core.types import Node
from nx_spatial.engines.auxiliary_graphs import heaviest_matching_of_edges
from nx_spatial.engines.searches.components import is_connected
from nx_spatial.engines.searches.setup import search_on_arrays


def _as_multigraph(G: nx.Graph) -> nx.MultiGraph:
    edges, result = EdgeTable(adjacency(G, row_order=True)), nx.MultiGraph()
    result.graph.update(G.graph)
    node_data = map(node_dict(G).__getitem__, edges.nodes)
    ends = edges.tails, edges.heads
    return build_graph(
        result, edges.nodes, *ends, node_data=node_data, edge_data=edges.data, keys=edges.keys
    )


@implements(declines=(MERGED_DIRECTIONS,), trusts_symmetry=True)
def eulerize(G: nx.Graph) -> nx.MultiGraph:
    decline_one_sided_filter(G)
    if not is_connected(G):
        raise nx.NetworkXError("G is not connected")
    odd = [node for node, degree in G.degree if degree % 2]
    k = len(odd)
    require_memory(60 * k * k, f"the distances between {k:,} nodes of odd degree")
    result = _as_multigraph(G)
    if not odd:
        return result

    graph = adjacency(result)
    search, indices, n = search_on_arrays(graph), graph.numbers(odd), len(graph.nodes)
    distance, rows = np.empty(n), []
    for i, node in enumerate(odd[:-1]):
        settled, distances = search.run((node,), most=n).arrays()
        distance[settled] = distances
        rows.append(distance.take(indices[i + 1 :]))
    earlier, later = (ends.astype(np.int32) for ends in np.triu_indices(k, 1))
    pairs = heaviest_matching_of_edges(odd, later, earlier, n - np.concatenate(rows), False, inf)

    position = {node: i for i, node in enumerate(odd)}
    repeated: list[tuple[Node, Node]] = []
    for pair in pairs:
        first, second = sorted(pair, key=position.__getitem__)
        route = search.route(first, second)
        assert route is not None
        repeated += pairwise(route[1])
    result.add_edges_from(repeated)
    return result
