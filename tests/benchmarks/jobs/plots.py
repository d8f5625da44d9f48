"""Drawing a large map, from the graph to the bytes of a PNG file."""

import io

import networkx as nx

import nx_spatial
from tests.benchmarks.job import Job


def rendered(draw):
    from matplotlib.figure import Figure

    figure = Figure()
    draw(figure.subplots())
    figure.savefig(io.BytesIO(), format="png")


def with_networkx(_, G):
    pos = {node: (data["x"], data["y"]) for node, data in G.nodes(data=True)}
    lengths = [length for _, _, length in G.edges(data="length")]
    rendered(lambda ax: nx.draw_networkx_edges(G, pos, edge_color=lengths, ax=ax))


Job(
    "map of 100,000 edges",
    "streets:63500",
    lambda G: rendered(lambda ax: nx_spatial.draw_spatial(G, "length", ax=ax)),
    {"nx.draw_networkx_edges": with_networkx},
    agree=None,
    in_networkx=False,
    extra=True,
)
