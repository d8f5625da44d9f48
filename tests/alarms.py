"""Sends alarms and interrupts into calls at random moments, and counts those that arrive.

``python -m tests.alarms 10000`` is the full trial. A deadlock ends it with every thread's stack.
"""

import contextlib
import faulthandler
import io
import random
import signal
import sys
import time
from collections import Counter

import networkx as nx
import psutil

from nx_spatial.core.runtime import progress
from nx_spatial.core.runtime.memory import require_memory
from nx_spatial.core.runtime.threads import run_chunks
from nx_spatial.core.runtime.unstoppable import wait_for


def calls():
    """The calls to interrupt. Most are brief, so that signals meet threads starting and ending."""
    G = nx.grid_2d_graph(20, 30)
    return {
        "betweenness": lambda: nx.betweenness_centrality(G, backend="spatial"),
        "closeness": lambda: nx.closeness_centrality(G, backend="spatial"),
        "pool": lambda: run_chunks(40, lambda: abs, lambda _: None, steps=1e9, label="pool"),
        "wait_for": lambda: wait_for(lambda: sum(range(2000))),
        "memory": lambda: require_memory(2**27, "a block"),
    }


def arrives(call, error, delay):
    """Whether the error, raised by a handler after `delay`, comes out of a loop of calls."""
    raised = []

    def handler(*_):
        raised.append(True)
        raise error

    def repeat():  # Python 3.13.0 leaves the jump back of a `while` outside the `try` around it.
        signal.setitimer(signal.ITIMER_REAL, delay)
        while not raised:
            call()

    signal.signal(signal.SIGALRM, handler)
    try:
        repeat()
    except type(error) as caught:
        return caught is error
    return False


def trial(count):
    """The faults that `count` signals brought out, by kind."""
    nx.config.backends.spatial.threads = 4
    nx.config.backends.spatial.progress, progress.QUIET_SECONDS = True, 0
    rng, faults, named, process = random.Random(1), Counter(), calls(), psutil.Process()
    for call in named.values():
        call()  # Python's import machinery can lose such an exception.
    time.sleep(0.05)
    threads = process.num_threads()
    for _ in range(count):
        faulthandler.dump_traceback_later(60, exit=True, file=sys.__stderr__)
        name = rng.choice(list(named))
        error = rng.choice([TimeoutError, KeyboardInterrupt])()
        if not arrives(named[name], error, rng.uniform(1e-5, 0.01 if "ness" in name else 0.002)):
            faults[f"{error!r} was lost in {name}"] += 1
        with progress.Progress("next", 1) as later:
            if not later.outermost:
                faults["later bars are hidden"] += 1
    faulthandler.cancel_dump_traceback_later()
    deadline = time.monotonic() + 10  # The work of an interrupted `wait_for` is left to finish.
    while process.num_threads() > threads and time.monotonic() < deadline:
        time.sleep(0.01)
    if process.num_threads() > threads:
        faults["threads are left"] += 1
    return faults


if __name__ == "__main__":
    with contextlib.redirect_stderr(io.StringIO()):
        found = trial(int(sys.argv[1]))
    print(dict(found) or "all arrived")
    sys.exit(bool(found))
