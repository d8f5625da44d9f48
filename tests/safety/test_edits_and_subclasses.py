"""Loops that edit a graph between lazy results, and subclasses with ideas of their own."""

import networkx as nx
import numpy as np
import pytest

from tests.differential.compare import assert_unchanged_by_priority


@pytest.mark.parametrize("view", [False, True])
@pytest.mark.parametrize("options", [{}, {"with_span": False}, {"weight": "weight"}])
@pytest.mark.parametrize("edit", ["remove", "close a triangle"])
def test_local_bridges_may_be_edited_as_they_come(edit, options, view):
    def program():
        G = nx.grid_2d_graph(3, 4)
        for bridge in nx.local_bridges(G.subgraph(G) if view else G, **options):
            yield bridge
            u, v = bridge[:2]
            G.remove_edge(u, v) if edit == "remove" else G.add_edge(u, max(G[v]))

    assert_unchanged_by_priority(program)


def test_a_bridge_that_was_removed_meanwhile_is_skipped():
    def program():
        G = nx.path_graph(8)
        for u, v in nx.bridges(G):
            G.remove_edges_from(list(G.edges(v)))
            yield u, v

    assert_unchanged_by_priority(program)


def test_the_last_strong_component_may_be_removed_where_networkx_allows_it():
    def program():
        G = nx.cycle_graph(5, nx.DiGraph)
        for component in nx.strongly_connected_components(G):
            G.remove_nodes_from(component)
            yield component

    assert_unchanged_by_priority(program)


class KeepsTheCache(nx.Graph):
    """Edits its dicts as subclasses did before networkx had a cache."""

    def add_edge(self, u, v):
        self._adj[u][v] = self._adj[v][u] = {}

    def remove_edge(self, u, v):
        del self._adj[u][v], self._adj[v][u]


def test_a_subclass_that_never_empties_the_cache_is_not_stale():
    def program():
        G = nx.path_graph(8, KeepsTheCache)
        yield nx.betweenness_centrality(G)
        G.remove_edge(0, 1), G.remove_edge(4, 5), G.add_edge(0, 4), G.add_edge(1, 5)
        yield nx.betweenness_centrality(G)

    assert_unchanged_by_priority(program)


def test_an_attribute_named_graph_does_not_make_a_view():
    G = nx.cycle_graph(6)
    G._graph = {"source": "a file"}
    assert_unchanged_by_priority(lambda: nx.community.edge_betweenness_partition(G, 2))


def test_a_subclass_that_counts_its_own_way_is_left_to_networkx():
    class Padded(nx.Graph):
        def number_of_nodes(self):
            return len(self) + 5

        order = number_of_nodes

    assert_unchanged_by_priority(lambda: nx.load_centrality(nx.path_graph(5, Padded)))


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("kind", [str, np.uint8, np.float32])
@pytest.mark.parametrize("last", [0, 3])
def test_pagerank_with_unusual_weights_and_perhaps_a_loop(kind, last):
    G = nx.Graph()
    G.add_weighted_edges_from((u, v, kind(1 + u)) for u, v in [(0, 1), (1, 2), (2, 3), (3, last)])
    assert_unchanged_by_priority(lambda: nx.pagerank(G))
