"""Graphs whose nodes were reordered through ``G._node``, while the adjacency kept its order."""

import random

import networkx as nx
import pytest

from tests.calls import DISPATCHERS, NAMES, arguments_for, call
from tests.differential.compare import assert_agrees, assert_unchanged_by_priority, public_function


def reordered(cls, seed):
    G, draw = nx.cycle_graph(14, cls), random.Random(seed)
    G.add_edges_from(draw.sample(range(14), 2) for _ in range(9))
    for leaf in range(14, 18):
        nx.add_cycle(G, [leaf, draw.randrange(leaf)])
    for *_, data in G.edges(data=True):
        data["weight"] = draw.choice([1, 2])
    nx.set_node_attributes(G, {node: node % 3 for node in G}, "group")
    G._node = dict(draw.sample(list(G._node.items()), len(G)))
    return G


@pytest.mark.parametrize("cls", [nx.Graph, nx.DiGraph])
@pytest.mark.parametrize("shown", [None, 5, 16])
def test_keys_come_in_the_order_of_networkx(cls, shown):
    G = reordered(cls, 1)
    G = G if shown is None else G.subgraph(range(shown))
    for name in "clustering", "core_number", "square_clustering", "average_neighbor_degree":
        assert_agrees(name, G)
    assert_agrees("clustering", G, weight="weight")


@pytest.mark.parametrize("cls", [nx.Graph, nx.MultiGraph])
def test_bridges_from_a_root(cls):
    for seed in range(4):
        assert_agrees("bridges", reordered(cls, seed), root=1)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("name", [n for n in NAMES if DISPATCHERS[n].graphs and n != "hits"])
def test_under_priority(name):
    for seed, cls in enumerate([nx.Graph, nx.Graph, nx.DiGraph, nx.MultiGraph]):

        def program(seed=seed, cls=cls):
            weight = "weight" if seed else None
            return call(public_function(name), arguments_for(name, reordered(cls, seed), weight))

        assert_unchanged_by_priority(program)


@pytest.mark.parametrize("cls", [nx.Graph, nx.DiGraph])
def test_every_level_of_girvan_newman(cls):
    for seed in range(6):
        G = reordered(cls, seed)
        assert_unchanged_by_priority(lambda G=G: list(nx.community.girvan_newman(G)))
