"""Times every public function, and lists the worst first.

``python -m tests.benchmarks.survey --sizes 10 1000``. Each of networkx's functions is called as
users call it: with the patches, under priority alone, and by ``backend=``. It is compared with
networkx as it runs where no backend is installed. To the last two ways, which go through the
dispatcher, its overhead is allowed, as measured with a backend that does nothing. With ``--own``,
our own functions are timed at each size instead.
"""

import argparse
import gc
import math
import re
import signal
import time
import warnings
from collections import defaultdict
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from types import SimpleNamespace

import networkx as nx

import nx_spatial
from nx_spatial.backend import interface
from nx_spatial.compat.versions import DISPATCH_NAMES
from nx_spatial.core.graph.internals import loaded_backends
from tests.benchmarks.inputs import load
from tests.benchmarks.survey_calls import networkx_calls, own_calls
from tests.calls import DISPATCHERS, NAMES, call, graph_for
from tests.differential.compare import as_if_not_installed, public_function

WAYS = ("patches", "priority", "backend=")
ALLOWANCE = 3e-6
# networkx refuses some kinds of graph by failing to find a method or an attribute.
REFUSALS = (
    nx.NetworkXException,
    ValueError,
    ArithmeticError,
    MemoryError,
    AttributeError,
    KeyError,
)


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
    except Exception:
        if not signal.getitimer(signal.ITIMER_REAL)[0]:  # networkx may have swallowed `TooLong`.
            raise TooLong from None
        raise
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


def best_time(function, kwargs, limit, seconds):
    """The best time of a call and the use of what it yields; infinity, if it reaches the limit."""
    best, deadline = math.inf, time.perf_counter() + seconds
    with suppress(TooLong):
        for run in count():
            if run > 1 and time.perf_counter() > deadline:
                break
            with time_limit(limit):
                start = time.perf_counter()
                with suppress(*REFUSALS):  # A refusal must be quick too.
                    call(function, kwargs)
                best = min(best, time.perf_counter() - start)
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


def compare(name, kwargs, options):
    """Rows of (ratio, description). networkx is cut off once it is `enough` times slower."""
    function, ways = public_function(name), {}
    for way, named in (("patches", {}), ("priority", {}), ("backend=", {"backend": "spatial"})):
        if way not in options.ways:
            continue
        timed = partial(best_time, function, kwargs | named, options.limit, options.seconds)
        with nx_spatial.disable() if named else nx_spatial.enable(patch=way == "patches"):
            try:
                ours = timed()
            except NotImplementedError:  # Declined.
                continue
            if ours == math.inf:
                break
            with doing_nothing(name):
                ways[way] = 0.0 if way == "patches" else timed(), ours
    slowest = max((ours for _, ours in ways.values()), default=None)
    limit = max(options.enough * slowest, 0.002) if ways else options.limit
    with as_if_not_installed():
        theirs = best_time(function, kwargs, limit, options.seconds)
    if not ways:
        return [] if theirs == math.inf else [(theirs / options.limit, "we were cut off | | |")]
    return [
        (
            (min(theirs, limit) + (overhead and overhead + ALLOWANCE)) / ours,
            " | ".join([way, *(f"{1e6 * t:,.1f}" for t in (theirs, overhead, ours))]),
        )
        for way, (overhead, ours) in ways.items()
    ]


def graphs(options):
    """(graph, its weight, its family, its size), one in memory at a time."""
    for size in options.sizes:
        for family in options.families:
            kind, *changes = family.split()
            load.cache_clear()
            with nx_spatial.disable():
                G = load(" ".join([f"{kind}:{size}", *changes]))
            nx.set_node_attributes(G, {node: i % 3 for i, node in enumerate(G)}, "group")
            gc.collect()
            yield G, "weight" if nx.is_weighted(G) else None, family, size


def import_everything(own):
    """A time limit must not strike during an import."""
    G = load("scale-free:10 uniform").copy()
    nx.set_node_attributes(G, dict(enumerate(G)), "group")
    for switch in (nx_spatial.enable, nx_spatial.disable):
        with switch():
            for name, _, kwargs in networkx_calls(G, "weight", with_options=False):
                best_time(public_function(name), kwargs, 30, 0)
    for _, function, kwargs in own_calls(G, "weight") if own else ():
        best_time(function, kwargs, 30, 0)


def inputs(options):
    """(graph, its weight, its family, its size, the functions to call on it).

    Many functions refuse the families' graphs, so each also gets the kind of graph that it takes.
    """
    for graph in graphs(options):
        yield *graph, [name for name in NAMES if DISPATCHERS[name].graphs]
    for size in options.sizes:
        for name in NAMES:
            with nx_spatial.disable():
                G = graph_for(name, n=size)
            yield G, "weight", "its own kind", size, [name]


def raises(name, kwargs, limit):
    """Whether the call ends in an error within the limit."""
    try:
        with nx_spatial.enable(), suppress(TooLong), time_limit(limit):
            call(public_function(name), kwargs)
    except REFUSALS:
        return True
    return False


def survey_networkx(options):
    tables = {"calls that answer": [], "calls that raise": []}
    for G, weight, family, size, names in inputs(options):
        for name, label, kwargs in networkx_calls(G, weight, options.options, names):
            if re.search(options.pattern, label):
                kwargs = kwargs | ({"G": G.copy()} if "swap" in name else {})
                ending = "raise" if raises(name, kwargs, options.limit) else "answer"
                tables[f"calls that {ending}"] += [
                    (ratio, f"{label} | {family}, {size:,} | {text}")
                    for ratio, text in compare(name, kwargs, options)
                ]
    for kind, rows in tables.items():
        slower = sum(ratio < 1 for ratio, _ in rows)
        print(f"\nOf {len(rows)} {kind}, {slower} are slower than networkx.\n")
        print("| ratio | function | graph | way | networkx, us | overhead | ours |")
        print("|--:|---|---|---|--:|--:|--:|")
        for ratio, text in sorted(rows)[: options.worst]:
            print(f"| {ratio:.2f} | {text} |")


def survey_own(options):
    times = defaultdict(list)
    for G, weight, family, _ in graphs(options):
        for name, function, kwargs in own_calls(G, weight):
            if re.search(options.pattern, name) and (
                "G" in kwargs or family == options.families[0]
            ):
                seconds = best_time(function, kwargs, options.limit, options.seconds)
                times[name, family if "G" in kwargs else ""].append(seconds)
    print("| function | graph |", " | ".join(f"{size:,}, ms" for size in options.sizes), "|")
    print("|---|---|" + "--:|" * len(options.sizes))
    for job in sorted(times, key=lambda job: times[job][::-1], reverse=True)[: options.worst]:
        print("|", " | ".join([*job, *(f"{1e3 * t:,.2f}" for t in times[job])]), "|")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.survey", description=__doc__)
    parser.add_argument("pattern", nargs="?", default="", help="only functions that match")
    parser.add_argument("--sizes", type=int, nargs="+", default=[10, 1000])
    parser.add_argument("--families", nargs="*", default=["scale-free uniform", "directed strings"])
    parser.add_argument("--ways", nargs="+", choices=WAYS, default=WAYS)
    parser.add_argument("--options", action="store_true", help="also with each optional argument")
    parser.add_argument("--own", action="store_true", help="our functions, not networkx's")
    parser.add_argument("--seconds", type=float, default=0.003, help="time spent on repeats")
    parser.add_argument("--limit", type=float, default=0.3, help="seconds at which we are cut off")
    parser.add_argument("--enough", type=float, default=3, help="ratio at which networkx is")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--worst", type=int, default=40, help="how many rows to print")
    options = parser.parse_args()
    nx.config.backends.spatial.threads = options.threads
    nx.config.backends.spatial.progress = False
    warnings.simplefilter("ignore", RuntimeWarning)  # Coefficients of a few nodes can be 0 / 0.
    warnings.filterwarnings("ignore", "The hashes produced")
    import_everything(options.own)
    (survey_own if options.own else survey_networkx)(options)


if __name__ == "__main__":
    main()
