"""Node and edge connectivity, group centralities, VoteRank and vitality."""

from functools import partial

import networkx as nx

from tests.benchmarks.job import Job

GRAPHS = {
    "regular": partial(nx.random_regular_graph, 6, 200, seed=1),
    "torus": partial(nx.grid_2d_graph, 14, 14, periodic=True),
    "dense": partial(nx.gnp_random_graph, 60, 0.4, seed=1),
}

for kind, make in GRAPHS.items():
    Job(
        f"node connectivity, {kind}",
        make,
        nx.node_connectivity,
        {"igraph": lambda _, g: g.vertex_connectivity()},
        target=1,
        extra=kind != "regular",
    )
    Job(
        f"edge connectivity, {kind}",
        make,
        nx.edge_connectivity,
        {"igraph": lambda _, g: g.edge_connectivity()},
        target=1,
        extra=kind != "regular",
    )

Job(
    "connectivity of a pair",
    "scale-free:10000",
    lambda G: nx.edge_connectivity(G, 0, 1),
    {"igraph": lambda _, g: g.edge_connectivity(0, 1)},
    target=1,
    extra=True,
)
for name, graph, call in [
    ("average node connectivity", "scale-free:50", nx.average_node_connectivity),
    ("VoteRank", "scale-free:1000", nx.voterank),
    ("group betweenness", "scale-free:500", lambda G: nx.group_betweenness_centrality(G, [0, 5])),
    ("node-disjoint paths", "scale-free:5000", lambda G: list(nx.node_disjoint_paths(G, 0, 1))),
    ("edge-disjoint paths", "scale-free:5000", lambda G: list(nx.edge_disjoint_paths(G, 0, 1))),
    ("prominent group", "scale-free:30", lambda G: nx.prominent_group(G, 2, greedy=True)),
    ("closeness vitality", "scale-free:100", nx.closeness_vitality),
]:
    Job(name, graph, call, target=15, extra=True)
for name, graph, call in [
    ("bridge components", "streets:10000", lambda G: list(nx.k_edge_components(G, 2))),
    ("k-edge components", "scale-free:150", lambda G: list(nx.k_edge_components(G, 4))),
    ("minimum edge cut", "scale-free:300", nx.minimum_edge_cut),
    ("minimum node cut", "scale-free:300", nx.minimum_node_cut),
    ("minimum node cut, torus", GRAPHS["torus"], nx.minimum_node_cut),
    ("minimum node cut of a pair", "scale-free:5000", lambda G: nx.minimum_node_cut(G, 9, 4999)),
]:
    Job(name, graph, call, target=3, extra=True)
