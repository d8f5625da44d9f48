"""Plots the time of weighted closeness and betweenness against the size of a road network.

``python -m tests.benchmarks.road_scaling FILE`` takes the nodes nearest to one junction of New York
City, in hops. A method is left out from the size at which it would take more than some seconds.
"""

import math
import sys
from contextlib import contextmanager
from functools import partial
from itertools import islice

import networkx as nx
from matplotlib.figure import Figure

import nx_spatial
from nx_spatial.core.runtime.tuning import tuning
from tests.benchmarks import peers
from tests.benchmarks.__main__ import best_time
from tests.networks import state_roads

SIZES = (1_000, 3_000, 10_000, 32_000, 100_000, 264_346)
CENTER = 100_000
LONGEST_SECONDS = 1.0  # The next size would take ten times as long.
MEASURES = {
    "closeness": (
        partial(nx.closeness_centrality, distance="length"),
        {
            "igraph": lambda _, g: g.closeness(weights="weight"),
            "networkit": lambda nk, g: nk.centrality.Closeness(g, True, 0).run(),
        },
    ),
    "betweenness": (
        partial(nx.betweenness_centrality, weight="length"),
        {
            "igraph": lambda _, g: g.betweenness(weights="weight"),
            "networkit": lambda nk, g: nk.centrality.Betweenness(g).run(),
        },
    ),
}


@contextmanager
def searches_only():
    before = tuning.separators_totals_from, tuning.separators_betweenness_from
    tuning.separators_totals_from = tuning.separators_betweenness_from = math.inf
    try:
        yield
    finally:
        tuning.separators_totals_from, tuning.separators_betweenness_from = before


def methods_on(G, call, rivals):
    """For each method, a function that prepares the call that is timed."""
    ours = partial(call, G, backend="spatial")
    yield "nx_spatial", lambda: ours
    yield "nx_spatial, searches only", lambda: searches_only()(ours)
    for name, module in peers.installed().items():
        if name in rivals:
            convert = partial(peers.CONVERTERS[name], module, G, "length")
            yield name, lambda r=rivals[name], m=module, c=convert: partial(r, m, c())


def main(path):
    nx.config.backends.spatial.progress = False
    with nx_spatial.disable():
        city = state_roads("NY")
    nearest = [CENTER, *(v for _, v in nx.bfs_edges(city, CENTER))]
    times = {measure: {} for measure in MEASURES}
    for size in SIZES:
        G = city if size == len(city) else city.subgraph(islice(nearest, size)).copy()
        for measure, (call, rivals) in MEASURES.items():
            for name, prepare in methods_on(G, call, rivals):
                line = times[measure].setdefault(name, [])
                if name == "nx_spatial" or max(line, default=0) < LONGEST_SECONDS:
                    line.append(best_time(prepare(), 0.1)[0])
                    print(f"{measure}, {size:,} nodes, {name}: {line[-1]:.3g} s")

    figure = Figure(figsize=(8, 3.4), layout="constrained")
    panels = figure.subplots(1, 2, sharey=True)
    for axes, (measure, lines) in zip(panels, times.items(), strict=True):
        for name, line in lines.items():
            style = {"color": "C0", "linestyle": ":"} if "searches" in name else {}
            axes.loglog(SIZES[: len(line)], line, marker="o", markersize=4, label=name, **style)
        axes.set(title=f"weighted {measure}", xlabel="nodes")
        axes.grid(alpha=0.3)
    panels[0].set_ylabel("seconds")
    panels[1].legend(frameon=False, loc="lower right")
    figure.savefig(path, dpi=110)


if __name__ == "__main__":
    main(sys.argv[1])
