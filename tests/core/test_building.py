import gc

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nx_spatial.core.graph.building import build_graph
from nx_spatial.core.graph.internals import can_be_filled, predecessor_dict, successor_dict

CLASSES = [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]


class Attributes(dict):
    pass


def with_own_dicts(cls):
    return type("Custom", (cls,), {"edge_attr_dict_factory": Attributes})


def layout(G):
    """Everything that G stores, with every order."""
    return repr((list(G.nodes(data=True)), successor_dict(G), predecessor_dict(G)))


def assert_shares_its_dicts(G):
    forward, backward = successor_dict(G), predecessor_dict(G)
    assert all(data is backward[v][u] for u in G for v, data in forward[u].items())
    pairs = {(u, v): id(forward[u][v]) for u, v in G.edges()}
    assert len(set(pairs.values())) == len(pairs)


small = st.integers(0, 4)
attributes = st.dictionaries(st.sampled_from("abc"), small, max_size=2)


@pytest.mark.parametrize("cls", CLASSES + [with_own_dicts(cls) for cls in CLASSES[::3]])
@given(
    st.lists(st.tuples(small, small, small, attributes), max_size=20), st.booleans(), st.booleans()
)
def test_equals_adding_the_edges(cls, edges, keyed, described):
    nodes = ["x", 3, (1, 2), 0, 2.5, "alone"]
    expected = cls()
    keyed = keyed and expected.is_multigraph()
    expected.add_nodes_from((node, {"place": i}) for i, node in enumerate(nodes))
    expected.add_edges_from(
        (nodes[u], nodes[v], *[key] * keyed, data if described else {}) for u, v, key, data in edges
    )
    tails, heads, keys, data = ([edge[i] for edge in edges] for i in range(4))
    G = build_graph(
        cls(),
        nodes,
        tails,
        heads,
        node_data={"place": np.arange(6)},
        edge_data=data if described else None,
        keys=keys if keyed else None,
    )
    assert layout(G) == layout(expected)
    assert_shares_its_dicts(G)
    assert not {id(d) for *_, d in G.edges(data=True)} & set(map(id, data))


@pytest.mark.parametrize("cls", CLASSES)
def test_large_graph_with_columns(cls):
    rng = np.random.default_rng(0)
    ends, points, weights = rng.integers(200, size=(3000, 2)), rng.random((200, 2)), range(3000)
    expected = cls()
    expected.add_nodes_from((i, {"pos": tuple(p)}) for i, p in enumerate(points.tolist()))
    expected.add_weighted_edges_from((*e, w) for e, w in zip(ends.tolist(), weights, strict=True))
    G = cls()
    views = G.nodes, G.adj
    build_graph(G, 200, *ends.T, node_data={"pos": points}, edge_data={"weight": weights})
    assert layout(G) == layout(expected)
    assert [len(view) for view in views] == [200, 200]
    assert_shares_its_dicts(G)


def test_only_plain_empty_graphs_are_filled_directly():
    assert can_be_filled(type("Plain", (nx.DiGraph,), {})())
    assert type(build_graph(with_own_dicts(nx.Graph)(), 2, [0], [1]).edges[0, 1]) is Attributes
    assert list(build_graph(nx.Graph(["ab"]), "bc", [0], [1]).edges) == [("a", "b"), ("b", "c")]
    with pytest.raises(nx.NetworkXError, match="Frozen"):
        build_graph(nx.freeze(nx.Graph()), 2, [0], [1])


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ((2, [0], [2]), IndexError, "not one of the 2 nodes"),
        ((2, [0], [1, 1]), ValueError, "equally long"),
        (("aa", [0], [1]), ValueError, "distinct"),
        (([0, None], [0], [1]), ValueError, "None cannot"),
        ((10**13, [], []), MemoryError, "GiB"),
    ],
)
def test_failure_leaves_an_empty_graph(arguments, error, message):
    G = nx.DiGraph()
    with pytest.raises(error, match=message):
        build_graph(G, *arguments)
    assert layout(G) == layout(nx.DiGraph())
    assert gc.isenabled()


def test_an_interrupt_just_after_the_collector_stops_turns_it_on_again(monkeypatch):
    def interrupted(disable=gc.disable):
        disable()
        raise KeyboardInterrupt

    monkeypatch.setattr(gc, "disable", interrupted)
    with pytest.raises(KeyboardInterrupt):
        build_graph(nx.Graph(), 2, [0], [1])
    assert gc.isenabled()


def test_a_pause_that_another_thread_ends_leaves_the_collector_on(monkeypatch):
    def ended_just_after_the_look():
        gc.enable()
        return False

    with monkeypatch.context() as patch:
        patch.setattr(gc, "isenabled", ended_just_after_the_look)
        build_graph(nx.Graph(), 2, [0], [1])
    assert gc.isenabled()


@pytest.mark.parametrize("cls", [*CLASSES, with_own_dicts(nx.MultiGraph)])
def test_updates_override_the_copied_attributes(cls):
    shared = {"a": 1, "b": 2}
    updates = {"a": [0, None], "c": [None, 3]}
    G = build_graph(cls(), 3, [0, 1], [1, 2], edge_data=[shared, shared], updates=updates)
    assert [data for _, _, data in G.edges(data=True)] == [{"a": 0, "b": 2}, shared | {"c": 3}]
    assert shared == {"a": 1, "b": 2}
