"""Flows and cuts on larger graphs, where rounding shows, and what is left to networkx."""

import math
import random
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from networkx.algorithms import flow

from tests.differential.compare import assert_agrees, assert_unchanged_by_priority

BETWEEN_TWO = ["maximum_flow_value", "minimum_cut_value", "maximum_flow", "minimum_cut"]
NUMBERS = {
    "int": lambda rng: rng.randint(1, 9),
    "float": lambda rng: rng.uniform(0, 50),
    "tenths": lambda rng: rng.randint(1, 9) / 10,
    "mixed": lambda rng: rng.choice([1, 2, 3, 2.0, 0.5]),
}
every_kind = pytest.mark.parametrize("kind", NUMBERS)


def path(*capacities):
    return nx.DiGraph((u, u + 1, {"capacity": c}) for u, c in enumerate(capacities))


def numbered(G, seed, **kinds):
    rng = random.Random(seed)
    for *_, data in G.edges(data=True):
        data.update({name: NUMBERS[kind](rng) for name, kind in kinds.items()})
    return G


@every_kind
@pytest.mark.parametrize("directed", [False, True])
def test_many_sources_and_sinks(directed, kind):
    G = numbered(nx.gnm_random_graph(150, 500, 1, directed), 1, capacity=kind)
    G.add_edges_from([("s", u) for u in range(40)] + [(u, "t") for u in range(40, 60)])
    G = nx.relabel_nodes(G, str)
    for name in BETWEEN_TWO:
        for flow_func in None, flow.edmonds_karp:
            assert assert_agrees(name, G, "s", "t", flow_func=flow_func, also_forced=True)


def test_a_float_value_is_the_same_to_the_last_bit():
    for seed in range(10):
        G = numbered(nx.gnm_random_graph(40, 300, seed), seed, capacity="float")
        ours = nx.maximum_flow_value(G, 0, 1, backend="spatial")
        assert ours == nx.maximum_flow_value(G, 0, 1, backend="networkx")


def test_a_matching_takes_many_nodes_from_one_set():
    rng = random.Random(1)
    G = nx.DiGraph([(("left", u), ("right", rng.randrange(200))) for u in [*range(200)] * 2])
    G.add_edges_from([("s", u) if u[0] == "left" else (u, "t") for u in G], capacity=1)
    assert assert_agrees("maximum_flow", G, "s", "t")[0] > 100


def test_thousands_of_nodes_are_active_at_one_label():
    G = numbered(nx.grid_2d_graph(36, 36), 1, capacity="int")
    G.add_edges_from([(-1 if (x + y) % 9 else -2, (x, y)) for x, y in G], capacity=3)
    assert assert_agrees("maximum_flow", G, -1, -2)[0] > 0


@pytest.mark.parametrize(
    "capacities",
    [(math.inf, 2), (math.inf, math.inf), (2.5, -1), (0, 2.5), (10**12, 1), (3, 2.5), (1e9, 0.1)],
)
@pytest.mark.parametrize("name", BETWEEN_TWO)
def test_extreme_capacities(name, capacities):
    assert_agrees(name, path(*capacities), 0, 2, also_forced=True)


def test_excess_that_rounding_strands_fails_as_in_networkx():
    G = nx.DiGraph()
    G.add_nodes_from(range(7))
    G.add_weighted_edges_from([(0, 3, 0.9), (0, 6, 0.7), (0, 2, 0.1), (2, 6, 0.7), (2, 5, 0.5)])
    G.add_weighted_edges_from([(3, 0, 0.1), (3, 2, 0.6), (4, 3, 0.3), (4, 0, 0.3), (4, 1, 0.2)])
    G.add_weighted_edges_from([(5, 2, 0.5), (5, 4, 0.6)])
    assert assert_agrees("maximum_flow", G, 0, 1, "weight").error is ValueError


def test_a_cut_names_nodes_as_networkx_does():
    G = nx.empty_graph(6)
    G.add_edges_from([(np.int64(u), np.int64(u + 1), {"capacity": 1 + u % 5}) for u in range(5)])
    assert assert_agrees("minimum_cut", G, 0, 3)[0] == 1


def test_a_deep_path():
    n = 100_000
    G = path(*[3] * (n - 1), 2)
    value, flows = nx.maximum_flow(G, 0, n, backend="spatial")
    assert value == nx.maximum_flow_value(G, 0, n, backend="spatial") == 2
    assert all(flows[u] == {u + 1: 2} for u in range(n))


def test_options_need_a_flow_func():
    assert_agrees("maximum_flow_value", path(1, 2), 0, 2, cutoff=1)


@pytest.mark.parametrize(
    ("capacities", "options"),
    [
        ((3, Fraction(1, 3)), {}),
        ((3, 2**52), {}),
        ((3, 2.5), {"flow_func": flow.boykov_kolmogorov}),
        ((3, 2), {"flow_func": flow.dinitz, "cutoff": 1}),
        ((3, 2), {"flow_func": flow.preflow_push, "cutoff": 1}),
        ((3, 2), {"flow_func": flow.preflow_push, "global_relabel_freq": -1}),
        ((3, 2), {"flow_func": lambda *args, **kwargs: flow.dinitz(*args, **kwargs)}),
        ((3, 2), {"flow_func": 0}),
    ],
)
@pytest.mark.parametrize("name", BETWEEN_TWO)
def test_declined(name, capacities, options):
    G, function = path(*capacities), getattr(nx, name)
    with pytest.raises(NotImplementedError):
        function(G, 0, 2, **options, backend="spatial")
    assert_unchanged_by_priority(lambda: function(G, 0, 2, **options))


@every_kind
def test_gomory_hu_tree(kind):
    G = numbered(nx.connected_watts_strogatz_graph(60, 4, 0.1, seed=1), 2, capacity=kind)
    assert nx.is_tree(assert_agrees("gomory_hu_tree", G))


@every_kind
@pytest.mark.parametrize(
    "G",
    [nx.ring_of_cliques(6, 9), nx.grid_2d_graph(8, 8), nx.cycle_graph(90), nx.complete_graph(25)],
)
def test_stoer_wagner(G, kind):
    for weight in "weight", None:
        assert assert_agrees("stoer_wagner", numbered(G.copy(), 3, weight=kind), weight)[0] > 0


@pytest.mark.parametrize("seed", range(20))
def test_stoer_wagner_on_chains_of_nodes(seed):
    """Most edges have half the degree of an end, and the first phase misses the lightest cut."""
    G = nx.cycle_graph(30)
    nx.add_path(G, [3, *range(30, 40), 17])
    assert_agrees("stoer_wagner", numbered(G, seed, weight="tenths" if seed % 2 else "int"))


def test_stoer_wagner_on_a_long_cycle():
    assert nx.stoer_wagner(nx.cycle_graph(50_000), backend="spatial")[0] == 2


def test_stoer_wagner_leaves_another_heap_to_networkx():
    with pytest.raises(NotImplementedError):
        nx.stoer_wagner(nx.cycle_graph(4), heap=nx.utils.PairingHeap, backend="spatial")


def supplied_grid(seed, weight, cls=nx.DiGraph):
    G = numbered(cls(nx.grid_2d_graph(9, 9)), seed, capacity="int", weight=weight)
    nx.set_node_attributes(G, {(x, y): (x == 8) - (x == 0) for x, y in G}, "demand")
    return G


@pytest.mark.parametrize("cls", [nx.DiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize("kind", ["int", "mixed"])
def test_network_simplex(cls, kind):
    assert assert_agrees("network_simplex", supplied_grid(1, kind, cls))[0] > 0


@every_kind
def test_max_flow_min_cost(kind):
    G = numbered(nx.gnm_random_graph(80, 400, 1, True), 1, capacity=kind, weight="int")
    assert_agrees("max_flow_min_cost", G, 0, 1)


@pytest.mark.parametrize("seed", range(12))
def test_float_costs_give_the_cheapest_flow_even_where_networkx_never_returns(seed):
    G = supplied_grid(seed, "tenths")
    cost, flows = nx.network_simplex(G, backend="spatial")
    for v, demand in G.nodes(data="demand"):
        assert sum(flows[u][v] - flows[v][u] for u in G[v]) == demand
        assert all(0 <= flows[v][u] <= G[v][u]["capacity"] for u in G[v])
    for *_, data in G.edges(data=True):
        data["weight"] = round(10 * data["weight"])
    assert 10 * cost == pytest.approx(nx.min_cost_flow_cost(G, backend="networkx"))


@pytest.mark.parametrize(
    ("edges", "demands"),
    [
        ([(0, 1, {"weight": math.inf})], {}),
        ([(0, 1, {"weight": math.inf, "capacity": 0})], {}),
        ([(0, 1, {"capacity": -1})], {}),
        ([(0, 0, {"weight": -1})], {}),
        ([(0, 0, {"weight": -1, "capacity": 2.5})], {}),
        ([(0, 1, {"weight": -2}), (1, 0, {"weight": 1})], {}),
        ([(0, 1, {})], {0: -1}),
        ([(0, 1, {})], {0: 1, 1: -1}),
        ([(0, 1, {})], {0: -math.inf, 1: math.inf}),
    ],
)
def test_problems_without_an_ordinary_optimum(edges, demands):
    G = nx.DiGraph(edges)
    nx.set_node_attributes(G, demands, "demand")
    assert_agrees("network_simplex", G)
