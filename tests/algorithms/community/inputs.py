"""Graphs large enough for several levels, and with many ties for rounding to settle."""

import random

import networkx as nx

from tests.differential.graphs import WEIGHTS

SHAPES = {
    "lattice": lambda: nx.grid_2d_graph(14, 14),
    "hubs": lambda: nx.relabel_nodes(nx.barabasi_albert_graph(200, 3, seed=1), "node {}".format),
    "planted": lambda: nx.planted_partition_graph(8, 20, 0.15, 0.015, seed=1, directed=True),
    "parallel": lambda: nx.configuration_model([2, 3, 9, 20] * 30, seed=1),
}
KINDS = ("int", "float", "tenths", "mixed", "numpy")


def weighted(shape, kind):
    G, rng = SHAPES[shape](), random.Random(1)
    for _, _, data in G.edges(data=True):
        data["weight"] = WEIGHTS[kind](rng)
    return G


def large_flows():
    """Directed graphs of equal weights, whose ties turn on the last bits of products above 2^53."""
    for seed in (6, 116, 142, 391):
        G = nx.gnm_random_graph(12, 24, seed=seed, directed=True)
        nx.set_edge_attributes(G, 10**9 + 7 + 2 * seed, "weight")
        yield G
