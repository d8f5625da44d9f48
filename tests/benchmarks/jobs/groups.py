"""Cliques, trusses, colorings and their relatives."""

from functools import partial

import networkx as nx
from networkx import community

from tests.benchmarks.job import Job


def same_cliques(ours, theirs):
    """The peers number the nodes, so only the sizes are compared."""
    return sorted(map(len, ours)) == sorted(map(len, theirs))


def maximal_cliques(G):
    return list(nx.find_cliques(G))


def all_cliques(G):
    return list(nx.enumerate_all_cliques(G))


def clique_communities(G):
    return list(community.k_clique_communities(G, 3))


def fluid_communities(G):
    return list(community.asyn_fluidc(G, 5, seed=1))


def clique_number(G):
    return nx.max_weight_clique(G, None)[1]


job = partial(Job, peer_converts=True, extra=True)
for graph in ("geometric:5000 strings", "scale-free:20000", "dense:150"):
    for name, call, peer in (
        ("maximal cliques", maximal_cliques, lambda _, g: g.maximal_cliques()),
        ("all cliques", all_cliques, lambda _, g: g.cliques()),
    ):
        job(f"{name}, {graph}", graph, call, {"igraph": peer}, agree=same_cliques)
    job(f"clique numbers, {graph}", graph, nx.node_clique_number, target=3)
    job(f"truss, {graph}", graph, partial(nx.k_truss, k=4), target=4)
    job(f"onion layers, {graph}", graph, nx.onion_layers, target=4)
    job(
        f"smallest last, {graph}",
        graph,
        partial(nx.greedy_color, strategy="smallest_last"),
        target=3,
    )
    job(
        f"greedy coloring, {graph}",
        graph,
        nx.greedy_color,
        {"igraph": lambda _, g: g.vertex_coloring_greedy()},
        agree=None,
    )
for graph in ("scale-free:1500", "streets:1500"):
    job(f"clique percolation, {graph}", graph, clique_communities, target=3)
    job(f"bisection, {graph}", graph, partial(community.kernighan_lin_bisection, seed=1), target=15)
    job(f"independent set, {graph}", graph, partial(nx.maximal_independent_set, seed=1), target=15)
    job(f"interchange, {graph}", graph, partial(nx.greedy_color, interchange=True), target=15)
    job(
        f"DSATUR, {graph}",
        graph,
        partial(nx.greedy_color, strategy="DSATUR"),
        {"igraph": lambda _, g: g.vertex_coloring_greedy("dsatur")},
        agree=None,
    )
    job(
        f"fluid communities, {graph}",
        graph,
        fluid_communities,
        {"igraph": lambda _, g: g.community_fluid_communities(5)},
        agree=None,
    )
for graph in ("scale-free:1500", "dense:200"):
    job(
        f"largest clique, {graph}", graph, clique_number, {"igraph": lambda _, g: g.clique_number()}
    )
