"""Directed acyclic graphs and traversals."""

import random
from functools import partial
from itertools import islice

import networkx as nx

from tests.benchmarks.job import Job


def citations(n):
    """Each node has arcs from three earlier ones, which are often hubs."""
    return nx.DiGraph(nx.barabasi_albert_graph(n, 3, seed=1).edges)


def pipeline(n):
    """A deep DAG of strings. Each node has arcs from two of the sixty before it."""
    rng, names = random.Random(1), [f"step {i}" for i in range(n)]
    G = nx.empty_graph(names, nx.DiGraph)
    for i in range(1, n):
        G.add_edges_from((rng.choice(names[max(0, i - 60) : i]), names[i]) for _ in range(2))
    return G


def first(G):
    return next(iter(G))


def whole(function, most=None):
    return lambda G: list(islice(function(G), most))


def from_first(function):
    return lambda G: function(G, first(G))


def listed_from_first(function):
    return lambda G: list(function(G, first(G)))


#: By name: the large size, the call, and rustworkx's call if it has one.
ON_DAGS = {
    "descendants": (50_000, from_first(nx.descendants), lambda rx, g: rx.descendants(g, 0)),
    "acyclicity": (
        50_000,
        nx.is_directed_acyclic_graph,
        lambda rx, g: rx.is_directed_acyclic_graph(g),
    ),
    "topological sort": (
        50_000,
        whole(nx.topological_sort),
        lambda rx, g: list(rx.topological_sort(g)),
    ),
    "longest path": (50_000, nx.dag_longest_path, lambda rx, g: rx.dag_longest_path(g)),
    "transitive closure": (500, nx.transitive_closure, None),
    "closure of a DAG": (500, nx.transitive_closure_dag, None),
    "transitive reduction": (
        1000,
        nx.transitive_reduction,
        lambda rx, g: rx.transitive_reduction(g),
    ),
    "condensation": (20_000, nx.condensation, lambda rx, g: rx.condensation(g)),
    "dominators": (
        10_000,
        from_first(nx.immediate_dominators),
        lambda rx, g: rx.immediate_dominators(g, 0),
    ),
    "dominance frontiers": (
        10_000,
        from_first(nx.dominance_frontiers),
        lambda rx, g: rx.dominance_frontiers(g, 0),
    ),
    "common ancestor": (20_000, lambda G: nx.lowest_common_ancestor(G, *list(G)[-2:]), None),
    "all common ancestors": (200, whole(nx.all_pairs_lowest_common_ancestor), None),
    "all topological sorts": (50, whole(nx.all_topological_sorts, 5000), None),
    "antichains": (50, whole(nx.antichains, 20_000), None),
}
for name, (size, call, peer) in ON_DAGS.items():
    for make, n in (citations, 10), (citations, size), (pipeline, size):
        peers = {"rustworkx": peer} if peer else {}
        label = f"DAG: {name}, {make.__name__} of {n}"
        target = None if n == 10 else 1 if peer else 4
        Job(label, partial(make, n), call, peers, target=target, agree=None, extra=True)

TRAVERSALS = {
    "bfs_edges": listed_from_first(nx.bfs_edges),
    "bfs_layers": listed_from_first(nx.bfs_layers),
    "bfs_successors": listed_from_first(nx.bfs_successors),
    "bfs_tree": from_first(nx.bfs_tree),
    "dfs_preorder_nodes": listed_from_first(nx.dfs_preorder_nodes),
    "dfs_tree": from_first(nx.dfs_tree),
    "edge_bfs": listed_from_first(nx.edge_bfs),
    "edge_dfs": listed_from_first(nx.edge_dfs),
    "descendants_at_distance": lambda G: nx.descendants_at_distance(G, first(G), 8),
    "is_bipartite": nx.is_bipartite,
    "is_forest": nx.is_forest,
}
for name, call in TRAVERSALS.items():
    for graph in "tree:10", "tree:20000", "lattice:20000":
        target = 1 if graph == "tree:10" else 4
        Job(f"traversal: {name}, {graph}", graph, call, target=target, extra=True)
