"""Regenerates the figures of Liu and Porter's study of spatial strength centrality.

Phys. Rev. E 101, 062305 (2020). docs/spatial-strength-paper.md discusses them. Needs matplotlib.
"""

import argparse
import bz2
import gzip
import multiprocessing
import time
import zlib
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from xml.etree.ElementTree import ParseError

import networkx as nx
from matplotlib.figure import Figure

import nx_spatial

M = 5
HUBS = [(1, 2), (5, 7), (7, 4)]
LABELS = {
    "clustering": "mean clustering",
    "geodesic": "mean geodesic distance",
    "edge_length": "mean edge length",
    "assortativity": "degree assortativity",
    "strength": "mean spatial strength",
}
OPENERS = {".graphml": open, ".graphml.gz": gzip.open, ".graphml.bz2": bz2.open}
# What a cut-off, damaged or foreign file raises, and a graph without positions.
UNUSABLE = (nx.NetworkXException, OSError, EOFError, zlib.error, ParseError, KeyError, ValueError)
# Up to this many nodes the geodesic distance is exact. Beyond, it is taken from this many sources.
characteristics = partial(nx_spatial.characteristics, sources=10_010, seed=0)


def fitness(n, beta, seed):
    return nx.geographical_fitness_graph(n, beta, mean_degree=20, seed=seed)


def attachment(n, beta, seed):
    return nx.spatial_preferential_attachment_graph(n, M, beta, seed=seed)


def configuration(n, beta, seed):
    """The degrees of a Barabasi-Albert graph, at new positions."""
    return nx.spatial_configuration_model(attachment(n, 0, seed).degree, beta, seed=seed + 1)


def opener(path):
    """The function that opens a GraphML file, plain or compressed; None for any other file."""
    return next((f for end, f in OPENERS.items() if path.name.lower().endswith(end)), None)


def panels(rows, columns, width=3.2, height=2.6):
    figure = Figure((width * columns, height * rows), layout="constrained")
    return figure, figure.subplots(rows, columns, squeeze=False)


class Study:
    """One method for each figure."""

    def __init__(self, options, executor):
        self.options = options
        self.sweep = partial(nx_spatial.sweep, statistics=characteristics, executor=executor)

    def size(self, n):
        return round(n * self.options.scale)

    def samples(self, full):
        return self.options.samples or (2 if self.options.quick else full)

    def models(self):
        """The four characteristics and the mean strength against beta."""
        step = 2 if self.options.quick else 1
        protocol = [(fitness, 500, 3, 30), (attachment, 1010, 4, 30), (configuration, 1010, 4, 100)]
        figure, axes = panels(2, 3)
        for seed, (model, n, largest, samples) in enumerate(protocol):
            grid = {"n": self.size(n), "beta": [i / 2 for i in range(0, 2 * largest + 1, step)]}
            records = self.sweep(model, grid, samples=self.samples(samples), seed=seed)
            for ax, (name, label) in zip(axes.flat, LABELS.items(), strict=False):
                nx_spatial.plot_sweep(records, "beta", name, ax=ax, label=model.__name__)
                ax.set_ylabel(label)
        for ax in axes.flat[:5]:
            ax.get_legend().remove()
        axes[1, 2].legend(*axes[0, 0].get_legend_handles_labels(), loc="center", title="model")
        axes[1, 2].set_axis_off()
        return figure

    def growth(self):
        """Path length and clustering against size, in the attachment model."""
        sizes = [110, 310, 1010] + ([] if self.options.quick else [3010, 10_010])
        grid = {"n": [self.size(n) for n in sizes], "beta": range(5)}
        records = self.sweep(attachment, grid, samples=self.samples(10), seed=3)
        figure, ((left, right),) = panels(1, 2, 4.2, 3.2)
        for ax, name in ((left, "geodesic"), (right, "clustering")):
            nx_spatial.plot_sweep(records, "n", name, ax=ax)
            ax.set(xscale="log", ylabel=LABELS[name])
        right.set_yscale("log")
        right.get_legend().remove()
        return figure

    def closeness(self):
        """Closeness against fitness, in the fitness model."""
        figure, (axes,) = panels(1, 4, 2.5)
        for ax, beta in zip(axes, (0, 0.5, 1, 3), strict=True):
            G = fitness(min(self.size(500), 50_000), beta, seed=4)
            closeness = nx.closeness_centrality(G, backend="spatial")
            ax.scatter([w for _, w in G.nodes(data="fitness")], list(closeness.values()), s=5)
            ax.set(title=f"beta = {beta}", xlabel="fitness")
        axes[0].set_ylabel("closeness")
        return figure

    def examples(self):
        """The example networks, colored by strength."""
        networks = {
            "lattice": nx.spatial_lattice_graph(10, 10),
            "Cayley tree": nx.spatial_cayley_tree(3, 4),
            "two scales": nx.two_scale_graph(90, 3),
            "spokes of 0.5": nx.hub_and_spoke_graph(HUBS, 10, 0.5),
            "spokes of 0.25": nx.hub_and_spoke_graph(HUBS, 10, 0.25),
            "geometric": nx.periodic_geometric_graph(200, 0.11, seed=5),
        }
        figure, axes = panels(2, 3, height=2.8)
        for ax, (name, G) in zip(axes.flat, networks.items(), strict=True):
            nx_spatial.draw_spatial(G, nx.spatial_strength_centrality(G), ax=ax, node_size=18)
            ax.set_title(f"{name}: mean {nx.mean_spatial_strength(G):.3f}", fontsize=10)
        return figure

    def networks(self):
        """Mean strength against size, for the networks in a folder."""
        sizes, strengths = [], []
        for path in self.options.files:
            try:
                with opener(path)(path, "rb") as file:
                    G = nx.read_graphml(file)
                strengths.append(nx.mean_spatial_strength(G))
                sizes.append(len(G))
            except UNUSABLE as error:
                print(f"skipped {path}: {error}")
        print(f"measured {len(sizes)} of {len(self.options.files)} networks")
        figure, ((ax,),) = panels(1, 1, 4.8, 3.2)
        ax.scatter(sizes, strengths, s=10)
        wide = max(sizes, default=1) > 100 * min(sizes, default=1)
        ax.set(xscale="log" if wide else "linear", xlabel="nodes", ylabel=LABELS["strength"])
        return figure


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--output", type=Path, default=Path("figures"), help="the folder for the figures")
    add("--quick", action="store_true", help="fewer and smaller graphs")
    add("--scale", type=float, default=1, help="multiplies the number of nodes of every model")
    add("--samples", type=int, help="graphs for each point, instead of 10 to 100")
    add("--networks", type=Path, help="a folder of GraphML files whose nodes have positions")
    add("--processes", type=int, help="by default one for each CPU")
    options = parser.parse_args()
    counts = [count for count in (options.samples, options.processes) if count is not None]
    if not 0.1 <= options.scale < float("inf") or min(counts, default=1) < 1:
        parser.error("--scale must be at least 0.1, and --samples and --processes at least 1")
    options.files = sorted(filter(opener, options.networks.glob("*"))) if options.networks else []
    if options.networks and not options.files:
        parser.error(f"there are no GraphML files in {options.networks}")
    return options


def use_one_thread():
    nx.config.backends.spatial.threads = 1
    nx.config.backends.spatial.progress = False


def main():
    options = parse_options()
    options.output.mkdir(parents=True, exist_ok=True)
    context = multiprocessing.get_context("spawn")
    with (
        nullcontext()
        if options.processes == 1
        else ProcessPoolExecutor(options.processes, context, use_one_thread)
    ) as executor:
        study = Study(options, executor)
        figures = [study.models, study.growth, study.closeness, study.examples]
        for make in figures + [study.networks] * bool(options.files):
            start, path = time.perf_counter(), options.output / f"paper-{make.__name__}.png"
            make().savefig(path, dpi=90)
            print(f"{path} ({time.perf_counter() - start:.1f} s): {make.__doc__}")


if __name__ == "__main__":
    main()
