"""Directed acyclic graphs."""

import networkx as nx
from hypothesis import strategies as st

from tests.differential.cases import case
from tests.differential.graphs import WEIGHTS, graphs, nodes_of, weight_names


@case("topological_sort", "topological_generations", "has_cycle", "is_directed_acyclic_graph")
def mostly_acyclic(draw, weights=("int",)):
    if draw(st.integers(0, 4)) == 4:
        return (draw(graphs(weights=("int",))),), {}
    G = draw(graphs(classes=(nx.DiGraph, nx.MultiDiGraph), weights=weights))
    rank = {node: i for i, node in enumerate(draw(st.permutations(list(G))))}
    if nx.is_frozen(G):
        return (nx.subgraph_view(G, filter_edge=lambda u, v, *_: rank[u] < rank[v]),), {}
    G.remove_edges_from([edge for edge in G.edges if rank[edge[0]] >= rank[edge[1]]])
    return (G,), {}


@case("ancestors", "descendants")
def one_node(draw):
    G = draw(graphs(weights=("int",)))
    return (G, draw(nodes_of(G))), {}


@case("lexicographical_topological_sort")
def with_key(draw):
    keys = [None, repr, lambda node: len(repr(node)) % 2]
    return mostly_acyclic(draw)[0], {"key": draw(st.sampled_from(keys))}


@case("dag_longest_path", "dag_longest_path_length")
def weighted(draw):
    (G,), _ = mostly_acyclic(draw, tuple(WEIGHTS))
    return (G, draw(weight_names), draw(st.sampled_from([1, 0, -1, 2.5]))), {}


@case("dag_longest_path")
def in_given_order(draw):
    (G, *options), _ = weighted(draw)
    if G.is_directed() and nx.is_directed_acyclic_graph(G) and draw(st.integers(0, 4)) < 4:
        return (G, *options, list(nx.lexicographical_topological_sort(G, key=repr))), {}
    return (G, *options, draw(st.lists(nodes_of(G), unique=True, max_size=3))), {}
