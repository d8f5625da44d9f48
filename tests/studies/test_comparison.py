import math
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import stats

from nx_spatial import compare_to_null
from nx_spatial.geometry import locate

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
    assert all(map(math.isnan, same.z_score.values()))
    assert compare(lambda H: 1 if H is G else 0.1).z_score == math.inf
    assert math.isnan(compare(lambda H: 1 if H is G else math.nan).p_value)


@pytest.mark.parametrize("model", MODELS)
def test_p_values_are_uniform_under_the_null(model):
    base = nx.spatial_configuration_model([2, 3, 5] * 6, 2, seed=0)
    p_values = []
    for seed in range(120):
        if model == "spatial":
            G = nx.spatial_configuration_model(base, 2, seed=seed)
        elif model == "shuffle":
            G = nx.shuffle_positions(base, seed=seed)
        else:
            G = nx.configuration_model([k for _, k in base.degree], seed=seed)
            G.add_nodes_from(base.nodes(data=True))
        options = {"model": model, "beta": 2 if model == "spatial" else None, "seed": seed}
        result = compare_to_null(G, nx.mean_edge_length, samples=5, alternative="less", **options)
        p_values.append(round(6 * result.p_value))
    assert stats.chisquare(np.bincount(p_values, minlength=7)[1:]).pvalue > 0.001


@pytest.mark.parametrize("cls", [nx.MultiGraph, nx.Graph])
def test_fitted_beta_gives_the_mean_edge_length(cls):
    G = cls(nx.spatial_configuration_model([6] * 400, 2.5, seed=1))
    result = compare_to_null(G, nx.mean_edge_length, samples=10, seed=1)
    assert result.beta == pytest.approx(2.5, abs=0.2)
    assert np.mean(result.null) == pytest.approx(result.observed, rel=0.04)


def test_lengths_that_no_beta_gives():
    line = {v: (v, 0) for v in range(8)}
    far = nx.Graph([(0, 7), (1, 6), (2, 5), (3, 4)])
    assert compare_to_null(far, len, pos=line, samples=2, seed=1).beta == 0
    near = nx.Graph([(0, 1), (2, 3), (4, 5), (6, 7)])
    with pytest.warns(RuntimeWarning, match="no beta"):
        assert compare_to_null(near, len, pos=line, samples=2, seed=1).beta == 50


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("cls", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize("length", ["length", "mm_len"])
def test_null_graphs_are_like_the_graph(G, cls, model, length):
    G = cls(nx.relabel_nodes(G, str))
    G.add_edge("3", "3")
    nx.set_edge_attributes(G, 99, length)
    before = G.copy()
    observed, *others = null_graphs(G, model=model, beta=3 if model == "spatial" else None)
    assert nx.utils.graphs_equal(G, before)
    assert observed.is_directed() == (G.is_directed() and model == "shuffle")
    for H in others:
        assert (type(H), list(H), H.graph) == (type(observed), list(G), G.graph)
        assert all(k == observed.degree[v] or not G.is_multigraph() for v, k in H.degree)
        assert H.has_edge("3", "3") or model == "configuration"
        distances = locate(H).distances
        assert all(r == distances(int(u), int(v)) for u, v, r in H.edges(data=length))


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
    compare = partial(compare_to_null, G, nx.mean_edge_length, beta=1, samples=70, seed=1)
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
        ({"statistic": list}, TypeError, "a number or a dict"),
        ({"statistic": nx.edge_spatial_strength}, ValueError, "same keys"),
    ],
)
def test_bad_input(G, change, error, message):
    with pytest.raises(error, match=message):
        compare_to_null(G, **{"statistic": len, "beta": 1, **change})
