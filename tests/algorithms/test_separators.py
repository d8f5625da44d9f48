"""Sums across separators against networkx, with the method forced on small graphs."""

import hashlib
import itertools
import math
import os
import random
import subprocess
import sys
from contextlib import contextmanager
from unittest.mock import patch

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import _nx_spatial
import nx_spatial
from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.engines.catchments import analysis
from nx_spatial.engines.separators import betweenness, levels, totals
from nx_spatial.engines.separators.betweenness import near_tie_flows
from nx_spatial.engines.separators.choice import probe_graph
from tests import networks
from tests.benchmarks.inputs import load
from tests.differential.compare import assert_agrees, assert_same
from tests.differential.forcing import ACROSS_SEPARATORS, fast_paths_forced

LENGTHS = {
    "hops": lambda rng: 1,
    "whole": lambda rng: rng.randint(1, 3),
    "real": lambda rng: rng.uniform(1, 9),
    "tenths": lambda rng: rng.randint(1, 60) / 10,
    "zeros": lambda rng: rng.choice([0, 0, 1, 2.5]),
    "wide": lambda rng: 10 ** rng.uniform(-9, 6),
}


def streets(seed, rows, columns, lengths, missing=0.0, one_way=0.0):
    """A lattice with some streets missing. It is directed if some are one-way."""
    rng = random.Random(seed)
    lattice = nx.convert_node_labels_to_integers(nx.grid_2d_graph(rows, columns))
    G = nx.empty_graph(rng.sample(list(lattice), len(lattice)), nx.DiGraph if one_way else nx.Graph)
    for ends in lattice.edges:
        if rng.random() >= missing:
            (u, v), length = rng.sample(ends, 2), LENGTHS[lengths](rng)
            G.add_edge(u, v, length=length)
            if rng.random() >= one_way:
                G.add_edge(v, u, length=length)
    return G


def street_graphs(lengths=tuple(LENGTHS), side=11):
    return st.builds(
        streets,
        st.integers(0, 9999),
        st.integers(2, side),
        st.integers(2, side),
        st.sampled_from(lengths),
        st.sampled_from([0, 0, 0.15, 0.5]),
        st.sampled_from([0, 0, 0.1, 1]),
    )


SIZES = st.fixed_dictionaries(
    {
        "separators_leaf_nodes": st.sampled_from([1, 6, 48]),
        "separators_block_pairs": st.sampled_from([0, 3, 48]),
        "separators_batch_cells": st.sampled_from([1, 400, 10**6]),
    }
)


def forced(**more):
    return fast_paths_forced(**ACROSS_SEPARATORS | more)


@contextmanager
def results_of(module, name):
    """Lists what a function returns to a module."""
    results, original = [], getattr(module, name)

    def spy(*args):
        results.append(original(*args))
        return results[-1]

    with patch.object(module, name, spy):
        yield results


@pytest.mark.per_cpu
@settings(max_examples=25)
@given(street_graphs(), SIZES)
def test_totals_of_distances(G, sizes):
    with forced(**sizes):
        assert_agrees("closeness_centrality", G, distance="length")
        G = G.subgraph(max(nx.strongly_connected_components(G.to_directed()), key=len)).copy()
        for name in ("wiener_index", "eccentricity", "barycenter"):
            assert_agrees(name, G, weight="length")


@pytest.mark.per_cpu
@settings(max_examples=25)
@given(street_graphs(), SIZES, st.booleans())
def test_betweenness(G, sizes, endpoints):
    with forced(**sizes):
        assert_agrees("betweenness_centrality", G, weight="length", endpoints=endpoints)
        assert_agrees("edge_betweenness_centrality", G, len(G) - 1, weight="length", seed=1)


@pytest.mark.parametrize("lengths", ["hops", "whole", "real"])
@pytest.mark.parametrize("one_way", [0, 0.2])
def test_these_graphs_are_summed_across_separators(lengths, one_way):
    G = streets(1, 9, 9, lengths, 0.1, one_way)
    with (
        forced(),
        results_of(totals, "separator_totals") as tables,
        results_of(betweenness, "networkx_flows") as flows,
    ):
        assert_agrees("closeness_centrality", G, distance="length")
        assert_agrees("edge_betweenness_centrality", G, weight="length")
    assert not tables[0][1].any()
    assert flows[0].left_out is None


def test_the_extreme_eccentricities_have_every_bit_of_networkx():
    G = streets(2, 12, 12, "real")
    theirs = nx.eccentricity(G, weight="length", backend="networkx")
    with forced(), results_of(totals, "separator_totals") as tables:
        ours = nx.eccentricity(G, weight="length", backend="spatial")
    assert tables[0] is not None
    for extreme in (min, max):
        assert extreme(ours.items(), key=lambda x: x[1]) == extreme(
            theirs.items(), key=lambda x: x[1]
        )


def test_a_component_of_tiny_lengths_keeps_its_digits():
    G = streets(3, 8, 8, "real")
    nx.add_path(G, "abc", length=1e-13 / 3)
    with forced(), results_of(totals, "separator_totals") as tables:
        assert_agrees("closeness_centrality", G, distance="length")
    assert tables[0][1].sum() == 3


@pytest.mark.parametrize("directed", [False, True])
def test_sources_that_meet_a_near_tie_are_searched_as_networkx_does(directed):
    G = streets(4, 7, 7, "real")
    # From one corner of this block to the opposite one, only rounding tells the two ways apart.
    block = [("a", "b", 0.1), ("b", "c", 0.7), ("a", "d", 0.3), ("d", "c", 0.5), ("b", 0, 1)]
    last = list(G)[-1]
    G = nx.compose(nx.Graph((u, v, {"length": x}) for u, v, x in block), G)
    assert list(G)[-1] == last  # The probe starts there, and sees no tie.
    G = G.to_directed() if directed else G
    with forced(), results_of(betweenness, "networkx_flows") as flows:
        assert_agrees("betweenness_centrality", G, weight="length")
    assert [v for v, left_out in zip(G, flows[0].left_out, strict=True) if left_out] == ["a", "c"]


def test_a_street_network_as_osmnx_gives_it_qualifies():
    G = networks.streets()
    G.add_edge(*[next(iter(G))] * 2, length=40.0)
    assert any(key for _, _, key in G.edges)
    searched = nx.edge_betweenness_centrality(G, weight="length", backend="spatial")
    with (
        fast_paths_forced(separators_betweenness_from=500),
        results_of(betweenness, "networkx_flows") as flows,
    ):
        summed = nx.edge_betweenness_centrality(G, weight="length", backend="spatial")
    assert flows[0] is not None
    assert_same(summed, searched)


def by_definition(G, masses):
    """The betweenness of nodes and edges, in tenths of the lengths, which add up exactly."""
    nodes, edges = dict.fromkeys(G, 0.0), dict.fromkeys(G.edges, 0.0)
    for s in G:
        routes = nx.single_source_all_shortest_paths(G, s, lambda *e: round(10 * e[2]["length"]))
        for t, paths in routes:
            amount = masses[s] * masses[t] / len(paths) / (1 if G.is_directed() else 2)
            for path in paths:
                for v in path[1:-1]:
                    nodes[v] += amount
                for u, v in itertools.pairwise(path):
                    edges[(u, v) if (u, v) in edges else (v, u)] += amount
    return nodes, edges


@pytest.mark.per_cpu
@settings(max_examples=30)
@given(street_graphs(("hops", "whole", "tenths"), side=6), SIZES, st.randoms(use_true_random=True))
def test_local_betweenness_without_a_limit(G, sizes, rng):
    masses = {v: rng.choice([0, 1, 2.5, 7]) for v in G}
    options = {"weight": "length", "node_weight": masses}
    nodes, edges = by_definition(G, masses)
    near = nx_spatial.local_betweenness_centrality(G, 3, **options)
    with forced(**sizes), results_of(analysis, "near_tie_flows") as flows:
        by_radius = nx_spatial.local_betweenness_centrality(G, [math.inf, 3], **options)
        on_edges = nx_spatial.local_edge_betweenness_centrality(G, math.inf, **options)
    assert None not in flows or not G.edges
    assert_same(by_radius, {math.inf: nodes, 3: near})
    assert_same(on_edges, edges)


def test_heavy_neighbors_do_not_drown_the_scores_of_others():
    G = streets(5, 6, 6, "hops")
    masses = dict.fromkeys(G, 1 / 3) | {0: 1e13, 1: 1e13}
    with forced():
        found = nx_spatial.local_betweenness_centrality(
            G, math.inf, weight="length", node_weight=masses
        )
    assert_same(found, by_definition(G, masses)[0])


def test_one_percolated_node_does_not_drown_its_own_score():
    G = streets(1, 7, 7, "real")
    states = dict.fromkeys(G, 1e-9) | {24: 1.0}
    with forced():
        assert_agrees("percolation_centrality", G, states=states, weight="length")


def test_path_counts_that_overflow_only_across_a_separator_are_noticed():
    # There are 2**1099 paths from end to end, but only 2**550 from the middle, where the probe is.
    layers = sorted(range(1101), key=lambda i: -abs(i - 550))
    G = nx.empty_graph(itertools.product(layers, "ab"))
    G.add_edges_from(((i, a), (i + 1, b)) for i in range(1100) for a in "ab" for b in "ab")
    with forced(separators_leaf_nodes=64, separators_batch_cells=10**6):
        assert near_tie_flows(adjacency(G).csr, False, np.ones(len(G)), 1e-9) is None


@pytest.mark.parametrize("one_way", [0, 0.2])
def test_a_wide_top_region_is_summed_in_shares(one_way):
    G = streets(8, 12, 12, "real", 0.1, one_way)
    with forced(separators_batch_cells=20), results_of(levels.Job, "_share_top") as shared:
        assert_agrees("closeness_centrality", G, distance="length")
    assert shared == [True]


def test_a_region_that_does_not_fit_is_left_to_searches(monkeypatch):
    monkeypatch.setattr(levels, "_LEAST_STACK_BYTES", 1000)
    monkeypatch.setattr(levels, "_MOST_STACK_BYTES_PER_ITEM", 0)
    with forced(), results_of(totals, "separator_totals") as tables:
        assert_agrees("closeness_centrality", streets(6, 8, 8, "real"), distance="length")
        assert_agrees("betweenness_centrality", streets(6, 8, 8, "real"), weight="length")
    assert tables == [None]


@pytest.mark.parametrize(
    ("description", "passes"),
    [("streets:900", True), ("scale-free:900", False), ("components:900", False)],
)
def test_the_cheap_test(description, passes):
    G = load(description)
    assert (probe_graph(adjacency(G).csr, False, len(G), 100) is not None) == passes


def test_chains_do_not_hide_a_core_without_separators():
    G = nx.Graph()
    for u, v in nx.random_regular_graph(3, 600, seed=1).edges:
        nx.add_path(G, [u, *((u, v, i) for i in range(6)), v])
    for graph, is_refused in ((G, True), (load("streets:2500"), False)):
        probe = probe_graph(adjacency(graph).csr, False, len(graph), 100)
        assert (levels.dissect(probe, probe.weights) is None) == is_refused


def test_too_much_effort_is_left_to_searches(monkeypatch):
    monkeypatch.setattr(levels, "_STEPS_PER_PAIR", 0)
    sizes = {"separators_at_any_width": False, "separators_block_pairs": 48}
    with forced(**sizes), results_of(totals, "separator_totals") as tables:
        assert_agrees("closeness_centrality", streets(6, 8, 8, "real"), distance="length")
    assert tables == [None]


def fingerprint():
    digest = hashlib.sha256()
    for lengths, one_way in itertools.product(["whole", "real"], [0, 0.2]):
        G = streets(7, 25, 25, lengths, 0.1, one_way)
        masses = {v: 1 + v / 7 for v in G}
        with forced(separators_block_pairs=8, separators_batch_cells=20_000):
            for scores in (
                nx.closeness_centrality(G, distance="length", backend="spatial"),
                nx_spatial.local_edge_betweenness_centrality(
                    G, math.inf, weight="length", node_weight=masses
                ),
            ):
                digest.update(np.array(list(scores.values())).tobytes())
    with forced(separators_batch_cells=20):  # The top region is summed in shares.
        G = streets(8, 12, 12, "real", 0.1)
        scores = nx.closeness_centrality(G, distance="length", backend="spatial")
    digest.update(np.array(list(scores.values())).tobytes())
    return digest.hexdigest()


def test_threads_change_no_bit(config):
    found = set()
    for config.threads in (1, 3):
        found.add(fingerprint())
    assert len(found) == 1


@pytest.mark.parametrize("variant", [v for v in _nx_spatial.VARIANTS if v != _nx_spatial.VARIANT])
def test_the_cpu_changes_no_bit(variant):
    code = f"from {__name__} import fingerprint; print(fingerprint())"
    environment = {**os.environ, "NX_SPATIAL_CPU": variant}
    output = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert output.strip() == fingerprint()
