"""Lengths and straight distances are brought to one unit, or refused."""

import math
import pickle
from functools import partial
from statistics import fmean

import networkx as nx
import numpy as np
import pyproj
import pytest

import nx_spatial
from nx_spatial.geometry import units
from nx_spatial.geometry.crs import is_geographic

RADIUS = 6_371_009
WINDING = 1.02


def haversine(a, b):
    (x1, y1), (x2, y2) = np.radians(a), np.radians(b)
    h = math.sin((y2 - y1) / 2) ** 2 + math.cos(y1) * math.cos(y2) * math.sin((x2 - x1) / 2) ** 2
    return 2 * RADIUS * math.asin(math.sqrt(h))


def town(crs=4326, corner=(-73.98, 40.75), step=0.002):
    """Winding streets with lengths in metres on the ground, projected as OSMnx does it."""
    G = nx.grid_2d_graph(5, 5)
    places = {v: (corner[0] + step * v[0], corner[1] + step * v[1]) for v in G}
    for u, v, data in G.edges(data=True):
        data["length"] = WINDING * haversine(places[u], places[v])
    project = pyproj.Transformer.from_crs(4326, crs, always_xy=True).transform
    for v, data in G.nodes(data=True):
        data["x"], data["y"] = project(*places[v])
    G.graph["crs"] = crs
    return G


def measured_on_the_map(G, name):
    """G with only the attribute `name` on its edges, as shapely would measure straight lines."""
    for u, v, data in G.edges(data=True):
        data.clear()
        data[name] = math.dist(*[(G.nodes[end]["x"], G.nodes[end]["y"]) for end in (u, v)])
    return G


def scaled(G, factor):
    for _, _, data in G.edges(data=True):
        data["length"] *= factor
    return G


def straightness(G, length="length", **options):
    return fmean(nx.straightness_centrality(G, weight=length, **options).values())


def efficiency(G, length="length", **options):
    return nx.spatial_efficiency(G, weight=length, **options)


def strength(G, length="length", **options):
    return nx.mean_spatial_strength(G, length=length, normalization="diameter", **options)


every_ratio = pytest.mark.parametrize("measure", [nx.circuity, straightness, efficiency, strength])


@every_ratio
@pytest.mark.parametrize(
    "crs",
    [
        "EPSG:32618",
        "EPSG:2263",
        "EPSG:3857",
        "EPSG:4087",
        "EPSG:2263+6360",
        pyproj.CRS(2263),
        pyproj.CRS(3857).to_wkt(),
        {"proj": "utm", "zone": 18, "units": "km"},
    ],
    ids=lambda crs: str(crs)[:20],
)
def test_the_projection_does_not_matter(measure, crs):
    assert measure(town(crs)) == pytest.approx(measure(town()), rel=0.004)


def test_a_scale_that_varies_across_the_map():
    continent = partial(town, corner=(0, 30), step=8)
    assert nx.circuity(continent(3857)) == pytest.approx(WINDING)
    assert straightness(continent(3857)) == pytest.approx(straightness(continent()))


@every_ratio
@pytest.mark.parametrize("name", ["length", "mm_len"])
@pytest.mark.parametrize("crs", [2263, 3857])
def test_lengths_that_were_measured_on_the_map(measure, name, crs):
    G = measured_on_the_map(town(crs), name)
    found = measure(G, length=name)
    del G.graph["crs"]
    assert found == measure(G, length=name, length_unit=1)


@pytest.mark.parametrize(
    "measure",
    [
        nx.straightness_centrality,
        nx.spatial_efficiency,
        nx.mean_edge_length,
        nx.spatial_strength_centrality,
        nx.orientation_entropy,
        nx.deterrence_function,
        nx.spatial_communities,
        nx_spatial.characteristics,
        partial(nx.local_betweenness_centrality, radius=400, weight="length", angular=True),
    ],
)
def test_lengths_show_that_bare_coordinates_are_degrees(measure):
    G = town()
    del G.graph["crs"]
    with pytest.raises(nx.NetworkXError, match="metric='great_circle'"):
        measure(G)
    assert measure(G, metric="euclidean")


def test_rounded_lengths_that_were_measured_on_the_map():
    G = measured_on_the_map(town(3857), "length")
    for _, _, data in G.edges(data=True):
        data["length"] = round(data["length"])
    assert nx.circuity(G) == pytest.approx(1, rel=0.005)


@every_ratio
def test_degrees_without_a_crs(measure):
    G = nx.Graph([(0, 1, {"length": 1111.95})])
    G.add_nodes_from([(0, {"x": 9.5, "y": 52}), (1, {"x": 9.5, "y": 52.01})])
    with pytest.raises(nx.NetworkXError, match=r"seem to be degrees.*G.graph\['crs'\]"):
        measure(G)
    assert measure(G, metric="great_circle") == pytest.approx(1, rel=1e-5)


@every_ratio
@pytest.mark.parametrize("crs", [4326, 32618, 2263, 3857])
@pytest.mark.parametrize(("unit", "metres"), [("km", 1000), ("mi", 1609.344), ("Kilometre", 1000)])
def test_another_unit_is_refused_until_it_is_stated(measure, crs, unit, metres):
    G = scaled(town(crs), 1 / metres)
    with pytest.raises(nx.NetworkXError, match=r"'length' is typically .*length_unit="):
        measure(G)
    assert measure(G, length_unit=unit) == pytest.approx(measure(town(crs)))


@every_ratio
@pytest.mark.parametrize("factor", [1 / 0.3048, 0.3048, 100, 0.001])
def test_without_a_crs_the_unit_is_stated_as_a_number(measure, factor):
    G = scaled(town(32618), factor)
    del G.graph["crs"]
    with pytest.raises(nx.NetworkXError, match="not in one unit"):
        measure(G)
    with pytest.raises(ValueError, match="unit of the positions"):
        measure(G, length_unit="ft")
    assert measure(G, length_unit=1 / factor) == pytest.approx(measure(town(32618)))


@pytest.mark.parametrize("unit", ["league", 0, -1, math.inf, [1]])
def test_a_unit_that_is_none(unit):
    with pytest.raises((ValueError, TypeError), match="length_unit must be"):
        nx.circuity(town(), length_unit=unit)


def test_a_radius_is_in_the_unit_of_the_lengths():
    expected = nx.straightness_centrality(town(), 500, weight="length")
    G = scaled(town(2263), 0.001)
    found = nx.straightness_centrality(G, [0.5], weight="length", length_unit="km")
    assert found[0.5] == pytest.approx(expected, rel=0.004)
    assert expected != pytest.approx(nx.straightness_centrality(town(), weight="length"), rel=0.01)


def test_a_few_odd_edges_do_not_decide():
    G = town(2263)
    clean = nx.circuity(G) * G.size("length")
    G[0, 0][0, 1]["length"] = 0
    G[1, 0][1, 1]["length"] *= 50
    assert nx.circuity(G) / G.size("length") == pytest.approx(clean / town().size("length") ** 2)


def test_momepys_length_comes_before_the_files_own():
    G = nx.MultiGraph([(0, 1, {"length": 328.084, "mm_len": 100})], crs="EPSG:32618")
    nx.set_node_attributes(G, {0: (5e5, 4e6), 1: (5e5 + 100, 4e6)}, "pos")
    assert nx.circuity(G) == 1
    assert nx.circuity(G, length="length", length_unit="ft") == pytest.approx(1)
    with pytest.raises(nx.NetworkXError, match=r"typically 3\.28 times"):
        nx.circuity(G, length="length")
    with pytest.raises(nx.NetworkXPointlessConcept, match="min_length"):
        nx.orientation_entropy(G, min_length=200)


def test_unprojected_osmnx_edges_that_went_through_momepy():
    G = measured_on_the_map(town(), "mm_len")
    nx.set_edge_attributes(G, nx.get_edge_attributes(town(), "length"), "length")
    assert nx.circuity(G) == pytest.approx(WINDING)


WITH_RADIUS = [
    nx.local_betweenness_centrality,
    nx.local_edge_betweenness_centrality,
    nx.local_closeness_centrality,
    nx.local_harmonic_centrality,
    nx.reach_centrality,
    nx.straightness_centrality,
]


@pytest.mark.parametrize("name", ["mm_len", "length", "shape_len"])
@pytest.mark.parametrize(
    "measure",
    [
        *[lambda G, name, f=f: f(G, 400, weight=name) for f in WITH_RADIUS],
        lambda G, name: nx.spatial_efficiency(G, weight=name, normalized=False),
        lambda G, name: nx.mean_edge_length(G, length=name),
        lambda G, name: nx.edge_spatial_strength(G, length=name),
        lambda G, name: nx.orientation_entropy(G, weight=name),
        lambda G, name: nx_spatial.characteristics(G, length=name),
    ],
)
def test_lengths_in_degrees_are_refused(measure, name):
    with pytest.raises(nx.NetworkXError, match=f"'{name}' seems to be in degrees"):
        measure(measured_on_the_map(town(), name), name)
    assert measure(measured_on_the_map(town(32618), name), name)


def test_degrees_are_found_without_a_crs_or_without_positions():
    G, bare = measured_on_the_map(town(), "mm_len"), nx.Graph(crs="EPSG:4326")
    del G.graph["crs"]
    bare.add_edges_from(G.edges(data=True))
    for H in (G, bare):
        with pytest.raises(nx.NetworkXError, match="degrees"):
            nx.reach_centrality(H, 400, weight="mm_len")


def test_small_numbers_need_not_be_degrees():
    G, expected = scaled(town(), 0.001), nx.reach_centrality(town(), 500, weight="length")
    assert nx.reach_centrality(G, 0.5, weight="length") == expected
    nx.set_edge_attributes(G, {(u, v): km / 80 for u, v, km in G.edges(data="length")}, "hours")
    assert nx.reach_centrality(G, 0.5 / 80, weight="hours") == expected


@pytest.mark.parametrize("name", units.LENGTH_NAMES)
@pytest.mark.parametrize("measure", WITH_RADIUS)
def test_a_radius_needs_a_weight_where_edges_have_lengths(measure, name):
    G = nx.path_graph(5)
    nx.set_node_attributes(G, {v: (v, v % 2) for v in G}, "pos")
    counted, unlimited = measure(G, 2), measure(G, math.inf)
    G[3][4][name] = 100
    for radius in (800, [2, math.inf]):
        with pytest.raises(ValueError, match=f"weight='{name}'.*weight=None"):
            measure(G, radius)
    assert measure(G, 2, weight=None) == counted
    assert measure(G, math.inf) == unlimited


def test_so_does_a_decay():
    with pytest.raises(ValueError, match="weight='length'"):
        nx.reach_centrality(town(), math.inf, decay=1 / 400)


def test_the_default_weight_survives_pickling():
    assert pickle.loads(pickle.dumps(units.UNSTATED)) is units.UNSTATED


@pytest.mark.parametrize("code", [4326, 4612, 2263, 27700])
def test_a_crs_in_every_form_that_pyproj_reads(code):
    crs = pyproj.CRS(code)
    with pytest.warns(UserWarning, match="lose important"):
        parameters = crs.to_dict()
    forms = [parameters, crs.to_json_dict(), {"init": f"epsg:{code}"}, ("EPSG", code)]
    for form in [*forms, *map(str, forms), crs.to_json(), np.int64(code), f"+init=epsg:{code}"]:
        assert is_geographic(form, np.ones((1, 2))) == crs.is_geographic


def test_angles_that_are_no_degrees():
    with pytest.raises(ValueError, match="grad"):
        is_geographic("EPSG:4807", np.ones((1, 2)))
