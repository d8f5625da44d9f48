"""Assortativity where there are too many values for a mixing matrix, or too few to vary."""

import math
import random
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest

from tests.differential.compare import assert_agrees


@pytest.mark.parametrize("directed", [False, True])
def test_hundreds_of_distinct_values(directed):
    G, rng = nx.gnm_random_graph(400, 900, seed=1, directed=directed), random.Random(1)
    for _, _, data in G.edges(data=True):
        data["weight"] = rng.uniform(1, 10)
    for node, data in G.nodes(data=True):
        data.update(height=rng.gauss(100, 5), name=f"group {node % 300}")
    assert_agrees("degree_assortativity_coefficient", G, weight="weight")
    assert_agrees("numeric_assortativity_coefficient", G, "height")
    assert_agrees("attribute_assortativity_coefficient", G, "name")


def test_known_values():
    coefficient = nx.degree_assortativity_coefficient
    assert coefficient(nx.star_graph(9), backend="spatial") == pytest.approx(-1)
    assert coefficient(nx.path_graph(4), backend="spatial") == pytest.approx(-0.5)
    assert math.isnan(coefficient(nx.cycle_graph(9), backend="spatial"))


def test_pearson_s_coefficient_of_constant_degrees_warns():
    with pytest.warns(RuntimeWarning, match="constant"):
        value = nx.degree_pearson_correlation_coefficient(nx.cycle_graph(5), backend="spatial")
    assert math.isnan(value)


def test_neighbor_degrees_keep_the_type_of_any_weight():
    G = nx.lollipop_graph(4, 3)
    nx.set_edge_attributes(G, Fraction(1, 3), "weight")
    assert_agrees("average_neighbor_degree", G, weight="weight")
    assert_agrees("average_degree_connectivity", G, weight="weight")


@pytest.mark.parametrize(
    "label",
    [
        lambda i: f"node {i}",
        lambda i: (i - 2, 0.5 * (i > 1)),  # The first two have one hash.
        lambda i: np.int64(i),
        lambda i: frozenset([i]),
    ],
)
def test_rows_that_name_nodes_by_equal_copies(label):
    G = nx.Graph((label(u), label(v)) for u, v in nx.barabasi_albert_graph(300, 2, seed=1).edges)
    assert_agrees("degree_assortativity_coefficient", G)
    assert_agrees("adjacency_matrix", G)
