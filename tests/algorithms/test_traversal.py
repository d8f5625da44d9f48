"""Traversals of large graphs, and of graphs that are edited between items."""

import random
from functools import partial

import networkx as nx
import pytest

from tests.differential.compare import assert_agrees, outcome

SEARCHES = [
    "bfs_edges",
    "bfs_layers",
    "bfs_successors",
    "generic_bfs_edges",
    "dfs_preorder_nodes",
    "dfs_postorder_nodes",
]


def items_while_edited(function, cls, seed):
    rng, G = random.Random(seed), nx.empty_graph(10, cls)
    G.add_edges_from(sorted(rng.sample(range(10), 2)) for _ in range(20))
    items, seen = function(nx.restricted_view(G, [7], []) if seed % 5 == 0 else G), []
    while True:
        u, v, edit = rng.randrange(11), rng.randrange(11), rng.randrange(14)
        if edit == 0:
            G.add_edge(u, v)
        elif edit == 1:
            G.remove_nodes_from([u])
        elif edit == 2:
            G.remove_edges_from([(u, v)])
        elif edit == 3 and G.has_edge(u, v):  # The row keeps its size.
            G.remove_edge(u, v)
            G.add_edge(u, rng.randrange(11))
        try:
            seen.append(next(items))
        except (StopIteration, RuntimeError, KeyError, nx.NetworkXException) as error:
            return seen, type(error)


@pytest.mark.parametrize("cls", [nx.Graph, nx.DiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize(
    "name", [*SEARCHES, "topological_generations", "lexicographical_topological_sort"]
)
def test_edits_are_seen_when_networkx_sees_them(name, cls):
    def function(G, backend):
        return getattr(nx, name)(G, *[0] * (name in SEARCHES), backend=backend)

    for seed in range(150):
        ours = items_while_edited(partial(function, backend="spatial"), cls, seed)
        assert ours == items_while_edited(partial(function, backend="networkx"), cls, seed)


def test_a_layer_that_the_caller_prunes_is_not_searched_from():
    def pruned(backend):
        for layer in nx.bfs_layers(nx.balanced_tree(3, 3), 0, backend=backend):
            del layer[2:]
            yield list(layer)

    assert outcome(pruned, ("spatial",), {}) == outcome(pruned, ("networkx",), {})


@pytest.mark.parametrize(
    "name", [*SEARCHES, "descendants", "bfs_tree", "dfs_successors", "edge_bfs", "edge_dfs"]
)
@pytest.mark.parametrize("label", [int, str, lambda v: (v, -v)])
def test_a_long_cycle_with_chords(name, label):
    G = nx.Graph((label(v), label((v + step) % 2500)) for v in range(2500) for step in (1, 70))
    assert_agrees(name, G, label(0))


@pytest.mark.parametrize("name", ["edge_bfs", "edge_dfs"])
@pytest.mark.parametrize("cls", [nx.Graph, nx.DiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize("orientation", [None, "ignore"])
def test_a_search_of_edges_sees_edits(name, cls, orientation):
    def items(backend, seed):
        def function(G):
            return getattr(nx, name)(G, 0, orientation, backend=backend)

        return items_while_edited(function, cls, seed)

    for seed in range(100):
        assert items("spatial", seed) == items("networkx", seed)


@pytest.mark.parametrize("name", ["bfs_edges", "dfs_predecessors"])
def test_ints_and_their_equals_are_one_node_in_a_large_graph(name):
    rng, G = random.Random(1), nx.empty_graph(40_000)
    for _ in range(900):
        G.add_edge(*(rng.choice([int, float])(rng.randrange(-5, 300)) for _ in range(2)))
    assert_agrees(name, G, 0)


@pytest.mark.parametrize("cls", [nx.Graph, nx.DiGraph, nx.MultiGraph])
@pytest.mark.parametrize("odd_arc", [None, (7, 7), (901, 903), (1000, 2)])
def test_bipartite_graphs_of_many_components(cls, odd_arc):
    rng, G = random.Random(1), nx.empty_graph(1200, cls)
    for _ in range(700):
        G.add_edge(*rng.sample([2 * rng.randrange(600), 2 * rng.randrange(600) + 1], 2))
    G.add_edges_from([(901, 2), (903, 2), (901, 1000), *[odd_arc] * bool(odd_arc)])
    assert_agrees("is_bipartite", G)
    assert nx.is_bipartite(G, backend="spatial") == (odd_arc is None)


def test_fluid_communities_whose_densities_nearly_tie():
    assert_agrees("asyn_fluidc", nx.barabasi_albert_graph(900, 2, seed=1), 3, 8, seed=1)


def test_the_degree_centrality_of_a_hub():
    assert_agrees("degree_centrality", nx.star_graph(300))
