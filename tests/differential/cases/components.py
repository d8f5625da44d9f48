"""Components, and the edges and nodes that hold them together."""

import networkx as nx

from tests.differential.cases import case
from tests.differential.graphs import graphs, nodes_of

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
