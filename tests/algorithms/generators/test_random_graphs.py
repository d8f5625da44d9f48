import _thread
import math
import random
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import numpy as np
import pytest

from tests.differential.compare import assert_agrees, assert_same
from tests.processes import assert_another_thread_stops
from tests.seeds import assert_same_draws

SMALL = {
    "gnp_random_graph": (40, 0.2),
    "fast_gnp_random_graph": (40, 0.2),
    "gnm_random_graph": (40, 300),
    "watts_strogatz_graph": (12, 8, 0.9),
    "newman_watts_strogatz_graph": (12, 8, 0.9),
    "connected_watts_strogatz_graph": (40, 2, 0.9),
    "barabasi_albert_graph": (40, 3),
    "configuration_model": ([3, 1, 4, 1, 5, 9, 2, 7],),
}


@pytest.mark.parametrize("name", SMALL)
def test_every_kind_of_seed_ends_in_the_same_state(name):
    assert_same_draws(name, *SMALL[name])


@pytest.mark.parametrize("name", SMALL)
def test_no_seed_means_the_global_stream(name):
    state, outcomes = random.getstate(), []
    for backend in ("spatial", "networkx"):
        random.setstate(state)
        outcomes.append([getattr(nx, name)(*SMALL[name], backend=backend), random.random()])
    assert_same(*outcomes)


@pytest.mark.parametrize("name", SMALL)
def test_a_graph_given_as_create_using_is_cleared_and_filled(name):
    outcomes = []
    for backend in ("spatial", "networkx"):
        G = nx.path_graph("xyz")
        G.graph["old"] = True
        assert getattr(nx, name)(*SMALL[name], seed=1, create_using=G, backend=backend) is G
        outcomes.append(G)
    assert_same(*outcomes)


@pytest.mark.parametrize(
    ("name", "args", "kwargs"),
    [
        ("fast_gnp_random_graph", (1500, 0.002), {"directed": True}),
        ("gnm_random_graph", (1500, 3000), {}),
        ("gnm_random_graph", (40, 1559), {"directed": True}),
        ("watts_strogatz_graph", (800, 7, 0.4), {}),
        ("newman_watts_strogatz_graph", (800, 6, 0.4), {}),
        ("barabasi_albert_graph", (1200, 2), {}),
        ("barabasi_albert_graph", (150, 25), {}),
        ("configuration_model", ([1, 2, 30, 1] * 100,), {}),
    ],
)
def test_larger_graphs(name, args, kwargs):
    assert_agrees(name, *args, seed=random.Random(3), **kwargs)


@pytest.mark.per_cpu
@pytest.mark.parametrize("directed", [False, True])
def test_rows_longer_than_a_block_of_draws(directed):
    outcomes = []
    for backend in ("spatial", "networkx"):
        seed = random.Random(1)
        seed.getrandbits(32)  # From here on, some draws straddle two states of the twister.
        G = nx.gnp_random_graph(1100, 0.002, seed, directed, backend=backend)
        outcomes.append((list(G.edges), seed.getstate()))
    assert outcomes[0] == outcomes[1]


def test_a_probability_compares_in_its_own_precision():
    seed, p = random.Random(), np.float32(0.3)
    seed.random = lambda: math.nextafter(float(p), 0)  # Equal to p, in single precision.
    graphs = [nx.gnp_random_graph(4, p, seed, backend=b) for b in ("spatial", "networkx")]
    assert_same(*graphs)


def test_threads_that_share_the_global_stream_get_different_graphs():
    def edges(_):
        return tuple(nx.gnp_random_graph(400, 0.01, backend="spatial").edges)

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(edges, range(16)))) == 16


def test_attachment_to_too_few_linked_nodes_is_an_error():
    start = nx.empty_graph(5)
    start.add_edge(0, 1)
    with pytest.raises(nx.NetworkXError, match="at least m=3 nodes that have edges"):
        nx.barabasi_albert_graph(10, 3, initial_graph=start, backend="spatial")


def test_a_grown_graph_shares_no_attributes():
    start = nx.karate_club_graph()
    G = nx.barabasi_albert_graph(40, 2, initial_graph=start, backend="spatial")
    dicts = [data for H in (G, start) for data in (*H.nodes.values(), *H.edges.values(), H.graph)]
    assert len(set(map(id, dicts))) == len(dicts)


@pytest.mark.parametrize(
    ("name", "args"),
    [
        ("gnp_random_graph", (10**6, 0.5)),
        ("gnp_random_graph", (10**6, 1)),
        ("gnp_random_graph", (10**12, 0)),
        ("fast_gnp_random_graph", (10**7, 0.1)),
        ("gnm_random_graph", (10**7, 10**12)),
        ("watts_strogatz_graph", (10**7, 10**6, 0.1)),
        ("barabasi_albert_graph", (10**12, 3)),
        ("configuration_model", ([10**13] * 2,)),
    ],
)
def test_a_graph_too_large_is_refused_at_once(name, args):
    with pytest.raises(MemoryError, match="a graph of"):
        getattr(nx, name)(*args, backend="spatial")


def test_another_thread_gets_its_turn_and_can_interrupt():
    nx.gnp_random_graph(9, 0.5, backend="spatial")  # So that no import is interrupted.
    assert_another_thread_stops(
        lambda: nx.gnp_random_graph(10**6, 1e-7, backend="spatial"),
        _thread.interrupt_main,
        after=0.05,
    )
