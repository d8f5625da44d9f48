"""The growth and configuration models, and what all generators share."""

import random
from functools import partial

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nx_spatial
from nx_spatial.geometry import Plane, Sphere, Torus, locate
from tests.generators.spaces import positions_of, space, taxicab
from tests.processes import assert_ctrl_c_stops, printed_by

attachment = nx.spatial_preferential_attachment_graph
configuration = nx.spatial_configuration_model
fitness = nx.geographical_fitness_graph

MODELS = {
    "attachment": lambda n, **more: attachment(n, 2, 3, **more),
    "configuration": lambda n, **more: configuration([4] * n, 3, **more),
    "fitness": lambda n, **more: fitness(n, 2, mean_degree=4, **more),
    "geometric": lambda n, **more: nx.periodic_geometric_graph(n, 0.3, **more),
    "influence": lambda n, **more: nx.influence_region_graph(n, 0.7, 1, 2, **more),
}
each_model = pytest.mark.parametrize("model", MODELS.values(), ids=MODELS)


@each_model
def test_default_space(model):
    G = model(30, seed=1)
    assert list(G) == list(range(30))
    assert G.graph["period"] == 1.0
    assert {tuple(map(type, position)) for _, position in G.nodes(data="pos")} == {(float, float)}
    assert {type(end) for edge in G.edges() for end in edge} == {int}


@each_model
def test_other_spaces(model):
    assert positions_of(model(30, dim=3, seed=1)).shape == (30, 3)
    assert type(locate(model(30, periodic=False, seed=1)).metric) is Plane
    assert type(locate(model(30, metric="great_circle", seed=1)).metric) is Sphere
    points = np.random.default_rng(0).random((30, 2))
    G = model(30, pos={v: points[v] for v in reversed(range(30))}, periodic=True, seed=1)
    assert type(locate(G).metric) is Torus
    assert (positions_of(G) == points).all()
    named = {f"city {v}": 100 * points[v] for v in range(30)}
    G = model(30, pos=named, seed=1)
    assert list(G) == list(named)
    assert type(locate(G).metric) is Plane


@each_model
@pytest.mark.parametrize(
    "kind", [int, np.int64, random.Random, np.random.default_rng, np.random.RandomState]
)
def test_seeds(model, kind):
    first, again, other = (model(30, seed=kind(seed)) for seed in (1, 1, 2))
    assert nx.utils.graphs_equal(first, again)
    assert list(first.edges) != list(other.edges)


def test_uniform_on_the_sphere():
    latitude = positions_of(nx.periodic_geometric_graph(4000, 0, metric="great_circle", seed=1))[
        :, 1
    ]
    assert (np.abs(latitude) > 30).mean() == pytest.approx(0.5, abs=0.03)


def test_attachment_structure():
    G = attachment(60, 5, 2, seed=1)
    assert type(G) is nx.Graph
    assert G.subgraph(range(10)).number_of_edges() == 45
    assert {sum(u < v for u in G[v]) for v in range(10, 60)} == {5}
    assert nx.is_tree(attachment(60, 1, 2, seed=1))


def test_growing_an_existing_graph():
    small = attachment(20, 2, 2, seed=1)
    small.edges[0, 1]["weight"], small.nodes[3]["name"] = 7, "c"
    G = attachment(50, 2, 2, initial_graph=small, seed=2)
    assert nx.utils.graphs_equal(G.subgraph(small), small)
    assert len(small) == 20
    G = attachment(9, 2, 2, initial_graph=nx.path_graph("abc"), seed=1)
    assert list(G.subgraph(range(3)).edges) == [(0, 1), (1, 2)]


@pytest.mark.parametrize("space", [{"dim": 3}, {"periodic": False}, {"metric": "great_circle"}])
def test_an_initial_graph_brings_its_space(space):
    small = attachment(10, 2, 2, seed=1, **space)
    G = attachment(30, 2, 2, initial_graph=small, seed=2)
    assert nx.utils.graphs_equal(G.subgraph(small), small)


def test_an_initial_graph_keeps_its_places():
    saved = nx.Graph([("1", "0")])
    saved.add_nodes_from((v, {"x": v, "y": "0.5"}) for v in "10")
    G = attachment(5, 1, 2, initial_graph=saved, seed=1)
    assert positions_of(G)[:2].tolist() == [[1, 0.5], [0, 0.5]]
    saved.nodes["0"]["x"] = 700
    with pytest.raises(nx.NetworkXError, match="outside the space"):
        attachment(5, 1, 2, initial_graph=saved)

    pos = {name: (place, 0) for place, name in enumerate("abcde")}
    G = attachment(5, 1, 2, initial_graph=nx.Graph([("e", "c", {"old": True})]), pos=pos, seed=1)
    assert (list(G), G.edges["c", "e"]) == (list("ceabd"), {"old": True})
    assert dict(G.nodes(data="pos")) == pos


@pytest.mark.parametrize("names", ["abcd", (2, 0, 3, 1)])
@pytest.mark.parametrize("kind", ["dict", "pandas"])
def test_values_are_matched_to_positions_by_name(names, kind):
    values = degrees = dict(zip(names, (1, 2, 2, 3), strict=True))
    pos = places = {name: (3.0 * i, 1.0) for i, name in enumerate(reversed(names))}
    if kind == "pandas":
        pd = pytest.importorskip("pandas")
        values, pos = pd.Series(degrees), pd.DataFrame.from_dict(places, orient="index")
    G = configuration(values, 1, pos=pos, seed=1)
    assert (dict(G.degree), dict(G.nodes(data="pos"))) == (degrees, places)
    G = fitness(4, 1, theta=1, pos=pos, fitness=values)
    assert (dict(G.nodes(data="fitness")), dict(G.nodes(data="pos"))) == (degrees, places)
    assert fitness(4, 1, theta=1, pos=pos, fitness=G.nodes(data="fitness")).nodes == G.nodes
    with pytest.raises(nx.NetworkXError, match="'z' has no position"):
        configuration({**degrees, "z": 0}, 1, pos=pos)


def test_numbered_nodes_index_an_array_of_positions():
    G = configuration({2: 1, 0: 1, 1: 2}, 1, pos=[(0, 5), (1, 5), (2, 5)], seed=1)
    assert dict(G.nodes(data="pos")) == {v: (v, 5) for v in range(3)}


@pytest.mark.parametrize("null", [nx.shuffle_positions, partial(configuration, beta=1)])
@pytest.mark.parametrize(
    ("crs", "metric", "kept"),
    [
        ("epsg:32618", None, "epsg:32618"),
        ("epsg:32618", "great_circle", "epsg:4326"),
        ("EPSG:4269", None, "EPSG:4269"),
        ("EPSG:4269", taxicab, "EPSG:4269"),
        ("EPSG:4269", "euclidean", None),
    ],
)
def test_a_crs_stays_unless_the_metric_contradicts_it(null, crs, metric, kept):
    G = nx.path_graph(4)
    G.graph["crs"] = crs
    G.add_nodes_from((v, {"x": v, "y": v}) for v in range(4))
    assert null(G, pos=("x", "y"), metric=metric, seed=1).graph.get("crs") == kept


def test_many_nodes_at_one_position_are_not_quadratic():
    G = attachment(40_000, 1, 3, pos=np.zeros((40_000, 2)), periodic=True, seed=1)
    assert G.number_of_edges() == 39_999


@given(
    st.lists(st.integers(0, 12), max_size=12), st.sampled_from([0, 1, 4, 50]), st.integers(0, 99)
)
def test_configuration_has_exactly_its_degrees(degrees, beta, seed):
    if sum(degrees) % 2 or 2 * max(degrees, default=0) > sum(degrees):
        with pytest.raises(nx.NetworkXError, match=r"odd|impossible"):
            configuration(degrees, beta, seed=seed)
        return
    pos = np.random.default_rng(seed).integers(3, size=(len(degrees), 2)) if seed % 2 else None
    G = configuration(degrees, beta, pos=pos, seed=seed)
    assert type(G) is nx.MultiGraph
    assert [k for _, k in G.degree] == degrees
    assert nx.number_of_selfloops(G) == 0


def test_configuration_of_a_graph():
    G = nx.DiGraph(["ab", "bc", "ca", "cd", "dd"], crs="EPSG:4326", name="roads")
    for place, node in enumerate(G):
        G.add_node(node, x=str(179 - place), y=10 * place, name=node.upper())
    H = configuration(G, 2, seed=1)
    assert dict(H.degree) == dict(G.degree)
    assert (dict(H.nodes), H.graph) == (dict(G.nodes), G.graph)
    assert H.nodes["a"] is not G.nodes["a"]
    moved = {node: (place, 0) for place, node in enumerate("dcba")}
    H = configuration(G, 2, pos=moved, metric="euclidean", seed=1)
    assert locate(H).distances(0, 3) == 3
    H = configuration(G.degree, 2, pos=moved, seed=1)
    assert (dict(H.degree), dict(H.nodes(data="pos"))) == (dict(G.degree), moved)


def test_real_positions(networks):
    G = networks.airlines()
    H = configuration(G, 4, seed=1)
    assert dict(H.degree) == dict(G.degree)
    assert nx.mean_edge_length(H) < nx.mean_edge_length(G)


@pytest.mark.parametrize("name", ["ring", "torus", "cube", "sphere", "clusters", "callable"])
def test_influence_regions_equal_their_definition(name):
    n = 80 if name == "callable" else 520
    arguments, r = space(name, n)
    points = arguments["pos"]
    if name == "sphere":
        needed = np.sin(r / (2 * 6_371_009)) ** 2
    else:
        gaps = np.abs(points[:, None] - points) / (np.ptp(points, 0) if name == "clusters" else 1)
        gaps = np.minimum(gaps, 1 - gaps) if arguments["metric"] == "periodic" else gaps
        needed = (2 * (r if name == "callable" else gaps.max(axis=2))) ** points.shape[1]
    for p in (1, 0.4):
        G = nx.influence_region_graph(n, p, 0.6, 1.5, seed=1, **arguments)
        linked, in_degree, chances = nx.to_numpy_array(G, dtype=bool), np.zeros(n), 0
        for t in range(1, n):
            inside = needed[t, :t] <= (0.6 * in_degree[:t] + 1.5) / t
            assert not (linked[t, :t] & ~inside).any()
            in_degree += linked[t]
            chances += inside.sum()
        assert abs(G.number_of_edges() - p * chances) <= 4 * (p * (1 - p) * chances) ** 0.5


def test_influence_regions_ignore_a_constant_height():
    flat = 100 * np.random.default_rng(0).random((200, 2))
    G, H = (MODELS["influence"](200, pos=p, seed=1) for p in (flat, np.insert(flat, 2, 7, axis=1)))
    assert G.edges == H.edges


def test_influence_degrees_follow_the_theory():
    p, a1, a2 = 0.5, 1, 1
    degrees = np.array(
        [k for _, k in nx.influence_region_graph(30_000, p, a1, a2, seed=1).in_degree]
    )
    # The limiting shares, whose tail has the exponent 1 + 1 / (p a1).
    k = np.arange(5)
    shares = np.cumprod(np.where(k, p * (a1 * (k - 1) + a2), 1) / (1 + p * (a1 * k + a2)))
    assert np.bincount(degrees)[:5] / len(degrees) == pytest.approx(shares, abs=0.006)
    assert degrees.mean() == pytest.approx(p * a2 / (1 - p * a1), rel=0.05)


def test_shuffle_positions():
    G = nx.MultiDiGraph(nx.path_graph(30), crs="epsg:4326")
    for v in G:
        G.add_node(v, x=v, y=-v, place=(v, 1), name=v)
    H = nx.shuffle_positions(G, seed=1)
    assert (type(H), list(H.edges), H.graph) == (type(G), list(G.edges), G.graph)
    x = [x for _, x in H.nodes(data="x")]
    assert x != sorted(x) == [x for _, x in G.nodes(data="x")]
    assert all(d["y"] == -d["x"] and d["name"] == v for v, d in H.nodes(data=True))
    H = nx.shuffle_positions(G, pos="place", seed=1)
    assert [d["place"] for d in H.nodes.values()] == [(v, 1) for v in x]
    H = nx.shuffle_positions(G, pos={v: (v, 2) for v in G}, seed=1)
    assert positions_of(H).tolist() == [[v, 2] for v in x]


NAN = float("nan")


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (partial(attachment, 20, 2, -1), ValueError, "beta"),
        (partial(attachment, 20, 2, NAN), ValueError, "beta"),
        (partial(attachment, 20, 2, "3"), TypeError, "beta"),
        (partial(attachment, 20, 2, 1e308), ValueError, "beta must be at most"),
        (partial(attachment, 10**5, 2, 1, dim=10**6), MemoryError, "dimensions"),
        (partial(attachment, 20, 0, 1), ValueError, "m must"),
        (partial(attachment, 20.5, 2, 1), TypeError, "n must"),
        (partial(attachment, NAN, 2, 1), ValueError, "n must"),
        (partial(attachment, 5, 5, 1), nx.NetworkXError, "less than n"),
        (partial(attachment, 8, 5, 1), nx.NetworkXError, "clique"),
        (partial(attachment, 20, 2, 1, alpha=500), ValueError, "alpha must be at most"),
        (partial(attachment, 20, 2, 1, dim=0), ValueError, "dim"),
        (partial(attachment, 20, 2, 1, pos=[(0, 0)]), nx.NetworkXError, "1 positions"),
        (partial(attachment, 4, 1, 1, pos=[(0, NAN)] * 4), nx.NetworkXError, "node 0"),
        (partial(attachment, 9, 1, 1, periodic=True, metric=taxicab), ValueError, "contradicts"),
        (
            partial(attachment, 9, 2, 1, initial_graph=nx.empty_graph(4)),
            nx.NetworkXError,
            "attract",
        ),
        (partial(attachment, 9, 1, 1, initial_graph=nx.Graph(["aa"])), nx.NetworkXError, "loops"),
        (partial(attachment, 10**7, 10**5, 1), MemoryError, "GiB"),
        (partial(configuration, [1, 1, 1], 1), nx.NetworkXError, "odd"),
        (partial(configuration, [6, 1, 1], 1), nx.NetworkXError, "node 0 has 6"),
        (partial(configuration, [-1, 1], 1), ValueError, "negative"),
        (partial(configuration, [1.5, NAN], 1), ValueError, "whole"),
        (partial(configuration, [10**12] * 2, 1), MemoryError, "GiB"),
        (partial(configuration, nx.path_graph(3), 1), nx.NetworkXError, "no position"),
        (partial(fitness, 9, 1), ValueError, "either theta or mean_degree"),
        (partial(fitness, 9, 1, theta=NAN), ValueError, "theta"),
        (partial(fitness, 9, 1, mean_degree=9), ValueError, "at most 8"),
        (partial(fitness, 9, 1, theta=1, rule="product"), ValueError, "rule"),
        (partial(fitness, 2, 1, theta=1, fitness={0: 1}), ValueError, "node 1"),
        (partial(fitness, 10**6, 1, mean_degree=10**5), MemoryError, "GiB"),
        (partial(fitness, 300_000, 1, theta=0.1), MemoryError, "GiB"),
        (partial(nx.threshold_fitness_graph, 9, 1, rate=0), ValueError, "rate"),
        (partial(nx.threshold_fitness_graph, 10**12, 1), MemoryError, "GiB"),
        (partial(nx.periodic_geometric_graph, 9, -1), ValueError, "radius"),
        (partial(nx.periodic_geometric_graph, 300_000, 0.5), MemoryError, "GiB"),
        (partial(nx.influence_region_graph, 9, 1.5, 1, 1), ValueError, "p must"),
        (partial(nx.influence_region_graph, 300_000, 1, 9, 9), MemoryError, "GiB"),
        (partial(nx.spatial_lattice_graph, 10**6, 10**6), MemoryError, "GiB"),
        (partial(nx.spatial_cayley_tree, 3, 10**9), MemoryError, "GiB"),
        (partial(nx.hub_and_spoke_graph, [(0, 0, 0)], 3, 1), ValueError, "2 coordinates"),
        (partial(nx.two_scale_graph, 1, -1), ValueError, "short"),
    ],
)
def test_bad_input(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_interrupt():
    # In 40 dimensions no cell can be ruled out, so this would take many minutes.
    assert_ctrl_c_stops(lambda: attachment(100_000, 5, 50, dim=40, seed=1), after=0.3)
    assert len(attachment(20, 2, 1)) == 20


def test_an_outside_package_adds_a_generator(tmp_path):
    (tmp_path / "rings.py").write_text("import networkx\nring_graph = networkx.cycle_graph\n")
    record = tmp_path / "rings-1.0.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: rings\nVersion: 1.0\n")
    (record / "entry_points.txt").write_text(
        "[nx_spatial.generators]\n"
        "ring_graph = rings:ring_graph\ntwo_scale_graph = rings:ring_graph\n"
    )
    script = (
        "import sys, networkx, nx_spatial\n"
        "assert 'rings' not in sys.modules and 'ring_graph' in dir(nx_spatial)\n"
        "print(nx_spatial.ring_graph(5).size(), nx_spatial.two_scale_graph(2, 1).size())"
    )
    assert printed_by(script, PYTHONPATH=str(tmp_path)) == "5 2"
    assert not hasattr(nx_spatial, "ring_graph")
