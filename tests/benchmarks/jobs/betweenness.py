"""Betweenness of nodes and edges, its relatives, and Girvan-Newman."""

from functools import partial

import networkx as nx
import numpy as np

from tests.benchmarks.inputs import FAMILIES, WEIGHTS
from tests.benchmarks.job import Job


def proportional(ours, theirs):
    """Each peer has its own idea of how to count a pair of nodes."""
    ours, theirs = np.array(list(ours.values())), np.array(list(theirs))
    return np.allclose(ours / ours.sum(), theirs / theirs.sum(), rtol=1e-6, atol=1e-12)


def betweenness(name, graph, weight=None, edges=False, agree=proportional, **options):
    def with_networkit(nk, g):
        if not edges:
            return nk.centrality.Betweenness(g).run().scores()
        g.indexEdges()
        return nk.centrality.Betweenness(g, computeEdgeCentrality=True).run().edgeScores()

    def with_igraph(_, g):
        return (g.edge_betweenness if edges else g.betweenness)(weights=weight and "weight")

    def with_rustworkx(rx, g):
        return (rx.edge_betweenness_centrality if edges else rx.betweenness_centrality)(g).values()

    def with_graph_tool(gt, g):
        return gt.betweenness(g, weight=g.ep["weight"] if weight else None)[edges].a

    peers = {"graph_tool": with_graph_tool, "igraph": with_igraph, "networkit": with_networkit}
    if weight is None:
        peers["rustworkx"] = with_rustworkx
    function = nx.edge_betweenness_centrality if edges else nx.betweenness_centrality
    Job(
        name,
        graph,
        partial(function, weight=weight),
        peers,
        weight,
        agree=None if edges else agree,
        sample=lambda G, nodes: function(G, len(nodes), weight=weight, seed=1),
        **options,
    )


betweenness("betweenness, streets", "streets_undirected", target=4)
betweenness("betweenness, directed streets", "streets")
betweenness("betweenness, power grid", "power_grid", target=4)
betweenness("betweenness, facebook", "facebook", target=4)
betweenness("betweenness, condmat", "condmat", target=4, extra=True)
betweenness("edge betweenness, streets", "streets_undirected", edges=True)
betweenness("edge betweenness, facebook", "facebook", edges=True, extra=True)
# Where rounding decides which paths tie, the peers decide otherwise than networkx.
betweenness("weighted betweenness, streets", "streets_undirected", "length", agree=None, target=3)
betweenness("weighted betweenness, directed streets", "streets", "length", agree=None)
betweenness("weighted betweenness, facebook", "facebook uniform", "weight", extra=True)

for family in FAMILIES:
    for weights in ("", *WEIGHTS):
        betweenness(
            f"family betweenness, {family} {weights}".strip(),
            f"{family}:{500 if family == 'dense' else 2000} {weights} strings",
            "weight" if weights else None,
            agree=None if weights == "wide" else proportional,
            target=1,
            extra=True,
        )


def girvan_newman(name, graph, **options):
    Job(
        name,
        graph,
        lambda G: list(nx.community.girvan_newman(G)),
        {"igraph": lambda _, g: g.community_edge_betweenness()},
        agree=None,  # igraph breaks ties in its own way.
        **options,
    )


girvan_newman("Girvan-Newman, 300 nodes", "celegans", target=4, extra=True)
for family in FAMILIES:
    size = 60 if family == "dense" else 300
    girvan_newman(f"family Girvan-Newman, {family}", f"{family}:{size}", target=1, extra=True)

for name, call in {
    "betweenness": nx.betweenness_centrality,
    "edge betweenness": nx.edge_betweenness_centrality,
    "load": nx.load_centrality,
    "edge load": nx.edge_load_centrality,
    "percolation": nx.percolation_centrality,
    "betweenness of a subset": lambda G: nx.betweenness_centrality_subset(G, [0], [5]),
    "first Girvan-Newman split": lambda G: next(nx.community.girvan_newman(G)),
}.items():
    Job(f"tiny {name}", "scale-free:10", call, extra=True)
