"""A brain network: threshold a correlation matrix, and compare it with rewired graphs."""

import networkx as nx
import numpy as np

REGIONS, SUBJECTS, COST = 308, 120, 0.05

rng = np.random.default_rng(0)
centroids = rng.normal(size=(REGIONS, 3))
distances = np.linalg.norm(centroids[:, None] - centroids, axis=2)
thickness = np.exp(-2 * distances) @ rng.normal(size=(REGIONS, SUBJECTS))
correlations = np.corrcoef(thickness + rng.normal(size=thickness.shape))
np.fill_diagonal(correlations, 0)

# The spanning tree keeps the graph connected, and the strongest other edges fill it to its cost.
full = nx.from_numpy_array(correlations)
G = nx.maximum_spanning_tree(full)
for u, v, _ in sorted(full.edges(data="weight"), key=lambda edge: -edge[2]):
    G.add_edge(u, v)
    if G.number_of_edges() >= COST * REGIONS * (REGIONS - 1) / 2:
        break
nx.set_edge_attributes(G, 1, "weight")
nx.set_node_attributes(G, dict(enumerate(centroids.tolist())), "centroid")


def global_measures(graph):
    return {
        "clustering": nx.average_clustering(graph),
        "efficiency": nx.global_efficiency(graph),
        "assortativity": nx.degree_assortativity_coefficient(graph),
        "modularity": nx.community.modularity(
            graph, nx.community.louvain_communities(graph, seed=0)
        ),
        "rich club": nx.rich_club_coefficient(graph, normalized=False),
    }


results = {"real": global_measures(G), "betweenness": nx.betweenness_centrality(G)}
for seed in range(5):
    R = G.copy()
    swaps = 10 * R.number_of_edges()
    nx.double_edge_swap(R, nswap=swaps, max_tries=10 * swaps, seed=seed)
    results[f"random {seed}"] = global_measures(R)

layouts = {"real": nx.spring_layout(G, seed=0)}
