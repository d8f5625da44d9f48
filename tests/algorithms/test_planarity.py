"""Planarity, on graphs too large or too nearly planar for the differential cases."""

import random

import networkx as nx
import pytest

from tests.differential.compare import assert_agrees
from tests.differential.graphs import CLASSES


def nearly_planar(cls, n, extra, seed):
    """Most edges of a random triangulation, in any order and direction, and some `extra` ones."""
    rng, faces, edges = random.Random(seed), [(0, 1, 2)] * 2, [(0, 1), (1, 2), (2, 0)]
    for u in range(3, n):
        a, b, c = faces.pop(rng.randrange(len(faces)))
        faces += [(a, b, u), (b, c, u), (c, a, u)]
        edges += [(u, a), (u, b), (u, c)]
    edges = rng.sample(edges, int(len(edges) * rng.uniform(0.5, 1)))
    edges += [rng.choices(range(n), k=2) for _ in range(extra)] + edges[:3]
    G = nx.empty_graph(rng.sample(range(n), n), cls)
    G.add_edges_from(rng.sample(edge, 2) for edge in edges)
    return G


@pytest.mark.parametrize("cls", CLASSES)
def test_the_embedding_is_that_of_networkx(cls):
    graphs = [nearly_planar(cls, 50 + 10 * seed, seed % 2, seed) for seed in range(8)]
    answers = [assert_agrees("check_planarity", G, may_call=["PlanarEmbedding"])[0] for G in graphs]
    assert answers == [nx.is_planar(G, backend="spatial") for G in graphs]
    assert set(answers) == {False, True}


@pytest.mark.parametrize("cls", CLASSES)
def test_the_counterexample_is_that_of_networkx(cls):
    for seed in range(3):
        assert not assert_agrees("check_planarity", nearly_planar(cls, 20, 15, seed), True)[0]


def test_a_deep_graph():
    G = nx.circular_ladder_graph(10_000)
    planar, embedding = nx.check_planarity(G, backend="spatial")
    assert planar
    embedding.check_structure()
    assert not nx.is_planar(nx.circulant_graph(20_000, [1, 10_000]), backend="spatial")
