"""The betweenness family, and the communities found with it."""

import random

import networkx as nx
import numpy as np
from hypothesis import strategies as st

from tests.differential.cases import case
from tests.differential.graphs import graphs, nodes_of, weight_names


def sampling(draw, G):
    k = draw(st.none() | st.integers(-1, len(G) + 1))
    seed = random.Random(draw(st.integers(0, 99)))
    return {"k": k, "seed": seed, "normalized": draw(st.booleans()), "weight": draw(weight_names)}


@case("betweenness_centrality")
def nodes(draw):
    G = draw(graphs())
    return (G,), {**sampling(draw, G), "endpoints": draw(st.booleans())}


@case("edge_betweenness_centrality")
def edges(draw):
    G = draw(graphs())
    return (G,), sampling(draw, G)


@case("betweenness_centrality_subset", "edge_betweenness_centrality_subset")
def subsets(draw):
    G = draw(graphs())
    some = st.lists(nodes_of(G), max_size=6) | st.sampled_from([list(G)[::2], list(G) * 2, set(G)])
    options = {"normalized": draw(st.booleans()), "weight": draw(weight_names)}
    return (G, draw(some), draw(some)), options


cutoffs = st.sampled_from([None, None, None, False, 0, 1, 2, 2.5, 0.3, -1, float("inf")])


@case("load_centrality")
def load(draw):
    G = draw(graphs())
    v = draw(st.one_of(st.none(), st.none(), nodes_of(G)))
    return (G, v, draw(cutoffs), draw(st.booleans()), draw(weight_names)), {}


@case("edge_load_centrality")
def edge_load(draw):
    return (draw(graphs()), draw(cutoffs)), {}


@case("percolation_centrality")
def percolation(draw):
    G = draw(graphs())
    rng = random.Random(draw(st.integers(0, 99)))
    kinds = [rng.random, lambda: rng.randint(0, 1), lambda: np.float64(0.1 + rng.random())]
    state = draw(st.sampled_from(kinds))
    states = {node: state() for node in G}
    if draw(st.booleans()):
        return (G,), {"states": states, "weight": draw(weight_names)}
    for node in list(G)[::2]:
        G.nodes[node]["sick"] = states[node]
    return (G, "sick"), {"weight": draw(weight_names)}


def heaviest(G):
    return max(G.edges(data="weight", default=1), key=lambda edge: edge[2])[:2]


@case("girvan_newman")
def hierarchy(draw):
    return (draw(graphs(max_nodes=16)), draw(st.sampled_from([None, None, heaviest]))), {}


@case("edge_betweenness_partition")
def partition(draw):
    G = draw(graphs(max_nodes=16, classes=(nx.Graph, nx.MultiGraph, nx.Graph, nx.DiGraph)))
    return (G, draw(st.integers(0, len(G) + 1))), {"weight": draw(weight_names)}
