import networkx as nx
import pytest

from tests.algorithms.community.inputs import KINDS, SHAPES, weighted
from tests.differential.compare import assert_agrees


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("shape", SHAPES)
def test_modularity_is_equal_to_the_last_bit(shape, kind):
    G = weighted(shape, kind)
    communities = [list(G)[start::3] for start in range(3)]
    ours = nx.community.modularity(G, iter(communities), resolution=0.7, backend="spatial")
    assert ours == nx.community.modularity(G, communities, resolution=0.7, backend="networkx")


@pytest.mark.parametrize("communities", [[[0, 1], [[2]]], [[0, 1, 1]], [0, 1, 2], None, []])
@pytest.mark.parametrize("name", ["modularity", "is_partition"])
def test_what_is_no_partition(name, communities):
    assert_agrees(name, nx.path_graph(3), communities, may_call=["NotAPartition"])


def test_an_edited_weight_counts():
    G, halves = nx.path_graph(4), [{0, 1}, {2, 3}]
    before = assert_agrees("modularity", G, halves)
    G[1][2]["weight"] = 9
    assert assert_agrees("modularity", G, halves) < before
