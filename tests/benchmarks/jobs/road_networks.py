"""Measures of all nodes of large road networks, against single searches by SciPy.

A job may take as long as a stated number of searches. Its rival does a tenth of them, so its target
is 0.1.
"""

import random
from functools import lru_cache, partial

import networkx as nx
from scipy.sparse.csgraph import dijkstra

import nx_spatial
from tests.benchmarks.inputs import load
from tests.benchmarks.job import Job
from tests.networks import state_roads


@lru_cache(maxsize=1)
def roads(name, one_way=False):
    """A state's roads or a seeded street grid. With `one_way`, a tenth of the streets are so."""
    G = load(name) if ":" in name else state_roads(name)
    if not one_way:
        return G
    rng, directed = random.Random(1), G.to_directed()
    directed.remove_edges_from(rng.sample(edge, 2) for edge in G.edges if rng.random() < 0.1)
    return directed


@lru_cache(maxsize=1)
def matrix_of(G):
    with nx_spatial.disable():
        return nx.to_scipy_sparse_array(G, weight="length")


def job(measure, name, call, searches, one_way=False):
    def graph():
        matrix_of(G := roads(name, one_way))
        return G

    def search(_, G):
        for source in random.Random(1).sample(range(len(G)), searches // 10):
            dijkstra(matrix_of(G), indices=source)

    Job(
        f"roads {name}, {measure}",
        graph,
        call,
        {f"{searches // 10} searches": search},
        target=0.1,
        agree=None,
        in_networkx=False,  # It would take days.
        extra=True,
    )


for name in ("NY", "FLA", "streets:250000"):
    closeness = partial(nx.closeness_centrality, distance="length")
    job("closeness", name, nx.closeness_centrality, 150)
    job("weighted closeness", name, closeness, 150)
    job("Wiener index", name, partial(nx.wiener_index, weight="length"), 150)
    job("eccentricity", name, partial(nx.eccentricity, weight="length"), 300)
    job("betweenness", name, nx.betweenness_centrality, 600)
    job("weighted betweenness", name, partial(nx.betweenness_centrality, weight="length"), 300)
    job("edge betweenness", name, partial(nx.edge_betweenness_centrality, weight="length"), 300)
    job("directed closeness", name, closeness, 300, one_way=True)
