"""The progress bar, in a terminal and in a notebook."""

import errno
import io
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from unittest.mock import Mock

import networkx as nx
import pytest

from nx_spatial.core.runtime import progress
from nx_spatial.core.runtime.threads import run_chunks


def closeness(G):
    return nx.closeness_centrality(G, backend="spatial")


def count_to(total):
    with progress.Progress("counting", total) as counter:
        for _ in range(total):
            counter.advance()


@pytest.fixture
def every_step_drawn(monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr(progress, "_REDRAW_SECONDS", 0)


@pytest.mark.parametrize(("setting", "shown"), [(True, True), (False, False), (None, False)])
def test_the_bar_shows_when_asked_and_not_in_a_pipe(config, capsys, monkeypatch, setting, shown):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    config.progress = setting
    with progress.Progress("outer", 2) as outer, progress.Progress("inner", 2) as inner:
        outer.advance()
        inner.advance()
    captured = capsys.readouterr()
    assert ("outer" in captured.err, "inner" in captured.err, captured.out) == (shown, False, "")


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
from nx_spatial.core.runtime import progress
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


def test_work_that_other_threads_did_alone_is_counted(every_step_drawn, config, capsys):
    config.progress, config.threads = True, 2
    caller, merged = threading.get_ident(), threading.Semaphore(0)

    def new_worker():
        if threading.get_ident() == caller:  # It is ready only once nothing is left to do.
            assert all(merged.acquire(timeout=60) for _ in range(3))
        return abs

    run_chunks(3, new_worker, lambda _: merged.release(), steps=1e9, label="late")
    assert "late: 100%" in capsys.readouterr().err


def test_a_notebook_gets_one_output_that_is_updated(every_step_drawn, monkeypatch, capsys):
    shell, display = SimpleNamespace(kernel=object()), Mock()
    monkeypatch.setitem(sys.modules, "IPython", SimpleNamespace(get_ipython=lambda: shell))
    monkeypatch.setitem(sys.modules, "IPython.display", SimpleNamespace(display=display))
    count_to(31)
    display.assert_called_once()
    *_, full, last = [call.args[0]["text/plain"] for call in display().update.call_args_list]
    assert (full[:14], last) == ("counting: 100%", "")
    assert capsys.readouterr() == ("", "")


def test_the_bar_keeps_to_one_line_and_is_wiped(every_step_drawn, config, capsys, monkeypatch):
    config.progress = True
    monkeypatch.setenv("COLUMNS", "50")
    count_to(3)
    *drawn, wiped, end = capsys.readouterr().err.split("\r")[1:]
    assert [len(line) for line in drawn] == [49] * 3
    assert (wiped, end) == (" " * 49, "")


def test_a_lost_terminal_is_ignored_but_an_alarm_is_not(every_step_drawn, config, monkeypatch):
    config.progress = True
    write = Mock(side_effect=OSError(errno.EIO, "Input/output error"))
    monkeypatch.setattr("sys.stderr", SimpleNamespace(write=write))
    count_to(3)
    write.side_effect = TimeoutError
    with pytest.raises(TimeoutError):
        count_to(3)


@pytest.mark.parametrize("setting", [None, True])
def test_a_closed_stream_is_left_alone(every_step_drawn, config, monkeypatch, setting):
    config.progress = setting
    monkeypatch.setattr("sys.stderr", io.StringIO())
    sys.stderr.close()
    assert len(closeness(nx.grid_2d_graph(50, 50))) == 2500


def test_a_context_whose_exit_is_skipped_hides_no_later_bar():
    progress.Progress("skipped", 1).__enter__()
    with progress.Progress("later", 1) as later, progress.Progress("inner", 1) as inner:
        assert (later.outermost, inner.outermost) == (True, False)


def test_a_context_that_ends_on_another_thread_hides_no_later_bar():
    moved = progress.Progress("moved", 1).__enter__()
    with ThreadPoolExecutor(1) as pool:
        pool.submit(moved.__exit__, None, None, None).result()
    with progress.Progress("later", 1) as later:
        assert later.outermost
