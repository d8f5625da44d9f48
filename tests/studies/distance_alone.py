"""Graphs whose edges are independent and depend on distance alone, and statistics to test."""

import networkx as nx
import numpy as np

#: The chance of an edge, from its distance in units of the spacing of the nodes.
LAWS = {
    "power": lambda r: 1 / (1 + (r / 0.8) ** 3),
    "steep power": lambda r: 1 / (1 + (r / 1.1) ** 5),
    "capped power": lambda r: np.minimum(1, (r / 0.7) ** -3),
    "exponential": lambda r: 0.8 * np.exp(-r),
    "gaussian": lambda r: 0.6 * np.exp(-((r / 1.7) ** 2)),
}


def by_distance(law, n, seed, streets=False):
    """A Graph; or a MultiDiGraph like OSMnx's, in degrees, with winding and one-way streets."""
    rng = np.random.default_rng(seed)
    points = rng.random((n, 2)) * n**0.5
    tails, heads = np.triu_indices(n, 1)
    r = np.hypot(*(points[tails] - points[heads]).T)
    G = nx.MultiDiGraph(crs="epsg:4326") if streets else nx.Graph()
    scaled = points * (100 / 111_195 if streets else 100)
    G.add_nodes_from((v, {"x": x, "y": y}) for v, (x, y) in enumerate(scaled.tolist()))
    for i in np.flatnonzero(rng.random(len(r)) < LAWS[law](r)):
        u, v = rng.permutation([tails[i], heads[i]]).tolist()
        length = float(100 * r[i] * (1 + streets * rng.exponential(0.05)))
        G.add_edge(u, v, length=length)
        if streets and rng.random() < 0.7:
            G.add_edge(v, u, length=length)
    return G


def close_triangles(G, share, seed):
    """Join two neighbors of random nodes, until G has this share of edges more."""
    rng, wanted = np.random.default_rng(seed), len(G.edges) * (1 + share)
    while len(G.edges) < wanted:
        if len(around := list(G[int(rng.integers(len(G)))])) > 1:
            u, v = rng.choice(around, 2, replace=False).tolist()
            gap = np.hypot(*(G.nodes[u][axis] - G.nodes[v][axis] for axis in "xy"))
            G.add_edge(u, v, length=float(gap))
    return G


def clustering(G):
    return nx.transitivity(nx.Graph(list(G.edges())) if G.is_multigraph() else G)


def reach(G):
    return np.mean(list(nx.reach_centrality(G, 400, weight="length").values()))


def strength(G):
    return np.nanmedian(list(nx.spatial_strength_centrality(G).values()))
