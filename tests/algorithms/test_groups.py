"""Cliques, trusses, colorings and bisection, on graphs larger than the harness draws."""

import random
from itertools import islice

import networkx as nx
import numpy as np
import pytest

import nx_spatial
from nx_spatial.compat import set_order
from tests.differential.compare import assert_agrees, assert_same, assert_unchanged_by_priority


def hubs(seed):
    """Two hubs see all nodes, so that a neighborhood takes several words of a bit set."""
    G = nx.powerlaw_cluster_graph(150, 4, 0.7, seed)
    G.add_edges_from((hub, node) for hub in (70, 149) for node in G if node != hub)
    return G


def named_twice(seed):
    """The rows name each node by an equal object of another type."""
    G = nx.empty_graph(60)
    G.add_edges_from(np.array(nx.gnp_random_graph(60, 0.25, seed).edges))
    return G


def copies_of_names(seed):
    return nx.Graph(
        (f"n{u}", f"n{v}") for u, v in nx.random_geometric_graph(120, 0.17, seed=seed).edges
    )


SHAPES = {
    "dense": lambda seed: nx.gnp_random_graph(70, 0.33, seed),
    "hubs": hubs,
    "named twice": named_twice,
    "copies of names": copies_of_names,
    "caves": lambda seed: nx.relaxed_caveman_graph(12, 8, 0.2, seed),
}


@pytest.fixture(params=SHAPES)
def G(request):
    G = SHAPES[request.param](1)
    G.remove_edges_from(list(nx.selfloop_edges(G)))
    return G


@pytest.mark.parametrize(
    "name",
    [
        "find_cliques",
        "find_cliques_recursive",
        "enumerate_all_cliques",
        "node_clique_number",
        "onion_layers",
    ],
)
def test_the_whole_graph(G, name):
    assert_agrees(name, G, also_forced=True)


def test_cliques_of_given_nodes(G):
    hub = max(G, key=G.degree)
    assert_agrees("find_cliques", G, [hub], also_forced=True)
    assert_agrees("node_clique_number", G, [hub, *islice(G, 12)])


@pytest.mark.parametrize("k", [3, 4, 6])
def test_trusses_and_percolation(G, k):
    assert_agrees("k_truss", G, k)
    assert_agrees("k_clique_communities", G.subgraph(islice(G, 45)), k)


def test_heaviest_clique(G):
    rng = random.Random(1)
    nx.set_node_attributes(G, {node: rng.randint(-1, 9) for node in G}, "weight")
    assert_agrees("max_weight_clique", G)
    assert_agrees("max_weight_clique", G, None)


def test_clique_numbers_where_a_root_has_more_than_a_word_of_neighbors():
    G = nx.complete_multipartite_graph(*[1] * 66, 2, 2, 3)
    G.remove_edges_from((0, v) for v in range(1, 4))
    assert_agrees("node_clique_number", G)
    assert_agrees("node_clique_number", G, [0, 2, 72])


def test_clique_numbers_need_no_list_of_the_cliques():
    G = nx.complete_multipartite_graph(*[3] * 40)
    assert nx.node_clique_number(G, backend="spatial") == dict.fromkeys(G, 40)


@pytest.mark.parametrize("name", ["find_cliques", "enumerate_all_cliques"])
def test_cliques_are_lazy_and_see_the_graph_of_their_first_item(name):
    def program():
        G = nx.complete_multipartite_graph(*[3] * 25)
        cliques = getattr(nx, name)(G)
        G.remove_node(0)
        yield next(cliques)
        G.clear()
        yield from islice(cliques, 200)

    assert_unchanged_by_priority(program)


def test_a_clique_deeper_than_the_recursion_limit_and_wider_than_the_matrix():
    G = nx.complete_graph(1100)
    (clique,) = nx.find_cliques_recursive(G, backend="spatial")
    assert sorted(clique) == list(G)
    assert_agrees("find_cliques", nx.star_graph(3000))


@pytest.mark.parametrize("interchange", [False, True])
@pytest.mark.parametrize("strategy", nx.coloring.greedy_coloring.STRATEGIES)
def test_colorings(G, strategy, interchange):
    if strategy == "independent_set":
        G = G.subgraph(islice(G, 40))

    def color(backend):
        random.seed(1)
        return nx.greedy_color(G, strategy, interchange, backend=backend), random.random()

    if strategy == "random_sequential":
        assert_same(color("spatial"), color("networkx"))
    else:
        assert_agrees("greedy_color", G, strategy, interchange)


@pytest.mark.parametrize("interchange", [False, True])
@pytest.mark.parametrize("strategy", ["smallest_last", lambda G, colors: sorted(G)])
@pytest.mark.parametrize("cls", [nx.Graph, nx.DiGraph, nx.MultiGraph])
def test_colorings_that_are_left_to_networkx(cls, strategy, interchange):
    G = cls([(0, 1), (0, 1), (1, 2), (2, 2), (2, 3), (3, 0)])
    with pytest.raises(NotImplementedError):
        nx.greedy_color(G, strategy, interchange, backend="spatial")
    assert_unchanged_by_priority(lambda: nx.greedy_color(G, strategy, interchange))


@pytest.mark.parametrize("copies", [1, 4])
@pytest.mark.parametrize("weights", [[1], [0.1, 0.2, 0.3], [0, 1, 0.1, -0.7]])
def test_bisection(G, weights, copies):
    rng, H = random.Random(1), nx.MultiGraph() if copies > 1 else nx.Graph()
    H.add_weighted_edges_from((*edge, rng.choice(weights)) for edge in [*G.edges] * copies)
    assert_agrees("kernighan_lin_bisection", H, seed=random.Random(1))


def test_a_long_path_has_a_layer_for_each_pair_of_nodes():
    layers = nx.onion_layers(nx.path_graph(20_000), backend="spatial")
    assert layers == {v: 1 + min(v, 19_999 - v) for v in range(20_000)}


def test_a_truss_shares_no_attribute_dict_with_its_graph():
    G = nx.karate_club_graph()
    truss = nx.k_truss(G, 3, backend="spatial")
    assert truss.graph is not G.graph
    assert truss.nodes[0] is not G.nodes[0]
    assert truss[0][1] is truss[1][0] is not G[0][1]


def test_the_truss_of_a_class_with_a_constructor():
    class Stamped(nx.Graph):
        def __init__(self):
            super().__init__(stamp=1)

    assert_agrees("k_truss", nx.gnp_random_graph(30, 0.3, 1, create_using=Stamped), 4)


def test_the_truss_of_an_undirected_view_merges_the_two_directions():
    G = nx.gnp_random_graph(30, 0.2, 1, directed=True)
    nx.set_edge_attributes(G, {(u, v): {u < v: u} for u, v in G.edges})
    assert_agrees("k_truss", G.to_undirected(as_view=True), 4)


def test_smallest_last_on_a_multigraph_without_parallel_edges(G):
    assert_agrees("greedy_color", nx.MultiGraph(G), "smallest_last")


@pytest.mark.parametrize("strategy", ["connected_sequential_bfs", "connected_sequential_dfs"])
def test_connected_orders_in_a_small_view_of_a_dense_multigraph(strategy):
    G = nx.MultiGraph(nx.gnp_random_graph(200, 0.3, 1))
    assert_agrees("greedy_color", G.subgraph(range(3, 200, 17)), strategy)


def test_counts_of_cliques_use_our_search():
    G = nx.karate_club_graph()
    with nx_spatial.enable(), nx_spatial.report() as seen:
        counts = nx.number_of_cliques(G)
    assert counts == nx.number_of_cliques(G)
    assert any("find_cliques" in row.function and row.how == "compiled" for row in seen.rows)


def scattered(n, degree, seed):
    """Nodes that collide in a set's table, so that a rebuilt table has another order."""
    names = random.Random(seed).sample(range(10**9), n)
    return nx.relabel_nodes(nx.gnm_random_graph(n, n * degree // 2, seed), dict(enumerate(names)))


@pytest.mark.parametrize("n", [5, 18, 19, 60, 76, 77, 300, 306, 1200])
@pytest.mark.parametrize("degree", [0, 3, 20])
def test_independent_sets_follow_a_set_through_its_rebuilds(n, degree):
    G = scattered(n, degree, n)
    assert_agrees("maximal_independent_set", G, seed=random.Random(1))
    assert_agrees("maximal_independent_set", G, seed=np.random.default_rng(1))
    given = list(nx.maximal_independent_set(G, seed=1))
    for share in (2, 10):  # The first free nodes are a new set, or a copy with holes.
        assert_agrees("maximal_independent_set", G, given[::share], random.Random(2))
    if n < 100:
        assert_agrees("greedy_color", G, "independent_set")


@pytest.mark.parametrize("n", [7, 300, 5000, 78_000])
def test_a_set_keeps_its_order_for_as_many_removals_as_are_allowed(n):
    members = set(random.Random(1).sample(range(10**9), n))
    order, allowed = list(members), set_order.holes_allowed(members)
    members.difference_update(order[:allowed])
    assert list(members) == order[allowed:]
    if allowed < n:
        members.difference_update([order[allowed]])
        assert list(members) != order[allowed + 1 :]


def test_sets_of_an_unknown_kind_are_left_to_networkx(monkeypatch):
    monkeypatch.setattr(set_order, "_RULE_HOLDS", False)
    G = scattered(30, 3, 1)
    with pytest.raises(NotImplementedError):
        nx.maximal_independent_set(G, seed=1, backend="spatial")
    assert_unchanged_by_priority(lambda: nx.maximal_independent_set(G, seed=1))


def test_an_independent_set_from_an_empty_iterator_is_an_error():
    assert_agrees("maximal_independent_set", nx.path_graph(3), iter([]))


def test_independent_sets_of_a_long_path():
    G = nx.path_graph(60_000)
    found = nx.maximal_independent_set(G, seed=1, backend="spatial")
    assert set(np.diff(sorted([-2, *found, 60_001]))) == {2, 3}
    colors = nx.greedy_color(nx.path_graph(10_000), "independent_set", backend="spatial")
    assert colors == {v: v % 2 for v in range(10_000)}


def test_heaviest_clique_beside_hubs_whose_rows_are_searched():
    rng, G = random.Random(1), nx.gnm_random_graph(900, 1500, 1)
    G.add_edges_from((hub, v) for hub in range(3) for v in range(900) if rng.random() < 0.8)
    nx.set_node_attributes(G, {node: rng.randint(1, 30) for node in G}, "weight")
    assert_agrees("max_weight_clique", G)
