"""A graph's node-link data."""

from functools import partial

import networkx as nx
import pytest
from hypothesis import given

from tests.differential.compare import assert_patch_agrees
from tests.differential.graphs import graphs

CLASSES = [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]


def described(cls):
    G = cls(name="sample")
    G.add_nodes_from([("z", {"id": 1, "tags": [2]}), (3, {}), ((0, 1), {4: 5})])
    G.add_edges_from([(3, "z", {"source": 1}), ("z", 3, {"w": 2}), (3, 3), ((0, 1), "z"), (3, "z")])
    return G


@given(graphs())
def test_node_link_data(G):
    assert_patch_agrees("networkx.node_link_data", nx.node_link_data, G)


@pytest.mark.parametrize("cls", CLASSES)
@pytest.mark.parametrize("names", [{}, {"name": "n", "key": "k", "edges": "e"}, {"key": "source"}])
def test_names_in_node_link_data(cls, names):
    program, G = partial(nx.node_link_data, **names), described(cls)
    clash = G.is_multigraph() and names == {"key": "source"}
    assert_patch_agrees("networkx.node_link_data", program, G, declines=clash)
