"""Components, and the edges and nodes that hold them together."""

import networkx as nx
from hypothesis import strategies as st

from tests.differential.cases import case
from tests.differential.graphs import graphs, nodes_of, weight_names

undirected = graphs(classes=(nx.Graph, nx.MultiGraph), weights=("int",))
directed = graphs(classes=(nx.DiGraph, nx.MultiDiGraph), weights=("int",))


@case(
    "connected_components",
    "number_connected_components",
    "is_connected",
    "biconnected_components",
    "biconnected_component_edges",
    "is_biconnected",
    "articulation_points",
)
def undirected_graph(draw):
    return (draw(undirected),), {}


@case(
    "weakly_connected_components",
    "number_weakly_connected_components",
    "is_weakly_connected",
    "strongly_connected_components",
    "number_strongly_connected_components",
    "is_strongly_connected",
)
def directed_graph(draw):
    return (draw(directed),), {}


@case("node_connected_component")
def graph_and_node(draw):
    G = draw(undirected)
    return (G, draw(nodes_of(G))), {}


@case("bridges", "has_bridges")
def graph_and_root(draw):
    G = draw(undirected)
    return (G, draw(st.none() | nodes_of(G))), {}


@case("local_bridges")
def spans(draw):
    G = draw(graphs(classes=(nx.Graph,)))
    return (G, draw(st.sampled_from([True, True, True, False])), draw(weight_names)), {}


@case("core_number")
def simple_graph(draw):
    G = draw(graphs(classes=(nx.Graph, nx.DiGraph), weights=("int",)))
    loops = list(nx.selfloop_edges(G))
    if loops and nx.is_frozen(G):
        G = nx.restricted_view(G, [], loops)
    elif loops and draw(st.integers(0, 9)) < 9:
        G.remove_edges_from(loops)
    return (G,), {}


@case("k_core", "k_shell", "k_crust", "k_corona")
def graph_and_level(draw):
    (G,), _ = simple_graph(draw)
    given = {node: i % 3 for i, node in enumerate(G)} if draw(st.integers(0, 4)) == 4 else None
    return (G, draw(st.none() | st.integers(0, 4)), given), {}
