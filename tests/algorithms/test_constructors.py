"""Graphs that are made from other graphs, and their node-link data."""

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


@pytest.mark.parametrize("given_class", CLASSES)
@pytest.mark.parametrize("cls", CLASSES)
def test_a_constructor_copies_a_graph_of_its_kind(cls, given_class):
    def edited_copy(G):
        copy = cls(G, extra=1)
        for *_, data in (*copy.nodes(data=True), *copy.edges(data=True)):
            data["seen"] = True
        return copy

    G, declines = described(given_class), cls is not given_class
    assert_patch_agrees("networkx.to_networkx_graph", edited_copy, G, declines=declines)


@pytest.mark.parametrize(
    "program",
    [
        lambda G: nx.DiGraph(G.subgraph([3, "z"])),
        lambda G: nx.DiGraph(list(G.edges)),
        lambda G: nx.to_networkx_graph(G, nx.DiGraph),
        lambda G: nx.to_networkx_graph(G, G),
        lambda G: nx.to_networkx_graph(G, nx.freeze(nx.DiGraph())),
    ],
)
def test_other_conversions_are_left_to_networkx(program):
    assert_patch_agrees("networkx.to_networkx_graph", program, described(nx.DiGraph), declines=True)
