"""The graphs that the parsers fill."""

import networkx as nx

from _nx_spatial.parsers.graph_builder import GraphBuilder
from nx_spatial.core.graph.internals import node_dict, predecessor_dict, successor_dict


def builder_of(G: nx.Graph) -> GraphBuilder:
    """What adds nodes and edges to G, which must store them as networkx's own classes do."""
    return GraphBuilder(G, node_dict(G), successor_dict(G), predecessor_dict(G))


def new_builder(directed: bool, multigraph: bool) -> GraphBuilder:
    """The builder of a new, empty graph."""
    if multigraph:
        return builder_of(nx.MultiDiGraph() if directed else nx.MultiGraph())
    return builder_of(nx.DiGraph() if directed else nx.Graph())
