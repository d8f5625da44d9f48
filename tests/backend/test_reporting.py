import networkx as nx
import pytest

import nx_spatial
from nx_spatial.backend import observer
from nx_spatial.core.graph.internals import dispatcher_class


def summary(seen):
    return {(row.function, row.how): row.calls for row in seen.rows}


def test_it_says_how_each_call_ran():
    G = nx.path_graph(30)
    nx.set_edge_attributes(G, 2**60, "huge")
    nx.set_node_attributes(G, (0, 0), "pos")
    with nx_spatial.report() as seen:
        with nx_spatial.disable():
            nx.wiener_index(G)
        with nx_spatial.enable():
            nx.diameter(G)
            nx.diameter(G)
            nx.radius(G, weight="huge")
            nx.center(G, weight=lambda u, v, data: 1)
            nx.periphery(G, backend="networkx")
            nx.is_bipartite(G)
            nx.mean_edge_length(G)
    assert summary(seen).items() >= {
        ("wiener_index", "the backend is off"): 1,
        ("diameter", "compiled"): 2,
        ("radius", "declined: an integer weight is too large for a double"): 1,
        ("center", "declined: a weight function"): 1,
        ("periphery", "backend='networkx' was asked for"): 1,
        ("is_bipartite", "not covered"): 1,
        ("mean_edge_length", "compiled"): 1,
    }.items()  # fmt: skip
    assert "diameter" in str(seen)


def test_nested_and_lazy_time_is_counted_once(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(observer, "perf_counter", lambda: clock[0])

    def one_second(u, v, data):
        clock[0] += 1
        return 1

    G = nx.path_graph(3)
    with nx_spatial.disable(), nx_spatial.report() as seen:
        lengths = nx.all_pairs_dijkstra_path_length(G, weight=one_second)
        assert clock == [0]
        assert len(list(lengths)) == 3
    assert sum(row.seconds for row in seen.rows) == clock[0] == 12
    assert summary(seen)["all_pairs_dijkstra_path_length", "the backend is off"] == 1


def test_it_watches_only_while_active_and_reports_may_overlap():
    before = dispatcher_class().__call__
    G = nx.path_graph(3)
    with nx_spatial.report() as outer:
        with nx_spatial.report() as inner, pytest.raises(nx.NodeNotFound):
            nx.closeness_centrality(G, "absent", backend="spatial")
        nx.radius(G, backend="spatial")
    nx.diameter(G, backend="spatial")
    assert dispatcher_class().__call__ is before
    assert {row.function for row in inner.rows} == {"closeness_centrality"}
    assert {row.function for row in outer.rows} == {"closeness_centrality", "radius"}
