"""Link prediction, bipartite graphs and social measures."""

import random
from collections import deque
from functools import cache, partial

import networkx as nx
import numpy as np
from networkx.algorithms import bipartite

from tests.benchmarks.inputs import load
from tests.benchmarks.job import Job


@cache
def sampled_pairs(G):
    """As in an evaluation: edges, and as many random pairs."""
    rng, nodes = random.Random(1), list(G)
    edges = rng.sample(list(G.edges), min(G.number_of_edges(), 20_000))
    return edges + [tuple(rng.sample(nodes, 2)) for _ in edges]


@cache
def as_arrays(G):
    number = {node: i for i, node in enumerate(G)}
    ends = np.array([(number[u], number[v]) for u, v in sampled_pairs(G)])
    return nx.to_scipy_sparse_array(G, weight=None, dtype=float), *ends.T


def prepared(description):
    G = load(description)
    as_arrays(G)
    return G


def scipy_jaccard(_, G):
    A, u, v = as_arrays(G)
    shared, degrees = A[u].multiply(A[v]).sum(axis=1), np.diff(A.indptr)
    return shared / np.maximum(degrees[u] + degrees[v] - shared, 1)


def scipy_adamic_adar(_, G):
    A, u, v = as_arrays(G)
    return A[u].multiply(A[v]) @ (1 / np.log(np.maximum(np.diff(A.indptr), 2)))


def scipy_all_jaccard(_, G):
    A = as_arrays(G)[0]
    shared, degrees = (A @ A).tocoo(), np.diff(A.indptr)
    return shared.data / (degrees[shared.row] + degrees[shared.col] - shared.data)


def of_sample(function):
    return lambda G: [score for _, _, score in function(G, sampled_pairs(G))]


def of_all_pairs(function):
    return lambda G: deque(function(G), maxlen=0)


for graph in ("scale-free:20000", "dense:200 strings", "geometric:20000 tuples"):
    for name, function, peer in (
        ("Jaccard", nx.jaccard_coefficient, scipy_jaccard),
        ("Adamic-Adar", nx.adamic_adar_index, scipy_adamic_adar),
    ):
        Job(
            f"{name}, sampled pairs, {graph}",
            partial(prepared, graph),
            of_sample(function),
            {"scipy": peer},
            target=1,
        )
Job(
    "Jaccard, all pairs",
    partial(prepared, "scale-free:600"),
    of_all_pairs(nx.jaccard_coefficient),
    {"scipy": scipy_all_jaccard},
    agree=None,  # The product has only the scores that are not 0.
)
for function in (
    nx.resource_allocation_index,
    nx.preferential_attachment,
    nx.common_neighbor_centrality,
):
    Job(f"{function.__name__}, all pairs", "scale-free:600", of_all_pairs(function), extra=True)


def affiliations(people, groups, each):
    """People, numbered from 0, who each join some groups."""
    rng = random.Random(1)
    B = nx.empty_graph(people)
    B.add_edges_from(
        (u, f"group {g}") for u in range(people) for g in rng.sample(range(groups), each)
    )
    B.graph["people"] = range(people)
    return B


def on_people(function):
    return lambda B: function(B, B.graph["people"])


for kind, sizes in {"sparse": (8000, 5000, 3), "dense": (300, 200, 20)}.items():
    make = partial(affiliations, *sizes)
    for function in (
        bipartite.projected_graph,
        bipartite.weighted_projected_graph,
        bipartite.collaboration_weighted_projected_graph,
        bipartite.overlap_weighted_projected_graph,
        bipartite.biadjacency_matrix,
    ):
        Job(f"{function.__name__}, {kind}", make, on_people(function), target=4)
    Job(f"bipartite clustering, {kind}", make, bipartite.clustering, target=15)
    Job(f"Robins-Alexander, {kind}", make, bipartite.robins_alexander_clustering, extra=True)


def same_census(ours, theirs):
    """igraph counts in doubles."""
    return np.allclose([float(count) for count in ours.values()], list(theirs), rtol=1e-12)


for graph in ("directed:20000", "scale-free:3000 both-ways"):
    peers = {"igraph": lambda _, g: g.triad_census()}
    Job(f"triad census, {graph}", graph, nx.triadic_census, peers, target=1, agree=same_census)
Job("reciprocity", "directed:20000", nx.reciprocity, {"igraph": lambda _, g: g.reciprocity()})
for graph in ("scale-free:3000", "dense:500"):
    peers = {"igraph": lambda _, g: g.constraint()}
    Job(f"constraint, {graph}", graph, nx.constraint, peers, target=1)
    Job(f"effective size, {graph}", graph, nx.effective_size, extra=True)
Job("degree centrality", "scale-free:100000", nx.degree_centrality)
Job("rich club", "scale-free:30000", partial(nx.rich_club_coefficient, normalized=False), target=15)
Job(
    "rich club, normalized",
    "dense:60",
    partial(nx.rich_club_coefficient, seed=1),
    target=15,
)
