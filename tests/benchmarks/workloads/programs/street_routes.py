"""Driving in Manhattan, with OSMnx: travel times, routes, isochrones and busy streets."""

import gzip
import os
import random

import networkx as nx
import osmnx as ox

with gzip.open(os.path.join(os.environ["NX_SPATIAL_DATA"], "streets.graphml.gz"), "rt") as file:
    G = ox.load_graphml(graphml_str=file.read())
G = ox.truncate.largest_component(G, strongly=True)
G = ox.add_edge_travel_times(ox.add_edge_speeds(G, fallback=40))

rng = random.Random(0)
origins, destinations = rng.sample(list(G), 30), rng.sample(list(G), 30)
results = {
    "routes": ox.shortest_path(G, origins, destinations, weight="travel_time", cpus=1),
    "street length": ox.stats.street_length_total(ox.convert.to_undirected(G)),
    "isochrones": [
        sorted(nx.ego_graph(G, origins[0], radius=60 * minutes, distance="travel_time"))
        for minutes in (2, 5, 10)
    ],
}

D = ox.convert.to_digraph(G, weight="travel_time")
results["busy"] = nx.betweenness_centrality(D, k=40, weight="travel_time", seed=0)
nx.set_node_attributes(G, results["busy"], "betweenness")
ox.save_graphml(G, "manhattan.graphml")

layouts = {"map": {node: (data["x"], data["y"]) for node, data in G.nodes(data=True)}}
