"""Fails when a private name of networkx moves, or changes its meaning."""

import networkx as nx

from nx_spatial.backend import interface
from nx_spatial.core.graph import internals


def test_the_dicts_are_the_graph():
    G = nx.DiGraph([(0, 1, {"weight": 2})])
    assert internals.node_dict(G) == {0: {}, 1: {}}
    assert internals.successor_dict(G) == {0: {1: {"weight": 2}}, 1: {}}
    assert internals.predecessor_dict(G) == {0: {}, 1: {0: {"weight": 2}}}


def test_views_are_recognised():
    G = nx.path_graph(4, nx.DiGraph)
    views = [G.subgraph([0]), G.reverse(copy=False), G.to_undirected(as_view=True)]
    assert all(map(internals.is_view, views))
    assert not internals.is_view(G)
    assert internals.shown_of(internals.node_dict(views[0])) == ({0}, internals.node_dict(G))
    assert internals.merged_from(internals.successor_dict(views[2])) == (G._succ, G._pred)
    assert list(map(internals.shows_each_end_apart, views)) == [False, False, True]


def test_edits_empty_the_cache():
    G = nx.Graph()
    for edit in (lambda: G.add_edge(0, 1), lambda: internals.clear_cache(G)):
        internals.own_cache(G)["mark"] = 1
        edit()
        assert internals.own_cache(G) == {}


def test_the_dispatcher_is_where_we_look():
    dispatcher = internals.dispatcher_of("double_edge_swap")
    assert isinstance(dispatcher, internals.dispatcher_class())
    assert dispatcher.graphs == {"G": 0}
    assert dispatcher.orig_func.__module__ == "networkx.algorithms.swap"
    assert internals.changes_its_input(dispatcher, (), {})
    assert internals.dispatcher_of("no such function") is None
    nx.diameter(nx.path_graph(2), backend="spatial")
    assert internals.loaded_backends()["spatial"] is interface
