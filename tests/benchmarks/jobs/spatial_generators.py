"""The spatial models, against networkx's plain Barabasi-Albert graph with as many edges."""

from functools import partial

import networkx as nx
import numpy as np

import nx_spatial
from tests.benchmarks.job import Job

N, M = 200_000, 5


def plain(_module, _input):
    with nx_spatial.disable():
        return nx.barabasi_albert_graph(N, M, seed=1)


def generator(name, call, target, given=None, extra=False):
    rivals = {"barabasi_albert_graph": plain}
    options = {"agree": None, "in_networkx": False, "extra": extra}
    Job(f"generator, {name}", given, call, rivals, target=target, **options)


def degrees():
    return [k for _, k in nx.spatial_preferential_attachment_graph(N, M, 0, seed=1).degree]


def small_graph():
    return nx.spatial_preferential_attachment_graph(N // 50, 2, 3, seed=1)


def clusters():
    """Longitudes and latitudes around 300 centers, at scales from metres to a country."""
    rng = np.random.default_rng(1)
    centers, scales = rng.uniform(-60, 60, (300, 2)), 10 ** rng.uniform(-4, 0.5, (300, 1))
    which = rng.integers(300, size=N)
    return centers[which] + scales[which] * rng.normal(size=(N, 2))


def attachment(beta, pos=None, **space):
    return nx.spatial_preferential_attachment_graph(N, M, beta, pos=pos, seed=1, **space)


def fitness(beta, _input):
    return nx.geographical_fitness_graph(N, beta, mean_degree=2 * M, seed=1)


for beta in (0, 1, 2, 3, 50):
    extra = beta not in (1, 3)
    generator(f"attachment, beta {beta}", partial(attachment, beta), 1, extra=extra)
    generator(f"fitness, beta {beta}", partial(fitness, beta), 0.5, extra=extra)
    configuration = partial(nx.spatial_configuration_model, beta=beta, seed=1)
    generator(f"configuration, beta {beta}", configuration, 0.5, degrees, extra)

for keep in (False, True):
    reference = partial(nx.spatial_random_reference, beta=3, keep_lengths=keep, seed=1)
    generator(f"random reference, keep_lengths={keep}", reference, None, small_graph, True)

for dim in (1, 3):
    generator(f"attachment, dim {dim}", partial(attachment, 3, dim=dim), 1, extra=True)
generator("attachment, sphere", partial(attachment, 3, metric="great_circle"), 1, extra=True)
generator("attachment, clusters", partial(attachment, 3, metric="great_circle"), 1, clusters, True)
