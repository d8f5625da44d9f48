import random

import networkx as nx
import numpy as np
import pytest
from hypothesis import example, given

from tests.algorithms.community.inputs import SHAPES, weighted
from tests.differential.cases.communities import sound_graphs
from tests.differential.compare import assert_agrees, assert_same

RANDOM_FORMS = ["asyn_lpa_communities", "fast_label_propagation_communities"]


@pytest.mark.parametrize("weight", [None, "weight"])
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("name", RANDOM_FORMS)
def test_seeded_labels_are_those_of_networkx(name, shape, weight):
    assert_agrees(name, weighted(shape, "tenths"), weight=weight, seed=random.Random(3))


@pytest.mark.parametrize("name", RANDOM_FORMS)
def test_a_legacy_numpy_seed(name):
    assert_agrees(name, nx.les_miserables_graph(), seed=np.random.RandomState(1))


@given(sound_graphs(classes=(nx.Graph, nx.MultiGraph)))
@example(SHAPES["lattice"]())
@example(SHAPES["hubs"]())
@example(SHAPES["parallel"]())
def test_labels_by_colour_are_those_of_networkx(G):
    ours = nx.community.label_propagation_communities(G, backend="spatial")
    theirs = nx.community.label_propagation_communities(G, backend="networkx")
    assert type(ours) is type(theirs)
    assert_same(list(ours), list(theirs))
