"""Components, bridges and cores beyond the sizes that the differential cases reach."""

from itertools import islice

import networkx as nx
import numpy as np
import pytest
from scipy.sparse.csgraph import connected_components

from _nx_spatial.structure.components import connected_labels, strong_labels, weak_labels
from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.core.runtime.tuning import tuning
from tests.differential.compare import assert_agrees

LABELS = [int, str, lambda i: (i % 7, i), lambda i: -(2**61) + 1 - i, lambda i: i * (2**61 - 1)]


@pytest.fixture(autouse=True, params=[0, 1000], ids=["on arrays", "small_bfs"])
def either_search(request, monkeypatch):
    monkeypatch.setattr(tuning, "small_bfs_nodes", request.param)


def sparse_graph(n, m, label=int, cls=nx.Graph):
    G = cls()
    G.add_nodes_from(map(label, range(n)))
    ends = np.random.default_rng(n).integers(n, size=(m, 2)).tolist()
    G.add_edges_from((label(u), label(v)) for u, v in ends if u != v)
    return G


@pytest.mark.parametrize("label", LABELS)
def test_hundreds_of_nodes(label):
    G, D = sparse_graph(400, 440, label), sparse_graph(400, 600, label, nx.DiGraph)
    for name in ("connected_components", "biconnected_components", "articulation_points"):
        assert_agrees(name, G)
    for name in ("weakly_connected_components", "strongly_connected_components", "core_number"):
        assert_agrees(name, D)


def test_equal_nodes_of_different_types_are_one_node():
    G = nx.Graph([(1, 2), (2.0, 3), (np.int64(3), True), (-1, -2), (-2.0, 5)])
    assert_agrees("number_connected_components", G)
    assert_agrees("is_biconnected", G.subgraph([1, 2, 3]))


def test_depth_is_not_limited_by_a_stack():
    ring = nx.cycle_graph(50_000, nx.DiGraph)
    assert nx.is_strongly_connected(ring, backend="spatial")
    assert nx.is_biconnected(ring.to_undirected(as_view=True), backend="spatial")


def test_labels_on_arrays():
    D = sparse_graph(300, 420, cls=nx.DiGraph)
    csr, matrix = adjacency(D).csr, nx.to_scipy_sparse_array(D)
    for (count, labels), connection in [
        (strong_labels(csr), "strong"),
        (weak_labels(csr), "weak"),
        (connected_labels(adjacency(D.to_undirected()).csr), "weak"),
    ]:
        expected_count, expected = connected_components(matrix, connection=connection)
        assert count == expected_count == len(set(zip(labels, expected, strict=True)))
        assert (labels[csr.sources()] >= labels[csr.target]).all()


class Watched:
    """A node that notes when it is looked up."""

    touched = False

    def __hash__(self):
        self.touched = True
        return id(self)


@pytest.mark.parametrize(
    ("cls", "query"),
    [
        (nx.Graph, lambda G: nx.is_connected(G, backend="spatial")),
        (nx.Graph, lambda G: nx.is_biconnected(G, backend="spatial")),
        (nx.Graph, lambda G: nx.node_connected_component(G, 1, backend="spatial")),
        (nx.Graph, lambda G: next(nx.connected_components(G, backend="spatial"))),
        (nx.Graph, lambda G: next(nx.articulation_points(G, backend="spatial"))),
        (nx.Graph, lambda G: next(nx.local_bridges(G, weight="weight", backend="spatial"))),
        (nx.DiGraph, lambda G: nx.is_weakly_connected(G, backend="spatial")),
        (nx.DiGraph, lambda G: next(nx.strongly_connected_components(G, backend="spatial"))),
    ],
)
def test_a_search_that_stops_early_reads_no_further(cls, query):
    G, far = nx.path_graph(4, cls), Watched()
    G.add_edge("near", far)
    far.touched = False
    query(G)
    assert not far.touched


def test_growing_the_graph_during_a_search_is_an_error():
    G = nx.DiGraph([(0, 1), (0, 2)])
    components = nx.strongly_connected_components(G, backend="spatial")
    next(components)
    nx.add_path(G, range(2, 200))
    with pytest.raises(RuntimeError, match="changed"):
        list(components)


@pytest.mark.parametrize("cls", [nx.Graph, nx.MultiGraph])
def test_bridges_of_a_small_component_come_in_the_order_of_a_set(cls):
    G = sparse_graph(300, 150, str, cls)
    component = sorted(nx.connected_components(G), key=len)[-2]
    assert len(assert_agrees("bridges", G, min(component)).items) > 4


@pytest.mark.parametrize("least", [0.5, -0.5])
def test_spans_where_many_edges_are_bridges(least):
    G = sparse_graph(120, 130)
    for i, (_, _, data) in enumerate(G.edges(data=True)):
        data["weight"] = least if i == 125 else 1 + i % 7 / 10
    assert_agrees("local_bridges", G, weight="weight")


def test_a_span_counts_a_weight_edited_since_the_last():
    G = nx.cycle_graph(5)
    spans = nx.local_bridges(G, weight="weight", backend="spatial")
    assert next(spans) == (0, 1, 4)
    G[2][3]["weight"] = 7
    assert next(spans) == (0, 4, 10)


def test_cores_of_many_levels():
    G = nx.compose(nx.barabasi_albert_graph(500, 4, seed=1), nx.gnp_random_graph(80, 0.6, seed=1))
    assert_agrees("core_number", G)
    assert_agrees("k_core", G)


@pytest.mark.parametrize("pause", [20, 45, 90])
@pytest.mark.parametrize("label", [int, str])
@pytest.mark.parametrize(
    ("name", "cls"),
    [("strongly_connected_components", nx.DiGraph), ("biconnected_components", nx.Graph)],
)
def test_edits_to_rows_that_were_read_ahead_count(name, cls, label, pause):
    if cls is nx.DiGraph and nx.__version__.startswith("3.6"):
        pytest.skip("networkx 3.6 begins every row at the start, and so raises after any such edit")

    def components(backend):
        G = cls()
        for leg in range(1000, 1600, 10):
            nx.add_path(G, map(label, [0, leg, leg + 1, leg + 2]))
        found = getattr(nx, name)(G, backend=backend)
        before = list(islice(found, pause))
        for leg in range(1400, 1600, 20):  # The search has not entered these legs yet.
            G.remove_edge(label(leg), label(leg + 1))
            G.add_edge(label(leg), label(leg + 2))
            G.remove_node(label(leg + 12))
        return before + list(islice(found, 150 - pause))

    assert components("spatial") == components("networkx")
