"""The pool: order, errors, signals and fork."""

import multiprocessing
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import pytest

from nx_spatial.core.runtime.threads import run_chunks
from nx_spatial.core.runtime.unstoppable import shielded, wait_for
from tests.catalog import ROOT
from tests.processes import assert_another_thread_stops, no_thread_left, printed_by, python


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
    caller, done = threading.get_ident(), []

    def work(chunk):
        if (threading.get_ident() == caller) == on_caller:
            raise MemoryError
        done.append(time.sleep(0.01))

    with no_thread_left(), pytest.raises(MemoryError):
        run_chunks(10_000, lambda: work, steps=1e9, label="")
    assert len(done) < 10_000


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("distance", [None, "weight"])
def test_ctrl_c_stops_a_call_that_would_take_minutes(config, threads, distance):
    config.threads = threads
    n = 200_000  # A graph without small separators has no shortcut to its distances.
    G = nx.Graph((v, u % n) for v in range(n) for u in (v + 1, 7 * v))
    closeness(nx.path_graph(3))  # NumPy starts threads of its own when it is imported.
    assert_another_thread_stops(
        lambda: nx.closeness_centrality(G, distance=distance, backend="spatial"),
        lambda: signal.raise_signal(signal.SIGINT),
        after=0.3,
    )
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


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs SIGALRM")
def test_alarms_and_interrupts_at_random_moments_all_arrive():
    assert python("-m", "tests.alarms", 300, cwd=ROOT).stdout.strip() == "all arrived"


def test_the_error_of_the_caller_wins_over_that_of_another_thread(config):
    config.threads = 2
    caller, both = threading.get_ident(), threading.Barrier(2)

    def work(chunk):
        both.wait(60)
        if threading.get_ident() != caller:
            raise ValueError
        time.sleep(0.02)
        raise TimeoutError

    with pytest.raises(TimeoutError):
        run_chunks(2, lambda: work, steps=1e9, label="")


@pytest.mark.parametrize("failing", ["setup", "merge"])
def test_an_error_outside_a_chunk_reaches_the_caller(config, failing):
    config.threads = 3

    def fail(*_):
        raise LookupError

    new_worker, merge = (fail, None) if failing == "setup" else (lambda: abs, fail)
    with no_thread_left(), pytest.raises(LookupError):
        run_chunks(100, new_worker, merge, steps=1e9, label="")


@pytest.mark.parametrize("call", [wait_for, shielded])
def test_work_on_another_thread_gives_its_result_or_its_error(call):
    with no_thread_left():
        assert call(threading.get_ident) != threading.get_ident()
        with pytest.raises(ZeroDivisionError):
            call(lambda: 1 / 0)


def test_ctrl_c_leaves_unstoppable_work_to_finish():
    released, finished = threading.Event(), threading.Event()

    def work():
        signal.raise_signal(signal.SIGINT)
        if released.wait(60):
            finished.set()

    with pytest.raises(KeyboardInterrupt):
        wait_for(work)
    released.set()
    assert finished.wait(60)


def test_ctrl_c_comes_after_shielded_work():
    done = []

    def work():
        signal.raise_signal(signal.SIGINT)
        done.append(time.sleep(0.1))

    with pytest.raises(KeyboardInterrupt):
        shielded(work)
    assert done


def test_calls_work_while_python_exits():
    code = """
        from _nx_spatial.base.thread_pool import call_on_thread, run_pool

        class Late:
            def __del__(self, call=call_on_thread, run=run_pool):
                merged = []
                run(5, lambda: abs, merged.append, 3, abs)
                print(call(int, interruptible=False), call(int, interruptible=True), merged)

        late = Late()
    """
    assert printed_by(code) == "0 0 [0, 1, 2, 3, 4]"
