"""Node and edge connectivity."""

import networkx as nx
from hypothesis import strategies as st

from tests.differential.cases import case
from tests.differential.graphs import graphs, nodes_of

flow_functions = st.sampled_from([None, None, nx.flow.dinitz, nx.flow.preflow_push])
cutoffs = st.sampled_from([None, None, 0, 1, 2, 1.5, 2.0, 99])


def small_graphs(max_nodes=12):
    return graphs(weights=("int",), max_nodes=max_nodes)


@case("local_node_connectivity", "local_edge_connectivity", "edge_connectivity")
@case("node_disjoint_paths", "edge_disjoint_paths")
def pair(draw):
    G = draw(small_graphs(16))
    return (G, draw(nodes_of(G)), draw(nodes_of(G))), {"cutoff": draw(cutoffs)}


@case("node_connectivity", "minimum_edge_cut", "minimum_node_cut")
def pair_or_whole(draw):
    G = draw(small_graphs())
    ends = [draw(nodes_of(G)) for _ in range(draw(st.sampled_from([0, 0, 0, 1, 2])))]
    return (G, *ends), {"flow_func": draw(flow_functions)}


@case("minimum_st_node_cut", "minimum_st_edge_cut")
def pair_by_any_method(draw):
    G = draw(small_graphs(16))
    return (G, draw(nodes_of(G)), draw(nodes_of(G))), {"flow_func": draw(flow_functions)}


@case("edge_connectivity")
def whole(draw):
    G = draw(small_graphs())
    return (G,), {"flow_func": draw(flow_functions), "cutoff": draw(cutoffs)}


@case("average_node_connectivity", "all_pairs_node_connectivity")
def all_pairs(draw):
    return (draw(small_graphs(7)),), {"flow_func": draw(flow_functions)}


@case("all_pairs_node_connectivity")
def some_pairs(draw):
    G = draw(small_graphs())
    return (G, draw(st.lists(nodes_of(G), max_size=4))), {}


@case("k_edge_components")
def at_least_k(draw):
    G = draw(graphs(classes=(nx.Graph, nx.DiGraph), weights=("int",), max_nodes=12))
    return (G, draw(st.sampled_from([3, 3, 2, 2, 4, 1, 1.5, 0]))), {}


@case("bridge_components")
def simple(draw):
    return (draw(graphs(classes=(nx.Graph,), weights=("int",))),), {}
