"""Snapped points, access and service areas against plain definitions.

The definition of a distance between points is networkx's, in a copy whose edges are cut at them.
"""

import copy
import itertools
import math
import pickle
import random

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nx_spatial
from nx_spatial import accessibility, nearest_facilities, service_area, snap_points
from nx_spatial.core.runtime import progress
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.routing import router as router_module
from tests.differential.compare import parts
from tests.processes import assert_ctrl_c_stops

shapely = pytest.importorskip("shapely")
pd = pytest.importorskip("pandas")

CLASSES = [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]
SEEDS = st.integers(0, 10**6)
quick = settings(max_examples=25)
every_class = pytest.mark.parametrize("cls", CLASSES)


def town(cls, seed):
    """Straight and bent streets, one-way and two-way, with loops, closures and zero lengths."""
    rng, G = random.Random(seed), cls()
    spot = lambda: (rng.uniform(0, 10), rng.uniform(0, 10))  # noqa: E731
    for node in rng.sample(range(-2, 4), 6):
        G.add_node(node, **dict(zip("xy", spot(), strict=True)))
    for street in range(9):
        u, v = rng.choices(list(G), k=2)
        if not G.is_multigraph() and (G.has_edge(u, v) or G.has_edge(v, u)):
            continue
        bends = [spot(), spot()] if u == v or G.has_edge(u, v) or G.has_edge(v, u) else []
        line = shapely.LineString([xy(G, u), *(bends or [spot()] * rng.randint(0, 1)), xy(G, v)])
        two_way = G.is_directed() and rng.random() < 0.6 and (u != v or G.is_multigraph())
        for a, b, way in [(u, v, line), (v, u, line.reverse())][: 1 + two_way]:
            length = rng.choice([0, math.inf, *(rng.uniform(1, 9) for _ in range(8))])
            stored = way if G.is_directed() or a == b else rng.choice([way, way.reverse()])
            shape = {"geometry": stored} if len(way.coords) > 2 else {}
            G.add_edge(a, b, length=length, street=street, line=way, tail=a, **shape)
    points = [spot() for _ in range(9)]
    return G, [*points, points[0], xy(G, u)]


def xy(G, node):
    return G.nodes[node]["x"], G.nodes[node]["y"]


def cut_copy(G, snapped):
    """A MultiDiGraph with a node for each point, and those nodes. Undirected edges go both ways."""
    H, names, on_street = nx.MultiDiGraph(), [], {}
    H.add_nodes_from(G)
    for point, place in zip(snapped, snapped.coordinates, strict=True):
        if point.edge is None:
            names.append(object())
        elif point.fraction in (0, 1):
            names.append(point.edge[int(point.fraction)])
        else:
            names.append(tuple(place))
            on_street.setdefault(G.edges[point.edge]["street"], set()).add(names[-1])
    H.add_nodes_from(names)
    for u, v, data in G.edges(data=True):
        u, v = (u, v) if u == data["tail"] else (v, u)
        places = on_street.get(data["street"], ())
        inner = sorted((data["line"].project(shapely.Point(p), normalized=True), p) for p in places)
        for (f, a), (g, b) in itertools.pairwise([(0, u), *inner, (1, v)]):
            for pair in [(a, b)] if G.is_directed() else [(a, b), (b, a)]:
                H.add_edge(*pair, length=(g - f) * data["length"])
    return H, names


def study(cls, seed):
    """A town, its nodes and points as the functions take them, and the distances between those."""
    G, points = town(cls, seed)
    with pytest.warns(RuntimeWarning, match="1 of 12 points, such as 11"):
        snapped = snap_points(G, [*points, (99, 99)], max_distance=20)
    H, names = cut_copy(G, snapped)
    names = [*G, *names]
    rows = [nx.single_source_dijkstra_path_length(H, a, weight="length") for a in names]
    distances = np.array([[row.get(b, math.inf) for b in names] for row in rows], float)
    distances[-1, -1] = math.inf
    return G, snapped, [*G, *snapped], distances


def assert_close(found, expected):
    np.testing.assert_allclose(found, expected, rtol=1e-9, atol=1e-9)


@every_class
@quick
@given(seed=SEEDS)
def test_points_snap_to_the_nearest_line_or_node(cls, seed):
    G, points = town(cls, seed)
    snapped, to_nodes = snap_points(G, points), snap_points(G, points, to="node")
    for i, point in enumerate(map(shapely.Point, points)):
        assert_close(snapped.offset[i], min(d.distance(point) for *_, d in G.edges(data="line")))
        data = G.edges[edge := snapped.edges[i]]
        line = data["line"] if data["tail"] == edge[0] else data["line"].reverse()
        place = line.interpolate(snapped.fraction[i], normalized=True)
        assert_close(snapped.coordinates[i], place.coords[0])
        assert_close(place.distance(point), snapped.offset[i])
        assert to_nodes.nodes[i] == min(G, key=lambda node: math.dist(xy(G, node), points[i]))


@every_class
@quick
@given(seed=SEEDS, indexed=st.booleans())
def test_matrices_and_routes_count_the_way_along_edges(cls, seed, indexed):
    G, snapped, places, expected = study(cls, seed)
    before = copy.deepcopy(G)
    with pytest.MonkeyPatch.context() as patch:
        if not indexed:
            patch.setattr(router_module, "contract", lambda *_: None)
        router = pickle.loads(pickle.dumps(nx_spatial.Router(G, "length")))
    for rows in (slice(None), slice(7, 10)):
        for matrix in (
            router.matrix,
            lambda *ends: nx_spatial.distance_matrix(G, *ends, weight="length"),
        ):
            assert_close(matrix(places[rows], places), expected[rows])
            assert_close(matrix(places, places[rows]), expected[:, rows])
    assert_close(router.matrix(snapped, None), expected[len(G) :, : len(G)])
    near = nx_spatial.distance_matrix(G, places, places, weight="length", cutoff=5).tocoo()
    assert near.nnz == (expected <= 5).sum()
    assert_close(near.data, expected[near.row, near.col])

    origins, destinations = zip(*itertools.product(places, repeat=2), strict=True)
    assert_close(router.distances(origins, destinations), expected.ravel())
    assert_close(router.distance(places[7], places[8]), expected[7, 8])
    pairs = itertools.product(range(len(places)), repeat=2)
    for (i, j), path in zip(pairs, router.paths(origins, destinations), strict=True):
        assert (path is None) == (expected[i, j] == math.inf)
        if path:
            first, last = (list(G).index(node) for node in (path[0], path[-1]))
            way = expected[i, first] + nx.path_weight(G, path, "length") + expected[last, j]
            assert_close(way, expected[i, j])
        elif path is not None:
            assert places[i].street == places[j].street
    assert parts(G) == parts(before)


DECAYS = [
    (None, lambda d, r: 1),
    (0.3, lambda d, r: math.exp(-0.3 * d)),
    ("linear", lambda d, r: 1 - d / r),
    ("gaussian", lambda d, r: (math.exp(-((d / r) ** 2) / 2) - math.exp(-0.5)) / -math.expm1(-0.5)),
    (lambda d: 1 / (1 + d), lambda d, r: 1 / (1 + d)),
]


@every_class
@quick
@given(seed=SEEDS, decays=st.sampled_from(DECAYS), compete=st.booleans(), few=st.booleans())
def test_accessibility_is_its_sum(cls, seed, decays, compete, few):
    G, _, places, distances = study(cls, seed)
    rng = np.random.default_rng(seed)
    supply, demand = rng.integers(0, 3, (2, len(places))).astype(float)
    origins = places[5:8] if few else places
    found = accessibility(
        G,
        dict(zip(places, supply, strict=True)),
        [3, 8],
        weight="length",
        decay=decays[0],
        demand=dict(zip(places, demand, strict=True)) if compete else None,
        origins=origins,
    )
    for r in (3, 8):
        f = np.array([[decays[1](d, r) if d <= r else 0 for d in row] for row in distances])
        rivals = demand @ f if compete else np.ones(len(places))
        expected = f @ [s / p if p else 0 for s, p in zip(supply, rivals, strict=True)]
        assert list(found[r]) == origins
        assert_close(list(found[r].values()), expected[5:8] if few else expected)


@every_class
@quick
@given(seed=SEEDS, k=st.sampled_from([1, 2, 3, 20]), cutoff=st.sampled_from([4, math.inf]))
def test_nearest_facilities_are_the_least_of_each_row(cls, seed, k, cutoff):
    G, _, places, distances = study(cls, seed)
    found = nearest_facilities(G, places[4:], k, weight="length", cutoff=cutoff, origins=places)
    table = np.where(distances <= cutoff, distances, math.inf)[:, 4:]
    table = np.pad(table, [(0, 0), (0, k)], constant_values=math.inf)
    assert_close(found.distance, np.sort(table)[:, :k])
    assert_close(np.take_along_axis(table, found.facility, axis=1), found.distance)
    assert ((found.facility == -1) == (found.distance == math.inf)).all()
    assert all(len(set(row[row >= 0])) == (row >= 0).sum() for row in found.facility)


@every_class
@quick
@given(seed=SEEDS, radius=st.sampled_from([0, 1, 3, 7, math.inf]), first=st.integers(0, 10))
def test_a_service_area_has_all_the_street_in_reach(cls, seed, radius, first):
    G, snapped, _, _ = study(cls, seed)
    sources, before = snapped[[first, 0, 1, 9, 11]], copy.deepcopy(G)
    area = service_area(G, sources, radius, weight="length")
    H, names = cut_copy(G, sources)
    reach = nx.multi_source_dijkstra_path_length(H, set(names), radius, "length")
    left = {node: radius - d for node, d in reach.items() if d < math.inf}
    covered = sum(
        min(length, left.get(u, 0) + (0 if G.is_directed() else left.get(v, 0)))
        for u, v, length in H.edges(data="length")
        if length < math.inf
    )
    assert type(area) is cls
    assert_close(area.size("length"), covered if G.is_directed() else covered / 2)
    assert {node for node in area if node in G} == {node for node in left if node in G}
    starts = {node for node, d in area.nodes("distance") if d == 0}
    inside = nx.multi_source_dijkstra_path_length(area, starts, weight="length")
    for node, distance in area.nodes("distance"):
        assert_close(distance, inside[node])
        assert_close(distance, reach[node] if node in G else min(distance, radius))
    whole = {(d["street"], d["line"]): d["length"] for *_, d in G.edges(data=True)}
    for u, v, data in area.edges(data=True):
        line = data.get("geometry", shapely.LineString([xy(area, u), xy(area, v)]))
        ends = sorted([line.coords[0], line.coords[-1]])
        assert_close(ends, sorted([xy(area, u), xy(area, v)]))
        assert max(data["line"].distance(shapely.Point(p)) for p in line.coords) < 1e-9
        share = line.length / data["line"].length
        assert_close(data["length"], share * whole[data["street"], data["line"]])
    assert parts(G) == parts(before)


def street(cls=nx.DiGraph, **attributes):
    G = cls(**attributes)
    G.add_nodes_from([("a", {"x": 0, "y": 0}), ("b", {"x": 100, "y": 0})])
    G.add_edge("a", "b", length=100)
    return G


def test_a_corner_counts_its_own_shop():
    G = nx.grid_2d_graph(20, 20)
    nx.set_edge_attributes(G, 100, "length")
    shops = {(3, 3): 5, (12, 8): 2}
    access = nx.accessibility(G, shops, 1200, weight="length", decay=1 / 400)
    others = nx.reach_centrality(G, 1200, weight="length", node_weight=shops, decay=1 / 400)
    assert access[3, 3] == 5
    assert access == pytest.approx({node: others[node] + shops.get(node, 0) for node in G})


def test_accessibility_through_a_hierarchy(monkeypatch):
    G = nx.grid_2d_graph(9, 9)
    supply = {node: sum(node) for node in G}
    expected = {(x, y): sum(a + b for a, b in G if abs(a - x) + abs(b - y) <= 6) for x, y in G}
    monkeypatch.setattr(tuning, "matrix_hierarchy_searches", 0)
    assert accessibility(G, supply, 6, weight=None) == expected


def test_rounding_does_not_decide_at_the_radius():
    G = nx.Graph([(0, 1, {"w": 0.1}), (1, 2, {"w": 0.2}), (2, 3, {"w": 1})])
    assert accessibility(G, {2: 1}, 0.3, weight="w")[0] == 1
    assert nearest_facilities(G, [2], weight="w", cutoff=0.3).facility[0] == 0
    assert list(service_area(G, [0], 0.3, weight="w")) == [0, 1, 2]


def test_equally_near_facilities_come_in_their_order():
    found = nearest_facilities(nx.path_graph(3), [2, 0, 2], 2, weight=None)
    assert found.facility.tolist() == [[1, 0], [0, 1], [0, 2]]
    assert nearest_facilities(nx.path_graph(2), [], weight=None).facility.tolist() == [[-1], [-1]]


def test_two_points_on_a_one_way_street():
    G = street()
    p, q = snap_points(G, [(20, 5), (70, -5)])
    router = nx_spatial.Router(G, "length")
    assert (router.distance(p, q), router.distance(q, p)) == (pytest.approx(50), math.inf)
    assert (router.path(p, q), router.path(p, "b")) == ([], ["b"])
    with pytest.raises(nx.NetworkXNoPath):
        router.path(q, p)


def test_a_router_remembers_the_longer_of_parallel_edges():
    G = street(nx.MultiGraph)
    G.add_edge("a", "b", "lane", length="300", geometry="LINESTRING (0 0, 50 80, 100 0)")
    top = snap_points(G, [(50, 90)])
    router = nx_spatial.Router(G, "length")
    area = service_area(G, ["a"], 75, weight="length")
    assert [*area.edges(data="geometry")][1][2] == "LINESTRING (0.0 0.0, 25.0 40.0)"
    G.remove_edge("a", "b", "lane")
    assert router.distance("a", top[0]) == 150
    assert router.reweighted({("a", "b"): 10}).distance("a", top[0]) == 5
    for function in (
        nearest_facilities,
        lambda *given, weight: service_area(*given, 1, weight=weight),
    ):
        with pytest.raises(nx.NetworkXError, match=r"'lane'.*not in the graph"):
            function(G, top, weight="length")
        with pytest.raises(nx.NetworkXError, match="another class"):
            function(G.to_directed(), top, weight="length")


@pytest.mark.parametrize("cls", [nx.Graph, nx.DiGraph])
def test_points_snapped_to_a_copy_in_another_order_share_their_street(cls):
    G, H = street(cls), cls()
    G.add_edge("b", "a", length=100)
    H.add_nodes_from(reversed(list(G.nodes(data=True))))
    H.add_edges_from(G.edges(data=True))
    points = [*snap_points(G, [(40, 1)]), *snap_points(H, [(50, 1)])]
    assert_close(nx_spatial.distance_matrix(G, points, points, weight="length"), [[0, 10], [10, 0]])
    area = service_area(G, points, 10, weight="length")
    assert_close(area.size("length"), 40 if G.is_directed() else 30)


def test_amounts_at_points_follow_the_index():
    G = street()
    table = pd.DataFrame({"x": [10, 60, 60], "y": 1, "area": [1, 20, None], "staff": [2, 3, 4]})
    shops = snap_points(G, table := table.set_axis(["p", "q", "r"]))

    def access(supply):
        return accessibility(G, supply, 45, weight="length", origins=shops)

    assert access(shops) == {"p": 1, "q": 2, "r": 2}
    assert access((shops, table["area"][::-1])) == {"p": 1, "q": 20, "r": 20}
    assert access((shops, table[["area", "staff"]]))["staff"] == {"p": 2, "q": 7, "r": 7}
    by_node = pd.DataFrame({"s": [1, 2], "t": [0, 5]}, index=["b", "b"])
    assert access(by_node) == {"s": {"p": 0, "q": 3, "r": 3}, "t": {"p": 0, "q": 5, "r": 5}}
    assert table.join(shops.to_frame())["edge"].tolist() == [("a", "b")] * 3
    for amounts, message in [
        ([1, -2, 3], "point 'q' has the supply -2"),
        ([1, 2], "2 amounts for 3 points"),
        ({"z": 1}, "name no point"),
        ("area", "an amount for each point"),
    ]:
        with pytest.raises((ValueError, TypeError, nx.NetworkXError), match=message):
            access((shops, amounts))
    repeated = snap_points(G, table.set_axis([7, 7, 8]))
    assert access((repeated, table["staff"].set_axis([7, 7, 8])))["q"] == 7
    with pytest.raises(ValueError, match="7 more than once"):
        accessibility(G, shops, 1, weight="length", origins=repeated)


@pytest.mark.parametrize("lon", [24.9, 179.9995])
def test_the_sphere_is_not_measured_in_degrees(lon):
    G = nx.Graph([("o", "east"), ("o", "north")], crs="EPSG:4326")
    east = (lon + 0.01 + 180) % 360 - 180
    pos = {"o": (lon, 70), "east": (east, 70), "north": (lon, 70.01)}
    nx.set_node_attributes(G, pos, "pos")
    snapped = snap_points(G, [((lon + 0.002 + 180) % 360 - 180, 70.001)])
    assert snapped.edges == [("o", "north")]
    assert snapped.offset[0] == pytest.approx(222.39 * math.cos(math.radians(70)), rel=1e-3)
    assert snapped.fraction[0] == pytest.approx(0.1, rel=1e-3)
    assert service_area(G, ["o"], 0.5, weight=None).nodes[-1]["pos"] == pytest.approx(
        (lon + 0.005, 70)
    )


def test_a_long_search_for_facilities_shows_progress(config, capsys, monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    config.progress = True
    nearest_facilities(nx.path_graph(200), range(100), 100, weight=None)
    assert "nearest facilities:  82%" in capsys.readouterr().err


def test_a_service_area_of_one_source():
    G = nx.grid_2d_graph(3, 3)  # Its nodes are tuples, as momepy's are.
    assert set(service_area(G, (0, 0), 1, weight=None)) == {(0, 0), (0, 1), (1, 0)}
    home = snap_points(street(), [(30, 4)])[0]
    assert service_area(street(), home, 50, weight="length").size("length") == pytest.approx(50)


def test_a_mask_in_another_order_selects_no_wrong_points():
    table = pd.DataFrame({"x": [10, 20], "y": [0, 0]}, index=["p", "q"])
    snapped, mask = snap_points(street(), table), table.x > 15
    assert list(snapped[mask].index) == ["q"]
    with pytest.raises(ValueError, match="mask's index"):
        snapped[mask[::-1]]


def test_amounts_that_are_all_missing_or_are_geometries():
    gpd = pytest.importorskip("geopandas")
    G, shops = street(), gpd.GeoDataFrame({"jobs": [math.nan]}, geometry=[shapely.Point(30, 4)])
    with pytest.raises(nx.NetworkXError, match="no point has a value in supply"):
        accessibility(G, (snap_points(G, shops), shops.jobs), 50, weight="length")
    with pytest.raises(TypeError, match="supply has geometries"):
        accessibility(G, shops, 50, weight="length")


def test_points_in_another_crs_and_bad_points():
    gpd = pytest.importorskip("geopandas")
    G = street(crs="EPSG:3857")
    homes = gpd.GeoDataFrame(geometry=[shapely.Point(30, 4)], index=["h"], crs=3857).to_crs(4326)
    for points in (homes, pd.DataFrame({"lat": homes.geometry.y, "lon": homes.geometry.x})):
        snapped = snap_points(G, points)
        assert list(snapped.index) == ["h"]
        assert_close([snapped.fraction, snapped.offset], [[0.3], [4]])
    with pytest.raises(ValueError, match="the graph has no known crs"):
        snap_points(street(), homes)
    for shape, message in [
        (None, "'z' has no geometry"),
        (shapely.Point(), "'z' has no geometry"),
        (shapely.box(0, 0, 1, 1), "'z' is a Polygon"),
        (shapely.Point(0, 95), "'z' is at"),
    ]:
        with pytest.raises(ValueError, match=message):
            snap_points(G, gpd.GeoSeries([shapely.Point(0, 0), shape], ["y", "z"], crs=4326))
    with pytest.warns(RuntimeWarning, match="far outside the graph"):
        snap_points(G, [(5e5, 4e6)])
    with pytest.raises(TypeError, match="snap_points"):
        nearest_facilities(G, homes, weight="length")


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda G: snap_points(G, [(0, 0)], to="street"), ValueError, "'edge' or 'node'"),
        (lambda G: snap_points(G.subgraph("a"), [(0, 0)]), nx.NetworkXError, "no edge"),
        (lambda G: snap_points(G, [(0, math.nan)]), nx.NetworkXError, "finite"),
        (lambda G: accessibility(G, {"a": -1}, 1, weight=None), nx.NetworkXError, "'a'"),
        (lambda G: accessibility(G, {"z": 1}, 1, weight=None), nx.NetworkXError, "'z'"),
        (lambda G: accessibility(G, "x", math.nan, weight=None), ValueError, "radius"),
        (lambda G: accessibility(G, "x", 1, weight=None, decay="cubic"), ValueError, "decay"),
        (lambda G: accessibility(G, "x", 1, weight=None, decay=np.negative), ValueError, "-1"),
        (lambda G: nearest_facilities(G, ["a"], 0, weight=None), ValueError, "k must"),
        (lambda G: nearest_facilities(G, ["a"], 10**14, weight=None), MemoryError, "nearest"),
        (lambda G: nearest_facilities(G, ["z"], weight=None), nx.NodeNotFound, "'z'"),
        (lambda G: service_area(G, ["z"], 1, weight=None), nx.NodeNotFound, "'z'"),
        (lambda G: service_area(G, ["a"], 1, weight="time"), ValueError, "no attribute 'time'"),
    ],
)
def test_bad_arguments_are_named(call, error, message):
    with pytest.raises(error, match=message):
        call(street())


@pytest.mark.parametrize("spread", [0, 1, 8])
@pytest.mark.parametrize("density", [3, 40])
def test_access_of_all_nodes_has_the_lengths_of_dijkstras_search(spread, density):
    """The more the lengths are spread, the more often the search by buckets gives up."""
    rng = np.random.default_rng(spread)
    G = nx.gnm_random_graph(200, 200 * density, seed=1, directed=True)
    for data in G.edges.values():
        data["length"] = float(rng.lognormal(0, spread)) * (rng.random() > 0.02)
    lengths = nx.single_source_dijkstra_path_length(G.reverse(), 0, weight="length")
    for radius in np.quantile([*lengths.values()], [0.2, 0.9]) + 0.01:
        found = accessibility(G, {0: 1}, radius, weight="length", decay=lambda d: d + 1)
        assert found == {v: d + 1 if (d := lengths.get(v, np.inf)) <= radius else 0 for v in G}


def test_origins_with_equal_surroundings_have_equal_access():
    G = nx.grid_2d_graph(9, 9, periodic=True)
    for (u, v), data in G.edges.items():
        data["length"] = 1.0 if u[0] == v[0] else 1.03125
    options = {"weight": "length", "decay": "gaussian", "origins": list(G)[:20]}
    assert len(set(accessibility(G, dict.fromkeys(G, 1), 6.5, **options).values())) == 1


def test_the_height_of_a_cut_does_not_depend_on_other_edges():
    def height(G):
        return service_area(G, 0, 0.25, weight="time").nodes[-1]["pos"][2]

    G = nx.Graph()
    G.add_nodes_from((v, {"pos": p}) for v, p in enumerate([(0, 0, 0), (5, 0, 3), (-5, 0, 0)]))
    G.add_edge(0, 1, time=1, geometry=shapely.LineString([(x, 0) for x in range(6)]))
    alone = height(G)
    G.add_edge(0, 2, time=1, geometry=shapely.LineString([(-x, 0) for x in range(6)]))
    assert height(G) == alone == pytest.approx(0.75)


@quick
@given(seed=SEEDS)
def test_snapping_among_many_short_and_long_lines_misses_none(seed):
    rng, G = np.random.default_rng(seed), nx.Graph()
    for i in range(300):
        steps = rng.normal(size=(rng.integers(2, 6), 2)) * 10 ** rng.uniform(-2, 1)
        line = rng.uniform(0, 100, 2) + steps.cumsum(axis=0)
        G.add_nodes_from([(2 * i, {"pos": line[0]}), (2 * i + 1, {"pos": line[-1]})])
        G.add_edge(2 * i, 2 * i + 1, geometry=shapely.LineString(line))
    lines = np.array([line for *_, line in G.edges(data="geometry")])
    points = shapely.points(places := rng.uniform(-20, 120, (100, 2)))
    nearest = shapely.distance(points[:, None], lines).argmin(axis=1)
    snapped = snap_points(G, places)
    assert snapped.edges == [(2 * i, 2 * i + 1) for i in nearest]
    assert_close(snapped.offset, shapely.distance(points, lines[nearest]))
    along = shapely.line_locate_point(lines[nearest], points, normalized=True)
    assert_close(snapped.fraction, along)


def test_a_point_snaps_to_the_first_of_equally_near_edges(config):
    config.threads = 2
    G = nx.grid_2d_graph(12, 12)
    points = list(itertools.product(np.arange(-1, 12.5, 0.5), repeat=2))
    lines, edges = shapely.linestrings(list(G.edges)), list(G.edges)
    first = shapely.distance(shapely.points(points)[:, None], lines).argmin(axis=1)
    snapped = snap_points(G, points * 10, pos={node: node for node in G})
    assert snapped.edges == [edges[i] for i in first] * 10


@pytest.mark.parametrize("end", [(100, 37), (100.3, 0), (0, -70.1)])
def test_rounding_does_not_choose_between_lines_that_coincide(end):
    points = np.random.default_rng(0).uniform(-100, 100, (500, 2))
    G = nx.Graph((i, i + 1) for i in range(0, 80, 2))
    pos = {i: [(0, 0), end, end, (0, 0)][i % 4] for i in G}
    assert set(snap_points(G, points, pos=pos).edges) == {(0, 1)}
    loop = nx.DiGraph([(0, 0, {"geometry": shapely.LineString([(0, 0), end, (0, 0)])})])
    assert snap_points(loop, points, pos={0: (0, 0)}).fraction.max() <= 0.5


@pytest.mark.parametrize("value", ["inf", "nan"])
def test_an_edge_whose_geometry_is_not_finite_is_straight(value):
    G = nx.Graph([(0, 1, {"geometry": f"LINESTRING (0 0, 4 0, 5 {value}, 6 0, 10 0)"})])
    assert_close(snap_points(G, [(8, -1)], pos={0: (0, 0), 1: (10, 0)}).fraction, [0.8])


def test_ctrl_c_stops_snapping_from_the_middle_of_a_ring(config):
    """Every edge is about as near as any other, so the spatial index rules out none."""
    config.threads = 2
    G = nx.cycle_graph(40_000)
    pos = nx.circular_layout(G)
    snap_points(G, [(0, 0)], pos=pos)
    assert_ctrl_c_stops(lambda: snap_points(G, np.zeros((50_000, 2)), pos=pos), after=0.4)
