"""`spatial_random_reference`, against the law that it should follow."""

import math
from collections import Counter
from itertools import combinations, permutations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import optimize, stats

from nx_spatial.engines.random_graphs import swap_chain
from nx_spatial.geometry import locate
from nx_spatial.studies.null_models import RewiredNull
from tests.processes import assert_ctrl_c_stops
from tests.studies.distance_alone import by_distance

CLASSES = [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]
POINTS = [(0.05, 0.1), (0.3, 0.15), (0.9, 0.2), (0.2, 0.6), (0.55, 0.5), (0.8, 0.95)]
EDGES = [(0, 1), (0, 3), (0, 4), (1, 2), (2, 4), (4, 5)]


def placed(edges, points=POINTS, cls=nx.Graph):
    G = cls()
    G.add_nodes_from((v, {"pos": point}) for v, point in enumerate(points))
    G.add_edges_from(edges)
    return G


def log_lengths(G, metric=None, coincident=None):
    """The sum of log r for each simple graph with G's degrees, in and out."""
    pairs = list((permutations if G.is_directed() else combinations)(G, 2))
    distances = locate(G, None, metric).distances(*np.transpose(pairs)).tolist()
    r = dict(zip(pairs, distances, strict=True))

    def degrees(edges):
        return Counter((v, end * G.is_directed()) for e in edges for end, v in enumerate(e))

    wanted = degrees(G.edges)
    return {
        frozenset(edges): sum(math.log(r[edge] or coincident) for edge in edges)
        for edges in combinations(pairs, len(G.edges))
        if degrees(edges) == wanted
        and len(set(map(frozenset, edges))) == len(edges)
        and (coincident or all(map(r.get, edges)))
    }


def assert_follows(G, beta, logs, metric=None):
    model = RewiredNull(G, None, metric, None, spatial=True, beta=beta, seed=1)
    seen = Counter(frozenset(H.edges) for H in model.draw(range(600)))
    assert seen.keys() <= logs.keys()
    weights = np.exp(-beta * np.array(list(logs.values())))
    expected, found = 600 * weights / weights.sum(), np.array([seen[edges] for edges in logs])
    pool = np.where(expected < 5, expected.argmax(), np.arange(len(logs)))
    expected, found = (np.bincount(pool, counts)[np.unique(pool)] for counts in (expected, found))
    assert len(found) > 3
    assert stats.chisquare(found, expected).pvalue > 0.001


def taxicab(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


@pytest.mark.parametrize(("beta", "metric"), [(0, None), (2, None), (1, taxicab), (3, "periodic")])
def test_the_exact_law(beta, metric):
    G = placed(EDGES)
    assert_follows(G, beta, log_lengths(G, metric), metric)


def test_the_exact_law_across_the_globe():
    G = placed(EDGES, [(340 * x - 170, 140 * y - 70) for x, y in POINTS])
    G.graph["crs"] = "epsg:4326"
    assert_follows(G, 3, log_lengths(G))


def test_the_exact_law_with_directions():
    G = placed([(0, 1), (0, 3), (1, 2), (4, 5)], cls=nx.DiGraph)
    assert_follows(G, 1.5, log_lengths(G))


def test_coincident_nodes_are_joined_only_if_some_are_in_the_graph():
    apart = placed(EDGES, [*POINTS[:5], POINTS[0]])
    assert_follows(apart, 1, log_lengths(apart))
    joined = placed(EDGES, [*POINTS[:5], POINTS[4]])
    assert_follows(joined, 1, log_lengths(joined, coincident=math.dist(*POINTS[:2]) / 2))


def test_beta_is_the_maximum_likelihood_estimate():
    G = placed(EDGES)
    logs = log_lengths(G)
    observed, every = logs[frozenset(G.edges)], np.array(list(logs.values()))
    best = optimize.brentq(
        lambda b: np.average(every, weights=np.exp(-b * every)) - observed, 0, 20
    )
    options = {"spatial": True, "beta": None}
    fits = [RewiredNull(G, None, None, None, seed=seed, **options).beta for seed in range(10)]
    assert np.mean(fits) == pytest.approx(best, rel=0.1)


@pytest.mark.parametrize("beta", [0, 2, 4])
def test_one_run_forgets_a_lattice(beta):
    G = nx.spatial_lattice_graph(20, 20)
    stubs = RewiredNull(G, None, None, None, spatial=True, beta=beta, seed=1).bundles.stubs
    rng, state, means = np.random.default_rng(1), stubs.observed, []
    for _ in range(12):
        state = stubs.run(state, beta, rng)
        means.append(np.log(locate(G).distances(stubs.node, stubs.node[state])).mean())
    assert abs(means[0] - np.mean(means[2:])) < 4 * np.std(means[2:])
    assert (state != stubs.observed).mean() > 0.3


def test_keep_lengths_keeps_their_distribution():
    G = by_distance("gaussian", 300, seed=1)

    def lengths(H):
        return [length for *_, length in H.edges(data="length")]

    free, kept = (nx.spatial_random_reference(G, keep_lengths=k, seed=1) for k in (False, True))
    assert max(lengths(free)) > 2 * max(lengths(G))
    assert max(lengths(kept)) < 1.25 * max(lengths(G))
    assert stats.ks_2samp(lengths(kept), lengths(G)).statistic < 0.04
    assert len(nx.intersection(G, kept).edges) < 0.6 * len(G.edges)


def bundles(G):
    """For each node, how many edges lead to and from each of its neighbors."""
    count = G.number_of_edges
    return {
        u: sorted((count(u, v), count(v, u), u == v) for v in set(nx.all_neighbors(G, u)))
        for u in G
    }


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.sampled_from(CLASSES),
    st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=12, max_size=12),
    st.lists(st.tuples(st.integers(0, 11), st.integers(0, 11)), max_size=50),
    st.sampled_from([0, 2, 1000]),
)
def test_degrees_bundles_and_attributes_are_kept(cls, points, edges, beta):
    G = placed([(u, v, {"name": i}) for i, (u, v) in enumerate(edges)], points, cls)
    G = nx.relabel_nodes(G, str)
    before = G.copy()
    H = nx.spatial_random_reference(G, beta, seed=1)
    assert nx.utils.graphs_equal(G, before)
    assert (type(H), list(H.nodes(data=True))) == (cls, list(G.nodes(data=True)))
    assert bundles(H) == bundles(G)
    assert Counter(n for *_, n in H.edges(data="name")) == Counter(
        n for *_, n in G.edges(data="name")
    )
    assert nx.utils.graphs_equal(H, nx.spatial_random_reference(G, beta, seed=1))


@pytest.mark.parametrize("form", [float, str])
def test_attributes_go_by_rank_and_lengths_keep_their_circuity(form):
    G = nx.spatial_preferential_attachment_graph(80, 2, 2, seed=1)
    G.graph.pop("period", None)

    def ranked(H):
        pos = H.nodes(data="pos")
        spans = [(math.dist(pos[u], pos[v]), data) for u, v, data in H.edges(data=True)]
        return sorted(spans, key=lambda span: span[0])

    for rank, (r, data) in enumerate(ranked(G)):
        data.update(rank=rank, length=form(r * (1000 + rank)), geometry="a line")
    H = nx.spatial_random_reference(G, seed=1)
    assert H.edges != G.edges
    for rank, (r, data) in enumerate(ranked(H)):
        assert data == {"rank": rank, "length": pytest.approx(r * (1000 + rank))}


def test_the_two_directions_of_a_street_stay_together():
    G = nx.spatial_preferential_attachment_graph(60, 2, 2, seed=1)
    nx.set_edge_attributes(G, {edge: i for i, edge in enumerate(G.edges)}, "osmid")
    H = nx.spatial_random_reference(nx.MultiDiGraph(G), seed=1)
    assert all(H[v][u][0]["osmid"] == osmid for u, v, osmid in H.edges(data="osmid"))


def test_lengths_of_loops_and_of_edges_without_span():
    G = placed([(0, 0, {"length": 7}), (0, 1, {"length": 0}), (2, 3, {"length": 2000})])
    pos = {0: (0, 0), 1: (0, 0), 2: (1, 0), 3: (3, 0), 4: (9, 9), 5: (8, 8)}
    nulls = [nx.spatial_random_reference(G, 0, pos=pos, seed=seed) for seed in range(8)]
    assert not all(H.has_edge(0, 1) for H in nulls)
    for H in nulls:
        assert dict(H.nodes(data="pos")) == pos
        for u, v, length in H.edges(data="length"):
            assert length == pytest.approx(7 if u == v else 1000 * math.dist(pos[u], pos[v]))


@pytest.mark.parametrize("edges", [[], [(0, 0)], [(0, 1)], list(combinations(range(6), 2))])
def test_graphs_that_cannot_be_rewired(edges):
    for G in (placed(edges), nx.Graph()):
        assert nx.utils.graphs_equal(nx.spatial_random_reference(G, seed=1), G)


def test_ctrl_c_stops_the_chain(monkeypatch):
    monkeypatch.setattr(swap_chain, "ROUNDS", 10**12)
    assert_ctrl_c_stops(lambda: nx.spatial_random_reference(placed(EDGES), 2), after=0.5)


@pytest.mark.parametrize("beta", [-1, math.nan, math.inf])
def test_bad_beta(beta):
    with pytest.raises(ValueError, match="beta"):
        nx.spatial_random_reference(placed(EDGES), beta)
