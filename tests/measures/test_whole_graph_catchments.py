"""Sums over every pair of nodes agree with a matrix of distances, by either method."""

import math
import random
from unittest import mock

import networkx as nx
import numpy as np
import pytest

import nx_spatial
from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.engines.all_sources import totals
from nx_spatial.engines.catchments import analysis
from nx_spatial.geometry import locate
from tests.differential.forcing import fast_paths_forced


def town(kind, step, **space):
    """A jittered grid with gaps and an island, and the matrices of its two kinds of distance."""
    rng, G = random.Random(1), kind(nx.grid_2d_graph(9, 9), **space)
    G.remove_edges_from(rng.sample(list(G.edges), 20))
    G.add_node((9, 9))
    for node, data in G.nodes(data=True):
        data.update(pos=tuple(step * (c + rng.random() / 2) for c in node), mass=rng.randint(0, 3))
    index = np.arange(len(G))
    straight = locate(G).distances(index[:, None], index)
    number = dict(zip(G, index, strict=True))
    for u, v, data in G.edges(data=True):
        data["length"] = float(straight[number[u], number[v]]) * rng.choice([1, 1.1])
    return G, straight, nx.floyd_warshall_numpy(G, weight="length")


@pytest.mark.parametrize("swept", [False, True])
@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
@pytest.mark.parametrize(
    ("step", "space"),
    [(1, {}), (1, {"period": 10.0}), (2e-4, {"crs": 4326}), (0.6, {"crs": 4326})],
)
def test_straightness_without_a_radius(kind, step, space, swept):
    G, straight, lengths = town(kind, step, **space)
    counted = ((lengths > 0) & (lengths < math.inf)) * [mass for _, mass in G.nodes("mass")]
    ratios = counted * straight / np.where(counted > 0, lengths, 1)
    expected = ratios.sum(axis=1) / np.maximum(counted.sum(axis=1), 1)
    with (
        fast_paths_forced(catchments_hierarchy_from=1 if swept else math.inf),
        mock.patch.object(analysis, "Phast", wraps=analysis.Phast) as sweep,
    ):
        found = nx.straightness_centrality(G, weight="length", node_weight="mass")
    assert sweep.called == swept
    assert list(found.values()) == pytest.approx(expected, rel=1e-13)


@pytest.mark.parametrize("share", [0, math.inf])
@pytest.mark.parametrize("rate", [0, 0.3])
@pytest.mark.parametrize("radius", [0, 2.5, math.inf])
def test_access_to_supply_at_every_node(share, rate, radius):
    G, _, lengths = town(nx.DiGraph, 1)
    reached = (lengths <= radius) & (lengths < math.inf)
    factors = reached * np.exp(-rate * np.where(reached, lengths, 0))
    supply = np.array([mass for _, mass in G.nodes("mass")])
    options = {"weight": "length", "decay": rate or None}
    with mock.patch.object(tuning, "access_catchment_share", share):
        plain = nx_spatial.accessibility(G, "mass", radius, **options)
        shared = nx_spatial.accessibility(G, "mass", radius, demand=dict.fromkeys(G, 1), **options)
    assert list(plain.values()) == pytest.approx(factors @ supply, rel=1e-12)
    expected = factors @ (supply / factors.sum(axis=0))
    assert list(shared.values()) == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize("radius", [3, math.inf])
@pytest.mark.parametrize("most_scans", [2, 100])
def test_angular_searches_agree_with_or_without_shared_lanes(radius, most_scans):
    G, results = town(nx.DiGraph, 1)[0], []
    for scans in (0, most_scans):
        with mock.patch.object(tuning, "angular_most_scans", scans):
            by_node = nx.local_betweenness_centrality(G, radius, weight="length", angular=True)
            results.append([by_node, *nx.segment_centrality(G, radius, weight="length").values()])
    for alone, shared in zip(*results, strict=True):
        assert shared == pytest.approx(alone, rel=1e-12, nan_ok=True)


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
@pytest.mark.parametrize("some", [False, True])
def test_scattered_origins_search_alone(kind, some):
    G, rng = kind(nx.convert_node_labels_to_integers(nx.grid_2d_graph(6, 60))), random.Random(1)
    G.remove_edges_from(rng.sample(list(G.edges), 100))
    origins, ends = rng.sample(list(G), 12), rng.sample(list(G), 300) if some else list(G)
    with (
        fast_paths_forced(all_sources_study_from=math.inf),
        mock.patch.object(totals, "_single_worker", wraps=totals._single_worker) as alone,
    ):
        table = totals.all_sources_totals(
            adjacency(G).csr,
            G.is_directed(),
            np.array(origins, np.int32),
            np.array(ends, np.int32) if some else None,
            reciprocals=True,
        )
    assert alone.called
    for origin, row in zip(origins, table, strict=True):
        hops = [d for v, d in nx.shortest_path_length(G, origin).items() if v in ends]
        expected = [len(hops), sum(hops), sum(1 / d for d in hops if d), max(hops, default=0)]
        assert row == pytest.approx(expected, rel=1e-13)
