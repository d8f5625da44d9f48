"""Maps a city's spatial strength and walking betweenness, and asks how much distance explains.

python docs/examples/city.py streets.graphml

The file is one that OSMnx saved, projected or not, and may be gzipped. Needs matplotlib.
"""

import argparse
from functools import partial
from pathlib import Path
from xml.etree.ElementTree import ParseError

import networkx as nx
import numpy as np
from matplotlib import colormaps, style
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, LogNorm, PowerNorm
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter

import nx_spatial

NIGHT, PALE, DIM = "#0e1118", "#e6e8ee", "#8d94a5"
STYLE = {
    **dict.fromkeys(["figure.facecolor", "axes.facecolor", "savefig.facecolor"], NIGHT),
    **dict.fromkeys(["axes.edgecolor", "axes.labelcolor", "xtick.color", "ytick.color"], DIM),
    "text.color": PALE,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.fontsize": 9,
}


def read_streets(path):
    """The streets as a walker has them: two-way, and the shortest between any two corners."""
    saved = nx.read_graphml(path)
    G = nx.Graph(nx.create_empty_copy(saved))
    if not saved.edges or not all("length" in data for *_, data in saved.edges(data=True)):
        raise ValueError("it must have edges, each with a 'length'")
    for u, v, data in sorted(saved.edges(data=True), key=lambda edge: float(edge[2]["length"])):
        if u != v and not G.has_edge(u, v):
            G.add_edge(u, v, length=float(data["length"]), geometry=data.get("geometry"))
    return G


def statistics(G, radius):
    """What is compared with the null model. A median, since a strength can be infinite."""
    reach = nx.reach_centrality(G, radius, weight="length")
    strength = nx.spatial_strength_centrality(G)
    return {
        f"mean number of corners within {radius:g} m": np.mean(list(reach.values())),
        "median spatial strength": np.median(list(strength.values())),
    }


def brighter(name):
    """A color map without its darkest part, which the background would swallow."""
    return ListedColormap(colormaps[name](np.linspace(0.24, 1, 256)))


def add_bar(ax, scale, **options):
    """A color bar under a map."""
    slot = ax.inset_axes([0.1, -0.03, 0.8, 0.014])
    bar = ax.figure.colorbar(ScalarMappable(**scale), cax=slot, orientation="horizontal", **options)
    bar.outline.set_visible(False)
    return bar


def map_strength(G, ax):
    strength = nx.spatial_strength_centrality(G)
    options = {"norm": LogNorm(0.5, 4), "cmap": brighter("viridis")}
    nx_spatial.draw_spatial(G, strength, ax=ax, key=False, **options)
    ax.collections[0].set(color="#39404f", linewidth=0.4)
    ax.set_title("Spatial strength")
    bar = add_bar(ax, options, ticks=[0.5, 1, 2, 4], format="%g", extend="both")
    bar.ax.xaxis.set_minor_formatter(NullFormatter())
    bar.set_label("short streets, simple junctions")


def map_betweenness(G, radius, ax):
    routes = nx.local_edge_betweenness_centrality(G, radius, weight="length")
    values = np.array(list(routes.values()))
    top = max(np.quantile(values, 0.995), 1)
    options = {"norm": PowerNorm(0.7, 0, top), "cmap": brighter("inferno")}
    widths = (0.4 + 1.2 * np.minimum(values / top, 1)) * np.clip(90 / len(values) ** 0.5, 0.3, 3)
    nx_spatial.draw_spatial(G, routes, ax=ax, key=False, edge_width=widths, **options)
    ax.set_title(f"Betweenness within {radius:g} m")
    add_bar(ax, options, extend="max").set_label("shortest walks along the street")


def draw(G, radius, comparison, title, credit):
    figure = Figure(figsize=(12, 8.6), layout="constrained")
    figure.get_layout_engine().set(w_pad=0.15, h_pad=0.12)
    first, second = comparison.observed
    axes = figure.subplot_mosaic([["left", "middle", first], ["left", "middle", second]])
    map_strength(G, axes["left"])
    map_betweenness(G, radius, axes["middle"])
    for name in comparison.observed:
        nx_spatial.plot_null(comparison, name, label=name, ax=axes[name])
    axes[first].set_title("Against random streets with the same\ncorners, degrees and lengths")
    verbatim = {"parse_math": False}
    figure.suptitle(title, x=0.012, ha="left", size=19, weight="bold", **verbatim)
    figure.supxlabel(credit, x=0.988, ha="right", size=9, color=DIM, **verbatim)
    return figure


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("graphml", type=Path, help="the streets")
    add("--output", type=Path, default=Path("city.png"), help="the picture to write")
    add("--radius", type=float, default=800, help="the length of a walk, in meters")
    add("--samples", type=int, default=199, help="the number of null graphs")
    add("--credit", default="Streets © OpenStreetMap contributors, ODbL", help="the data's source")
    options = parser.parse_args()
    try:
        G = read_streets(options.graphml)
        comparison = nx_spatial.compare_to_null(
            G,
            partial(statistics, radius=options.radius),
            model="spatial",
            samples=options.samples,
            seed=1,
        )
    except (OSError, EOFError, ParseError, ValueError, nx.NetworkXException) as error:
        parser.error(f"cannot study {options.graphml}: {error}")

    print(f"{len(G):,} corners and {G.number_of_edges():,} streets")
    print(f"The power of distance that fits the streets best is beta = {comparison.beta:.2f}.")
    for name, observed in comparison.observed.items():
        print(
            f"{name}: {observed:.4g}, against {np.mean(comparison.null[name]):.4g} in the model "
            f"(z = {comparison.z_score[name]:.1f}, p = {comparison.p_value[name]:.2g})"
        )
    with style.context(STYLE):
        figure = draw(G, options.radius, comparison, G.name or options.graphml.name, options.credit)
        options.output.parent.mkdir(parents=True, exist_ok=True)
        figure.savefig(options.output, dpi=115)
    print(f"Wrote {options.output}")


if __name__ == "__main__":
    main()
