"""Maximum flows on larger graphs, and what is left to networkx."""

import math
import random

import networkx as nx
import pytest

from tests.differential.compare import assert_agrees, assert_unchanged_by_priority


def path(*capacities):
    return nx.DiGraph((u, u + 1, {"capacity": c}) for u, c in enumerate(capacities))


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("kind", [int, float])
def test_many_sources_and_sinks(directed, kind):
    for seed in range(4):
        G, rng = nx.gnm_random_graph(150, 500, seed, directed), random.Random(seed)
        nx.set_edge_attributes(G, {e: kind(rng.uniform(0, 50)) for e in G.edges}, "capacity")
        G.add_edges_from([("s", u) for u in range(20)] + [(u, "t") for u in range(20, 40)])
        assert assert_agrees("maximum_flow_value", G, "s", "t") > 0


@pytest.mark.parametrize(
    "capacities", [(math.inf, 2), (math.inf, math.inf), (2.5, -1), (0, 2.5), (10**12, 1)]
)
def test_extreme_capacities(capacities):
    assert_agrees("maximum_flow_value", path(*capacities), 0, 2)


def test_options_need_a_flow_func():
    assert_agrees("maximum_flow_value", path(1, 2), 0, 2, cutoff=1)


@pytest.mark.parametrize(
    ("capacities", "options"),
    [
        ((3, 2.5), {}),
        ((1e9, 0.1), {}),
        ((3, 2), {"flow_func": nx.flow.edmonds_karp, "cutoff": 1}),
        ((3, 2), {"flow_func": nx.flow.boykov_kolmogorov}),
        ((3, 2), {"flow_func": nx.flow.preflow_push, "global_relabel_freq": -1}),
        ((3, 2), {"flow_func": 0}),
    ],
)
def test_declined(capacities, options):
    G = path(*capacities)
    with pytest.raises(NotImplementedError):
        nx.maximum_flow_value(G, 0, 2, **options, backend="spatial")
    assert_unchanged_by_priority(lambda: nx.maximum_flow_value(G, 0, 2, **options))
