"""Prints our time, networkx's and each peer's, with the ratios, as a Markdown table."""

import argparse
import gc
import pkgutil
import random
import re
import sys
import time
from functools import partial
from importlib import import_module

import networkx as nx

import nx_spatial
from tests.benchmarks import jobs, peers
from tests.benchmarks.inputs import load
from tests.benchmarks.job import JOBS
from tests.networks import Unavailable

SAMPLED_SOURCES = 20


def best_time(call, seconds):
    """The shortest of as many runs as fit in `seconds`, and the result."""
    gc.collect()
    time.sleep(0.05)  # Lets the OpenMP threads of the last peer stop spinning.
    best, deadline = float("inf"), time.perf_counter() + seconds
    while best == float("inf") or time.perf_counter() < deadline:
        result = None
        start = time.perf_counter()
        result = call()
        best = min(best, time.perf_counter() - start)
    return best, result


def shown(seconds):
    if seconds is None:
        return ""
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "us")
    return f"{float(f'{seconds * scale:.3g}'):g} {unit}"


def time_networkx(job, G, seconds):
    with nx_spatial.disable():
        if job.sample is None or len(G) <= 10 * SAMPLED_SOURCES:
            return best_time(lambda: job.call(G), seconds)[0]
        nodes = random.Random(1).sample(list(G), SAMPLED_SOURCES)
        return best_time(lambda: job.sample(G, nodes), 0)[0] * len(G) / SAMPLED_SOURCES


def time_peer(job, G, name, module, seconds):
    def convert():
        return peers.CONVERTERS[name](module, G, job.weight) if module else G

    if job.peer_uses_up_graph:
        runs = [best_time(partial(job.peers[name], module, convert()), 0) for _ in range(3)]
        return min(runs)
    ready = None if job.peer_converts else convert()
    return best_time(
        lambda: job.peers[name](module, convert() if job.peer_converts else ready), seconds
    )


def measure(job, modules, options):
    """The job's row, and whether all is well with it."""
    with nx_spatial.disable():
        G = load(job.graph) if isinstance(job.graph, str) else job.graph and job.graph()

    with nx_spatial.enable():
        ours, result = best_time(lambda: job.call(G), options.seconds)
    theirs = None
    if job.in_networkx and not (options.skip_networkx and job.peers):
        theirs = time_networkx(job, G, options.seconds)

    times, cells, well = [], [], True
    for name in job.peers:
        if name in modules or name not in peers.CONVERTERS:
            seconds, answer = time_peer(job, G, name, modules.get(name), options.seconds)
            agrees = job.agree is None or job.agree(result, answer)
            well &= bool(agrees)
            times.append(seconds)
            cells.append(f"{name} {shown(seconds)}{'' if agrees else ' (DIFFERS)'}")

    rival = min(times, default=None) if job.peers else theirs
    verdict = ""
    if job.target and rival:
        met = rival / ours >= job.target
        well &= met
        verdict = f"{job.target:g}x {'met' if met else 'MISSED'}"
    ratios = [f"{t / ours:,.1f}x" if t else "" for t in (theirs, min(times, default=None))]
    return [job.name, shown(ours), shown(theirs), ", ".join(cells), *ratios, verdict], well


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("patterns", nargs="*", help="run the jobs whose names match any of these")
    parser.add_argument("--all", action="store_true", help="also the families and the long jobs")
    parser.add_argument("--list", action="store_true", help="only list the jobs")
    parser.add_argument("--seconds", type=float, default=0.5, help="time spent on repeats")
    parser.add_argument("--threads", type=int, help="our threads; the peers keep all of theirs")
    parser.add_argument("--skip-networkx", action="store_true", help="where a job has peers")
    parser.add_argument("--peers", nargs="*", default=peers.CONVERTERS, help="only these")
    options = parser.parse_args()

    for module in pkgutil.iter_modules(jobs.__path__, f"{jobs.__name__}."):
        import_module(module.name)
    chosen = [job for job in JOBS if options.all or not job.extra]
    if options.patterns:
        chosen = [job for job in JOBS if any(re.search(p, job.name) for p in options.patterns)]
    if options.list:
        print(*(job.name for job in chosen), sep="\n")
        return True

    nx.config.backends.spatial.threads = options.threads
    nx.config.backends.spatial.progress = False
    modules = {name: m for name, m in peers.installed().items() if name in options.peers}
    print("| job | ours | networkx | peers | to networkx | to best peer | target |")
    print("|---|--:|--:|---|--:|--:|---|")
    all_well = True
    for job in chosen:
        try:
            row, well = measure(job, modules, options)
        except Unavailable as reason:
            row, well = [job.name, "", "", f"skipped: {reason}", "", "", ""], True
        all_well &= well
        print("|", " | ".join(row), "|", flush=True)
    return all_well


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
