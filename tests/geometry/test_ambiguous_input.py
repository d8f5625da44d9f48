"""Positions that can mean two things are refused, with the argument that settles it."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import nx_spatial
from nx_spatial.geometry import locate, locate_points


@pytest.fixture
def streets():
    """A grid in degrees, with lengths in metres, that has lost its ``crs``."""
    G = nx.grid_2d_graph(4, 4)
    for (i, j), data in G.nodes(data=True):
        data.update(x=24.9 + i / 1000, y=60.2 + j / 1000)
    for u, v, data in G.edges(data=True):
        data["length"] = 111.2 if u[0] == v[0] else 55.3
    return G


@pytest.mark.parametrize("model", ["spatial", "configuration", "shuffle"])
def test_null_models_refuse_degrees_without_a_crs(streets, model):
    with pytest.raises(nx.NetworkXError, match="seem to be degrees"):
        nx_spatial.compare_to_null(streets, nx.transitivity, model=model, samples=2, seed=1)


def test_a_reference_refuses_degrees_without_a_crs(streets):
    with pytest.raises(nx.NetworkXError, match="seem to be degrees"):
        nx.spatial_random_reference(streets, 1, seed=1)
    H = nx.spatial_random_reference(streets, 1, metric="great_circle", seed=1)
    assert dict(H.degree) == dict(streets.degree)


@pytest.mark.parametrize(
    "columns",
    [
        {"lat": [60.1, 60.2], "lon": [24.9, 25.0]},
        {"id": [1, 2, 3], "Latitude": [60.1, 60.2, 60.4], "Longitude": [24.9, 25.0, 24.8]},
        {"x": [0, 1, 2, 3], "y": [0, 1, 0, 2]},
    ],
)
def test_a_dict_of_columns_is_not_read_as_nodes(columns):
    pandas = pytest.importorskip("pandas")
    with pytest.raises(ValueError, match="may be columns"):
        nx.gabriel_graph(columns)
    table = pandas.DataFrame(columns)
    assert list(nx.gabriel_graph(table)) == list(table.index)
    assert locate_points(pandas.Series(columns)).nodes == list(columns)


def test_nodes_may_be_called_x_and_y():
    assert locate_points({"x": (0, 0), "y": (1, 1)}).nodes == ["x", "y"]


@pytest.mark.parametrize("stored", [np.array, tuple, list, str, lambda p: (int(p[0]), int(p[1]))])
def test_a_layout_beside_degrees_is_refused(stored):
    G = nx.cycle_graph(5)
    for v, data in G.nodes(data=True):
        data.update(lon=24.9 + v / 100, lat=60.2)
    layout = nx.circular_layout(G)
    nx.set_node_attributes(G, {v: stored(p) for v, p in layout.items()}, "pos")
    with pytest.raises(ValueError, match=r"'pos' and \('lon', 'lat'\).*pos="):
        nx.mean_edge_length(G)
    assert nx.mean_edge_length(G, pos="pos") < 2 < nx.mean_edge_length(G, pos=("lon", "lat"))
    # A generator records the positions that it was given, and they need not be named again.
    H = nx.spatial_random_reference(G, 1, pos=layout, seed=1)
    assert locate(H).tuples == locate(G, layout).tuples


def test_a_layout_beside_projected_coordinates_is_refused():
    G = nx.Graph([(0, 1)], crs="epsg:32635")
    G.add_nodes_from((v, {"x": 4e5 + 90 * v, "y": 6e6}) for v in (0, 1))
    nx.circular_layout(G, store_pos_as="pos")
    with pytest.raises(ValueError, match=r"'pos' and \('x', 'y'\).*pos="):
        nx.mean_edge_length(G)
    assert nx.mean_edge_length(G, pos=("x", "y")) == 90
    nx.set_node_attributes(G, {v: np.array([x, 6e6]) for v, x in G.nodes("x")}, "pos")
    assert nx.mean_edge_length(G) == 90


def scattered(low, high):
    return pd.DataFrame(np.random.default_rng(1).uniform(low, high, (40, 2)), columns=["X", "Y"])


@pytest.mark.parametrize(
    "box", [((24.8, 60.1), (25.1, 60.3)), ((-122, 26), (-70, 48)), ((-170, -50), (170, 60))]
)
def test_bare_columns_that_may_be_degrees_are_refused(box):
    table = scattered(*box)
    for points in (table, table.to_records(index=False)):
        with pytest.raises(ValueError, match=r"metric='great_circle'.*metric='euclidean'"):
            nx.gabriel_graph(points)
    named = nx.gabriel_graph(table.set_axis(["lon", "lat"], axis=1))
    assert nx.gabriel_graph(table, metric="great_circle").edges == named.edges
    flat = nx.gabriel_graph(table.to_numpy())
    assert nx.gabriel_graph(table, metric="euclidean").edges == flat.edges
    assert not nx_spatial.snap_points(named, table, to="node").offset.any()


@pytest.mark.parametrize("box", [(0, 1), (0, 80), (-50, 50), (2, 3), (4e5, 5e5)])
def test_bare_columns_on_a_plane_are_read(box):
    table = scattered(*box)
    assert nx.gabriel_graph(table).edges == nx.gabriel_graph(table.to_numpy()).edges


def test_a_graph_of_bare_columns_that_may_be_degrees_is_refused():
    links = pd.DataFrame({"source": range(39), "target": range(1, 40)})
    G = nx_spatial.graph_from_tables(scattered((24.8, 60.1), (25.1, 60.3)), links)
    for call in (nx.mean_edge_length, lambda G: nx.spatial_configuration_model(G, 2)):
        with pytest.raises(ValueError, match="metric='great_circle'"):
            call(G)
    assert nx.mean_edge_length(G, metric="euclidean") < 1
    G.graph["crs"] = 4326
    assert nx.mean_edge_length(G) > 1000
