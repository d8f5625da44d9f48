"""Directed acyclic graphs."""

import networkx as nx
from hypothesis import strategies as st

from tests.differential.cases import case
from tests.differential.graphs import graphs, nodes_of


@case("topological_sort")
def mostly_acyclic(draw):
    if draw(st.integers(0, 4)) == 4:
        return (draw(graphs(weights=("int",))),), {}
    G = draw(graphs(classes=(nx.DiGraph, nx.MultiDiGraph), weights=("int",)))
    rank = {node: i for i, node in enumerate(draw(st.permutations(list(G))))}
    if nx.is_frozen(G):
        return (nx.subgraph_view(G, filter_edge=lambda u, v, *_: rank[u] < rank[v]),), {}
    G.remove_edges_from([edge for edge in G.edges if rank[edge[0]] >= rank[edge[1]]])
    return (G,), {}


@case("ancestors", "descendants")
def one_node(draw):
    G = draw(graphs(weights=("int",)))
    return (G, draw(nodes_of(G))), {}
