import json
import math
from itertools import combinations
from statistics import fmean

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.differential.compare import snapshot
from tests.measures.graphs import by_pair, placed_graphs, simple

MEASURES = (
    "spatial_strength_centrality",
    "mean_spatial_strength",
    "edge_spatial_strength",
    "mean_edge_length",
)
lengths = st.sampled_from([None, "weight"])


def on_a_line(edges, cls=nx.Graph, **places):
    G = cls(edges)
    G.add_nodes_from((node, {"pos": (x, 0)}) for node, x in places.items())
    return G


@given(placed_graphs(), lengths, st.sampled_from(["mean", "max", "diameter"]))
def test_node_strength_follows_its_definition(placed, length, normalization):
    G, options, distance = placed
    H = simple(G)

    def r(u, v):
        return H[u][v][length] if length else distance(u, v)

    def strength(v):
        scale = {
            "mean": fmean(r(*edge) for edge in H.edges),
            "max": max(r(*edge) for edge in H.edges),
            "diameter": max(distance(*pair) for pair in combinations(H, 2)),
        }[normalization]
        L = fmean(r(u, v) for u in H[v]) / scale
        K = fmean(len(H[u]) for u in H[v]) / fmean(len(H[u]) for u in H)
        return 1 / (L * K)

    expected = {v: strength(v) if H[v] else 0 for v in H}
    options |= {"length": length, "length_unit": 1, "normalization": normalization}
    found = nx.spatial_strength_centrality(G, **options)
    assert list(found) == list(G)
    assert found == pytest.approx(expected, rel=1e-9)
    if H.edges:
        assert nx.mean_spatial_strength(G, **options) == pytest.approx(fmean(expected.values()))
        linked = fmean(filter(None, expected.values()))
        assert nx.mean_spatial_strength(G, isolates=False, **options) == pytest.approx(linked)


@given(placed_graphs(), lengths)
def test_edge_measures_follow_their_definitions(placed, length):
    G, options, distance = placed
    H = simple(G)
    expected = {
        (u, v): (len(H[u]) + len(H[v])) / (weight if length else distance(u, v))
        for u, v, weight in H.edges(data="weight")
    }
    found = nx.edge_spatial_strength(G, length=length, **options)
    assert by_pair(found) == pytest.approx(by_pair(expected))
    assert all(G.has_edge(*edge) for edge in found)
    if each := [w if length else distance(u, v) for u, v, w in G.edges(data="weight") if u != v]:
        assert nx.mean_edge_length(G, length=length, **options) == pytest.approx(fmean(each))


def test_the_values_of_the_paper():
    for side, expected in ((5, 0.98042), (10, 0.99874), (20, 1.00139)):
        G = nx.grid_2d_graph(side, side)
        assert round(nx.mean_spatial_strength(G, pos={node: node for node in G}), 5) == expected
    G = on_a_line(["ab", "cd"], a=0, b=90, c=100, d=103)
    assert round(nx.mean_spatial_strength(G), 5) == 8.00833


def test_real_networks(networks):
    expected = json.loads(networks.path_of("expected.json").read_text())
    airlines = networks.airlines()
    found = {
        "fungal": {
            name: nx.mean_spatial_strength(networks.fungus(name)) for name in expected["fungal"]
        },
        "airlines": {
            "planar": nx.mean_spatial_strength(airlines, metric="euclidean"),
            "great_circle": nx.mean_spatial_strength(airlines),
        },
        "streets": {"great_circle": nx.mean_spatial_strength(networks.streets())},
    }
    assert len(found["fungal"]) == 270
    for kind, values in expected.items():
        assert found[kind] == pytest.approx(values, rel=1e-9)


def test_a_graph_saved_as_text_gives_the_same(tmp_path):
    G = nx.MultiDiGraph(crs="epsg:4326")
    G.add_nodes_from((node, {"x": -73.9 + i / 300, "y": 40.7}) for i, node in enumerate("abc"))
    G.add_weighted_edges_from([("a", "b", 310.5), ("a", "b", 99.5), ("c", "b", 1e3)], "length")
    text = G.copy()
    for *_, data in [*text.nodes(data=True), *text.edges(data=True)]:
        data.update({key: str(value) for key, value in data.items()})
    nx.write_graphml(text, tmp_path / "streets.graphml")
    read = nx.read_graphml(tmp_path / "streets.graphml")
    for name in MEASURES:
        for length in (None, "length"):
            assert getattr(nx, name)(read, length=length) == getattr(nx, name)(G, length=length)


def test_a_node_with_only_a_loop_is_isolated():
    G = on_a_line([("a", "b", {"weight": 2}), ("c", "c", {"weight": 0})], a=0, b=1, c=2)
    for length in (None, "weight", "span"):
        G["a"]["b"]["span"] = 1
        assert nx.spatial_strength_centrality(G, length=length)["c"] == 0
        assert nx.mean_edge_length(G, length=length) > 0


@pytest.mark.parametrize("far", [0, 5])
def test_edges_of_no_length(far):
    G = on_a_line(["ab", "bc"], a=0, b=0, c=far)
    assert nx.spatial_strength_centrality(G)["a"] == math.inf
    assert nx.edge_spatial_strength(G)["a", "b"] == math.inf
    with pytest.warns(RuntimeWarning, match="length 0 at the nodes 'a'") as caught:
        assert nx.mean_spatial_strength(G) == math.inf
    assert caught[0].filename == __file__


def test_graphs_without_edges():
    assert nx.spatial_strength_centrality(nx.Graph()) == nx.edge_spatial_strength(nx.Graph()) == {}
    with pytest.raises(nx.NetworkXPointlessConcept, match="without nodes"):
        nx.mean_spatial_strength(nx.Graph())
    G = on_a_line([], a=0)
    assert nx.mean_spatial_strength(G) == 0
    with pytest.raises(nx.NetworkXPointlessConcept, match="without edges"):
        nx.mean_spatial_strength(G, isolates=False)
    with pytest.raises(nx.NetworkXPointlessConcept, match="without edges"):
        nx.mean_edge_length(G)


@pytest.mark.parametrize("name", MEASURES)
def test_bad_input_is_named_and_the_graph_is_left_alone(name):
    measure = getattr(nx, name)
    for cls in (nx.DiGraph, nx.MultiGraph):
        for data in ({}, {"km": -1}, {"km": math.nan}, {"km": "far"}):
            edges = [("a", "b", {"km": 1}), ("b", "c", {"km": 1}), ("c", "b", data)]
            G = on_a_line(edges, cls, a=0, b=1, c=math.nan)
            before = snapshot([G])
            with pytest.raises(nx.NetworkXError, match=r"'km' of edge \('[bc]', '[bc]'\)"):
                measure(G, length="km")
            with pytest.raises(nx.NetworkXError, match="node 'c'"):
                measure(G)
            assert snapshot([G]) == before
    with pytest.raises(TypeError, match="expected a networkx graph"):
        measure([(0, 1)])


def test_an_unknown_normalization():
    with pytest.raises(ValueError, match="normalization must be"):
        nx.spatial_strength_centrality(nx.Graph(), normalization="median")


def test_a_moved_node_counts_at_once():
    G = on_a_line(["ab"], a=0, b=1)
    assert nx.mean_edge_length(G) == 1
    G.nodes["b"]["pos"] = (3, 4)
    assert nx.mean_edge_length(G) == 5


def test_the_undirected_view_of_two_way_streets_takes_the_shorter_way():
    D = nx.MultiDiGraph()
    D.add_weighted_edges_from([(0, 1, 5), (1, 0, 2), (1, 2, 3), (2, 1, 9), (3, 2, 4)], "length")
    for measure in (nx.spatial_strength_centrality, nx.mean_spatial_strength):
        found = measure(D.to_undirected(as_view=True), length="length")
        assert found == pytest.approx(measure(D, length="length"))
