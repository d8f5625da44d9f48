"""Tours of a district: a postman's along every street, and a salesman's past chosen corners."""

import itertools
import os
import random

import networkx as nx

streets = nx.read_graphml(os.path.join(os.environ["NX_SPATIAL_DATA"], "streets.graphml.gz"))
G = nx.Graph()
for u, v, data in streets.edges(data=True):
    if u != v:
        G.add_edge(u, v, length=round(float(data["length"])))

depot = "42459137"
district = nx.ego_graph(G, depot, radius=1500, distance="length")
odd = [corner for corner, degree in district.degree() if degree % 2]
pairs = nx.Graph()
for u, v in itertools.combinations(odd, 2):
    pairs.add_edge(u, v, weight=nx.dijkstra_path_length(district, u, v, weight="length"))

augmented = nx.MultiGraph(district)
for u, v in sorted(nx.min_weight_matching(pairs)):
    path = nx.shortest_path(district, u, v, weight="length")
    augmented.add_edges_from((a, b, district[a][b]) for a, b in itertools.pairwise(path))
results = {
    "postman": list(nx.eulerian_circuit(augmented, source=depot)),
    "walked twice": augmented.size("length") - district.size("length"),
}

stops = random.Random(0).sample(sorted(G), 60)
trips = nx.Graph()
for stop in stops:
    lengths = nx.single_source_dijkstra_path_length(G, stop, weight="length")
    trips.add_weighted_edges_from((stop, end, lengths[end]) for end in stops if end != stop)
results["salesman"] = tour = nx.approximation.christofides(trips)
results["driven"] = nx.path_weight(trips, tour, "weight")

layouts = {"stops": nx.kamada_kawai_layout(trips)}
