import networkx as nx
import pytest

from tests.algorithms.community.inputs import SHAPES, weighted
from tests.differential.compare import assert_agrees


@pytest.mark.parametrize("kind", ["int", "tenths"])
@pytest.mark.parametrize("shape", SHAPES)
def test_merges_are_those_of_networkx(shape, kind):
    assert_agrees("greedy_modularity_communities", weighted(shape, kind), "weight")


def test_components_are_joined_to_reach_best_n():
    G = nx.disjoint_union_all(map(nx.path_graph, [3, 9, 1, 4, 4]))
    assert len(assert_agrees("greedy_modularity_communities", G, best_n=2)) == 2


@pytest.mark.parametrize("nodes", [[1, "a", 2], [frozenset("a"), frozenset("b"), frozenset("c")]])
def test_nodes_without_an_order_are_declined(nodes):
    with pytest.raises(NotImplementedError):
        nx.community.greedy_modularity_communities(nx.path_graph(nodes), backend="spatial")
