"""Runs Python in a fresh process, watches the threads of this one, and presses Ctrl-C."""

import os
import signal
import subprocess
import sys
import textwrap
import threading
import time
from contextlib import contextmanager

import numpy as np
import psutil
import pytest
import scipy.linalg

from nx_spatial.core.runtime.collector import collector_paused


def python(*arguments, check=True, cwd=None, stdin="", **environment):
    """The finished process, with warnings as errors and no backend settings inherited."""
    # Without cached bytecode, each process would spend most of its time compiling networkx.
    settings = ("NETWORKX_", "NX_SPATIAL_ENABLE", "PYTHONDONTWRITEBYTECODE")
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(settings)}
    done = subprocess.run(
        [sys.executable, "-W", "error", *map(str, arguments)],
        input=stdin,
        capture_output=True,
        text=True,
        cwd=cwd,
        env=inherited | environment,
        timeout=300,
    )
    assert not check or done.returncode == 0, done.stdout + done.stderr
    return done


def printed_by(code, **options):
    return python("-c", textwrap.dedent(code), **options).stdout.strip()


def how_calls_ran(done, function):
    """The last column of the function's rows in the report, without those that were sampled."""
    rows = [line.split(maxsplit=3) for line in done.stderr.splitlines()]
    return [row[3] for row in rows if row[:1] == [function] and row[1] != "-"]


_FORKS = []
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_parent=lambda: _FORKS.append(True))


def _restart_blas():
    """A fork ends the threads of each OpenBLAS, and its next large product starts them again."""
    _FORKS.clear()
    long = np.ones(20_000)
    for dot in np.dot, scipy.linalg.blas.ddot:
        dot(long, long)
    time.sleep(0.5)  # While they spin, they can take a signal that Python 3.11 is slow to notice.


@contextmanager
def no_thread_left():
    def threads():
        return {thread.id for thread in psutil.Process().threads()}

    if _FORKS:
        _restart_blas()
    before = threads()
    yield
    deadline = time.monotonic() + 2  # The system lists a joined thread for a moment longer.
    while threads() - before:
        assert time.monotonic() < deadline
        time.sleep(0.001)


def _assert_interrupted(run):
    """The collector is off, since Python drops an exception that is raised in its callbacks."""
    with no_thread_left(), collector_paused(), pytest.raises(KeyboardInterrupt):
        run()


def assert_another_thread_stops(run, press_ctrl_c, after):
    """Call `run` once, and `press_ctrl_c` on another thread `after` so many seconds."""
    begun = threading.Event()
    timer = threading.Timer(after, lambda: begun.wait(60) and press_ctrl_c())

    def run_until_stopped():
        timer.start()
        try:
            begun.set()
            run()
        finally:
            timer.cancel()
            timer.join()

    _assert_interrupted(run_until_stopped)


def assert_ctrl_c_stops(run, after=0.03):
    """Call `run` until Ctrl-C's handler stops it, `after` so much CPU time on any machine."""
    if not hasattr(signal, "setitimer"):
        pytest.skip("needs an interval timer")
    deadline = time.process_time() + 2

    def run_until_stopped():
        before = signal.signal(signal.SIGPROF, signal.default_int_handler)
        try:
            signal.setitimer(signal.ITIMER_PROF, after)
            while time.process_time() < deadline:
                run()
                # Unlike Ctrl-C, the timer's signal may go to any busy thread. Python 3.11 then
                # runs no handler until it is asked to, as this call does.
                signal.pthread_sigmask(signal.SIG_BLOCK, ())
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
            signal.signal(signal.SIGPROF, before)

    _assert_interrupted(run_until_stopped)
    assert time.process_time() < deadline
