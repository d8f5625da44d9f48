"""Arguments for networkx's generators, for about as many nodes as the given graph has."""

import math

from tests.everyday import arguments_of


@arguments_of("complete_graph")
def complete(G):
    return {"n": min(len(G), 10 + math.isqrt(8 * len(G)))}


@arguments_of("grid_2d_graph", "navigable_small_world_graph")
def square(G):
    return dict.fromkeys("mn", math.isqrt(len(G)))


@arguments_of("powerlaw_cluster_graph", "random_regular_graph")
def sparse(G):
    return {"m": 3, "p": 0.5, "d": 4}


@arguments_of(
    "stochastic_block_model",
    "random_partition_graph",
    "planted_partition_graph",
    "gaussian_random_partition_graph",
)
def blocks(G):
    half = len(G) // 2
    inside, between = min(6 / half, 0.8), 1 / half
    matrix = {"sizes": [half, half], "p": [[inside, between], [between, inside]]}
    return matrix | {"p_in": inside, "p_out": between, "l": 2, "k": half, "s": half, "v": 10}


@arguments_of("LFR_benchmark_graph")
def lfr(G):
    degrees = {"min_degree": 2, "max_degree": min(len(G) // 3, 20)}
    communities = {"min_community": min(len(G) // 3, 20), "max_community": min(len(G) // 2, 50)}
    return {"tau1": 3, "tau2": 1.5, "mu": 0.3, **degrees, **communities}


@arguments_of("directed_configuration_model", "expected_degree_graph")
def degrees(G):
    return dict.fromkeys(("in_degree_sequence", "out_degree_sequence", "w"), [4] * len(G))
