"""Lazy results give networkx's items when they meet an unusual weight late, or after an edit."""

import random
from fractions import Fraction
from itertools import islice

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

LAZY = {
    "simple paths": lambda G, **how: nx.shortest_simple_paths(G, 0, 1, "weight", **how),
    "simple hops": lambda G, **how: nx.shortest_simple_paths(G, 0, 11, **how),
    "dijkstra": nx.all_pairs_dijkstra,
    "dijkstra paths": nx.all_pairs_dijkstra_path,
    "dijkstra lengths": lambda G, **how: nx.all_pairs_dijkstra_path_length(G, 4, **how),
    "bellman-ford paths": nx.all_pairs_bellman_ford_path,
    "bellman-ford lengths": nx.all_pairs_bellman_ford_path_length,
    "generic": lambda G, **how: nx.shortest_path_length(G, weight="weight", **how),
    "local bridges": lambda G, **how: nx.local_bridges(G, weight="weight", **how),
}


def items_with_edits(search, backend, seed, edit, directed=False):
    """The first items as text, and the type of the error that ends them, if any."""
    G, draw, items = nx.grid_2d_graph(3, 4), random.Random(seed), []
    G = nx.convert_node_labels_to_integers(G.to_directed() if directed else G)
    for *_, data in G.edges(data=True):
        data["weight"] = draw.randint(1, 4)
    try:
        for item in islice(search(G, backend=backend), 15):
            items.append(repr(item))
            edit(G, draw)
    except (nx.NetworkXException, AttributeError, KeyError, ValueError) as error:
        items.append(type(error))
    return items


def remove_an_edge(G, draw):
    G.remove_edge(*draw.choice(list(G.edges)))


def remove_a_node(G, draw):
    G.remove_node(draw.choice(list(G)))


@pytest.mark.parametrize("name", LAZY)
@given(seed=st.integers(0, 10**6), directed=st.booleans())
def test_weights_that_turn_unusual_between_items(name, seed, directed):
    def edit(G, draw):
        *_, data = draw.choice(list(G.edges(data=True)))
        data["weight"] = draw.choice([1, 9, 0.5, Fraction(1, 3), Fraction(22, 3), 2**60 + 1])

    ours, theirs = (
        items_with_edits(LAZY[name], backend, seed, edit, directed)
        for backend in ("spatial", "networkx")
    )
    assert ours == theirs


@pytest.mark.parametrize("name", ["simple paths", "simple hops"])
@pytest.mark.parametrize("edit", [remove_an_edge, remove_a_node])
@given(seed=st.integers(0, 10**6), directed=st.booleans())
def test_removals_between_simple_paths(name, edit, seed, directed):
    ours, theirs = (
        items_with_edits(LAZY[name], backend, seed, edit, directed)
        for backend in ("spatial", "networkx")
    )
    assert ours == theirs


def test_no_path_is_repeated_or_lost_after_an_edit():
    G = nx.ladder_graph(12)
    G[9][10]["weight"] = Fraction(1, 3)
    paths = nx.shortest_simple_paths(G, 0, 1, "weight", backend="spatial")
    first = next(paths)
    G[0][1]["weight"] = 100
    assert sorted([first, *paths]) == sorted(nx.all_simple_paths(G, 0, 1))
