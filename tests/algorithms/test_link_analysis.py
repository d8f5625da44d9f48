"""Power iterations and sparse matrices."""

from fractions import Fraction

import networkx as nx
import numpy as np
import pytest

from tests.differential.compare import assert_agrees


@pytest.mark.parametrize("name", ["pagerank", "eigenvector_centrality", "katz_centrality"])
def test_an_edited_weight_counts_at_once(name):
    G = nx.karate_club_graph()
    options = {"alpha": 0.01} if name == "katz_centrality" else {}
    before = assert_agrees(name, G, weight="weight", **options)
    G[0][1]["weight"] = 30
    assert assert_agrees(name, G, weight="weight", **options) != before


def test_weights_whose_squares_overflow():
    G = nx.karate_club_graph()
    nx.set_edge_attributes(G, 1e200, "weight")
    assert_agrees("eigenvector_centrality", G, weight="weight")


def test_a_diverging_iteration_fails_as_in_networkx():
    with pytest.raises(nx.PowerIterationFailedConvergence):
        nx.katz_centrality(nx.complete_graph(30), backend="spatial")


def test_arithmetic_that_is_not_that_of_doubles_is_declined():
    G = nx.path_graph(3)
    for alpha in (Fraction(1, 10), 0.1 + 0j):
        with pytest.raises(NotImplementedError):
            nx.katz_centrality(G, alpha, backend="spatial")


@pytest.mark.parametrize("weight", [2, 0.5, 0, True, np.float32(2), 1j, 2**40])
@pytest.mark.parametrize("cls", [nx.Graph, nx.MultiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize("edges", [[], [(3, 1), (0, 2), (1, 3)], [(3, 1), (2, 2), (0, 3)]])
def test_matrices_are_stored_as_networkx_stores_them(weight, cls, edges):
    G = nx.empty_graph(4, cls)
    G.add_edges_from(edges, weight=weight)
    for layout, arrays in ("csr", "data indices indptr"), ("coo", "data row col"):
        ours, theirs = (
            nx.to_scipy_sparse_array(G, format=layout, backend=backend)
            for backend in ("spatial", "networkx")
        )
        for name in arrays.split():
            np.testing.assert_array_equal(getattr(ours, name), getattr(theirs, name), strict=True)
