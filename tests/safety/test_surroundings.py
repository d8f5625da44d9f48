"""Too little memory, another backend, and a networkx that has changed."""

import sys
import textwrap

import pytest

from tests.processes import printed_by, python

CAPPED = """
    import resource, psutil, networkx as nx
    G = nx.grid_2d_graph(50, 50)
    nx.set_edge_attributes(G, 1.5, "weight")
    nx.set_node_attributes(G, {node: node for node in G}, "pos")
    nx.config.backends.spatial.threads = 1
    on = {"backend": "spatial"}
    calls = [
        lambda: nx.closeness_centrality(G, **on),
        lambda: nx.closeness_centrality(G, distance="weight", **on),
        lambda: nx.betweenness_centrality(G, 40, weight="weight", seed=1, **on),
        lambda: nx.local_betweenness_centrality(G, 3, angular=True),
        lambda: nx.single_source_dijkstra(G, (0, 0), **on),
        lambda: nx.square_clustering(G, **on),
        lambda: nx.community.louvain_communities(G, seed=1, **on),
        lambda: list(nx.spatial_preferential_attachment_graph(3000, 5, 2, seed=1).edges),
    ]
    expected = [call() for call in calls]
    unlimited = resource.getrlimit(resource.RLIMIT_AS)
    refused = 0
    for call, answer in zip(calls, expected):
        for spare in (0, 100_000, 300_000, 1_000_000, 3_000_000):
            used = psutil.Process().memory_info().vms
            resource.setrlimit(resource.RLIMIT_AS, (used + spare, unlimited[1]))
            try:
                result = call()
            except MemoryError:
                result, refused = answer, refused + 1
            finally:
                resource.setrlimit(resource.RLIMIT_AS, unlimited)
            assert result == answer
    print(refused)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_under_a_memory_cap_a_call_succeeds_or_raises_memory_error():
    # Large blocks then come from the system each time, and not from what earlier calls freed.
    assert int(printed_by(CAPPED, MALLOC_MMAP_THRESHOLD_="16384")) >= 8


def test_another_backend_keeps_its_own_graphs_and_its_priority(tmp_path):
    (tmp_path / "other-1.dist-info").mkdir()
    (tmp_path / "other-1.dist-info" / "METADATA").write_text("Name: other\nVersion: 1\n")
    (tmp_path / "other-1.dist-info" / "entry_points.txt").write_text(
        "[networkx.backends]\nother = other\n"
    )
    (tmp_path / "other.py").write_text(
        textwrap.dedent("""
            class Graph:
                __networkx_backend__ = "other"
            def convert_from_nx(G, **how): return Graph()
            def diameter(G, *args, **kwargs): return "other"
            def is_empty(G): return "other"
        """)
    )
    code = """
        import networkx as nx, nx_spatial, other
        G = nx.path_graph(50)
        print(nx.diameter(G), nx.radius(G, backend="spatial"))
        nx_spatial.enable()
        nx.config.warnings_to_ignore.add("cache")
        print(nx.diameter(G), nx.is_empty(G), nx.diameter(other.Graph()))
    """
    printed = printed_by(code, cwd=tmp_path, NETWORKX_BACKEND_PRIORITY="other")
    assert printed.split() == ["other", "25", "49", "other", "other"]


@pytest.mark.parametrize(
    "change",
    [
        "del nx.classes.coreviews.FilterMultiAdjacency",
        "nx._clear_cache = lambda G: None",
        "nx.utils.backends._registered_algorithms = None",
    ],
)
def test_a_networkx_whose_private_names_have_changed_runs_everything_itself(change):
    code = f"""
import sys, networkx as nx, nx_spatial
G = nx.path_graph(50)
{change}
nx.config.backend_priority.algos = ["spatial"]
print(nx.diameter(G), nx.radius(G), "_nx_spatial" in sys.modules)
"""
    done = python("-W", "default", "-c", code)
    assert done.stdout.split() == ["49", "25", "False"]
    assert done.stderr.count("does not fit networkx") == 1
