"""Where equal objects of several types stand for one node, results name it as networkx does."""

import random

import networkx as nx
import numpy as np
import pytest

from tests.differential.compare import assert_agrees


def in_many_guises(model, cls, seed):
    G, draw = cls(), random.Random(seed)
    G.add_nodes_from(model)
    for edge in model.edges:
        G.add_edge(*(draw.choice([float, np.int64])(end) for end in edge), weight=draw.random())
    return G


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("cls", [nx.Graph, nx.MultiGraph])
def test_edges_of_searches(cls, seed):
    G = in_many_guises(nx.gnm_random_graph(40, 45, seed), cls, seed)
    assert_agrees("bridges", G)
    assert_agrees("bridges", G, root=seed)
    assert_agrees("biconnected_component_edges", G)
    for algorithm in "kruskal", "prim", "boruvka":
        assert_agrees("minimum_spanning_edges", G, algorithm)


@pytest.mark.parametrize("n", range(1, 13))
def test_the_barycenter_of_a_tree(n):
    assert_agrees("barycenter", in_many_guises(nx.random_labeled_tree(n, seed=n), nx.Graph, n))


@pytest.mark.parametrize("prefix", ["", "edge_"])
def test_current_flow_betweenness(prefix):
    G = in_many_guises(nx.karate_club_graph(), nx.Graph, 1)
    assert_agrees(f"{prefix}current_flow_betweenness_centrality", G, tolerance=1e-8)
