"""All-sources jobs on a process pool or a Dask cluster give the bits that threads give."""

import multiprocessing
import os
import pickle
import random
import signal
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from unittest.mock import Mock

import networkx as nx
import pytest

import nx_spatial
from nx_spatial.core.runtime import executor as executor_module
from nx_spatial.core.runtime.executor import run_on_executor
from nx_spatial.core.runtime.tuning import tuning
from tests.processes import printed_by

JOBS = {
    "betweenness": nx.betweenness_centrality,
    "weighted edge betweenness": partial(nx.edge_betweenness_centrality, weight="weight"),
    "closeness": nx.closeness_centrality,
    "harmonic": nx.harmonic_centrality,
    "harmonic of some": lambda G: nx.harmonic_centrality(G, nbunch=range(600)),
    "weighted harmonic": partial(nx.harmonic_centrality, distance="weight"),
}


def social(directed):
    G, rng = nx.gnm_random_graph(1200, 4000, seed=1, directed=directed), random.Random(1)
    nx.set_edge_attributes(G, {edge: rng.uniform(1, 2) for edge in G.edges}, "weight")
    return G


@pytest.fixture(autouse=True)
def _every_job_is_long(monkeypatch):
    monkeypatch.setattr(tuning, "executor_from_steps", 0)
    with nx_spatial.enable():
        yield


@pytest.fixture
def pool():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        yield pool


@pytest.fixture
def client(tmp_path):
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": tmp_path}
    options["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client


class Counting:
    """An executor that notes the size of each task."""

    def __init__(self, executor):
        self.executor, self.sizes = executor, []

    def __getattr__(self, name):
        return getattr(self.executor, name)

    def submit(self, *task, **options):
        self.sizes.append(len(pickle.dumps(task)))
        return self.executor.submit(*task, **options)


def assert_same_bits(executor):
    for directed in (False, True):
        G = social(directed)
        for name, job in JOBS.items():
            expected, counting = job(G), Counting(executor)
            with nx.config.backends.spatial(executor=counting):
                assert list(job(G).items()) == list(expected.items()), name
            # A task carries its sources, and not the graph.
            assert 0 < max(counting.sizes) < 4 * G.size(), name


def dies_once(marker, first):
    """A worker that sums its chunk, and whose process dies at the chunk that starts at `first`."""

    def work(chunk):
        if chunk[0] == first and multiprocessing.parent_process() and not marker.exists():
            marker.touch()
            os._exit(1)
        return sum(chunk)

    return work


def assert_survives_a_death(executor, marker):
    sums = []
    with nx.config.backends.spatial(executor=executor):
        new_worker = partial(dies_once, marker, 50)
        run_on_executor(range(95), 10, new_worker, sums.append, steps=1, label="")
    assert marker.exists()
    assert sums == [sum(range(95)[start : start + 10]) for start in range(0, 95, 10)]


def test_a_process_pool(pool, tmp_path):
    assert_same_bits(pool)
    with pytest.warns(RuntimeWarning, match="the executor failed.*BrokenProcessPool"):
        assert_survives_a_death(pool, tmp_path / "died")


def test_a_dask_cluster(client, tmp_path):
    assert_same_bits(client)
    assert_survives_a_death(client, tmp_path / "died")
    client.close()
    G = social(directed=False)
    expected = nx.betweenness_centrality(G)
    with (
        nx.config.backends.spatial(executor=client),
        pytest.warns(RuntimeWarning, match="the executor failed"),
    ):
        assert nx.betweenness_centrality(G) == expected


def test_a_dask_cluster_that_loses_the_only_copy_of_the_arrays_gets_another(client, tmp_path):
    client.retire_workers(list(client.nthreads())[1:], close_workers=True)
    assert len(client.nthreads()) == 1
    assert_survives_a_death(client, tmp_path / "died")


def test_a_dask_cluster_that_keeps_losing_the_arrays_is_given_up(config):
    class Forgetful:
        """It does one task for each copy of the arrays, and cancels the others."""

        get_executor, copies, has_arrays = None, 0, False

        def scatter(self, *_, **__):
            self.copies, self.has_arrays = self.copies + 1, True
            return [Mock()]

        def nthreads(self):
            return {"worker": 1}

        def submit(self, work, arrays, chunks, **_):
            future = Future()
            if self.has_arrays:
                future.set_result([-sum(chunk) for chunk in chunks])
            else:
                future.cancel()
            self.has_arrays = False
            return future

    config.executor, sums = Forgetful(), []
    with pytest.warns(RuntimeWarning, match="the executor failed.*CancelledError"):
        run_on_executor(range(50), 10, lambda: sum, sums.append, steps=1, label="")
    assert (sums, config.executor.copies) == ([-45, -145, -245, 345, 445], 3)


def test_batches_that_are_added_up_in_one_chunk(monkeypatch):
    G = social(directed=True)
    expected = nx.closeness_centrality(G), nx.harmonic_centrality(G)
    monkeypatch.setattr(tuning, "ms_bfs_most_chunks", 2)
    assert nx.closeness_centrality(G) == expected[0]
    assert nx.harmonic_centrality(G) == pytest.approx(expected[1], rel=1e-12)


class Inline:
    """A pool whose one worker is this process."""

    def submit(self, function, *arguments):
        future = Future()
        future.set_result(function(*arguments))
        return future


def test_a_worker_of_a_pool_reads_the_arrays_once():
    counting = Counting(Inline())
    executor_module._load.cache_clear()
    with nx.config.backends.spatial(executor=counting):
        nx.betweenness_centrality(social(directed=False))
    assert len(counting.sizes) > 1
    assert executor_module._load.cache_info().misses == 1


def test_a_short_job_stays_here(monkeypatch):
    monkeypatch.setattr(tuning, "executor_from_steps", 1e9)
    counting = Counting(Inline())
    with nx.config.backends.spatial(executor=counting):
        nx.betweenness_centrality(social(directed=False))
    assert counting.sizes == []


def test_ctrl_c_cancels_the_waiting_tasks():
    futures = []

    class Stuck:
        def submit(self, *task):
            futures.append(Future())
            if len(futures) == 1:
                futures[0].result = partial(wait, futures[0].result)
            return futures[-1]

    def wait(result):
        signal.raise_signal(signal.SIGINT)
        return result()

    with nx.config.backends.spatial(executor=Stuck()), pytest.raises(KeyboardInterrupt):
        nx.betweenness_centrality(social(directed=False))
    assert len(futures) > 1
    assert all(future.cancelled() for future in futures)


@pytest.mark.parametrize(
    "mistake", [4, "tcp://scheduler", ProcessPoolExecutor, ThreadPoolExecutor()]
)
def test_what_is_no_executor_is_refused(mistake):
    with pytest.raises(TypeError, match="Dask client or a process pool"):
        nx.config.backends.spatial.executor = mistake


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_child_forgets_the_executor():
    code = """
        import os, types, networkx as nx
        nx.config.backends.spatial.executor = types.SimpleNamespace(submit=None)
        if not os.fork():
            os._exit(nx.config.backends.spatial.executor is not None)
        print(os.wait()[1], nx.config.backends.spatial.executor is None)
    """
    assert printed_by(code) == "0 False"
