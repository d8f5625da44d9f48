import pickle
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import pytest

import nx_spatial
from _nx_spatial.bridge.routing import timed
from nx_spatial.backend.sampler import ON_OUR_BEHALF
from nx_spatial.core.graph.internals import dispatcher_class


def summary(seen):
    return {(row.function, row.how): row.calls for row in seen.rows if row.calls}


@pytest.mark.parametrize("patch", [True, False])
def test_it_says_how_each_call_ran(patch):
    G = nx.path_graph(30)
    nx.set_edge_attributes(G, 2**60, "huge")
    nx.set_node_attributes(G, (0, 0), "pos")
    with nx_spatial.report() as seen:
        with nx_spatial.disable():
            nx.wiener_index(G)
        with nx_spatial.enable(patch=patch):
            nx.diameter(G)
            nx.diameter(G)
            nx.radius(G, weight="huge")
            nx.center(G, weight=lambda u, v, data: 1)
            nx.periphery(G, backend="networkx")
            nx.is_empty(G)
            nx.mean_edge_length(G)
    assert summary(seen).items() >= {
        ("wiener_index", "the backend is off"): 1,
        ("diameter", "compiled"): 2,
        ("radius", "declined: an integer weight is too large for a double"): 1,
        ("center", "declined: a weight function"): 1,
        ("periphery", "backend='networkx' was asked for"): 1,
        ("is_empty", "not covered"): 1,
        ("mean_edge_length", "compiled"): 1,
    }.items()  # fmt: skip
    assert "diameter" in str(seen)


NAP = 0.3


def nap(*_):
    """Long enough to be sampled many times, even on a busy machine."""
    time.sleep(NAP)
    return 1


def seconds(seen):
    return {(row.function, row.how): row.seconds for row in seen.rows}


def test_nested_time_is_counted_once():
    G = nx.path_graph(2)
    with nx_spatial.disable(), nx_spatial.report() as seen:
        nx.dijkstra_path_length(G, 0, 1, weight=nap)
        nx.shortest_path_length(G, 0, 1, weight=nap)
        nap()
    assert seconds(seen)["dijkstra_path_length", "the backend is off"] >= 2 * NAP
    assert sum(row.seconds for row in seen.rows) <= seen.total_seconds - NAP / 2


def test_a_lazy_result_is_networkxs_own_and_its_time_counts_as_it_is_consumed():
    G = nx.path_graph(2)
    with nx_spatial.disable(), nx_spatial.report() as seen:
        edges = nx.generic_bfs_edges(G, 0, neighbors=lambda node: nap() and iter(G[node]))
        assert edges.__name__ == "generic_bfs_edges"
        assert list(edges) == [(0, 1)]
    (row,) = (row for row in seen.rows if row.calls and row.function == "generic_bfs_edges")
    assert (row.calls, row.seconds > NAP / 2) == (1, True)


def test_methods_and_undispatched_functions_are_networkxs_time():
    class SlowNode:
        __hash__ = nap

    G, node = nx.Graph(), SlowNode()
    with nx_spatial.enable(), nx_spatial.report() as seen:
        G.add_node(node)
        nx.neighbors(G, node)
    assert seconds(seen)["Graph.add_node", "not covered"] > NAP / 2
    assert seconds(seen)["neighbors", "not covered"] > NAP / 2
    assert "0.000 s (0%) compiled" in str(seen)


def test_what_networkx_runs_inside_a_compiled_call_is_not_compiled():
    class SlowNode:
        __hash__ = nap

    with nx_spatial.report() as seen:
        timed("ours", "compiled", nx.Graph().has_node, (SlowNode(),), {})
    assert seconds(seen)["ours", ON_OUR_BEHALF] > seconds(seen)["ours", "compiled"]
    assert summary(seen)["ours", "compiled"] == 1


def test_calls_on_other_threads_are_counted():
    G = nx.path_graph(30)
    with nx_spatial.enable(), nx_spatial.report() as seen, ThreadPoolExecutor(3) as pool:
        assert set(pool.map(nx.diameter, [G] * 50)) == {29}
    assert summary(seen)["diameter", "compiled"] == 50


def test_a_finished_report_stays_as_it_is_and_can_be_pickled():
    interval = sys.getswitchinterval()
    with nx_spatial.report() as seen:
        nx.is_empty(nx.Graph())
    text = str(seen)
    with nx_spatial.report():
        nx.is_empty(nx.Graph())
    assert str(seen) == str(pickle.loads(pickle.dumps(seen))) == text
    assert sys.getswitchinterval() == interval


def test_it_watches_only_while_active_and_reports_may_overlap():
    before = dispatcher_class().__call__
    G = nx.path_graph(3)
    with nx_spatial.report() as outer:
        with nx_spatial.report() as inner, pytest.raises(nx.NodeNotFound):
            nx.closeness_centrality(G, "absent", backend="spatial")
        nx.radius(G, backend="spatial")
    nx.diameter(G, backend="spatial")
    assert dispatcher_class().__call__ is before
    assert {row.function for row in inner.rows if row.calls} == {"closeness_centrality"}
    assert {row.function for row in outer.rows if row.calls} == {"closeness_centrality", "radius"}
