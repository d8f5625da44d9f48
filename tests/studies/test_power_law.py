import math
import random
import warnings
from dataclasses import asdict

import networkx as nx
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import stats
from scipy.optimize import minimize, minimize_scalar
from scipy.special import zeta

import nx_spatial
from _nx_spatial.stats.power_law import survival
from nx_spatial.studies import power_law, rival_laws


def fit(data, **options):
    return nx_spatial.fit_power_law(data, **{"samples": 0, "seed": 1, **options})


def tail_with_a_body(alpha, xmin, size, seed):
    rng = np.random.default_rng(seed)
    drawn = rng.zipf(alpha, size)
    tail = drawn[drawn >= xmin]
    return np.concatenate([tail, rng.integers(0, xmin, len(tail))])


def plain_fit(data, xmin):
    """The distance and the exponent, from their definitions."""
    tail = np.sort(data[data >= xmin])
    alpha = minimize_scalar(
        lambda a: a * np.log(tail).mean() + np.log(zeta(a, xmin)),
        bounds=(1.01, 120),
        options={"xatol": 1e-9},
    ).x
    x = np.arange(xmin, tail.max() + 2)
    observed = 1 - np.searchsorted(tail, x) / len(tail)
    return np.abs(observed - zeta(alpha, x) / zeta(alpha, xmin)).max(), alpha


@given(st.lists(st.integers(0, 6) | st.integers(1, 40), min_size=15, max_size=60), st.booleans())
def test_the_fit_follows_its_definition(degrees, limited):
    data = np.array(degrees)
    values = np.unique(data[data > 0])
    assume(len(values) > 2 and (data > 0).sum() >= 10)
    fits = {x: plain_fit(data, x) for x in values[:-1] if (data >= x).sum() >= 10}
    allowed = [x for x in fits if x == values[0] or fits[x][1] <= 5 or not limited]
    ours = fit(degrees, max_alpha=5 if limited else None)
    if ours.exponential_ratio > 2 and not ours.limited:
        allowed = list(fits)
    assert ours.xmin in allowed
    assert ours.ks_distance == pytest.approx(min(fits[x][0] for x in allowed), abs=1e-5)
    assert ours.alpha == pytest.approx(fits[ours.xmin][1], rel=1e-5)
    assert (ours.size, ours.tail_size) == (len(data), (data >= ours.xmin).sum())


def test_a_given_cut_off_need_not_be_observed():
    data = 3 * np.random.default_rng(1).zipf(2.5, 500)
    ours = fit(data, xmin=4)
    assert (ours.xmin, ours.ks_distance, ours.alpha) == pytest.approx((4, *plain_fit(data, 4)))


@pytest.mark.parametrize("alpha", [1.001, 1.5, 2.5, 7, 30])
@pytest.mark.parametrize("xmin", [1, 2, 13, 1000])
def test_the_sums_are_hurwitz_zeta_functions(alpha, xmin):
    x = xmin + np.array([0.0, 1, 2, 10, 1e3, 1e6])
    np.testing.assert_allclose(survival(alpha, xmin, x), zeta(alpha, x) / zeta(alpha, xmin), 1e-11)


@pytest.mark.parametrize(("alpha", "xmin"), [(1.5, 20), (2.1, 1), (2.5, 6), (3.5, 3), (6, 1)])
def test_known_exponents_are_recovered(alpha, xmin):
    ours = fit(tail_with_a_body(alpha, xmin, 100_000, seed=1))
    assert abs(ours.alpha - alpha) < 3 * ours.standard_error < 0.05 * alpha
    assert xmin <= ours.xmin <= 3 * xmin
    assert ours.exponential_ratio > 2


def test_a_steep_tail_is_kept_where_it_beats_an_exponential():
    data = tail_with_a_body(6.5, 2, 1_000_000, seed=1)
    ours = fit(data, samples=30)
    assert ours == fit(data, samples=30, max_alpha=None)
    assert (ours.xmin, ours.limited) == (2, False)
    assert abs(ours.alpha - 6.5) < 3 * ours.standard_error


def test_a_limited_fit_says_so(networks):
    G = networks.power_grid()
    fits = [fit(G, samples=50, max_alpha=limit) for limit in (5, None)]
    found = [(round(f.alpha, 1), f.xmin, f.limited, f.p_value > 0.1) for f in fits]
    assert found == [(3.4, 3, True, False), (7.6, 10, False, True)]


def test_the_standard_error_is_the_spread_of_the_estimates():
    rng = np.random.default_rng(1)
    fits = [fit(rng.zipf(3, 1000), xmin=1) for _ in range(100)]
    spread = np.std([f.alpha for f in fits])
    assert np.mean([f.standard_error for f in fits]) == pytest.approx(spread, rel=0.2)


def test_p_values_are_uniform_under_a_power_law():
    rng = np.random.default_rng(1)
    found = [fit(rng.zipf(2.3, 500), samples=60, seed=seed).p_value for seed in range(60)]
    assert stats.kstest(found, "uniform").pvalue > 0.01


def test_samples_have_the_body_of_the_data_and_the_tail_of_the_law():
    values, counts = np.array([0.0, 2, 3, 9]), np.array([30, 20, 45, 5])
    draw = power_law._sampler(values, counts, 1.7, 3, seed=1)
    drawn = np.concatenate([np.repeat(*draw()) for _ in range(1000)])
    edges = np.array([*range(3, 14), 30, 1000])
    tail = -np.diff(zeta(1.7, edges), append=0) / zeta(1.7, 3)
    observed = np.histogram(drawn, [0, 2, *edges, np.inf])[0]
    assert stats.chisquare(observed, 1000 * np.array([30, 20, *50 * tail])).pvalue > 0.01


@pytest.mark.parametrize("mean_degree", [2, 10, 50])
def test_a_random_graph_is_rejected(mean_degree):
    ours = fit(nx.gnm_random_graph(2000, 1000 * mean_degree, seed=1), samples=200)
    assert ours.p_value < 0.05
    assert ours.exponential_ratio < 0
    assert ours.exponential_p_value < 0.05


def test_a_log_normal_is_told_from_a_power_law():
    ours = fit(np.random.default_rng(1).lognormal(2, 0.8, 5000).round(), xmin=5)
    assert ours.lognormal_ratio < -5
    assert ours.lognormal_p_value < 1e-6


@pytest.mark.parametrize("mu", [1, 3, 9])
def test_the_rivals_are_the_likeliest_of_their_kind(mu):
    data = np.random.default_rng(1).lognormal(mu, 0.7, 400).round()
    values, counts = np.unique(data[data >= 3], return_counts=True)

    def lognormal(parameters):
        above = stats.lognorm.sf([values - 0.5, values + 0.5], parameters[1], 0, parameters[0])
        return np.log(
            (above[0] - above[1]) / stats.lognorm.sf(2.5, parameters[1], 0, parameters[0])
        )

    best = minimize(lambda p: -counts @ lognormal(p), [math.exp(mu), 0.7], method="Nelder-Mead")
    np.testing.assert_allclose(rival_laws.lognormal(values, counts, 3), lognormal(best.x), 1e-3)
    geometric = stats.geom.logpmf(values - 2, 1 / np.average(values - 2, weights=counts))
    np.testing.assert_allclose(rival_laws.exponential(values, counts, 3), geometric)


def test_the_powerlaw_package_agrees():
    data = tail_with_a_body(2.4, 5, 10_000, seed=2)
    ours = fit(data)
    with warnings.catch_warnings(action="ignore"):
        powerlaw = pytest.importorskip("powerlaw")
        theirs = powerlaw.Fit(data[data > 0], discrete=True, estimate_discrete=False, verbose=0)
        ratio, p = theirs.distribution_compare("power_law", "exponential", normalized_ratio=True)
        assert (ours.xmin, ours.alpha) == pytest.approx((theirs.xmin, theirs.alpha), rel=1e-3)
    assert ours.exponential_ratio == pytest.approx(ratio, rel=1e-3)
    assert ours.exponential_p_value == pytest.approx(p, rel=0.05)


def test_every_form_of_the_degrees_gives_one_fit():
    G = nx.MultiDiGraph(nx.scale_free_graph(300, seed=1))
    degrees = [degree for _, degree in G.degree]
    forms = [G, G.degree, dict(G.degree), degrees, iter(degrees), np.array(degrees, np.float32)]
    assert len({fit(form, samples=20) for form in forms}) == 1
    assert fit(G.in_degree, samples=1) == fit([d for _, d in G.in_degree], samples=1)


@pytest.mark.parametrize("kind", [int, random.Random, np.random.RandomState, np.random.default_rng])
def test_a_seed_repeats_the_result(kind):
    data = np.random.default_rng(1).zipf(2.5, 300)
    assert fit(data, samples=30, seed=kind(5)) == fit(data, samples=30, seed=kind(5))


@pytest.mark.parametrize(
    "data",
    [[1] * 9 + [2], [10**6] * 999 + [10**6 + 1], [1, 2**52] * 5, [1] * 500 + [500]],
    ids=["fewest", "steep", "shallow", "star"],
)
def test_extreme_data_give_plain_finite_numbers(data):
    for value in asdict(fit(data, samples=20)).values():
        assert type(value) in (int, float, bool)
        assert math.isfinite(value)


def test_the_share_at_least_a_degree():
    ours = fit(tail_with_a_body(2.5, 4, 5000, seed=1), xmin=4)
    expected = [np.nan, 0.5, 0.5 * zeta(ours.alpha, 8) / zeta(ours.alpha, 4)]
    np.testing.assert_allclose(ours.share_at_least([3, 4, 7.5]), expected)
    assert math.isnan(ours.p_value)


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (nx.Graph(), {}, "there are 0"),
        (nx.empty_graph(50), {}, "there are 0"),
        (nx.path_graph(5), {}, "needs 10 degrees"),
        (nx.cycle_graph(50), {}, "equal 2"),
        (range(50), {"xmin": 45}, "45 or more; there are 5"),
        (range(50), {"xmin": 2.5}, "xmin must be"),
        (range(50), {"xmin": 0}, "xmin must be"),
        (range(50), {"max_alpha": 1}, "max_alpha must be"),
        (range(50), {"samples": -1}, "samples must be at least 0"),
        (range(-1, 50), {}, "whole numbers .* not -1"),
        ([1.5, *range(50)], {}, "whole numbers .* not 1.5"),
        ([math.nan, *range(50)], {}, "whole numbers .* not nan"),
        (np.ones((20, 2)), {}, "one degree for each node"),
    ],
)
def test_degenerate_input_is_named(data, options, message):
    with pytest.raises(ValueError, match=message):
        fit(data, **options)


def test_other_objects_are_refused():
    with pytest.raises(TypeError, match="a graph or its degrees"):
        fit(["many", "few"])
