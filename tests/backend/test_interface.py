"""Turning the backend on, and what it declines."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from fractions import Fraction
from itertools import permutations, product

import networkx as nx
import numpy as np
import pytest

import nx_spatial
from nx_spatial.backend import interface
from nx_spatial.core.graph.internals import dispatcher_of


def priorities():
    return nx.config.backend_priority.algos, nx.config.backend_priority.generators


def test_enable_and_disable():
    with nx_spatial.disable():
        nx_spatial.enable()
        nx_spatial.enable()
        assert priorities() == (["spatial"], ["spatial"])
        with nx_spatial.disable():
            assert priorities() == ([], [])
        assert priorities() == (["spatial"], ["spatial"])
        nx_spatial.disable()
        assert priorities() == ([], [])


def test_enable_keeps_other_backends_and_restores_after_an_error():
    with nx.config.backend_priority(algos=["networkx"], generators=[]):
        with nx_spatial.enable():
            assert priorities() == (["spatial", "networkx"], ["spatial"])
        with pytest.raises(ZeroDivisionError), nx_spatial.enable():
            _ = 1 / 0
        assert priorities() == (["networkx"], [])


@pytest.mark.parametrize("threads", [1, 3])
def test_overlapping_blocks_end_in_any_order(threads):
    with ExitStack() as stack:
        stack.enter_context(nx_spatial.disable())
        pools = [stack.enter_context(ThreadPoolExecutor(1)) for _ in range(threads)] * 3
        for wishes, order in product(product([True, False], repeat=3), permutations(range(3))):
            blocks = {}
            for i, on in enumerate(wishes):
                blocks[i] = (
                    pools[i].submit(nx_spatial.enable if on else nx_spatial.disable).result()
                )
                pools[i].submit(blocks[i].__enter__).result()
            for i in order:
                pools[i].submit(blocks.pop(i).__exit__, None, None, None).result()
                expected = ["spatial"] if blocks and wishes[max(blocks)] else []
                assert priorities() == (expected, expected)


def test_a_block_may_end_just_as_another_thread_opens_one():
    with nx_spatial.disable(), ThreadPoolExecutor(1) as pool:
        with nx_spatial.enable():
            late = pool.submit(nx_spatial.enable).result()
        with late:
            assert priorities() == (["spatial"], ["spatial"])
        assert priorities() == ([], [])


def test_a_block_undoes_a_bare_call_whose_result_was_kept():
    with nx_spatial.disable():
        with nx_spatial.disable():
            kept = nx_spatial.enable()
        assert repr(kept) == "<the spatial backend is off>"


@pytest.mark.parametrize(
    ("name", "value"), [("threads", 0), ("threads", 1.5), ("progress", "yes"), ("force", None)]
)
def test_bad_settings_are_refused(config, name, value):
    with pytest.raises((TypeError, ValueError), match=name):
        config[name] = value


@pytest.mark.parametrize(
    "weight", [Fraction(1, 3), 2**60, 2**52, float("nan"), np.float32(2), None]
)
def test_unusual_weights_go_to_networkx(weight):
    G = nx.path_graph(4)
    G.add_edge(0, 2, weight=weight)
    with pytest.raises(NotImplementedError) as declined:
        nx.closeness_centrality(G, distance="weight", backend="spatial")
    assert "weight" in str(declined.value.__cause__)
    expected = nx.closeness_centrality(G, distance="weight")
    with nx_spatial.enable():
        assert nx.closeness_centrality(G, distance="weight") == expected


def test_a_weight_function_is_declined_at_the_door():
    G = nx.path_graph(3)
    assert interface.can_run("diameter", (G,), {"weight": len}) == "a weight function"
    assert interface.can_run("diameter", (G, None, False, len), {}) == "a weight function"
    with nx_spatial.enable():
        assert nx.diameter(G, weight=lambda u, v, data: 2) == 4


def test_a_class_that_shows_other_edges_is_left_to_networkx():
    class Complete(nx.Graph):
        def __getitem__(self, node):
            return {other: {} for other in self if other != node}

    G = Complete(nx.path_graph(4))
    with nx_spatial.enable():
        assert nx.local_efficiency(G) == nx.local_efficiency(G, backend="networkx")
    assert "overrides" in interface.can_run("local_efficiency", (G,), {})


def test_a_networkx_with_other_parameters_runs_its_own_function(monkeypatch):
    def wiener_index(G, scale=1, weight=None):
        return "theirs"

    nx.wiener_index(nx.path_graph(3))  # networkx compiles its wrapper on the first call.
    monkeypatch.setattr(dispatcher_of("wiener_index"), "orig_func", wiener_index)
    monkeypatch.setattr(interface, "_checks", {})
    with nx_spatial.enable(patch=False):
        assert nx.wiener_index(nx.path_graph(3)) == "theirs"


def test_a_planar_embedding_is_copied_and_read_by_its_own_methods():
    G = nx.grid_2d_graph(3, 4)
    expected = nx.combinatorial_embedding_to_pos(nx.check_planarity(G)[1])
    with nx_spatial.enable():
        assert nx.combinatorial_embedding_to_pos(nx.check_planarity(G)[1]) == expected
