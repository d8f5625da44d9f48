"""Graphs too large for the indices are refused, and counts beyond 32 bits are right."""

import math

import networkx as nx
import pytest

from nx_spatial.core.graph.building import require_graph_memory
from nx_spatial.core.runtime import memory
from tests.calls import arguments_for, call
from tests.differential.compare import public_function

REFUSAL = "at most 1,073,741,823"
N = 70_000  # Even half its square is beyond 32 bits.
ON = {"backend": "spatial"}


def complete_in_little_memory(G, n, edge):
    """A complete graph with loops, whose nodes all share one row."""
    G.add_nodes_from(range(n))
    G._adj.update(dict.fromkeys(G, dict.fromkeys(G, edge)))
    return G


@pytest.mark.parametrize(
    "name",
    [
        *("betweenness_centrality", "closeness_centrality", "harmonic_centrality", "clustering"),
        *("core_number", "pagerank", "adjacency_matrix", "minimum_spanning_tree", "has_bridges"),
        *("louvain_communities", "floyd_warshall_numpy", "global_efficiency", "random_reference"),
    ],
)
def test_the_first_arc_too_many_is_refused(name):
    G = complete_in_little_memory(nx.Graph(), 2**15, {})
    with pytest.raises(OverflowError, match=f"{REFUSAL} arcs"):
        call(public_function(name), arguments_for(name, G, None) | ON)


def test_parallel_edges_count_as_arcs():
    G = complete_in_little_memory(nx.MultiGraph(), 2**8, dict.fromkeys(range(2**16), {}))  # noqa: RUF024
    with pytest.raises(OverflowError, match=f"{REFUSAL} arcs"):
        nx.community.louvain_communities(G, **ON)


def test_a_generator_refuses_even_with_memory_to_spare(monkeypatch):
    monkeypatch.setattr(memory, "_available", lambda: math.inf)
    require_graph_memory(nx.Graph(), 2**30 - 1, 2**30 - 1)
    for n, m in [(2**30, 1), (2**32 + 5, 1), (10**6, 2**30)]:
        with pytest.raises(OverflowError, match=REFUSAL):
            nx.gnm_random_graph(n, m, **ON)


def test_pairs_around_a_hub():
    G = nx.star_graph(N)
    pairs = N * (N - 1) // 2
    assert nx.betweenness_centrality(G, normalized=False, **ON)[0] == pairs
    assert nx.load_centrality(G, normalized=False, **ON)[0] == 2 * pairs
    assert nx.degree_assortativity_coefficient(G, **ON) == pytest.approx(-1)
    G.add_edge(1, 2)
    assert nx.clustering(G, **ON)[0] == pytest.approx(1 / pairs)
    assert nx.transitivity(G, **ON) == pytest.approx(3 / (pairs + 2))


def test_squares_between_two_hubs():
    G = nx.Graph((hub, leaf) for hub in "ab" for leaf in range(N))
    assert set(nx.square_clustering(G, **ON).values()) == {1}


def test_sums_along_a_path():
    G = nx.path_graph(N)
    middle = N // 2
    assert nx.betweenness_centrality(G, normalized=False, **ON)[middle] == middle * (middle - 1)
    assert nx.edge_betweenness_centrality(G, None, False, **ON)[middle - 1, middle] == middle**2
    totals = nx.harmonic_centrality(G, [0, 1, 2], **ON)
    assert totals[0] == pytest.approx(sum(1 / length for length in range(1, N)))
    assert nx.closeness_centrality(G, 0, **ON) == pytest.approx(2 / N)
    halves = [set(range(middle)), set(range(middle, N))]
    performance = (N - 3 + middle**2) / math.comb(N, 2)
    assert nx.community.partition_quality(G, halves, **ON)[1] == performance
