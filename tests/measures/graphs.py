"""Graphs with positions, and the plain forms that the measures are defined on."""

import networkx as nx
from hypothesis import strategies as st

from tests.differential.graphs import graphs
from tests.geometry.oracles import DISTANCES, manhattan


@st.composite
def placed_graphs(draw):
    """A graph of any kind, the arguments `pos` and `metric`, and the distance between two nodes."""
    G = draw(graphs(weights=("float", "int", "numpy"), max_nodes=14))
    metric = draw(st.sampled_from([*DISTANCES, manhattan]))
    rng = draw(st.randoms(use_true_random=True))
    scale = 80 if metric == "great_circle" else 1
    pos = {node: (scale * rng.random(), scale * rng.random()) for node in G}
    distance = DISTANCES.get(metric, metric)
    return G, {"pos": pos, "metric": metric}, lambda u, v: distance(pos[u], pos[v])


def simple(G):
    """The underlying simple undirected graph, with the least ``weight`` of each pair."""
    H = nx.Graph()
    H.add_nodes_from(G)
    edges = sorted(G.edges(data="weight", default=1), key=lambda edge: -edge[2])
    H.add_weighted_edges_from(edge for edge in edges if edge[0] != edge[1])
    return H


def by_pair(values):
    pairs = {frozenset(edge): value for edge, value in values.items()}
    assert len(pairs) == len(values)
    return pairs
