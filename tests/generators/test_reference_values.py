"""The values of Liu and Porter's models and examples, from an independent implementation."""

import json

import networkx as nx
import numpy as np
import pytest

import nx_spatial

HUBS = [(1, 2), (5, 7), (7, 4)]
INSTANCES, REFERENCE_INSTANCES = 8, 40


@pytest.mark.parametrize(
    ("generator", "arguments", "strength"),
    [
        (nx.spatial_lattice_graph, (5, 5), 0.98042),
        (nx.spatial_lattice_graph, (10, 10), 0.99874),
        (nx.spatial_lattice_graph, (20, 20), 1.00139),
        (nx.spatial_lattice_graph, (100, 100), 1.00059),
        (nx.spatial_cayley_tree, (3, 4), 0.65012),
        (nx.hub_and_spoke_graph, (HUBS, 10, 0.5), 0.33404),
        (nx.hub_and_spoke_graph, (HUBS, 10, 0.25), 0.47962),
        (nx.two_scale_graph, (90, 3), 8.00833),
    ],
)
def test_example_networks(generator, arguments, strength):
    G = generator(*arguments)
    assert G.graph == {}
    assert nx.mean_spatial_strength(G) == pytest.approx(strength, abs=5e-6)


def test_only_the_first_hub_scores_below_its_spokes():
    G = nx.hub_and_spoke_graph(HUBS, 10, 0.25)
    strength = nx.spatial_strength_centrality(G)
    assert [strength[hub] < strength[max(G[hub])] for hub in range(3)] == [True, False, False]


def test_shapes_of_the_examples():
    G = nx.spatial_lattice_graph(3, 2)
    assert (G.nodes[1]["pos"], G.nodes[5]["pos"], G.size()) == ((0.5, 0), (1, 1), 7)
    assert nx.spatial_cayley_tree(2, 3).edges == nx.balanced_tree(2, 3).edges
    small = (
        nx.spatial_lattice_graph(0, 3),
        nx.spatial_cayley_tree(3, 0),
        nx.spatial_cayley_tree(1, 4),
    )
    assert [len(G) for G in small] == [0, 1, 5]


def configuration(beta, seed, **_):
    G = nx.spatial_preferential_attachment_graph(1010, 5, 0, seed=seed)
    return nx.spatial_configuration_model(G.degree, beta, seed=seed + 1)


GENERATORS = {
    "fitness": lambda beta, theta, seed: nx.geographical_fitness_graph(
        500, beta, theta=theta, seed=seed
    ),
    "attachment": lambda beta, theta, seed: nx.spatial_preferential_attachment_graph(
        1010, 5, beta, seed=seed
    ),
    "configuration": configuration,
}


@pytest.mark.parametrize("model", GENERATORS)
def test_ensemble_means(networks, model):
    for beta, row in json.loads(networks.path_of("models.json").read_text())[model].items():
        setting = {"beta": float(beta), "theta": row.pop("theta", None)}
        records = nx_spatial.sweep(
            GENERATORS[model], setting, nx_spatial.characteristics, samples=INSTANCES, seed=1
        )
        for name, reference in row.items():
            values = [record[name] for record in records]
            spread = max(reference["sd"], np.std(values, ddof=1))
            error = spread * (1 / INSTANCES + 1 / REFERENCE_INSTANCES) ** 0.5
            assert abs(np.mean(values) - reference["mean"]) < 4 * error, (beta, name)
