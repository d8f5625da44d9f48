"""A power grid: how it falls apart under failures and attacks, and how redundant it is."""

import os
import random

import networkx as nx

rng = random.Random(0)
published = nx.read_gml(os.path.join(os.environ["NX_SPATIAL_DATA"], "power.gml.gz"), label="id")
G = nx.Graph()
for u, v in published.edges():
    G.add_edge(f"bus {u}", f"bus {v}", reactance=rng.uniform(0.01, 0.2))

results = {
    "bridges": len(list(nx.bridges(G))),
    "blocks": sorted(map(len, nx.biconnected_components(G))),
    "clustering": nx.average_clustering(G),
    "backbone": nx.minimum_spanning_tree(G, weight="reactance").size("reactance"),
}

load = nx.betweenness_centrality(G, k=40, seed=0)
orders = {
    "failure": rng.sample(list(G), len(G)),
    "degree": sorted(G, key=G.degree, reverse=True),
    "load": sorted(G, key=lambda bus: round(load[bus], 9), reverse=True),
}
for name, order in orders.items():
    damaged = G.copy()
    results[name] = []
    for start in range(0, 1000, 20):
        damaged.remove_nodes_from(order[start : start + 20])
        results[name].append(len(max(nx.connected_components(damaged), key=len)))

region = nx.ego_graph(G, orders["degree"][0], radius=8)
hubs = sorted(region, key=region.degree, reverse=True)[:12]
results["redundancy"] = [nx.edge_connectivity(region, hubs[0], hub) for hub in hubs[1:]]
layouts = {"region": nx.spring_layout(region, seed=0)}
