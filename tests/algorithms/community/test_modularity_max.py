import sys

import networkx as nx
import pytest

from tests.algorithms.community.inputs import SHAPES, weighted
from tests.differential.compare import assert_agrees
from tests.processes import printed_by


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


@pytest.mark.parametrize("hub", [0, 60, 120])
def test_a_star_is_merged_as_in_networkx(hub):
    G = nx.star_graph([hub, *(leaf for leaf in range(121) if leaf != hub)])
    assert_agrees("greedy_modularity_communities", G)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_a_star_fits_under_a_linear_memory_cap():
    code = """
        import resource, psutil, networkx as nx
        def communities(G):
            return nx.community.greedy_modularity_communities(G, backend="spatial")
        communities(nx.star_graph(100))
        G = nx.star_graph(5000)
        cap = psutil.Process().memory_info().vms + 30 * 2**20
        resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
        print(*map(len, communities(G)))
    """
    assert printed_by(code) == "5001"
