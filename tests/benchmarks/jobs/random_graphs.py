"""networkx's generators, at mean degree 10."""

import math

import networkx as nx

from tests.benchmarks.job import Job


def radius(n, degree=10):
    return math.sqrt(degree / (math.pi * n))


#: Each generator's arguments for n nodes, a size, and its target at that size.
GENERATORS = {
    "gnp_random_graph": (lambda n: (n, min(10 / n, 0.5)), 6000, 20),
    "waxman_graph": (lambda n: (n, 0.4, math.sqrt(2.3 / n)), 2500, 20),
    "geographical_threshold_graph": (lambda n: (n, 0.6 * n), 2500, 20),
    "fast_gnp_random_graph": (lambda n: (n, min(10 / n, 0.5)), 100_000, 2),
    "gnm_random_graph": (lambda n: (n, min(5 * n, n * n // 4)), 100_000, 2),
    "watts_strogatz_graph": (lambda n: (n, min(10, n // 2), 0.1), 100_000, 2),
    "newman_watts_strogatz_graph": (lambda n: (n, min(10, n // 2), 0.1), 100_000, 2),
    "connected_watts_strogatz_graph": (lambda n: (n, min(10, n // 2), 0.1), 100_000, 2),
    "barabasi_albert_graph": (lambda n: (n, 5), 100_000, 2),
    "configuration_model": (lambda n: ([5, 15] * (n // 2),), 100_000, 2),
    "random_geometric_graph": (lambda n: (n, radius(n)), 100_000, 2),
    "soft_random_geometric_graph": (lambda n: (n, radius(n)), 100_000, 2),
    "thresholded_random_geometric_graph": (lambda n: (n, radius(n, 25), 2), 100_000, 2),
}


def generator(label, name, arguments, **options):
    Job(label, None, lambda _: getattr(nx, name)(*arguments, seed=1), **options)


for name, (arguments, size, target) in GENERATORS.items():
    generator(f"{name}, {size:,} nodes", name, arguments(size), target=target)
    for n in (10, 1000):
        generator(f"family {name}, {n:,} nodes", name, arguments(n), extra=True)
