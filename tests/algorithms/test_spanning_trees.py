"""Spanning trees of graphs large enough for many rounds and ties."""

import random

import networkx as nx
import pytest

from tests.differential.compare import assert_agrees


@pytest.mark.parametrize("algorithm", ["kruskal", "prim", "boruvka"])
@pytest.mark.parametrize("name", ["minimum_spanning_tree", "maximum_spanning_tree"])
def test_ties_fall_as_in_networkx(name, algorithm):
    G, rng = nx.grid_2d_graph(16, 16), random.Random(1)
    for _, _, data in G.edges(data=True):
        data["weight"] = rng.randint(1, 5)
    assert_agrees(name, G, algorithm=algorithm)


def test_a_tree_has_its_own_attributes_and_edges_share_the_graph_s():
    G = nx.Graph([(0, 1, {"weight": 2})])
    assert nx.minimum_spanning_tree(G, backend="spatial")[0][1] is not G[0][1]
    assert next(nx.minimum_spanning_edges(G, backend="spatial"))[2] is G[0][1]


def test_text_is_not_a_weight():
    with pytest.raises(TypeError, match="real number"):
        nx.minimum_spanning_tree(nx.Graph([(0, 1, {"weight": "2"})]), backend="spatial")
