"""`EdgeTable` and the weight policies, against what the graph's own views show."""

import math

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nx_spatial.core.graph import weights
from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.core.graph.edge_table import EdgeTable
from nx_spatial.core.registry import Declined


@st.composite
def graphs(draw):
    G = draw(st.sampled_from([nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]))()
    nodes = st.integers(0, 6)
    data = st.fixed_dictionaries({}, optional={"w": st.sampled_from([0, 2, 0.5])})
    G.add_nodes_from(draw(st.lists(nodes)))
    G.add_edges_from(draw(st.lists(st.tuples(nodes, nodes, data), max_size=25)))
    return nx.restricted_view(G, [3], []) if draw(st.booleans()) else G


@settings(max_examples=150, derandomize=True, deadline=None)
@given(graphs(), st.booleans(), st.booleans(), st.booleans())
def test_columns_agree_with_the_graph(G, parallel, both_ways, loops):
    graph = adjacency(G)
    table = EdgeTable(graph, parallel=parallel, both_ways=both_ways, loops=loops)
    index = {node: i for i, node in enumerate(G)}
    once = not (both_ways or G.is_directed())
    arcs = [(u, v) for u in G for v in G[u]]
    pairs = [(u, v) for u, v in arcs if (loops or u != v) and not (once and index[u] > index[v])]
    expected = {(u, v): G[u][v] for u, v in pairs}
    if parallel and G.is_multigraph():
        expected = {(u, v, key): data for u, v in pairs for key, data in G[u][v].items()}

    assert list(table.by_edge(table.data).items()) == list(expected.items())
    ends = [edge[:2] for edge in expected]
    assert [arcs[a] for a in table.arcs] == ends
    csr = table.to_csr()
    assert [*zip(csr.sources(), csr.target, strict=True)] == [(index[u], index[v]) for u, v in ends]
    for (u, v), back, edge in zip(arcs, table.reverse_arc, table.edge_of_arc, strict=True):
        assert back == (arcs.index((v, u)) if G.has_edge(v, u) else -1)
        listed = (u, v) if (u, v) in ends or not once else (v, u)
        assert edge == (ends.index(listed) if listed in ends else -1)


@settings(max_examples=50, derandomize=True, deadline=None)
@given(graphs())
def test_weights_and_columns_are_in_the_order_of_the_edges(G):
    table = EdgeTable(adjacency(G))
    assert list(table.labels()) == list(G.edges)
    expected = [w for *_, w in G.edges(data="w", default=1)]
    assert list(table.column("w")) == expected
    assert table.weights("w", weights.PATH_LENGTH).values.tolist() == expected


@pytest.mark.parametrize(
    ("policy", "expected"),
    [
        (weights.PATH_LENGTH, [2, 1]),
        (weights.MATRIX_ENTRY, [5, 1]),
        (weights.CAPACITY, [5, math.inf]),
        (weights.SPATIAL_LENGTH, [2, math.nan]),
    ],
)
def test_policies_combine_parallel_edges_and_fill_gaps(policy, expected):
    graph = adjacency(nx.MultiDiGraph([(0, 1, {"w": 3}), (0, 1, {"w": 2}), (1, 2, {})]))
    read = EdgeTable(graph, parallel=False).weights("w", policy)
    np.testing.assert_array_equal(read.values, expected)


def test_only_a_lenient_policy_takes_text():
    G = nx.DiGraph([(0, 1, {"w": "2.5"})])
    assert adjacency(G, "w", weights.FLOAT_MATRIX_ENTRY).weights.values.tolist() == [2.5]
    with pytest.raises(Declined, match="of type str"):
        adjacency(G, "w", weights.MATRIX_ENTRY)
