"""Radius-limited centrality."""

import math
import os
from functools import partial
from importlib.util import find_spec

import networkx as nx
import numpy as np

from tests.benchmarks.inputs import load
from tests.benchmarks.job import Job, same_numbers
from tests.networks import Unavailable

RADII = [800, 2000]


def ours(G):
    return [
        nx.local_betweenness_centrality(G, RADII, weight="length"),
        nx.local_harmonic_centrality(G, RADII, weight="length"),
    ]


def with_igraph(_, g):
    return [
        *(g.betweenness(cutoff=radius, weights="weight") for radius in RADII),
        *(
            g.harmonic_centrality(mode="in", cutoff=radius, weights="weight", normalized=False)
            for radius in RADII
        ),
    ]


def agree(results, theirs):
    listed = [result[radius] for result in results for radius in RADII]
    return all(map(same_numbers, listed, theirs))


def projected_streets():
    """The streets as straight lines in metres, which cityseer needs, with its graph of them."""
    if find_spec("cityseer") is None:
        raise Unavailable("cityseer is not installed")
    os.environ["CITYSEER_QUIET_MODE"] = "true"
    from cityseer.tools import graphs, io

    streets = nx.MultiGraph(nx.relabel_nodes(load("streets_undirected"), str))
    streets = io.nx_wgs_to_utm(graphs.nx_simple_geoms(streets))
    G = nx.Graph(streets, cityseer=io.network_structure_from_nx(streets)[2])
    at = {node: (data["x"], data["y"]) for node, data in G.nodes(data=True)}
    nx.set_edge_attributes(G, {(u, v): math.dist(at[u], at[v]) for u, v in G.edges}, "length")
    return G


def with_cityseer(_, G):
    """Its compiled function, in one pass and without the GeoDataFrame around it."""
    metrics = (
        G.graph["cityseer"]
        .centrality_shortest(
            distances=RADII,
            closeness_exprs=[("harmonic", "1/c")],
            betweenness_exprs=[("betweenness", "1")],
            compute_cycles=False,
            pbar_disabled=True,
        )
        .metrics
    )
    return [metrics[name][radius] for name in ("betweenness", "harmonic") for radius in RADII]


def agree_roughly(results, theirs):
    """To 2% over all nodes: in cityseer, routes tie if their lengths agree to 1e-4."""
    listed = np.array([list(result[radius].values()) for result in results for radius in RADII])
    return (np.abs(listed - theirs).sum(axis=1) < 0.02 * listed.sum(axis=1)).all()


job = partial(Job, weight="length", in_networkx=False)
NAME = "betweenness and harmonic within 800 m and 2 km"
job(f"{NAME}, streets", "streets_undirected", ours, {"igraph": with_igraph}, agree=agree, target=3)
job(f"{NAME}, directed streets", "streets", ours, {"igraph": with_igraph}, agree=agree)
job(
    f"{NAME}, projected streets",
    projected_streets,
    ours,
    {"cityseer": with_cityseer},
    agree=agree_roughly,
)
for n in (10_000, 100_000, 1_000_000):
    within = partial(nx.local_betweenness_centrality, radius=800, weight="length")
    job(f"betweenness within 800 m, {n:,} street corners", f"streets:{n}", within, extra=True)
job(
    "angular betweenness within 800 m, streets",
    "streets_undirected",
    partial(nx.local_betweenness_centrality, radius=800, weight="length", angular=True),
    extra=True,
)
job("straightness, streets", "streets_undirected", nx.straightness_centrality, extra=True)
