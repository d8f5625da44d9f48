"""Percolation curves, against the components of a graph that is taken apart."""

import math
import random

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nx_spatial


def two_largest(G):
    sizes = map(len, nx.connected_components(G.to_undirected(as_view=True)))
    return (*sorted(sizes, reverse=True), 0, 0)[:2]


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
@settings(max_examples=50, deadline=None, derandomize=True)
@given(st.integers(0, 2**32), st.booleans(), st.booleans())
def test_the_curve_is_that_of_removing_one_by_one(kind, seed, of_nodes, by_score):
    rng = random.Random(seed)
    G = nx.empty_graph(n := rng.randrange(25), kind)
    G.add_edges_from(rng.choices(range(n), k=2) for _ in range(rng.randint(0, 2 * n)))
    items = list(G if of_nodes else G.edges)
    order = items = rng.sample(items, rng.choice([len(items), len(items) // 2]))
    if not of_nodes and not G.is_directed():
        order = items = [(v, u, *k) if rng.random() < 0.3 else (u, v, *k) for u, v, *k in items]
    if by_score:
        order = {item: rng.randint(-2, 2) for item in items}
        items = sorted(items, key=lambda item: -order[item])
    curve, expected = nx_spatial.percolation_curve(G, order), [two_largest(G)]
    for item in items:
        (G.remove_nodes_from if of_nodes else G.remove_edges_from)([item])
        expected.append(two_largest(G))
    assert list(zip(curve.largest, curve.second_largest, strict=True)) == expected
    assert curve.removed == items


def test_views_of_the_graph_are_orders_or_scores():
    G = nx.path_graph(3)
    assert nx_spatial.percolation_curve(G, G.degree).removed == [1, 0, 2]
    assert nx_spatial.percolation_curve(G, G.nodes).largest.tolist() == [3, 2, 1, 0]
    assert nx_spatial.percolation_curve(G, G.edges).largest.tolist() == [3, 2, 1]


def test_an_item_that_is_a_node_and_an_edge_needs_remove():
    G = nx.Graph([(0, 1), (1, (0, 1))])
    with pytest.raises(ValueError, match="remove='nodes'"):
        nx_spatial.percolation_curve(G, [(0, 1)])
    assert nx_spatial.percolation_curve(G, [(0, 1)], remove="nodes").second_largest[1] == 0
    assert nx_spatial.percolation_curve(G, [(0, 1)], remove="edges").second_largest[1] == 1


@pytest.mark.parametrize(
    ("order", "error", "message"),
    [
        ([0, 9], nx.NetworkXError, "no node"),
        ([(0, 2)], nx.NetworkXError, "no edge"),
        ([1, 1], ValueError, "node 1 more than once"),
        ([(0, 1), (1, 0)], ValueError, "more than once"),
        ({0: math.nan}, ValueError, "score of 0"),
        ({0: "high"}, ValueError, "score of 0"),
        ({0, 1}, TypeError, "not set"),
        ("degree", TypeError, "not str"),
    ],
)
def test_bad_orders_are_named(order, error, message):
    with pytest.raises(error, match=message):
        nx_spatial.percolation_curve(nx.path_graph(3), order)
