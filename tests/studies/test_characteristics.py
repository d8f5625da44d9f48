import gzip
import math
import re

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nx_spatial import characteristics
from tests.catalog import ROOT
from tests.processes import python

POSITIONS = dict(enumerate(np.random.default_rng(0).random((9, 2)).tolist()))
node = st.sampled_from(list(POSITIONS))


def mean(values):
    return np.mean(values) if values else math.nan


@given(
    st.sampled_from([nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]),
    st.lists(st.tuples(node, node), max_size=25),
)
def test_equal_their_definitions(cls, edges):
    G = nx.empty_graph(POSITIONS, cls)
    G.add_edges_from(edges)
    simple = nx.empty_graph(POSITIONS)
    simple.add_edges_from((u, v) for u, v in edges if u != v)
    hops = [d for _, row in nx.shortest_path_length(simple) for d in row.values() if d]
    ends = np.array([(simple.degree[u], simple.degree[v]) for u in simple for v in simple[u]])
    expected = {
        "clustering": nx.average_clustering(simple),
        "geodesic": mean(hops),
        "edge_length": mean(
            [math.dist(POSITIONS[u], POSITIONS[v]) for u, v in G.edges() if u != v]
        ),
        "assortativity": np.corrcoef(ends.T)[0, 1] if len(np.unique(ends)) > 1 else math.nan,
        "strength": nx.mean_spatial_strength(simple, pos=POSITIONS),
    }
    assert characteristics(G, pos=POSITIONS) == pytest.approx(expected, nan_ok=True, abs=1e-12)


def test_geodesic_distance_from_a_sample():
    G = nx.spatial_preferential_attachment_graph(1500, 3, 3, seed=1)
    exact, sampled = characteristics(G), characteristics(G, sources=200, seed=1)
    assert characteristics(G, sources=1500) == exact
    assert sampled["geodesic"] != exact["geodesic"]
    assert sampled == pytest.approx(exact, rel=0.02)


def test_bad_input():
    with pytest.raises(nx.NetworkXPointlessConcept):
        characteristics(nx.Graph())
    with pytest.raises(nx.NetworkXError, match="node 0 has no position"):
        characteristics(nx.path_graph(3))
    with pytest.raises(ValueError, match="sources"):
        characteristics(nx.two_scale_graph(2, 1), sources=0)


def test_the_example_draws_the_figures_of_the_paper(tmp_path):
    G = nx.path_graph(3)
    nx.write_graphml(G, tmp_path / "unplaced.graphml")
    G.add_nodes_from((v, {"x": v, "y": v * v}) for v in range(3))
    nx.write_graphml(G, tmp_path / "path.GraphML")
    text = (tmp_path / "path.GraphML").read_bytes()
    (tmp_path / "backup.graphml.bak").write_bytes(text)
    (tmp_path / "whole.graphml.GZ").write_bytes(gzip.compress(text))
    (tmp_path / "cut.graphml.gz").write_bytes(gzip.compress(text)[:-40])
    script = ROOT / "docs" / "examples" / "spatial_strength_paper.py"
    options = ["--quick", "--scale", 0.2, "--processes", 1, "--networks", tmp_path]
    # With warnings as errors, pyparsing turns on checks that the oldest matplotlib fails.
    printed = python("-Wignore:::pyparsing", script, *options, cwd=tmp_path).stdout
    assert re.findall(r"skipped .*?(\w+\.graphml[.\w]*):", printed) == [
        "cut.graphml.gz",
        "unplaced.graphml",
    ]
    assert "measured 2 of 4 networks" in printed
    assert len(list((tmp_path / "figures").glob("paper-*.png"))) == 5
