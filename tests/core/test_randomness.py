import random
import sys
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import numpy as np
import pytest

from _nx_spatial.base.cpython_layouts import USES_PRIVATE_LAYOUTS
from nx_spatial.core.runtime.randomness import stream_of
from tests.seeds import SEEDS, next_draws

COUNTS = [1, 2, 3, 7, 8, 255, 256, 257, 1000, 2**16, 2**24 + 1, 2**31]
if np.iinfo(np.long).bits > 32:  # On Windows, RandomState cannot draw below more.
    COUNTS.append(2**32 - 1)


@pytest.mark.parametrize("make", SEEDS.values(), ids=SEEDS)
def test_draws_are_the_generators_own(make):
    ours, theirs = make(5), make(5)
    stream = stream_of(ours)
    for size in range(60):
        for count in COUNTS:
            assert stream.below(count) == theirs.choice(range(count))
            assert stream.random() == theirs.random()
        assert stream.randoms(size * 13).tolist() == [theirs.random() for _ in range(size * 13)]
        items, expected = np.arange(size, dtype=np.int32), list(range(size))
        stream.shuffle(items)
        theirs.shuffle(expected)
        assert items.tolist() == expected
        assert next_draws(ours) == next_draws(theirs)


@pytest.mark.parametrize("make", SEEDS.values(), ids=SEEDS)
def test_choice_among_nothing_raises_as_the_generator_does(make):
    with pytest.raises((IndexError, ValueError)) as expected:
        make(1).choice([])
    with pytest.raises(expected.type):
        stream_of(make(1)).below(0)


@pytest.mark.skipif(not USES_PRIVATE_LAYOUTS, reason="the public API has no way into a generator")
def test_a_plain_generator_is_advanced_without_calling_it():
    stream, called = stream_of(random.Random(1)), []
    sys.setprofile(lambda frame, event, arg: called.append(frame.f_code.co_name))
    try:
        stream.below(10)
    finally:
        sys.setprofile(None)
    assert "choice" not in called


def test_a_patched_method_is_heeded():
    seed = random.Random(1)
    seed.random = lambda: 0.25
    assert stream_of(seed).random() == 0.25


def test_a_patched_class_is_heeded(monkeypatch):
    monkeypatch.setattr(random.Random, "random", lambda _: 0.25)
    assert stream_of(random.Random(1)).random() == 0.25


@pytest.mark.parametrize("make", [random.Random, np.random.default_rng])
def test_threads_that_share_a_generator_neither_lose_nor_repeat_a_draw(make):
    shared, alone, n = make(1), make(1), 2100  # So many pairs that the kernel gives way.
    with ThreadPoolExecutor(4) as pool:
        calls = [
            pool.submit(nx.gnp_random_graph, n, 1e-3, shared, backend="spatial") for _ in "abc"
        ]
        calls.append(pool.submit(lambda: [shared.random() for _ in range(50_000)]))
    assert len({tuple(call.result().edges) for call in calls[:3]}) == 3
    stream_of(nx.utils.create_py_random_state(alone)).randoms(3 * n * (n - 1) // 2 + 50_000)
    assert shared.random() == alone.random()


def test_draws_out_of_range_never_reach_a_kernel():
    seed = random.Random(1)
    seed.random, seed.choice = lambda: 1.5, len
    with pytest.raises(ValueError, match=r"not in \[0, 1\)"):
        stream_of(seed).random()
    with pytest.raises(ValueError, match="not in range"):
        stream_of(seed).below(4)
