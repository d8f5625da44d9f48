"""The spring layout, and the power-law fit."""

import networkx as nx
import numpy as np
from scipy.spatial import cKDTree

import nx_spatial
from tests.benchmarks.inputs import load
from tests.benchmarks.job import Job


def separation(blogs, points):
    """The share of each blog's ten nearest in the picture that are on its side of politics."""
    side = np.array([value for _, value in blogs.nodes(data="value")])
    nearest = cKDTree(points).query(points, 11)[1][:, 1:]
    return (side[nearest] == side[:, None]).mean()


def parts_the_blogs_as_well(ours, theirs):
    blogs = load("polblogs")
    return separation(blogs, list(ours.values())) >= separation(blogs, theirs)


def layout(name, graph, peers, agree=None, **options):
    Job(
        f"spring layout, {name}",
        graph,
        lambda G: nx_spatial.spring_layout(G, seed=1),
        peers,
        agree=agree,
        in_networkx=False,
        **options,
    )


IGRAPH = {"igraph": lambda _, g: g.layout_fruchterman_reingold().coords}
NETWORKX = {"nx.spring_layout": lambda _, G: list(nx.spring_layout(G, seed=1).values())}

layout("blogs", "polblogs", IGRAPH, parts_the_blogs_as_well, target=1)
layout("blogs, against networkx", "polblogs", NETWORKX, parts_the_blogs_as_well, extra=True)
for size in (10, 400):
    layout(f"{size} nodes", f"scale-free:{size}", NETWORKX, target=1, extra=True)
for family in ("scale-free", "lattice", "components"):
    layout(f"100,000 nodes, {family}", f"{family}:100000", {}, extra=True)

Job(
    "power-law fit with 1,000 samples, co-authors",
    "condmat",
    lambda G: nx_spatial.fit_power_law(G, seed=1),
    in_networkx=False,
)
