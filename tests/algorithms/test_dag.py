"""Topological sorting of a graph that is edited between items."""

import random

import networkx as nx
import pytest

from tests.differential.compare import outcome


def sorted_while_edited(cls, seed, backend):
    rng, G = random.Random(seed), nx.empty_graph(10, cls)
    G.add_edges_from(sorted(rng.sample(range(10), 2)) for _ in range(16))
    order = nx.topological_sort(G, backend=backend)
    while True:
        u, v, edit = rng.randrange(11), rng.randrange(11), rng.randrange(12)
        if edit == 0:
            G.add_edge(u, v)
        elif edit == 1:
            G.remove_nodes_from([u])
        elif edit == 2:
            G.remove_edges_from([(u, v)])
        if (node := next(order, None)) is None:
            return
        yield node


@pytest.mark.parametrize("cls", [nx.DiGraph, nx.MultiDiGraph])
def test_edits_are_seen_when_networkx_sees_them(cls):
    for seed in range(300):
        ours = outcome(sorted_while_edited, (cls, seed, "spatial"), {})
        assert ours == outcome(sorted_while_edited, (cls, seed, "networkx"), {})
