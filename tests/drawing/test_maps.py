import math

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from matplotlib import colormaps
from matplotlib.colors import CenteredNorm, to_rgba

from nx_spatial import draw_spatial
from nx_spatial.drawing.canvas import GREY

LOW, MIDDLE, HIGH = (colormaps["viridis"](x) for x in (0.0, 0.5, 1.0))
MISSING = to_rgba(GREY)


def placed(points, edges=(), cls=nx.Graph, **attributes):
    G = cls(**attributes)
    G.add_nodes_from((i, {"pos": point}) for i, point in enumerate(points))
    G.add_edges_from(edges)
    return G


def chain(cls=nx.Graph):
    return placed([(0, 0), (1, 1), (2, 0), (3, 1)], [(0, 1), (1, 2), (2, 3)], cls)


def lines(ax):
    return ax.collections[0].get_segments()


def node_colors(ax):
    """From left to right."""
    dots = ax.collections[1]
    return [tuple(dots.get_facecolors()[i]) for i in np.argsort(dots.get_offsets()[:, 0])]


def edge_colors(ax):
    """From left to right."""
    order = np.argsort([line[:, 0].min() for line in lines(ax)], kind="stable")
    return [tuple(color) for color in ax.collections[0].get_colors()[order]]


def pixels(ax):
    ax.figure.canvas.draw()
    return np.asarray(ax.figure.canvas.buffer_rgba())[::-1]


@pytest.mark.parametrize(
    "values",
    [
        {3: 1, 0: 3, 1: 2},
        [3, 2, None, 1],
        np.array([3, 2, np.nan, 1]),
        pd.Series({3: 1, 0: 3, 1: 2}),
        pd.Series([3, 2, None, 1], dtype="Int64"),
        [(0, 3), (1, 2), (3, 1)],
        "text",
    ],
    ids=lambda values: type(values).__name__,
)
def test_node_values_in_every_form(ax, values):
    G = chain()
    nx.set_node_attributes(G, {0: "3", 1: "2.0", 3: "1"}, "text")
    assert draw_spatial(G, values, ax=ax) is ax
    assert node_colors(ax) == [HIGH, MIDDLE, MISSING, LOW]
    assert ax.collections[1].get_offsets()[-1].tolist() == [0, 0]
    assert ax.figure.axes[1].get_ylim() == (1, 3)


@pytest.mark.parametrize("cls", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize("values", [{(1, 0): 5, (2, 3): 1}, [5, None, 1], "flow"], ids=str)
def test_edge_values(ax, cls, values):
    G = chain(cls)
    G.remove_edges_from([(0, 1), (2, 3)])
    G.add_weighted_edges_from([(0, 1, 5), (2, 3, 1)], "flow")
    draw_spatial(G, values, ax=ax, edge_width=[1, 2, 3])
    assert edge_colors(ax) == [HIGH, MISSING, LOW]
    assert list(ax.collections[0].get_linewidths()) == [2, 3, 1]


def test_parallel_and_opposite_edges_have_their_own_values(ax):
    G = placed([(0, 0), (1, 1)], [(0, 1), (0, 1), (1, 0)], nx.MultiDiGraph)
    draw_spatial(G, {(0, 1, 0): 3, (0, 1, 1): 1, (1, 0, 0): 2}, ax=ax)
    assert edge_colors(ax) == [LOW, MIDDLE, HIGH]


def test_nodes_that_are_pairs_are_not_taken_for_edges(ax):
    G = nx.grid_2d_graph(3, 1)
    draw_spatial(G, {node: node[0] for node in G}, pos={node: node for node in G}, ax=ax)
    assert node_colors(ax) == [LOW, MIDDLE, HIGH]


@pytest.mark.parametrize(
    ("values", "options", "expected"),
    [
        ([0, 1, 100, math.inf], {"norm": "log"}, [LOW, LOW, HIGH, HIGH]),
        ([-math.inf, 1, 2, 9], {"vmax": 3}, [LOW, LOW, MIDDLE, HIGH]),
        ([0, 2, 0, 0], {"norm": CenteredNorm()}, [MIDDLE, HIGH, MIDDLE, MIDDLE]),
        ([1, 2, 3, 4], {"vmin": 9}, [LOW] * 4),
        ([0, 0, 0, 0], {"norm": "log"}, [LOW] * 4),
        ([math.nan] * 4, {}, [MISSING] * 4),
        ([7] * 4, {}, [MIDDLE] * 4),
    ],
)
def test_values_at_and_beyond_the_ends_of_the_scale(ax, values, options, expected):
    draw_spatial(chain(), values, ax=ax, **options)
    assert node_colors(ax) == expected
    ax.figure.canvas.draw()


@pytest.mark.parametrize(
    ("values", "options", "names"),
    [
        ([{0, 2}, {1}], {}, ["group 0", "group 1"]),
        ({0: 10, 1: 9, 2: 10}, {"categorical": True, "cmap": "plasma"}, ["9", "10"]),
        ({0: True, 1: False, 2: True}, {}, ["False", "True"]),
        ({0: "_a", 1: "$b_{$", 2: "_a", 3: math.nan}, {}, ["$b_{$", "_a"]),
    ],
)
def test_categories_get_a_legend_beside_the_graph(ax, values, options, names):
    draw_spatial(chain(), values, ax=ax, **options)
    first, second, third, fourth = node_colors(ax)
    assert first == third != second != fourth == MISSING
    assert [text.get_text() for text in ax.get_legend().get_texts()] == names
    ax.figure.canvas.draw()
    box = ax.get_legend().get_window_extent()
    assert ax.transData.transform((3, 1))[0] < box.x0 < box.x1 < ax.figure.bbox.x1


def test_a_legend_of_many_categories_stays_short(ax):
    draw_spatial(placed([(i, i) for i in range(50)]), range(50), categorical=True, ax=ax)
    assert ax.get_legend().get_texts()[-1].get_text().startswith("32 more")


def test_an_edge_of_a_torus_leaves_and_comes_back(ax):
    draw_spatial(placed([(0.1, 0.5), (1.9, 0.5)], [(0, 1)], period=(2, 1)), ax=ax, edge_width=5)
    np.testing.assert_allclose(lines(ax), [[(0.1, 0.5), (-0.1, 0.5)], [(2.1, 0.5), (1.9, 0.5)]])
    image = pixels(ax)
    for x, inked in [(-0.05, False), (0.03, True), (1, False), (1.97, True), (2.05, False)]:
        column, row = ax.transData.transform((x, 0.5)).astype(int)
        assert (image[row, column].min() < 255) == inked


def test_an_edge_through_a_corner_of_a_torus_shows_in_full(ax):
    draw_spatial(placed([(0.05, 0.1), (0.8, 0.95)], [(0, 1)], period=1.0), ax=ax)
    along = np.concatenate([np.linspace(*line, 1000) for line in lines(ax)])
    assert ((along >= 0) & (along < 1)).all(axis=1).sum() == 1000


def test_a_map_in_degrees_has_true_proportions(ax):
    draw_spatial(placed([(10, 59.9), (10.1, 60.1)], [(0, 1)], crs="epsg:4326"), ax=ax)
    assert ax.get_aspect() == pytest.approx(2)


def test_islands_on_the_date_line_stay_together(ax):
    draw_spatial(placed([(179.9, -17), (-179.9, -17.1)], [(0, 1)], crs="epsg:4326"), ax=ax)
    np.testing.assert_allclose(lines(ax), [[(179.9, -17), (180.1, -17.1)]])


def test_a_flight_follows_its_great_circle_over_the_date_line(ax):
    G = placed([(135, 45), (-135, 45), (0, 0)], [(0, 1)], crs="epsg:4326")
    leaving, returning = lines(draw_spatial(G, ax=ax))
    np.testing.assert_allclose(leaving[16], (180, math.degrees(math.atan(math.sqrt(2)))))
    np.testing.assert_allclose([leaving[0], returning[-1]], [(135, 45), (-135, 45)])


@pytest.mark.parametrize("as_text", [True, False])
def test_streets_follow_their_geometry_but_not_under_a_layout(ax, as_text):
    bend = "LINESTRING (2 0, 1 5e-1, 0 0)"
    if not as_text:
        bend = pytest.importorskip("shapely").from_wkt(bend)
    G = placed([(0, 0), (2, 0)], [(0, 1, {"geometry": bend})])
    np.testing.assert_array_equal(lines(draw_spatial(G, ax=ax)), [[(0, 0), (1, 0.5), (2, 0)]])
    ax.clear()
    draw_spatial(G, pos={0: (0, 0), 1: (0, 1)}, ax=ax)
    np.testing.assert_array_equal(lines(ax), [[(0, 0), (0, 1)]])


def test_other_dimensions(ax):
    (arch,) = lines(draw_spatial(placed([(3,), (1,)], [(0, 1)]), ax=ax))
    np.testing.assert_allclose(arch[::16], [(3, 0), (2, 1), (1, 0)], atol=1e-12)
    ax.clear()
    draw_spatial(placed([(0,), (0.25,)], [(0, 1)], period=1.0), ax=ax)
    np.testing.assert_allclose(lines(ax), [[(1, 0), (0, 1)]], atol=1e-12)
    ax.clear()
    draw_spatial(placed([(0, 1, 2), (3, 4, 5)], [(0, 1)]), ax=ax)
    np.testing.assert_allclose(lines(ax), [[(0, 1), (3, 4)]])


@pytest.mark.parametrize("space", [{}, {"period": 1.0}, {"crs": "epsg:4326"}], ids=str)
@pytest.mark.parametrize("n", [0, 1])
def test_trivial_graphs(ax, space, n):
    G = placed([(0.5, 0.5)] * n, [(0, 0)] * n, **space)
    draw_spatial(G, G.degree, ax=ax).figure.canvas.draw()
    assert len(ax.collections[1].get_offsets()) == len(lines(ax)) == n


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"values": "height"}, ValueError, "no node or edge has the attribute 'height'"),
        ({"values": {"0": 1}}, ValueError, "no entry for a node or edge"),
        ({"values": [1, 2]}, ValueError, "2 values for 4 nodes"),
        ({"values": 3}, TypeError, "values must be"),
        ({"values": range(4), "vmin": 2, "vmax": 1}, ValueError, "greater than vmax"),
        ({"node_size": [1, 2]}, ValueError, "node_size must be"),
        ({"pos": {0: (0, 0)}}, nx.NetworkXError, "node 1 has no position"),
    ],
)
def test_bad_input_is_named(ax, options, error, message):
    with pytest.raises(error, match=message):
        draw_spatial(chain(), ax=ax, **options)


@pytest.mark.parametrize("space", [{"period": 1.0}, {"period": (1, 1)}, {"crs": "EPSG:4326"}])
@pytest.mark.parametrize("scale", [1, 80, 500])
def test_a_layout_is_drawn_flat_whatever_the_graphs_space(ax, space, scale):
    G = placed([(0.1, 0.5), (0.9, 0.5)], [(0, 1)], **space)
    layout = {0: (-0.7 * scale, 0.2 * scale), 1: (0.4 * scale, -0.9 * scale)}
    draw_spatial(G, pos=layout, ax=ax)
    np.testing.assert_allclose(lines(ax), [list(layout.values())])
    assert ax.get_aspect() == pytest.approx(1, abs=1e-3)


def test_given_positions_on_a_torus(ax):
    G = placed([(0.1, 0.5), (0.9, 0.5)], [(0, 1)], period=1.0)
    assert len(lines(draw_spatial(G, pos=dict(G.nodes("pos")), ax=ax))) == 2
    with pytest.raises(ValueError, match="metric='euclidean' or metric='periodic'"):
        draw_spatial(G, pos={0: (0, 0), 1: (0.8, 0.8)}, ax=ax)
