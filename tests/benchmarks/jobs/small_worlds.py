"""Edge swaps, and the small-world coefficients."""

import random
from functools import partial

import networkx as nx

from tests.benchmarks.inputs import load
from tests.benchmarks.job import Job

# Each run swaps the same graph again, so it must not start with the same draws.
STREAM = random.Random(1)


def swap(G, count):
    # A function that edits its graph comes to the backend only by name.
    backend = "spatial" if "spatial" in nx.config.backend_priority.algos else "networkx"
    return nx.double_edge_swap(G, count, 100 * count, seed=STREAM, backend=backend)


Job("sigma, worm", "celegans", partial(nx.sigma, seed=1), target=50, extra=True)
Job("omega, worm", "celegans", partial(nx.omega, seed=1), target=50, extra=True)
Job("sigma, worm, one reference", "celegans", partial(nx.sigma, nrand=1, seed=1), target=50)
Job("omega, worm, one reference", "celegans", partial(nx.omega, nrand=1, seed=1), target=50)
Job(
    "double_edge_swap, facebook, 100,000 swaps",
    lambda: load("facebook").copy(),
    partial(swap, count=100_000),
)

for graph in ("dense:10", "scale-free:1000 strings", "streets:1000", "tree:1000", "dense:100"):
    for function in (nx.random_reference, nx.lattice_reference):
        name = f"family {function.__name__}, {graph}"
        Job(name, graph, partial(function, niter=1, seed=1), extra=True)
    name = f"family double_edge_swap, {graph}, one swap"
    Job(name, lambda graph=graph: load(graph).copy(), partial(swap, count=1), extra=True)
