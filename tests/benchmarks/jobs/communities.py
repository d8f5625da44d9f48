"""Community detection. The peers draw other random numbers, so their partitions are not ours."""

import networkx as nx
from networkx import community

from nx_spatial.compat.versions import NETWORKX_RUNS_LEIDEN
from tests.benchmarks.inputs import FAMILIES
from tests.benchmarks.job import Job


def louvain(name, graph, weight=None, **options):
    Job(
        name,
        graph,
        lambda G: community.louvain_communities(G, seed=1),
        {
            "networkit": lambda nk, g: nk.community.PLM(g).run().getPartition(),
            "igraph": lambda _, g: g.community_multilevel(weights=weight),
        },
        weight,
        agree=None,
        peer_converts=True,
        **options,
    )


def leiden(G):
    modularity = {"metric": "modularity"} if NETWORKX_RUNS_LEIDEN else {}
    return community.leiden_communities(G, seed=1, **modularity)


louvain("Louvain, facebook", "facebook", target=2)
louvain("Louvain, weighted facebook", "facebook uniform", "weight", extra=True)
louvain("Louvain, streets", "streets_undirected", extra=True)
for family in FAMILIES:
    if family != "directed":
        size = 1000 if family == "dense" else 30_000
        louvain(f"family Louvain, {family}", f"{family}:{size} strings", target=1, extra=True)

RIVALS = {
    "Leiden": (leiden, {"igraph": lambda _, g: g.community_leiden("modularity")}),
    "greedy modularity": (
        community.greedy_modularity_communities,
        {"igraph": lambda _, g: g.community_fastgreedy()},
    ),
    "label propagation": (
        lambda G: list(community.fast_label_propagation_communities(G, seed=1)),
        {
            "igraph": lambda _, g: g.community_label_propagation(),
            "networkit": lambda nk, g: nk.community.PLP(g).run().getPartition(),
        },
    ),
}
for name, (call, peers) in RIVALS.items():
    Job(f"{name}, facebook", "facebook", call, peers, agree=None, peer_converts=True, extra=True)
    Job(f"{name}, 10 nodes", lambda: nx.cycle_graph(10), call, agree=None, extra=True)
