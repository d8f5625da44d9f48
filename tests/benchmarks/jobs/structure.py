"""Components, cores, spanning trees, link analysis, assortativity, matrices and current flow."""

from functools import partial

import networkx as nx
import numpy as np

from tests.benchmarks.inputs import FAMILIES
from tests.benchmarks.job import Job


def close_ranks(ours, theirs):
    """Each library stops by its own rule; networkx's allows 1e-6 for each node."""
    return np.abs(np.subtract(list(ours.values()), list(theirs))).sum() < 1e-5 * len(ours)


def pagerank_peers():
    def with_networkit(nk, g):
        sinks = nk.centrality.SinkHandling.DistributeSinks
        return nk.centrality.PageRank(g, tol=1e-6, distributeSinks=sinks).run().scores()

    return {
        "igraph": lambda _, g: g.pagerank(),
        "networkit": with_networkit,
        "graph_tool": lambda gt, g: gt.pagerank(g).a,
    }


CORE_PEERS = {
    "igraph": lambda _, g: g.coreness(),
    "networkit": lambda nk, g: nk.centrality.CoreDecomposition(g).run().scores(),
    "graph_tool": lambda gt, g: gt.kcore_decomposition(g).a,
    "rustworkx": lambda rx, g: [core for _, core in sorted(rx.core_number(g).items())],
}
ASSORTATIVITY_PEERS = {
    "igraph": lambda _, g: g.assortativity_degree(directed=g.is_directed()),
    "graph_tool": lambda gt, g: gt.scalar_assortativity(g, "total")[0],
}


def linear_jobs(label, graph, prefix="", **options):
    job = partial(Job, graph=graph, peer_converts=True, target=4, **options)
    job(f"{prefix}pagerank, {label}", call=nx.pagerank, peers=pagerank_peers(), agree=close_ranks)
    job(f"{prefix}cores, {label}", call=nx.core_number, peers=CORE_PEERS)
    job(
        f"{prefix}assortativity, {label}",
        call=nx.degree_assortativity_coefficient,
        peers=ASSORTATIVITY_PEERS,
    )


linear_jobs("facebook", "facebook")
linear_jobs("power grid", "power_grid", extra=True)
for family in FAMILIES.keys() - {"directed"}:
    size = 500 if family == "dense" else 10_000
    linear_jobs(family, f"{family}:{size} strings", "family ", extra=True)

for measure in (
    nx.current_flow_closeness_centrality,
    nx.current_flow_betweenness_centrality,
    nx.edge_current_flow_betweenness_centrality,
):
    Job(f"{measure.__name__}, power grid", "power_grid", measure, target=10, extra=True)


def listed(function):
    return lambda G: list(function(G))


UNDIRECTED = {
    "connected_components": listed(nx.connected_components),
    "is_connected": nx.is_connected,
    "biconnected_components": listed(nx.biconnected_components),
    "articulation_points": listed(nx.articulation_points),
    "bridges": listed(nx.bridges),
    "local_bridges": listed(nx.local_bridges),
    "minimum_spanning_tree": partial(nx.minimum_spanning_tree, weight="length"),
    "adjacency_matrix": partial(nx.adjacency_matrix, weight="length"),
    "average_neighbor_degree": nx.average_neighbor_degree,
    "katz_centrality": nx.katz_centrality,
}
DIRECTED = {
    "weakly_connected_components": listed(nx.weakly_connected_components),
    "strongly_connected_components": listed(nx.strongly_connected_components),
}
for graph, calls in ("streets_undirected", UNDIRECTED), ("streets", DIRECTED):
    for name, call in calls.items():
        Job(f"{name}, streets", graph, call, target=1, extra=True)
