"""Nodes that say where they are more than once."""

from collections import namedtuple

import networkx as nx
import numpy as np
import pytest

from nx_spatial.geometry import locate

PLACES = [(24.9, 60.2), (24.9016, 60.2002)]


def stops(names, pos=None, **attributes):
    G = nx.Graph([(0, 1)], **attributes)
    for node, place in enumerate(PLACES):
        G.add_node(node, **dict(zip(names, place, strict=True)))
        if pos:
            G.nodes[node]["pos"] = pos[node]
    return G


def distance(G, pos=None):
    return float(locate(G, pos).distances(0, 1))


def test_pos_that_repeats_longitude_and_latitude_is_on_the_sphere():
    assert distance(stops(("lon", "lat"), PLACES)) == pytest.approx(91.17, abs=0.01)


def test_projected_pos_beside_degrees_is_planar():
    assert distance(stops(("lon", "lat"), [(5e5, 4e6), (5e5 + 3, 4e6 + 4)])) == 5


@pytest.mark.parametrize(
    ("names", "pos", "attributes"),
    [
        (("lon", "lat"), [place[::-1] for place in PLACES], {}),
        (("x", "y"), [place[::-1] for place in PLACES], {"crs": "epsg:4326"}),
        (("x", "y"), [(0, 1), (1, -1)], {"crs": "epsg:4326"}),
    ],
)
def test_pos_that_contradicts_the_degrees_is_refused(names, pos, attributes):
    G = stops(names, pos, **attributes)
    with pytest.raises(ValueError, match=r"different places.*pos="):
        locate(G)
    assert distance(G, names) == pytest.approx(91.17, abs=0.01)


@pytest.mark.parametrize("attributes", [{"period": 2019}, {"period": "2019"}, {"crs": "None"}])
def test_a_year_or_a_lost_crs_does_not_make_a_layout_count(attributes):
    G = stops(("lon", "lat"), **attributes)
    G.add_nodes_from([(0, {"x": 1, "y": 500}), (1, {"x": 5, "y": 3})])
    assert distance(G) == pytest.approx(91.17, abs=0.01)


def test_proximity_graphs_refuse_what_lengths_show_to_be_degrees():
    G = stops(("x", "y"))
    G[0][1]["length"] = 91.2
    with pytest.raises(nx.NetworkXError, match="seem to be degrees"):
        nx.gabriel_graph(G)


def test_named_fields_follow_the_rule_for_columns():
    Stop = namedtuple("Stop", "stop_id lat lon")
    rows = [Stop(876 * i, lat, lon) for i, (lon, lat) in enumerate(PLACES)]
    array = np.array(rows, [(name, float) for name in Stop._fields])
    for points in (rows, dict(enumerate(rows)), array):
        assert nx.gabriel_graph(points)[0][1]["length"] == pytest.approx(91.17, abs=0.01)
