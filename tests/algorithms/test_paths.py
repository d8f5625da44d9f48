"""The path functions at sizes where rows are read in batches, and on input that is easy to miss."""

import enum
import gc
import math
import pickle
import random
import sys
import threading
import weakref
from fractions import Fraction
from itertools import islice

import networkx as nx
import numpy as np
import pytest

import nx_spatial
from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.core.graph.cache import cache_entry
from nx_spatial.core.graph.copying import subgraph_copy
from nx_spatial.core.graph.weights import PATH_LENGTH
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.engines.searches.repeated import search_to_the_end
from nx_spatial.engines.searches.setup import search_on, search_on_arrays
from tests.differential.compare import assert_agrees, assert_same, outcome
from tests.differential.graphs import CLASSES, LABELS, WEIGHTS


@pytest.fixture(autouse=True)
def searches_on_arrays(monkeypatch):
    """The differential cases reach `small_bfs`. These tests are of the search for larger graphs."""
    monkeypatch.setattr(tuning, "small_bfs_nodes", 0)


def town(cls=nx.Graph, weights="tenths", label=LABELS[2], side=16, seed=0):
    """A shuffled grid with a hub, loops, parallel edges, and attributes in varying order."""
    rng = random.Random(seed)
    n = side * side
    edges = [(i, i + step) for i in range(n - side) for step in (1, side)]
    edges += [(v, u) for u, v in edges if rng.random() < 0.7]
    edges += [(n // 2, i) for i in range(0, n, 7)] + [(5, 5)]
    rng.shuffle(edges)
    G = cls()
    for u, v in edges:
        weight = WEIGHTS[weights](rng)
        data = {"name": "High Street"} if rng.random() < 0.3 * (seed % 2) else {}
        G.add_edge(label(u), label(v), **data, **({} if weight is None else {"weight": weight}))
    return G


def assert_identical(function, *args, **kwargs):
    """Equal to the last bit, in type and in order."""
    ours = outcome(function, args, {**kwargs, "backend": "spatial"})
    assert repr(ours) == repr(outcome(function, args, {**kwargs, "backend": "networkx"}))


def assert_searches_agree(G, s, t, weight="weight"):
    assert_identical(nx.single_source_dijkstra, G, s, weight=weight)
    assert_identical(nx.multi_source_dijkstra, G, [s, t, s], cutoff=3, weight=weight)
    assert_identical(nx.dijkstra_predecessor_and_distance, G, s, weight=weight)
    assert_identical(nx.bidirectional_dijkstra, G, s, t, weight)
    assert_identical(nx.shortest_path, G, target=t, weight=weight)
    assert_identical(nx.single_source_bellman_ford, G, s, weight=weight)
    assert_identical(nx.voronoi_cells, G, {s, t}, weight)
    assert_identical(nx.shortest_path, G, s, t)
    assert_identical(nx.single_target_shortest_path, G, t, cutoff=9)
    assert_identical(nx.predecessor, G, s, return_seen=True)


@pytest.mark.parametrize("cls", CLASSES)
@pytest.mark.parametrize(("seed", "weights"), list(enumerate(WEIGHTS)))
def test_many_routes_move_to_arrays(cls, seed, weights, monkeypatch):
    monkeypatch.setattr(tuning, "search_snapshot_after", 1)
    monkeypatch.setattr(tuning, "search_snapshot_nodes", 0)
    G, rng = town(cls, weights, LABELS[seed % len(LABELS)], 9, seed), random.Random(seed)
    for _ in range(20):
        assert_identical(nx.bidirectional_dijkstra, G, *rng.sample(list(G), 2))
    if sys.version_info >= (3, 12) and weights != "negative":
        assert cache_entry(G).routes.arrays.idle


@pytest.mark.parametrize("cls", CLASSES)
@pytest.mark.parametrize(("seed", "weights"), list(enumerate(WEIGHTS)))
def test_wide_searches(cls, seed, weights):
    label = LABELS[(seed + CLASSES.index(cls)) % len(LABELS)]
    G = town(cls, weights, label, seed=seed)
    assert_searches_agree(G, label(1), label(230))
    if weights != "negative":
        assert_identical(nx.astar_path, G, label(1), label(230), lambda u, _: len(str(u)) % 3)


@pytest.mark.parametrize("cls", CLASSES)
def test_wide_searches_in_views(cls):
    G = town(cls, label=int)
    views = [
        G.subgraph(range(20, 250)),
        G.subgraph([128, 21, 35, 42, 49, 22, 140, 129]),  # The hub's row is long for this one.
        nx.restricted_view(G, [17], []),
        nx.subgraph_view(G, filter_edge=lambda u, v, key=0: (u + v + key) % 5),
        G.edge_subgraph(list(G.edges)[20:]).subgraph([128, 21, 35, 42, 49, 22, 140, 129]),
        nx.restricted_view(G.subgraph(range(20, 250)), [37], []),
        G.to_undirected(as_view=True),
    ]
    if G.is_directed():
        views += [views[0].reverse(copy=False), G.reverse(copy=False).subgraph(range(200))]
    for view in views:
        assert_searches_agree(view, 21, 140)
        assert_agrees("ego_graph", view, 128, 2)


def test_each_node_is_the_object_that_networkx_meets():
    rng = random.Random(1)
    G = town(label=lambda i: rng.choice([int, int, float, np.int64])(i))
    assert_searches_agree(G, np.int64(1), 230.0)
    assert_searches_agree(town(label=int), np.int64(1), np.int64(230))
    assert_identical(nx.all_pairs_shortest_path_length, G.subgraph(range(80)).copy())


def test_tuples_that_are_equal_but_not_alike_stay_apart():
    rng = random.Random(1)
    kinds = [float, float, np.float64, int, lambda x: float(x) or -0.0]
    G = town(nx.MultiGraph, label=lambda i: (rng.choice(kinds)(i % 16), f"row {i // 16}"))
    assert_searches_agree(G, (1, "row 0"), (0, "row 14"))


def test_rows_with_gaps_and_attributes_that_share_their_keys():
    class Street:
        def __init__(self, weight):
            self.name, self.weight = "High Street", weight

    class Streets(nx.MultiDiGraph):
        def edge_attr_dict_factory(self):
            return vars(Street(0.25))

    G = town(Streets, "missing", LABELS[3])
    G.remove_edges_from(list(G.edges)[::5])
    assert_searches_agree(G, "node 1", "node 230")


def test_a_weight_may_have_any_name():
    name = enum.Enum("Cost", "TIME").TIME
    G = town(label=int)
    for *_, data in G.edges(data=True):
        data[name] = data.pop("weight")
    assert_searches_agree(G, 1, 230, name)


@pytest.mark.parametrize("seed", range(3))
def test_bellman_ford_with_negative_edges_and_then_a_negative_cycle(seed):
    rng = random.Random(seed)
    G = town(nx.DiGraph, "zeros", int, seed=seed)
    height = {node: rng.randint(0, 9) for node in G}
    for u, v, data in G.edges(data=True):
        data["weight"] += height[v] - height[u]
    for _ in range(2):
        assert_identical(nx.single_source_bellman_ford, G, 1)
        assert_identical(nx.shortest_path, G, None, 230, "weight", "bellman-ford")
        G.add_edge(230, 1, weight=-1000)
    with pytest.raises(nx.NetworkXUnbounded):
        nx.bellman_ford_path(G, 1, 230, backend="spatial")


def searched_often(cls, weights="tenths"):
    G = town(cls, weights, int)
    G.add_edge("island", "rock", weight=1)
    for _ in range(3):
        nx.single_source_dijkstra_path_length(G, 128, backend="spatial")
    return G


@pytest.mark.parametrize("cls", CLASSES)
def test_only_wide_searches_move_to_arrays(cls):
    G = searched_often(cls, "mixed")
    assert search_to_the_end(
        G, [128], PATH_LENGTH.reader("weight", G.is_multigraph())
    ).arcs.on_arrays
    assert not search_to_the_end(G, ["island"], None).arcs.on_arrays
    assert_searches_agree(G, 128, 230)
    assert_identical(nx.multi_source_dijkstra, G, ["island", 128.0])
    assert_identical(nx.single_source_shortest_path, G, 128)
    assert b"nx_spatial" not in pickle.dumps(G)


@pytest.mark.parametrize("cls", CLASSES)
def test_searches_on_kept_arrays_see_every_edit(cls):
    def failing(method, *edge):
        with pytest.raises((nx.NetworkXError, ValueError, TypeError)):
            method([edge, None])

    def set_weights(weight, edges):
        for *_, data in edges:
            data["weight"] = weight

    def replace(G, u, v, w):
        failing(G.remove_edges_from, u, v)
        failing(G.add_edges_from, u, w, {"weight": 0.01})

    for edit in [
        lambda G: set_weights(7, G.edges(128, data=True)),
        lambda G: set_weights(Fraction(1, 3), G.edges("island", data=True)),
        lambda G: failing(G.add_edges_from, 128, 7, {"weight": 0.01}),
        lambda G: failing(G.add_edges_from, 128, "island"),
        lambda G: replace(G, 128, 7, 7),
        lambda G: replace(G, 128, 7, 250),
        lambda G: G.remove_node(7),
    ]:
        G = searched_often(cls)
        edit(G)
        assert_identical(nx.single_source_dijkstra, G, 128)


def test_nodes_whose_hashes_collide():
    labels = [
        -1,
        -2,
        0,
        sys.hash_info.modulus,
        1,
        sys.hash_info.modulus + 1,
        2**64,
        "a",
        (-1,),
        (-2,),
    ]
    assert_searches_agree(nx.cycle_graph(labels), -1, 2**64)


@pytest.mark.parametrize("place", [0, 15, 16, 17, 127, 128, 999])
def test_fronts_meet_anywhere_in_a_long_row(place):
    G = nx.star_graph(1000)
    G.add_edge(place + 1, "end")
    for graph in G, G.subgraph(G), nx.restricted_view(G, [], []):
        assert_identical(nx.shortest_path, graph, 0, place + 1)
        assert_identical(nx.shortest_path, graph, 0, "end")


def test_a_local_query_reads_only_what_it_explores():
    G = nx.path_graph(5000)
    G[4000][4001]["weight"] = Fraction(1, 3)
    assert_agrees("single_source_dijkstra", G, 0, cutoff=300)
    assert_agrees("shortest_path", G, 10, 200, weight="weight")
    assert_agrees("ego_graph", G, 10, 5, distance="weight")
    assert search_on(G).run([0], 3).arcs.nodes == [0, 1, 2, 3]


@pytest.mark.parametrize("cls", [nx.Graph, nx.DiGraph, "undirected view"])
@pytest.mark.parametrize("weights", ["tenths", "int", "float zeros", "mixed", None])
def test_the_first_simple_paths(cls, weights):
    G = town(nx.Graph if cls is nx.Graph else nx.DiGraph, weights or "int", int, side=9)
    if cls == "undirected view":
        G = G.to_undirected(as_view=True)
    ours, theirs = (
        list(islice(nx.shortest_simple_paths(G, 1, 70, weights and "weight", backend=backend), 40))
        for backend in ("spatial", "networkx")
    )
    assert ours == theirs


@pytest.mark.parametrize(
    "start",
    [
        lambda G, **options: nx.all_pairs_shortest_path_length(G, **options),
        lambda G, **options: nx.all_pairs_dijkstra(G, **options),
        lambda G, **options: nx.shortest_simple_paths(G, 1, 70, "weight", **options),
    ],
)
def test_lazy_results_see_edits_made_between_them(start):
    def collect(backend):
        G = town(label=int, side=9)
        results = start(G, backend=backend)
        taken = []
        for step in range(8):
            G.add_edge(step, 60 + step, weight=0.05)
            G[10][11]["weight"] = step / 20
            taken += islice(results, 3)
        return taken

    assert_same(collect("spatial"), collect("networkx"))


@pytest.mark.parametrize("weight", [Fraction(1, 3), np.float32(0.1), 2**60, math.nan, None])
def test_unusual_weights_are_left_to_networkx(weight):
    G = nx.cycle_graph(6)
    G[2][3]["weight"] = weight
    for function, args in [
        (nx.single_source_dijkstra, (G, 0)),
        (nx.all_pairs_dijkstra_path_length, (G,)),
        (nx.astar_path, (G, 1, 3)),
        (nx.bellman_ford_path, (G, 1, 3)),
        (nx.shortest_simple_paths, (G, 2, 3, "weight")),
    ]:
        with pytest.raises(NotImplementedError):
            function(*args, backend="spatial")
        expected = outcome(function, args, {})
        with nx_spatial.enable():
            assert repr(outcome(function, args, {})) == repr(expected)


def test_lazy_results_go_on_after_an_unusual_weight():
    G = nx.ladder_graph(12)
    G[9][10]["weight"] = Fraction(1, 3)
    assert_identical(nx.all_pairs_dijkstra_path_length, G, 2)
    assert_identical(nx.shortest_simple_paths, G, 0, 1, "weight")


def test_a_sum_too_large_for_a_double_is_left_to_networkx():
    G = nx.path_graph(5)
    nx.set_edge_attributes(G, 2**52 + 1, "weight")
    with nx_spatial.enable():
        assert nx.dijkstra_path_length(G, 0, 3) == 3 * (2**52 + 1)


@pytest.mark.parametrize("cutoff", [True, 2**53 + 1, 10**30, np.float64(2), -math.inf])
def test_cutoffs_and_infinite_weights(cutoff):
    G = nx.path_graph(5)
    G[1][2]["weight"], G[3][4]["weight"] = 2.0**53, math.inf
    assert_agrees("single_source_dijkstra", G, 1, cutoff=cutoff)
    assert_agrees("single_source_shortest_path", G, 1, cutoff=cutoff)
    assert_agrees("single_source_dijkstra", G, 1)


def test_the_heuristic_is_asked_as_networkx_asks_it():
    def questions(backend):
        asked = []
        nx.astar_path(G, 1, 230, lambda *ends: asked.append(ends) or ends[0] % 4, backend=backend)
        return asked

    G = town(label=int)
    assert questions("spatial") == questions("networkx")


def test_a_node_that_empties_the_graph_does_no_harm():
    class Meddler:
        armed = False

        def __hash__(self):
            if self.armed:
                G.clear_edges()
            return 7

    G = nx.Graph((0, node, {"weight": 1.5}) for node in [Meddler(), *map(str, range(50))])
    Meddler.armed = True
    lengths = nx.single_source_dijkstra_path_length(G, 0, backend="spatial")
    assert set(lengths.values()) == {0, 1.5}


def test_paths_hold_one_reference_for_each_mention():
    class Place:
        pass

    G = nx.relabel_nodes(nx.balanced_tree(2, 5), lambda _: Place())
    nodes = list(G)
    before = [sys.getrefcount(node) for node in nodes]
    paths = list(nx.multi_source_dijkstra_path(G, nodes[3:5], backend="spatial").values())
    mentions = [sum(path.count(node) for path in paths) for node in nodes]
    assert np.array_equal([sys.getrefcount(node) for node in nodes], np.add(before, mentions))
    watched = weakref.ref(nodes[1])
    del G, nodes, paths
    gc.collect()
    assert watched() is None


def test_references_are_counted_whenever_a_node_is_hashed():
    class Place:
        uncounted = None

        def __hash__(self):
            if self is last and Place.uncounted is not None:
                mentions = sum(type(holder) is list for holder in gc.get_referrers(first))
                Place.uncounted.append(mentions - sys.getrefcount(first))
            return id(self) >> 4

    first, *others, last = [Place() for _ in range(100)]
    G = nx.path_graph([first, *others, last])
    Place.uncounted = []
    nx.single_source_shortest_path(G, first, backend="spatial")
    assert max(Place.uncounted) < 0


@pytest.mark.parametrize("backward", [False, True])
def test_paths_that_take_several_batches(backward):
    G = nx.path_graph(map(str, range(1000, 5500)))
    nodes = list(G)
    search = nx.single_target_shortest_path if backward else nx.single_source_shortest_path
    before = [sys.getrefcount(node) for node in nodes]
    with nx.config(cache_converted_graphs=False):
        paths = list(search(G, nodes[0], backend="spatial").values())
    added = np.subtract([sys.getrefcount(node) for node in nodes], before)
    assert added.tolist() == list(range(len(G), 0, -1))
    for i in range(0, len(G), 499):
        assert paths[i] == nodes[: i + 1][:: -1 if backward else 1]


def test_searches_on_arrays_are_those_on_dicts_on_any_thread():
    G = town(nx.MultiDiGraph, "mixed")
    graph, sources, found = adjacency(G, "weight"), list(G)[:10], []

    def work():
        search = search_on_arrays(graph)
        found.append([search.run([source]).lengths() for source in sources])

    threads = [threading.Thread(target=work) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert_same(found, [[nx.single_source_dijkstra_path_length(G, s) for s in sources]] * 3)


@pytest.mark.parametrize("threads", [1, 3])
def test_floyd_warshall_makes_the_sums_of_networkx(config, threads):
    config.threads = threads
    rng = random.Random(1)
    G = nx.gnm_random_graph(501, 2000, seed=1, directed=True)
    height = [rng.uniform(0, 5) for _ in G]
    for u, v, data in G.edges(data=True):  # Some edges are negative, and no cycle is.
        data["weight"] = rng.uniform(0.1, 1) + height[v] - height[u]
    ours = nx.floyd_warshall_numpy(G, backend="spatial")
    assert np.array_equal(ours, nx.floyd_warshall_numpy(G))


@pytest.mark.parametrize("weight", ["weight", None])
def test_the_distance_matrix_of_a_large_sparse_graph(weight):
    G = town(nx.MultiDiGraph, "float zeros", side=40)
    nodes = random.Random(1).sample(list(G), len(G))
    matrix = nx.floyd_warshall_numpy(G, nodes, weight, backend="spatial")
    for row in (0, 63, 64, len(G) - 1):
        lengths = nx.shortest_path_length(G, nodes[row], weight=weight)
        assert matrix[row].tolist() == [lengths.get(node, math.inf) for node in nodes]


def test_a_distance_matrix_too_large_for_memory_is_refused(monkeypatch):
    monkeypatch.setattr("nx_spatial.core.runtime.memory._available", lambda: 10**8)
    with pytest.raises(MemoryError, match="5,000 nodes"):
        nx.floyd_warshall_numpy(nx.empty_graph(5000), backend="spatial")


@pytest.mark.parametrize("cls", CLASSES)
def test_an_ego_graph_is_an_independent_copy(cls):
    G = town(cls, label=int)
    G.graph["crs"], G.nodes[40]["tags"] = "EPSG:4326", ["corner"]
    for undirected in (False, True):
        ego = assert_agrees("ego_graph", G, 40, 0.5, undirected=undirected, distance="weight")
    assert ego.graph is not G.graph
    assert ego.nodes[40] is not G.nodes[40]
    assert ego.nodes[40]["tags"] is G.nodes[40]["tags"]
    for *_, data in ego.edges(data=True):
        data["weight"] = "edited"
    assert "edited" not in repr(G.adj)
    mirror = ego.pred if ego.is_directed() else ego.adj
    assert all(weight == "edited" for _, _, weight in ego.edges(data="weight"))
    assert all(mirror[v][u] == ego.adj[u][v] for u, v in ego.edges())


def test_a_subclass_copies_itself_in_its_own_way():
    class Stamped(nx.Graph):
        def copy(self):
            copy = super().copy()
            copy.stamp = "copied"
            return copy

    assert subgraph_copy(nx.path_graph(4, Stamped), [1, 2]).stamp == "copied"
