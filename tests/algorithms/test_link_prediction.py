"""Link scores on larger graphs, and while the graph is edited."""

import random
from collections import OrderedDict

import networkx as nx
import pytest

from tests.differential.compare import assert_agrees, assert_unchanged_by_priority

SCORES = [
    "jaccard_coefficient",
    "adamic_adar_index",
    "resource_allocation_index",
    "preferential_attachment",
    "common_neighbor_centrality",
    "cn_soundarajan_hopcroft",
    "ra_index_soundarajan_hopcroft",
    "within_inter_cluster",
]


def clustered(n, cls=nx.Graph):
    G = cls(nx.powerlaw_cluster_graph(n, 3, 0.5, seed=n))
    G.add_edges_from([(0, 0), (7, 7), (n, n + 1)])
    nx.set_node_attributes(G, {node: node % 2 for node in G}, "community")
    return G


@pytest.mark.parametrize("name", SCORES)
def test_all_unlinked_pairs_and_a_sample(name):
    assert_agrees(name, nx.relabel_nodes(clustered(50), str))
    G, rng = clustered(400), random.Random(1)
    pairs = [rng.sample(list(G), 2) for _ in range(100)] + [(0, v) for v in range(380, 402)]
    assert_agrees(name, G, pairs)


@pytest.mark.parametrize("name", SCORES)
@pytest.mark.parametrize("listed", [False, True])
def test_links_may_be_added_and_removed_as_they_are_scored(name, listed):
    def program():
        G, rng = clustered(20), random.Random(1)
        for u, v, score in getattr(nx, name)(G, list(nx.non_edges(G)) if listed else None):
            yield u, v, score
            if rng.random() < 0.2:
                G.add_edge(u, v)
                G.remove_edge(u, next(iter(G[u])))

    assert_unchanged_by_priority(program)


@pytest.mark.parametrize("name", SCORES[:4])
@pytest.mark.parametrize("label", [int, str])
def test_rare_edits_of_the_graph_or_the_list_count_in_a_long_run(name, label):
    def program():
        G, rng = nx.relabel_nodes(clustered(30), label), random.Random(1)
        pairs = [tuple(map(label, rng.sample(range(30), 2))) for _ in range(900)]
        for i, scored in enumerate(getattr(nx, name)(G, pairs)):
            yield scored
            if i == 5:
                pairs[6:8] = [label(0), label(7)], (label(7), label(7))
            elif i == 50:
                G.add_edges_from((end, "new") for end in pairs[i + 1])
                pairs.append(("new", label(1)))
            elif i == 600:
                G.remove_edges_from(list(G.edges(pairs[i + 1][0])))

    assert_unchanged_by_priority(program)


@pytest.mark.parametrize("name", SCORES[:4])
def test_a_long_list_with_a_hub_or_a_stranger(name):
    G = clustered(60)
    G.add_edges_from((0, leaf) for leaf in range(100, 900))
    pairs = [(u, v) for u in range(30) for v in range(u + 1, 60)]
    assert_agrees(name, G, pairs)
    for stranger in "absent", []:
        assert_agrees(name, G, [*pairs, (1, stranger)])


@pytest.mark.parametrize("name", SCORES)
def test_a_node_that_is_removed_meanwhile_is_an_error(name):
    def program():
        G = clustered(10)
        for scored in getattr(nx, name)(G, [(1, 2), (3, 4)]):
            G.remove_node(4)
            yield scored

    assert_unchanged_by_priority(program)


@pytest.mark.parametrize("name", SCORES)
def test_an_iterator_of_pairs_is_used_up_as_in_networkx(name):
    assert_unchanged_by_priority(lambda: getattr(nx, name)(clustered(10), iter([(1, 2)])))


def test_pairs_may_be_appended_while_they_are_scored():
    def program():
        pairs = [(0, 9)]
        for u, v, score in nx.common_neighbor_centrality(nx.path_graph(10), pairs):
            pairs += [(u, v - 1), (v - 1, u)] if u < v - 1 else []
            yield score

    assert_unchanged_by_priority(program)


@pytest.mark.parametrize("name", SCORES[:5])
def test_rows_of_another_class(name):
    class Ordered(nx.Graph):
        adjlist_inner_dict_factory = OrderedDict

    assert_agrees(name, clustered(15, Ordered))


@pytest.mark.parametrize("name", SCORES)
def test_a_hub_of_a_view(name):
    G = clustered(300)
    G.add_edges_from((0, node) for node in range(250))
    view = G.subgraph(node for node in G if node % 9 != 1)
    assert_agrees(name, view, [pair for v in (7, 200, 260, 299) for pair in [(0, v), (v, 0)]])
