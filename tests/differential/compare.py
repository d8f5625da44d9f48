"""Runs one call on networkx and on the backend, and holds the two outcomes to the promise."""

import copy
import gc
import math
import pkgutil
import random
import re
import sys
import warnings
from collections.abc import Iterator, Mapping, ValuesView
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import reduce
from pathlib import Path
from unittest.mock import patch

import networkx as nx
import numpy as np
import pandas as pd
import scipy.sparse

import nx_spatial
from nx_spatial.compat.versions import DISPATCH_NAMES
from nx_spatial.core.graph.internals import dispatcher_class, dispatcher_of
from nx_spatial.core.originals import original
from tests.differential.forcing import ACROSS_SEPARATORS, fast_paths_forced

NETWORKX = Path(nx.__file__).parent
THEIR_WORK = tuple(
    str(NETWORKX / part) for part in ("algorithms", "generators", "linalg", "convert_matrix.py")
)
_ALL_SOURCES = re.compile(
    "betweenness|percolation|girvan|closeness|average_shortest|wiener|center|centroid|eccentricity"
    "|diameter|radius|periphery"
)


@dataclass
class Raised:
    error: type
    message: str = field(default="", compare=False)


@dataclass
class Yielded:
    """What a lazy result gave, with a `Raised` last if it failed."""

    items: list


def public_function(name):
    """The function as users reach it, with the decorators that stand outside the dispatcher."""
    dispatcher = dispatcher_of(DISPATCH_NAMES.get(name, name))
    module = sys.modules[dispatcher.__module__]
    return getattr(module, dispatcher.__name__)


@contextmanager
def as_if_not_installed():
    """networkx with the dispatcher that it has where there is no backend."""
    cls = dispatcher_class()
    with nx_spatial.disable(), patch.object(cls, "__call__", cls._call_if_no_backends_installed):
        yield


def outcome(function, args, kwargs):
    try:
        result = function(*args, **kwargs)
    except Exception as error:
        return Raised(type(error), str(error))
    if not isinstance(result, Iterator):
        return result
    items = []
    try:
        for item in result:
            items.append(item)
    except Exception as error:
        items.append(Raised(type(error), str(error)))
    return Yielded(items)


def parts(value):
    """What a container holds, in order, as a list; None for anything else."""
    if isinstance(value, Yielded):
        return value.items
    if isinstance(value, nx.Graph):
        return [
            value.graph,
            list(value.nodes(data=True)),
            [(u, [(v, dict(edge)) for v, edge in row.items()]) for u, row in value.adjacency()],
            [list(row) for row in value.pred.values()] if value.is_directed() else None,
        ]
    if isinstance(value, Mapping):
        return list(value.items())
    if isinstance(value, list | tuple | set | frozenset | ValuesView):
        return list(value)
    if scipy.sparse.issparse(value):
        return [value.shape, value.nnz, value.toarray()]
    if isinstance(value, np.ndarray):
        return [str(value.dtype), value.shape, value.tolist()]
    if isinstance(value, pd.DataFrame):
        return [list(value.index), [(name, str(c.dtype), list(c)) for name, c in value.items()]]
    return None


def magnitude(value):
    if isinstance(value, float | np.floating):
        return abs(value) if math.isfinite(value) else 0.0
    return reduce(max, map(magnitude, parts(value) or ()), 0.0)


def assert_same(ours, theirs, tolerance=0.0):
    """Equal in type, order and value; floats to 1e-9, or 1e-12 of the largest, or `tolerance`."""
    slack = max(tolerance, 1e-12 * magnitude(theirs))

    def check(a, b, where):
        assert type(a) is type(b), f"{where}: {a!r} against {b!r}"
        inner_a, inner_b = parts(a), parts(b)
        if inner_b is not None:
            assert len(inner_a) == len(inner_b), f"{where}: {a!r} against {b!r}"
            for index, pair in enumerate(zip(inner_a, inner_b, strict=True)):
                check(*pair, (*where, index))
        elif isinstance(b, float | np.floating):
            same = math.isclose(a, b, rel_tol=1e-9, abs_tol=slack) or (a != a and b != b)
            assert same, f"{where}: {a!r} against {b!r}"
        else:
            assert a == b, f"{where}: {a!r} against {b!r}"

    check(ours, theirs, ())


def assert_unchanged_by_priority(program):
    """Check that ``program()`` ends alike with the backend on and off, whoever does the work."""
    with nx_spatial.disable():
        theirs = outcome(program, (), {})
    with nx_spatial.enable():
        assert_same(outcome(program, (), {}), theirs)


def snapshot(arguments):
    """The state of the graphs and random streams among some arguments."""
    states = []
    for value in arguments:
        if isinstance(value, nx.Graph):
            states.append(repr(parts(value)))
        elif isinstance(value, random.Random):
            states.append(value.getstate())
    return states


def assert_agrees(
    name, *args, tolerance=0.0, mutates=False, may_call=(), also_forced=False, **kwargs
):
    """Check ``nx.<name>(*args, **kwargs)`` on the backend against networkx.

    The backend must do the work itself: it may not decline, nor run an algorithm of networkx
    other than those named in `may_call`. Graphs and random streams must end as networkx leaves
    them; with `mutates`, each side gets a copy of the graph. With `also_forced`, the backend runs
    a second time, with its fast paths forced.
    """
    function = public_function(name)

    def run(backend):
        def own(value):
            stateful = random.Random | np.random.RandomState | np.random.Generator
            private = isinstance(value, stateful) or (mutates and isinstance(value, nx.Graph))
            return copy.deepcopy(value) if private else value

        own_args = [own(value) for value in args]
        own_kwargs = {key: own(value) for key, value in kwargs.items()}
        result = outcome(function, own_args, {**own_kwargs, "backend": backend})
        return result, snapshot([*own_args, *own_kwargs.values()])

    with nx_spatial.disable(), warnings.catch_warnings(action="ignore"):
        theirs, their_state = run("networkx")

    borrowed, collector = set(), {"phase": "stop"}

    def watch(frame, event, _):
        theirs_runs = event == "call" and frame.f_code.co_filename.startswith(THEIR_WORK)
        if theirs_runs and collector["phase"] == "stop":
            borrowed.add(frame.f_code.co_qualname.partition(".")[0])

    def note_collection(phase, _):
        """The collector closes generators left by networkx's own run, which looks like a call."""
        collector["phase"] = phase

    def check():
        gc.callbacks.append(note_collection)
        sys.setprofile(watch)
        try:
            ours, our_state = run("spatial")
        finally:
            sys.setprofile(None)
            gc.callbacks.remove(note_collection)
        assert borrowed <= set(may_call), f"networkx did the work, in {borrowed}"
        assert_same(ours, theirs, tolerance)
        assert our_state == their_state
        return ours

    as_shipped = check()
    if also_forced:
        with fast_paths_forced():
            check()
        if _ALL_SOURCES.search(name):
            with fast_paths_forced(**ACROSS_SEPARATORS):
                check()
    return as_shipped


def assert_patch_agrees(name, program, *args, tolerance=0.0, declines=False, **kwargs):
    """Check ``program(*args, **kwargs)``, which reaches the patch `name`, against networkx.

    `name` is as given to `replaces`. Each side gets deep copies of the arguments, and must leave
    its graphs and random streams alike. The patch is forced, and must do the work itself; with
    `declines`, it must leave the work to networkx. Returns the outcome with the patches on.
    """
    their_code, ran = original(pkgutil.resolve_name(name)).__code__, []

    def watch(frame, event, _):
        if event == "call" and frame.f_code is their_code:
            ran.append(name)

    def run():
        own_args, own_kwargs = copy.deepcopy((args, kwargs))
        sys.setprofile(watch)
        try:
            result = outcome(program, own_args, own_kwargs)
        finally:
            sys.setprofile(None)
        return result, snapshot([*own_args, *own_kwargs.values()])

    with nx_spatial.disable(), warnings.catch_warnings(action="ignore"):
        theirs, their_state = run()
    assert ran or isinstance(theirs, Raised), f"the program never reaches {name}"
    ran.clear()
    with nx_spatial.enable(), nx.config.backends.spatial(force=True):
        ours, our_state = run()
    assert bool(ran) == declines, "networkx did the work" if ran else "the patch did not decline"
    assert_same(ours, theirs, tolerance)
    assert our_state == their_state
    if isinstance(theirs, Raised):
        assert ours.message == theirs.message
    return ours
