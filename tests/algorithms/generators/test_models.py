"""Block models, the LFR benchmark, and the models of degrees and of navigation."""

import random
from fractions import Fraction
from itertools import accumulate, product

import networkx as nx
import numpy as np
import pytest

from tests.differential.cases.random_graphs import Tagged
from tests.differential.compare import (
    assert_agrees,
    assert_same,
    assert_unchanged_by_priority,
    outcome,
)
from tests.seeds import assert_same_draws

MATRIX = [[0.2, 0.01, 0], [0.01, 1, 0.05], [0, 0.05, 0.1]]
CALLS = [
    ("powerlaw_cluster_graph", (300, 3, 0.6), {}),
    ("powerlaw_cluster_graph", (70, 25, 0.95), {}),
    ("random_regular_graph", (3, 400), {}),
    ("random_regular_graph", (12, 16), {}),
    ("stochastic_block_model", ([90, 9, 60], MATRIX), {"selfloops": True}),
    ("stochastic_block_model", ([40, 9, 30], MATRIX), {"directed": True, "sparse": False}),
    ("stochastic_block_model", ([40, 9, 30], MATRIX, np.arange(79) * -37), {}),
    ("random_partition_graph", ([30, 1, 70], 0.2, 0.01), {"directed": True}),
    ("planted_partition_graph", (30, 7, 0.5, 0.01), {}),
    ("gaussian_random_partition_graph", (200, 20, 5, 0.3, 0.01), {}),
    ("LFR_benchmark_graph", (250, 3, 1.5, 0.1), {"average_degree": 5, "min_community": 20}),
    ("expected_degree_graph", ([200 / (1 + i % 150) for i in range(300)],), {}),
    ("directed_configuration_model", ([1, 9, 2] * 50, [4, 4, 4] * 50), {}),
    ("navigable_small_world_graph", (9, 2, 3), {}),
    ("navigable_small_world_graph", (3, 1, 2, 1.5, 4), {}),
]


@pytest.mark.parametrize(("name", "args", "kwargs"), CALLS)
def test_every_kind_of_seed_gives_the_same_graph_and_state(name, args, kwargs):
    if name == "LFR_benchmark_graph":
        kwargs = kwargs | {"max_degree": 30, "max_community": 60}
    assert isinstance(assert_agrees(name, *args, seed=10, **kwargs), nx.Graph)
    assert_same_draws(name, *args, **kwargs)


def test_the_members_of_an_lfr_community_share_one_set():
    G = nx.LFR_benchmark_graph(250, 3, 1.5, 0.1, 5, min_community=20, seed=10, backend="spatial")
    for node, community in G.nodes(data="community"):
        assert node in community
        assert all(G.nodes[other]["community"] is community for other in community)


@pytest.mark.parametrize(
    ("bounds", "error", "cause"),
    [
        ({"min_degree": 9, "max_degree": 5}, nx.NetworkXError, "min_degree = 9 exceeds"),
        ({"min_community": 20}, nx.NetworkXError, "min_community = 20 exceeds"),
        ({"min_community": 30, "max_community": 30}, nx.ExceededMaxIterations, "outside"),
    ],
)
def test_lfr_raises_where_networkx_would_never_return(bounds, error, cause):
    bounds = {"min_degree": 4, "max_degree": 8} | bounds
    with pytest.raises(error, match=cause):
        nx.LFR_benchmark_graph(30, 2, 2, 0.9, **bounds, seed=1, backend="spatial")


def with_draws(name, args, draws):
    """The outcomes on both backends, where ``random()`` gives these values in turn."""
    for backend in ("spatial", "networkx"):
        seed = random.Random()
        seed.random = iter(draws).__next__
        yield outcome(getattr(nx, name), args, {"seed": seed, "backend": backend})


@pytest.mark.parametrize("r", [0, 2, 1.7])
def test_contacts_drawn_at_the_very_ends_of_the_shares(r):
    points, draws = list(product(range(5), repeat=2)), []
    for index, (x, y) in enumerate(points):
        sums = list(
            accumulate((abs(x - a) + abs(y - b)) ** -r for a, b in points if (a, b) != (x, y))
        )
        end = sums[index * 7 % 23] / sums[-1]
        draws += [end, np.nextafter(end, index % 2), index % 2 * (1 - 2**-53)]
    ours, theirs = with_draws("navigable_small_world_graph", (5, 1, 3, r), draws)
    assert len(theirs) == 25
    assert_same(ours, theirs)


@pytest.mark.parametrize(
    ("name", "args"),
    [
        ("stochastic_block_model", ([1, 1], [[0, 0.5], [0.5, 0]])),
        ("expected_degree_graph", ([1, 1],)),
    ],
)
def test_a_draw_of_zero_cannot_be_a_jump(name, args):
    ours, theirs = with_draws(name, args, [0.0] * 9)
    assert ours.error is theirs.error is ValueError


@pytest.mark.parametrize(
    ("name", "args", "kwargs"),
    [
        ("stochastic_block_model", ([9, 9], np.full((2, 2), 0.3, np.float32)), {}),
        ("stochastic_block_model", ([4, 4], [{0: 1, 1: 0.5}] * 2), {"directed": True}),
        ("random_partition_graph", ([6, -3, 6], 0.5, 0.5), {}),
        ("gaussian_random_partition_graph", (30, 5, 2, Fraction(1, 2), 0.1), {}),
        ("expected_degree_graph", (np.arange(20, dtype=np.float32),), {}),
        ("expected_degree_graph", ([3, float("nan"), 2, 5],), {}),
        ("navigable_small_world_graph", (3,), {"r": float("nan")}),
        ("powerlaw_cluster_graph", (9, 2, 0.5), {"create_using": Tagged}),
    ],
)
def test_unusual_input_is_declined_before_any_draw(name, args, kwargs):
    with pytest.raises(NotImplementedError):
        getattr(nx, name)(*args, **kwargs, seed=1, backend="spatial")
    assert_unchanged_by_priority(lambda: getattr(nx, name)(*args, **kwargs, seed=1))


@pytest.mark.parametrize(
    ("name", "args"),
    [
        ("powerlaw_cluster_graph", (10**12, 3, 0.5)),
        ("random_regular_graph", (10**5, 10**7)),
        ("stochastic_block_model", ([10**6] * 2, [[0, 0.5], [0.5, 0]])),
        ("planted_partition_graph", (10, 10**6, 0.5, 0)),
        ("gaussian_random_partition_graph", (10**12, 10, 10, 0.5, 0)),
        ("LFR_benchmark_graph", (10**12, 3, 2, 0.1, 5)),
        ("expected_degree_graph", ([10**6] * 300_000,)),
        ("directed_configuration_model", ([10**13], [10**13])),
        ("navigable_small_world_graph", (10**6,)),
        ("navigable_small_world_graph", (700, 700)),
        ("navigable_small_world_graph", (3, 1, 1, 2, 10**10)),
        ("planted_partition_graph", (10**12, 10, 0.5, 0)),
    ],
)
def test_a_graph_too_large_is_refused_at_once(name, args):
    with pytest.raises(MemoryError, match="a graph of"):
        getattr(nx, name)(*args, backend="spatial")
