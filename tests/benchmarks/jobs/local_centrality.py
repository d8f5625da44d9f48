"""Radius-limited centrality."""

from functools import partial

import networkx as nx

from tests.benchmarks.job import Job, same_numbers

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


job = partial(Job, weight="length", in_networkx=False)
NAME = "betweenness and harmonic within 800 m and 2 km"
job(f"{NAME}, streets", "streets_undirected", ours, {"igraph": with_igraph}, agree=agree, target=3)
job(f"{NAME}, directed streets", "streets", ours, {"igraph": with_igraph}, agree=agree)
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
