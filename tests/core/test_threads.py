"""The pool: order, errors, Ctrl-C, fork, and the progress bar."""

import multiprocessing
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import pytest

from nx_spatial.core import progress
from nx_spatial.core.memory import require_memory
from nx_spatial.core.threads import run_chunks


def closeness(G):
    return nx.closeness_centrality(G, backend="spatial")


@pytest.mark.parametrize("threads", [1, 2, 8])
def test_results_are_merged_in_order_and_few_wait(config, threads):
    config.threads = threads
    merged, leads = [], []

    def work(chunk):
        leads.append(chunk - len(merged))
        time.sleep(0.01 * (chunk % 50 == 0))
        return chunk

    run_chunks(200, lambda: work, merged.append, steps=1e9, label="")
    assert merged == list(range(200))
    assert max(leads) <= 4 * threads


@pytest.mark.parametrize("on_caller", [True, False])
def test_an_error_on_any_thread_stops_all(config, on_caller):
    config.threads = 3
    before, done = threading.active_count(), []
    caller = threading.current_thread()

    def work(chunk):
        if (threading.current_thread() is caller) == on_caller:
            raise MemoryError
        done.append(time.sleep(0.01))

    with pytest.raises(MemoryError):
        run_chunks(10_000, lambda: work, steps=1e9, label="")
    assert len(done) < 10_000
    assert threading.active_count() == before


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("distance", [None, "weight"])
def test_ctrl_c_stops_a_call_that_would_take_minutes(config, threads, distance):
    config.threads = threads
    G = nx.path_graph(300_000)
    before = threading.active_count()
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        nx.closeness_centrality(G, distance=distance, backend="spatial")
    timer.join()
    assert threading.active_count() == before
    assert closeness(nx.path_graph(3)) == {0: 2 / 3, 1: 1, 2: 2 / 3}


@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")  # The test runner's own.
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods()[:2])
def test_a_threaded_call_works_again_in_a_process_pool(config, method):
    config.threads = 2
    G = nx.grid_2d_graph(50, 50)
    expected = closeness(G)
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.apply_async(closeness, [G]).get(120) == expected


def test_several_threads_may_share_a_graph():
    G = nx.grid_2d_graph(40, 40)
    with ThreadPoolExecutor(6) as pool:
        results = list(pool.map(closeness, [G] * 24))
    assert results == [closeness(G.copy())] * 24


@pytest.mark.parametrize(("setting", "shown"), [(True, True), (False, False), (None, False)])
def test_the_bar_shows_when_asked_and_not_in_a_pipe(config, capsys, monkeypatch, setting, shown):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    config.progress = setting
    before = threading.active_count()
    with progress.Progress("outer", 2) as outer, progress.Progress("inner", 2) as inner:
        outer.advance()
        inner.advance()
    captured = capsys.readouterr()
    assert ("outer" in captured.err, "inner" in captured.err, captured.out) == (shown, False, "")
    assert threading.active_count() == before


def test_the_bar_shows_by_default_in_a_terminal(capsys, monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    closeness(nx.grid_2d_graph(50, 50))
    assert "distances" in capsys.readouterr().err


@pytest.mark.parametrize("stream", [None, object()])
def test_a_long_call_survives_a_stand_in_for_stderr(monkeypatch, stream):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr("sys.stderr", stream)
    assert len(closeness(nx.grid_2d_graph(50, 50))) == 2500


def test_the_bar_leaves_the_start_method_to_the_user():
    script = """
import multiprocessing, networkx as nx
from nx_spatial.core import progress
nx.config.backends.spatial.progress, progress.QUIET_SECONDS = True, 0
with progress.Progress("work", 2) as counter:
    counter.advance()
multiprocessing.set_start_method("spawn")
"""
    finished = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert b"work" in finished.stderr


def test_a_failed_call_does_not_hide_later_bars(config, capsys, monkeypatch):
    G = nx.DiGraph([(0, 1, {"weight": -1})])
    with pytest.raises(nx.NetworkXError) as kept:  # As a notebook keeps its last traceback.
        nx.eccentricity(G, weight="weight", backend="spatial")
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    config.progress = True
    closeness(nx.grid_2d_graph(50, 50))
    assert kept.value.__traceback__
    assert "distances" in capsys.readouterr().err


def test_a_request_beyond_memory_is_refused():
    require_memory(1e6, "a small thing")
    with pytest.raises(MemoryError, match="a huge thing would need about"):
        require_memory(1e18, "a huge thing")
