import _thread
import math
import threading
from fractions import Fraction
from itertools import combinations, pairwise, product

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial import ConvexHull, Delaunay

from nx_spatial.geometry import Positions, Sphere, locate_points, triangulation
from tests.geometry.oracles import manhattan

NESTED = (
    "euclidean_minimum_spanning_tree",
    "relative_neighborhood_graph",
    "gabriel_graph",
    "delaunay_graph",
)
SPACES = {
    "plane": (lambda rng, n: rng.random((n, 2)), "euclidean"),
    "clusters": (lambda rng, n: rng.normal(size=(n, 2)) ** 3 + (5e5, 4e6), "euclidean"),
    "space": (lambda rng, n: rng.random((n, 3)), "euclidean"),
    "torus": (lambda rng, n: rng.random((n, 2)), "periodic"),
    "half a torus": (lambda rng, n: rng.random((n, 2)) * (1, 0.55), "periodic"),
    "3-torus": (lambda rng, n: rng.random((n, 3)), "periodic"),
    "world": (lambda rng, n: rng.uniform(-1, 1, (n, 2)) * (180, 90), "great_circle"),
    "continent": (lambda rng, n: rng.uniform((145, 5), (215, 75), (n, 2)), "great_circle"),
    "function": (lambda rng, n: rng.random((n, 2)), manhattan),
}


def sample(space, n):
    draw, metric = SPACES[space]
    points = draw(np.random.default_rng(n), n)
    every = np.arange(n)
    return points, metric, locate_points(points, metric).distances(every[:, None], every)


def edges(graph_or_pairs):
    pairs = getattr(graph_or_pairs, "edges", graph_or_pairs)
    return {(min(u, v), max(u, v)) for u, v in pairs if u != v}


def sides(simplices):
    return edges(pair for simplex in simplices.tolist() for pair in combinations(simplex, 2))


def nested(points, **options):
    graphs = [getattr(nx, name)(points, **options) for name in NESTED]
    assert nx.is_tree(graphs[0])
    assert all(edges(inner) <= edges(outer) for inner, outer in pairwise(graphs))
    return graphs


def turned(points, angle, origin=(0, 0)):
    cos, sin = math.cos(angle), math.sin(angle)
    return np.array(points) @ [[cos, sin], [-sin, cos]] + origin


@pytest.mark.parametrize("n", [2, 3, 7, 25, 120])
@pytest.mark.parametrize("space", SPACES)
def test_the_graphs_follow_their_definitions(space, n):
    points, metric, r = sample(space, n)
    pairs = list(combinations(range(n), 2))
    squared = (Sphere().chord(r) if metric == "great_circle" else r) ** 2

    gabriel = nx.gabriel_graph(points, metric=metric)
    discs = {(u, v) for u, v in pairs if (squared[u] + squared[v] <= squared[u, v]).sum() == 2}
    assert edges(gabriel) == discs
    assert all(length == r[u, v] for u, v, length in gabriel.edges(data="length"))
    lunes = {(u, v) for u, v in pairs if np.maximum(r[u], r[v]).min() >= r[u, v]}
    assert edges(nx.relative_neighborhood_graph(points, metric=metric)) == lunes
    tree = nx.euclidean_minimum_spanning_tree(points, metric=metric)
    assert edges(tree) == edges(zip(*minimum_spanning_tree(r).nonzero(), strict=True))

    k = min(n - 1, 4)
    nearest = {(u, v) for u in range(n) for v in r[u].argsort()[1 : k + 1].tolist()}
    both = {(u, v) for u, v in nearest if (v, u) in nearest}
    for mutual, expected in ((False, nearest), (True, both)):
        options = {"metric": metric, "mutual": mutual}
        assert (
            set(nx.nearest_neighbors_graph(points, k, directed=True, **options).edges) == expected
        )
        assert edges(nx.nearest_neighbors_graph(points, k, **options)) == edges(expected)


@pytest.mark.parametrize("n", [5, 12, 90])
@pytest.mark.parametrize("space", [space for space in SPACES if space != "function"])
def test_delaunay_graphs_are_those_of_the_plain_constructions(space, n):
    points, metric, _ = sample(space, n)
    if metric == "euclidean":
        expected = sides(Delaunay(points - points.mean(axis=0)).simplices)
    elif metric == "periodic":
        shifts = product((0, -1, 1), repeat=points.shape[1])
        simplices = Delaunay(np.vstack([points + shift for shift in shifts])).simplices
        expected = edges((u, v % n) for u, v in sides(simplices) if u < n)
    else:
        hull = ConvexHull(Sphere().embed(points))
        expected = sides(hull.simplices[hull.equations[:, 3] < 0])
    assert edges(nx.delaunay_graph(points, metric=metric)) == expected


def test_points_centimetres_apart_on_the_sphere_are_triangulated_as_on_a_plane():
    points = np.random.default_rng(0).random((200, 2))
    on_sphere = nested(points * 1e-5 + (100, 0), metric="great_circle")
    assert list(map(edges, on_sphere)) == list(map(edges, nested(points)))


@pytest.mark.parametrize(("angle", "origin"), [(0, (0, 0)), (0.3, (0, 0)), (1, (5e5, 4e6))])
def test_lattices_whatever_the_rounding(angle, origin):
    square = [(10.1 * i, 10.1 * j) for i in range(7) for j in range(7)]
    counts = [G.size() for G in nested(turned(square, angle, origin))]
    assert counts == [48, 84, 84, 120]
    triangular = [(10 * i + 5 * j, j * 75**0.5) for i in range(7) for j in range(7)]
    assert [G.size() for G in nested(turned(triangular, angle, origin))] == [48, 120, 120, 120]


@pytest.mark.parametrize("side", [4, 5, 10, 16])
def test_a_lattice_on_the_torus_gets_one_diagonal_in_each_cell(side):
    points = [(i * 0.1, j * 0.3) for i in range(side) for j in range(side)]
    graphs = nested(points, period=(side * 0.1, side * 0.3))
    assert [G.size() for G in graphs[1:]] == [2 * side**2, 2 * side**2, 3 * side**2]


def test_the_corners_of_a_square_and_points_on_a_circle():
    assert edges(nx.gabriel_graph([(0, 0), (1, 0), (1, 1), (0, 1)])) == edges(nx.cycle_graph(4))
    ring = [(math.cos(i * math.pi / 20), math.sin(i * math.pi / 20)) for i in range(40)]
    assert [G.size() for G in nested(ring)] == [39, 40, 40, 77]
    parallel = [(9 * i, 70) for i in range(40)]
    assert [G.size() for G in nested(parallel, metric="great_circle")] == [39, 40, 40, 77]


STEPS = [0, 1, 2.5, 3, 7, 8]


@pytest.mark.parametrize(
    ("points", "metric"),
    [
        (STEPS, None),
        (turned([(t, 0) for t in STEPS], 0.7, (5e5, 4e6)), None),
        ([(t, 2 * t, -t) for t in STEPS], None),
        ([(t, 0) for t in STEPS], "great_circle"),
        ([(33, t / 1000) for t in STEPS], "great_circle"),
    ],
)
def test_collinear_points_give_a_path(points, metric):
    assert all(edges(G) == edges(nx.path_graph(6)) for G in nested(points, metric=metric))


def test_a_closed_line_gives_a_cycle():
    for graphs in (
        nested(STEPS, period=10),
        nested([(36 * t, 0) for t in STEPS], metric="great_circle"),
    ):
        assert edges(graphs[-1]) == edges(nx.cycle_graph(6))


def test_points_in_a_plane_of_space():
    points = np.random.default_rng(0).random((30, 2))
    tilted = points @ [[0.6, 0.8, 0], [0, 0, 1]] + 3
    assert list(map(edges, nested(tilted))) == list(map(edges, nested(points)))


@pytest.mark.parametrize("metric", ["euclidean", "periodic", "great_circle"])
def test_repeated_points_hang_on_the_first_of_them(metric):
    points = np.random.default_rng(0).random((20, 2))
    repeated = np.vstack([points, points[[3, 3, 8]]])
    for G, plain in zip(
        nested(repeated, metric=metric), nested(points, metric=metric), strict=True
    ):
        assert edges(G) == edges(plain) | {(3, 20), (3, 21), (8, 22)}
        assert G[3][20]["length"] == 0
    same = [(0.5, 0.5)] * 6
    assert all(edges(G) == edges(nx.star_graph(5)) for G in nested(same, metric=metric))
    nearest = nx.nearest_neighbors_graph(same, 2, metric=metric, directed=True)
    assert {degree for _, degree in nearest.out_degree} == {2}


@pytest.mark.parametrize("metric", ["euclidean", "periodic", "great_circle"])
@pytest.mark.parametrize("gap", [1e-9, 1e-12, 1e-15])
def test_points_that_almost_coincide_stay_connected(gap, metric):
    rng = np.random.default_rng(0)
    points = rng.uniform(0.1, 0.9, (15, 2)).repeat(4, axis=0)
    assert nested(points + gap * rng.normal(size=points.shape), metric=metric)[-1].size() < 6 * 60


def test_many_points_on_any_number_of_threads(config):
    points = np.random.default_rng(0).random((3000, 2))
    config.threads = 3
    threaded = nested(points, period=1)
    assert threaded[-1].size() == 3 * 3000
    config.threads = 1
    assert list(nx.gabriel_graph(points, period=1).edges) == list(threaded[2].edges)


def test_many_dimensions():
    points = np.random.default_rng(0).random((400, 16))
    assert nx.is_tree(nx.euclidean_minimum_spanning_tree(points))
    assert nx.delaunay_graph(points[:5]).size() == 10
    with pytest.raises(MemoryError, match="400 points in 16 dimensions"):
        nx.delaunay_graph(points)


@pytest.mark.parametrize("name", [*NESTED, "nearest_neighbors_graph"])
def test_nodes_attributes_and_the_metric_are_kept(name):
    generate = getattr(nx, name)
    assert len(generate([])) == len(generate({}, period=1)) == len(generate(nx.Graph())) == 0
    source = nx.MultiDiGraph([("east", "east")], crs="EPSG:4326")
    source.add_nodes_from([("east", {"x": "179.9", "y": 0}), ("west", {"x": -179.9, "y": 0})])
    G = generate(source)
    assert type(G) is nx.Graph
    assert G.nodes["east"] == {"x": "179.9", "y": 0, "pos": (179.9, 0)}
    assert "pos" not in source.nodes["east"]
    assert round(G["east"]["west"]["length"]) == round(nx.mean_edge_length(G)) == 22_239
    G = generate({"a": (0.05, 0.5), "b": (0.95, 0.5)}, metric="periodic")
    assert nx.mean_edge_length(G) == pytest.approx(0.1)


def test_errors_name_their_cause():
    points = [(0, 0), (1, 1)]
    with pytest.raises(nx.NetworkXError, match="node 1"):
        nx.gabriel_graph([(0, 0), (1, math.nan)])
    with pytest.raises(ValueError, match="cannot be a function"):
        nx.delaunay_graph(points, metric=manhattan)
    with pytest.raises(ValueError, match="pos is for a graph"):
        nx.gabriel_graph(points, pos="pos")
    with pytest.raises(ValueError, match="period is for bare points"):
        nx.gabriel_graph(nx.Graph(), period=1)
    for k in (-1, 2):
        with pytest.raises(ValueError, match="k must be"):
            nx.nearest_neighbors_graph(points, k)
    with pytest.raises(MemoryError):
        nx.nearest_neighbors_graph(np.zeros((10**6, 2)), 10**5)


def test_columns_named_as_degrees_are_not_taken_for_a_plane():
    table = pd.DataFrame({"lon": [179.9, -179.9], "lat": [0, 0]})
    for points in (table, table[["lat", "lon"]]):
        assert nx.gabriel_graph(points)[0][1]["length"] == pytest.approx(22_239, abs=1)


def test_a_projected_crs_is_kept():
    G = nx.Graph(crs="epsg:32618")
    G.add_nodes_from((v, {"x": v, "y": 0}) for v in range(3))
    assert nx.gabriel_graph(G).graph == G.graph
    G.graph["crs"] = "epsg:4326"
    assert nx.gabriel_graph(G, metric="euclidean").graph == {}


def test_ctrl_c_does_not_wait_for_qhull(monkeypatch):
    released, returned = threading.Event(), threading.Event()

    def stuck(*_):
        _thread.interrupt_main()
        released.wait(10)
        returned.set()
        raise MemoryError

    monkeypatch.setattr(triangulation, "_qhull", stuck)
    with pytest.raises(KeyboardInterrupt) as caught:
        nx.delaunay_graph(np.random.default_rng(1).random((2000, 3)))
    assert "stuck" not in [entry.name for entry in caught.traceback]
    assert not returned.is_set()
    released.set()


def exact_delaunay_edges(points):
    """The sides of the triangles whose open disc is empty, in rational arithmetic."""
    exact = [tuple(map(Fraction, point)) for point in points.tolist()]
    found = set()
    for corners in combinations(range(len(exact)), 3):
        x, y = exact[corners[0]]
        rows = [(p - x, q - y, (p - x) ** 2 + (q - y) ** 2) for p, q in exact]
        (a, b, c), (d, e, f) = rows[corners[1]], rows[corners[2]]
        normal = (b * f - c * e, c * d - a * f, a * e - b * d)
        if normal[2] and all(normal[2] * np.dot(normal, row) >= 0 for row in rows):
            found |= edges(combinations(corners, 2))
    return found


@pytest.mark.parametrize("stray", [(0, 0), (-9999, -9999), (-1e10, 1e9)])
def test_a_stray_point_makes_no_false_edges(stray):
    points = np.vstack([np.add(np.random.default_rng(0).random((16, 2)), (5e5, 4e6)), stray])
    assert edges(nx.delaunay_graph(points)) == exact_delaunay_edges(points)


@pytest.mark.parametrize(
    ("origin", "side", "metric"),
    [((5e5, 4e6), 50, None), ((5e5, 4e6, 30), 50, None), ((24.9, 60.2), 1e-3, "great_circle")],
)
def test_a_stray_point_leaves_the_inside_of_a_town_as_it_was(origin, side, metric):
    offsets = np.random.default_rng(0).random((1000, len(origin)))
    town = origin + side * offsets
    inner = np.flatnonzero((np.abs(offsets - 0.5) < 0.3).all(axis=1)).tolist()
    G = nx.delaunay_graph(np.vstack([town, np.zeros(len(origin))]), metric=metric)
    alone = nx.delaunay_graph(town, metric=metric)
    assert edges(G.edges(inner)) == edges(alone.edges(inner))
    assert edges(G.subgraph(alone)) <= edges(alone)


@given(st.sets(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=3, max_size=10))
def test_degenerate_points_are_triangulated(cells):
    points = np.array(sorted(cells), float)
    G = nx.delaunay_graph(points)
    if not (allowed := exact_delaunay_edges(points)):
        assert edges(G) == edges(nx.path_graph(len(points)))
        return
    hull = ConvexHull(points).equations
    on_hull = (np.abs(points @ hull[:, :2].T + hull[:, 2]) < 1e-9).any(axis=1).sum()
    assert edges(G) <= allowed
    assert G.size() == 3 * len(points) - 3 - on_hull


def test_many_points_on_a_circle_or_two_lines():
    n = 10_000
    circle = np.exp(2j * np.pi * np.arange(n) / n).view(float).reshape(n, 2)
    lines = np.column_stack([np.arange(n) // 2, np.arange(n) % 2])
    for points in (circle, lines, turned(lines, 0.3)):
        assert nx.delaunay_graph(points).size() == 2 * n - 3


@pytest.mark.parametrize("name", NESTED)
def test_a_value_that_stands_for_no_data_is_refused(name):
    points = {"a": (5e5, 4e6), "b": (5.1e5, 4e6), "c": (5e5, 4.1e6), "d": (-3.4e38, -3.4e38)}
    with pytest.raises(nx.NetworkXError, match=r"node 'd' .* missing position"):
        getattr(nx, name)(points)


def test_a_cubic_lattice_has_no_edge_across_two_cells():
    G = nx.delaunay_graph(np.array(list(product(range(5), repeat=3))) * 0.1 + 7)
    lengths = [length for *_, length in G.edges(data="length")]
    assert sum(length < 0.11 for length in lengths) == 300
    assert max(lengths) < 0.18


def test_points_that_qhull_would_confuse_are_refused():
    points = np.random.default_rng(0).random((20, 3))
    with pytest.raises(ValueError, match="round the coordinates"):
        nx.delaunay_graph(np.vstack([points, points[0] + 1e-10]))


def test_queries_in_many_dimensions_are_few_between_looks_for_ctrl_c(monkeypatch):
    sizes = []

    class Tree:
        indices = np.arange(50_000)

        def query(self, points, _):
            sizes.append(len(points))
            raise KeyboardInterrupt

    monkeypatch.setattr(Positions, "tree", lambda _: Tree())
    with pytest.raises(KeyboardInterrupt):
        nx.nearest_neighbors_graph(np.zeros((50_000, 64)))
    assert max(sizes) <= 4
