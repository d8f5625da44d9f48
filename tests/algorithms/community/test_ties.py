"""Under priority, a graph is split at the edge that networkx's own rounding picks."""

import random
from itertools import islice

import networkx as nx
import pytest

import nx_spatial
from tests.differential.compare import assert_agrees, assert_unchanged_by_priority

by_current = nx.community.edge_current_flow_betweenness_partition


@pytest.mark.parametrize(
    "G",
    [
        nx.cycle_graph(11),
        nx.grid_2d_graph(5, 5),
        nx.petersen_graph(),
        nx.MultiGraph([*nx.cycle_graph(6).edges] * 2),
        nx.disjoint_union_all([nx.wheel_graph(6), nx.cycle_graph(7), nx.cycle_graph(7)]),
    ],
)
@pytest.mark.parametrize("declined", [False, True])
def test_current_flow_on_a_symmetric_graph(G, declined):
    G = nx.subgraph_view(G, filter_edge=lambda *edge: True) if declined else G
    assert_unchanged_by_priority(lambda: by_current(G, 4))


def test_current_flow_without_ties_needs_no_solver_of_networkx():
    G, rng = nx.connected_caveman_graph(2, 8), random.Random(1)
    nx.set_edge_attributes(G, {edge: rng.uniform(1, 2) for edge in G.edges}, "weight")
    assert_agrees("edge_current_flow_betweenness_partition", G, 2, weight="weight")


@pytest.mark.parametrize("weight", [0, -1, 1e-9])
def test_current_flow_with_weights_that_leave_ties_in_doubt(weight):
    G = nx.wheel_graph(6)
    G[1][2]["weight"] = weight
    ours = by_current(G, 2, weight="weight", backend="spatial")
    with nx_spatial.disable():
        assert ours == by_current(G, 2, weight="weight")
    assert_unchanged_by_priority(lambda: by_current(G, 2, weight="weight"))


@pytest.mark.parametrize("shape", [(8, 8), (7, 9)])
def test_betweenness_where_networkx_runs_the_outer_function(shape):
    G = nx.subgraph_view(nx.grid_2d_graph(*shape, periodic=True), filter_edge=lambda u, v: True)
    assert_unchanged_by_priority(lambda: list(islice(nx.community.girvan_newman(G), 1)))
    assert_unchanged_by_priority(lambda: nx.community.edge_betweenness_partition(G, 2))
