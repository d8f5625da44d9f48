import networkx as nx
import numpy as np
import pandas as pd
import pytest

import nx_spatial
from nx_spatial import draw_points, draw_routes, draw_service_area, draw_spatial
from tests.drawing.test_maps import HIGH, LOW, MIDDLE, MISSING, placed

CLASSES = [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]


def street(cls=nx.Graph):
    """A straight block, and one that bends."""
    bend = {"length": 20, "geometry": "LINESTRING (10 0, 20 0, 20 10)"}
    return placed([(0, 0), (10, 0), (20, 10)], [(0, 1, {"length": 10}), (1, 2, bend)], cls)


def top_lines(ax):
    return sorted(line.tolist() for line in ax.collections[-1].get_segments())


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


@pytest.mark.parametrize("cls", CLASSES)
def test_a_route_follows_its_streets_over_the_map(ax, cls):
    G = street(cls)
    if G.is_multigraph():
        G.add_edge(1, 2, length="100")
    draw_routes(G, [0, 1, 2], ax=ax, label="_way")
    assert len(ax.collections[0].get_segments()) == len(G.edges)
    assert top_lines(ax) == [[[0, 0], [10, 0]], [[10, 0], [20, 0], [20, 10]]]
    assert legend(ax) == ["_way"]


@pytest.mark.parametrize("cls", CLASSES)
def test_routes_between_snapped_points_start_and_end_inside_edges(ax, cls):
    pytest.importorskip("shapely")
    G = street(cls)
    a, b, c = nx_spatial.snap_points(G, [(5, 1), (15, 1), (21, 5)])
    router = nx_spatial.Router(G, weight="length")
    draw_routes(G, [[a, *router.path(a, b), b], [b, *router.path(b, c), c]], ax=ax)
    assert top_lines(ax) == [[[5, 0], [10, 0]], [[10, 0], [15, 0]], [[15, 0], [20, 0], [20, 5]]]
    assert len(np.unique(ax.collections[-1].get_colors(), axis=0)) == 2


def test_routes_of_nodes_that_are_pairs(ax):
    G = nx.grid_2d_graph(2, 2)
    draw_routes(G, [(0, 0), (0, 1)], pos={node: node for node in G}, ax=ax)
    assert top_lines(ax) == [[[0, 0], [0, 1]]]


def test_a_missing_route_is_counted_and_a_wrong_one_refused(ax):
    with pytest.warns(RuntimeWarning, match="1 of 2 routes"):
        draw_routes(street(), [None, [0, 1]], ax=ax)
    with pytest.raises(nx.NetworkXError, match="from 0 to 2, but no edge"):
        draw_routes(street(), [0, 2], ax=ax)


@pytest.mark.parametrize("cls", CLASSES)
@pytest.mark.parametrize("given", [False, True])
def test_a_service_area_ends_at_its_limit(ax, cls, given):
    G = street(cls)
    pos = dict(G.nodes("pos")) if given else None
    area = nx_spatial.service_area(G, [0], 25, weight="length", pos=pos)
    draw_service_area(G, area, ax=ax, pos=pos)
    assert top_lines(ax) == [[[0, 0], [10, 0]], [[10, 0], [20, 0], [20, 5]]]
    assert ax.figure.axes[1].get_ylim() == (0, 25)


def test_any_subgraph_can_be_drawn_in_one_color(ax):
    G = street()
    with pytest.raises(ValueError, match="pass color="):
        draw_service_area(G, G.subgraph([0, 1]), ax=ax)
    draw_service_area(G, G.subgraph([0, 1]), ax=ax, color="red", label="closed")
    assert (top_lines(ax), legend(ax)) == ([[[0, 0], [10, 0]]], ["closed"])


def test_layers_line_up_across_the_date_line(ax):
    G = placed([(179, 0), (-179.5, 0), (-179, 0)], [(0, 1), (1, 2)], crs="epsg:4326")
    draw_service_area(G, G.subgraph([1, 2]), color="red", ax=ax)
    assert top_lines(ax) == [[[180.5, 0], [181, 0]]]
    assert draw_points(G, [(-179, 0)], ax=ax).collections[-1].get_offsets().tolist() == [[181, 0]]


@pytest.mark.parametrize(
    "values", [[3, 1, None, 2], {"d": 2, "a": 3, "b": 1}, pd.Series({"d": 2, "a": 3, "b": 1})]
)
def test_points_take_values_by_label_or_in_order(ax, values):
    points = {"a": (0, 1), "b": (1, 1), "c": (2, 1), "d": (3, 1)}
    dots = draw_points(street(), points, values, ax=ax).collections[-1]
    assert dots.get_offsets()[:, 0].tolist() == [2, 1, 3, 0]
    assert list(map(tuple, dots.get_facecolors())) == [MISSING, LOW, MIDDLE, HIGH]


def test_snapped_points_are_tied_to_their_street_if_they_have_one(ax):
    pytest.importorskip("shapely")
    with pytest.warns(RuntimeWarning, match="no edge within"):
        points = nx_spatial.snap_points(street(), [(5, 1), (0, 9)], max_distance=2)
    *_, ties, dots = draw_points(street(), points, ax=ax).collections
    np.testing.assert_allclose(ties.get_segments(), [[(5, 1), (5, 0)]])
    assert dots.get_offsets().tolist() == [[5, 1], [0, 9]]


def test_points_in_another_crs_are_moved_to_the_graphs(ax):
    G = placed([(500_000, 0), (500_100, 0)], [(0, 1)], crs="EPSG:32631")
    dots = draw_points(G, pd.DataFrame({"lon": [3], "lat": [0]}), ax=ax).collections[-1]
    np.testing.assert_allclose(dots.get_offsets(), [(500_000, 0)], atol=1e-3)


def test_layers_share_one_legend(ax):
    G = street()
    draw_spatial(G, ["x", "y", "x"], ax=ax)
    draw_routes(G, [0, 1], label="walk", ax=ax)
    draw_points(G, [(1, 1)], label="shop", marker="+", ax=ax).figure.canvas.draw()
    assert sorted(legend(ax)) == ["shop", "walk", "x", "y"]


@pytest.mark.parametrize(
    ("values", "message"), [([1], "1 entries for 2 points"), ({0: 1, "x": 2}, "'x'")]
)
def test_values_that_do_not_fit_the_points_are_refused(ax, values, message):
    with pytest.raises((ValueError, nx.NetworkXException), match=message):
        draw_points(street(), [(0, 0), (1, 1)], values, ax=ax)
