import networkx as nx
import numpy as np
from hypothesis import strategies as st

from tests.differential.cases import case
from tests.differential.graphs import ABSENT, graphs


@case(
    "jaccard_coefficient",
    "adamic_adar_index",
    "resource_allocation_index",
    "preferential_attachment",
)
def some_pairs(draw):
    G = draw(graphs(classes=(nx.Graph,), weights=("int",)))
    if not G or draw(st.booleans()):
        return (G,), {}
    rng = draw(st.randoms(use_true_random=True))
    nodes = list(G)[: rng.choice([4, 24])]
    pairs = [(rng.choice(nodes), rng.choice(list(G))) for _ in range(rng.randrange(40))]
    if rng.random() < 0.7:
        pairs = [(u, v) for u, v in pairs if u != v]
    if rng.random() < 0.1:
        pairs.append((nodes[0], rng.choice([ABSENT, []])))
    return (G, G.edges if rng.random() < 0.1 else pairs), {}


@case("common_neighbor_centrality")
def pairs_and_alpha(draw):
    args, _ = some_pairs(draw)
    return args, {"alpha": draw(st.sampled_from([0.8, 1, 1.0, 0, 2, np.float64(0.3)]))}


@case("cn_soundarajan_hopcroft", "ra_index_soundarajan_hopcroft", "within_inter_cluster")
def pairs_in_communities(draw):
    args, _ = some_pairs(draw)
    rng, kind = draw(st.randoms(use_true_random=True)), draw(st.sampled_from([int, str, np.int64]))
    for data in args[0].nodes.values():
        if rng.random() < 0.99:
            data["club"] = kind(rng.randrange(2))
    return args, {"community": "club"}
