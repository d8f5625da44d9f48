"""Times every networkx function that we run, and lists the worst ratios first.

``python -m tests.benchmarks.survey --sizes 10 1000``. Each is called as users call it, under
priority and by ``backend=``, first with an empty cache and then again. On small graphs the fair
comparison is with networkx plus the dispatch overhead, which is measured with a backend that does
nothing.
"""

import argparse
import re
import signal
import time
from contextlib import contextmanager, suppress
from types import SimpleNamespace

import networkx as nx

import nx_spatial
from nx_spatial.backend import interface
from nx_spatial.core.internals import clear_cache, loaded_backends
from nx_spatial.core.versions import DISPATCH_NAMES
from tests.benchmarks.inputs import load
from tests.calls import NAMES, arguments_for, call
from tests.differential.compare import public_function

ALLOWANCE = 3e-6
REFUSALS = (nx.NetworkXException, ValueError, ZeroDivisionError)


class TooLong(BaseException):
    pass


@contextmanager
def time_limit(seconds):
    def stop(*_):
        raise TooLong

    signal.signal(signal.SIGALRM, stop)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


def best_time(function, kwargs, options, first=False):
    """The best time of a call and the use of what it yields; the limit, if that was reached."""
    best, deadline, runs = options.limit, 0, 0
    try:
        with time_limit(options.limit):
            while runs < 2 or time.perf_counter() < deadline:
                if first and "G" in kwargs:
                    clear_cache(kwargs["G"])
                start = time.perf_counter()
                with suppress(*REFUSALS):  # A refusal must be quick too.
                    call(function, kwargs)
                best, runs = min(best, time.perf_counter() - start), runs + 1
                if runs == 1:  # That one may have imported a module.
                    deadline = time.perf_counter() + options.seconds
    except TooLong:
        pass
    return best


@contextmanager
def doing_nothing(name):
    """The backend replaced by one that accepts the call and returns at once."""
    loaded_backends()["spatial"] = SimpleNamespace(
        can_run=lambda *call: True,
        should_run=lambda *call: True,
        convert_from_nx=lambda G, **how: G,
        **{DISPATCH_NAMES.get(name, name): lambda *args, **kwargs: None},
    )
    nx.config.warnings_to_ignore.add("cache")
    try:
        yield
    finally:
        nx.config.warnings_to_ignore.discard("cache")
        loaded_backends()["spatial"] = interface


def measure(name, G, weight, options):
    """Rows of (ratio, description). Where networkx was cut off, the ratio is at least that."""
    function, kwargs = public_function(name), arguments_for(name, G, weight)
    with nx_spatial.disable():
        theirs = best_time(function, kwargs, options)
    rows = []
    for way, named in (("priority", {}), ("backend=", {"backend": "spatial"})):
        with nx_spatial.disable() if named else nx_spatial.enable():
            with doing_nothing(name):
                overhead = best_time(function, kwargs | named, options, first=True)
            first = best_time(function, kwargs | named, options, first=True)
            again = best_time(function, kwargs | named, options)
        if theirs < options.limit or 2 * first < options.limit:
            times = " | ".join(f"{1e6 * t:,.1f}" for t in (theirs, overhead, first, again))
            rows.append(((theirs + overhead + ALLOWANCE) / max(first, again), f"{way} | {times}"))
    return rows


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.survey", description=__doc__)
    parser.add_argument("pattern", nargs="?", default="", help="only functions that match")
    parser.add_argument("--sizes", type=int, nargs="+", default=[10, 1000])
    parser.add_argument("--families", nargs="+", default=["scale-free uniform", "directed strings"])
    parser.add_argument("--seconds", type=float, default=0.01, help="time spent on repeats")
    parser.add_argument(
        "--limit", type=float, default=0.3, help="seconds at which a call is cut off"
    )
    parser.add_argument("--threads", type=int)
    parser.add_argument("--worst", type=int, default=40, help="how many rows to print")
    options = parser.parse_args()
    nx.config.backends.spatial.threads = options.threads
    nx.config.backends.spatial.progress = False

    rows = []
    for size in options.sizes:
        for family in options.families:
            kind, *changes = family.split()
            G = load(" ".join([f"{kind}:{size}", *changes]))
            nx.set_node_attributes(G, {node: i % 3 for i, node in enumerate(G)}, "group")
            weight = "weight" if nx.is_weighted(G) else None
            for name in filter(re.compile(options.pattern).search, NAMES):
                if "G" in arguments_for(name, G, weight) or family == options.families[0]:
                    own = G.copy() if "swap" in name else G
                    rows += [
                        (ratio, f"{name} | {family}, {size:,} | {text}")
                        for ratio, text in measure(name, own, weight, options)
                    ]
    print("| ratio | function | graph | way | networkx, us | overhead | first call | repeat |")
    print("|--:|---|---|---|--:|--:|--:|--:|")
    for ratio, text in sorted(rows)[: options.worst]:
        print(f"| {ratio:.2f} | {text} |")
    print(f"\n{sum(ratio < 1 for ratio, _ in rows)} of {len(rows)} are slower than networkx.")


if __name__ == "__main__":
    main()
