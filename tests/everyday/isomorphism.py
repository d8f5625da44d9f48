"""Isomorphism and planarity."""

import networkx as nx

from tests.everyday import arguments_of, graph_of


@arguments_of(
    "is_isomorphic",
    "could_be_isomorphic",
    "vf2pp_is_isomorphic",
    "fast_could_be_isomorphic",
    "faster_could_be_isomorphic",
)
def graph_and_itself(G):
    return dict.fromkeys(["G1", "G2", "FG", "SG"], G)


@graph_of("is_planar", "check_planarity")
def strip_of_triangles(n):
    G = nx.path_graph(n)
    G.add_edges_from((u, u + 2) for u in range(n - 2))
    return G
