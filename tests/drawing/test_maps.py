import math

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib import colormaps
from matplotlib.colors import CenteredNorm, to_rgba

from nx_spatial import draw_spatial
from nx_spatial.drawing.canvas import GREY
from nx_spatial.drawing.scales import QuantileNorm, choose_norm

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
        ({"pos": {"0": (0, 0)}}, nx.NetworkXError, "node 0 has no position"),
        ({"pos": {0: (0, 0), 1: "here"}}, nx.NetworkXError, "must be finite numbers"),
        ({"size_by": [1, 2, -1, 0]}, ValueError, "size_by must hold numbers"),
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


def row(n):
    return placed([(i, 0) for i in range(n)], nx.path_graph(n).edges)


def test_an_outlier_lies_beyond_a_pointed_end_of_the_bar(ax):
    draw_spatial(row(101), [*range(100), 1e6], ax=ax)
    bar = ax.figure.axes[1]._colorbar
    assert (bar.vmin, bar.vmax, bar.extend) == (0, 98, "max")
    assert node_colors(ax)[49] == MIDDLE


@pytest.mark.parametrize("options", [{"norm": "linear"}, {"vmin": 0}])
def test_a_norm_or_a_limit_turns_the_robust_scale_off(ax, options):
    draw_spatial(row(101), [*range(100), 1e6], ax=ax, **options)
    assert ax.figure.axes[1].get_ylim() == (0, 1e6)


@pytest.mark.parametrize("zeros", [1, 900])
def test_values_of_many_magnitudes_get_a_quantile_scale_that_says_so(ax, zeros):
    values = [0] * zeros + [2.0**i for i in range(1, 33)]
    draw_spatial(row(len(values)), values, ax=ax, label="load")
    assert node_colors(ax)[zeros - 1 :: 16] == [LOW, MIDDLE, HIGH]
    bar = ax.figure.axes[1]
    assert bar.get_ylabel() == "load (quantile scale)"
    assert [text.get_text() for text in bar.get_yticklabels()][:4] == ["0", "16", "256", "4100"]
    ax.figure.canvas.draw()
    heights = bar.transData.transform([(0, tick) for tick in bar.get_yticks()])[:, 1]
    np.testing.assert_allclose(np.diff(heights), np.ptp(heights) / 8)


def test_rounding_errors_get_no_colors_of_their_own(ax):
    values = [0, *(1 + i * 1e-15 for i in range(40)), 2]
    draw_spatial(row(42), values, ax=ax, norm="quantile")
    assert [text.get_text() for text in ax.figure.axes[1].get_yticklabels()] == ["0", "1", "2"]
    assert len(set(node_colors(ax)[1:-1])) <= 2


@given(
    st.lists(st.integers(-(10**6), 10**6) | st.just(0), min_size=2, max_size=150),
    st.sampled_from([None, "robust", "quantile"]),
)
def test_a_scale_keeps_the_order_and_leaves_few_values_beyond_it(values, kind):
    values = np.sort(np.array(values, float))
    norm = choose_norm(values, kind, None, None, 0.25)
    if norm is None:
        assert values[0] == values[-1]
        return
    assert (np.diff(norm(values)) >= 0).all()
    beyond = max((values < norm.vmin).mean(), (values > norm.vmax).mean())
    assert beyond <= (0 if isinstance(norm, QuantileNorm) else 0.02)


@pytest.mark.parametrize(
    ("values", "options", "ratios"),
    [
        ([0, 5, 10], {}, [0.13, 0.565, 1]),
        ([-1, 5, 10], {}, [1]),
        ([0, 5, 10], {"edge_width": 2}, [1]),
        ([0, 5, 10], {"size_by": {(0, 1): 8, (1, 2): 4}, "edge_width": 2}, [1, 0.565, 0.13]),
    ],
)
def test_widths_follow_amounts(ax, values, options, ratios):
    widths = np.array(
        draw_spatial(chain(), values, ax=ax, **options).collections[0].get_linewidth()
    )
    np.testing.assert_allclose(widths / options.get("edge_width", widths.max()), ratios)


def test_areas_follow_amounts(ax):
    draw_spatial(chain(), size_by=[0, 1, 2, None], node_size=100, ax=ax)
    np.testing.assert_allclose(ax.collections[1].get_sizes(), [3, 51.5, 100, 3])


SOME = {1: (1, 1), 2: (2, 0), 3: (3, 1)}
TABLE = pd.DataFrame({"x": [None, 1, 2, 3], "y": [0, 1, 0, 1], "note": None})


@pytest.mark.parametrize(
    "pos",
    [
        None,
        "pos",
        ("x", "y"),
        SOME,
        {0: (math.nan, 0), **SOME},
        TABLE,
        TABLE[1:],
        TABLE[["x", "y"]].to_numpy(),
    ],
    ids=lambda pos: type(pos).__name__,
)
def test_a_node_without_a_position_is_left_out_and_counted(ax, pos):
    G = chain()
    del G.nodes[0]["pos"]
    nx.set_node_attributes(G, TABLE.to_dict("index"))
    if pos is None:
        G.nodes[0].clear()
        for node in SOME:
            del G.nodes[node]["pos"]
    with pytest.warns(RuntimeWarning, match="1 of 4 nodes, such as 0, .* their 1 edges"):
        draw_spatial(G, [99, 3, 2, 1], pos=pos, ax=ax, node_size=[9, 3, 2, 1], edge_width=[7, 8, 9])
    assert node_colors(ax) == [HIGH, MIDDLE, LOW]
    assert ax.collections[1].get_sizes().tolist() == [1, 2, 3]
    assert list(ax.collections[0].get_linewidths()) == [8, 9]
    np.testing.assert_array_equal(lines(ax), [[(1, 1), (2, 0)], [(2, 0), (3, 1)]])


def test_a_large_map_has_a_line_for_each_edge(ax, monkeypatch):
    """A caller may read the segments, or give each a color of its own."""
    monkeypatch.setattr("nx_spatial.drawing.maps._RASTERIZED_FROM", 0)
    G, pos = nx.star_graph(5), {v: (v, v % 3) for v in range(6)}
    draw_spatial(G, pos=pos, ax=ax)
    assert ax.collections[0].get_rasterized()
    np.testing.assert_array_equal(lines(ax), [(pos[u], pos[v]) for u, v in G.edges])
