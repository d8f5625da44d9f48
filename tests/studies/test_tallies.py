from collections import Counter

import networkx as nx
import pandas as pd
import pytest

from nx_spatial import fit_power_law

DEGREES = [1] * 40 + [2] * 12 + [3] * 5 + [4, 4, 7, 19]


@pytest.mark.parametrize("tally", [Counter(DEGREES), pd.Series(DEGREES).value_counts()])
def test_counts_that_may_be_by_degree_are_refused(tally):
    with pytest.raises(ValueError, match="by degree or by node"):
        fit_power_law(tally)
    assert fit_power_law(tally, histogram=True, seed=1) == fit_power_law(DEGREES, seed=1)


@pytest.mark.parametrize(
    "G",
    [
        nx.karate_club_graph(),
        nx.les_miserables_graph(),
        nx.barabasi_albert_graph(2000, 3, seed=1),
        nx.gnm_random_graph(2000, 6000, seed=1),
    ],
    ids=len,
)
def test_a_histogram_is_not_taken_for_degrees(G):
    counts, degrees = nx.degree_histogram(G), [degree for _, degree in G.degree]
    with pytest.raises(ValueError, match=r"histogram=True.*histogram=False"):
        fit_power_law(counts)
    assert fit_power_law(counts, histogram=False, samples=0).size == len(counts)
    expected = fit_power_law(G, samples=5, seed=1)
    assert fit_power_law(counts, histogram=True, samples=5, seed=1) == expected
    for listed in (degrees, sorted(degrees), sorted(degrees, reverse=True)):
        assert fit_power_law(listed, samples=5, seed=1) == expected


def test_counts_by_name_are_degrees():
    tally = Counter({f"node {i}": degree for i, degree in enumerate(DEGREES)})
    assert fit_power_law(tally, samples=0).alpha == fit_power_law(DEGREES, samples=0).alpha
