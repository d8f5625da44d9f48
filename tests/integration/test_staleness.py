"""No answer comes from a graph as it used to be, however it was edited."""

import copy
import pickle
import random
import sys
from collections import UserDict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import networkx as nx
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import Bundle, RuleBasedStateMachine, initialize, rule

from nx_spatial.core.graph.internals import is_view
from nx_spatial.core.graph.weights import PATH_LENGTH
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.engines.searches import repeated
from nx_spatial.engines.searches.repeated import search_to_target
from tests.differential.compare import assert_same, assert_unchanged_by_priority, outcome
from tests.differential.graphs import CLASSES

#: Ways to ask for the distance from a to c: by reading dicts, and by arrays.
DISTANCES = [
    lambda G, **ours: nx.shortest_path_length(G, "a", "c", "weight", **ours),
    lambda G, **ours: nx.bidirectional_dijkstra(G, "a", "c", **ours)[0],
    lambda G, **ours: dict(nx.all_pairs_dijkstra_path_length(G, **ours))["a"]["c"],
    lambda G, **ours: nx.floyd_warshall_numpy(G, **ours)[0, 2],
    lambda G, **ours: nx.eccentricity(G, weight="weight", **ours)["c"],
]


@pytest.fixture(autouse=True)
def _arrays_from_the_second_search(monkeypatch):
    """These graphs are too small, and edited too often, to have their arrays kept otherwise."""
    monkeypatch.setattr(tuning, "search_snapshot_nodes", 0)
    monkeypatch.setattr(tuning, "search_snapshot_after", 1)


@pytest.fixture(params=DISTANCES)
def distance(request):
    return lambda G: request.param(G, backend="spatial")


@pytest.fixture
def triangle():
    G = nx.Graph()
    G.add_weighted_edges_from([("a", "b", 1), ("b", "c", 1), ("a", "c", 5)])
    return G


@pytest.mark.parametrize(
    "edit",
    [
        lambda G: G["a"]["b"].update(weight=9),
        lambda G: G.subgraph("ab")["a"]["b"].update(weight=9),
        lambda G: nx.set_edge_attributes(G, {("a", "b"): 9}, "weight"),
    ],
)
def test_an_edited_weight_counts(triangle, distance, edit):
    view = triangle.subgraph("abc")
    assert distance(triangle) == distance(view) == 2
    edit(triangle)
    assert distance(triangle) == distance(view) == 5


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda G: pickle.loads(pickle.dumps(G))])
def test_a_copy_has_its_own_weights(triangle, distance, duplicate):
    assert distance(triangle) == 2
    other = duplicate(triangle)
    other["a"]["b"]["weight"] = 9
    assert (distance(other), distance(triangle)) == (5, 2)


def test_a_view_sees_an_edge_added_behind_it(triangle, distance):
    triangle.remove_edge("a", "b")
    view = triangle.subgraph("abc")
    assert distance(view) == 5
    triangle.add_edge("a", "b", weight=1)
    assert distance(view) == 2


def test_an_edge_added_by_a_call_that_failed_counts():
    def hops():
        return [
            nx.shortest_path_length(G, 0, 3, backend="spatial"),
            nx.floyd_warshall_numpy(G, backend="spatial")[0, 3],
            3 / nx.closeness_centrality(G, backend="spatial")[0] - 3,
        ]

    G = nx.path_graph(4)
    assert hops() == pytest.approx([3, 3, 3])
    with pytest.raises(nx.NetworkXError):
        G.add_edges_from([(0, 3), (1,)])
    assert hops() == pytest.approx([1, 1, 1])


QUERIES = [
    lambda G, u, v, **how: nx.dijkstra_path(G, u, v, **how),
    lambda G, u, v, **how: nx.dijkstra_path_length(G, u, v, **how),
    lambda G, u, v, **how: nx.shortest_path(G, u, v, "weight", **how),
    lambda G, u, v, **how: nx.single_source_dijkstra(G, u, **how),
    lambda G, u, v, **how: nx.ego_graph(G, u, 3, distance="weight", **how),
    lambda G, u, v, **how: nx.all_pairs_shortest_path(G, **how),
    lambda G, u, v, **how: nx.floyd_warshall_numpy(G, **how),
    lambda G, u, v, **how: nx.closeness_centrality(G, distance="weight", **how),
    lambda G, u, v, **how: nx.harmonic_centrality(G, **how),
    lambda G, u, v, **how: nx.betweenness_centrality(G, weight="weight", **how),
    lambda G, u, v, **how: nx.clustering(G, **how),
    lambda G, u, v, **how: nx.core_number(G, **how),
    lambda G, u, v, **how: nx.adjacency_matrix(G, **how),
    lambda G, u, v, **how: (
        nx.strongly_connected_components if G.is_directed() else nx.connected_components
    )(G, **how),
]


def swap_through_the_dicts(G):
    for u, v in (0, 1), (50, 51):
        del G._adj[u][v], G._adj[v][u]
    for u, v in (0, 50), (1, 51):
        G._adj[u][v] = G._adj[v][u] = {}


class Rewirable(nx.Graph):
    swap = swap_through_the_dicts


def swap_by_edits_that_fail(G):
    with pytest.raises(TypeError):
        G.remove_edges_from([(0, 1), (50, 51), None])
    with pytest.raises(TypeError):
        G.add_edges_from([(0, 50), (1, 51), None])


def replace_an_edge(G):
    G._adj[0][1] = G._adj[1][0] = {"weight": 70}


def replace_a_row(G):
    G._adj[0] = dict(reversed(G._adj[0].items()))


def rename_a_neighbor(G):
    G._adj[0][99.0] = G._adj[0].pop(99)


@pytest.mark.parametrize(
    "edit",
    [
        swap_through_the_dicts,
        lambda G: G.swap(),
        swap_by_edits_that_fail,
        replace_an_edge,
        replace_a_row,
        rename_a_neighbor,
    ],
)
@pytest.mark.parametrize("query", QUERIES)
def test_an_edit_that_networkx_is_not_told_of_counts(query, edit):
    G = nx.cycle_graph(100, Rewirable)
    for _ in range(3):
        outcome(query, (G, 0, 50), {"backend": "spatial"})
    edit(G)
    ours, theirs = (outcome(query, (G, 0, 50), {"backend": b}) for b in ("spatial", "networkx"))
    assert_same(ours, theirs)


@pytest.fixture(params=["watched", "compared"])
def _either_check(request, monkeypatch):
    if request.param == "compared":
        monkeypatch.setattr(repeated, "watch", lambda dicts: False)


def attributes(G, u, v):
    return G._adj[u][v][0] if G.is_multigraph() else G._adj[u][v]


def replace_the_attributes(G, mapping=dict):
    if G.is_multigraph():
        G._adj[0][1][0] = mapping(weight=2)
    else:
        G._adj[0][1] = mapping(weight=2)


def replace_all_rows(G):
    G._adj = dict(G._adj)


SILENT_EDITS = [
    lambda G: attributes(G, 0, 1).__setitem__("weight", 70),
    lambda G: attributes(G, 0, 1).update(weight=2.0),
    lambda G: attributes(G, 0, 1).__ior__({"weight": 0}),
    lambda G: attributes(G, 0, 1).update(weight=None),
    lambda G: attributes(G, 0, 1).update(weight=-1),
    lambda G: attributes(G, 0, 1).pop("weight"),
    lambda G: attributes(G, 0, 1).popitem(),
    lambda G: attributes(G, 0, 1).clear(),
    lambda G: attributes(G, 1, 2).setdefault("weight", 5),
    lambda G: attributes(G, 1, 2).update({"weight": 5}),
    lambda G: G._adj[1].pop(2),
    lambda G: G._adj[0].update({40: G._adj[0][1]}),
    lambda G: G._adj.update({1: {}}),
    lambda G: G.add_edge(0, 1, weight=0),
    lambda G: G.remove_node(1),
    replace_the_attributes,
    lambda G: replace_the_attributes(G, UserDict),
    replace_all_rows,
]


@pytest.mark.usefixtures("_either_check")
@pytest.mark.parametrize("cls", CLASSES)
@pytest.mark.parametrize("edit", SILENT_EDITS)
def test_kept_searches_see_an_edit_and_the_next_one(cls, edit):
    def program():
        G = nx.cycle_graph(100, cls)
        attributes(G, 0, 1)["weight"] = 2
        for change in edit, lambda G: attributes(G, 0, 1).update(weight=9), edit, len:
            for target in 45, 44, 43, 3, 42, "absent":
                yield outcome(nx.single_source_dijkstra, (G, 0, target), {})
            yield outcome(nx.single_source_dijkstra_path_length, (G, 0), {})
            with suppress(KeyError, nx.NetworkXError):
                change(G)
            yield outcome(nx.dijkstra_path_length, (G, 0, 3), {})

    assert_unchanged_by_priority(program)


@pytest.mark.parametrize("cls", CLASSES)
@pytest.mark.parametrize("edit", SILENT_EDITS)
def test_kept_routes_see_an_edit_and_the_next_one(cls, edit):
    def program():
        G = nx.cycle_graph(50, cls)
        attributes(G, 0, 1)["weight"] = 2
        for change in edit, lambda G: attributes(G, 0, 1).update(weight=9), edit, len:
            for target in *range(28, 20, -1), 3, 1:
                yield outcome(nx.bidirectional_dijkstra, (G, 48, target), {})
            yield outcome(nx.bidirectional_dijkstra, (G, 48, 3, "other"), {})
            with suppress(KeyError, nx.NetworkXError):
                change(G)
            yield outcome(nx.bidirectional_dijkstra, (G, 48, 1), {})

    assert_unchanged_by_priority(program)


@pytest.mark.usefixtures("_either_check")
def test_a_thread_sees_its_edits_while_others_keep_searches():
    G = nx.path_graph(300)
    nx.set_edge_attributes(G, 1, "fixed")

    def ask(source):
        for target in [*range(100, 300)] * 2:
            length = nx.dijkstra_path_length(G, source, target, "fixed", backend="spatial")
            assert length == target - source
            route = nx.shortest_path(G, source, target, "fixed", backend="spatial")
            assert route == list(range(source, target + 1))

    def edit_and_ask():
        for step in range(400):
            if step % 7 == 0:
                G[0][1]["weight"] = first = step
            assert nx.dijkstra_path_length(G, 0, 200, backend="spatial") == first + 199

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor() as pool:
            for job in pool.submit(edit_and_ask), *(pool.submit(ask, s) for s in (0, 0, 1)):
                job.result()
    finally:
        sys.setswitchinterval(interval)


@pytest.mark.usefixtures("_either_check")
@pytest.mark.parametrize("cls", CLASSES)
def test_one_source_and_target_after_target(cls):
    """The complete search is kept and used, and yields to every change of a weight or its type."""

    def program():
        G, rng = cls(nx.connected_watts_strogatz_graph(60, 4, 0.2, seed=1)), random.Random(1)
        edges = [data for *_, data in G.edges(data=True)]
        for source in 0, 7, 9:
            for target in [*G, "absent"] * 2:
                if rng.random() < 0.1:
                    for data in rng.sample(edges, 9):
                        data["weight"] = rng.choice([1, 1.0, 3, 0.5])
                weight = "weight" if rng.random() < 0.95 else "unset"
                yield outcome(nx.dijkstra_path_length, (G, source, target, weight), {})
                yield outcome(nx.dijkstra_path, (G, source, target, weight), {})

    assert_unchanged_by_priority(program)


def test_a_kept_search_serves_far_targets_and_passes_no_negative_edge():
    G, reader = nx.path_graph(100), PATH_LENGTH.reader("weight", False)
    *_, kept, again = (search_to_target(G, 0, target, reader) for target in range(70, 75))
    assert again is kept
    assert (search_to_target(G, 0, 3, reader) is kept) == (sys.version_info >= (3, 12))
    G[5][6]["name"] = "A near target does not repay a comparison."
    assert search_to_target(G, 0, 3, reader).rows_read == 4
    assert search_to_target(G, 0, 80, reader) is kept
    G[98][99]["weight"] = -1
    for target in range(70, 75):
        assert nx.dijkstra_path_length(G, 0, target, backend="spatial") == target


def test_repeated_searches_read_each_end_of_an_edge():
    G = nx.cycle_graph(100)
    for _ in range(3):
        nx.single_source_dijkstra_path_length(G, 1, backend="spatial")
    G._adj[1][0] = {"weight": 0.5}
    for _ in range(3):
        assert nx.single_source_dijkstra_path_length(G, 1, backend="spatial")[0] == 0.5
        assert nx.single_source_dijkstra_path_length(G, 0, backend="spatial")[1] == 1


@pytest.mark.parametrize("whole_rows", [False, True])
@pytest.mark.parametrize(
    "search", [nx.connected_components, nx.biconnected_components, nx.articulation_points]
)
def test_an_edit_between_components_that_networkx_is_not_told_of_counts(search, whole_rows):
    def program():
        G = nx.disjoint_union(nx.balanced_tree(3, 4), nx.empty_graph(2))
        for i, found in enumerate(search(G)):
            for u, v in [(2, 3), (3, 2), (121, 122), (122, 121)] if i == 0 else []:
                if whole_rows:
                    G._adj[u] = G._adj[u].copy()
                G._adj[u][v] = {}
            yield found

    assert_unchanged_by_priority(program)


nodes = st.integers(0, 7)
weights = st.sampled_from([1, 2, 3, 0.5, 2.5])


def behind(G):
    return behind(G._graph) if is_view(G) else G


class EditsAndQueries(RuleBasedStateMachine):
    """After every step, every graph and view so far answers as networkx does."""

    graphs = Bundle("graphs")

    def __init__(self):
        super().__init__()
        self.made = []
        self.step = 0

    def keep(self, G):
        self.made.append(G)
        self.ask()
        return G

    def ask(self, u=0, v=4):
        self.step += 1
        for G in self.made[:1] + self.made[1:][-2:]:
            for query in QUERIES[self.step % 4 :: 4]:
                ours, theirs = (
                    outcome(query, (G, u, v), {"backend": backend})
                    for backend in ("spatial", "networkx")
                )
                assert_same(ours, theirs)

    @initialize(target=graphs, cls=st.sampled_from(CLASSES))
    def start(self, cls):
        return self.keep(nx.cycle_graph(6, cls))

    @rule(G=graphs, u=nodes, v=nodes, weight=weights, fail=st.booleans())
    def add_edge(self, G, u, v, weight, fail):
        with suppress(nx.NetworkXError):
            behind(G).add_edges_from([(u, v, {"weight": weight})] + [(u,)] * fail)
        self.ask(u, v)

    @rule(G=graphs, u=nodes, v=nodes, w=nodes)
    def move_edge(self, G, u, v, w):
        if behind(G).has_edge(u, v):
            behind(G).remove_edge(u, v)
            behind(G).add_edge(u, w)
        self.ask(u, v)

    @rule(G=graphs, u=nodes, put_back=st.booleans())
    def remove_node(self, G, u, put_back):
        behind(G).remove_nodes_from([u])
        behind(G).add_nodes_from([u] * put_back)
        self.ask()

    @rule(G=graphs, place=st.integers(0, 20), weight=weights)
    def set_weight_in_place(self, G, place, weight):
        if edges := list(G.edges(data=True)):
            edges[place % len(edges)][2]["weight"] = weight
        self.ask()

    @rule(target=graphs, G=graphs, shown=st.sets(nodes, min_size=3), how=st.integers(0, 2))
    def view(self, G, shown, how):
        if how == 0:
            return self.keep(G.subgraph(shown))
        if how == 1 and G.is_directed():
            return self.keep(G.reverse(copy=False))
        return self.keep(G.copy(as_view=True))

    @rule(target=graphs, G=graphs, how=st.integers(0, 2))
    def duplicate(self, G, how):
        if how == 0 or is_view(G):
            return self.keep(G.copy())
        pickled = pickle.dumps(G)
        assert b"nx_spatial" not in pickled
        return self.keep(pickle.loads(pickled) if how == 1 else copy.deepcopy(G))


TestEditsAndQueries = EditsAndQueries.TestCase
TestEditsAndQueries.settings = settings(
    max_examples=settings().max_examples // 4, stateful_step_count=12
)
