"""Airline routes, with pandas: from a table to hubs and regions, and out to a web page's JSON."""

import json
import os

import networkx as nx
import numpy as np
import pandas as pd

with np.load(os.path.join(os.environ["NX_SPATIAL_DATA"], "openflights.npz")) as stored:
    airports = pd.DataFrame(stored["pos"], columns=["lon", "lat"]).assign(code=stored["names"])
    routes = pd.DataFrame(stored["edges"], columns=["source", "target"])
lon, lat = np.radians(airports[["lon", "lat"]].to_numpy().T)
a, b = routes["source"], routes["target"]
cosine = np.sin(lat[a]) * np.sin(lat[b]) + np.cos(lat[a]) * np.cos(lat[b]) * np.cos(lon[a] - lon[b])
routes["km"] = 6371 * np.arccos(cosine.clip(-1, 1))

G = nx.from_pandas_edgelist(routes[a != b], edge_attr="km")
nx.set_node_attributes(G, airports.to_dict("index"))
G = nx.relabel_nodes(G, airports["code"].to_dict())
G = G.subgraph(max(nx.connected_components(G), key=len)).copy()

hubs = sorted(G, key=G.degree, reverse=True)[:400]
results = {
    "rank": nx.pagerank(G),
    "clustering": nx.clustering(G),
    "neighbors": nx.average_neighbor_degree(G),
    "regions": [sorted(region) for region in nx.community.louvain_communities(G, seed=0)],
    "trips": [nx.shortest_path(G, hubs[0], hub, weight="km") for hub in hubs[::4]],
    "total km": sum(nx.get_edge_attributes(G, "km").values()),
}

core = G.subgraph(hubs).copy()
tree = nx.minimum_spanning_tree(core, weight="km")
long_haul = core.edge_subgraph((u, v) for u, v, km in core.edges(data="km") if km > 9000)
backbone = nx.compose(tree, long_haul)
results["backbone"] = nx.to_pandas_edgelist(backbone).to_dict("list")
layouts = {"backbone": nx.forceatlas2_layout(backbone, seed=0)}
with open("backbone.json", "w") as file:
    json.dump(nx.node_link_data(backbone), file)
