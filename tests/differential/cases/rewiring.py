"""Edge swaps, and the small-world coefficients."""

import copy
import math
import warnings
from itertools import combinations

import networkx as nx
import numpy as np
from hypothesis import assume
from hypothesis import strategies as st

from tests.differential.cases import case
from tests.differential.graphs import graphs
from tests.seeds import seeds


def swappable(draw, max_nodes=14):
    """A graph, but not a star or a triangle, on which networkx would never return."""
    G = draw(graphs(classes=(nx.Graph,), weights=("missing",), max_nodes=max_nodes))
    apart = any(len({*e, *f}) == 4 for e, f in combinations(G.edges, 2))
    assume(apart or len(G) < 4 or G.size() < 2)
    return G


@case("random_reference")
def reference(draw):
    return (swappable(draw), draw(st.sampled_from([1, 2, 0, -1, 1, 1.0]))), {
        "connectivity": draw(st.booleans()),
        "seed": draw(seeds),
    }


@case("lattice_reference")
def lattice(draw):
    (G, niter), kwargs = reference(draw)
    D = np.random.default_rng(1).integers(0, 200, (len(G), len(G)))
    tables = [None, None, D / 10, D.T / 10, D, D[:2, :2] / 10, dict(np.ndenumerate(D))]
    return (G, niter, draw(st.sampled_from(tables))), kwargs


def coefficient(function, draw):
    """Arguments for which NumPy has no division by zero to warn of."""
    args, seed = (swappable(draw, 9), 1, draw(st.integers(1, 2))), draw(seeds)
    with warnings.catch_warnings(action="ignore"):
        try:
            value = function(*args, copy.deepcopy(seed), backend="networkx")
        except (nx.NetworkXException, ZeroDivisionError):
            value = 0
    assume(math.isfinite(value))
    return args, {"seed": seed}


@case("sigma")
def for_sigma(draw):
    return coefficient(nx.sigma, draw)


@case("omega")
def for_omega(draw):
    return coefficient(nx.omega, draw)


@case("double_edge_swap", mutates=True)
def swaps(draw):
    classes = (nx.Graph, nx.MultiGraph) * 4 + (nx.DiGraph,)
    G = draw(graphs(classes=classes, weights=("missing",), views=False))
    assume(sum(degree > 0 for _, degree in G.degree) != 1)  # networkx never returns.
    nswap, tries = draw(st.sampled_from([(1, 100), (20, 500), (9, 12), (2.5, 99), (0, 0), (2, 1)]))
    return (G, nswap, tries), {"seed": draw(seeds)}


@case("directed_edge_swap", mutates=True)
def directed_swaps(draw):
    classes = (nx.DiGraph, nx.MultiDiGraph) * 4 + (nx.Graph,)
    G = draw(graphs(classes=classes, weights=("missing",), views=False))
    nswap, tries = draw(st.sampled_from([(1, 100), (20, 500), (9, 12), (2.5, 99), (0, 0), (2, 1)]))
    return (G,), {"nswap": nswap, "max_tries": tries, "seed": draw(seeds)}


@case("connected_double_edge_swap", mutates=True)
def connected_swaps(draw):
    G = draw(graphs(classes=(nx.Graph,) * 8 + (nx.DiGraph,), weights=("missing",), views=False))
    G.remove_edges_from(list(nx.selfloop_edges(G)))
    nswap = draw(st.sampled_from([1, 40, 150, 2.5, 0]))
    return (G, nswap, draw(st.sampled_from([3, 0, 1000]))), {"seed": draw(seeds)}
