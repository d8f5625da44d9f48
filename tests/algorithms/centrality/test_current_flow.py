"""The current-flow measures on graphs that need elimination, a core of many panels and threads."""

import networkx as nx
import numpy as np
import pytest

from tests.differential.compare import assert_agrees
from tests.processes import assert_ctrl_c_stops

MEASURES = [
    "current_flow_closeness_centrality",
    "current_flow_betweenness_centrality",
    "edge_current_flow_betweenness_centrality",
]
GRAPHS = {
    "lattice": lambda: nx.convert_node_labels_to_integers(nx.grid_2d_graph(18, 18)),
    "hubs": lambda: nx.barabasi_albert_graph(400, 2, seed=1),
    "wheel": lambda: nx.wheel_graph(300),
    "dense core": lambda: nx.compose(nx.gnm_random_graph(280, 6000, seed=1), nx.path_graph(330)),
}


def weighted(G):
    rng = np.random.default_rng(1)
    for _, _, data in G.edges(data=True):
        data["weight"] = rng.uniform(0.5, 4)
    return G


@pytest.mark.parametrize("family", GRAPHS)
def test_against_the_pseudoinverse(family):
    G = weighted(GRAPHS[family]())
    n = len(G)
    inverse = np.linalg.inv(nx.laplacian_matrix(G, range(n)).toarray() + 1 / n)
    resistance = inverse.diagonal() + inverse.diagonal()[:, None] - 2 * inverse
    closeness = nx.current_flow_closeness_centrality(G, "weight", backend="spatial")
    assert closeness == pytest.approx(dict(enumerate(1 / resistance.sum(axis=1))), rel=1e-9)

    flows = nx.edge_current_flow_betweenness_centrality(G, False, "weight", backend="spatial")
    assert len(flows) == G.number_of_edges()
    for (u, v), flow in list(flows.items())[:: len(flows) // 40]:
        current = G[u][v]["weight"] * (inverse[u] - inverse[v])
        assert flow == pytest.approx(abs(current - current[:, None]).sum() / 4, rel=1e-9)


@pytest.mark.parametrize("name", MEASURES)
@pytest.mark.parametrize("cls", [nx.Graph, nx.MultiGraph])
def test_loops_and_parallel_edges(name, cls):
    G = cls(nx.grid_2d_graph(8, 9))
    G.add_edges_from([((1, 1), (1, 1)), ((3, 3), (3, 4)), ((7, 0), (7, 0))])
    assert_agrees(name, weighted(G), weight="weight", tolerance=1e-10)


@pytest.mark.parametrize("name", MEASURES)
@pytest.mark.parametrize("value", [0, -0.3])
def test_a_zero_or_negative_weight(name, value):
    G = weighted(nx.grid_2d_graph(7, 7))
    G[3, 3][3, 4]["weight"] = value
    assert_agrees(name, G, weight="weight", tolerance=1e-10)


@pytest.mark.parametrize("name", MEASURES)
@pytest.mark.parametrize("solver", ["full", "lu", "cg", "other"])
def test_an_insulator_that_splits_the_graph(name, solver):
    G = nx.path_graph(5)
    G[1][2]["weight"] = 0
    assert issubclass(assert_agrees(name, G, weight="weight", solver=solver).error, Exception)


def test_results_do_not_depend_on_the_threads(config):
    G, results = weighted(GRAPHS["hubs"]()), []
    for config.threads in (1, 2, 8):
        results.append(nx.current_flow_betweenness_centrality(G, True, "weight", backend="spatial"))
    assert results[0] == results[1] == results[2]


def test_closeness_of_a_path_too_long_for_a_dense_inverse():
    n = 50_000
    closeness = nx.current_flow_closeness_centrality(nx.path_graph(n), backend="spatial")
    assert closeness[0] == pytest.approx(2 / (n * (n - 1)), rel=1e-9)


def test_a_core_too_large_for_memory_is_refused(monkeypatch):
    G = nx.cycle_graph(5000)
    G[0][1]["weight"] = -2
    monkeypatch.setattr("nx_spatial.core.runtime.memory._available", lambda: 2**20)
    with pytest.raises(MemoryError, match="Laplacian"):
        nx.current_flow_closeness_centrality(G, "weight", backend="spatial")


def test_ctrl_c():
    G = nx.path_graph(40_000)
    assert_ctrl_c_stops(
        lambda: nx.current_flow_betweenness_centrality(G, backend="spatial"), after=0.4
    )
    assert_agrees("current_flow_betweenness_centrality", nx.path_graph(5), tolerance=1e-10)
