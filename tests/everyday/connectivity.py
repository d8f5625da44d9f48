"""Connectivity, and the centralities of groups."""

import networkx as nx

from tests.everyday import arguments_of, graph_of


@arguments_of("local_node_connectivity", "minimum_st_node_cut", "node_disjoint_paths")
@arguments_of("local_edge_connectivity", "minimum_st_edge_cut", "edge_disjoint_paths")
def ends(G):
    nodes = list(G)
    return {"s": nodes[0], "t": nodes[len(G) // 2]}


@arguments_of("all_pairs_node_connectivity")
def some_nodes(G):
    return {"nbunch": list(G)[:: len(G) // 20 + 1]}


@graph_of("average_node_connectivity")
def small_rings(n):
    """The searches of all pairs end at once between the rings."""
    return nx.Graph((u, u - u % 6 + (u + 1) % 6) for u in range(n))


@arguments_of("group_betweenness_centrality", "group_in_degree_centrality")
def group(G):
    return dict.fromkeys("CS", list(G)[:3])


@arguments_of("prominent_group")
def few_candidates(G):
    return {"k": 2, "C": list(G)[6:]}
