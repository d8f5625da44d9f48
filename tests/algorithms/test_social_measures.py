"""Triads, reciprocity and structural holes on larger graphs."""

import random
from fractions import Fraction
from math import comb

import networkx as nx
import pytest

from nx_spatial.engines.triangles import brokerage
from tests.differential.compare import assert_agrees, assert_same, assert_unchanged_by_priority


def with_loops(n, m, cls):
    G, rng = nx.empty_graph(n, cls), random.Random(n)
    for _ in range(m):
        u = rng.randrange(n)
        G.add_edge(u, (u + rng.randint(-6, 6)) % n, weight=rng.choice([0, 1, 2, 0.3]))
    return G


@pytest.mark.parametrize("cls", [nx.DiGraph, nx.MultiDiGraph])
def test_every_type_of_triad(cls):
    G = with_loops(80, 600, cls)
    assert all(assert_agrees("triadic_census", G).values())
    assert_agrees("triadic_census", G, range(0, 80, 7))
    assert_agrees("overall_reciprocity", G)
    assert_agrees("reciprocity", G, G)


def test_the_triads_of_a_hub_are_counted_without_listing_them():
    G = nx.DiGraph((0, leaf) for leaf in range(1, 70_001))
    census = nx.triadic_census(G, backend="spatial")
    assert {name: count for name, count in census.items() if count} == {
        "003": comb(70_000, 3),
        "021D": comb(70_000, 2),
    }


@pytest.mark.parametrize("name", ["constraint", "effective_size"])
@pytest.mark.parametrize("cls", [nx.Graph, nx.DiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize("weight", [None, "weight"])
def test_structural_holes(name, cls, weight):
    G = with_loops(300, 900, cls)
    assert_agrees(name, G, weight=weight, also_forced=True)
    assert_agrees(name, G, [5, 150], weight=weight)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("name", ["constraint", "effective_size"])
@pytest.mark.parametrize("kind", [bool, Fraction, lambda number: number - 1])
@pytest.mark.parametrize("nodes", [None, [0, 1]])
def test_unusual_ties(name, kind, nodes):
    G = with_loops(8, 20, nx.DiGraph)
    for *_, data in G.edges(data=True):
        data["weight"] = kind(data["weight"] or 3)
    assert_unchanged_by_priority(lambda: getattr(nx, name)(G, nodes, "weight"))


def test_with_an_older_scipy_all_effective_sizes_are_those_of_listed_nodes(monkeypatch):
    monkeypatch.setattr(brokerage, "_maxima_scale_columns", lambda: False)
    G = nx.karate_club_graph()
    every = nx.effective_size(G, weight="weight", backend="spatial")
    assert_same(every, nx.effective_size(G, G, "weight", backend="spatial"))


def test_a_view_whose_row_has_a_length_but_no_edges_has_a_constraint():
    G = nx.MultiDiGraph([(0, 1), (1, 2), (2, 0)])
    assert_agrees("constraint", G.edge_subgraph([(0, 1, 0), (1, 2, 0)]), [2])
