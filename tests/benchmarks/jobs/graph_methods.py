"""Copies, bulk additions, loops over subgraph views, and the functions that edit a graph."""

from functools import partial

import networkx as nx

from tests.benchmarks.job import Job


def attributed(cls, n=50_000):
    """A random graph with three edges for each node, and a few attributes."""
    G, edges = cls(), nx.gnm_random_graph(n, 3 * n, seed=1).edges
    G.add_nodes_from(range(n), x=0.5)
    G.add_edges_from(edges, weight=1.5, kind="street")
    return G


def most_of(G):
    return G.subgraph(range(2 * len(G) // 3))


for cls in (nx.Graph, nx.MultiDiGraph):
    make, name = partial(attributed, cls), cls.__name__
    Job(f"{name}.copy", make, lambda G: G.copy(), target=4)
    Job(f"{name}.subgraph.copy", make, lambda G: most_of(G).copy(), target=4)
    Job(f"{name}.to_undirected", make, lambda G: G.to_undirected(), target=4)
    Job(f"{name}.add_edges_from", make, lambda G: type(G)().add_edges_from(G.edges(data=True)))
    Job(f"{name}.subgraph.edges", make, lambda G: list(most_of(G).edges(data=True)))
    Job(f"{name}.subgraph.degree", make, lambda G: dict(most_of(G).degree))
Job("MultiDiGraph.reverse", partial(attributed, nx.MultiDiGraph), lambda G: G.reverse(), target=4)
Job("Graph.copy, ten nodes", partial(attributed, nx.Graph, 10), lambda G: G.copy(), target=1)
Job(
    "directed edge swaps",
    partial(attributed, nx.DiGraph, 2000),
    lambda G: nx.directed_edge_swap(G.copy(), nswap=20_000, max_tries=10**6, seed=1),
)
Job(
    "connected edge swaps",
    partial(nx.barabasi_albert_graph, 2000, 3, seed=1),
    lambda G: nx.connected_double_edge_swap(G.copy(), 20_000, seed=1),
)
