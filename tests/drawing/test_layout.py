import inspect
import random

import networkx as nx
import numpy as np
import pytest
from scipy.spatial import ConvexHull, procrustes
from scipy.spatial.distance import pdist, squareform

import nx_spatial
from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.engines.layout.forces import Forces
from tests.benchmarks.jobs.layout import separation

METHODS = pytest.mark.parametrize("method", ["force", "energy"])


def points(layout):
    return np.array(list(layout.values()))


def energy(G, layout):
    """What networkx minimizes for a connected graph, at the layout's best size."""
    d, k = pdist(points(layout)), len(G) ** -0.5
    weights = squareform(nx.to_numpy_array(G))
    d *= k * np.cbrt(len(d) / (weights * d**3).sum())
    return (weights * d**3).sum() / (3 * k) - k * k * np.log(d).sum()


def awkward(cls):
    G = cls([("a", 1), (1, "a"), ("a", 1), (1, (2, 3)), (1, 1)])
    G.add_weighted_edges_from([(4, 5, 2.5), (5, "a", 0), (5, 6, -0.2), (6, 1, np.float32(3))])
    G.add_node("alone")
    return G


def test_the_signature_is_that_of_networkx():
    ours, theirs = (
        [(p.name, p.kind, p.default) for p in inspect.signature(f).parameters.values()]
        for f in (nx_spatial.spring_layout, nx.spring_layout)
    )
    assert ours == theirs


@pytest.mark.parametrize("cls", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"weight": None},
        {"dim": 3, "k": 0.7},
        {"dim": 5, "scale": None},
        {"scale": 4, "center": (10, -2)},
        {"threshold": 0.02},
        {"pos": {"a": (0, 3), 4: (2, 2), "absent": (5, 1)}},
        {"pos": {"a": (0, 3), 4: (2, 2), "absent": (5, 1)}, "fixed": ["a", "absent"]},
    ],
    ids=str,
)
def test_small_graphs_take_the_steps_of_networkx(cls, options):
    G = awkward(cls)
    ours = nx_spatial.spring_layout(G, iterations=12, seed=3, **options)
    theirs = nx.spring_layout(G, iterations=12, seed=3, **options)
    assert list(ours) == list(theirs)
    np.testing.assert_allclose(points(ours), points(theirs), atol=1e-9)


def test_the_karate_club_looks_as_in_networkx():
    G = nx.karate_club_graph()
    ours, theirs = nx_spatial.spring_layout(G, seed=123), nx.spring_layout(G, seed=123)
    np.testing.assert_allclose(points(ours), points(theirs), atol=1e-3)


@pytest.mark.per_cpu
@pytest.mark.parametrize(("n", "tolerance"), [(150, 1e-12), (700, 0.03)])
@pytest.mark.parametrize("dim", [1, 2, 3])
def test_forces_follow_their_definition(n, tolerance, dim):
    rng = np.random.default_rng(n)
    G = nx.gnm_random_graph(n, n // 10, seed=1)
    at, mass, k, nearest = rng.normal(size=(n, dim)), rng.uniform(1, 5, n), 0.3, 0.01
    at[:40] = at[0]
    gaps = at[:, None] - at
    d = np.maximum(np.linalg.norm(gaps, axis=2), nearest)
    strength = k * k * np.outer(mass, mass) / d**2 - nx.to_numpy_array(G) * d / k
    expected = (gaps * strength[..., None]).sum(axis=1)
    force, _ = Forces(adjacency(G, "weight").csr, mass, dim, k, nearest).at(at.T.copy())
    assert np.linalg.norm(force.T - expected) < tolerance * np.linalg.norm(expected)


@pytest.mark.parametrize(
    "G", [nx.les_miserables_graph(), nx.barabasi_albert_graph(150, 2, seed=1)], ids=len
)
def test_the_energy_is_as_low_as_networkx_gets_it(G):
    ours, theirs = (
        np.mean([energy(G, layout(G, method="energy", seed=seed)) for seed in range(3)])
        for layout in (nx_spatial.spring_layout, nx.spring_layout)
    )
    assert ours < theirs + 0.002 * abs(theirs)


def test_a_large_grid_is_untangled():
    G = nx.grid_2d_graph(50, 50)
    assert procrustes(list(G), points(nx_spatial.spring_layout(G, seed=1)))[2] < 0.03


def test_the_blogs_are_parted_as_well_as_by_igraph(networks):
    igraph = pytest.importorskip("igraph")
    G = networks.polblogs()
    random.seed(1)
    theirs = igraph.Graph.from_networkx(G).layout_fruchterman_reingold().coords
    assert separation(G, points(nx_spatial.spring_layout(G, seed=1))) >= separation(G, theirs)


@METHODS
def test_threads_do_not_change_the_layout(config, method):
    G = nx.barabasi_albert_graph(4000, 2, seed=1)
    layouts = []
    for config.threads in (1, 3):
        layouts.append(points(nx_spatial.spring_layout(G, iterations=5, seed=1, method=method)))
    np.testing.assert_array_equal(*layouts)


@METHODS
def test_fixed_nodes_stay(method):
    G = nx.path_graph(600)
    ends = {0: (0.1, 0.2), 599: (7.3, 5.1)}
    layout = nx_spatial.spring_layout(G, pos=ends, fixed=iter(ends), seed=1, method=method)
    assert {node: tuple(layout[node]) for node in ends} == ends
    assert tuple(nx_spatial.spring_layout([0], pos=ends, fixed=[0])[0]) == ends[0]


@METHODS
def test_no_iterations_leave_the_start(method):
    start = nx.circular_layout(range(5))
    layout = nx_spatial.spring_layout(
        nx.path_graph(5), pos=start, iterations=0, scale=None, method=method
    )
    np.testing.assert_array_equal(points(layout), points(start))


@METHODS
@pytest.mark.parametrize("dim", [1, 2, 3])
@pytest.mark.parametrize(
    "G",
    [nx.empty_graph(600), nx.star_graph(600), nx.path_graph(2), awkward(nx.MultiDiGraph)],
    ids=["no edges", "star", "one edge", "awkward"],
)
def test_every_node_gets_a_place_of_its_own(G, dim, method):
    at = points(nx_spatial.spring_layout(G, dim=dim, seed=1, method=method, iterations=20))
    assert np.abs(at).max() == pytest.approx(1)
    assert len(np.unique(at, axis=0)) == len(G)


@pytest.mark.parametrize("unit", [1e-9, 1e9])
def test_the_unit_of_the_weights_does_not_tangle_a_layout(unit):
    G = nx.grid_2d_graph(25, 25)
    nx.set_edge_attributes(G, unit, "weight")
    assert procrustes(list(G), points(nx_spatial.spring_layout(G, seed=1)))[2] < 0.03


def test_gravity_draws_components_together():
    G = nx.disjoint_union(nx.complete_graph(10), nx.complete_graph(10))
    for gravity in (0.01, 1):
        at = points(nx_spatial.spring_layout(G, scale=None, method="energy", gravity=gravity))
        apart = np.linalg.norm(at[:10].mean(axis=0) - at[10:].mean(axis=0))
        assert apart == pytest.approx((2 / gravity) ** 0.5, rel=0.05)


@pytest.mark.parametrize("unit", [1, 1e-6])
@pytest.mark.parametrize(
    "others",
    [
        [nx.star_graph(50)],
        [nx.grid_2d_graph(20, 20)],
        [nx.path_graph(n) for n in (1, 1, 1, 2, 2, 3, 7) * 40],
    ],
    ids=["star", "mesh", "dust"],
)
def test_no_component_lies_on_a_mesh(others, unit):
    G = nx.disjoint_union_all([nx.grid_2d_graph(25, 25), *others])
    nx.set_edge_attributes(G, unit, "weight")
    at = points(nx_spatial.spring_layout(G, seed=1))
    sides = ConvexHull(at[:625]).equations
    assert (at[625:] @ sides[:, :2].T + sides[:, 2] > 0).any(axis=1).all()
    assert procrustes(list(np.ndindex(25, 25)), at[:625])[2] < 0.05


@METHODS
def test_nodes_may_all_start_at_one_point(method):
    G = nx.cycle_graph(600)
    layout = nx_spatial.spring_layout(G, pos=dict.fromkeys(G, (1, 1)), method=method, iterations=3)
    assert np.isfinite(points(layout)).all()


def test_trivial_graphs_and_stored_positions():
    assert nx_spatial.spring_layout(nx.Graph()) == {}
    assert nx_spatial.spring_layout("a", center=(2, 3))["a"].tolist() == [2, 3]
    assert list(nx_spatial.spring_layout([2, 1, 0])) == [2, 1, 0]
    G = nx.path_graph(3)
    layout = nx_spatial.spring_layout(G, store_pos_as="at", seed=np.random.default_rng(1))
    assert all(G.nodes[node]["at"] is layout[node] for node in G)


def test_views_and_weights_saved_as_text():
    G = nx.karate_club_graph()
    clean = points(nx_spatial.spring_layout(G.subgraph(range(20)).copy(), seed=1, iterations=9))
    for _, _, data in G.edges(data=True):
        data["weight"] = str(data["weight"])
    view = G.subgraph(range(20))
    np.testing.assert_allclose(points(nx_spatial.spring_layout(view, seed=1, iterations=9)), clean)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "fast"}, "method must be"),
        ({"k": 0}, "k must be positive"),
        ({"dim": 0}, "dim must be at least 1"),
        ({"iterations": -1}, "iterations must be at least 0"),
        ({"method": "energy", "gravity": 0}, "gravity must be positive"),
        ({"center": (1, 2, 3)}, "center must be 2 finite numbers"),
        ({"fixed": [0]}, "need their positions"),
        ({"fixed": [0], "pos": {1: (0, 0)}}, "fixed node 0"),
        ({"pos": {1: (0, np.nan)}}, "position of 1"),
        ({"weight": "name"}, r"'name' of edge \(0, 1\)"),
        ({"weight": "huge", "k": 1e-9}, "overflow"),
        ({"weight": "huge", "k": 1e-9, "method": "energy"}, "overflow"),
    ],
    ids=str,
)
def test_bad_input_is_named(options, message):
    G = nx.cycle_graph(40)
    nx.set_edge_attributes(G, 1.7e308, "huge")
    G[0][1]["name"] = "High Street"
    with pytest.raises(ValueError, match=message):
        nx_spatial.spring_layout(G, **options)
