import math
import sys
from decimal import Decimal

import networkx as nx
import numpy as np
import pandas
import pytest

from nx_spatial.geometry import Plane, Sphere, Torus, locate, locate_points
from tests.geometry.oracles import DISTANCES, manhattan


def pair(first, second, **attributes):
    G = nx.Graph(**attributes)
    G.add_nodes_from([("a", first), ("b", second)])
    return G


def at(first, second, **attributes):
    return pair({"pos": first}, {"pos": second}, **attributes)


def gap(G, *args):
    return locate(G, *args).distances(0, 1).item()


@pytest.mark.parametrize("scale", [1e-7, 1e-3, 1, 80])
@pytest.mark.parametrize("metric", [*DISTANCES, manhattan])
def test_distances_follow_their_definitions(metric, scale):
    points = 7 + scale * np.random.default_rng(1).uniform(-1, 1, (12, 2))
    positions = locate_points(points, metric, period=1)
    expected = [[DISTANCES.get(metric, metric)(a, b) for b in points] for a in points]
    every = np.arange(12)
    np.testing.assert_allclose(positions.distances(every[:, None], every), expected, rtol=1e-10)
    np.testing.assert_allclose(positions.distances_from(3), expected[3], rtol=1e-10)


@pytest.mark.parametrize(("metric", "radius"), [*zip(DISTANCES, (40, 0.3, 5e6), strict=True)])
def test_the_tree_finds_the_pairs_within_a_radius(metric, radius):
    points = np.random.default_rng(2).uniform(-80, 80, (40, 2))
    positions = locate_points(points, metric, period=1)
    near = {(u, v) for v in range(40) for u in range(v) if positions.distances(u, v) <= radius}
    assert near
    assert positions.tree().query_pairs(positions.metric.chord(radius)) == near


def test_space_wraps_around():
    assert gap(at((0.05, 0.5), (0.95, 0.5), period=1.0)) == pytest.approx(0.1)
    assert gap(at((0.05, 0.5), (0.95, 0.5)), None, "periodic") == pytest.approx(0.1)
    assert gap(at((-1e-20, 1), (7, 9), period="(10, 12)")) == pytest.approx(5)
    assert round(gap(at((179.9, 0), (-179.9, 0), crs="epsg:4326"))) == 22_239
    assert gap(at((180, 10), (-180, 10), crs=4326)) == gap(at((5, 90), (70, 90), crs=4326)) == 0


@pytest.mark.parametrize(
    "value",
    [
        (3, 4),
        [3.0, 4.0],
        ("3", "4.0"),
        np.array([3.0, 0, 4.0])[::2],
        np.array([3, 4], ">f8"),
        np.array([3, 4], np.float32),
        (np.int8(3), Decimal(4)),
        "(3.0, 4.0)",
        "[3. 4.]",
        "3,4!",
        "(np.float64(3.0), np.float64(4.0))",
        "POINT (3 4)",
    ],
    ids=repr,
)
def test_every_form_of_a_position(value):
    assert gap(at((0, 0), value)) == gap(at(value, (0, 0))) == 5


def test_where_positions_are_looked_for():
    origin = {"pos": 0, "x": 0, "y": 0, "lon": 0, "lat": 0, "z": 0}
    G = pair(origin, {"pos": 2, "x": "3", "y": np.float32(4), "lon": 90, "lat": 60, "z": 12})
    quarter = pytest.approx(math.pi / 2 * Sphere.radius)
    assert gap(G) == 2
    assert gap(G, "z") == 12
    assert gap(G, ("x", "y", "z")) == 13
    assert gap(G, {"b": (1, 0), "a": (0, 0), "other": None}) == 1
    assert gap(G, ("lon", "lat")) == gap(G, ["lat", "lon"]) == quarter
    for names, expected in ((["pos"], quarter), (["lon", "lat"], 13), (["z"], 5)):
        for node in G:
            for name in names:
                del G.nodes[node][name]
        assert gap(G) == expected


def test_an_array_is_indexed_by_node_and_a_view_shows_its_own_nodes():
    G = nx.Graph([(2, 0), (0, 1)])
    assert locate(G, np.array([[0.0], [1], [2]])).tuples == [(2,), (0,), (1,)]
    assert locate(at((0, 0), (1, 2)).subgraph("b")).tuples == [(1, 2)]


def test_bare_points():
    rows = [(0, 1), (2, 3)]
    table = pandas.DataFrame(rows, index=["p", "q"])
    for points in (rows, iter(rows), np.array(rows), np.asfortranarray(rows, float)):
        assert (found := locate_points(points)).nodes == [0, 1]
        assert found.tuples == rows
    for points in (table, dict(zip("pq", rows, strict=True))):
        assert (found := locate_points(points)).nodes == ["p", "q"]
        assert found.tuples == rows
    assert locate_points([]).coordinates.shape == (0, 2)


def test_geopandas_points_bring_their_crs():
    geopandas = pytest.importorskip("geopandas")
    frame = geopandas.GeoDataFrame(geometry=geopandas.points_from_xy([1, 2], [3, 4]), crs=4326)
    for points, kind in ((frame, Sphere), (frame.geometry, Sphere), (frame.to_crs(3857), Plane)):
        assert type(locate_points(points).metric) is kind
        assert type(locate(nx.path_graph(2), points).metric) is kind


@pytest.mark.parametrize(
    ("crs", "kind"),
    [
        *[(crs, Sphere) for crs in ("epsg:4326", "EPSG:4269", 4326, "WGS 84", "OGC:CRS84")],
        *[(crs, Sphere) for crs in ("+init=epsg:4326", {"init": "epsg:4326"}, ("EPSG", "4326"))],
        *[(crs, Sphere) for crs in ("urn:ogc:def:crs:EPSG::4326", "+proj=longlat +datum=WGS84")],
        *[(crs, Plane) for crs in (None, "None", "", "EPSG:32618", "epsg:3857")],
    ],
    ids=str,
)
def test_the_usual_systems_need_no_pyproj(crs, kind, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyproj", None)
    assert type(locate(at((0, 0), (1, 1), crs=crs)).metric) is kind


@pytest.mark.parametrize("code", [4326, 4612, 7844, 4087, 27700, 32618])
def test_any_system_that_pyproj_knows(code):
    crs = pytest.importorskip("pyproj").CRS(code)
    forms = (crs, code, str(crs), crs.to_wkt(), crs.to_wkt("WKT1_GDAL"), {"init": f"epsg:{code}"})
    for form in forms:
        kind = type(locate(at((0, 0), (1, 1), crs=form)).metric)
        assert kind is (Sphere if crs.is_geographic else Plane)


def test_an_unknown_system_is_planar_only_if_it_cannot_be_degrees():
    assert gap(at((0, 0), (300, 400), crs="site grid")) == 500
    with pytest.raises(ValueError, match="cannot tell whether the crs 'site grid' is in degrees"):
        locate(at((0, 0), (3, 4), crs="site grid"))


def test_a_metric_is_recorded_so_that_it_is_found_again():
    for metric in (Plane(), Sphere(), Torus(np.array([2.0, 2.0])), Torus(np.array([2.0, 3.0]))):
        found = locate(at((0, 0), (1, 1), **metric.graph_attributes())).metric
        assert type(found) is type(metric)
        np.testing.assert_array_equal(found.period, metric.period)


@pytest.mark.parametrize(
    "value",
    [None, (0, math.nan), (math.inf, 0), (1, 2, 3), 1, (), "here", (1, None), {1, 2}, (10**400, 0)],
    ids=lambda value: repr(value)[:20],
)
def test_a_bad_position_names_its_node(value):
    for G, node in ((at((0, 0), value), "b"), (at(value, (0, 0)), "a")):
        with pytest.raises(nx.NetworkXError, match=f"node '{node}'"):
            locate(G)


@pytest.mark.parametrize(
    ("G", "arguments", "error", "message"),
    [
        (pair({}, {}), (), nx.NetworkXError, "node 'a' has no position: give"),
        (pair({}, {"x": 1, "y": 1}), (), nx.NetworkXError, "'a' has no position attribute 'x'"),
        (pair({}, {}), ({"a": (0, 0)},), nx.NetworkXError, "node 'b' has no position"),
        (nx.path_graph(2), (np.array([[0], [np.nan]]),), nx.NetworkXError, "node 1"),
        (at((0, 0), (40, 100), crs=4326), (), nx.NetworkXError, "'b' .* not a longitude"),
        (at((0, 0, 0, 0), (1, 1, 1, 1), crs=4326), (), nx.NetworkXError, "not a longitude"),
        (at(0, 1, period=0), (), ValueError, "period must be a positive number"),
        (at(0, 1, period="Jurassic"), (), ValueError, "period must be a positive number"),
        (at(0, 1, period=(1, 1)), (), ValueError, "period must be a positive number"),
        (at(0, 5), (None, "periodic"), ValueError, "node 'b' lies outside the unit torus"),
        (at(0, 1), (None, "taxi"), ValueError, "metric must be"),
        (at(0, 1), (None, lambda a, b: -1), ValueError, "the metric gave -1"),
        (at(0, 1), (7,), TypeError, "positions must be"),
        ({}, (), TypeError, "expected a networkx graph"),
    ],
)
def test_errors_name_their_cause(G, arguments, error, message):
    with pytest.raises(error, match=message):
        gap(G, *arguments)


def test_a_metric_function_gets_the_axes_in_the_order_named():
    G = pair({"lat": 0, "lon": 0}, {"lat": 10, "lon": 70})
    G.add_edge(*G)
    assert nx.mean_edge_length(G, pos=("lat", "lon"), metric=lambda a, b: abs(a[0] - b[0])) == 10


def test_positions_from_a_view_of_node_data():
    G = pair({"at": (0, 0), "x": 1}, {"at": (3, 4), "x": 3})
    G.add_edge(*G)
    assert [nx.mean_edge_length(G, pos=G.nodes(name)) for name in ("at", "x")] == [5, 2]


@pytest.mark.parametrize(
    "columns", [["lon", "lat"], ["lat", "lon"], ["name", "lat", "size", "lon"]]
)
def test_a_table_of_degrees_lies_on_the_sphere_whatever_else_it_holds(columns):
    table = pandas.DataFrame({"lon": [179.9, -179.9], "lat": 10, "name": "a", "size": [1, 9]})
    expected = locate_points([(179.9, 10), (-179.9, 10)], "great_circle").distances(0, 1)
    assert locate_points(table[columns]).distances(0, 1) == expected
    assert gap(nx.path_graph(2), table[columns]) == expected


def test_a_named_metric_gets_every_column():
    table = pandas.DataFrame({"lat": [0, 3], "lon": [0, 4], "height": [0, 12]})
    assert gap(nx.path_graph(2), table, "euclidean") == 13
    assert gap(nx.path_graph(2), table, lambda a, b: abs(a[0] - b[0])) == 3


def test_a_generator_takes_a_view_of_positions_but_not_the_graph():
    G = nx.periodic_geometric_graph(30, 0.2, seed=1)
    assert nx.periodic_geometric_graph(30, 0.2, pos=G.nodes("pos")).edges == G.edges
    assert nx.gabriel_graph(G.nodes("pos"), period=1).edges == nx.gabriel_graph(G).edges
    with pytest.raises(TypeError, match="must not be a graph"):
        nx.periodic_geometric_graph(30, 0.2, pos=G)


def test_positions_keep_the_crs_that_describes_them():
    G = pair(*[{"x": i, "y": 0, "lon": i, "lat": 0} for i in (0, 1)], crs="EPSG:32618")
    assert locate(G).crs == "EPSG:32618"
    assert locate(G, ("lon", "lat")).crs == "epsg:4326"
    assert locate(at(0, 1)).crs is None
