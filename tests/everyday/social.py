"""Link prediction, bipartite graphs, triads and structural holes."""

import networkx as nx

from tests.everyday import arguments_of, graph_of

BY_COMMUNITY = ("cn_soundarajan_hopcroft", "ra_index_soundarajan_hopcroft", "within_inter_cluster")
PROJECTIONS = (
    "projected_graph",
    "weighted_projected_graph",
    "collaboration_weighted_projected_graph",
    "overlap_weighted_projected_graph",
    "generic_weighted_projected_graph",
)


@arguments_of(
    "jaccard_coefficient",
    "adamic_adar_index",
    "resource_allocation_index",
    "preferential_attachment",
    "common_neighbor_centrality",
    *BY_COMMUNITY,
)
def nearby_pairs(G):
    nodes = list(G)
    return {"ebunch": list(zip(nodes, nodes[3:], strict=False)), "community": "group"}


@graph_of(*PROJECTIONS, "biadjacency_matrix", "latapy_clustering", "bipartite_average_clustering")
def even_and_odd(n):
    G = nx.empty_graph(n)
    G.add_weighted_edges_from(
        (u, u + step, 1 + step / 8) for step in (1, 3) for u in range(n - step)
    )
    return G


@arguments_of(*PROJECTIONS, "biadjacency_matrix")
def every_other_node(G):
    side = list(G)[::2]
    return {"B": G, "nodes": side, "row_order": side}


@graph_of("triadic_census", "reciprocity", "overall_reciprocity")
def partly_mutual(n):
    G = nx.cycle_graph(n, nx.DiGraph)
    G.add_edges_from((u, (u - 1 - u % 3) % n) for u in range(n))
    return G


@arguments_of("local_constraint")
def first_two_nodes(G):
    return dict(zip("uv", G, strict=False))
