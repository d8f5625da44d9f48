"""Spatial strength, street form, deterrence and proximity graphs."""

from functools import partial

import networkx as nx
import numpy as np

from tests.benchmarks.job import Job


def points(n):
    return np.random.default_rng(1).random((n, 2))


def million_edges():
    return nx.nearest_neighbors_graph(points(180_000), 10)


own = partial(Job, in_networkx=False)
own("mean spatial strength, a million edges", million_edges, nx.mean_spatial_strength)
own("neighborhood overlap, facebook", "facebook", nx.neighborhood_overlap, extra=True)
for measure in (
    nx.spatial_strength_centrality,
    nx.circuity,
    nx.orientation_entropy,
    nx.deterrence_function,
):
    own(f"{measure.__name__}, streets", "streets", measure, extra=True)
for generator in (
    nx.delaunay_graph,
    nx.gabriel_graph,
    nx.relative_neighborhood_graph,
    nx.euclidean_minimum_spanning_tree,
    nx.nearest_neighbors_graph,
):
    own(f"{generator.__name__}, 100,000 points", partial(points, 100_000), generator, extra=True)
