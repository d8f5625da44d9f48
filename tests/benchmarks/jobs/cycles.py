"""Cycles, Eulerian trails, and the functions that list paths."""

from functools import partial

import networkx as nx

from tests.benchmarks.job import Job

STEPS_FOLLOWED, MOSTLY_RESULT = {"target": 15, "extra": True}, {"target": 4, "extra": True}


def across(function, **options):
    """Lists the paths between a graph's first and last nodes."""
    return lambda G: list(function(G, next(iter(G)), list(G)[-1], **options))


def with_negative_edges():
    G = nx.gnm_random_graph(30_000, 120_000, seed=1, directed=True)
    nx.set_edge_attributes(G, {(u, v): 1 + v % 9 + u % 50 - v % 50 for u, v in G.edges}, "weight")
    return G


Job("all simple paths", "lattice:25", across(nx.all_simple_paths), **STEPS_FOLLOWED)
Job(
    "short simple paths", "scale-free:1000", across(nx.all_simple_paths, cutoff=5), **STEPS_FOLLOWED
)
Job("all shortest paths", "lattice:100", across(nx.all_shortest_paths), **STEPS_FOLLOWED)
Job("cycle basis", "geometric:10000", nx.cycle_basis, **MOSTLY_RESULT)
Job("one cycle", lambda: nx.cycle_graph(30_000), nx.find_cycle, **STEPS_FOLLOWED)
Job("simple cycles", "lattice:25", lambda G: list(nx.simple_cycles(G)), **STEPS_FOLLOWED)
Job("short cycles", "streets:400", lambda G: list(nx.simple_cycles(G, 6)), **STEPS_FOLLOWED)
Job("chordless cycles", "lattice:36", lambda G: list(nx.chordless_cycles(G)), **STEPS_FOLLOWED)
Job("minimum cycle basis", "streets:100", nx.minimum_cycle_basis, **STEPS_FOLLOWED)
Job("girth", "streets:30000", nx.girth, {"igraph": lambda _, g: g.girth()}, target=1, extra=True)
Job("Floyd-Warshall tables", "streets:200", nx.floyd_warshall, **STEPS_FOLLOWED)
Job("Johnson's paths", "directed:500 uniform", nx.johnson, **MOSTLY_RESULT)
Job(
    "Johnson's short paths",
    partial(nx.full_rary_tree, 8, 60_000, nx.DiGraph),
    nx.johnson,
    **MOSTLY_RESULT,
)
Job("negative cycle", with_negative_edges, nx.negative_edge_cycle, **STEPS_FOLLOWED)
Job(
    "Eulerian circuit",
    "streets:10000 both-ways",
    lambda G: list(nx.eulerian_circuit(G)),
    **STEPS_FOLLOWED,
)
