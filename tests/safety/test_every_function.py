"""Hostile input and long use, for every networkx function that we run. A crash ends the run."""

import contextlib
import gc
import itertools
import math
import random
import sys
import threading
from collections.abc import Iterator

import networkx as nx
import pytest

import nx_spatial
from tests.calls import DISPATCHERS, NAMES, arguments_for, call, graph_for
from tests.differential.compare import Raised, assert_same, outcome, public_function

ON_GRAPHS = [name for name in NAMES if DISPATCHERS[name].graphs]
pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")  # NumPy's, on NaN weights.


class Touchy:
    """A node that runs `action` on its `fuse`-th hashing or comparison."""

    fuse, action = 0, None

    def __init__(self, number):
        self.number = number

    def _touch(self):
        Touchy.fuse -= 1
        if Touchy.fuse == 0:
            Touchy.action()

    def __hash__(self):
        self._touch()
        return self.number % 5

    def __eq__(self, other):
        self._touch()
        return isinstance(other, Touchy) and self.number == other.number


def on_backend(name, G):
    kwargs = arguments_for(name, G, "weight") | {"backend": "spatial"}
    return lambda: call(public_function(name), kwargs)


def wipe(G):
    """Free every row, node and attribute dict that only the graph holds."""
    for _, row in list(G.adjacency()):
        for data in row.values():
            data.clear()
        row.clear()
    G.clear()


def is_sound(result):
    """Any result or error will do, but that of a kernel which broke Python's own rules."""
    return not (isinstance(result, Raised) and result.error is SystemError)


class Boom(Exception):
    pass


@pytest.mark.parametrize("name", ON_GRAPHS)
def test_a_node_that_raises_passes_its_error_on(name):
    def explode():
        raise Boom

    for fuse in (1, 2, 5, 13, 40, 120, 400):
        Touchy.fuse = 0
        run = on_backend(name, graph_for(name, Touchy))
        Touchy.fuse, Touchy.action = fuse, explode
        result = outcome(run, (), {})
        exploded, Touchy.fuse = Touchy.fuse <= 0, 0
        assert not exploded or result == Raised(Boom)


@pytest.mark.parametrize("name", ON_GRAPHS)
def test_a_node_that_empties_the_graph_does_no_harm(name):
    expected = outcome(on_backend(name, graph_for(name)), (), {})
    for fuse in (1, 3, 8, 20, 50, 120, 300):
        Touchy.fuse = 0
        G = graph_for(name, Touchy)
        run = on_backend(name, G)
        Touchy.fuse, Touchy.action = fuse, lambda G=G: wipe(G)
        assert is_sound(outcome(run, (), {}))
    Touchy.fuse = 0
    assert_same(outcome(on_backend(name, graph_for(name)), (), {}), expected, 1e-6)


@pytest.mark.parametrize("name", ON_GRAPHS)
def test_a_graph_changed_during_a_lazy_result_does_no_harm(name):
    for edit in (wipe, lambda G: nx.add_path(G, ["0", *range(100, 300), "5"])):
        G = graph_for(name, str)
        result = public_function(name)(**arguments_for(name, G, "weight"), backend="spatial")
        if isinstance(result, Iterator):
            next(result, None)
            edit(G)
            assert is_sound(outcome(list, [itertools.islice(result, 20)], {}))


@pytest.mark.parametrize("odd", [math.nan, math.inf, "3", None])
@pytest.mark.parametrize(
    "name", [n for n in ON_GRAPHS if "weight" in arguments_for(n, graph_for(n), "weight").values()]
)
def test_an_odd_weight_gives_what_networkx_gives(name, odd):
    G = graph_for(name)
    G[3][4]["weight"] = odd
    arguments = public_function(name), arguments_for(name, G, "weight")
    with nx_spatial.disable():
        theirs = outcome(call, arguments, {})
    with nx_spatial.enable():
        assert_same(outcome(call, arguments, {}), theirs, 1e-6)


@pytest.mark.parametrize("swaps", [False, True])
def test_another_thread_may_edit_the_graph(swaps):
    G, stop = graph_for("", str, 40), threading.Event()
    # Only a second writer can take an edge away while a node is being removed.
    refusals = (nx.NetworkXError, KeyError) if swaps else (nx.NetworkXError,)

    def edit():
        rng = random.Random(1)
        while not stop.is_set():
            u, v = map(str, rng.sample(range(40), 2))
            with contextlib.suppress(*refusals):
                G.remove_node(u) if rng.random() < 0.1 else G.add_edge(u, v, weight=rng.random())

    names = [name for name in ON_GRAPHS if "reference" not in name and swaps == ("swap" in name)]
    runs = [on_backend(name, G) for name in names]
    interval, editor = sys.getswitchinterval(), threading.Thread(target=edit)
    sys.setswitchinterval(1e-5)
    editor.start()
    try:
        results = [outcome(run, (), {}) for run in runs * 2]
    finally:
        stop.set()
        editor.join()
        sys.setswitchinterval(interval)
    assert all(map(is_sound, results))


def test_ten_thousand_calls_leave_nothing_behind():
    graphs = {name: graph_for(name, lambda u: (u, "node")) for name in NAMES}
    runs = [on_backend(name, G) for name, G in graphs.items() if "swap" not in name]
    held = [x for G in graphs.values() for x in (*G, *(d for _, _, d in G.edges(data=True)))]

    def after(rounds):
        for run in runs * rounds:
            run()
        gc.collect()
        return sys.getallocatedblocks(), list(map(sys.getrefcount, held))

    blocks, references = after(10)
    later_blocks, later_references = after(10_000 // len(runs) + 1)
    assert later_references == references
    assert later_blocks - blocks < 1000
