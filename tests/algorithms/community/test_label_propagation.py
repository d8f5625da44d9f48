import random

import networkx as nx
import numpy as np
import pytest

from tests.algorithms.community.inputs import SHAPES, weighted
from tests.differential.compare import assert_agrees

RANDOM_FORMS = ["asyn_lpa_communities", "fast_label_propagation_communities"]


@pytest.mark.parametrize("weight", [None, "weight"])
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("name", RANDOM_FORMS)
def test_seeded_labels_are_those_of_networkx(name, shape, weight):
    assert_agrees(name, weighted(shape, "tenths"), weight=weight, seed=random.Random(3))


@pytest.mark.parametrize("name", RANDOM_FORMS)
def test_a_legacy_numpy_seed(name):
    assert_agrees(name, nx.les_miserables_graph(), seed=np.random.RandomState(1))


@pytest.mark.parametrize("shape", ["lattice", "hubs", "parallel"])
def test_labels_by_color_are_those_of_networkx(shape):
    assert_agrees("label_propagation_communities", SHAPES[shape]())
