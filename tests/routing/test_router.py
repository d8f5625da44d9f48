"""Routes and matrices against a plain Dijkstra search."""

import copy
import heapq
import itertools
import math
import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nx_spatial
from _nx_spatial.graph.csr import Csr
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.engines.routing.matrices import dense_matrix
from nx_spatial.routing import router as router_module
from tests.processes import assert_ctrl_c_stops

pytestmark = pytest.mark.per_cpu

CLASSES = [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]
LENGTHS = {
    "real": lambda rng: rng.uniform(1, 100),
    "ties": lambda rng: rng.randint(1, 2),
    "tenths": lambda rng: rng.randint(1, 3) / 10,
    "zeros": lambda rng: rng.choice([0, 0, 0.1]),
    "extreme": lambda rng: rng.choice([1e-20, 1, 1e20, math.inf]),
}


def town(side, cls=nx.DiGraph, lengths="real", seed=0):
    """A lattice with gaps, one-way streets, parallel edges, loops and a few long links."""
    rng, G = random.Random(seed), cls()
    cells = list(itertools.product(range(side), repeat=2))
    G.add_nodes_from(rng.sample(cells, len(cells)))
    pairs = [*nx.grid_2d_graph(side, side).edges, *(rng.choices(cells, k=2) for _ in range(3))]
    for u, v in [*pairs, (cells[0], cells[0])]:
        for edge in [(u, v), (v, u), (u, v)]:
            if rng.random() < 0.5:
                G.add_edge(*edge, length=LENGTHS[lengths](rng))
    return G


def arc_length(G, u, v):
    return min(data["length"] for data in (G[u][v].values() if G.is_multigraph() else [G[u][v]]))


def dijkstra(G, sources, targets):
    rows = []
    for source in sources:
        settled, heap, count = {}, [(0.0, 0, source)], itertools.count(1)
        while heap:
            length, _, u = heapq.heappop(heap)
            if u not in settled:
                settled[u] = length
                for v in G[u]:
                    heapq.heappush(heap, (length + arc_length(G, u, v), next(count), v))
        rows.append([settled.get(target, math.inf) for target in targets])
    return np.array(rows).reshape(len(sources), len(targets))


def assert_close(found, expected):
    assert np.shape(found) == np.shape(expected)
    np.testing.assert_allclose(found, expected, rtol=1e-12, atol=0)


def check(router, G, sources, targets):
    expected = dijkstra(G, sources, targets)
    assert_close(router.matrix(sources, targets), expected)
    pairs = list(itertools.product(sources, targets))
    origins, destinations = [u for u, _ in pairs], [v for _, v in pairs]
    lengths, paths = router.distances(origins, destinations), router.paths(origins, destinations)
    assert_close(lengths, expected.ravel())
    for (u, v), length, path in zip(pairs, lengths, paths, strict=True):
        assert router.distance(u, v) == length
        if length == math.inf:
            assert path is None
            continue
        assert path == router.path(u, v)
        assert (path[0], path[-1], len(set(path))) == (u, v, len(path))
        walked = sum(arc_length(G, *step) for step in itertools.pairwise(path))
        assert math.isclose(walked, length, rel_tol=1e-12)


towns = st.builds(
    town,
    st.integers(1, 14),
    st.sampled_from(CLASSES),
    st.sampled_from(sorted(LENGTHS)),
    st.integers(0, 9999),
)
shapes = st.sampled_from([(1, 1), (3, 40), (40, 3), (0, 2), (9, 9)])


def some_nodes(G, shape):
    rng = random.Random(len(G.edges))
    return [rng.choices(list(G), k=count) for count in shape]


def without_hierarchy(patch):
    patch.setattr(router_module, "contract", lambda *_: None)


@settings(max_examples=120)
@given(towns, shapes, st.sampled_from([None, 0, 3, 32]))
def test_a_router_finds_shortest_routes(G, shape, label_doubles):
    with pytest.MonkeyPatch.context() as patch:
        if label_doubles is None:
            without_hierarchy(patch)
        else:
            patch.setattr(tuning, "router_label_doubles", label_doubles)
        router = nx_spatial.Router(G, weight="length")
    assert ("hierarchy" in repr(router)) == (label_doubles is not None)
    check(router, G, *some_nodes(G, shape))


@settings(max_examples=120)
@given(towns, shapes, st.sampled_from([0, math.inf]), st.sampled_from([0, 0.6, 3, 200, math.inf]))
def test_distance_matrix_is_the_same_by_every_method(G, shape, searches, cutoff):
    sources, targets = some_nodes(G, shape)
    expected = dijkstra(G, sources, targets)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tuning, "matrix_hierarchy_searches", searches)
        dense = nx_spatial.distance_matrix(G, sources, targets, weight="length")
        sparse = nx_spatial.distance_matrix(G, sources, targets, weight="length", cutoff=cutoff)
    assert_close(dense, expected)
    within = (expected <= cutoff) & (expected < math.inf)
    assert (sparse.format, sparse.shape) == ("csr", shape)
    assert np.array_equal(sparse.tocoo().coords, within.nonzero())
    assert_close(sparse.data, expected[within])


@pytest.mark.parametrize("cls", CLASSES)
@pytest.mark.parametrize("searches", [0, math.inf])
def test_the_default_is_all_nodes_in_order(cls, searches, monkeypatch):
    monkeypatch.setattr(tuning, "matrix_hierarchy_searches", searches)
    G = town(9, cls)
    expected, router = dijkstra(G, G, G), nx_spatial.Router(G, "length")
    assert router.nodes == list(G)
    assert_close(router.matrix(), expected)
    assert_close(nx_spatial.distance_matrix(G, weight="length"), expected)
    nx.set_edge_attributes(G, 1, "length")
    assert_close(nx_spatial.distance_matrix(G, weight=None), dijkstra(G, G, G))


@pytest.mark.parametrize("hierarchy", [True, False])
@pytest.mark.parametrize("shape", [(40, 40), (40, 5)])
def test_the_kernels_take_places_of_several_nodes(hierarchy, shape, monkeypatch):
    if not hierarchy:
        without_hierarchy(monkeypatch)
    G, rng = town(10), np.random.default_rng(1)
    router, between = nx_spatial.Router(G, "length"), dijkstra(G, G, G)
    first, last = (
        Csr(
            np.arange(0, 2 * n + 1, 2, dtype=np.int32),
            rng.integers(len(G), size=2 * n, dtype=np.int32),
            rng.uniform(0, 50, 2 * n),
        )
        for n in shape
    )
    ways = first.weight[:, None] + between[np.ix_(first.target, last.target)] + last.weight
    expected = ways.reshape(shape[0], 2, shape[1], 2).min(axis=(1, 3))
    matrix = dense_matrix(router._network, first, last, router._index, may_build=False)
    assert_close(matrix, expected)
    search, lengths, pairs = router._take_search(), np.empty(shape[1]), range(shape[1])
    search.distances(first, last, lengths, pairs)
    assert_close(lengths, expected.diagonal())
    for i, path in enumerate(search.paths(first, last, pairs)):
        block = ways[2 * i : 2 * i + 2, 2 * i : 2 * i + 2]
        a, b = np.add(np.unravel_index(block.argmin(), (2, 2)), 2 * i)
        u, v = router.nodes[first.target[a]], router.nodes[last.target[b]]
        assert path == (router.path(u, v) if block.min() < math.inf else None)


def test_a_social_network_is_searched_without_a_hierarchy():
    G, rng = nx.barabasi_albert_graph(2000, 4, seed=1), random.Random(1)
    nx.set_edge_attributes(G, {edge: rng.random() for edge in G.edges}, "length")
    router = pickle.loads(pickle.dumps(nx_spatial.Router(G, "length")))
    assert "Dijkstra" in repr(router)
    check(router, G, *some_nodes(G, (3, 20)))


def test_a_view_and_an_empty_graph_are_graphs_too():
    G = town(8)
    for view in (G.reverse(copy=False), G.subgraph(list(G)[:50])):
        check(nx_spatial.Router(view, "length"), view, *some_nodes(view, (5, 5)))
    assert nx_spatial.Router(nx.Graph(), None).matrix().shape == (0, 0)
    assert nx_spatial.distance_matrix(nx.Graph(), weight=None, cutoff=1).shape == (0, 0)


def test_edits_reach_only_a_reweighted_router():
    G = town(8, nx.MultiDiGraph)
    before, router = copy.deepcopy(G), nx_spatial.Router(G, "length")
    for *_, data in list(G.edges(data=True))[::2]:
        data["length"] *= 7
    u, v, data = next(iter(G.edges(data=True)))
    G.remove_edge(u, v)
    G.add_edge(u, v, **data)
    check(router.reweighted("length"), G, *some_nodes(G, (8, 8)))
    G.add_edge((0, 0), (7, 7), length=0)
    check(router, before, *some_nodes(G, (8, 8)))
    with pytest.raises(ValueError, match="edges have changed"):
        router.reweighted("length")


@pytest.mark.parametrize("cls", [nx.Graph, nx.DiGraph])
def test_a_pickled_router_gives_the_same_bits_and_takes_new_lengths(cls):
    G = town(12, cls)
    router = nx_spatial.Router(G, "length")
    stored = pickle.dumps(router)
    assert b"networkx" not in stored
    loaded = pickle.loads(stored)
    assert np.array_equal(loaded.matrix(), router.matrix())
    changes = dict(zip(list(G.edges)[::3], itertools.cycle([0, 500, math.inf])))
    nx.set_edge_attributes(G, changes, "length")
    check(loaded.reweighted(changes), G, *some_nodes(G, (8, 8)))
    with pytest.raises(ValueError, match="unpickled"):
        loaded.reweighted("length")
    with pytest.raises(ValueError, match="format 2"):
        loaded.__setstate__(router.__getstate__() | {"format": 2})


@pytest.mark.parametrize("hierarchy", [True, False])
def test_threads_share_a_router_and_change_no_bit(hierarchy, monkeypatch):
    if not hierarchy:
        without_hierarchy(monkeypatch)
    monkeypatch.setattr(tuning, "threads_from_steps", 0)
    G = town(20)
    origins, destinations = some_nodes(G, (1100, 1100))

    def answers(router):
        return (
            router.distances(origins, destinations).tolist(),
            list(map(router.distance, origins, destinations)),
            router.paths(origins, destinations),
            router.matrix(origins[:70], destinations[:90]).tolist(),
        )

    with nx.config.backends.spatial(threads=1):
        expected = answers(nx_spatial.Router(G, "length"))
    with nx.config.backends.spatial(threads=3), ThreadPoolExecutor(3) as pool:
        assert list(pool.map(answers, [nx_spatial.Router(G, "length")] * 3)) == [expected] * 3


@pytest.mark.parametrize("cls", CLASSES)
@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({}, r"\(1, 2\) has no attribute 'length'"),
        ({"length": -1}, r"\(1, 2\) is .*-1"),
        ({"length": math.nan}, r"\(1, 2\) is .*nan"),
        ({"length": "far"}, r"\(1, 2\) is .*'far'"),
    ],
)
def test_an_unusable_length_is_named(cls, data, message):
    G = cls([(0, 1, {"length": 1})])
    if G.is_multigraph():
        G.add_edge(1, 2, length=1)
    G.add_edge(1, 2, **data)
    for make in (nx_spatial.Router, nx_spatial.distance_matrix):
        with pytest.raises(ValueError, match=message):
            make(G, weight="length")


G3 = nx.Graph({0: [1], 2: []})


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda r: r.distance(0, 9), nx.NodeNotFound, "node 9"),
        (lambda r: r.path([0], 1), nx.NodeNotFound, r"node \[0\]"),
        (lambda r: r.matrix(np.array([0, -1])), nx.NodeNotFound, "node -1"),
        (lambda r: r.paths([0], ["x"]), nx.NodeNotFound, "node 'x'"),
        (lambda r: r.path(0, 2), nx.NetworkXNoPath, "from 0 to 2"),
        (lambda r: r.distances([0], [1, 2]), ValueError, "in pairs"),
        (lambda r: r.matrix(0), TypeError, "sources must be a list"),
        (lambda r: r.reweighted(len), TypeError, "weight must be the name"),
        (lambda r: r.reweighted([1.0]), TypeError, "weight must be the name.*not a list"),
        (lambda r: r.reweighted({(0, 2): 1}), nx.NetworkXError, "not in the graph"),
        (lambda r: r.reweighted({(0, 1): -1}), ValueError, "not negative"),
        (lambda r: r.reweighted({(0, 1, 0): 1}), ValueError, "pair of nodes"),
        (lambda r: r.reweighted({(0, 1): 1, (1, 0): 2}), ValueError, "two different"),
        (lambda r: r.matrix([0] * 10**6, [1] * 10**6), MemoryError, "1,000,000 by 1,000,000"),
        (lambda _: nx_spatial.distance_matrix(G3, weight=None, cutoff=-1), ValueError, "cutoff"),
        (
            lambda _: nx_spatial.distance_matrix(
                G3, [0] * 10**6, [1] * 10**6, weight=None, cutoff=1
            ),
            MemoryError,
            "sparse matrix",
        ),
    ],
)
def test_a_mistake_gets_a_clear_error(call, error, message):
    router = nx_spatial.Router(G3, None)
    with pytest.raises(error, match=message):
        call(router)
    assert router.path(0, 1) == [0, 1]


@pytest.mark.parametrize("hierarchy", [True, False])
def test_ctrl_c_leaves_a_router_usable(hierarchy, monkeypatch):
    if not hierarchy:
        without_hierarchy(monkeypatch)
    G = town(50, nx.Graph)
    router, (origins, destinations) = nx_spatial.Router(G, "length"), some_nodes(G, (9000, 9000))

    for call in (
        lambda: nx_spatial.Router(G, "length"),
        lambda: router.distances(origins, destinations),
        lambda: router.paths(origins, destinations),
        lambda: router.matrix(origins[:900], destinations),
    ):
        assert_ctrl_c_stops(call, after=0.01)
    check(router, G, origins[:2], destinations[:9])
