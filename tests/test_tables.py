"""Graphs to and from pandas and GeoPandas."""

import copy
import sys

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nx_spatial import graph_from_tables, graph_to_tables

pd = pytest.importorskip("pandas")

CLASSES = [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]
LABELS = st.sampled_from([0, 1, 2, 2**60 + 1, 2.5, "a", "1", (0, 1), (0.5, 2.0)])
ATTRIBUTES = st.fixed_dictionaries(
    {},
    optional={
        "id": st.integers(-(2**62), 2**62),
        "length": st.floats(0, 9),
        "name": st.sampled_from(["007", "", "nan", ["a", "b"]]),
        "key": st.booleans(),
    },
)


def edges_of(G):
    keys = {"keys": True} if G.is_multigraph() else {}
    return list(G.edges(data=True, **keys))


@pytest.mark.parametrize("kind", CLASSES)
@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.dictionaries(LABELS, ATTRIBUTES), st.lists(st.tuples(LABELS, LABELS, ATTRIBUTES)))
def test_a_graph_comes_back_whole(kind, nodes, edges):
    G = kind(name="town", period=(1.0, 2.0))
    G.add_nodes_from(nodes.items())
    G.add_edges_from(edges)
    before = copy.deepcopy(G)
    H = graph_from_tables(*graph_to_tables(G))
    assert type(H) is kind
    assert H.graph == G.graph
    assert list(H.nodes(data=True)) == list(G.nodes(data=True))
    assert edges_of(H) == edges_of(G) == edges_of(before)


@pytest.mark.parametrize("kind", CLASSES)
def test_results_become_columns(kind):
    G = kind([(0, 1), (1, 2), (2, 3)])
    reach = nx.reach_centrality(G, [1, 2])
    load = nx.edge_betweenness_centrality(G)
    nodes, edges = graph_to_tables(G, reach=reach, load=load, some=pd.Series({2: 7}), k=G.degree)
    assert nodes["reach_2"].to_dict() == reach[2]
    assert nodes["k"].to_dict() == dict(G.degree)
    assert nodes["some"].dropna().to_dict() == {2: 7}
    assert edges["load"].to_dict() == load


def test_a_pair_names_parallel_edges_from_either_end():
    G = nx.MultiGraph([(0, 1), (0, 1), (1, 2)])
    assert graph_to_tables(G, a={(1, 0): 4, (2, 1, 0): 5})[1]["a"].tolist() == [4, 4, 5]


def test_keys_that_are_nodes_and_edges():
    G = nx.Graph([(0, 1), (1, (0, 1))])
    with pytest.raises(ValueError, match="by_node"):
        graph_to_tables(G, a={(0, 1): 1})
    nodes, edges = graph_to_tables(G, by_node={"a": {(0, 1): 1}}, by_edge={"b": {(0, 1): 2}})
    assert (nodes["a"].iloc[2], edges["b"].iloc[0]) == (1, 2)


@pytest.mark.parametrize(
    ("result", "error", "words"),
    [
        ({0: 1, 9: 1}, nx.NetworkXError, "9, which is no node"),
        ({(0, 1): 1, (0, 2): 1}, nx.NetworkXError, "no edge"),
        ({(0, 1): 1, (1, 0): 2}, ValueError, "two values"),
        (pd.Series([1, 2], [0, 0]), ValueError, "twice"),
        ([1, 2, 3], TypeError, "mapping"),
    ],
)
def test_unusable_results(result, error, words):
    with pytest.raises(error, match=words):
        graph_to_tables(nx.path_graph(3), a=result)


@pytest.mark.parametrize(
    ("nodes", "edges", "words"),
    [
        ({"id": [5, 6]}, {"u": [5], "v": [7]}, "no row, such as 7"),
        ({"id": [5, 6]}, {"u": ["5"], "v": ["6"]}, "no row, such as '5'"),
        ({"id": [5, 5]}, {"u": [5], "v": [5]}, "more than one row"),
        ({"id": [5, 6]}, {"u": [5], "v": [None]}, "has no 'v'"),
        ({"id": [1, 0]}, {"u": [0], "v": [1]}, "node="),
        ({"id": [5, 6]}, {"a": [5], "b": [6]}, "source="),
        ({"id": [5, 6]}, {"u": [5, 6], "v": [6, 5]}, "directed="),
    ],
)
def test_unusable_tables(nodes, edges, words):
    with pytest.raises((nx.NetworkXError, ValueError), match=words):
        graph_from_tables(pd.DataFrame(nodes), pd.DataFrame(edges))


def test_no_row_is_lost():
    edges = pd.DataFrame({"Source": [5, 6], "Target": [6, 5], "w": [1, 2]})
    assert list(graph_from_tables(None, edges, directed=False).edges(data="w")) == [
        (5, 6, 1),
        (5, 6, 2),
    ]
    assert type(graph_from_tables(None, edges, directed=True)) is nx.DiGraph
    with pytest.raises(nx.NetworkXError, match="more than one row"):
        graph_from_tables(None, edges.assign(key=0), directed=False)


def test_the_missing_library_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(ImportError, match="pip install pandas"):
        graph_to_tables(nx.path_graph(2))


@pytest.fixture
def points():
    gpd = pytest.importorskip("geopandas")
    places = gpd.points_from_xy([24.9, 24.91, 24.92, 24.9], [60.2, 60.21, 60.2, 60.22])
    return gpd.GeoDataFrame(geometry=places, index=list("abcd"), crs=4326)


@pytest.mark.parametrize("crs", [4326, 3067])
def test_a_proximity_graph_goes_to_frames_and_graphml(points, crs, tmp_path):
    points = points.to_crs(crs)
    G = nx.gabriel_graph(points)
    nodes, edges = graph_to_tables(G)
    assert nodes.crs == edges.crs == points.crs
    assert nodes.geometry.to_dict() == points.geometry.to_dict()
    assert edges.to_crs(3067).length.tolist() == pytest.approx(edges["length"].tolist(), rel=0.01)
    nx.write_graphml(graph_from_tables(nodes, edges), tmp_path / "g.graphml")
    H = nx.read_graphml(tmp_path / "g.graphml")
    assert edges_of(H) == edges_of(G)
    assert nx.mean_edge_length(H) == nx.mean_edge_length(G)


def test_geometry_decides_after_a_change_of_crs(points):
    nodes, edges = graph_to_tables(graph_from_tables(*graph_to_tables(nx.gabriel_graph(points))))
    with pytest.raises(ValueError, match="to_crs"):
        graph_from_tables(nodes.to_crs(3067), edges)
    G = graph_from_tables(nodes.to_crs(3067), edges.to_crs(3067))
    assert (G.graph["crs"], G.nodes["a"]["x"]) == ("EPSG:3067", points.to_crs(3067).geometry.x["a"])


def test_an_empty_graph_with_a_crs(points):
    nodes, edges = graph_to_tables(nx.Graph(crs=points.crs))
    assert (len(nodes), len(edges), edges.crs) == (0, 0, points.crs)
    assert len(graph_from_tables(nodes, edges)) == 0


@pytest.fixture
def streets():
    shapely = pytest.importorskip("shapely")
    G = nx.MultiDiGraph(crs="epsg:32635")
    G.add_nodes_from((v, {"x": 100.0 * v, "y": 0.0}) for v in (3, 1, 2))
    G.add_edges_from([(1, 2), (2, 1), (2, 3)], length=100.0, osmid=7)
    bent = shapely.LineString([(100, 0), (150, 50), (200, 0)])
    G.add_edge(1, 2, length=bent.length, osmid=[8, 9], geometry=bent)
    return G


def test_osmnx_frames(streets, tmp_path):
    ox = pytest.importorskip("osmnx")
    for G in (streets, ox.convert.to_undirected(streets)):
        load = nx.local_edge_betweenness_centrality(G, 500, weight="length")
        theirs, ours = ox.graph_to_gdfs(G), graph_to_tables(G, load=load)
        assert theirs[1].join(ours[1]["load"])["load"].to_dict() == load
        assert theirs[1].geometry.to_dict() == ours[1].geometry.to_dict()
        for tables in (theirs, [table.reset_index() for table in theirs]):
            H = graph_from_tables(*tables)
            assert (type(H), list(H.edges), dict(H.nodes)) == (
                type(G),
                list(G.edges),
                dict(G.nodes),
            )
    assert set(ox.graph_from_gdfs(*graph_to_tables(streets)).edges) == set(streets.edges)
    text = graph_from_tables(*graph_to_tables(streets), as_text=True)
    nx.write_graphml(text, tmp_path / "g.graphml")
    saved = graph_to_tables(nx.read_graphml(tmp_path / "g.graphml", node_type=int))[1]
    assert saved.geometry.to_dict() == graph_to_tables(streets)[1].geometry.to_dict()


def test_momepy_frames(streets):
    momepy = pytest.importorskip("momepy")
    lines = graph_to_tables(streets)[1].reset_index()[["geometry"]].iloc[::-1]
    G = momepy.gdf_to_nx(lines.assign(row=lines.index))
    edges = graph_to_tables(G, metres=nx.get_edge_attributes(G, "mm_len"))[1]
    assert lines.join(edges.set_index("row")["metres"])["metres"].tolist() == lines.length.tolist()
    H = graph_from_tables(*momepy.nx_to_gdf(G))
    assert nx.is_isomorphic(H, G)
    assert H.size("mm_len") == G.size("mm_len")
