"""Everyday analyses as users of OSMnx and momepy write them, for tests and benchmarks.

Those in `WITH_OSMNX` take an OSMnx graph, and those in `WITH_MOMEPY` its `primal_graph`.
"""

import random
from importlib import import_module

import networkx as nx


def osmnx():
    return import_module("osmnx")


def momepy():
    return import_module("momepy")


def real_streets(networks):
    """The real street network, as OSMnx loads it."""
    return osmnx().load_graphml(graphml_str=networks.streets_graphml())


def primal_graph(G):
    """momepy's graph of the same streets: nodes are coordinates, and lengths are `mm_len`."""
    ox = osmnx()
    edges = ox.graph_to_gdfs(ox.convert.to_undirected(ox.project_graph(G)), nodes=False)
    graph = momepy().gdf_to_nx(edges[["geometry"]].reset_index(drop=True))
    return momepy().node_degree(graph)


def some_nodes(G, count, seed=1):
    return random.Random(seed).choices(list(G), k=count)


def routes(G):
    count = len(G) // 10
    return osmnx().shortest_path(G, some_nodes(G, count), some_nodes(G, count, seed=2))


def k_shortest_paths(G):
    connected = max(nx.strongly_connected_components(G), key=len)
    by_latitude = sorted(connected, key=G.nodes(data="y").__getitem__)
    origin, destination = by_latitude[len(connected) // 8], by_latitude[len(connected) // 2]
    return list(osmnx().routing.k_shortest_paths(G, origin, destination, 30))


def largest_component(G):
    return osmnx().truncate.largest_component(G, strongly=True)


def truncation(G):
    return osmnx().truncate.truncate_graph_dist(G, some_nodes(G, 1)[0], 1000)


def nearest_facilities(G):
    """For each of twenty kinds of facility, every node's distance from the nearest."""
    kinds = [set(some_nodes(G, 12, seed)) for seed in range(20)]
    return [nx.multi_source_dijkstra_path_length(G, kind, weight="length") for kind in kinds]


def isochrones(G):
    return [list(nx.ego_graph(G, node, 800, distance="length")) for node in some_nodes(G, 100)]


def road_closures(G):
    """Routes between edits of the graph, which ends as it began."""
    origin, *destinations = some_nodes(G, 41)
    detours = []
    for destination in destinations:
        if origin != destination and nx.has_path(G, origin, destination):
            route = nx.shortest_path(G, origin, destination, weight="length")
            street = next(iter(G[route[-2]][route[-1]].values()))
            length, street["length"] = street["length"], 1e6
            detours.append(nx.shortest_path(G, origin, destination, weight="length"))
            street["length"] = length
    return detours


def _measure(name, **options):
    def run(graph):
        return getattr(momepy(), name)(graph, **options)

    return run


WITH_OSMNX = {
    "routes": routes,
    "k shortest paths": k_shortest_paths,
    "largest component": largest_component,
    "truncation": truncation,
    "nearest facilities": nearest_facilities,
    "isochrones": isochrones,
    "road closures": road_closures,
}
_LOCAL = {"radius": 400, "distance": "mm_len", "verbose": False}
WITH_MOMEPY = {
    "closeness": _measure("closeness_centrality"),
    "local closeness": _measure("closeness_centrality", **_LOCAL),
    "betweenness": _measure("betweenness_centrality"),
    "edge betweenness": _measure("betweenness_centrality", mode="edges"),
    "local betweenness": _measure("betweenness_centrality", **_LOCAL),
    "straightness": _measure("straightness_centrality"),
    "local straightness": _measure("straightness_centrality", **_LOCAL),
    "clustering": _measure("clustering"),
    "meshedness": _measure("meshedness", verbose=False),
    "subgraph": _measure("subgraph", verbose=False),
}
