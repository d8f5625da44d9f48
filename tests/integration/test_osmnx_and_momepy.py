"""The real OSMnx and momepy give the same output with the backend as without, and do use it."""

import random

import networkx as nx
import pytest

import nx_spatial
from tests.differential.compare import assert_same
from tests.integration.workflows import WITH_MOMEPY, WITH_OSMNX, primal_graph, real_streets

ox = pytest.importorskip("osmnx")
pytest.importorskip("momepy")

# These only read or set attributes, and take no longer than the loops around them.
BOOKKEEPING = {"get_node_attributes", "set_node_attributes", "set_edge_attributes"}


def made_up_town():
    """Blocks with one-way streets, dead ends, a parallel street and an island."""
    rng = random.Random(1)
    grid = nx.grid_2d_graph(8, 8)
    G = nx.MultiDiGraph(crs="epsg:4326")
    ids = {cell: 42_000_000 + 997 * i for i, cell in enumerate(rng.sample(list(grid), 64))}
    for (i, j), node in ids.items():
        G.add_node(
            node, x=2.1 + (i + rng.random() / 3) / 700, y=41.4 + (j + rng.random() / 3) / 900
        )
    for osmid, (u, v) in enumerate(grid.edges):
        if (u[0] == 6 and v[0] == 7) or (u[0] != 2 and rng.random() < 0.1):
            continue
        G.add_edge(ids[u], ids[v], osmid=osmid)
        if u[0] == 2 or rng.random() < 0.8:
            G.add_edge(ids[v], ids[u], osmid=osmid)
    G.add_edge(ids[2, 2], ids[2, 3], osmid=1000)
    return ox.distance.add_edge_lengths(G)


@pytest.fixture(scope="module", params=["made up", "real"])
def streets(request):
    if request.param == "made up":
        return made_up_town()
    G = real_streets(request.getfixturevalue("networks"))
    by_latitude = sorted(G, key=G.nodes(data="y").__getitem__)
    nearby = nx.single_source_dijkstra_path_length(G, by_latitude[len(G) // 3], weight="length")
    return G.subgraph(list(nearby)[:90]).copy()


@pytest.fixture(scope="module")
def primal(streets):
    return primal_graph(streets)


def assert_unchanged_by_the_backend(workflow, G):
    with nx_spatial.disable():
        expected = workflow(G)
    with nx_spatial.enable(), nx_spatial.report() as seen:
        result = workflow(G)
    assert_same(result, expected)
    left_to_networkx = {row.function for row in seen.rows if row.calls and row.how != "compiled"}
    assert left_to_networkx <= BOOKKEEPING
    assert any(row.how == "compiled" for row in seen.rows)


@pytest.mark.parametrize("name", WITH_OSMNX)
def test_osmnx(name, streets):
    assert_unchanged_by_the_backend(WITH_OSMNX[name], streets)


@pytest.mark.parametrize("name", WITH_MOMEPY)
def test_momepy(name, primal):
    assert_unchanged_by_the_backend(WITH_MOMEPY[name], primal)
