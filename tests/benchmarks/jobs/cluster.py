"""Triangles and clustering."""

from functools import partial

import networkx as nx
import numpy as np

from tests.benchmarks.inputs import FAMILIES
from tests.benchmarks.job import Job

PEERS = {
    "networkit": lambda nk, g: nk.centrality.LocalClusteringCoefficient(g, True).run().scores(),
    "graph_tool": lambda gt, g: np.nan_to_num(gt.local_clustering(g).a),
    "igraph": lambda _, g: g.transitivity_local_undirected(mode="zero"),
}

for name, graph in (("facebook", "facebook"), ("streets", "streets_undirected")):
    Job(f"clustering, {name}, converted", graph, nx.clustering, PEERS, target=4, peer_converts=True)

for graph in (
    "facebook strings",
    "condmat",
    *(f"{family}:{1000 if family == 'dense' else 100_000}" for family in FAMILIES),
):
    if not graph.startswith("directed"):
        name = f"family clustering, {graph}"
        Job(name, graph, nx.clustering, PEERS, target=1, peer_converts=True, extra=True)

CALLS = {
    "triangles": nx.triangles,
    "clustering": nx.clustering,
    "weighted clustering": partial(nx.clustering, weight="weight"),
    "transitivity": nx.transitivity,
    "square clustering": nx.square_clustering,
    "generalized degree": nx.generalized_degree,
}
for name, call in CALLS.items():
    for size in (10, 3000):
        Job(f"{name}, {size} nodes", f"scale-free:{size} uniform", call, extra=True)
    if name != "transitivity":
        one = partial(call, nodes=2999)
        Job(f"{name}, one node of 3000", "scale-free:3000 uniform", one, extra=True)
