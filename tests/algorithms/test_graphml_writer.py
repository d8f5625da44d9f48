"""The GraphML writer gives networkx's bytes."""

import io

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.differential.compare import assert_patch_agrees

NAME = "networkx.write_graphml_xml"
TEXTS = st.text("a é😀&<>\"'\r\n\t\ud800", max_size=3)
VALUES = TEXTS | st.sampled_from([1, 2.5, True, 10**20, np.float32(0.1), np.int64(3), np.uint8(1)])
RECORDS = st.dictionaries(st.sampled_from(["w", "id", "<é\n", ""]), VALUES, max_size=3)
NODES = st.sampled_from([0, 1, (2, "b"), 'a"&\t', "é"])
OPTIONS = {
    "encoding": st.sampled_from(["UTF-8", "ascii", "latin-1"]),
    "prettyprint": st.just(False),
    "infer_numeric_types": st.just(True),
    "named_key_ids": st.just(True),
    "edge_id_from_attribute": st.just("w"),
}


@st.composite
def graphs(draw):
    G = draw(st.sampled_from([nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]))()
    G.add_nodes_from(draw(st.lists(st.tuples(NODES, RECORDS), max_size=3)))
    G.add_edges_from(draw(st.lists(st.tuples(NODES, NODES, RECORDS), max_size=5)))
    own = {"id": TEXTS | st.none(), "w": VALUES, "node_default": RECORDS, "edge_default": RECORDS}
    G.graph.update(draw(st.fixed_dictionaries({}, optional=own)))
    return G


def write(G, **options):
    file = io.BytesIO()
    nx.write_graphml_xml(G, file, **options)
    return file.getvalue()


@given(graphs(), st.fixed_dictionaries({}, optional=OPTIONS))
def test_the_bytes_are_those_of_networkx(G, options):
    assert_patch_agrees(NAME, write, G, **options)


def test_a_view_is_written_to_a_path(tmp_path):
    def save(G):
        nx.write_graphml_xml(G.subgraph(range(5, 20)), tmp_path / "club.graphml")
        return (tmp_path / "club.graphml").read_bytes()

    assert_patch_agrees(NAME, save, nx.karate_club_graph())


@pytest.mark.parametrize(
    ("own", "edge", "options"),
    [
        ({"id": "a"}, {"w": [1]}, {}),
        ({"id": 1}, {}, {}),
        ({}, {1: 1}, {}),
        ({"edge_default": 1}, {"w": 1}, {}),
        ({}, {}, {"encoding": "utf-16"}),
    ],
)
def test_unusual_input_is_left_to_networkx(own, edge, options):
    assert_patch_agrees(NAME, write, nx.Graph([(0, 1, edge)], **own), declines=True, **options)
