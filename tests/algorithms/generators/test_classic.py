import itertools
import subprocess
import sys

import networkx as nx
import pytest

from tests.differential.cases.random_graphs import Tagged
from tests.differential.compare import assert_agrees, assert_same, assert_unchanged_by_priority
from tests.differential.graphs import CLASSES

CALLS = [("complete_graph", (5,)), ("grid_2d_graph", (3, 4, True))]


class StartsWithAnEdge(nx.Graph):
    def __init__(self):
        super().__init__([(3, "hub")])


@pytest.mark.parametrize("cls", CLASSES)
def test_complete_graphs_of_several_bands_of_rows(cls):
    assert_agrees("complete_graph", 50, cls)


@pytest.mark.parametrize("cls", CLASSES)
def test_every_small_grid(cls):
    for m, n, *periodic in itertools.product(range(5), range(5), (False, True), (False, True)):
        assert_agrees("grid_2d_graph", m, n, periodic, cls)


@pytest.mark.parametrize("cls", CLASSES)
@pytest.mark.parametrize(("name", "args"), CALLS)
def test_a_given_graph_is_cleared_and_filled(name, args, cls):
    outcomes = []
    for backend in ("spatial", "networkx"):
        G = nx.path_graph("xyz", cls)
        G.graph["old"], edges = True, G.edges
        assert getattr(nx, name)(*args, create_using=G, backend=backend) is G
        outcomes.append([G, list(edges)])
    assert_same(*outcomes)


@pytest.mark.parametrize("cls", CLASSES)
@pytest.mark.parametrize(("name", "args"), CALLS)
def test_both_ends_share_an_edge_and_no_two_edges_do(name, args, cls):
    G = getattr(nx, name)(*args, create_using=cls, backend="spatial")
    backward = G._pred if G.is_directed() else G._adj
    assert all(G._adj[u][v] is backward[v][u] for u, v in G.edges())
    dicts = [*G.nodes.values(), *G.edges.values()]
    assert len(set(map(id, dicts))) == len(dicts)


@pytest.mark.parametrize(
    "make",
    [
        Tagged,
        lambda: Tagged,
        lambda: StartsWithAnEdge,
        lambda: nx.PlanarEmbedding,
        lambda: nx.freeze(nx.Graph()),
        lambda: nx.path_graph(3).subgraph([0]),
        lambda: list,
    ],
)
@pytest.mark.parametrize(("name", "args"), CALLS)
def test_unusual_containers(name, args, make):
    assert_unchanged_by_priority(lambda: getattr(nx, name)(*args, create_using=make()))


@pytest.mark.parametrize("form", [list, iter])
@pytest.mark.parametrize("labels", ["abc", "aba", [1, 1.0, 2], [[1], [2]]])
def test_unusual_labels(labels, form):
    assert_unchanged_by_priority(lambda: nx.grid_2d_graph(form(labels), 3, True, nx.MultiGraph))
    assert_unchanged_by_priority(lambda: nx.complete_graph(form(labels), nx.MultiGraph))


@pytest.mark.parametrize(
    ("name", "args"), [("complete_graph", (10**6,)), ("grid_2d_graph", (10**6, 10**6))]
)
def test_a_graph_too_large_is_refused_at_once(name, args):
    with pytest.raises(MemoryError, match="a graph of"):
        getattr(nx, name)(*args, backend="spatial")


def test_a_first_call_is_judged_by_the_graph_that_it_asks_for():
    program = """
import sys, networkx as nx, nx_spatial
nx_spatial.enable()
def loaded(name): return "nx_spatial.algorithms.generators." + name in sys.modules
nx.complete_graph(5), nx.grid_2d_graph(3, 3), nx.random_partition_graph([4, 4], 0.5, 0.1)
assert not any(map(loaded, ["classic", "lattice", "community"]))
nx.complete_graph(range(150)), nx.grid_2d_graph(50, 50)
assert loaded("classic") and loaded("lattice") and "numpy" not in sys.modules
nx.random_partition_graph([400, 400], 0.01, 0)
assert loaded("community")
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_grid_without_columns_does_not_count_through_its_rows():
    assert len(nx.grid_2d_graph(10**12, 0, backend="spatial")) == 0
