"""Time and peak memory on a million street corners: ``python -m tests.benchmarks.million``."""

import sys
import threading
import time

import networkx as nx
import psutil

from tests.benchmarks.inputs import street_like

CALLS = {
    "betweenness within 800 m": lambda G: nx.local_betweenness_centrality(G, 800, weight="length"),
    "closeness within 800 m": lambda G: nx.local_closeness_centrality(G, 800, weight="length"),
    "closeness": lambda G: nx.closeness_centrality(G, backend="spatial"),
}


def resident():
    return psutil.Process().memory_info().rss / 1e6


def measure(call, G):
    """Seconds, and the most memory in MB that the process held, sampled twenty times a second."""
    done, samples = threading.Event(), [resident()]

    def watch():
        while not done.wait(0.05):
            samples.append(resident())

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    start = time.perf_counter()
    call(G)
    seconds = time.perf_counter() - start
    done.set()
    watcher.join()
    return seconds, max(samples)


if __name__ == "__main__":
    G = street_like(int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000)
    print(f"{G}, in a process of {resident():,.0f} MB")
    for name, call in CALLS.items():
        seconds, peak = measure(call, G)
        print(f"{name}: {seconds:.1f} s, peak {peak:,.0f} MB", flush=True)
