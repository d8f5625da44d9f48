"""Every registered function against networkx, on graphs of every kind."""

import inspect

import pytest
from hypothesis import given, note
from hypothesis import strategies as st

from nx_spatial._catalog import IMPLEMENTED
from nx_spatial.backend import interface
from tests.calls import DISPATCHERS, NAMES, PRESENT
from tests.differential.cases import CASES
from tests.differential.compare import assert_agrees, parts


def test_every_registered_function_has_a_case():
    assert set(CASES) == set(IMPLEMENTED)


@pytest.mark.parametrize("name", PRESENT)
def test_parameters_and_defaults_are_those_of_networkx(name):
    dispatcher = DISPATCHERS[name]
    ours = inspect.signature(getattr(interface, dispatcher.name)).parameters
    theirs = inspect.signature(dispatcher.orig_func).parameters
    assert interface.can_run(dispatcher.name, (), {}) is True
    if name in NAMES:
        assert {p: ours[p].default for p in theirs} == {p: theirs[p].default for p in theirs}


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
    args, kwargs = arguments(data.draw)
    note(f"{name}: {[(type(arg).__name__, parts(arg) or arg) for arg in args]}, {kwargs}")
    assert_agrees(name, *args, **options, **kwargs)
