from collections import Counter

import pandas as pd
import pytest

from nx_spatial import fit_power_law

DEGREES = [1] * 40 + [2] * 12 + [3] * 5 + [4, 4, 7, 19]


@pytest.mark.parametrize("tally", [Counter(DEGREES), pd.Series(DEGREES).value_counts()])
def test_counts_that_may_be_by_degree_are_refused(tally):
    with pytest.raises(ValueError, match="by degree or by node"):
        fit_power_law(tally)


def test_counts_by_name_are_degrees():
    tally = Counter({f"node {i}": degree for i, degree in enumerate(DEGREES)})
    assert fit_power_law(tally, samples=0).alpha == fit_power_law(DEGREES, samples=0).alpha
