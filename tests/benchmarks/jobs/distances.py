"""Closeness and the other all-sources distance measures."""

from functools import partial

import networkx as nx

from tests.benchmarks.inputs import FAMILIES
from tests.benchmarks.job import Job, same_numbers


def closeness(name, graph, weight=None, connected=True, **options):
    def with_networkit(nk, g):
        g = nk.graphtools.transpose(g) if g.isDirected() else g
        variant = nk.centrality.ClosenessVariant.GENERALIZED
        return nk.centrality.Closeness(g, True, variant).run().scores()

    def with_graph_tool(gt, g):
        g = gt.GraphView(g, reversed=True) if g.is_directed() else g
        return gt.closeness(g, weight=g.ep["weight"] if weight else None).a

    def with_rustworkx(rx, g):
        if weight:
            return rx.newman_weighted_closeness_centrality(g, lambda w: 1 / w).values()
        return rx.closeness_centrality(g).values()

    Job(
        name,
        graph,
        partial(nx.closeness_centrality, distance=weight),
        {
            "networkit": with_networkit,
            "graph_tool": with_graph_tool,
            "rustworkx": with_rustworkx,
            "igraph": lambda _, g: g.closeness(mode="in", weights=weight and "weight"),
        },
        weight,
        # The peers scale a disconnected graph's values each in its own way.
        agree=same_numbers if connected else None,
        sample=lambda G, nodes: [nx.shortest_path_length(G, v, weight=weight) for v in nodes],
        **options,
    )


closeness("closeness, streets", "streets_undirected", target=10)
closeness("closeness, directed streets", "streets", connected=False)
closeness("closeness, facebook", "facebook", target=25)
closeness("weighted closeness, streets", "streets_undirected", "length", target=20)
closeness("weighted closeness, directed streets", "streets", "length", connected=False)
closeness("weighted closeness, facebook", "facebook uniform", "weight", target=4)

for family in FAMILIES:
    size = 1000 if family == "dense" else 3000
    for weights in ("", "uniform", "integer", "wide"):
        closeness(
            f"family closeness, {family} {weights}".strip(),
            f"{family}:{size} {weights} strings",
            "weight" if weights else None,
            connected=family not in ("components", "geometric"),
            target=1,
            extra=True,
        )
