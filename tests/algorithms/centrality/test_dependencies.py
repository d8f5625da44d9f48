"""SIMD, blocks and threads, against networkx and against the kernel that follows it."""

import hashlib
import multiprocessing
import os
import subprocess
import sys
from unittest.mock import patch

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import _nx_spatial
from _nx_spatial.centrality.brandes import Rule
from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.core.graph.edge_table import EdgeTable
from nx_spatial.core.runtime import progress
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.engines.betweenness import dependencies
from tests.benchmarks.inputs import FAMILIES, WEIGHTS, load
from tests.differential.cases import CASES, betweenness
from tests.differential.compare import assert_agrees
from tests.processes import assert_ctrl_c_stops

FAMILY = [name for name, cases in CASES.items() if cases[0][0].__module__ == betweenness.__name__]
ON_EDGES = (Rule.EDGES, Rule.SUBSET_EDGES, Rule.EDGE_LOAD)


@pytest.mark.parametrize("name", FAMILY)
@given(data=st.data())
def test_the_methods_for_large_graphs_agree_on_small_ones(name, data):
    args, kwargs = CASES[name][0][0](data.draw)
    with patch.multiple(
        tuning,
        betweenness_plain_work=0,
        betweenness_reshape_from=1,
        betweenness_cached_batches=0,
        betweenness_chunk_work=1,
    ):
        assert_agrees(name, *args, **kwargs)


def demands(G, weight):
    """One for each rule, with some nodes sending twice or not at all, and not all receiving."""
    graph = adjacency(G, weight)
    rng, n, edges = np.random.default_rng(1), len(G), EdgeTable(graph, parallel=False)
    for rule in Rule.__members__.values():
        if rule == Rule.EDGE_LOAD and weight:
            continue
        sent, received = rng.choice([0.0, 2.0, *[1.0] * 18], n), rng.choice([0.0, 1.0, 1.0], n)
        demand = dependencies.Demand(
            graph.csr, rule, sent, received, rank=np.arange(n, dtype=np.int32)
        )
        if rule in ON_EDGES:
            demand.edge_of_arc, demand.edge_count = edges.edge_of_arc, len(edges)
        yield demand


def assert_fast_equals_plain(G, weight):
    for demand in demands(G, weight):
        plain = demand.scalar_kernel().accumulate(demand.sources())
        fast = dependencies.total_dependencies(demand, G.is_directed())
        np.testing.assert_allclose(fast, plain, rtol=1e-10, atol=1e-13 * plain.max())
        assert (fast[plain == 0] == 0).all()


@pytest.mark.per_cpu
@pytest.mark.parametrize("weights", ["", *WEIGHTS])
@pytest.mark.parametrize("family", FAMILIES)
def test_families(family, weights):
    size = 100 if family == "dense" else 200 if weights else 450
    assert_fast_equals_plain(
        load(f"{family}:{size} {weights} strings"), "weight" if weights else None
    )


@pytest.mark.per_cpu
def test_one_way_streets():
    G = load("streets:600").to_directed()
    G.remove_edges_from(list(G.edges)[::5])
    assert_fast_equals_plain(G, None)


@pytest.mark.per_cpu
def test_a_graph_that_is_deep_in_one_part_only():
    G = nx.disjoint_union(nx.grid_2d_graph(24, 24), nx.random_regular_graph(3, 700, seed=1))
    assert_fast_equals_plain(G, None)


@pytest.mark.parametrize("weight", [None, "weight"])
def test_the_plain_kernel_has_every_bit_of_networkx(weight):
    G = load("geometric:80 integer")
    graph = adjacency(G, weight)
    edges, everyone = EdgeTable(graph, parallel=False), np.ones(len(G))
    demand = dependencies.Demand(
        graph.csr, Rule.EDGES, everyone, everyone, edges.edge_of_arc, len(edges)
    )
    theirs = nx.edge_betweenness_centrality(G, None, False, weight, backend="networkx")
    assert (demand.scalar_kernel().accumulate(demand.sources()) / 2).tolist() == list(
        theirs.values()
    )


def fingerprint():
    digest = hashlib.sha256()
    for description in ["streets:700", "scale-free:600", "directed:400 integer"]:
        G = load(description)
        for demand in demands(G, "weight" if G.is_directed() else None):
            digest.update(dependencies.total_dependencies(demand, G.is_directed()).tobytes())
    return digest.hexdigest()


def test_threads_change_no_bit(config):
    found = set()
    for config.threads in (1, 2, 8):
        found.add(fingerprint())
    assert len(found) == 1


@pytest.mark.parametrize("variant", [v for v in _nx_spatial.VARIANTS if v != _nx_spatial.VARIANT])
def test_the_cpu_changes_no_bit(variant):
    code = f"from {__name__} import fingerprint; print(fingerprint())"
    environment = {**os.environ, "NX_SPATIAL_CPU": variant}
    output = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert output.strip() == fingerprint()


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")
def test_a_forked_pool_after_threads(config):
    config.threads = 2
    expected = fingerprint()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(fingerprint).get(timeout=120) == expected


@pytest.mark.parametrize("length", [1, 0])
def test_ctrl_c_stops_a_long_call_and_the_next_works(config, length):
    config.threads = 2
    G = nx.cycle_graph(40_000)
    G[0][1]["weight"] = length
    assert_ctrl_c_stops(
        lambda: nx.betweenness_centrality(G, weight="weight", backend="spatial"), after=0.2
    )
    assert_agrees("betweenness_centrality", nx.karate_club_graph())


def test_a_long_call_shows_progress(config, capsys, monkeypatch):
    config.progress, config.threads = True, 1
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    nx.betweenness_centrality(load("streets:700"), backend="spatial")
    assert "shortest paths" in capsys.readouterr().err


def test_a_large_tree_takes_no_quadratic_time_or_memory():
    n = 100_000
    G = nx.path_graph(n)
    nx.set_edge_attributes(G, {(v, v + 1): 0.1 + v % 7 for v in range(n - 1)}, "weight")
    scores = nx.betweenness_centrality(G, normalized=False, weight="weight", backend="spatial")
    assert scores == {v: v * (n - 1 - v) for v in G}
