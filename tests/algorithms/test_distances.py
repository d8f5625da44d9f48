"""The all-sources measures, at sizes where batches, threads, elimination and bounds come in."""

import random
from itertools import compress

import networkx as nx
import numpy as np
import pytest
from scipy.sparse import csgraph, csr_array

from _nx_spatial.bridge.convert import to_csr
from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.engines.all_sources.totals import FARTHEST, all_sources_totals
from tests.benchmarks.inputs import FAMILIES, load
from tests.differential.compare import assert_agrees
from tests.differential.graphs import WEIGHTS


def weighted(G, kind):
    rng = random.Random(1)
    for _, _, data in G.edges(data=True):
        if (weight := WEIGHTS[kind](rng)) is not None:
            data["weight"] = weight
    return G


def one_way_grid(side):
    G = nx.grid_2d_graph(side, side).to_directed()
    rng = random.Random(2)
    G.remove_edges_from([edge for edge in list(G.edges) if rng.random() < 0.3])
    return G


def by_definition(graph):
    csr = graph.csr
    weight = np.ones(csr.arcs) if csr.weight is None else csr.weight
    return csgraph.dijkstra(csr_array((weight, csr.target, csr.start), shape=(csr.n, csr.n)))


def totals_of(distances):
    finite = np.where(np.isfinite(distances), distances, 0)
    reciprocal = np.divide(1, finite, out=np.zeros_like(finite), where=finite > 0)
    return np.c_[np.isfinite(distances).sum(1), finite.sum(1), reciprocal.sum(1), finite.max(1)]


SHAPES = {
    **{
        name: lambda name=name: FAMILIES[name](300 if name == "dense" else 650) for name in FAMILIES
    },
    "one-way grid": lambda: one_way_grid(26),
    "wheel": lambda: nx.wheel_graph(600),
    "acyclic": lambda: nx.gn_graph(700, seed=1),
}


@pytest.mark.per_cpu
@pytest.mark.parametrize("kind", [None, "float", "zeros", "wide"])
@pytest.mark.parametrize("shape", SHAPES)
def test_all_sources_totals_equal_single_searches(shape, kind):
    G = SHAPES[shape]()
    graph = adjacency(weighted(G, kind), "weight") if kind else adjacency(G)
    distances = by_definition(graph)
    expected = totals_of(distances)
    np.testing.assert_allclose(
        all_sources_totals(graph.csr, graph.directed, reciprocals=True), expected, 1e-11
    )
    exact = all_sources_totals(graph.csr, graph.directed, exact=True)
    np.testing.assert_array_equal(exact[:, FARTHEST], expected[:, FARTHEST])

    rng = np.random.default_rng(1)
    for counts in ((9, 280), (280, 9), (270, 290)):
        origins, destinations = (rng.permutation(len(G))[:k].astype(np.int32) for k in counts)
        found = all_sources_totals(
            graph.csr, graph.directed, origins, destinations, reciprocals=True
        )
        np.testing.assert_allclose(found, totals_of(distances[origins][:, destinations]), 1e-11)


@pytest.mark.parametrize("distance", [None, "weight"])
def test_threads_do_not_change_a_bit(config, distance):
    G = load("streets:2500 uniform")
    results = []
    for config.threads in (1, 2, 8):
        results.append(nx.harmonic_centrality(G, distance=distance, backend="spatial"))
    assert results[0] == results[1] == results[2]


@pytest.mark.parametrize("kind", [None, "int", "tenths", "float zeros", "mixed", "numpy"])
@pytest.mark.parametrize("shape", ["streets", "tree", "directed", "components"])
def test_bounds_find_what_networkx_finds(monkeypatch, shape, kind):
    monkeypatch.setattr(tuning, "eccentricity_bounds_from", 0)
    G = weighted(FAMILIES[shape](70), kind or "int")
    for name in ("diameter", "radius", "center", "periphery"):
        assert_agrees(name, G, weight=kind and "weight")


@pytest.mark.parametrize("renumbered", [False, True])
@pytest.mark.parametrize("shape", [*SHAPES, "cycle"])
def test_bounds_in_hops_find_the_extremes_of_single_searches(monkeypatch, shape, renumbered):
    if renumbered:
        monkeypatch.setattr(tuning, "eccentricity_renumber_above", 0)
    G = nx.cycle_graph(501) if shape == "cycle" else SHAPES[shape]()
    farthest = by_definition(adjacency(G)).max(axis=1)
    for value, nodes, best in [(nx.diameter, nx.periphery, max), (nx.radius, nx.center, min)]:
        if np.isinf(farthest).any():
            with pytest.raises(nx.NetworkXError, match="connected"):
                value(G, backend="spatial")
        else:
            assert value(G, backend="spatial") == (extreme := best(farthest))
            assert nodes(G, backend="spatial") == list(compress(G, farthest == extreme))


@pytest.mark.parametrize("usebounds", [False, True])
@pytest.mark.parametrize("name", ["diameter", "radius", "center", "periphery"])
def test_rounding_decides_as_in_networkx(name, usebounds):
    G = nx.Graph()
    G.add_weighted_edges_from([(0, 1, 0.1), (1, 2, 0.2), (2, 3, 0.3)])
    ours = assert_agrees(name, G, weight="weight", usebounds=usebounds)
    assert ours == getattr(nx, name)(G, weight="weight", usebounds=usebounds)


@pytest.mark.parametrize("name", ["diameter", "radius", "center", "periphery"])
@pytest.mark.parametrize(
    "weights", [[1.5, np.inf], [1, np.inf], [1e308, 1.0], [np.float64(1.5), 1, np.int64(2)]]
)
def test_usebounds_with_infinite_or_partly_numpy_weights(name, weights):
    G = nx.path_graph(7)
    nx.set_edge_attributes(G, {e: weights[i % len(weights)] for i, e in enumerate(G.edges)}, "w")
    assert_agrees(name, G, weight="w", usebounds=True)


@pytest.mark.parametrize("n", range(5, 15))
def test_barycenter_ties_fall_as_in_networkx(n):
    G = nx.circular_ladder_graph(n)
    for u, v, data in G.edges(data=True):
        data["weight"] = (0.1, 0.2, 0.3)[min(u, v) % n % 3]
    assert_agrees("barycenter", G, weight="weight")


@pytest.mark.parametrize("kind", ["int", "float", "mixed"])
def test_barycenter_stores_its_totals(kind):
    G = weighted(nx.karate_club_graph(), kind)
    ours, theirs = G.copy(), G.copy()
    found = nx.barycenter(ours, "weight", "total", backend="spatial")
    assert found == nx.barycenter(theirs, "weight", "total")
    for (_, a), (_, b) in zip(ours.nodes("total"), theirs.nodes("total"), strict=True):
        assert (type(a), a) == (type(b), pytest.approx(b))


@pytest.mark.parametrize("distance", [None, "weight"])
def test_a_query_within_small_components_converts_nothing(distance, monkeypatch):
    sizes = []
    monkeypatch.setattr(
        "nx_spatial.core.graph.adjacency.to_csr",
        lambda node_index, rows: sizes.append(len(rows)) or to_csr(node_index, rows),
    )
    G = weighted(nx.disjoint_union(nx.caveman_graph(3, 4), nx.path_graph(400)), "float")
    assert_agrees("harmonic_centrality", G, [0, 1, 5, 9], distance)
    assert_agrees("wiener_index", G, distance)
    assert len(G) not in sizes
    assert_agrees("harmonic_centrality", G, [0, 1, 5, 200], distance)
    assert len(G) in sizes


def test_closeness_is_inward():
    G = nx.path_graph(3, nx.DiGraph)
    assert nx.closeness_centrality(G, backend="spatial") == {0: 0, 1: 1 / 2, 2: 2 / 3}


@pytest.mark.skipif(nx.__version__.startswith("3.6"), reason="`sp` came with networkx 3.7")
@pytest.mark.parametrize("G", [nx.gn_graph(12, seed=1), nx.karate_club_graph()])
def test_closeness_from_known_distances(G):
    assert_agrees("closeness_centrality", G, sp=dict(nx.shortest_path_length(G)))


def test_mean_path_length_of_the_textbook_graph():
    G = nx.Graph(["AB", "AC", "BC", "EA", "EB", "EC", "ED"])
    assert nx.average_shortest_path_length(G, backend="spatial") == 1.3


@pytest.mark.parametrize("name", ["eccentricity", "wiener_index", "barycenter"])
@pytest.mark.parametrize(
    "weights", [[1, np.float64(1), 2.0], [np.inf, 1.0, 2.0], [2**48 + 1, 2**48 + 3], [-1, 2, 3]]
)
def test_weights_that_need_the_order_of_networkx(name, weights):
    G = nx.cycle_graph(12, nx.DiGraph)
    G.add_edges_from([(0, 5), (7, 2)])
    nx.set_edge_attributes(G, {e: weights[i % len(weights)] for i, e in enumerate(G.edges)}, "w")
    assert_agrees(name, G, weight="w")


@pytest.mark.per_cpu
def test_local_efficiency_around_hubs(monkeypatch):
    G = nx.star_graph(600)
    G.add_edges_from((i, i + 1) for i in range(1, 600) if i % 4)
    G.add_edges_from([(0, 0), (5, 5), *((601, i) for i in range(400, 0, -2))])
    in_batches = assert_agrees("local_efficiency", G)
    monkeypatch.setattr(tuning, "efficiency_hub_degree", 100)
    assert nx.local_efficiency(G, backend="spatial") == pytest.approx(in_batches, rel=1e-12)


def test_local_efficiency_of_a_large_wheel():
    rim = 5001
    at_hub = 2 * sum(1 / hops for hops in range(1, rim // 2 + 1)) / (rim - 1)
    found = nx.local_efficiency(nx.wheel_graph(rim + 1), backend="spatial")
    assert found == pytest.approx((at_hub + rim * 5 / 6) / (rim + 1), rel=1e-12)


@pytest.mark.parametrize("wf_improved", [True, False])
@pytest.mark.parametrize("kind", [None, "zeros", "mixed", "numpy"])
def test_closeness_of_many_small_components(kind, wf_improved):
    G = weighted(FAMILIES["components"](300), kind or "int")
    assert_agrees("closeness_centrality", G, None, kind and "weight", wf_improved)


@pytest.mark.parametrize("kind", ["int", "tenths"])
def test_an_undirected_view_whose_weights_differ_by_direction(monkeypatch, kind):
    monkeypatch.setattr(tuning, "eccentricity_bounds_from", 0)
    G = weighted(nx.MultiDiGraph(nx.grid_2d_graph(4, 5)), kind).to_undirected(as_view=True)
    for name in ("closeness_centrality", "harmonic_centrality"):
        assert_agrees(name, G, distance="weight")
    assert_agrees("harmonic_centrality", G, list(G)[:5], "weight")
    for name in ("wiener_index", "average_shortest_path_length", "barycenter", "center"):
        assert_agrees(name, G, weight="weight")


def test_elimination_keeps_the_directions_of_an_undirected_view():
    D = weighted(nx.grid_2d_graph(20, 20).to_directed(), "float")
    ours = nx.closeness_centrality(D.to_undirected(as_view=True), None, "weight", backend="spatial")
    for node in list(D)[::67]:
        lengths = nx.single_source_dijkstra_path_length(D, node).values()
        assert ours[node] == pytest.approx((len(D) - 1) / sum(lengths), rel=1e-9)


@pytest.mark.parametrize("distance", [None, "length"])
@pytest.mark.parametrize("name", ["streets", "streets_undirected"])
def test_closeness_on_real_streets(networks, name, distance):
    G = getattr(networks, name)()
    ours = nx.closeness_centrality(G, distance=distance, backend="spatial")
    assert list(ours) == list(G)
    for node in list(G)[::900]:
        assert ours[node] == pytest.approx(nx.closeness_centrality(G, node, distance), rel=1e-9)


@pytest.mark.parametrize("distance", [None, "weight"])
@pytest.mark.parametrize("graph", ["path:400 uniform", "directed:400 integer", "streets:400 numpy"])
def test_harmonic_centrality_from_a_few_sources_makes_few_searches(graph, distance, monkeypatch):
    monkeypatch.delattr("nx_spatial.engines.all_sources.totals._by_phast")
    G = load(graph)
    assert_agrees("harmonic_centrality", G, distance=distance, sources=list(G)[::90])


@pytest.mark.per_cpu
@pytest.mark.parametrize("kind", [None, "float", "zeros"])
@pytest.mark.parametrize("shape", SHAPES)
def test_the_matrix_of_distances_equals_single_searches(shape, kind):
    G = SHAPES[shape]()
    G = G if kind is None else weighted(G, kind)
    order = random.Random(1).sample(range(len(G)), len(G))
    nodes = list(G)
    matrix = nx.floyd_warshall_numpy(G, [nodes[i] for i in order], backend="spatial")
    expected = by_definition(adjacency(G, "weight"))[np.ix_(order, order)]
    np.testing.assert_allclose(matrix, expected, rtol=1e-12)
    # As in networkx. SciPy's squareform insists on it.
    assert G.is_directed() or np.array_equal(matrix, matrix.T)
