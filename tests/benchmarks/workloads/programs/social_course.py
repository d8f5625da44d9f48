"""A course notebook: describe a Facebook network, draw one circle of friends, and split it."""

import os

import matplotlib.pyplot as plt
import networkx as nx

path = os.path.join(os.environ["NX_SPATIAL_DATA"], "facebook_combined.txt.gz")
G = nx.read_edgelist(path, create_using=nx.DiGraph, nodetype=int).to_undirected()
G.remove_edges_from(list(nx.selfloop_edges(G)))

results = {
    "size": (G.number_of_nodes(), G.number_of_edges(), nx.density(G)),
    "connected": nx.is_connected(G),
    "degrees": nx.degree_histogram(G),
    "popular": sorted(nx.degree_centrality(G).items(), key=lambda item: -item[1])[:10],
    "separation": nx.single_source_shortest_path_length(G, 0),
}

friends = G.subgraph(G[0]).copy()
friends = friends.subgraph(max(nx.connected_components(friends), key=len)).copy()
results["clustering"] = nx.average_clustering(friends)
results["diameter"] = nx.diameter(friends)
results["closeness"] = nx.closeness_centrality(friends)
results["eigenvector"] = nx.eigenvector_centrality(friends, max_iter=500)
results["assortativity"] = nx.degree_assortativity_coefficient(friends)
results["betweenness"] = betweenness = nx.betweenness_centrality(friends)

layouts = {"friends": nx.spring_layout(friends, seed=42)}
sizes = [10 + 1000 * betweenness[node] for node in friends]
nx.draw(friends, layouts["friends"], node_size=sizes, width=0.2)
plt.savefig("friends.png")

circle = nx.ego_graph(G, 698, center=False)
results["removed"] = []
while nx.number_connected_components(circle) < 8:
    scores = nx.edge_betweenness_centrality(circle)
    edge = max(scores, key=scores.get)
    circle.remove_edge(*edge)
    results["removed"].append(edge)
results["groups"] = [sorted(group) for group in nx.connected_components(circle)]
