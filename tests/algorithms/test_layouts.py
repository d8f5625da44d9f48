"""networkx's force-directed layouts.

A difference in the last bit grows with each step, so agreement after many steps shows that every
force was rounded as networkx rounds it.
"""

import tracemalloc
from collections import defaultdict

import networkx as nx
import numpy as np
import pytest
import scipy.optimize
from hypothesis import given, settings
from hypothesis import strategies as st

import nx_spatial
from tests.differential.compare import (
    assert_agrees,
    assert_patch_agrees,
    assert_same,
    assert_unchanged_by_priority,
)
from tests.differential.forcing import fast_paths_forced
from tests.differential.graphs import graphs, weight_names
from tests.processes import assert_ctrl_c_stops

SPRING, KAMADA_KAWAI = "spring_layout", "kamada_kawai_layout"
FORCEATLAS2 = "forceatlas2_layout"


def network(n, directed=False):
    """A weighted graph with a loop and several components."""
    G = nx.gnm_random_graph(n, 3 * n // 2, seed=n, directed=directed)
    G.add_edge(1, 1)
    rng = np.random.default_rng(n)
    nx.set_edge_attributes(G, {edge: rng.uniform(0.5, 2) for edge in G.edges}, "weight")
    return G


def check(name, G, **options):
    """Compare the layout, and the next number of NumPy's global generator."""

    def program(G, **options):
        np.random.seed(1)
        return getattr(nx, name)(G, **options), np.random.rand()

    return assert_patch_agrees(f"networkx.{name}", program, G, **options)


def coordinates(layout):
    return np.array(list(layout.values()))


@settings(max_examples=60)
@given(G=graphs(), data=st.data())
def test_spring_layout(G, data):
    def one_of(*values):
        return data.draw(st.sampled_from(values))

    nodes, dim, rng = list(G), one_of(2, 2, 3), np.random.default_rng(1)
    placed = one_of([], [], nodes, nodes[::2])
    check(
        SPRING,
        G,
        k=one_of(None, 0.3, 2, np.float64(0.2), np.float32(0.7)),
        pos={node: tuple(rng.normal(size=dim)) for node in placed} or None,
        fixed=one_of(None, placed[:2]) or None,
        iterations=one_of(10, 3),
        threshold=one_of(1e-4, 0.02),
        weight=data.draw(weight_names),
        scale=one_of(1, 2.5, None),
        center=one_of(None, [3] * dim),
        dim=dim,
        seed=one_of(None, 5),
        store_pos_as=one_of(None, "at"),
        method=one_of("auto", "force", "energy"),
        gravity=one_of(1.0, 3),
    )


@settings(max_examples=25)
@given(G=graphs(), dim=st.sampled_from([2, 2, 3]), weight=weight_names)
def test_kamada_kawai_layout(G, dim, weight):
    check(KAMADA_KAWAI, G, weight=weight, dim=dim, scale=2, center=[1] * dim, store_pos_as="at")


@pytest.mark.per_cpu
@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize(
    ("n", "options"),
    [
        (70, {}),
        (270, {"iterations": 3, "dim": 3}),
        (70, {"method": "energy"}),
        (530, {"iterations": 2}),
        (530, {"iterations": 2, "k": 0.1, "pos": {0: (0, 0), 7: (2, 1)}, "fixed": [7]}),
        (500, {"iterations": 2, "method": "force"}),
        (500, {"iterations": 2, "method": "force", "k": 0.1, "pos": {7: (2, 1)}, "fixed": [7]}),
    ],
)
def test_spring_layout_of_many_tiles(n, options, directed):
    check(SPRING, network(n, directed), seed=1, **options)


@pytest.mark.per_cpu
@pytest.mark.parametrize("options", [{}, {"linlog": True, "node_size": {3: 0.1}, "dim": 3}])
@pytest.mark.parametrize(("n", "steps"), [(70, 100), (270, 4)])
def test_forceatlas2_of_many_tiles(n, steps, options):
    assert_agrees(
        FORCEATLAS2,
        network(n),
        seed=1,
        max_iter=steps,
        weight="weight",
        also_forced=True,
        **options,
    )


@pytest.mark.per_cpu
@pytest.mark.parametrize("dim", [1, 2, 3, 7])
@pytest.mark.parametrize(
    ("name", "options"),
    [
        (SPRING, {"method": "energy", "seed": 1}),
        (KAMADA_KAWAI, {}),
        (KAMADA_KAWAI, {"weight": None}),
    ],
)
def test_the_minimizer_is_given_the_same_problem(name, options, dim, monkeypatch):
    problems = []

    def first_value(cost, start, args=(), jac=True, **_):
        value = cost(start, *args) if jac is True else (cost(start), jac(start))
        problems.append((start, *value))
        return scipy.optimize.OptimizeResult(x=start.astype(float))

    monkeypatch.setattr(scipy.optimize, "minimize", first_value)
    check(name, network(270), dim=dim, **options)
    for theirs, ours in zip(*problems, strict=True):
        assert ours.dtype == theirs.dtype
        assert abs(ours - theirs).max() <= 1e-12 * abs(theirs).max()


@pytest.mark.parametrize("name", [SPRING, KAMADA_KAWAI, FORCEATLAS2])
def test_one_dimension_differs_no_more_than_a_nudged_start(name):
    options = {"method": "energy"} if name == SPRING else {}
    G = network(40)
    start = np.random.default_rng(1).random((40, 1), np.float32)

    def layout(points):
        return coordinates(getattr(nx, name)(G, pos=dict(enumerate(points)), dim=1, **options))

    with nx_spatial.disable():
        theirs, nudged = layout(start), layout(np.nextafter(start, 2))
    with nx_spatial.enable():
        ours = layout(start)
    assert np.median(abs(ours - theirs)) <= np.median(abs(nudged - theirs))


@pytest.mark.parametrize(
    "options",
    [
        {"dist": {0: {1: 2, 2: 5.5}, 3: defaultdict(int, {0: 1}), "other": {}}},
        {"weight": lambda u, v, _: 1 + u + v},
        {"pos": {node: (node, node**2 % 5) for node in range(8)}},
        {"pos": dict.fromkeys(range(8), (0.0, 0.0))},
        {"pos": {0: (0, 0)}},
    ],
)
def test_kamada_kawai_arguments(options):
    check(KAMADA_KAWAI, network(8), **options)


@pytest.mark.parametrize("weight", [0, -1, np.nan, np.inf, None, "2", "far", 2**70])
@pytest.mark.parametrize(
    ("name", "options"),
    [
        (SPRING, {"seed": 1}),
        (SPRING, {"seed": 1, "method": "energy"}),
        (KAMADA_KAWAI, {}),
        (FORCEATLAS2, {"seed": 1, "weight": "weight", "max_iter": 5}),
    ],
)
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_odd_weights(name, options, weight):
    G = nx.cycle_graph(5)
    G.edges[0, 1]["weight"] = weight
    assert_unchanged_by_priority(lambda: getattr(nx, name)(G, **options))


TOGETHER = {node: np.array([node // 2, 1.0]) for node in range(5)}


@pytest.mark.parametrize(
    ("name", "options"),
    [
        (SPRING, {"method": "other"}),
        (SPRING, {"method": "energy", "gravity": 0}),
        (SPRING, {"method": "energy", "iterations": 0}),
        (SPRING, {"iterations": 0}),
        (SPRING, {"iterations": 2.5}),
        (SPRING, {"dim": 1}),
        (SPRING, {"dim": 9}),
        (FORCEATLAS2, {"dim": 9}),
        (SPRING, {"k": 0}),
        (SPRING, {"center": (1, 2, 3)}),
        (SPRING, {"fixed": [0]}),
        (SPRING, {"pos": {}}),
        (SPRING, {"pos": {0: (1, 2, 3)}}),
        (SPRING, {"pos": TOGETHER}),
        (SPRING, {"pos": TOGETHER, "method": "energy"}),
        (SPRING, {"pos": TOGETHER, "fixed": []}),
        (SPRING, {"pos": TOGETHER, "fixed": [9]}),
        (SPRING, {"pos": {0: (np.nan, 1)}}),
        (FORCEATLAS2, {"pos": {}}),
        (FORCEATLAS2, {"pos": TOGETHER}),
        (FORCEATLAS2, {"pos": TOGETHER, "node_size": {}}),
        (FORCEATLAS2, {"pos": TOGETHER, "node_size": {}, "linlog": True}),
        (FORCEATLAS2, {"pos": {node: (node, node % 2 / 2) for node in range(5)}}),
        (FORCEATLAS2, {"pos": {node: np.array([node, 1]) for node in range(5)}}),
        (FORCEATLAS2, {"pos": {0: (0.0, 1.0), 1: (1.0, 0.0)}}),
        (FORCEATLAS2, {"pos": {0: [0, 1], 1: [1, 0]}}),
        (FORCEATLAS2, {"node_mass": {0: "heavy"}}),
        (FORCEATLAS2, {"dim": 0}),
    ],
)
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_odd_arguments_leave_the_seed_as_networkx_does(name, options):
    next_numbers = []

    def program():
        seed = np.random.RandomState(1)
        try:
            return getattr(nx, name)(nx.star_graph(4), seed=seed, **options)
        finally:
            next_numbers.append(seed.rand())

    assert_unchanged_by_priority(program)
    assert next_numbers[0] == next_numbers[1]


def test_forceatlas2_stores_its_positions():
    assert_agrees(FORCEATLAS2, network(9), seed=1, store_pos_as="at", mutates=True)


def test_the_alias_is_covered():
    assert_patch_agrees(f"networkx.{SPRING}", nx.fruchterman_reingold_layout, network(9), seed=1)


def test_draw_is_covered():
    from matplotlib.figure import Figure

    def drawn(G):
        np.random.seed(1)
        axes = Figure().subplots()
        nx.draw(G, ax=axes)
        return axes.collections[0].get_offsets().tolist()

    assert_patch_agrees(f"networkx.{SPRING}", drawn, network(9))


LAYOUTS = {
    "force": lambda G, steps: nx.spring_layout(G, seed=1, iterations=steps, method="force"),
    "energy": lambda G, steps: nx.spring_layout(G, seed=1, iterations=steps),
    "forceatlas2": lambda G, steps: nx.forceatlas2_layout(G, seed=1, max_iter=steps),
}


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_threads_change_nothing(layout):
    G, results = network(1100), []
    for threads in (1, 3):
        with nx_spatial.enable(), nx.config.backends.spatial(threads=threads), fast_paths_forced():
            results.append(coordinates(layout(G, 3)))
    assert np.array_equal(*results)


@pytest.mark.parametrize("method", ["force", "forceatlas2"])
def test_memory_is_linear(method):
    G = nx.path_graph(4000)
    with nx_spatial.enable(), nx.config.backends.spatial(threads=1):
        LAYOUTS[method](nx.path_graph(500), 1)  # Imports all that is needed.
        tracemalloc.start()
        try:
            LAYOUTS[method](G, 1)
            peak = tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()
    assert peak < 1000 * len(G)


def test_kamada_kawai_refuses_what_cannot_fit():
    with nx_spatial.enable(), pytest.raises(MemoryError, match="distances between"):
        nx.kamada_kawai_layout(nx.empty_graph(300_000))


@pytest.mark.parametrize(
    "layout",
    [*LAYOUTS.values(), lambda G, _: nx.kamada_kawai_layout(G.subgraph(range(len(G) // 10)))],
    ids=[*LAYOUTS, "kamada-kawai"],
)
def test_ctrl_c(layout):
    small, large = network(50), network(20_000)
    with nx_spatial.enable():
        before = layout(small, 2)
        assert_ctrl_c_stops(lambda: layout(large, 10_000), after=0.3)
        assert_same(layout(small, 2), before)
