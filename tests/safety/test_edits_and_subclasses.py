"""Loops that edit a graph between lazy results, and subclasses with ideas of their own."""

import random
from collections import OrderedDict

import networkx as nx
import numpy as np
import pytest

from nx_spatial.compat.versions import STRONG_SEARCH_STOPS_EARLY
from tests.differential.compare import assert_agrees, assert_unchanged_by_priority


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


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("directed", [False, True])
def test_a_component_may_be_linked_to_those_still_to_come(directed, seed):
    def program():
        G, draw = nx.gnm_random_graph(30, 16, seed, directed), random.Random(seed)
        search = nx.weakly_connected_components if directed else nx.connected_components
        for component in search(G):
            G.add_edge(min(component), draw.randrange(30))
            yield component

    assert_unchanged_by_priority(program)


@pytest.mark.parametrize("cached", [True, False])
@pytest.mark.parametrize(
    "name", ["strongly_connected_components", "biconnected_components", "articulation_points"]
)
def test_rows_that_were_read_ahead_may_be_edited(name, cached):
    if name.startswith("strong") and not STRONG_SEARCH_STOPS_EARLY:
        pytest.skip("this networkx begins every row at once, and raises")

    def program():
        G = nx.balanced_tree(3, 4, nx.DiGraph if name.startswith("strong") else nx.Graph)
        if not cached:
            G.__networkx_cache__ = None
        for i, found in enumerate(getattr(nx, name)(G)):
            if i in (0, 2):
                nx.add_cycle(G, [2, 3] if i else [5, 6])
                nx.has_path(G, 0, 1)
            yield found

    assert_unchanged_by_priority(program)


@pytest.mark.parametrize("size", [17, 18, 300])
def test_long_rows_of_another_class_are_read_to_their_ends(size):
    class Ordered(nx.DiGraph):
        adjlist_inner_dict_factory = OrderedDict

    G = nx.path_graph(21, Ordered)
    for hub in range(21, 24):
        G.add_edges_from((hub, (hub, leaf)) for leaf in range(size))
        G.add_edges_from([(19, hub), ((hub, size - 1), 0)])
    assert_agrees("strongly_connected_components", G)
    assert_agrees("bidirectional_shortest_path", G, 0, (23, size - 1))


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
