import math
import multiprocessing
import weakref
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import stats

from nx_spatial import compare_to_null
from nx_spatial.core.runtime.collector import collector_paused
from nx_spatial.engines.random_graphs import swap_chain
from nx_spatial.geometry import locate
from tests.studies.distance_alone import by_distance, close_triangles, clustering, reach, strength

MODELS = ["spatial", "configuration", "shuffle"]


@pytest.fixture(scope="module")
def G():
    return nx.spatial_preferential_attachment_graph(60, 2, 2, seed=1)


def null_graphs(G, **options):
    """The graph as it is measured, and then the null graphs."""
    seen = []
    compare_to_null(G, lambda H: seen.append(H) or 0, samples=3, seed=1, **options)
    return seen


def test_scores_equal_their_definitions(G):
    compare = partial(compare_to_null, G, nx.mean_edge_length, beta=2, samples=40, seed=1)
    result = compare()
    null = np.array(result.null)
    assert (result.observed, len(null), result.beta) == (nx.mean_edge_length(G), 40, 2)
    assert result.z_score == pytest.approx((result.observed - null.mean()) / null.std(ddof=1))
    greater, less = (1 + sum(null >= result.observed)) / 41, (1 + sum(null <= result.observed)) / 41
    assert compare(alternative="greater").p_value == greater
    assert compare(alternative="less").p_value == less
    assert result.p_value == min(1, 2 * greater, 2 * less)


def test_values_by_node(G):
    compare = partial(compare_to_null, G, model="shuffle", samples=20, seed=1)
    every = compare(nx.spatial_strength_centrality)
    one = compare(lambda H: nx.spatial_strength_centrality(H)[7])
    assert list(every.p_value) == list(G)
    assert (every.observed[7], every.null[7], every.p_value[7]) == (
        one.observed,
        one.null,
        one.p_value,
    )
    assert every.z_score[7] == pytest.approx(one.z_score)


def test_a_series_goes_in_and_a_table_comes_out(G):
    compare = partial(compare_to_null, G, model="shuffle", samples=3, seed=1)
    result = compare(lambda H: pd.Series(nx.spatial_strength_centrality(H)))
    assert result == compare(nx.spatial_strength_centrality)
    assert pd.DataFrame(vars(result))["z_score"].to_dict() == result.z_score


def test_statistics_that_do_not_vary_or_are_undefined(G):
    compare = partial(compare_to_null, G, model="shuffle", samples=7, seed=1)
    same = compare(nx.degree)
    assert set(same.p_value.values()) == {1}
    assert set(same.z_score.values()) == {0}
    assert compare(lambda H: 1 if H is G else 0.1).z_score == math.inf
    assert math.isnan(compare(lambda H: 1 if H is G else math.nan).p_value)


def test_several_statistics_share_the_null_graphs(G):
    compare = partial(compare_to_null, G, beta=2, samples=4, seed=1)
    alone = compare(nx.transitivity)
    listed = compare([nx.transitivity, nx.clustering, lambda H: {"a": 1, "b": 2}])
    assert list(listed.null) == ["transitivity", *(("clustering", v) for v in G), "a", "b"]
    assert listed.null["transitivity"] == alone.null
    assert compare({"closed": nx.transitivity}).p_value == {"closed": alone.p_value}


@pytest.mark.parametrize("model", MODELS)
def test_p_values_are_uniform_under_the_null_even_if_the_chain_is_slow(model, monkeypatch):
    base = nx.spatial_preferential_attachment_graph(30, 2, 2, seed=0)
    beta = 2 if model == "spatial" else None
    draw = partial(nx.spatial_random_reference, beta=beta or 0)
    draw = nx.shuffle_positions if model == "shuffle" else draw
    graphs = [draw(base, seed=1000 + seed) for seed in range(120)]
    monkeypatch.setattr(swap_chain, "ROUNDS", 1)
    monkeypatch.setattr(swap_chain, "_ROUNDS_WITHOUT_DETERRENCE", 1)
    options = {"model": model, "beta": beta, "samples": 5, "alternative": "less"}
    ranks = [
        round(6 * compare_to_null(G, nx.mean_edge_length, seed=seed, **options).p_value)
        for seed, G in enumerate(graphs)
    ]
    assert stats.chisquare(np.bincount(ranks, minlength=7)[1:]).pvalue > 0.001


@pytest.mark.parametrize(("law", "streets"), [("capped power", True), ("gaussian", False)])
def test_distance_alone_is_seldom_significant(law, streets):
    compare = partial(compare_to_null, statistic=[clustering, reach, strength], samples=12)
    results = [compare(by_distance(law, 150, seed, streets), seed=seed) for seed in range(8)]
    for name in results[0].z_score:
        assert abs(np.mean([result.z_score[name] for result in results])) < 1.5


def test_added_triangles_are_found():
    G = close_triangles(by_distance("power", 300, seed=1), 0.2, seed=1)
    assert compare_to_null(G, clustering, samples=39, seed=1).p_value == 0.05


def test_the_fit_finds_the_beta_of_independent_edges():
    G = by_distance("power", 500, seed=1)
    result = compare_to_null(G, nx.mean_edge_length, samples=5, seed=1)
    assert result.beta == pytest.approx(3, abs=0.2)
    assert np.mean(result.null) == pytest.approx(result.observed, rel=0.04)


def test_lengths_that_no_beta_gives():
    line = {v: (v, 0) for v in range(8)}
    far = nx.Graph([(0, 7), (1, 6), (2, 5), (3, 4)])
    assert compare_to_null(far, len, pos=line, samples=2, seed=1).beta == 0
    near = nx.Graph([(0, 1), (2, 3), (4, 5), (6, 7)])
    with pytest.warns(RuntimeWarning, match="no beta"):
        assert compare_to_null(near, len, pos=line, samples=2, seed=1).beta == 50


@pytest.mark.filterwarnings("ignore:the edges are about as short")
@pytest.mark.parametrize("model", ["spatial", "configuration"])
def test_a_grid_keeps_every_degree(model):
    G = nx.spatial_lattice_graph(15, 15)
    result = compare_to_null(G, [nx.number_of_edges, nx.degree], model=model, samples=3, seed=1)
    assert all(null == [result.observed[key]] * 3 for key, null in result.null.items())


def test_manhattan(networks):
    G = nx.Graph(networks.streets())
    nx.set_edge_attributes(G, {(u, v): float(r) for u, v, r in G.edges(data="length")}, "length")
    statistics = {
        "edges": nx.number_of_edges,
        "reach": lambda H: np.mean(list(nx.reach_centrality(H, 800, weight="length").values())),
        "strength": strength,
    }
    result = compare_to_null(G, statistics, samples=4, seed=1)
    assert result.null["edges"] == [len(G.edges)] * 4
    assert result.observed["reach"] == pytest.approx(102, abs=1)
    assert np.mean(result.null["reach"]) == pytest.approx(80, abs=5)
    assert np.mean(result.null["strength"]) == pytest.approx(result.observed["strength"], rel=0.03)


@pytest.mark.parametrize("model", ["spatial", "configuration"])
def test_weights_are_carried_over(model):
    G, rng = nx.gnm_random_graph(100, 400, seed=1), np.random.default_rng(1)
    nx.set_node_attributes(G, {v: tuple(rng.random(2)) for v in G}, "pos")
    for *_, data in G.edges(data=True):
        data.update(weight=rng.exponential() ** 2, travel_time=rng.uniform(10, 60))
    statistics = {
        "modularity": lambda H: nx.community.modularity(
            H, nx.community.louvain_communities(H, seed=1)
        ),
        "time": lambda H: np.mean([time for *_, time in H.edges(data="travel_time")]),
    }
    z_score = compare_to_null(G, statistics, model=model, samples=19, seed=1).z_score
    assert abs(z_score["modularity"]) < 2.5
    assert z_score["time"] == 0


@pytest.mark.filterwarnings("ignore:the edges are about as short")
@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("G", [nx.spatial_lattice_graph(6, 6), by_distance("power", 40, seed=1)])
def test_the_unit_of_lengths_does_not_matter(G, model):
    def z_score(unit):
        H, distances = nx.convert_node_labels_to_integers(G), locate(G).distances
        for u, v, data in H.edges(data=True):
            data["length"] = float(distances(u, v)) / unit
        total = partial(nx.Graph.size, weight="length")
        return compare_to_null(H, total, model=model, samples=9, seed=1).z_score

    assert z_score(1000) == pytest.approx(z_score(1))


def test_nodes_that_share_a_place_without_an_edge():
    G = by_distance("power", 100, seed=1)
    for v in range(0, 60, 2):
        if not G.has_edge(v, v + 1):
            G.nodes[v].update(G.nodes[v + 1])
    result = compare_to_null(G, nx.mean_spatial_strength, samples=9, seed=1)
    assert math.isfinite(result.z_score)
    assert all(r > 0 for H in null_graphs(G) for *_, r in H.edges(data="length"))


@pytest.mark.parametrize("model", MODELS)
def test_momepy_lines_that_are_not_projected(model):
    G = nx.MultiGraph(by_distance("power", 40, seed=1, streets=True).to_undirected())
    for *_, data in G.edges(data=True):
        data["mm_len"] = data.pop("length") / 111_195
    result = compare_to_null(G, nx.number_of_edges, model=model, samples=3, seed=1)
    assert result.null == [len(G.edges)] * 3
    assert all(r < 0.02 for H in null_graphs(G, model=model) for *_, r in H.edges(data="mm_len"))


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("cls", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize("length", ["length", "mm_len"])
def test_null_graphs_are_like_the_graph(G, cls, model, length):
    G = cls(nx.relabel_nodes(G, str))
    G.add_edge("3", "3")
    span = locate(G).distances
    for u, v, data in G.edges(data=True):
        data.update({length: 3 * float(span(int(u), int(v))), "lanes": 2, "geometry": "a line"})
    before = G.copy()
    observed, *others = null_graphs(G, model=model, beta=3 if model == "spatial" else None)
    assert nx.utils.graphs_equal(G, before)
    assert observed is G
    for H in others:
        assert (type(H), list(H), H.graph) == (type(observed), list(G), G.graph)
        assert dict(H.degree) == dict(G.degree)
        assert H.has_edge("3", "3")
        span = locate(H).distances
        for u, v, data in H.edges(data=True):
            assert data == {length: pytest.approx(3 * span(int(u), int(v))), "lanes": 2}


@pytest.mark.parametrize("model", MODELS[1:])
def test_each_null_graph_is_its_own_and_is_freed_without_the_collector(G, model):
    seen = []

    def spoil(H):
        assert all(earlier() is None for earlier in seen)
        records = [*H.nodes.values(), *H.edges.values(), H.graph]
        assert not any("spoiled" in record for record in records)
        if H is not G:
            seen.append(weakref.ref(H))
            for record in records:
                record["spoiled"] = True
        return H.degree[0]

    with collector_paused():
        compare_to_null(G, spoil, model=model, samples=3, seed=1)
    assert len(seen) == 3


class Named(nx.Graph):
    def __init__(self, name):
        super().__init__(name=name)

    def copy(self):
        H = Named(self.name)
        H.update(self)
        return H


def from_both_ends(G):
    return [(u, v, data) for u, row in G.adjacency() for v, data in row.items()]


@pytest.mark.parametrize("kind", ["own copy", "embedding", "NumPy labels"])
def test_a_shuffled_graph_is_a_copy_of_any_graph(kind):
    G = Named("wheel") if kind == "own copy" else nx.Graph()
    G.add_nodes_from(range(6))
    G.add_edges_from(np.array(nx.wheel_graph(6).edges, int if kind == "NumPy labels" else object))
    if kind == "embedding":
        G = nx.check_planarity(G)[1]
    nx.set_node_attributes(G, {v: (v, v * v) for v in G}, "pos")
    for u, v, data in from_both_ends(G):
        data.update(length=2 * math.dist((u, u * u), (v, v * v)), geometry="LINESTRING EMPTY")
    before = repr(G.adj), repr(G.nodes.data())
    for H in null_graphs(G, model="shuffle")[1:]:
        assert type(H) is type(G)
        assert repr(H.edges) == repr(G.copy().edges)
        pos = dict(H.nodes("pos"))
        assert pos != dict(G.nodes("pos"))
        for u, v, data in from_both_ends(H):
            assert "geometry" not in data
            assert data["length"] == pytest.approx(2 * math.dist(pos[u], pos[v]))
    assert (repr(G.adj), repr(G.nodes.data())) == before


def test_each_half_of_an_embedded_edge_keeps_its_own_detour():
    def detours(G):
        pos = G.nodes("pos")
        return [data["length"] / math.dist(pos[u], pos[v]) for u, v, data in from_both_ends(G)]

    G = nx.check_planarity(nx.wheel_graph(6))[1]
    nx.set_node_attributes(G, {v: (v, v * v) for v in G}, "pos")
    for u, v, data in from_both_ends(G):
        data["length"] = (2 if u < v else 3) * math.dist((u, u * u), (v, v * v))
    for H in null_graphs(G, model="shuffle")[1:]:
        assert detours(H) == pytest.approx(detours(G.copy()))


@pytest.mark.parametrize("model", MODELS)
def test_the_statistic_sees_the_given_positions(G, model):
    compare = partial(
        compare_to_null, statistic=nx.mean_edge_length, model=model, samples=4, seed=1
    )
    bare, options = G.copy(), {"beta": 2} if model == "spatial" else {}
    bare.graph.clear()
    pos = {v: data.pop("pos") for v, data in bare.nodes(data=True)}
    assert compare(bare, pos=pos, metric="periodic", **options) == compare(G, **options)
    assert bare.nodes[0] == bare.graph == {}


def test_the_ordinary_model_needs_no_positions():
    G = nx.karate_club_graph()
    result = compare_to_null(G, nx.average_clustering, model="configuration", samples=19, seed=1)
    assert (result.p_value, result.beta) == (0.1, None)


def test_processes_give_the_same_result(G):
    compare = partial(compare_to_null, G, nx.mean_edge_length, samples=70, seed=1)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert compare(executor=pool) == compare()


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        ({"model": "gravity"}, ValueError, "model must"),
        ({"model": "shuffle"}, ValueError, "has no beta"),
        ({"beta": -1}, ValueError, "beta"),
        ({"samples": 1}, ValueError, "samples"),
        ({"samples": 10**12}, MemoryError, "GiB"),
        ({"alternative": "both"}, ValueError, "alternative"),
        ({"pos": "place"}, nx.NetworkXError, "node 0"),
        ({"statistic": []}, ValueError, "at least one"),
        ({"statistic": [len, len]}, ValueError, "two columns"),
        ({"statistic": list}, TypeError, "a number or a dict"),
        ({"statistic": nx.edge_spatial_strength}, ValueError, "same keys"),
    ],
)
def test_bad_input(G, change, error, message):
    with pytest.raises(error, match=message):
        compare_to_null(G, **{"statistic": len, "beta": 1, **change})
