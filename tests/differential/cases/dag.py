"""Directed acyclic graphs."""

import networkx as nx
from hypothesis import strategies as st

from nx_spatial.core.graph.internals import shows_each_end_apart
from tests.differential.cases import case
from tests.differential.graphs import WEIGHTS, graphs, nodes_of, weight_names


@case(
    "topological_sort",
    "topological_generations",
    "has_cycle",
    "is_directed_acyclic_graph",
    "transitive_reduction",
)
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


def small(draw, most):
    """A mostly acyclic graph with few enough nodes to list all its orders or antichains."""
    (G,), _ = mostly_acyclic(draw)
    if nx.is_frozen(G):
        return nx.restricted_view(G, list(G)[most:], [])
    G.remove_nodes_from(list(G)[most:])
    return G


def some_order(draw, G):
    """None, a topological order, or a list of nodes that is none."""
    kind = draw(st.integers(0, 3))
    if kind == 3:
        return draw(st.lists(nodes_of(G), max_size=8))
    if kind == 2 and nx.is_directed_acyclic_graph(G):
        return list(nx.lexicographical_topological_sort(G, key=repr))
    return None


@case("all_topological_sorts")
def few_orders(draw):
    return (small(draw, 5),), {}


@case("antichains")
def few_antichains(draw):
    G = small(draw, 7)
    return (G, some_order(draw, G)), {}


@case("transitive_closure_dag")
def closed_in_order(draw):
    (G,), _ = mostly_acyclic(draw)
    return (G, some_order(draw, G)), {}


@case("transitive_closure")
def closed(draw):
    G = draw(graphs(weights=("int",)).filter(lambda G: not shows_each_end_apart(G)))
    return (G, draw(st.sampled_from([False, True, None, False, True, None, 1, "yes"]))), {}


digraphs = graphs(classes=(nx.DiGraph, nx.MultiDiGraph), weights=("int",))


@case("condensation")
def condensed(draw):
    G = draw(digraphs)
    nodes = list(G)
    return (G, draw(st.sampled_from([None, None, [nodes[::2], set(nodes[1::2])], [nodes[1:]]]))), {}


@case("immediate_dominators", "dominance_frontiers")
def from_a_start(draw):
    G = draw(digraphs)
    return (G, draw(nodes_of(G))), {}


def some_pairs(G):
    return st.none() | st.lists(st.tuples(nodes_of(G), nodes_of(G)), max_size=6)


@case("lowest_common_ancestor")
def one_pair(draw):
    (G,), _ = mostly_acyclic(draw)
    return (G, draw(nodes_of(G)), draw(nodes_of(G))), {"default": "none"}


@case("all_pairs_lowest_common_ancestor")
def pairs_in_a_dag(draw):
    (G,), _ = mostly_acyclic(draw)
    return (G, draw(some_pairs(G))), {}


@case("tree_all_pairs_lowest_common_ancestor")
def pairs_in_a_tree(draw):
    G = draw(digraphs)
    if not nx.is_frozen(G) and draw(st.integers(0, 3)) < 3:
        G.clear_edges()
        nodes = draw(st.permutations(list(G)))
        for i in range(1, len(nodes)):
            G.add_edge(nodes[draw(st.integers(0, i - 1))], nodes[i])
    return (G, draw(st.none() | nodes_of(G)), draw(some_pairs(G))), {}
