import math
from itertools import permutations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from tests.differential.graphs import POSITIVE, graphs


def on_torus(a, b):
    return math.hypot(*(min(abs(x - y), 1 - abs(x - y)) for x, y in zip(a, b, strict=True)))


def on_sphere(a, b):
    (east, north), (east2, north2) = np.radians(a), np.radians(b)
    across = math.cos(north) * math.cos(north2) * math.sin((east - east2) / 2) ** 2
    return 2 * 6_371_009 * math.asin(math.sqrt(math.sin((north - north2) / 2) ** 2 + across))


def in_blocks(a, b):
    return sum(abs(x - y) for x, y in zip(a, b, strict=True))


# The metric, the same as a function, a unit of distance, and a point from two numbers in [0, 1).
SPACES = [
    ("euclidean", math.dist, 1, lambda x, y: (x, y)),
    ("euclidean", math.dist, 1, lambda x, y: (x, y, x * y)),
    ("euclidean", math.dist, 1, lambda x, y: (int(3 * x) / 3,)),
    ("periodic", on_torus, 0.6, lambda x, y: (x, y)),
    ("great_circle", on_sphere, 1.5e7, lambda x, y: (360 * x - 180, 180 * y - 90)),
    (in_blocks, in_blocks, 1, lambda x, y: (x, y)),
]


def ratios(a, b):
    return a / np.where(b > 0, b, 1)


def excess(G, distances, limits, mass=None, resolution=1):
    """By the definition, the matrix whose sum within communities is the modularity."""
    A = nx.to_numpy_array(G)
    np.fill_diagonal(A, 0)
    places = np.searchsorted(limits, distances)

    def gravity(out, into):
        products = np.outer(out, into)
        np.fill_diagonal(products, 0)
        observed, possible = (np.bincount(places.ravel(), x.ravel()) for x in (A, products))
        return products * ratios(observed, possible)[places]

    out, into = (A.sum(1), A.sum(0)) if mass is None else (mass, mass)
    expected = gravity(out, into)
    for _ in range(3 if mass is None else 0):
        out = out * np.sqrt(ratios(A.sum(1), expected.sum(1)))
        into = into * np.sqrt(ratios(A.sum(0), expected.sum(0)))
        expected = gravity(out, into)
    return (A - resolution * expected) / (A.sum() or 1)


def labels_of(G, communities):
    label = {node: i for i, community in enumerate(communities) for node in community}
    return np.array([label[node] for node in G])


def assert_local_optimum(G, B, labels):
    gains = (B + B.T) @ (labels[:, None] == np.arange(labels.max() + 1))
    number = {node: i for i, node in enumerate(G)}
    for edge in G.edges():
        for u, v in permutations(map(number.get, edge)):
            assert gains[u, labels[v]] <= gains[u, labels[u]] + 1e-9


def planted(n, degree, mixing, seed):
    """The chance of an edge falls as distance^-3, and is `mixing` times as great across groups."""
    rng = np.random.default_rng(seed)
    points, group = rng.random((n, 2)), rng.integers(2, size=n)
    odds = np.where(group[:, None] == group, 1, mixing) / (cdist(points, points) + 0.05) ** 3
    odds = np.triu(odds, 1)
    G = nx.from_numpy_array(rng.poisson(odds * n * degree / 2 / odds.sum()))
    nx.set_node_attributes(G, dict(enumerate(points.tolist())), "pos")
    return G, group


def information_shared(first, second):
    """Normalised mutual information."""

    def entropy(labels):
        shares = np.unique(labels, return_counts=True)[1] / len(labels)
        return -shares @ np.log(shares)

    apart = entropy(first) + entropy(second)
    return 2 - 2 * entropy(first * len(first) + second) / apart


@given(
    graphs(weights=POSITIVE, max_nodes=30).filter(len),
    st.sampled_from(SPACES),
    st.booleans(),
    st.sampled_from([1, 1, 0, 0.6, 2]),
    st.randoms(use_true_random=True),
)
def test_both_follow_the_definition(G, space, with_mass, resolution, rng):
    metric, distance, unit, place = space
    pos = {node: place(rng.random(), rng.random()) for node in G}
    mass = {node: rng.uniform(1, 9) for node in G} if with_mass else None
    limits = sorted(unit * rng.random() for _ in range(rng.randint(1, 6)))
    distances = [[distance(a, b) for b in pos.values()] for a in pos.values()]
    B = excess(G, distances, limits, mass and list(mass.values()), resolution)
    options = {"pos": pos, "metric": metric, "mass": mass, "bins": limits, "resolution": resolution}

    found = nx.spatial_communities(G, seed=1, **options)
    assert nx.community.is_partition(G, found)
    assert list(map(len, found)) == sorted(map(len, found), reverse=True)
    assert_local_optimum(G, B, labels_of(G, found))
    for communities in (found, [list(G)[::2], [], list(G)[1::2]]):
        labels = labels_of(G, communities)
        expected = B[labels[:, None] == labels].sum()
        assert nx.spatial_modularity(G, communities, **options) == pytest.approx(expected, abs=1e-9)


def test_deep_trees_follow_the_definition_on_any_number_of_threads(config):
    rng = np.random.default_rng(1)
    points = rng.random((2200, 2)) ** 2
    G = nx.random_geometric_graph(len(points), 0.015, pos=dict(enumerate(points.tolist())))
    G.add_edges_from(rng.integers(len(G), size=(1500, 2)).tolist())
    limits = [0.01, 0.1, 0.5]
    results = []
    for config.threads in (1, 3):
        found = nx.spatial_communities(G, bins=limits, seed=1)
        results.append((found, nx.spatial_modularity(G, found, bins=limits)))
    assert results[0] == results[1]
    B, labels = excess(G, cdist(points, points), limits), labels_of(G, found)
    assert results[0][1] == pytest.approx(B[labels[:, None] == labels].sum(), rel=1e-9)
    assert_local_optimum(G, B, labels)


@pytest.mark.parametrize("seed", range(3))
def test_finds_groups_that_space_hides_from_louvain(seed):
    G, group = planted(400, 100, 0.25, seed)
    spatial = labels_of(G, nx.spatial_communities(G, seed=seed))
    louvain = labels_of(G, nx.community.louvain_communities(G, seed=seed, backend="spatial"))
    assert information_shared(spatial, group) > 0.9
    assert information_shared(louvain, group) < 0.1


def test_equal_distances_share_a_bin_however_they_round():
    G = nx.grid_2d_graph(12, 12)
    pos = {(i, j): (0.1 * i + 7, 0.1 * j) for i, j in G}
    rows = [{(i, j) for j in range(12)} for i in range(12)]
    value = nx.spatial_modularity(G, rows, pos=pos, mass=dict.fromkeys(G, 1), bins=[0.1])
    assert value == pytest.approx(0, abs=1e-12)


def test_the_default_bins():
    G, group = planted(120, 10, 0.25, 0)
    points = np.array([G.nodes[node]["pos"] for node in G])
    distances = cdist(points, points)
    lengths = sorted(distances[edge] for edge in G.edges)
    limits = np.geomspace(lengths[len(lengths) // 100], lengths[-1], 20) * (1 + 1e-9)
    expected = excess(G, distances, limits)[group[:, None] == group].sum()
    groups = [np.flatnonzero(group == label).tolist() for label in (0, 1)]
    assert nx.spatial_modularity(G, groups) == pytest.approx(expected)


def test_a_saved_graph_gives_the_same(tmp_path):
    G, _ = planted(60, 10, 0.25, 0)
    saved = nx.Graph()
    for node, (x, y) in G.nodes(data="pos"):
        G.nodes[node]["people"] = 1 + node % 3
        saved.add_node(node, x=repr(x), y=repr(y), people=str(1 + node % 3))
    saved.add_edges_from((u, v, {"weight": str(w)}) for u, v, w in G.edges(data="weight"))
    nx.write_graphml(saved, tmp_path / "graph.graphml")
    read = nx.read_graphml(tmp_path / "graph.graphml", node_type=int)
    options = {"mass": "people", "seed": 1}
    assert nx.spatial_communities(read, **options) == nx.spatial_communities(G, **options)


@pytest.mark.parametrize("n", [0, 1, 3])
def test_without_edges_every_node_is_alone(n):
    G = nx.empty_graph(n)
    options = {"pos": {node: (node, 0) for node in G}}
    assert nx.spatial_communities(G, **options) == [{node} for node in G]
    assert nx.spatial_modularity(G, [set(G)], **options) == 0


def test_nodes_in_one_place_are_grouped_by_their_edges():
    G = nx.ring_of_cliques(4, 6)
    found = nx.spatial_communities(G, pos=dict.fromkeys(G, (1, 1)), seed=1)
    assert sorted(map(sorted, found)) == np.arange(24).reshape(4, 6).tolist()


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"bins": 0}, ValueError, "bins"),
        ({"bins": 2.5}, ValueError, "bins"),
        ({"bins": [2, 1]}, ValueError, "increasing"),
        ({"bins": [math.nan]}, ValueError, "increasing"),
        ({"bins": "auto"}, ValueError, "bins"),
        ({"resolution": -1}, ValueError, "resolution"),
        ({"resolution": None}, ValueError, "resolution"),
        ({"mass": "people"}, nx.NetworkXError, "no node of the graph has 'people'"),
        ({"mass": {0: 1, 1: 0, 2: 1}}, nx.NetworkXError, "node 1 has the mass 0"),
        ({"mass": {0: 1, 1: 1, 2: -1}}, nx.NetworkXError, "node 2 has the mass -1"),
        ({"mass": 3}, TypeError, "mass"),
        ({"weight": "debt"}, nx.NetworkXError, r"'debt' of edge \(1, 2\)"),
        ({"weight": len}, TypeError, "weight"),
        ({"pos": {0: (0, 0)}}, nx.NetworkXError, "node 1"),
        ({"metric": lambda a, b: -1}, ValueError, "metric"),
    ],
)
def test_bad_arguments(options, error, message):
    G = nx.Graph([(0, 1), (1, 2, {"debt": -1})])
    with pytest.raises(error, match=message):
        nx.spatial_communities(G, **{"pos": {node: (node, 0) for node in G}, **options})


def test_groups_that_are_no_partition():
    with pytest.raises(nx.NetworkXError, match="partition"):
        nx.spatial_modularity(nx.path_graph(2), [{0}], pos={0: (0, 0), 1: (1, 0)})


def test_a_numpy_integer_is_the_same_seed():
    G, _ = planted(400, 100, 0.25, 0)
    assert nx.spatial_communities(G, seed=np.int64(3)) == nx.spatial_communities(G, seed=3)
