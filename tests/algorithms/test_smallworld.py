import math
import random

import networkx as nx
import pytest

from tests.differential.compare import assert_agrees, assert_same
from tests.seeds import assert_same_draws

REFERENCES = ["random_reference", "lattice_reference"]
ALL = [*REFERENCES, "sigma", "omega"]


class OwnCopy(nx.Graph):
    def copy(self):
        return OwnCopy(self)


@pytest.mark.parametrize("name", ALL)
def test_every_kind_of_seed_ends_in_the_same_state(name):
    options = {} if name in REFERENCES else {"nrand": 1}
    assert_same_draws(name, nx.circulant_graph(9, [1, 2]), 1, **options)


@pytest.mark.parametrize("name", REFERENCES)
@pytest.mark.parametrize(
    "G",
    [nx.karate_club_graph(), nx.random_labeled_tree(60, seed=1), nx.cycle_graph(41)],
    ids=["karate", "tree", "cycle"],
)
def test_swaps_that_would_split_the_graph_are_undone(name, G):
    assert nx.is_connected(assert_agrees(name, G, 1, seed=random.Random(1)))


def test_a_graph_too_sparse_for_a_bit_matrix():
    G = nx.gnm_random_graph(400, 260, seed=1)
    ours, theirs = (nx.random_reference(G, seed=1, backend=b) for b in ("spatial", "networkx"))
    assert_same(ours, theirs)


@pytest.mark.parametrize("name", REFERENCES)
def test_the_worm(name, networks):
    assert_agrees(name, networks.celegans().subgraph(range(120)), 1, connectivity=False, seed=1)


def test_a_reference_shares_attributes_only_between_the_ends_of_an_edge():
    G = nx.karate_club_graph()
    H = nx.random_reference(G, seed=1, backend="spatial")
    dicts = [data for K in (G, H) for data in (*K.nodes.values(), *K.edges.values(), K.graph)]
    assert len(set(map(id, dicts))) == len(dicts)
    assert all(H[u][v] is H[v][u] for u, v in H.edges)


def test_references_without_triangles_warn_as_in_networkx():
    for backend in ("spatial", "networkx"):
        with pytest.warns(RuntimeWarning):
            assert math.isnan(nx.sigma(nx.path_graph(8), 1, 1, seed=1, backend=backend))


@pytest.mark.parametrize("name", ALL)
@pytest.mark.parametrize("edges", [[(0, 1), (0, 2), (0, 3)], [(0, 1), (1, 2), (2, 0), (3, 3)]])
def test_a_graph_with_nothing_to_swap_is_an_error(name, edges):
    with pytest.raises(nx.NetworkXError, match="No edges can be swapped"):
        getattr(nx, name)(nx.Graph(edges), backend="spatial")


def test_a_class_with_its_own_copy_is_declined_before_any_draw():
    seed = random.Random(1)
    with pytest.raises(NotImplementedError):
        nx.random_reference(nx.cycle_graph(9, OwnCopy), seed=seed, backend="spatial")
    assert seed.getstate() == random.Random(1).getstate()
