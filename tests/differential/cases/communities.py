import random

import networkx as nx
import numpy as np
from hypothesis import assume
from hypothesis import strategies as st

from tests.differential.cases import case
from tests.differential.graphs import ABSENT, POSITIVE, WEIGHTS, graphs, weight_names

# With negative weights networkx's own label propagation may never end.
NOT_NEGATIVE = tuple(kind for kind in WEIGHTS if kind != "negative")
resolutions = st.sampled_from([1, 1, 0.5, 2, 0.1, 0, np.float64(1.3)])


def seeds(draw):
    make = draw(st.sampled_from([random.Random] * 4 + [np.random.default_rng]))
    return make(draw(st.integers(0, 1000)))


def sound_graphs(**options):
    """Not those views of multigraphs in which networkx counts a neighbor whose edges it hides."""
    return graphs(max_nodes=40, **options).filter(
        lambda G: all(len(G[node]) == len(list(G[node])) for node in G)
    )


def partition_of(draw, G):
    """A partition in some container or, now and then, groups that are none."""
    rng = draw(st.randoms(use_true_random=True))
    groups = [[] for _ in range(rng.randint(1, 5))]
    for node in G:
        rng.choice(groups).append(node)
    if rng.random() < 0.2:
        groups[0] = rng.choice([groups[0][1:], [*groups[0], ABSENT], [*groups[0], *groups[-1]]])
    return rng.choice([list, tuple])(map(rng.choice([set, frozenset, list]), groups))


@case("is_partition")
@case("partition_quality", may_call=["_require_partition", "is_partition"])
def partitions(draw):
    G = draw(graphs())
    return (G, partition_of(draw, G)), {}


@case("modularity", may_call=["NotAPartition"])
def weighted_partitions(draw):
    G = draw(graphs())
    return (G, partition_of(draw, G), draw(weight_names), draw(resolutions)), {}


def levels(draw, weights):
    options = {"weight": draw(weight_names), "resolution": draw(resolutions), "seed": seeds(draw)}
    return (draw(sound_graphs(weights=weights)),), options


@case("louvain_communities", "louvain_partitions")
def louvain(draw):
    args, options = levels(draw, tuple(WEIGHTS))
    return args, {**options, "threshold": draw(st.sampled_from([1e-7, 0, 0.05]))}


@case("leiden_communities", "leiden_partitions")
def leiden(draw):
    args, options = levels(draw, tuple(WEIGHTS))
    metric = draw(st.sampled_from(["cpm", "modularity"] * 5 + ["surprise"]))
    return args, {**options, "metric": metric, "theta": draw(st.sampled_from([0.01, 1, 0.2]))}


@case("louvain_communities", "leiden_communities")
def few_levels(draw):
    args, options = levels(draw, POSITIVE)
    return args, {**options, "max_level": draw(st.sampled_from([1, 2, 0, 1.5]))}


@case("greedy_modularity_communities")
def greedy(draw):
    G = draw(graphs(max_nodes=40))
    assume(len(set(map(type, G))) <= 1)
    cutoff = draw(st.sampled_from([1, 1, 1, 2, 5, 0]))
    best_n = draw(st.sampled_from([None, None, None, 1, 2, 3, 6]))
    return (G, draw(weight_names), draw(resolutions), cutoff, best_n), {}


@case("asyn_lpa_communities", "fast_label_propagation_communities")
def random_propagation(draw):
    G = draw(sound_graphs(weights=NOT_NEGATIVE))
    return (G,), {"weight": draw(weight_names), "seed": seeds(draw)}


@case("label_propagation_communities")
def propagation_by_color(draw):
    return (draw(sound_graphs(classes=(nx.Graph, nx.Graph, nx.MultiGraph, nx.DiGraph))),), {}


@case("asyn_fluidc")
def fluids(draw):
    G = draw(sound_graphs(classes=(nx.Graph,), weights=("int",)))
    k = draw(st.sampled_from([2, 3, 1, 5, len(G), 0, 2.0]))
    return (G, k, draw(st.sampled_from([100, 100, 1, 2.5, 0]))), {"seed": seeds(draw)}
