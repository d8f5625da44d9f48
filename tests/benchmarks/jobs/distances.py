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


def others(weight):
    """The other all-sources measures: each call, and the peers that have it."""
    named = weight and "weight"

    def exact_diameter(nk, g):
        return nk.distance.Diameter(g, algo=nk.distance.DiameterAlgo.EXACT).run().getDiameter()[0]

    def lengths(gt, g):
        return gt.shortest_distance(g, weights=g.ep["weight"] if weight else None)

    calls = {
        "harmonic": (
            partial(nx.harmonic_centrality, distance=weight),
            {
                "networkit": lambda nk, g: nk.centrality.HarmonicCloseness(g, False).run().scores(),
                "igraph": lambda _, g: g.harmonic_centrality(weights=named),
            },
        ),
        "eccentricity": (
            partial(nx.eccentricity, weight=weight),
            {"igraph": lambda _, g: g.eccentricity(mode="out", weights=named)},
        ),
        "diameter": (
            partial(nx.diameter, weight=weight),
            {"igraph": lambda _, g: g.diameter(weights=named)},
        ),
        "path length": (
            partial(nx.average_shortest_path_length, weight=weight),
            {"igraph": lambda _, g: g.average_path_length(weights=named), "graph_tool": lengths},
        ),
        "distance matrix": (
            partial(nx.floyd_warshall_numpy, weight=weight),
            {
                "networkit": lambda nk, g: nk.distance.APSP(g).run().getDistances(asarray=True),
                "graph_tool": lengths,
            },
        ),
    }
    if weight is None:
        calls["diameter"][1]["networkit"] = lambda nk, g: (
            nk.distance.APSP(g).run() if g.isDirected() else exact_diameter(nk, g)
        )
        calls["distance matrix"][1]["rustworkx"] = lambda rx, g: rx.distance_matrix(g)
        calls["path length"][1]["rustworkx"] = lambda rx, g: (
            rx.unweighted_average_shortest_path_length(g)
        )
    return calls


for family in sorted(FAMILIES.keys() - {"components", "geometric"}):  # The connected ones.
    for weights in ("", "uniform"):
        weight = "weight" if weights else None
        for measure, (call, rivals) in others(weight).items():
            Job(
                f"family {measure}, {family} {weights}".strip(),
                f"{family}:{500 if family == 'dense' else 2000} {weights} strings",
                call,
                rivals,
                weight,
                agree=None,
                target=1,
                extra=True,
            )
