import io
import math
from dataclasses import replace

import matplotlib
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import stats

import nx_spatial
from tests.processes import python

RECORDS = [
    {"n": n, "m": 5, "beta": beta, "sample": i, "seed": 7 * i, "length": n * beta + i * i}
    for n in (10, 20)
    for beta in (2, 0, 1)
    for i in range(3)
]
COMPARISON = nx_spatial.NullComparison(9.0, [1, 2, 2, 4], 5.37, 0.4, "shuffle", None)


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def test_the_cumulative_distribution(ax):
    nx_spatial.plot_degree_distribution([0, 1, 1, 2, 5], ax=ax)
    np.testing.assert_allclose(ax.lines[0].get_xydata(), [(1, 0.8), (2, 0.4), (5, 0.2)])
    assert (ax.get_xscale(), ax.get_yscale()) == ("log", "log")


def test_bins_average_over_the_whole_numbers_in_them(ax):
    nx_spatial.plot_degree_distribution(range(1000), kind="binned", ax=ax)
    np.testing.assert_allclose(ax.lines[0].get_ydata(), 1 / 1000)
    assert ax.lines[0].get_xdata()[0] == 1


@pytest.mark.parametrize("kind", ["cumulative", "binned"])
def test_the_fitted_line_lies_on_the_data(ax, kind):
    data = np.random.default_rng(1).zipf(2.5, 100_000)
    fit = nx_spatial.fit_power_law(data, xmin=3, samples=0)
    nx_spatial.plot_degree_distribution(data, fit, kind=kind, ax=ax)
    dots, line = (np.log(artist.get_xydata()) for artist in ax.lines)
    np.testing.assert_allclose(np.interp(line[:5, 0], *dots.T), line[:5, 1], atol=0.1)


@pytest.mark.parametrize("form", [list, pd.DataFrame])
@pytest.mark.parametrize(
    ("band", "reach"),
    [
        ("std", np.std([0, 1, 4], ddof=1)),
        ("sem", stats.sem([0, 1, 4])),
        ("ci", stats.t.ppf(0.975, 2) * stats.sem([0, 1, 4])),
    ],
)
def test_a_sweep_has_a_curve_for_each_other_parameter_that_varies(ax, form, band, reach):
    nx_spatial.plot_sweep(form(RECORDS), "beta", "length", band=band, ax=ax)
    assert legend(ax) == ["n = 10", "n = 20"]
    np.testing.assert_allclose(ax.lines[1].get_xydata(), [(b, 20 * b + 5 / 3) for b in range(3)])
    heights = ax.collections[0].get_paths()[0].vertices[:, 1]
    assert (heights.min(), heights.max()) == pytest.approx((5 / 3 - reach, 20 + 5 / 3 + reach))


def test_sweeps_can_be_pooled_and_overlaid(ax):
    nx_spatial.plot_sweep(RECORDS, "beta", "length", by=[], band=None, label="_all", ax=ax)
    nx_spatial.plot_sweep(RECORDS[:1], "beta", "length", by="m", label="one", ax=ax)
    np.testing.assert_allclose(ax.lines[0].get_ydata(), 15 * np.arange(3) + 5 / 3)
    assert legend(ax) == ["_all", "one, m = 5"]


def test_a_parameter_that_is_not_a_number_gets_error_bars(ax):
    records = [{"rule": rule, "connected": i > 0} for rule in ("sum", None) for i in range(4)]
    nx_spatial.plot_sweep(records, "rule", "connected", ax=ax)
    assert [tick.get_text() for tick in ax.get_xticklabels()] == ["sum", "None"]
    np.testing.assert_allclose(ax.collections[0].get_segments()[1], [(1, 0.25), (1, 1.25)])


def test_values_that_are_not_finite_are_left_out_with_a_warning(ax):
    records = [{"x": 1, "y": y} for y in (1, 3, math.nan, math.inf)]
    with pytest.warns(RuntimeWarning, match="2 of 4 values of 'y'"):
        nx_spatial.plot_sweep(records, "x", "y", ax=ax)
    assert ax.lines[0].get_ydata().tolist() == [2]


def test_the_null_histogram(ax):
    nx_spatial.plot_null(COMPARISON, ax=ax)
    assert [bar.get_height() for bar in ax.patches] == [1, 2, 0, 1]
    assert legend(ax) == ["null model, 4 samples", "observed 9 (z = 5.4, p = 0.4)"]
    assert ax.lines[0].get_xdata()[0] == 9 < ax.get_xlim()[1]


def test_one_node_of_a_comparison(ax):
    G = nx.periodic_geometric_graph(40, 0.3, seed=1)
    result = nx_spatial.compare_to_null(G, nx.clustering, model="configuration", samples=9, seed=1)
    nx_spatial.plot_null(result, 0, ax=ax)
    assert sum(bar.get_height() for bar in ax.patches) == 9
    assert ax.lines[0].get_xdata()[0] == nx.clustering(G, 0)
    for node, message in [(None, "name one"), (40, "no node 40")]:
        with pytest.raises(ValueError, match=message):
            nx_spatial.plot_null(result, node, ax=ax)


def test_the_records_of_a_real_sweep(ax):
    records = nx_spatial.sweep(nx.gnm_random_graph, {"n": [8, 9], "m": [3, 5]}, len, samples=2)
    nx_spatial.plot_sweep(records, "n", "len", ax=ax)
    assert legend(ax) == ["m = 3", "m = 5"]
    assert ax.lines[1].get_xydata().tolist() == [[8, 8], [9, 9]]


def test_a_null_that_varies_only_by_rounding(ax):
    null = [0.3, 0.1 + 0.2] * 5
    nx_spatial.plot_null(replace(COMPARISON, null=null), ax=ax)
    assert [bar.get_height() for bar in ax.patches] == [10]


TEXT = r"$5 to $6 \frac_{"
PATH = nx.path_graph(2)


@pytest.mark.parametrize(
    ("plot", "count"),
    [
        (lambda ax: nx_spatial.draw_spatial(PATH, [1, 2], pos=[0, 1], label=TEXT, ax=ax), 1),
        (lambda ax: nx_spatial.draw_spatial(PATH, [TEXT] * 2, pos=[0, 1], label=TEXT, ax=ax), 2),
        (lambda ax: nx_spatial.plot_degree_distribution(PATH, label=TEXT, ax=ax), 1),
        (lambda ax: nx_spatial.plot_null(COMPARISON, label=TEXT, ax=ax), 1),
        (lambda ax: nx_spatial.plot_sweep([{TEXT: TEXT, "y": 1}], TEXT, "y", by=TEXT, ax=ax), 4),
    ],
)
def test_text_is_shown_as_typed(ax, plot, count):
    image = io.StringIO()
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        plot(ax).figure.savefig(image, format="svg")
    assert image.getvalue().count(TEXT) == count


@pytest.mark.parametrize(
    ("plot", "message"),
    [
        (lambda: nx_spatial.plot_degree_distribution([0, 0]), "no degree is above 0"),
        (lambda: nx_spatial.plot_degree_distribution([1], kind="pdf"), "kind must be"),
        (lambda: nx_spatial.plot_degree_distribution([1], bins_per_decade=0), "bins_per_decade"),
        (lambda: nx_spatial.plot_sweep([], "x", "y"), "no records"),
        (lambda: nx_spatial.plot_sweep(RECORDS, "beta", "size"), "no 'size'; it has .*'length'"),
        (lambda: nx_spatial.plot_sweep(RECORDS, "beta", "length", band="iqr"), "band must be"),
        (lambda: nx_spatial.plot_sweep([{"x": 1, "y": {0: 1}}], "x", "y"), "one number"),
        (lambda: nx_spatial.plot_null(COMPARISON, 3), "whole graph"),
    ],
)
def test_bad_input_is_named(plot, message):
    with pytest.raises(ValueError, match=message):
        plot()


def test_without_matplotlib_only_the_plots_fail():
    script = """
import sys
sys.modules["matplotlib"] = None
import networkx as nx
from nx_spatial import draw_spatial, plot_degree_distribution, plot_sweep, spring_layout
G = nx.path_graph(3)
draw_spatial(G, pos=spring_layout(G))
"""
    result = python("-c", script, check=False)
    assert result.stderr.endswith("plots need matplotlib: run `pip install matplotlib`\n")


def test_the_row_numbers_of_a_saved_sweep_are_no_parameter(ax):
    saved = pd.read_csv(io.StringIO(pd.DataFrame(RECORDS).to_csv()))
    assert legend(nx_spatial.plot_sweep(saved, "beta", "length", ax=ax)) == ["n = 10", "n = 20"]
