"""Every registered function against networkx, on graphs of every kind.

Each case runs as shipped, with the fast paths forced, and across separators if those apply.
"""

import inspect
import sys

import pytest
from hypothesis import given, note, settings
from hypothesis import strategies as st

from nx_spatial._catalog import IMPLEMENTED
from nx_spatial.backend import interface
from nx_spatial.core.runtime.tuning import Tuning
from tests.calls import DISPATCHERS, NAMES, PRESENT
from tests.differential.cases import CASES
from tests.differential.compare import assert_agrees, parts
from tests.differential.forcing import ACROSS_SEPARATORS, FORCED


def test_every_registered_function_has_a_case():
    assert set(CASES) == set(IMPLEMENTED)


def test_every_threshold_has_a_forced_value():
    assert set(FORCED | ACROSS_SEPARATORS) == set(Tuning.__annotations__)


@pytest.mark.parametrize("name", PRESENT)
def test_parameters_and_defaults_are_those_of_networkx(name):
    dispatcher = DISPATCHERS[name]
    ours = inspect.signature(getattr(interface, dispatcher.name)).parameters
    theirs = inspect.signature(dispatcher.orig_func).parameters
    assert interface.can_run(dispatcher.name, (), {}) is True
    if name in NAMES:
        assert {p: ours[p].default for p in theirs} == {p: theirs[p].default for p in theirs}


def check_case(name, arguments, options, data):
    args, kwargs = arguments(data.draw)
    note(f"{name}: {[(type(arg).__name__, parts(arg) or arg) for arg in args]}, {kwargs}")
    assert_agrees(name, *args, also_forced=True, **options, **kwargs)


@pytest.mark.parametrize(
    ("name", "arguments", "options"),
    [
        pytest.param(name, arguments, options, id=f"{name}-{arguments.__name__}")
        for name in NAMES
        for arguments, options in CASES.get(name, [])
    ],
)
@given(data=st.data())
def test_agrees_with_networkx(name, arguments, options, data):
    check_case(name, arguments, options, data)


class Spy:
    """Acts as a kernel's function or class, and notes whether it is called."""

    def __init__(self, original):
        self.original, self.called = original, False

    def __call__(self, *args, **kwargs):
        self.called = True
        return self.original(*args, **kwargs)

    def __instancecheck__(self, instance):
        return isinstance(instance, self.original)


def spy_on(kernel, monkeypatch):
    """Spies on all that our Python modules have imported from a kernel."""
    spies = []
    for module in [m for name, m in sys.modules.items() if name.startswith("nx_spatial.")]:
        for name, value in list(vars(module).items()):
            if getattr(value, "__module__", None) == f"_nx_spatial.{kernel}":
                spies.append(Spy(value))
                monkeypatch.setattr(module, name, spies[-1])
    return spies


@pytest.mark.parametrize(
    ("name", "kernel"),
    [
        ("betweenness_centrality", "centrality.brandes_simd"),
        ("betweenness_centrality", "centrality.block_split"),
        ("betweenness_centrality", "separators.shortcut_paths"),
        ("closeness_centrality", "multisource.contraction"),
        ("closeness_centrality", "separators.regions"),
        ("harmonic_centrality", "hierarchy.customization"),
        ("diameter", "multisource.eccentricity"),
    ],
)
def test_the_cases_reach_the_kernels_for_large_graphs(name, kernel, monkeypatch):
    getattr(interface, name)  # Imports the function's modules.
    spies = spy_on(kernel, monkeypatch)

    @settings(max_examples=100, derandomize=True)
    @given(data=st.data())
    def run_case(data):
        check_case(name, *CASES[name][0], data)

    run_case()
    assert any(spy.called for spy in spies)
