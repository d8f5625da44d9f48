"""Every registered function against networkx, on graphs of every kind."""

import inspect

import pytest
from hypothesis import given, note
from hypothesis import strategies as st

from nx_spatial._catalog import IMPLEMENTED
from nx_spatial.backend import interface
from nx_spatial.core.internals import dispatcher_of
from nx_spatial.core.versions import DISPATCH_NAMES
from tests.differential.cases import CASES
from tests.differential.compare import assert_agrees, parts

# Which functions exist, and which networkx can run itself, depends on its version.
DISPATCHERS = {name: dispatcher_of(DISPATCH_NAMES.get(name, name)) for name in IMPLEMENTED}
PRESENT = [name for name, dispatcher in DISPATCHERS.items() if dispatcher is not None]
COMPARABLE = [name for name in PRESENT if "networkx" in DISPATCHERS[name].backends]


def test_every_registered_function_has_a_case():
    assert set(CASES) == set(IMPLEMENTED)


@pytest.mark.parametrize("name", PRESENT)
def test_parameters_and_defaults_are_those_of_networkx(name):
    dispatcher = DISPATCHERS[name]
    ours = inspect.signature(getattr(interface, dispatcher.name)).parameters
    theirs = inspect.signature(dispatcher.orig_func).parameters
    assert interface.can_run(dispatcher.name, (), {}) is True
    if name in COMPARABLE:
        assert {p: ours[p].default for p in theirs} == {p: theirs[p].default for p in theirs}


@pytest.mark.parametrize(
    ("name", "arguments", "options"),
    [
        pytest.param(name, arguments, options, id=f"{name}-{arguments.__name__}")
        for name in COMPARABLE
        for arguments, options in CASES.get(name, [])
    ],
)
@given(data=st.data())
def test_agrees_with_networkx(name, arguments, options, data):
    args, kwargs = arguments(data.draw)
    note(f"{name}: {[(type(arg).__name__, parts(arg) or arg) for arg in args]}, {kwargs}")
    assert_agrees(name, *args, **options, **kwargs)
