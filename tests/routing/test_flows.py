"""Flows and criticality, against listed paths and against graphs without an edge."""

import copy
import math
import pickle
import random
import warnings
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nx_spatial

CLASSES = [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]
every_class = pytest.mark.parametrize("kind", CLASSES)
seeds = given(st.integers(0, 2**32))
quick = settings(max_examples=40, deadline=None, derandomize=True)


def small_case(kind, seed):
    """Lengths in tenths tie only within rounding. There are loops, and edges of no length."""
    rng = random.Random(seed)
    nodes = [f"n{i}" for i in range(rng.randint(1, 8))]
    G = kind()
    G.add_nodes_from(nodes)
    for _ in range(rng.randint(0, 16)):
        tenths = rng.choice([0, 1, 1, 2, 3, 7])
        G.add_edge(*rng.choices(nodes, k=2), tenths=tenths, length=tenths / 10)
    trips = {tuple(rng.choices(nodes, k=2)): rng.choice([0, 1, 2.5, 40]) for _ in range(12)}
    return G, trips, [node for node in nodes if rng.random() < 0.15], rng


def parallel(G, u, v):
    if G.is_multigraph():
        return {(u, v, key): data["tenths"] for key, data in G[u][v].items()}
    return {(u, v): G[u][v]["tenths"]}


def best_routes(G, s, t, closed):
    if s == t:
        return 0, [[s]]
    simple = (nx.DiGraph if G.is_directed() else nx.Graph)(G)
    paths = [p for p in nx.all_simple_paths(simple, s, t) if not set(p[1:-1]) & set(closed)]
    costs = [sum(min(parallel(G, *step).values()) for step in pairwise(p)) for p in paths]
    best = min(costs, default=math.inf)
    return best / 10, [path for path, cost in zip(paths, costs, strict=True) if cost == best]


def plain_flows(G, trips, closed):
    flows, unrouted = dict.fromkeys(G.edges, 0.0), {}
    for (s, t), amount in trips.items():
        paths = best_routes(G, s, t, closed)[1]
        if amount and not paths:
            unrouted[s, t] = amount
        for step in (step for path in paths for step in pairwise(path)):
            bundle = parallel(G, *step)
            shortest = [edge for edge in bundle if bundle[edge] == min(bundle.values())]
            for u, v, *key in shortest:
                edge = (u, v, *key) if (u, v, *key) in flows else (v, u, *key)
                flows[edge] += amount / len(paths) / len(shortest)
    return flows, unrouted


def plain_losses(G, trips, closed=(), weight="length"):
    def lengths(H):
        def from_origin(s):
            arcs = H.to_directed()
            arcs.remove_edges_from([e for e in arcs.edges if e[0] in closed and e[0] != s])
            return nx.single_source_dijkstra_path_length(arcs, s, weight=weight)

        rows = {s: from_origin(s) for s in {s for s, _ in trips}}
        return {(s, t): rows[s][t] for s, t in trips if t in rows[s]}

    before, added, cut = lengths(G), {}, {}
    for edge in G.edges:
        H = G.copy()
        H.remove_edge(*edge)
        after = lengths(H)
        added[edge] = sum(trips[pair] * (after[pair] - before[pair]) for pair in after)
        cut[edge] = sum(trips[pair] for pair in before if pair not in after)
    return added, cut


def assert_same(ours, expected):
    assert list(ours) == list(expected)
    assert ours == pytest.approx(expected, rel=1e-9, abs=1e-9)


def reporting(function, *args, **kwargs):
    """The result, after checking that there was a warning just if some trips had no route."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        result = function(*args, **kwargs)
    assert ["no route" in str(w.message) for w in caught] == [True] * bool(result.unrouted)
    return result


def streets(kind, side, seed, lengths=(1, 2, 3)):
    rng, G = random.Random(seed), kind()
    G.add_nodes_from(grid := nx.grid_2d_graph(side, side))
    for u, v in (grid.to_directed() if G.is_directed() else grid).edges:
        if rng.random() < 0.85:
            G.add_edge(u, v, length=rng.choice(lengths))
    return G, rng


@every_class
@quick
@seeds
def test_flows_are_those_of_the_listed_paths(kind, seed):
    G, trips, closed, _ = small_case(kind, seed)
    before = copy.deepcopy(G)
    flows = reporting(nx_spatial.assign_flows, G, trips, weight="length", no_through=closed)
    expected, unrouted = plain_flows(G, trips, closed)
    assert_same(flows, expected)
    assert flows.unrouted == unrouted
    assert nx.utils.graphs_equal(G, before)


@every_class
@quick
@seeds
def test_huffs_rule(kind, seed):
    G, _, closed, rng = small_case(kind, seed)
    sent, pull = ({node: rng.choice([0, 1, 4.5]) for node in G} for _ in range(2))
    radius = rng.choice([0.3, math.inf])
    decay = rng.choice([None, 2.0, lambda d: 1 / (1 + d)])
    f = decay if callable(decay) else lambda d: math.exp(-(decay or 0) * d)
    trips, stranded = {}, {}
    for s in G:
        lengths = {t: best_routes(G, s, t, closed)[0] for t in G if pull[t]}
        shares = {t: pull[t] * f(d) for t, d in lengths.items() if d <= min(radius, 1e9)}
        trips |= {(s, t): sent[s] * share / sum(shares.values()) for t, share in shares.items()}
        if sent[s] and not shares:
            stranded[s, None] = sent[s]
    options = {"origins": sent, "destinations": pull, "decay": decay, "radius": radius}
    options |= {"weight": "length", "no_through": closed}
    flows = reporting(nx_spatial.assign_flows, G, **options)
    assert_same(flows, plain_flows(G, trips, closed)[0])
    loss = reporting(nx_spatial.edge_criticality, G, **options)
    assert flows.unrouted == loss.unrouted == stranded
    if seed % 4 == 0:
        added, cut = plain_losses(G, trips, closed)
        assert_same(loss.added_cost, added)
        assert_same(loss.cut_off, cut)


@every_class
@quick
@seeds
def test_criticality_is_the_change_without_each_edge(kind, seed):
    G, trips, closed, _ = small_case(kind, seed)
    options = {"weight": "length", "no_through": closed, "trips": trips if seed % 3 else None}
    loss = reporting(nx_spatial.edge_criticality, G, **options)
    added, cut = plain_losses(G, options["trips"] or {(s, t): 1 for s in G for t in G}, closed)
    assert_same(loss.added_cost, added)
    assert_same(loss.cut_off, cut)
    assert loss.unrouted == (plain_flows(G, trips, closed)[1] if seed % 3 else {})
    assert all(loss.added_cost[edge] == 0 for edge in added if added[edge] < 1e-9)


@pytest.mark.parametrize("kind", CLASSES[:2])
def test_criticality_in_deep_trees(kind):
    G, rng = streets(kind, 8, 1, range(1, 30))
    trips = {(s, t): rng.randint(1, 9) for s in rng.sample(list(G), 2) for t in list(G)[::2]}
    loss = reporting(nx_spatial.edge_criticality, G, weight="length", trips=trips)
    assert (loss.added_cost, loss.cut_off) == plain_losses(G, trips)


@every_class
@pytest.mark.parametrize("weight", [None, "length"])
def test_a_trip_for_each_pair_gives_betweenness(kind, weight):
    G, _ = streets(kind, 9, 2)
    trips = {(s, t): 1 if G.is_directed() else 0.5 for s in G for t in G}
    expected = nx.edge_betweenness_centrality(G, normalized=False, weight=weight)
    assert reporting(nx_spatial.assign_flows, G, trips, weight=weight) == pytest.approx(expected)


@pytest.mark.parametrize("kind", CLASSES[:2])
def test_short_trips_in_a_large_graph(kind):
    G, rng = streets(kind, 60, 3, (1, 1, 2, 2, 9))
    corner = [(x, y) for x in range(5) for y in range(5)]
    for trips in (
        {((0, 0), (x, 7)): 2 for x in range(9)},
        {(s, rng.choice(corner)): 3 for s in corner},
    ):
        expected = dict.fromkeys(G.edges, 0.0)
        for (s, t), amount in trips.items():
            paths = list(nx.all_shortest_paths(G, s, t, "length")) if nx.has_path(G, s, t) else []
            for step in (step for path in paths for step in pairwise(path)):
                expected[step if step in expected else step[::-1]] += amount / len(paths)
        assert_same(reporting(nx_spatial.assign_flows, G, trips, weight="length"), expected)


def test_every_form_of_table_gives_the_same_flows():
    pd = pytest.importorskip("pandas")
    G, rows = nx.path_graph("abcd"), [("a", "c", 2), ("d", "b", 5), ("a", "c", 1)]
    table = pd.DataFrame(rows, columns=["from", "to", "people"])
    series = table.set_index(["from", "to"]).people
    matrix = series.groupby(level=[0, 1]).sum().unstack(fill_value=0)
    square = matrix.reindex(index=[*"abd"], columns=[*"bcd"], fill_value=0)
    for trips in (rows, iter(rows), table, table.astype(str), series, matrix, square):
        flows = nx_spatial.assign_flows(G, trips, weight=None)
        assert flows == {("a", "b"): 3, ("b", "c"): 8, ("c", "d"): 5}
    for trips, message in [
        (table[["to", "from", "people"]], "in that order"),
        (table.assign(mode="bus"), "its columns are like"),
        (matrix.replace(0, np.nan), "amount nan"),
    ]:
        with pytest.raises(ValueError, match=message):
            nx_spatial.assign_flows(G, trips, weight=None)
    with pytest.raises(ValueError, match="may be zones"):
        nx_spatial.assign_flows(nx.path_graph(3), pd.DataFrame([(0, 1, 2)]), weight=None)


@pytest.mark.parametrize("function", ["assign_flows", "edge_criticality"])
@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"trips": {(0, 9): 1}}, nx.NodeNotFound, "in trips, node 9"),
        ({"trips": {(0, 1): -1}}, ValueError, r"\(0, 1\) have the amount -1"),
        ({"trips": {(0, 1): math.nan}}, ValueError, "amount nan"),
        ({"trips": {(0, 1): math.inf}}, ValueError, "amount inf"),
        ({"trips": {(0, 1): None}}, ValueError, "amount None"),
        ({"trips": [(0, 1)]}, ValueError, r"the entry \(0, 1\)"),
        ({"trips": {0: {1: 2}}}, ValueError, "the entry 0"),
        ({"trips": np.ones((3, 3))}, TypeError, "not ndarray"),
        ({"trips": {}, "no_through": [7]}, nx.NodeNotFound, "in no_through, node 7"),
        ({"trips": {}, "decay": 1}, TypeError, "Huff"),
        ({"origins": {0: 1}}, TypeError, "both origins and destinations"),
        ({"origins": {0: -1}, "destinations": {1: 1}}, nx.NetworkXError, "not negative"),
        ({"trips": {}, "weight": "time"}, nx.NetworkXError, "'time' of edge"),
    ],
)
def test_bad_input_is_named(function, arguments, error, message):
    with pytest.raises(error, match=message):
        getattr(nx_spatial, function)(nx.path_graph(3), **{"weight": None} | arguments)


def test_points_must_be_snapped_to_nodes():
    pytest.importorskip("shapely")
    G = nx.path_graph(3)
    nx.set_node_attributes(G, {node: (node, 0) for node in G}, "pos")
    options = {"destinations": {2: 1}, "weight": None}
    homes = nx_spatial.snap_points(G, [(0.1, 0), (0.2, 0)], to="node")
    assert nx_spatial.assign_flows(G, origins=(homes, [2, 3]), **options) == {(0, 1): 5, (1, 2): 5}
    with pytest.raises(ValueError, match="to='node'"):
        nx_spatial.assign_flows(G, origins=nx_spatial.snap_points(G, [(0.1, 0)]), **options)


def test_a_steep_decay_sends_everyone_to_the_nearest():
    options = {"origins": {1: 6}, "destinations": {0: 1, 3: 1}, "decay": 1e4, "weight": None}
    assert nx_spatial.assign_flows(nx.path_graph(4), **options) == {(0, 1): 6, (1, 2): 0, (2, 3): 0}


def test_lengths_of_very_different_sizes():
    G = nx.path_graph(5)
    nx.set_edge_attributes(G, 1, "length")
    G[0][1]["length"] = 1e12
    assert set(nx_spatial.assign_flows(G, {(0, 4): 1}, weight="length").values()) == {1}
    G[0][1]["length"] = 1e20
    with pytest.raises(nx.NetworkXError, match="lost in rounding"):
        nx_spatial.assign_flows(G, {(0, 4): 1}, weight="length")


def test_too_many_tied_routes_are_an_error():
    G = nx.Graph((2 * i + a, 2 * i + b) for i in range(1100) for a in (0, 1) for b in (2, 3))
    with pytest.raises(OverflowError, match="tied routes"):
        nx_spatial.assign_flows(G, {(0, 2200): 1}, weight=None)
    assert sum(nx_spatial.assign_flows(G, {(0, 20): 1}, weight=None).values()) == pytest.approx(10)


def test_empty_graphs_and_pickles():
    assert nx_spatial.assign_flows(nx.Graph(), {}, weight="length") == {}
    assert nx_spatial.edge_criticality(nx.Graph(), weight=None).cut_off == {}
    flows = reporting(nx_spatial.assign_flows, nx.DiGraph([(0, 1)]), {(1, 0): 2}, weight=None)
    assert pickle.loads(pickle.dumps(flows)).unrouted == {(1, 0): 2}


def test_three_columns_of_another_meaning_are_not_read_as_trips():
    pandas, G = pytest.importorskip("pandas"), nx.path_graph(4)
    amount_first = pandas.DataFrame({"count": [2], "origin": [0], "destination": [3]})
    with pytest.raises(ValueError, match="in that order"):
        nx_spatial.assign_flows(G, amount_first, weight=None)
    from_csv = pandas.DataFrame(1, index=[1, 2, 3], columns=["1", "2", "3"])
    with pytest.raises(nx.NodeNotFound, match="'1'"):
        nx_spatial.assign_flows(G, from_csv, weight=None)
    unnamed = pandas.DataFrame([("a", "b", 1)] * 3)
    assert nx_spatial.assign_flows(nx.path_graph("ab"), unnamed, weight=None) == {("a", "b"): 3}
