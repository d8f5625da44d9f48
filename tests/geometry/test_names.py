"""Tables and node attributes follow one rule for which names are coordinates."""

import io

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from nx_spatial.geometry import Plane, Sphere, Torus, locate, locate_points

LAT, LON = [60.2, 60.2002], [24.9, 24.9016]
APART = pytest.approx(91.17, abs=0.005)


def graph_of(columns, **attributes):
    G = nx.Graph([(0, 1)], **attributes)
    for name, values in columns.items():
        nx.set_node_attributes(G, dict(enumerate(values)), name)
    return G


def in_attributes(columns, **options):
    return nx.mean_edge_length(graph_of(columns), **options)


def in_a_table(columns, **options):
    return nx.gabriel_graph(pd.DataFrame(columns), **options)[0][1]["length"]


def in_a_table_as_pos(columns, **options):
    return nx.mean_edge_length(nx.path_graph(2), pos=pd.DataFrame(columns), **options)


each_form = pytest.mark.parametrize("gap", [in_attributes, in_a_table, in_a_table_as_pos])


@each_form
@pytest.mark.parametrize(
    "others",
    [{}, {"stop_id": [1, 877]}, {"height": [0, 90], "z": [0, 5], "route_long_name": ["a", "b"]}],
)
@pytest.mark.parametrize(
    ("lat", "lon"),
    [
        ("stop_lat", "stop_lon"),
        ("decimalLatitude", "decimalLongitude"),
        ("lat", " lon"),
        ("Latitude", "Longitude"),
        ("\ufeffLAT", "LONG "),
        ("Latitude (°N)", "Longitude (°E)"),
        ("location.lat", "location.lng"),
        ("INTPTLAT", "INTPTLON"),
        ("lat_wgs84", "lon_wgs84"),
        ("Breitengrad", "Längengrad"),
    ],
)
def test_longitude_and_latitude_lie_on_the_sphere(gap, lat, lon, others):
    assert gap({**others, lat: LAT, lon: LON}) == APART


@each_form
@pytest.mark.parametrize("other", ["population", "Unnamed: 0", "id", "flat", "elevation", "size_x"])
@pytest.mark.parametrize(
    ("x", "y"),
    [
        ("x", "y"),
        ("easting", "northing"),
        ("POINT_X", "POINT_Y"),
        ("XCOORD", "YCOORD"),
        ("X", " Y"),
    ],
)
def test_other_columns_are_no_axes(gap, x, y, other):
    assert gap({other: [0, 12], y: [0, 4], x: [0, 3]}) == 5


@each_form
@pytest.mark.parametrize("metric", [None, "euclidean", lambda a, b: np.hypot.reduce(np.add(a, b))])
def test_z_is_an_axis(gap, metric):
    assert gap({"id": [1, 9], "x": [0, 3], "y": [0, 4], "z": [0, 12]}, metric=metric) == 13


def test_a_z_that_some_nodes_lack_is_an_error_that_pos_settles():
    columns = {"x": [0, 3], "y": [0, 4], "z": [1]}
    with pytest.raises(nx.NetworkXError, match=r"node 1 has no .* 'z'.* pos="):
        in_attributes(columns)
    assert in_attributes(columns, pos=("x", "y")) == 5


def test_height_changes_no_bearing():
    G = nx.grid_2d_graph(3, 3)
    for (x, y), data in G.nodes(data=True):
        data.update(x=x, y=y, z=x * y)
    assert nx.orientation_entropy(G) == pytest.approx(np.log(4))


@each_form
def test_a_layout_gives_way_to_longitude_and_latitude(gap):
    columns = {"x": [0, 3], "y": [0, 4], "lon": LON, "lat": LAT}
    assert gap(columns) == gap(columns, metric="great_circle") == APART
    assert gap(columns, metric="euclidean") == 5


def test_a_crs_says_that_x_and_y_are_no_layout():
    G = graph_of({"x": [0, 3], "y": [0, 4], "lon": LON, "lat": LAT}, crs="epsg:32635")
    assert nx.mean_edge_length(G) == 5
    G.graph["crs"] = 4326
    with pytest.raises(ValueError, match=r"different places.*pos="):
        nx.mean_edge_length(G)


def test_a_gexf_file_that_lost_its_space_is_refused():
    G = graph_of({"pos": ["(0.05, 0.5)", "(0.95, 0.5)"]}, period=1.0)
    H = nx.read_gexf(io.StringIO("\n".join(nx.generate_gexf(G))))
    with pytest.raises(ValueError, match="GEXF"):
        nx.mean_edge_length(H)
    assert nx.mean_edge_length(H, metric="euclidean") == pytest.approx(0.9)
    H.graph["period"] = 1
    assert nx.mean_edge_length(H) == pytest.approx(0.1)


@each_form
def test_two_places_in_one_row_are_refused_unless_one_is_plain(gap):
    columns = {"from_lat": [0, 1], "from_lon": [0, 1], "to_lat": [0, 2], "to_lon": [0, 2]}
    with pytest.raises(nx.NetworkXError, match=r"more than once.*from_lon.*to_lon"):
        gap(columns)
    assert gap({**columns, "Lat": LAT, "Lon": LON}) == APART


@pytest.mark.parametrize(
    "columns",
    [
        ["Unnamed: 0", "a", "b"],
        ["a", "b", "population"],
        ["id", "a"],
        ["lat", "size"],
        ["pop2010", "pop2020", "pop2030"],
        ["60.2", "24.9"],
        ["Stops", "Unnamed: 1"],
        ["Unnamed: 0", "Unnamed: 1"],
    ],
    ids=str,
)
def test_columns_that_may_not_be_coordinates_are_refused(columns):
    with pytest.raises(nx.NetworkXError, match="cannot tell which of the columns"):
        in_a_table(dict.fromkeys(columns, (0, 1)))


@pytest.mark.parametrize("columns", [[0, 1, 2], ["PC1", "PC2", "PC3"], ["u", "v"], ["t"]], ids=str)
def test_columns_that_can_only_be_axes(columns):
    assert in_a_table(dict.fromkeys(columns, (0, 1))) == pytest.approx(len(columns) ** 0.5)


def test_a_table_saved_with_its_geometry_as_text():
    text = "geometry,crs,lat,lon\nPOINT (24.9 60.2),,60.2,24.9\n"
    text += "POINT (24.9016 60.2002),,60.2002,24.9016"
    assert in_a_table(pd.read_csv(io.StringIO(text))) == APART
    assert in_a_table({"size": [1, 2], "geometry": ["POINT (0 0)", "POINT (3 4)"]}) == 5
    assert in_a_table({"size": [1, 2], "pos": [(0, 0), (3, 4)]}) == 5


def test_height_is_left_out_on_the_sphere():
    points = list(zip(LON, LAT, [0, 500], strict=True))
    assert locate_points(points, "great_circle").distances(0, 1) == APART
    assert nx.mean_edge_length(graph_of({"pos": points}, crs=4326)) == APART
    assert nx.mean_edge_length(graph_of({"x": LON, "y": LAT, "z": [0, 500]}, crs=4326)) == APART
    columns = {"lon": LON, "lat": LAT, "h": [0, 500]}
    for names in (("lon", "lat", "h"), ("h", "lat", "lon")):
        assert in_attributes(columns, pos=names) == APART
    geopandas = pytest.importorskip("geopandas")
    series = geopandas.GeoSeries(geopandas.points_from_xy(LON, LAT, [0, 500]), crs=4326)
    assert locate_points(series).distances(0, 1) == APART


def test_y_may_be_named_before_x_on_the_sphere():
    assert nx.mean_edge_length(graph_of({"x": LON, "y": LAT}, crs=4326), pos=("y", "x")) == APART


@pytest.mark.parametrize("period", [2019, "2019", 2019.0, "Jurassic"])
def test_a_period_does_not_make_degrees_a_torus(period):
    assert nx.mean_edge_length(graph_of({"x": LON, "y": LAT}, crs=4326, period=period)) == APART
    assert nx.mean_edge_length(graph_of({"lon": LON, "lat": LAT}, period=period)) == APART


@pytest.mark.parametrize("kind", [int, float, lambda side: str(float(side))])
@pytest.mark.parametrize("attributes", [{"period": 2019}, {"period": 3, "crs": "epsg:32635"}])
def test_a_period_that_may_be_a_date_is_refused(attributes, kind):
    G = graph_of({"x": [5e5, 5e5 + 3000], "y": [4e6, 4e6]}, **attributes)
    G.graph["period"] = kind(G.graph["period"])
    with pytest.raises(ValueError, match="metric='euclidean'"):
        locate(G)
    assert nx.mean_edge_length(G, metric="euclidean") == 3000
    assert type(locate(nx.shuffle_positions(G, metric="periodic", seed=1)).metric) is Torus


@pytest.mark.parametrize("text", ["60,2; 24,9", "60,2 24,9", "(60,2, 24,9)", "60;24,9"])
def test_decimal_commas_make_no_axes(text):
    with pytest.raises(nx.NetworkXError, match="decimals with a point"):
        locate_points([text, text])


def test_all_coordinates_move_in_a_shuffle():
    G = nx.path_graph(20)
    for v, data in G.nodes(data=True):
        data.update(dict.fromkeys(["x", "y", "z", "Latitude", "Longitude", "flat"], v))
    H = nx.shuffle_positions(G, seed=1)
    assert all(data.pop("flat") == v for v, data in H.nodes(data=True))
    assert all(len(set(data.values())) == 1 for data in H.nodes.values())
    assert any(x != v for v, x in H.nodes("x"))


@pytest.mark.parametrize(
    "generate",
    [
        lambda **space: nx.spatial_preferential_attachment_graph(20, 2, 2, **space),
        lambda **space: nx.spatial_configuration_model([2] * 20, 2, **space),
        lambda **space: nx.geographical_fitness_graph(20, 2, mean_degree=3, **space),
        lambda **space: nx.influence_region_graph(20, 0.5, 1, 1, **space),
    ],
)
def test_positions_in_the_unit_box_need_a_space(generate):
    pos = np.random.default_rng(1).random((20, 2))
    with pytest.raises(ValueError, match=r"periodic=True .* periodic=False"):
        generate(pos=pos)
    assert generate(pos=pos, periodic=True).graph["period"] == 1
    assert "period" not in generate(pos=pos, periodic=False).graph
    assert "period" not in generate(pos=10 * pos).graph
    assert generate(pos=pd.DataFrame(pos, columns=["lon", "lat"])).graph["crs"] == "epsg:4326"


def test_a_generator_keeps_the_projection_of_its_points():
    geopandas = pytest.importorskip("geopandas")
    points = geopandas.GeoSeries(geopandas.points_from_xy([0, 1], [0, 0]), crs=2263)
    assert nx.periodic_geometric_graph(2, 1, pos=points).graph == {"crs": points.crs}


@each_form
def test_names_that_only_resemble_degrees_are_refused(gap):
    with pytest.raises(nx.NetworkXError, match="positions could be"):
        gap({"x": [0, 3], "y": [0, 4], "lat_velocity": [0, 1], "long_velocity": [0, 1]})
    with pytest.raises(nx.NetworkXError, match="radians"):
        gap({"lat_rad": [0, 1], "lon_rad": [0, 1]})


def test_a_row_of_totals_is_no_place():
    table = pd.DataFrame({"name": ["a", "b", "Total"], "x": [1, 2, 3], "y": [5, 1, 6]})
    with pytest.raises(nx.NetworkXError, match="row 2 is the total"):
        nx.gabriel_graph(table)
    assert len(nx.gabriel_graph(table.drop(columns="name"))) == 3
    assert len(nx.gabriel_graph(table.assign(y=[5, 1, 2]))) == 3


@pytest.mark.parametrize(
    ("crs", "kind"),
    [({"proj": "longlat", "ellps": "GRS80"}, Sphere), ({"proj": "utm", "zone": 35}, Plane)],
)
def test_a_crs_may_be_a_dict(crs, kind):
    pytest.importorskip("pyproj")
    assert type(locate(graph_of({"x": LON, "y": LAT}, crs=crs)).metric) is kind
