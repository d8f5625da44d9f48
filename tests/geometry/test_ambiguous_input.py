"""Positions that can mean two things are refused, with the argument that settles it."""

import networkx as nx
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


def test_a_layout_beside_degrees_is_refused():
    G = nx.cycle_graph(5)
    for v, data in G.nodes(data=True):
        data.update(lon=24.9 + v / 100, lat=60.2)
    layout = nx.circular_layout(G)
    nx.set_node_attributes(G, layout, "pos")
    with pytest.raises(ValueError, match=r"'pos' and \('lon', 'lat'\).*pos="):
        nx.mean_edge_length(G)
    assert nx.mean_edge_length(G, pos="pos") < 2 < nx.mean_edge_length(G, pos=("lon", "lat"))
    # A generator records the positions that it was given, and they need not be named again.
    H = nx.spatial_random_reference(G, 1, pos=layout, seed=1)
    assert locate(H).tuples == locate(G, layout).tuples
