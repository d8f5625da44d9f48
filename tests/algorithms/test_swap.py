import networkx as nx
import pytest

from tests.differential.compare import assert_agrees, assert_same, assert_unchanged_by_priority
from tests.seeds import assert_same_draws


class Logged(nx.Graph):
    def remove_edge(self, u, v):
        self.graph.setdefault("removed", []).append((u, v))
        super().remove_edge(u, v)


@pytest.mark.parametrize("max_tries", [1000, 60])
def test_every_kind_of_seed_ends_in_the_same_state_also_after_giving_up(max_tries):
    assert_same_draws("double_edge_swap", nx.karate_club_graph(), 60, max_tries)


@pytest.mark.parametrize("cls", [nx.Graph, nx.MultiGraph, Logged])
def test_many_swaps_with_loops_and_parallel_edges(cls):
    G = nx.configuration_model([2, 3, 25] * 20, cls, seed=1)
    assert_agrees("double_edge_swap", G, 1000, 10_000, seed=1, mutates=True)


@pytest.mark.parametrize("n", [30, 1500], ids=["with a bit matrix", "without"])
def test_many_swaps_in_arrays(n):
    G = nx.relabel_nodes(nx.gnm_random_graph(n, n + 60, seed=1), str)
    nx.double_edge_swap(G, 30, 1000, seed=1, backend="networkx")  # Rows in no particular order.
    nx.set_edge_attributes(G, {edge: i for i, edge in enumerate(G.edges)}, "number")
    assert_agrees("double_edge_swap", G, n // 3 + 50, 10_000, seed=1, mutates=True)


@pytest.mark.parametrize("nswap", [5, 50])
def test_rows_and_remaining_attributes_stay_the_same_objects(nswap):
    G = nx.karate_club_graph()
    row, before = G[0], {frozenset(edge): data for edge, data in G.edges.items()}
    nx.double_edge_swap(G, nswap, 1000, seed=1, backend="spatial")
    assert list(row) == list(G[0])
    kept = [data is before[frozenset(edge)] for edge, data in G.edges.items() if data]
    assert kept
    assert all(kept)
    assert all(G[u][v] is G[v][u] for u, v in G.edges)


def test_the_graph_itself_is_edited_and_queries_see_it():
    G = nx.cycle_graph(30)
    nx.closeness_centrality(G, backend="spatial")
    assert nx.double_edge_swap(G, 20, seed=1, backend="spatial") is G
    assert_agrees("closeness_centrality", G)


@pytest.mark.parametrize("fix", [nx.freeze, lambda G: G.subgraph(range(9))])
def test_a_frozen_graph_is_not_edited(fix):
    G = nx.cycle_graph(12)
    with pytest.raises(nx.NetworkXError, match="Frozen"):
        nx.double_edge_swap(fix(G), seed=1, backend="spatial")
    assert_same(G, nx.cycle_graph(12))


def test_loops_at_one_node_are_an_error():
    G = nx.empty_graph(4, nx.MultiGraph)
    G.add_edges_from([(0, 0), (0, 0)])
    with pytest.raises(nx.NetworkXError, match="No edges can be swapped"):
        nx.double_edge_swap(G, backend="spatial")


def test_directed_swaps_draw_as_networkx_does_from_every_kind_of_seed():
    G = nx.gnm_random_graph(30, 90, seed=1, directed=True)
    assert_same_draws("directed_edge_swap", G, nswap=30, max_tries=1000)


@pytest.mark.parametrize("extra", [0, 10, 600], ids=["a tree", "sparse", "seldom cut"])
def test_connected_swaps_with_windows_that_fail(extra):
    G = nx.random_labeled_tree(200, seed=1)
    G.add_edges_from(nx.gnm_random_graph(200, extra, seed=2).edges)
    nx.set_edge_attributes(G, {edge: i for i, edge in enumerate(G.edges)}, "number")
    assert assert_agrees("connected_double_edge_swap", G, 600, seed=1, mutates=True) > 0


@pytest.mark.parametrize("cls", [nx.Graph, nx.MultiGraph, Logged])
def test_connected_swaps_with_a_loop_are_left_to_networkx(cls):
    def program():
        G = nx.wheel_graph(12, cls)
        G.add_edge(3, 3)
        return nx.connected_double_edge_swap(G, 10, seed=1), G

    assert_unchanged_by_priority(program)
