"""Undirected views that show an edge differently from its two ends give what networkx gives."""

import random

import networkx as nx
import pytest

import nx_spatial
from nx_spatial.core.registry import Declined
from tests.calls import DISPATCHERS, NAMES, arguments_for, call
from tests.differential.compare import assert_same, outcome, public_function


def digraph(seed):
    rng = random.Random(seed)
    G = nx.cycle_graph(9, nx.DiGraph)
    G.add_edges_from(rng.sample(range(9), 2) for _ in range(20))
    nx.set_edge_attributes(G, {edge: rng.uniform(1, 5) for edge in G.edges}, "weight")
    nx.set_node_attributes(G, {node: node % 3 for node in G}, "group")
    return G


def merged(seed):
    return digraph(seed).to_undirected(as_view=True)


def one_sided(seed):
    G, rng = nx.Graph(digraph(seed)), random.Random(seed)
    hidden = {(u, v) for u in G for v in G[u] if rng.random() < 0.3}
    return nx.subgraph_view(G, filter_edge=lambda u, v: (u, v) not in hidden)


# networkx's own random rewiring need not end on such a graph, and its SVD starts at random.
UNSETTLED = {"sigma", "omega", "random_reference", "lattice_reference", "hits"}
UNSETTLED.add("cycle_basis")  # It may look for an ancestor forever.


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("view", [merged, one_sided])
@pytest.mark.parametrize("name", [n for n in NAMES if DISPATCHERS[n].graphs and n not in UNSETTLED])
def test_under_priority(name, view):
    for seed in range(3):
        arguments = public_function(name), arguments_for(name, view(seed), "weight")
        with nx_spatial.disable():
            theirs = outcome(call, arguments, {})
        with nx_spatial.enable():
            assert_same(outcome(call, arguments, {}), theirs, 1e-6)


def test_a_reference_keeps_the_attributes_that_networkx_keeps():
    theirs = nx.random_reference(merged(1), seed=1)
    with nx_spatial.enable():
        assert_same(nx.random_reference(merged(1), seed=1), theirs)


@pytest.mark.parametrize(
    "name",
    [
        "articulation_points",
        "biconnected_components",
        "bridges",
        "connected_components",
        "edge_betweenness_partition",
        "ego_graph",
        "girvan_newman",
        "is_biconnected",
        "is_connected",
        "local_bridges",
        "minimum_spanning_edges",
        "node_connected_component",
        "shortest_simple_paths",
    ],
)
def test_a_named_backend_agrees_or_declines(name):
    for seed in range(20):
        function, arguments = public_function(name), arguments_for(name, one_sided(seed), "weight")
        ours = outcome(call, (function, arguments | {"backend": "spatial"}), {})
        if getattr(ours, "error", None) not in (Declined, NotImplementedError):
            assert_same(ours, outcome(call, (function, arguments), {}))
