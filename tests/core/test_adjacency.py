"""Conversion to arrays, which keeps nothing between calls."""

import copy
import gc
import pickle
import weakref
from collections import OrderedDict

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nx_spatial
from _nx_spatial.graph.locality import ball_order
from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.core.graph.weights import ARC_LENGTH, MATRIX_ENTRY, PATH_LENGTH
from tests.differential.compare import assert_agrees
from tests.differential.graphs import graphs


def rows(graph):
    start, target = graph.csr.start, graph.csr.target
    weight = graph.csr.weight if graph.weights else np.ones(len(target))
    return [
        (node, [(graph.nodes[target[a]], weight[a]) for a in range(start[v], start[v + 1])])
        for v, node in enumerate(graph.nodes)
    ]


@given(graphs(), st.booleans(), st.booleans())
def test_arrays_hold_the_graph_in_its_own_order(G, reverse, add):
    def weight(edge):
        edges = edge.values() if G.is_multigraph() else [edge]
        return (sum if add else min)(data.get("weight", 1) for data in edges)

    adj = G.pred if reverse and G.is_directed() else G.adj
    expected = [(u, [(v, pytest.approx(weight(e))) for v, e in adj[u].items()]) for u in G]
    policy = MATRIX_ENTRY if add else PATH_LENGTH
    assert rows(adjacency(G, "weight", policy, reverse=reverse)) == expected


@given(graphs(), st.integers(1, 8))
def test_transposing_and_renumbering_keep_the_arcs(G, size):
    def arcs(csr, name):
        return {
            (name[u], name[v], w)
            for u, v, w in zip(csr.sources(), csr.target, csr.weight, strict=True)
        }

    csr, same = adjacency(G, "weight").csr, range(len(G))
    order = ball_order(csr, size)
    assert sorted(order) == list(same)
    assert arcs(csr.renumbered(order), order) == arcs(csr, same)
    assert arcs(csr.transposed(), same) == {(v, u, w) for u, v, w in arcs(csr, same)}


def test_equal_nodes_of_other_types_are_one_node():
    G = nx.empty_graph([1, 2, 3.0, -1, -2])
    G.add_edges_from([(True, 2.0), (np.int64(2), 3), (-1, -2)])
    assert adjacency(G).csr.target.tolist() == [1, 0, 2, 1, 4, 3]


def test_dict_factories_are_read_in_their_own_order():
    class Ordered(nx.Graph):
        adjlist_inner_dict_factory = adjlist_outer_dict_factory = OrderedDict
        edge_attr_dict_factory = OrderedDict

    G = Ordered([(0, 1, {"weight": 2}), (0, 2)])
    adjacency(G)
    G._adj[0].move_to_end(1)
    assert rows(adjacency(G, "weight"))[0] == (0, [(2, 1), (1, 2)])


def triangle():
    G = nx.Graph()
    G.add_weighted_edges_from([("a", "b", 1), ("b", "c", 1), ("a", "c", 5)])
    return G


def test_an_edited_weight_counts_in_the_graph_its_views_and_no_copy():
    G = triangle()
    view = G.subgraph("abc")
    assert nx.diameter(G, weight="weight", backend="spatial") == 2
    assert nx.diameter(view, weight="weight", backend="spatial") == 2
    twin = copy.deepcopy(G)
    view["a"]["b"]["weight"] = 9
    assert [nx.diameter(H, weight="weight", backend="spatial") for H in (G, view, twin)] == [
        6,
        6,
        2,
    ]


@pytest.mark.parametrize("view", [lambda G: G.subgraph(range(4)), lambda G: G.copy(as_view=True)])
def test_a_view_sees_edits_that_keep_every_degree(view):
    G = nx.cycle_graph(4)
    H = view(G)
    adjacency(H)
    G.remove_edges_from([(0, 1), (2, 3)])
    G.add_edges_from([(0, 2), (1, 3)])
    assert rows(adjacency(H))[0] == (0, [(3, 1), (2, 1)])


def test_a_shallow_copy_shares_its_edits():
    G = nx.cycle_graph(4)
    twin = copy.copy(G)
    adjacency(G)
    twin.remove_edges_from([(0, 1), (2, 3)])
    twin.add_edges_from([(0, 2), (1, 3)])
    assert rows(adjacency(G))[0] == (0, [(3, 1), (2, 1)])


@pytest.mark.parametrize("cls", [nx.DiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize(("back", "symmetric"), [(2, True), (2.0, False), (3, False)])
def test_an_undirected_view_can_weigh_an_edge_differently_from_each_end(cls, back, symmetric):
    D = cls()
    D.add_weighted_edges_from([(2, 0, 7), (0, 1, 2), (1, 0, back), (1, 1, 5), (1, 2, 4)])
    G = D.to_undirected(as_view=True)
    for view in (G, G.subgraph([0, 1])):
        assert adjacency(view).symmetric
        assert adjacency(view, "weight", ARC_LENGTH).symmetric == symmetric
        if not symmetric:
            with pytest.raises(NotImplementedError, match="different weight from each end"):
                adjacency(view, "weight")


def test_a_filter_that_shows_an_edge_from_one_end_is_left_to_networkx():
    G = nx.subgraph_view(nx.complete_graph(5), filter_edge=lambda u, v: u < v)
    with pytest.raises(NotImplementedError, match="only one of its ends"):
        adjacency(G)
    expected = nx.triangles(G), nx.harmonic_centrality(G)
    with nx_spatial.enable():
        assert (nx.triangles(G), nx.harmonic_centrality(G)) == expected


def test_an_edge_from_a_failed_addition_counts():
    G = nx.path_graph(4)
    assert nx.diameter(G, backend="spatial") == 3
    with pytest.raises(nx.NetworkXError):
        G.add_edges_from([(0, 3), (1,)])
    assert nx.diameter(G, backend="spatial") == 2


def test_a_used_graph_pickles_and_copies_without_us():
    G = triangle()
    nx.closeness_centrality(G, backend="spatial")
    for H in (G, copy.deepcopy(G)):
        assert b"nx_spatial" not in pickle.dumps(H)
        assert b"numpy" not in pickle.dumps(H)
    assert type(copy.deepcopy(G).__networkx_cache__["backends"]["spatial"]) is dict
    assert_agrees("closeness_centrality", pickle.loads(pickle.dumps(G)))


def test_a_call_does_not_keep_a_graph_alive():
    G = nx.Graph([(0, 1)])
    nx.closeness_centrality(G, backend="spatial")
    gone = weakref.ref(G)
    del G
    gc.collect()
    assert gone() is None


def test_caching_can_be_turned_off():
    G = triangle()
    with nx.config(cache_converted_graphs=False):
        assert_agrees("closeness_centrality", G)
    assert G.__networkx_cache__ == {}
    G.__networkx_cache__ = None
    assert_agrees("closeness_centrality", G)


class Meddler:
    """A node that runs `action` when it is compared."""

    action = None

    def __init__(self, name):
        self.name = name

    def __hash__(self):
        return hash(self.name)

    def __eq__(self, other):
        if Meddler.action:
            Meddler.action()
        return self.name == other.name


@pytest.mark.parametrize("error", [ZeroDivisionError, RuntimeError])
def test_a_node_that_raises_or_edits_the_graph_gives_an_error(monkeypatch, error):
    G = nx.Graph((Meddler(i), Meddler(j)) for i in range(9) for j in range(i))
    inner = list(G._adj.values())
    actions = {
        ZeroDivisionError: lambda: 1 / 0,
        RuntimeError: lambda: [row.clear() for row in inner],
    }
    monkeypatch.setattr(Meddler, "action", actions[error])
    with pytest.raises(error):
        adjacency(G)


LABELS_BY_NUMBER = {
    "ints": lambda i: i,
    "large ints": lambda i: 10**9 + 7 * i,
    "ints that are not their hashes": lambda i: i - 3,
    "ints that share hashes": lambda i: i % 50 + i // 50 * (2**61 - 1),
    "strings": lambda i: f"node {i}",
    "tuples": lambda i: (i // 10, i % 10),
    "tuples that share hashes": lambda i: (i // 2, -1 - i % 2),
    "mixed": lambda i: f"node {i}" if i % 3 else (i, "x"),
}


@pytest.mark.parametrize("kind", LABELS_BY_NUMBER)
@pytest.mark.parametrize("as_floats", [False, True])
def test_neighbors_named_by_equal_copies_get_their_nodes_numbers(kind, as_floats):
    def copy_of(i):
        label = LABELS_BY_NUMBER[kind](i)
        return float(label) if as_floats and type(label) is int and label < 2**53 else label

    numbered, G = nx.gnm_random_graph(100, 300, seed=1), nx.Graph()
    G.add_nodes_from(map(LABELS_BY_NUMBER[kind], numbered))
    G.add_edges_from((copy_of(u), copy_of(v)) for u, v in numbered.edges)
    number = {node: i for i, node in enumerate(G)}
    assert adjacency(G).csr.target.tolist() == [number[v] for u in G for v in G[u]]


@given(graphs(), st.integers(0, 3))
def test_a_result_is_an_ordinary_dict_of_its_own(G, removed):
    if not nx.is_frozen(G):
        G.remove_nodes_from(list(G)[1 : 1 + removed])
    before = [(node, dict(row)) for node, row in G.adjacency()]
    result = adjacency(G).by_node(np.arange(len(G)))
    assert type(result) is dict
    assert list(result.items()) == [(node, i) for i, node in enumerate(G)]
    assert [result[node] for node in G] == list(range(len(G)))
    result.clear()
    assert [(node, dict(row)) for node, row in G.adjacency()] == before
