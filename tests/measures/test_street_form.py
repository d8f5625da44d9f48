import math
from collections import Counter
from functools import partial

import networkx as nx
import pytest
from hypothesis import given

from tests.measures.graphs import placed_graphs


def entropy(counts):
    return -sum(c / sum(counts) * math.log(c / sum(counts)) for c in counts)


@given(placed_graphs())
def test_the_measures_follow_their_definitions(placed):
    G, options, distance = placed
    G = nx.MultiGraph(list(G.edges(data=True)))
    streets = list(G.edges(data="weight"))
    if len(G) < 3 or all(u == v for u, v, _ in streets):
        return
    for _, _, data in G.edges(data=True):
        data["length"] = data["weight"]
    pos, sectors = options["pos"], Counter()
    for u, v, weight in streets:
        if u != v:
            bearing = math.degrees(math.atan2(pos[v][0] - pos[u][0], pos[v][1] - pos[u][1]))
            for way in (bearing, bearing + 180):
                sectors[round(way / 40) % 9] += weight
    circuity = sum(w for _, _, w in streets) / sum(distance(u, v) for u, v, _ in streets)

    two_way = nx.MultiDiGraph([*G.edges(data=True), *((v, u, d) for u, v, d in G.edges(data=True))])
    one_way = nx.MultiDiGraph(list(G.edges(data=True)))
    for H in (G, two_way, *([] if nx.number_of_selfloops(G) > 1 else [one_way])):
        assert nx.circuity(H, length_unit=1, **options) == pytest.approx(circuity)
        assert nx.meshedness(H) == (len(streets) - len(G) + 1) / (2 * len(G) - 5)
        found = nx.orientation_entropy(H, pos=pos, bins=9, weight="weight")
        assert found == pytest.approx(entropy(sectors.values()))


@pytest.mark.parametrize("angle", [0, 5, 45, 31.7])
def test_a_grid_has_four_bearings_however_it_is_turned(angle):
    G = nx.grid_2d_graph(6, 6)
    turned = {node: complex(*node) * 1j ** (angle / 90) for node in G}
    pos = {node: (z.real, z.imag) for node, z in turned.items()}
    assert nx.orientation_entropy(G, pos=pos) == pytest.approx(math.log(4))


def test_bearings_cross_the_seams_and_short_edges_can_be_left_out():
    G = nx.Graph(["ab", "cd"])
    for metric, pos in (
        ("periodic", [(0.95, 0.1), (0.05, 0.2), (0.4, 0.4), (0.6, 0.6)]),
        ("great_circle", [(179.9, 0), (-179.9, 0.1), (0, 0), (0.4, 0.2)]),
    ):
        pos = dict(zip("abcd", pos, strict=True))
        assert nx.orientation_entropy(G, pos=pos, metric=metric) == pytest.approx(math.log(2))
    pos = {"a": (0, 0), "b": (0, 1), "c": (0, 0), "d": (5, 0)}
    assert nx.orientation_entropy(G, pos=pos, min_length=2) == pytest.approx(math.log(2))


def test_manhattan_as_osmnx_and_momepy_measure_it(networks, tmp_path):
    ox, momepy = pytest.importorskip("osmnx"), pytest.importorskip("momepy")
    city, path = networks.streets(), tmp_path / "downtown.graphml"
    ox.save_graphml(city.subgraph(v for v, y in city.nodes(data="y") if y < 40.72).copy(), path)
    directed = ox.bearing.add_edge_bearings(ox.load_graphml(path))
    undirected = ox.convert.to_undirected(directed)
    for G in (undirected, directed, nx.read_graphml(path)):
        assert nx.circuity(G) == pytest.approx(ox.stats.circuity_avg(undirected), rel=1e-9)
        assert nx.meshedness(G) == momepy.meshedness(undirected, radius=None)
        for options in ({}, {"weight": "length", "min_length": 30}):
            expected = ox.bearing.orientation_entropy(undirected, **options)
            assert nx.orientation_entropy(G, **options) == pytest.approx(expected, rel=1e-9)

    projected = ox.convert.to_undirected(ox.project_graph(directed))
    assert nx.circuity(projected) == pytest.approx(ox.stats.circuity_avg(projected), rel=1e-9)
    lines = ox.graph_to_gdfs(projected, nodes=False)[["geometry"]]
    chords = sum(math.dist(line.coords[0], line.coords[-1]) for line in lines.geometry)
    assert nx.circuity(momepy.gdf_to_nx(lines)) == pytest.approx(lines.length.sum() / chords)


@pytest.mark.parametrize(
    "measure",
    [
        nx.circuity,
        partial(nx.straightness_centrality, weight="mm_len"),
        partial(nx.spatial_efficiency, weight="mm_len"),
    ],
)
def test_lengths_in_degrees_are_not_set_against_metres(measure):
    G = nx.Graph([(0, 1, {"mm_len": 0.01})], crs="epsg:4326")
    nx.set_node_attributes(G, {0: (10, 60), 1: (10.01, 60)}, "pos")
    with pytest.raises(nx.NetworkXError, match="'mm_len' seems to be in degrees"):
        measure(G)
    G[0][1]["mm_len"] = 560
    assert measure(G)


LINE = {0: (0, 0), 1: (1, 0)}


@pytest.mark.parametrize(
    ("name", "options", "error", "message"),
    [
        ("circuity", {"pos": LINE}, nx.NetworkXError, r"'length' of edge \(0, 1\) is missing"),
        ("circuity", {"pos": {0: 1, 1: 1}}, nx.NetworkXPointlessConcept, "different places"),
        ("meshedness", {}, nx.NetworkXPointlessConcept, "three nodes"),
        ("orientation_entropy", {"pos": LINE, "bins": 0}, ValueError, "bins must be"),
        ("orientation_entropy", {"pos": LINE, "metric": max}, ValueError, "no directions"),
        ("orientation_entropy", {"pos": {0: 0, 1: 1}}, ValueError, "2 dimensions"),
        ("orientation_entropy", {"pos": LINE, "min_length": 2}, nx.NetworkXException, "min_length"),
    ],
)
def test_errors_name_their_cause(name, options, error, message):
    with pytest.raises(error, match=message):
        getattr(nx, name)(nx.path_graph(2), **options)
