"""Projections, clustering and matrices of larger bipartite graphs."""

import networkx as nx
import numpy as np
import pytest
from networkx.algorithms import bipartite

from nx_spatial.core.runtime import memory
from tests.differential.compare import assert_agrees, assert_unchanged_by_priority
from tests.everyday.social import PROJECTIONS


def affiliations(label, directed=False):
    B = bipartite.random_graph(70, 40, 0.06, seed=1, directed=directed)
    return nx.relabel_nodes(B, label), list(map(label, range(70)))


@pytest.mark.parametrize("name", PROJECTIONS)
@pytest.mark.parametrize(("label", "directed"), [(str, False), (lambda i: 64 * i, True)])
def test_projections_come_in_the_order_of_sets(name, label, directed):
    B, side = affiliations(label, directed)
    assert_agrees(name, B, side)
    assert_agrees(name, B, side[::9])


def test_a_multigraph_projection_is_keyed_by_the_middle_nodes():
    assert_agrees("projected_graph", bipartite.random_graph(12, 90, 0.5, seed=1), range(12), True)


@pytest.mark.parametrize("name", PROJECTIONS)
def test_rows_name_equal_nodes_as_networkx_met_them(name):
    B = nx.empty_graph(8)
    B.add_edges_from((np.int64(u), v) for u in range(4) for v in range(4 + u % 2, 8))
    assert_agrees(name, B, [0, 1, 2.0])


@pytest.mark.parametrize("name", PROJECTIONS)
def test_an_iterator_of_nodes_is_used_up_as_in_networkx(name):
    assert_unchanged_by_priority(lambda: getattr(bipartite, name)(nx.path_graph(5), iter([0, 2])))


def test_a_weight_function_is_honored():
    B, side = affiliations(int)
    project = bipartite.generic_weighted_projected_graph
    assert_unchanged_by_priority(lambda: project(B, side, lambda B, u, v: u - v))


@pytest.mark.parametrize("members", [6000, 300])
def test_a_projection_too_large_for_memory_is_refused(members, monkeypatch):
    B, side = nx.Graph((u, -1 - u // members) for u in range(6000)), range(6000)
    monkeypatch.setattr(memory, "_available", lambda: 2**26)
    with pytest.raises(MemoryError, match="edges"):
        bipartite.weighted_projected_graph(B, side, backend="spatial")


@pytest.mark.parametrize("mode", ["dot", "min", "max"])
def test_clustering_of_several_chunks(mode):
    B = bipartite.random_graph(300, 250, 0.008, seed=1)
    assert_agrees("latapy_clustering", B, mode=mode, also_forced=True)


def test_the_bipartite_names_do_not_reach_the_plain_functions():
    B = nx.path_graph(4)
    assert bipartite.average_clustering(B, backend="spatial") == 0.5
    assert bipartite.clustering(B, backend="spatial")[0] == 0.5
    assert nx.average_clustering(B, backend="spatial") == 0


@pytest.mark.parametrize("dtype", [None, float, np.uint8])
@pytest.mark.parametrize("weight", [3, 300, 2**40, 0.5, True, np.float32(2)])
def test_a_matrix_has_the_types_of_networkx(weight, dtype):
    B, side = affiliations(str)
    nx.set_edge_attributes(B, weight, "weight")

    def program():
        matrix = bipartite.biadjacency_matrix(B, side, dtype=dtype)
        return matrix.data, matrix.indices, matrix.indptr

    assert_unchanged_by_priority(program)


def test_closed_paths_are_counted_with_and_without_triangles():
    for G in affiliations(str)[0], nx.powerlaw_cluster_graph(80, 3, 0.5, seed=1):
        assert assert_agrees("robins_alexander_clustering", G, also_forced=True) > 0
