"""The survey of speed must be able to call each function of our own."""

import pytest

from tests.benchmarks.inputs import load
from tests.benchmarks.survey_calls import OWN_NAMES, own_calls
from tests.calls import call


@pytest.mark.parametrize("name", OWN_NAMES)
def test_the_survey_times_a_result_and_not_a_refusal(name):
    calls = own_calls(load("streets:100").copy(), "length")
    function, arguments = next(rest for called, *rest in calls if called == name)
    assert call(function, arguments) is not None
