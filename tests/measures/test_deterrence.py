import math
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given

from nx_spatial.geometry import locate_points
from tests.measures.graphs import placed_graphs, simple


def drawn(chance, n=700):
    rng = np.random.default_rng(0)
    points = rng.random((n, 2))
    u, v = np.triu_indices(n, 1)
    linked = rng.random(len(u)) < chance(locate_points(points, "periodic").distances(u, v))
    G = nx.Graph(period=1.0)
    G.add_nodes_from((node, {"pos": point}) for node, point in enumerate(points))
    G.add_edges_from(zip(u[linked].tolist(), v[linked].tolist(), strict=True))
    return G


@given(placed_graphs())
def test_the_counts_follow_their_definition(placed):
    G, options, distance = placed
    H = simple(G)
    if not H.edges:
        with pytest.raises(nx.NetworkXPointlessConcept, match="needs an edge"):
            nx.deterrence_function(G, **options)
        return
    found = nx.deterrence_function(G, bins=6, **options)
    for counts, pairs in ((found.pairs, combinations(H, 2)), (found.edges, H.edges)):
        r = np.array([distance(*pair) for pair in pairs]) / (1 + 1e-10)
        limits = zip(found.lower, found.upper, strict=True)
        assert counts.tolist() == [((low < r) & (r <= high)).sum() for low, high in limits]
    assert found.edges.sum() == len(H.edges)
    assert found.probability.tolist() == (found.edges / found.pairs).tolist()


@pytest.mark.parametrize(
    ("beta", "rate"), [(-1, 0.05), (0, 0.02), (1.5, 2e-3), (3, 2e-4), (6, 1e-7)]
)
def test_a_known_exponent_is_recovered(beta, rate):
    found = nx.deterrence_function(drawn(lambda r: -np.expm1(-rate * r**-beta)))
    assert found.beta_error < 0.02 * max(beta, 2.5)
    assert abs(found.beta - beta) < 3 * found.beta_error + 0.01 * beta
    assert found.fitted @ found.pairs == pytest.approx(found.edges.sum(), rel=0.02)


def test_graphs_that_no_power_fits():
    assert nx.deterrence_function(drawn(lambda r: r < 0.2, 60)).beta == math.inf
    assert nx.deterrence_function(drawn(lambda r: r > 0.6, 60), bins=[0, 0.6, 1]).beta == -math.inf
    assert math.isnan(nx.deterrence_function(drawn(lambda r: 1, 9)).beta)
    assert math.isnan(nx.deterrence_function(drawn(lambda r: 0.5, 9), bins=[5, 6]).beta)


def test_equal_distances_share_a_bin_and_coincident_nodes_are_left_out():
    pandas = pytest.importorskip("pandas")
    G = nx.path_graph(9)
    pos = {node: 0.1 * min(node, 7) for node in G}
    table = pandas.DataFrame(vars(nx.deterrence_function(G, pos=pos, bins=[0, 0.1, 0.2])))
    assert table[["pairs", "edges"]].to_numpy().tolist() == [[8, 7], [7, 0]]


@pytest.mark.parametrize(
    "bins", [0, 2.5, "auto", [1], [2, 1], [-1, 1], [0, math.inf], [0, math.nan]]
)
def test_bad_bins(bins):
    with pytest.raises(ValueError, match="bins must be"):
        nx.deterrence_function(nx.path_graph(2), pos={0: 0, 1: 1}, bins=bins)
