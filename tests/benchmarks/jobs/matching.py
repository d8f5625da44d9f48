"""Matchings, tours and Steiner trees."""

import math
import random
from functools import partial
from itertools import combinations

import networkx as nx

from tests.benchmarks.job import Job


def cities(n):
    """The complete graph of whole distances between random points."""
    rng, G = random.Random(n), nx.Graph()
    at = [(rng.uniform(0, 1e4), rng.uniform(0, 1e4)) for _ in range(n)]
    G.add_weighted_edges_from(
        (u, v, round(math.dist(at[u], at[v]))) for u, v in combinations(range(n), 2)
    )
    return G


def two_sides(n):
    return nx.bipartite.gnmk_random_graph(n // 2, n // 2, 2 * n, seed=1)


def some_nodes(G):
    return random.Random(1).sample(list(G), min(len(G) // 2, 40))


def rustworkx_matching(rx, graph):
    return rx.max_weight_matching(graph, weight_fn=int)


for name, graph, weight in [
    ("complete", partial(cities, 120), "weight"),
    ("sparse", "scale-free:1000 integer", "weight"),
    ("unweighted", "streets:2000", None),
]:
    Job(
        f"maximum-weight matching, {name}",
        graph,
        nx.max_weight_matching,
        {"rustworkx": rustworkx_matching},
        weight=weight,
        target=1,
        agree=None,
        extra=True,
    )

FOLLOWED = partial(Job, target=15, extra=True)
FOLLOWED("minimum-weight matching", partial(cities, 120), nx.min_weight_matching)
FOLLOWED("Christofides's tour", partial(cities, 200), nx.approximation.christofides)
FOLLOWED("eulerize", "streets:200", nx.eulerize)
FOLLOWED(
    "Hopcroft-Karp matching",
    partial(two_sides, 50_000),
    lambda G: nx.bipartite.maximum_matching(G, range(len(G) // 2)),
)
FOLLOWED(
    "salesman's tour",
    "streets:500",
    lambda G: nx.approximation.traveling_salesman_problem(G, "length", some_nodes(G)),
)
for method, graph in ("mehlhorn", "streets:20000"), ("kou", "streets:5000"):
    FOLLOWED(
        f"Steiner tree, {method}",
        graph,
        lambda G, method=method: nx.approximation.steiner_tree(G, some_nodes(G), "length", method),
    )
Job("maximal matching", "scale-free:100000", nx.maximal_matching, target=4, extra=True)
FOLLOWED("greedy tour", partial(cities, 500), nx.approximation.greedy_tsp)
